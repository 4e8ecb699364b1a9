"""Bugs that are planted in HIP kernels, and their fixed versions."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.check.findings import check, lines_of, marked_lines
from tests.hip.building import need_compiler

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
PATH = Path(__file__).with_name("planted.hip")
SOURCE = PATH.read_text()
BUGS = set(re.findall(r"; +// ([a-z-]+) (\w+)$", SOURCE, re.MULTILINE))


def checked(build, folder, *options):
    need_compiler()
    subprocess.run([build / "keel", "hipcc", PATH, *options, "-o", folder / "planted"], check=True)
    return check(build, [folder / "planted"])


def test_each_bug_is_found_at_its_line(build, tmp_path):
    report = checked(build, tmp_path)
    assert {it: lines_of(report.errors(it[1]), it[0]) for it in BUGS} == {
        it: marked_lines(SOURCE, it[1]) for it in BUGS
    }
    assert {it["kernel"] for it in report.errors()} == {name for _, name in BUGS}
    assert "out[I] = 1;" in report.errors("unguarded")[0]["sides"][0]["source"]


def test_fixed_versions_get_only_a_warning_of_the_leak(build, tmp_path):
    report = checked(build, tmp_path, "-DFIXED")
    assert (report.status, [it["message"] for it in report.findings]) == (0, ["1 allocation was never released"])
