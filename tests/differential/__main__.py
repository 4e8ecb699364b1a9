"""Runs random kernels on Keel and compares their results with an evaluator's. See docs/testing.md."""

import argparse
import contextlib
import multiprocessing
import multiprocessing.connection
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.differential.campaign import check, configurations_for, every_configuration, repro, shrunk
from tests.differential.generator.cases import generate
from tests.support.child import ROOT
from tests.support.environment import RELEASE, Children, Configuration, on_gpu, only_driver, targets


@dataclass(frozen=True)
class Outcome:
    configurations: list[Configuration]
    complaint: str | None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, help="of the first kernel")
    add("--count", type=int, default=100)
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--full", action="store_true", help="run each kernel at every width on every target")
    add("--shrink", type=float, default=120, metavar="SECONDS", help="the limit for each failure")
    add("--timeout", type=float, default=60, metavar="SECONDS", help="of one kernel in one configuration")
    add("--repros", type=Path, default=ROOT / "target" / "repros", metavar="DIR")
    add("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    add("--peer", action="store_true", help="the driver is not Keel: one configuration, and only what OpenCL defines")
    return parser.parse_args()


def try_seed(seed: int, options: argparse.Namespace, children: Children) -> Outcome:
    case, trial = generate(seed, standard=options.peer or on_gpu())
    configurations = every_configuration() if options.full else configurations_for(seed)
    if options.peer:
        configurations = [Configuration(targets()[-1])]
    failure = check(trial, configurations, children)
    if not failure:
        return Outcome(configurations, None)
    trial, failure = shrunk(case, failure, children, options.shrink)
    path = options.repros / f"test_seed_{seed}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(repro(trial, failure))
    lines = [f"seed {seed} on {failure.configuration}: {failure.kind}", trial.source, failure.details.strip()[-1000:]]
    return Outcome([], "\n".join([*lines, f"To repeat it: pytest -p tests.conftest {path}\n"]))


def work(
    seeds: range, options: argparse.Namespace, env: dict[str, str], parent: multiprocessing.connection.Connection
) -> None:
    with contextlib.closing(Children(env, options.timeout)) as children:
        for seed in seeds:
            parent.send(try_seed(seed, options, children))


def outcomes(options: argparse.Namespace, env: dict[str, str]) -> Iterator[Outcome]:
    """Each job is a process with a share of the seeds, and has its own process for each configuration."""
    seeds, pipes = range(options.seed, options.seed + options.count), []
    for job in range(options.jobs):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        with theirs:
            multiprocessing.Process(target=work, args=(seeds[job :: options.jobs], options, env, theirs)).start()
        pipes.append(ours)
    while pipes:
        multiprocessing.connection.wait(pipes)
        for pipe in [pipe for pipe in pipes if pipe.poll()]:
            try:
                yield pipe.recv()
            except EOFError:
                pipes.remove(pipe)


def main() -> int:
    options, start = parse_options(), time.monotonic()
    runs: Counter[Configuration] = Counter()
    agreed = 0
    with tempfile.TemporaryDirectory(prefix="keel-differential-") as scratch:
        for done, outcome in enumerate(outcomes(options, only_driver(options.driver, Path(scratch))), 1):
            runs.update(outcome.configurations)
            agreed += not outcome.complaint
            if outcome.complaint:
                print(outcome.complaint, flush=True)
            if done % 100 == 0:
                print(f"{done} done, {done - agreed} failed, {time.monotonic() - start:.0f} s", flush=True)
    print("Runs:", ", ".join(f"{each} {runs[each]}" for each in every_configuration() if runs[each]))
    print(f"{agreed} of {options.count} kernels agree, from seed {options.seed}, in {time.monotonic() - start:.0f} s")
    return int(agreed != options.count)


if __name__ == "__main__":
    sys.exit(main())
