"""What a launch does not do."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.mark.cpu_only("NVIDIA's driver allocates as it likes")
@pytest.mark.parametrize("threads", ["auto", "16", "128"])
def test_a_launch_calls_no_malloc(tmp_path, threads):
    program = tmp_path / "launches"
    subprocess.run(["cc", Path(__file__).with_name("counting_malloc.c"), "-o", program, "-lOpenCL"], check=True)
    printed = subprocess.check_output(program, env=os.environ | {"KEEL_THREADS": threads})
    sees_calls, calls, total = map(int, printed.split())
    assert (sees_calls, calls, total) == (1, 0, sum(range(4000)))
