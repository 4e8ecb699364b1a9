"""Bugs that are planted in a Thrust program's functors and beside inline PTX, and their fixed versions."""

import subprocess
from pathlib import Path

import pytest

from tests.check.findings import check, lines_of, marked_lines
from tests.hip.building import need_compiler

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
OUTPUTS = {"planted_thrust.cu": "3000 -2999\n", "planted_ptx.cu": "191 192\n"}


@pytest.fixture(params=OUTPUTS)
def path(request):
    return Path(__file__).with_name(request.param)


def checked(build, path, folder, *options):
    need_compiler()
    subprocess.run([build / "keel", "nvcc", path, *options, "-o", folder / "planted"], check=True)
    return check(build, [folder / "planted"])


def test_the_race_and_the_overrun_are_found_at_their_lines(build, path, tmp_path):
    errors, source = checked(build, path, tmp_path).errors(), path.read_text()
    assert lines_of(errors, "race") == marked_lines(source, "race") - {1}
    assert lines_of(errors, "out-of-bounds") == marked_lines(source, "overrun") - {1}
    assert {it["kind"] for it in errors} == {"race", "out-of-bounds"}


def test_the_corrected_program_gets_no_finding(build, path, tmp_path):
    report = checked(build, path, tmp_path, "-DFIXED")
    assert (report.status, report.output, report.findings) == (0, OUTPUTS[path.name], [])
