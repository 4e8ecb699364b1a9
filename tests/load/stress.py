"""Threads that do mixed work in a child process, while its compiler is killed at random."""

import collections
import contextlib
import functools
import os
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tests.faults.processes import family, resident_mib
from tests.load.work import KINDS, Interrupted, Job, Shared
from tests.support.child import Child

THREADS = 16


@dataclass(frozen=True)
class Round:
    """What was done, and what the process holds afterwards."""

    done: collections.Counter[str]
    kills: int
    resident_mib: float
    descriptors: int
    mappings: int


@functools.cache
def shared() -> Shared:
    return Shared()


def prepare() -> None:
    shared()


def one_thread(seed: int, jobs: int) -> collections.Counter[str]:
    rng, done = random.Random(seed), collections.Counter[str]()
    for kind in rng.choices(list(KINDS), list(KINDS.values()), k=jobs):
        try:
            with Job(shared(), rng) as job:
                kind(job)
            done[kind.__name__] += 1
        except Interrupted:
            done["interrupted"] += 1
    return done


def all_threads(seed: int, jobs: int) -> collections.Counter[str]:
    shared().cl.messages.clear()
    with ThreadPoolExecutor(THREADS) as threads:
        counts = threads.map(one_thread, range(seed * THREADS, (seed + 1) * THREADS), [jobs] * THREADS)
        return sum(counts, collections.Counter[str]())


def run_round(child: Child, seed: int, jobs: int) -> Round:
    """Each thread does so many jobs. A wrong value, an error with no cause or a hang raises."""
    rng, kills, deadline = random.Random(seed), 0, time.monotonic() + child.timeout
    child.call(prepare)
    child.start(all_threads, seed, jobs)
    while not child.finished(rng.uniform(0, 0.5)):
        assert time.monotonic() < deadline, f"hung\n{child.output()[-2000:]}"
        if compilers := family(child.pid)[1:]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(rng.choice(compilers), signal.SIGKILL)
                kills += 1
    done = child.result()
    with open(f"/proc/{child.pid}/maps") as maps:
        mappings = len(maps.readlines())
    return Round(done, kills, resident_mib(child.pid), len(os.listdir(f"/proc/{child.pid}/fd")), mappings)
