"""Runs a suite's programs on one driver, and keeps their output."""

import argparse
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from tests.support.child import ROOT
from tests.support.environment import RELEASE, only_driver


def command_line(description: str | None, logs: str) -> argparse.ArgumentParser:
    """The options that every runner has."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    parser.add_argument("--timeout", type=float, default=1800, metavar="SECONDS", help="of one test")
    parser.add_argument("--logs", type=Path, default=ROOT / "target" / "logs" / logs, metavar="DIR")
    return parser


@contextlib.contextmanager
def driver_environment(library: Path) -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory(prefix="keel-suite-") as scratch:
        yield os.environ | only_driver(library, Path(scratch))


def executable(folder: Path) -> Path | None:
    files = (path.resolve() for path in sorted(folder.glob("*")) if path.is_file() and path.stat().st_mode & 0o100)
    return next((path for path in files if path.read_bytes().startswith(b"\x7fELF")), None)


def run(command: Sequence[str | Path], env: Mapping[str, str], log: Path, timeout: float) -> str:
    """Runs a program in its own folder. The verdict is pass, fail, crash or timeout."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        try:
            code = subprocess.call(
                command,
                cwd=Path(command[0]).parent,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=timeout,
            )
        except subprocess.TimeoutExpired:
            return "timeout"
    return "crash" if code < 0 else "fail" if code else "pass"
