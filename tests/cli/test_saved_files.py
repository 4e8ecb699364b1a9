"""A source as an editor on Windows saves it, in a folder of another script, behaves as a clean one in every command."""

import json
import re

import pytest

from tests.check.findings import python
from tests.hip.building import need_compiler
from tests.support.child import ROOT

SOURCE = """#define TWICE(x) \\
    (2 * (x))
// größe
kernel void k(global int *o, global const int *at) {
    o[get_global_id(0)] = TWICE(o[at[get_global_id(0)]]);
}
"""
PROGRAM = python(
    "import sys\ncl.run(open(sys.argv[1], 'rb').read(), 4, 4, np.zeros(8, np.int32), np.int32([4, 5, 6, 8]))"
)


@pytest.fixture
def both(tmp_path):
    """Saves a text in both ways, and gives both paths."""

    def both(text, name):
        paths = tmp_path / "clean" / name, tmp_path / "Мои ядра (größe)" / name
        for path, encoding, newline in zip(paths, ["utf-8", "utf-8-sig"], ["\n", "\r\n"], strict=True):
            path.parent.mkdir()
            path.write_text(text, encoding=encoding, newline=newline)
        return paths

    return both


@pytest.mark.parametrize("flags", [["--explain"], ["--explain", "--json"], ["--emit", "asm"], ["--emit", "ptx"]])
def test_compile(keel, both, flags):
    clean, saved = (keel("compile", it, *flags, "-o", "-").stdout.replace(str(it), "") for it in both(SOURCE, "a.cl"))
    assert clean == saved != ""


def test_check_capture_replay_and_trace(keel, both):
    def outcome(path):
        def under(*words):
            return keel(*words, "--", *PROGRAM, path, PYTHONPATH=str(ROOT)).stderr

        findings = re.sub("keel: warning.*\n", "", under("check"))
        under("capture", "-o", path.with_suffix(".keel"))
        rows = json.loads(under("trace", "--json", "-o", path.with_suffix(".json")))
        replayed = json.loads(keel("replay", "--json", path.with_suffix(".keel")).stdout)
        return findings, replayed, [it["name"] for it in rows if it["kind"] == "kernel"]

    clean, saved = map(outcome, both(SOURCE, "a.cl"))
    assert clean == saved and clean[0].startswith("program.cl:5: error: read out of bounds") and clean[2] == ["k"]


def test_hipcc(keel, both):
    need_compiler()
    outputs = []
    for path in both((ROOT / "examples/dice.hip").read_text(), "dice.hip"):
        assert keel("hipcc", path, "-o", path.with_suffix("")).stderr == ""
        outputs.append(keel("run", path.with_suffix("")).stdout)
    assert outputs[0] == outputs[1] != ""
