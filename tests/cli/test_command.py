"""The `keel` command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.calls import number, text
from tests.support.child import ROOT
from tests.support.constants import CL
from tests.support.opencl import same

SOURCE = """#include "slope.h"
kernel void k(global int *o) { o[get_global_id(0)] = SLOPE * get_global_id(0) + OFFSET; }
kernel void second(global float *o) { o[get_global_id(0)] *= 3.5f; }
"""


@pytest.fixture
def keel(build, tmp_path):
    """Runs the command in `tmp_path`, where the loader would by itself find no driver."""

    def keel(*arguments, **settings):
        env = os.environ | {"OCL_ICD_VENDORS": str(tmp_path), "TMPDIR": str(tmp_path)} | settings
        return subprocess.run([build / "keel", *arguments], capture_output=True, text=True, env=env, cwd=tmp_path)

    return keel


@pytest.fixture
def source(tmp_path):
    """A file as an editor on Windows saves it, with a header beside it."""
    folder = Path("My Kernels (größe)")
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "slope.h").write_text("#define SLOPE 3\n")
    (tmp_path / folder / "a.cl").write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    return folder / "a.cl"


def test_run_offers_keel_alone_and_passes_arguments_and_status(keel, build):
    program = """if True:
        import sys, pyopencl
        print([platform.name for platform in pyopencl.get_platforms()], sys.argv[1:])
        sys.exit(42)"""
    done = keel(
        "run", "--", sys.executable, "-c", program, "--help", "a b", OCL_ICD_FILENAMES=str(build / "libkeel.so")
    )
    assert (done.returncode, done.stdout, done.stderr) == (42, "['Keel'] ['--help', 'a b']\n", "")


def test_run_names_a_missing_program_and_a_bad_setting(keel):
    done = keel("run", "no-such-program", "-x", KEEL_WIDTH="3")
    assert done.returncode == 127
    assert "cannot run no-such-program" in done.stderr
    assert 'KEEL_WIDTH is "3", but must be a power of two' in done.stderr


def test_info_agrees_with_the_driver(keel, cl):
    lines = [" ".join(line.split()) for line in keel("info").stdout.splitlines()]
    assert lines[0] == "Device 0: " + " ".join(text("clGetDeviceInfo", cl.device, CL.DEVICE_NAME).split())
    assert f"Largest work-group {number('clGetDeviceInfo', cl.device, CL.DEVICE_MAX_WORK_GROUP_SIZE)}" in lines
    assert {"Sub-group sizes 8, 16, 32", "Images yes", "cl_khr_fp64"} <= set(lines)


def test_help_lists_every_setting(keel):
    documented = re.findall(r"^\| `(KEEL_\w+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    assert re.findall(r"^  (KEEL_\w+)=", keel("--help").stdout, re.MULTILINE) == documented != []


def test_a_compiled_binary_runs(keel, source, cl, tmp_path):
    done = keel("compile", source, "-o", "a.bin", "--", "-D", r'OFFSET=sizeof("a \" \\") + ' + "'a'")
    assert (done.returncode, done.stderr) == (0, "")
    kernel = cl.kernel(cl.from_binary((tmp_path / "a.bin").read_bytes()))
    same(cl.run(kernel, 8, 8, np.zeros(8, np.int32)), 3 * np.arange(8) + 6 + 97)


def test_listings_show_every_kernel_for_the_chosen_target(keel, source):
    def listing(form, **settings):
        return keel("compile", source, "--emit", form, "-o", "-", "--", "-DOFFSET=1", **settings).stdout

    assert re.findall(r"^define .*@keel\.(\w+)\(", listing("ir"), re.MULTILINE) == ["k", "second"]
    assembly = listing("asm", KEEL_TARGET="sse2")
    assert "keel.second:" in assembly and "\tmulps" in assembly and "ymm" not in assembly


@pytest.mark.parametrize(
    "arguments, line",
    [
        (["-o", "out"], "My Kernels (größe)/a.cl:2:81: error: use of undeclared identifier 'OFFSET'"),
        (["-o", "out", "--", "-fancy"], "unknown build option '-fancy'"),
        (["-o", "absent/out", "--", "-DOFFSET"], "cannot write absent/out"),
        (["-o", "./My Kernels (größe)/a.cl"], "would overwrite the source"),
    ],
)
def test_compile_names_what_is_wrong_and_writes_nothing(keel, source, tmp_path, arguments, line):
    done = keel("compile", source, *arguments)
    assert (done.returncode, line in done.stderr) == (1, True), done.stderr
    assert not (tmp_path / "out").exists()
