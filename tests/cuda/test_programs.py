"""The programs in programs/ and dialect/, each of which checks its own values."""

from pathlib import Path

import pytest

from tests.hip.building import built_from, keep_image, run, stated_flags

FOLDER = Path(__file__).parent
ONLY_ON_THE_CPU = {"interprocess": "only the CPU's memory is shared between processes"}


def programs():
    for source in sorted(FOLDER.glob("programs/*.cu")):
        reason = ONLY_ON_THE_CPU.get(source.stem)
        yield pytest.param(source, id=source.stem, marks=[pytest.mark.cpu_only(reason)] if reason else [])


@pytest.mark.parametrize("source", list(programs()))
def test_program(build, source):
    program = built_from(build, "nvcc", [source], "-O1", *stated_flags(source), "-Xlinker", "-s")
    done = run(build, build / "keel", "run", "--cuda", "--", program)
    assert (done.returncode, done.stderr) == (0, "")
    if source.stem not in ("driver_api", "device_launches"):
        keep_image(program)


@pytest.mark.parametrize("source", sorted(FOLDER.glob("dialect/*.cu")), ids=lambda path: path.stem)
def test_a_source_that_nvcc_takes_and_clang_does_not(build, nvcc, tmp_path, source):
    nvcc(*stated_flags(source), source)
    done = run(build, tmp_path / "a.out")
    assert done.returncode == 0, done.stdout + done.stderr
