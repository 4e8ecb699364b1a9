"""The examples give the right answers."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.check.findings import built_with_dpcpp, output_of
from tests.hip.building import need_compiler
from tests.support.child import ROOT

EXAMPLES = ROOT / "examples"


def output_of_hip(build, folder, name):
    need_compiler()
    subprocess.run([build / "keel", "hipcc", EXAMPLES / name, "-o", folder / "example"], check=True)
    return output_of([folder / "example"])


def test_the_picture_is_black_inside_the_set(tmp_path):
    output_of([sys.executable, EXAMPLES / "mandelbrot.py", tmp_path / "set.png"])
    black = (np.asarray(Image.open(tmp_path / "set.png"))[::20, ::20, :3] == 0).all(axis=2)
    y, x = np.mgrid[-500:500:20, -800:800:20]
    c = -0.7453 + 0.1127j + 4e-6 * (x + 1j * y)
    z = np.zeros_like(c)
    for _ in range(999):
        z = np.where(abs(z) < 16, z * z + c, z)
    # Rounding decides a few points on the edge.
    assert 0 < black.mean() < 0.9 and (black != (abs(z) < 16)).mean() < 0.01


def test_dice(build, tmp_path):
    counts = (np.polynomial.Polynomial([0, 1, 1, 1, 1, 1, 1]) ** 8).coef
    printed = [list(map(int, line.split()[:2])) for line in output_of_hip(build, tmp_path, "dice.hip").splitlines()]
    assert printed == [[total, counts[total]] for total in range(8, 49, 2)]


def test_heat(build, tmp_path):
    peak = float(re.search(r"fallen to ([\d.]+)", output_of_hip(build, tmp_path, "heat.cu"))[1])
    assert peak == pytest.approx(np.exp(-0.25 * 20000 * (2 * np.pi / 1024) ** 2), rel=1e-5)


def test_pi(build, tmp_path):
    program = built_with_dpcpp(EXAMPLES / "pi.cpp", tmp_path, "-O2")
    assert output_of([build / "keel", "run", program]).startswith(f"pi is {np.pi:.8f}"[:-1])
