"""Program binaries: the same for the same input, lasting, and refused when damaged."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.support.calls import refused
from tests.support.constants import CL
from tests.support.environment import RUNNERS
from tests.support.opencl import CL3, same

SAMPLES = Path(__file__).with_name("samples")


def test_the_stored_binary_still_runs(cl):
    kernel = cl.kernel(cl.from_binary((SAMPLES / "program-1.bin").read_bytes()))
    same(cl.run(kernel, 8, 8, np.zeros(8, np.int32), np.int32(3)), 3 * np.arange(8)[::-1] + 4 + 100 + 8)


@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda blob: blob[:-1], "cut short"),
        (lambda blob: blob[:100] + bytes([blob[100] ^ 4]) + blob[101:], "checksum does not match"),
        (lambda blob: blob[:8] + b"\x63" + blob[9:], "format version 99"),
        (lambda blob: b"\x7fELF" + blob, "not made by Keel"),
    ],
    ids=["truncated", "flipped", "later", "foreign"],
)
def test_a_damaged_binary_is_refused_with_its_cause(cl, damage, message):
    with refused(CL.INVALID_BINARY):
        cl.from_binary(damage((SAMPLES / "program-1.bin").read_bytes()))
    assert message in cl.messages[-1]


def test_builds_from_many_threads_and_processes_give_the_same_bytes():
    command = [RUNNERS / "reproduce", SAMPLES / "program.cl", "12", CL3]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("12 of 12 builds") and "2 kernels" in done.stdout
