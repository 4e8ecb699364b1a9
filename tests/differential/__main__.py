"""Runs random kernels on Keel and compares their results with an evaluator's. See docs/testing.md."""

import argparse
import math
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.differential import saved
from tests.differential.campaign import Campaign
from tests.differential.cuda.building import hipcc, nvcc, through_ptx
from tests.differential.jobs import in_parallel
from tests.differential.language.dialect import Language, Platform
from tests.differential.summary import summarise
from tests.support.child import ROOT
from tests.support.environment import RELEASE, on_gpu, only_driver

LARGEST_BATCH = 32


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, help="of the first kernel")
    add("--count", type=int, default=100)
    add("--form", choices=[each.value for each in Language], help="by default, it rotates with the seed")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("--full", action="store_true", help="run each kernel at every width on every target")
    add("--candidates", action="store_true", help="also run each candidate of the measured choice")
    add("--shrink", type=float, default=120, metavar="SECONDS", help="the limit for each failure")
    add("--timeout", type=float, default=60, metavar="SECONDS", help="of one kernel in one configuration")
    add("--repros", type=Path, default=ROOT / "target" / "repros", metavar="DIR")
    add("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--peer", action="store_true", help="the driver is not Keel: one configuration, and only what OpenCL defines")
    mode("--ptx", action="store_true", help="write kernels of the CUDA form as PTX, and run what is read back")
    mode("--save", type=Path, metavar="DIR", help="build kernels of the CUDA form for a GPU, and run nothing")
    mode("--load", type=Path, metavar="DIR", help="run all the kernels that --save wrote")
    add("--nvcc", action="store_true", help="with --load: also build and run them with nvcc")
    options = parser.parse_args()

    if options.seed < 0 or options.count < 1 or options.jobs < 1:
        parser.error("--seed must be at least 0, and --count and --jobs at least 1")
    if only := "opencl" if options.peer else "cuda" if options.save or options.load or options.ptx else None:
        if options.form not in (None, only):
            parser.error(f"this mode has only the form {only}")
        options.form = only
    if options.nvcc and not (options.load and shutil.which("nvcc")):
        parser.error("--nvcc needs --load, and nvcc on the PATH")
    if options.load and not saved.batches_in(options.load):
        parser.error(f"{options.load} holds no saved kernels")
    if options.save and saved.batches_in(options.save):
        parser.error(f"{options.save} already holds saved kernels")
    if options.form != "opencl" and not options.load and not shutil.which("clang++-22"):
        if options.form:
            parser.error("the CUDA form needs clang++-22, or kernels that were saved elsewhere")
        print("The CUDA form is not run: there is no clang++-22")
        options.form = "opencl"
    return options


def batches_of(options: argparse.Namespace) -> list[range]:
    """The kernels of a batch are built together."""
    seeds = range(options.seed, options.seed + options.count)
    size = min(LARGEST_BATCH, math.ceil(options.count / options.jobs))
    return [seeds[first : first + size] for first in range(0, options.count, size)]


def run(options: argparse.Namespace, scratch: Path) -> bool:
    driver = options.driver.resolve()
    env = only_driver(driver, scratch) | {"KEEL_LIBRARY": str(driver)}
    compiler = (through_ptx if options.ptx else hipcc)(driver.parent, scratch)
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
        outcomes = in_parallel(partial(saved.save, options.save, compiler), batches_of(options), options.jobs)
        return summarise(outcomes, options.count, f"are saved, from seed {options.seed}")
    if options.load:
        files = saved.batches_in(options.load)
        replay = saved.Replay(nvcc(scratch) if options.nvcc else None, scratch, env, options.timeout, options.repros)
        count = sum(len(saved.seeds_of(file)) for file in files)
        return summarise(in_parallel(replay.run, files, options.jobs), count, "agree")
    campaign = Campaign(
        language=Language(options.form) if options.form else None,
        platform=Platform.PEER if options.peer else Platform.GPU if on_gpu() or options.ptx else Platform.CPU,
        is_full=options.full,
        forces_candidates=options.candidates,
        compiler=compiler,
        env=env,
        timeout=options.timeout,
        shrink_seconds=options.shrink,
        repros=options.repros,
    )
    outcomes = in_parallel(campaign.run, batches_of(options), options.jobs)
    return summarise(outcomes, options.count, f"agree, from seed {options.seed}")


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="keel-differential-") as scratch:
        return int(not run(options, Path(scratch)))


if __name__ == "__main__":
    sys.exit(main())
