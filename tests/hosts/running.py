"""Runs a host's program on the build under test."""

import os
import subprocess
from pathlib import Path

from tests.support.child import TIMEOUT_SECONDS

PROGRAMS = Path(__file__).with_name("programs")


def run(build: Path, *command: str | Path, **settings: str) -> subprocess.CompletedProcess[str]:
    words = [build / "keel", "run", "--", *command]
    return subprocess.run(words, env=os.environ | settings, capture_output=True, text=True, timeout=2 * TIMEOUT_SECONDS)


def output(build: Path, *command: str | Path, **settings: str) -> str:
    """Of a program that must succeed, with nothing on stderr."""
    done = run(build, *command, **settings)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
