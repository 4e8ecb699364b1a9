"""`--save` and `--load`, with a script in nvcc's place."""

import os
import subprocess
import sys

import pytest

from tests.hip.building import need_compiler
from tests.support.child import ROOT, TIMEOUT_SECONDS

SPOILS_THE_SECOND_KERNEL = """#!/bin/sh
for argument; do
    case $argument in *.cu) sed -i '/namespace n1 /,$s/= digest;/= ~digest;/' "$argument" ;; esac
done
exec "{keel}" hipcc -x cuda "$@"
"""


@pytest.mark.cpu_only("a bundle has no headers")
def test_saved_kernels_are_compared_with_nvccs(build, tmp_path):
    need_compiler()
    nvcc = tmp_path / "nvcc"
    nvcc.write_text(SPOILS_THE_SECOND_KERNEL.format(keel=build / "keel"))
    nvcc.chmod(0o755)

    def tester(*arguments):
        common = "--driver", build / "libkeel.so", "--jobs", "1", "--repros", tmp_path
        command = [sys.executable, "-m", "tests.differential", *common, *arguments]
        env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)

    assert tester("--save", tmp_path / "saved", "--seed", "8", "--count", "2").returncode == 0
    loaded = tester("--load", tmp_path / "saved", "--nvcc")
    assert "Beside nvcc: all three agree 1, only nvcc differs 1" in loaded.stdout, loaded.stdout + loaded.stderr
    assert loaded.returncode == 1 and "__global__ void k(" in (tmp_path / "seed_9.cu").read_text()
