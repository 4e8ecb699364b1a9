"""Every form of instruction, and some of the generated fragments, against nvcc's results."""

import pytest

from tests.hip.building import built_from, keep_image, run
from tests.inline_ptx import inputs, recorded
from tests.inline_ptx.fragments import comparable_fragments
from tests.inline_ptx.program import Program

PARTS = 8
FORMS = recorded.FORMS + comparable_fragments(32)


@pytest.mark.parametrize("part", range(PARTS))
def test_values(build, tmp_path, part):
    program, source = Program(FORMS[part::PARTS]), build / "hip-programs" / f"inline_ptx_{part}.cu"
    if not source.exists() or source.read_text() != program.source:
        source.parent.mkdir(exist_ok=True)
        source.write_text(program.source)
    executable = built_from(build, "nvcc", [source], "-Xlinker", "-s")
    (tmp_path / "inputs").write_bytes(inputs.table())
    done = run(build, executable, tmp_path / "inputs", tmp_path / "outputs")
    assert (done.returncode, done.stderr) == (0, "")
    assert recorded.wrong_forms(program, (tmp_path / "outputs").read_bytes()) == []
    keep_image(executable)
