"""The `keel` command."""

import contextlib
import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.calls import number, text
from tests.support.child import ROOT
from tests.support.constants import CL
from tests.support.environment import targets
from tests.support.opencl import same

SOURCE = """#include "slope.h"
kernel void k(global int *o) { o[get_global_id(0)] = SLOPE * get_global_id(0) + OFFSET; }
kernel void second(global float *o) { o[get_global_id(0)] *= 3.5f; }
"""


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


def test_the_folder_of_drivers_ends_with_the_slash_that_nvidias_loader_needs(keel):
    folder = keel("run", "--", "printenv", "OCL_ICD_VENDORS").stdout.strip()
    assert [os.path.isfile(folder + name) for name in os.listdir(folder) if name.endswith(".icd")] == [True]


@pytest.mark.cpu_only("it is about the CPU's type")
@pytest.mark.parametrize(("flags", "found"), [([], "CPU DEFAULT ALL"), (["--cpu-as-gpu"], "GPU DEFAULT ALL")])
def test_the_cpu_is_found_by_the_type_that_it_reports(keel, flags, found):
    program = """if True:
        import contextlib, pyopencl as cl
        (platform,) = cl.get_platforms()
        for name in "CPU", "GPU", "DEFAULT", "ALL":
            kind, in_context = getattr(cl.device_type, name), []
            with contextlib.suppress(cl.RuntimeError):
                in_context = cl.Context(dev_type=kind, properties=[(cl.context_properties.PLATFORM, platform)]).devices
            assert in_context == platform.get_devices(kind)
            if in_context:
                print(name)"""
    done = keel("run", *flags, "--", sys.executable, "-c", program)
    assert (done.returncode, done.stdout.split()) == (0, found.split()), done.stderr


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


def test_info_answers_in_json_and_names_its_library(keel, cl, build):
    (device,) = json.loads(keel("info", "--json").stdout)
    assert device["global_bytes"] == number("clGetDeviceInfo", cl.device, CL.DEVICE_GLOBAL_MEM_SIZE)
    assert (device["sub_group_sizes"], device["images"]) == ([8, 16, 32], True)
    assert keel("info", "--library").stdout == f"{build / 'libkeel.so'}\n"


def test_settings_lists_what_the_manual_does(keel):
    documented = re.findall(r"^\| `(KEEL_\w+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    listing = keel("settings", KEEL_THREADS="3").stdout
    assert re.findall(r"^(KEEL_\w+)=", listing, re.MULTILINE) == documented != []
    assert "KEEL_THREADS=3 (the default is auto)" in listing
    assert [it["name"] for it in json.loads(keel("settings", "--json").stdout)] == documented


def test_a_mistyped_setting_is_warned_of_once_with_or_without_the_command(keel, build):
    warning = "keel: warning: KEEL_THREDS is no setting. Did you mean KEEL_THREADS?\n"
    assert keel("run", "clinfo", "-l", KEEL_THREDS="1").stderr == warning
    alone = subprocess.run(["clinfo", "-l"], env=os.environ | {"KEEL_THREDS": "1"}, capture_output=True, text=True)
    assert alone.stderr == warning


def test_every_subcommand_has_examples_and_is_completed(keel):
    commands = re.search(r"Commands:\n(.*?)\n\n", keel("--help").stdout, re.DOTALL)[1]
    names = {line.split()[0] for line in commands.splitlines()} - {"help"}
    assert len(names) >= 12
    assert [name for name in names if "Examples:" not in keel(name, "--help").stdout] == []
    script = (
        keel("completions", "bash").stdout + 'COMP_WORDS=(keel ""); COMP_CWORD=1; _keel keel ""; echo ${COMPREPLY[*]}'
    )
    assert names <= set(subprocess.check_output(["bash"], input=script, text=True).split())
    assert re.fullmatch(r"keel \d+\.\d+\.\d+\n", keel("--version").stdout)


def test_colour_and_progress_appear_only_on_a_terminal(keel, build):
    ours, theirs = pty.openpty()
    env = {name: value for name, value in os.environ.items() if "COLOR" not in name} | {"TERM": "xterm"}
    with subprocess.Popen([build / "keel", "doctor"], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # The other side has closed.
            while part := os.read(ours, 4096):
                shown += part
    os.close(ours)
    assert b"\x1b[32mok" in shown and b"Examining the kernel" in shown
    piped = keel("doctor")
    assert "\x1b" not in piped.stdout and piped.stderr == ""


def test_the_cache_is_shown_and_cleared(keel, source, tmp_path):
    def cache(*words):
        return json.loads(keel("cache", "--json", *words, XDG_CACHE_HOME=str(tmp_path)).stdout)

    assert cache()["entries"] == 0
    keel("compile", source, "-o", "a.bin", "--", "-DOFFSET", XDG_CACHE_HOME=str(tmp_path))
    (entry,) = [path for path in (tmp_path / "keel").iterdir() if path.name != "size-counter"]
    assert (cache()["entries"], cache()["bytes"]) == (1, entry.stat().st_size)
    (tmp_path / "keel/notes.txt").write_text("not Keel's")
    assert cache()["entries"] == 1
    assert cache("clear")["entries"] == 0
    assert [path.name for path in (tmp_path / "keel").iterdir()] == ["notes.txt"]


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


def test_each_tuning_gets_its_own_code_through_one_cache(keel, source, tmp_path):
    def listing(tuning):
        settings = {"KEEL_TUNING": tuning, "KEEL_TARGET": "avx2", "XDG_CACHE_HOME": str(tmp_path)}
        return keel("compile", source, "--emit", "ir", "-o", "-", "--", "-DOFFSET=1", **settings).stdout

    if "avx2" not in targets():
        pytest.skip("without AVX2 there is one tuning")
    models = {"intel": "skylake", "earlieramd": "znver1", "amd": "znver3", "earlierintel": "skylake"}
    for tuning, model in models.items():
        assert set(re.findall(r'"tune-cpu"="(\w+)"', listing(tuning))) == {model}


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
