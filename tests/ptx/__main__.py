"""Assembles the PTX of every program binary in a folder: those that the tests kept, as TEST_PROGRAMS asked."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.ptx.assembler import Refused, assembled
from tests.support.environment import RELEASE


def count_kernels(binary: Path) -> int | None:
    try:
        return assembled(RELEASE, binary).count(".entry ")
    except Refused as error:
        print(f"{binary}: {str(error)[:1000]}", flush=True)
        return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.ptx", description=__doc__)
    parser.add_argument("folder", type=Path)
    binaries = sorted(parser.parse_args().folder.glob("*.bin"))
    os.environ["KEEL_CACHE"] = "0"
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        counts = [count for count in pool.map(count_kernels, binaries) if count is not None]
    print(f"ptxas took {len(counts)} of {len(binaries)} programs, with {sum(counts)} kernels")
    return int(not binaries or len(counts) != len(binaries))


if __name__ == "__main__":
    sys.exit(main())
