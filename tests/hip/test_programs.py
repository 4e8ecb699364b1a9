"""The programs in programs/, each of which checks its own values."""

import lzma
import signal
from pathlib import Path

import pytest

from tests.hip.building import built, every_program, keep_image, need_compiler, run
from tests.support.environment import targets, usual_configurations


@pytest.mark.parametrize("name", every_program())
def test_program(build, name):
    if name == "rtc":
        need_compiler()
    program = built(build, name)
    done = run(build, program)
    assert (done.returncode, done.stderr) == (0, "")
    if name not in ("rtc", "relocatable", "shared_addresses", "blas", "memcpy_3d", "cuda_devices"):
        keep_image(program)


@pytest.mark.cpu_only("it is about the CPU's targets")
@pytest.mark.parametrize("name", ["groups", "narrow", "warp_synchronous", "warp_shared", "warp_reconvergence"])
def test_on_the_narrowest_target(build, name):
    done = run(build, built(build, name), KEEL_TARGET=targets()[0])
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.cpu_only("it is about the CPU's targets")
@pytest.mark.parametrize("configuration", usual_configurations(), ids=str)
@pytest.mark.parametrize("name", ["casts", "shifts", "flush_denormals", "warp_masks", "locks"])
def test_at_width_one_and_on_each_target(build, name, configuration):
    done = run(build, built(build, name), **configuration.environment())
    assert (done.returncode, done.stderr) == (0, "")


def test_printf(build):
    assert run(build, built(build, "language")).stdout == "seen -3 1.50 1099511627776 x 24\n"


def test_a_graph_is_fused_and_skips_the_array_that_it_frees(build):
    log = run(build, built(build, "fusion"), KEEL_LOG="1", KEEL_FUSE="always").stderr
    assert "fused spread+scale+gather, which stores to 2 of" in log
    assert "kernel mirror is not fused with the one before" in log


def test_a_failed_assert_names_its_thread_and_ends_the_process(build):
    done = run(build, built(build, "errors"), "assert")
    assert done.returncode == -signal.SIGABRT
    assert "errors.hip:" in done.stderr and "[0,0,0] Assertion `limit > 0` failed" in done.stderr


@pytest.mark.parametrize("fault", ["assert", "assertfail", "trap"])
def test_a_fault_is_sticky_in_cuda_until_a_reset(build, fault):
    done = run(build, built(build, "cuda_faults"), fault, "reset")
    assert done.returncode == 0, done.stderr
    assert ("Assertion `truth` failed" in done.stderr) == (fault != "trap")


@pytest.mark.cpu_only("only the CPU has a time limit, and goes on after a wild access")
@pytest.mark.parametrize("fault", ["timeout", "address"])
def test_a_fault_of_the_cpu_has_its_code_in_cuda(build, fault):
    done = run(build, built(build, "cuda_faults"), fault, "reset", KEEL_KERNEL_SECONDS="1")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.cpu_only("only the CPU can end a running kernel")
def test_a_sticky_fault_ends_the_kernels_that_poll(build):
    done = run(build, built(build, "cuda_recovery"), "polling")
    assert (done.returncode, done.stderr) == (0, "")


def test_an_executable_of_the_first_release_says_that_it_must_be_rebuilt(build, tmp_path):
    """It was built from samples/stored.hip, by a Keel that is no longer where it was."""
    program = tmp_path / "stored"
    program.write_bytes(lzma.decompress((Path(__file__).with_name("samples") / "stored-1.xz").read_bytes()))
    program.chmod(0o755)
    done = run(build, program)
    assert (done.returncode, done.stdout) == (127, "") and "Rebuild it from its sources" in done.stderr


@pytest.mark.parametrize("name", ["narrow_values", "casts", "shifts"])
def test_with_constant_arguments(build, name):
    done = run(build, built(build, name), KEEL_SEARCH="always")
    assert (done.returncode, done.stderr) == (0, "")
