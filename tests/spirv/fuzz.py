"""Builds mutations of the sample modules. None may crash the compiler, hang it or exhaust its memory."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.spirv.making import every_sample, sample
from tests.support.environment import RELEASE


def fuzz(runners: Path, seed: int, count: int, crashes: Path) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile() as modules:
        Path(modules.name).write_bytes(b"".join(map(sample, every_sample())))
        command = [str(runners / "read_spirv"), "fuzz", str(seed), str(count), modules.name]
        return subprocess.run(command, cwd=crashes, capture_output=True, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--build", type=Path, default=RELEASE, metavar="DIR")
    parser.add_argument("--crashes", type=Path, default=RELEASE.parent / "repros", metavar="DIR")
    options = parser.parse_args()
    options.crashes.mkdir(parents=True, exist_ok=True)
    done = fuzz(options.build.resolve() / "examples", options.seed, options.count, options.crashes)
    print(done.stderr + done.stdout, end="")
    return done.returncode


if __name__ == "__main__":
    sys.exit(main())
