"""Bugs that are planted in SYCL kernels, and their fixed versions. They need DPC++'s `icpx` on the path."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.check.findings import built_with_dpcpp, check, lines_of, marked_lines

pytestmark = pytest.mark.cpu_only("checks run on the CPU")
PATH = Path(__file__).with_name("planted.cpp")
SOURCE = PATH.read_text()
BUGS = set(re.findall(r"; +// ([a-z-]+) (\w+)$", SOURCE, re.MULTILINE))


def built(folder, *options):
    return built_with_dpcpp(PATH, folder, "-O1", *options)


def test_each_bug_is_found_at_its_line(build, tmp_path):
    report = check(build, [built(tmp_path)])
    assert {it: lines_of(report.errors(it[1]), it[0]) for it in BUGS} == {
        it: marked_lines(SOURCE, it[1]) for it in BUGS
    }


def test_fixed_versions_get_no_error_and_a_launch_with_a_pointer_in_memory_replays(build, tmp_path):
    program, recording = built(tmp_path, "-DFIXED"), tmp_path / "recording"
    report = check(build, [program])
    assert (report.status, report.errors()) == (0, [])
    subprocess.run([build / "keel", "capture", "--kernel", "through_table", "-o", recording, "--", program], check=True)
    subprocess.run([build / "keel", "replay", recording], check=True)
