"""The compiler's process: its limits, its failures, and its manners towards the host."""

import os
import select
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.build.building import STORE, compilers, log_of_failure, status_of, value_of
from tests.faults.processes import family
from tests.support.child import Child, in_child
from tests.support.environment import only_driver
from tests.support.opencl import shared_cl

NO_CACHE = {"KEEL_CACHE": "0"}
EMPTY = "kernel void k(void) {}"
ENDLESS = "#define A0\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(60)) + "A60"
GREEDY = "#define M(x) x x x x x x x x\n" + "M(" * 12 + ";" + ")" * 12
NESTED = "constant int x = " + "~" * 200_000 + "1;"
CRASHING = "#pragma clang __debug crash"


def build_empty():
    shared_cl().build(EMPTY)


def fail_and_recover(source):
    log = log_of_failure(source)
    build_empty()
    return log


@pytest.mark.parametrize(
    "source, settings, line",
    [
        (CRASHING, {}, "the compiler crashed with signal"),
        (ENDLESS, {"KEEL_BUILD_SECONDS": "3"}, "passed its time limit of 3 s, which KEEL_BUILD_SECONDS raises"),
        (GREEDY, {"KEEL_BUILD_MIB": "100"}, "passed its memory limit of 100 MiB, which KEEL_BUILD_MIB raises"),
        (NESTED, {}, "nests too deeply for the compiler's stack of 128 MiB"),
    ],
    ids=["crash", "time", "memory", "stack"],
)
def test_a_lost_job_is_named_and_the_next_build_works(source, settings, line, tmp_path):
    assert line in in_child(fail_and_recover, source, env=NO_CACHE | settings, cwd=tmp_path)
    assert not list(tmp_path.iterdir()), "no core file"


def test_deeply_nested_source_builds():
    depth = 3000
    assert value_of(STORE.replace("VALUE", "*o + " + "(1 + " * depth + "0" + ")" * depth)) == depth


def test_jobs_run_side_by_side_and_fail_alone():
    def job(number):
        return "crashed" in log_of_failure(CRASHING) if number % 4 == 0 else value_of(STORE, f"-DVALUE={number}")

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(job, range(12))) == [number if number % 4 else True for number in range(12)]


def replace_killed_worker():
    build_empty()
    first = compilers()[0]
    ended = os.pidfd_open(first)
    os.kill(first, signal.SIGKILL)
    select.select([ended], [], [])
    build_empty()
    assert first not in compilers(), "the dead worker is reaped"


def test_a_killed_worker_is_replaced():
    in_child(replace_killed_worker, env=NO_CACHE)


def build_as_an_untidy_host():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    reader, writer = os.pipe2(os.O_NONBLOCK)
    log = log_of_failure(CRASHING)
    os.close(writer)
    assert os.read(reader, 1) == b"", "the worker holds no copy of the pipe"
    assert int(status_of(compilers()[0])["SigBlk"], 16) == 0
    return log


def test_the_worker_inherits_nothing():
    log = in_child(build_as_an_untidy_host, env=NO_CACHE | {"PATH": None, "HOME": None})
    assert "the compiler crashed with signal" in log


def sockets():
    return {int(link.name) for link in Path("/proc/self/fd").iterdir() if link.is_socket()}


def build_after_losing_the_socket():
    before = sockets()
    build_empty()
    (control,) = sockets() - before
    reader, writer = os.pipe()
    os.dup2(writer, control)
    build_empty()
    os.write(control, b"still ours")
    return os.read(reader, 100)


def test_a_reused_descriptor_is_left_alone():
    assert in_child(build_after_losing_the_socket, env=NO_CACHE) == b"still ours"


def test_a_busy_worker_ends_with_the_host():
    with Child(NO_CACHE) as child:
        child.call(build_empty)
        worker = child.call(compilers)[0]
        ended = os.pidfd_open(worker)
        child.start(log_of_failure, ENDLESS)
        assert not child.finished(0.2)
        os.kill(child.pid, signal.SIGKILL)
        assert select.select([ended], [], [], 60)[0]
        child.kill()
    os.close(ended)


def test_a_missing_compiler_is_named(build, tmp_path):
    library = tmp_path / "libkeel.so"
    shutil.copy(build / "libkeel.so", library)
    log = in_child(log_of_failure, EMPTY, env=only_driver(library, tmp_path))
    assert f"cannot use the compiler {tmp_path}/keel-compiler: No such file" in log


def test_a_compiler_refuses_a_driver_of_another_build(build):
    done = subprocess.run([build / "keel-compiler", "1", "600", "8192"], capture_output=True, text=True)
    assert (done.returncode, "different builds of Keel" in done.stderr) == (1, True)


def processes_after_builds():
    counts = set()
    for _ in range(20):
        build_empty()
        counts.add(len(family(os.getpid())))
    return counts


def test_a_build_that_has_returned_leaves_only_the_worker():
    assert in_child(processes_after_builds, env=NO_CACHE) == {2}
