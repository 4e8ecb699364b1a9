"""Level Zero through the system's loader. The cases in program/ check their own values."""

import ctypes
import fcntl
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.api.fat_binaries import MACHINE_CODE, elf, spirv_section
from tests.spirv.making import module_from, sample
from tests.support.child import TIMEOUT_SECONDS, Child
from tests.support.environment import on_gpu

HERE = Path(__file__).parent
SOURCES = sorted((HERE / "program").glob("*.cpp"))
CASES = [name for source in SOURCES for name in re.findall(r"^CASE\((?!observed)(\w+)\)", source.read_text(), re.M)]
INVALID_CALLS = re.findall(r"^CASE\((\w+)\)", (HERE / "program/invalid_calls.cpp").read_text(), re.M)


@pytest.fixture(scope="module")
def program(build):
    """It is kept, so that it can travel to a machine that has no headers."""
    program = build / "zero-cases"
    with open(program.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        inputs = (HERE / "program").iterdir()
        is_stale = not program.exists() or any(path.stat().st_mtime > program.stat().st_mtime for path in inputs)
        if is_stale and (shutil.which("clang++-22") or not program.exists()):
            flags = ["-std=c++17", "-Wall", "-Werror", "-s", "-pthread"]
            subprocess.run(["clang++-22", *flags, *SOURCES, "-lze_loader", "-o", program], check=True)
    return program


@pytest.fixture
def run(build, program, tmp_path):
    """`run(case, "check")` is `keel check -- zero-cases case`."""
    for source in (HERE / "kernels").iterdir():
        (tmp_path / f"{source.stem}.spv").write_bytes(module_from(source))
    (tmp_path / "constants.spv").write_bytes(sample("constants.spvasm"))
    (tmp_path / "fat.spv").write_bytes(elf([MACHINE_CODE, spirv_section(module_from(HERE / "kernels/basic.cl"))]))
    (tmp_path / "lean.spv").write_bytes(elf([MACHINE_CODE]))

    def run(case, *words, **settings):
        command, env = [build / "keel", *(words or ["run"]), "--", program, case], os.environ | settings
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)

    return run


@pytest.mark.parametrize("case", CASES)
def test_case(run, case):
    if case.startswith("on_the_cpu") and on_gpu():
        pytest.skip("not for a GPU: a fault loses the device")
    # The layer answers bad input itself, so that Keel would not see it.
    layer = str(int(case not in INVALID_CALLS))
    done = run(case, ZE_ENABLE_VALIDATION_LAYER=layer, ZE_ENABLE_PARAMETER_VALIDATION=layer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("case", ["a_chain_that_is_ordered_by_events", "a_closed_list_is_replayed_under_a_fence"])
def test_a_closed_list_is_fused(run, case):
    done = run(case, KEEL_LOG="1", KEEL_FUSE="always")
    assert done.returncode == 0 and "fused affine+affine" in done.stderr


@pytest.mark.cpu_only("it is about the CPU's type")
def test_the_cpu_says_what_it_is_unless_told_otherwise(run):
    assert run("observed_device_type").stdout == "CPU\nof a vendor\n"
    assert run("observed_device_type", "run", "--cpu-as-gpu").stdout == "GPU\nof none\n"


@pytest.mark.cpu_only("kernels are checked on the CPU")
def test_check_finds_an_overrun(run):
    done = run("observed_overrun", "check")
    assert done.returncode != 0 and "affine" in done.stderr and "40 bytes" in done.stderr


def test_trace_has_the_calls_and_the_kernels(run, tmp_path):
    assert run("a_chain_that_is_ordered_by_events", "trace", "-o", "trace.json", KEEL_FUSE="always").returncode == 0
    names = [event["name"] for event in json.loads((tmp_path / "trace.json").read_text())["traceEvents"]]
    assert names.count("zeCommandListAppendLaunchKernel") == 3 and "affine+affine+affine" in names


@pytest.mark.cpu_only("launches are captured on the CPU")
def test_a_captured_launch_replays(run, build, tmp_path):
    case = "a_kernel_has_local_memory_and_its_required_group"
    assert run(case, "capture", "--kernel", "reverse", "-o", "launch").returncode == 0
    done = subprocess.run([build / "keel", "replay", tmp_path / "launch"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_installation_whose_path_has_a_comma(build, run, program, tmp_path):
    (folder := tmp_path / "a, b").mkdir()
    for name in "keel", "keel-compiler", "libkeel.so":
        shutil.copy(build / name, folder)
    command = [folder / "keel", "run", "--", program, "groups_and_offsets_shape_the_range"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=TIMEOUT_SECONDS)


def initialised(library, minor, others):
    """What zeInit gives when a loader with this version of the API has asked for it."""
    for other in others:
        ctypes.CDLL(other)
    table = (ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_uint32) * 2)()
    assert ctypes.CDLL(library).zeGetGlobalProcAddrTable(1 << 16 | minor, table) == 0
    return table[0](0)


@pytest.mark.parametrize(("minor", "has_dpcpp", "is_refused"), [(4, True, True), (4, False, False), (9, True, False)])
def test_dpcpp_is_kept_from_a_loader_that_it_would_crash(build, tmp_path, minor, has_dpcpp, is_refused):
    adapter = tmp_path / "libur_adapter_level_zero_v2.so.0"
    subprocess.run(["cc", "-shared", "-x", "c", "/dev/null", "-o", adapter], check=True)
    with Child({"ONEAPI_DEVICE_SELECTOR": "level_zero:*"}) as child:
        result = child.call(initialised, str(build / "libkeel.so"), minor, [str(adapter)] * has_dpcpp)
        assert result == (0x78000001 if is_refused else 0)
        assert ("needs Level Zero's loader 1.16" in child.output()) == is_refused
