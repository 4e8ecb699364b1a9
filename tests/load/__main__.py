"""Mixed work from many threads for a long time. Fails on a wrong value, a hang, or a process that grows."""

import argparse
import collections
import statistics
import tempfile
import time
from pathlib import Path

from tests.load.stress import Round, run_round
from tests.support.child import Child
from tests.support.environment import RELEASE, only_driver

JOBS_IN_A_ROUND = 500
ALLOWED_GROWTH = 1.1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    options = parser.parse_args()
    rounds: list[Round] = []
    with tempfile.TemporaryDirectory() as scratch, Child(only_driver(options.driver, Path(scratch))) as child:
        end = time.monotonic() + 60 * options.minutes
        while time.monotonic() < end or len(rounds) < 4:
            rounds.append(last := run_round(child, len(rounds), JOBS_IN_A_ROUND))
            print(
                f"{last.resident_mib:6.1f} MiB {last.descriptors:3} descriptors {last.mappings:5} mappings", flush=True
            )
    done = sum((it.done for it in rounds), collections.Counter[str]())
    print(f"{done.total()} jobs and {sum(it.kills for it in rounds)} kills of the compiler: {dict(done)}")
    # Pools fill during the first quarter.
    quarter = len(rounds) // 4
    for name in "resident_mib", "descriptors", "mappings":
        parts = rounds[quarter : 2 * quarter], rounds[-quarter:]
        early, late = (statistics.median(getattr(it, name) for it in part) for part in parts)
        if late > ALLOWED_GROWTH * early + 1:
            raise SystemExit(f"{name} grew from {early} to {late}")


if __name__ == "__main__":
    main()
