"""Bugs that are planted in a Thrust program's functors, and their fixed versions."""

import subprocess
from pathlib import Path

import pytest

from tests.check.findings import check, lines_of, marked_lines
from tests.hip.building import need_compiler

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
PATH = Path(__file__).with_name("planted_thrust.cu")


def checked(build, folder, *options):
    need_compiler()
    subprocess.run([build / "keel", "nvcc", PATH, *options, "-o", folder / "planted"], check=True)
    return check(build, [folder / "planted"])


def test_the_race_and_the_overrun_are_found_at_their_lines(build, tmp_path):
    errors, source = checked(build, tmp_path).errors(), PATH.read_text()
    assert lines_of(errors, "race") == marked_lines(source, "race") - {1}
    assert lines_of(errors, "out-of-bounds") == marked_lines(source, "overrun") - {1}
    assert {it["kind"] for it in errors} == {"race", "out-of-bounds"}


def test_the_corrected_program_gets_no_finding(build, tmp_path):
    report = checked(build, tmp_path, "-DFIXED")
    assert (report.status, report.output, report.findings) == (0, "3000 -2999\n", [])
