"""Runs programs under `keel check`, and reads what it finds."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from tests.support.child import ROOT

Finding = dict[str, Any]


@dataclass(frozen=True)
class Report:
    status: int
    output: str
    findings: list[Finding]

    def errors(self, kernel: str = "") -> list[Finding]:
        return [it for it in self.findings if it["severity"] == "error" and kernel in it["kernel"]]


def check(build: Path, command: list[str | Path], *flags: str) -> Report:
    words = [build / "keel", "check", "--json", *flags, "--", *command]
    done = subprocess.run(words, capture_output=True, text=True, cwd=ROOT)
    assert all(line.startswith("{") for line in done.stderr.splitlines()), done.stderr
    return Report(done.returncode, done.stdout, [json.loads(line) for line in done.stderr.splitlines()])


def python(code: str) -> list[str | Path]:
    """A command that runs some code with the tests' binding at hand."""
    imports = (
        "import ctypes\nimport numpy as np\nfrom tests.support.opencl import *\nfrom tests.support.calls import *\n"
    )
    return [sys.executable, "-c", f"{imports}from tests.support.constants import CL\ncl = shared_cl()\n{code}"]


def marked_lines(source: str, mark: str) -> set[int]:
    """The numbers of the lines that end in a comment with this mark."""
    return {n for n, line in enumerate(source.split("\n"), 1) if re.search(rf"//.*\b{mark}\b", line)}


def lines_of(findings: list[Finding], kind: str) -> set[int]:
    return {side["line"] for it in findings if it["kind"] == kind for side in it["sides"]}


def output_of(command: list[str | Path]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def built_with_dpcpp(source: Path, folder: Path, *options: str) -> Path:
    if not (compiler := shutil.which("icpx")):
        pytest.skip("not run: there is no icpx")
    libraries = f"-Wl,--disable-new-dtags,-rpath,{Path(compiler).parents[1] / 'lib'}"
    subprocess.run([compiler, "-fsycl", "-g", source, libraries, *options, "-o", folder / source.stem], check=True)
    return folder / source.stem
