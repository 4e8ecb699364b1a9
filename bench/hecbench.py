"""Compares the kernel times that ten of HeCBench's programs report, in copies that different compilers have built."""

import argparse
import re
import statistics
import subprocess
import sys
from pathlib import Path

from rows import Row, save

# The arguments on a CPU, and on a GPU. chipStar cannot build nlll, so perplexity takes its place on a CPU.
PROGRAMS = {
    "adv": ("7 15 500 5", "7 15 8000 100"),
    "blockAccess": ("4096 4096 20", "8192 8192 100"),
    "cross": ("2000000 20", "10000000 100"),
    "fpc": ("256 20", "256 100"),
    "histogram": ("--i=10", "--i=100"),
    "mask": ("512 512 32 10", "512 512 128 100"),
    "nlll": ("", "2048 1000 1000"),
    "perplexity": ("10000 50 5", ""),
    "quant3MatMul": ("3", "1000"),
    "secp256k1": ("1", "5"),
    "vadd": ("4096 4096 10", "8192 8192 100"),
}
TIME = re.compile(r"time\b.*?[ =](\d+\.\d+(?:e[+-]\d+)?)")


def reported_times(folder: Path, arguments: str) -> list[float]:
    """The times that a program reports, in its own units."""
    done = subprocess.run(["./main", *arguments.split()], cwd=folder, capture_output=True, text=True, timeout=600)
    times = [float(time) for time in TIME.findall(done.stdout)]
    if done.returncode or "FAIL" in done.stdout or "PASS" not in done.stdout or not times:
        raise RuntimeError(f"{folder} did not pass:\n{done.stdout[-500:]}{done.stderr[-500:]}")
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs=2, type=Path, metavar="FOLDER", help="HeCBench's src: Keel's, then a peer's")
    parser.add_argument("--gpu", action="store_true", help="the programs' CUDA forms, at larger sizes")
    parser.add_argument("--rounds", type=int, default=3, help="whose median counts, after one that fills the caches")
    parser.add_argument("--json", type=Path, metavar="FILE")
    parser.add_argument("--only", nargs="+", choices=PROGRAMS, default=list(PROGRAMS), metavar="PROGRAM")
    options, ratios = parser.parse_args(), []
    names = [name for name in options.only if PROGRAMS[name][options.gpu]]
    for name in names:
        folders = [folder / f"{name}-{'cuda' if options.gpu else 'hip'}" for folder in options.folders]
        try:
            rounds = [
                [reported_times(it, PROGRAMS[name][options.gpu]) for it in folders] for _ in range(options.rounds + 1)
            ][1:]
        except RuntimeError as failure:
            print(failure, flush=True)
            continue
        own, peers = ([*map(statistics.median, zip(*runs, strict=True))] for runs in zip(*rounds, strict=True))
        each = [mine / theirs for mine, theirs in zip(own, peers, strict=True)]
        ratios.append(statistics.geometric_mean(each))
        print(f"{name:14}{ratios[-1]:6.2f}   its kernels: {' '.join(f'{ratio:.2f}' for ratio in each)}", flush=True)
    if len(ratios) < len(names):
        return 1
    # The programs have different units, so their times are relative to the peer's.
    rows = [Row.of(name, {"keel": ratio, "peer": 1}, unit="") for name, ratio in zip(names, ratios, strict=True)]
    save(options.json, {"hecbench": rows})
    print(f"{'mean':14}{statistics.geometric_mean(ratios):6.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
