"""Ordinary machines and host programs: caches, processes, signals, locales and paths."""

import contextlib
import ctypes as C
import glob
import locale
import mmap
import multiprocessing
import os
import signal
import struct
import time
from pathlib import Path

import numpy as np
import pytest

from tests.faults.outcomes import AFFINE, affine, home, smoke
from tests.support.calls import call
from tests.support.child import Child, in_child
from tests.support.opencl import Cl, run, same, shared_cl

libc = C.CDLL(None)


def cache_files():
    return [path for path in Path.home().rglob("*") if path.is_file()]


def damage_cache(change):
    in_child(smoke)
    files = cache_files()
    assert files
    for path in files:
        path.write_bytes(change(path.read_bytes()))
    in_child(smoke)


def test_cache_files_truncated():
    damage_cache(lambda data: data[: len(data) // 2])


def test_cache_files_with_lost_blocks():
    """After a power cut the files have their size and first bytes, but the rest reads as zeros."""
    damage_cache(lambda data: data[: len(data) // 4].ljust(len(data), b"\0"))


def smoke_without_root_powers():
    """Give up root's right to ignore file modes, for this process and what it starts."""
    if os.geteuid() == 0:
        libc.prctl(24, 1, 0, 0, 0)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE
        libc.capset(struct.pack("Ii", 0x20080522, 0), bytes(24))
    try:
        (Path.home() / "probe").touch()
    except PermissionError:
        return smoke()
    raise AssertionError("the home folder can still be written")


def test_read_only_home():
    Path.home().chmod(0o555)
    in_child(smoke_without_root_powers)


def test_missing_home():
    """HOME names a folder that does not exist and cannot be made, as for many service accounts."""
    Path("plain-file").touch()
    in_child(smoke, env={"HOME": os.path.abspath("plain-file/home"), "XDG_CACHE_HOME": None})


def variants(count):
    """Builds and runs `count` different programs."""
    for n in range(count):
        same(run(AFFINE.replace("+ 1", f"+ {n}"), 64, 16, np.zeros(64, np.int32)), 3 * np.arange(64) + n)


def open_device():
    shared_cl()


def test_eight_processes_on_a_cold_cache():
    with contextlib.ExitStack() as stack:
        children = [stack.enter_context(Child()) for _ in range(8)]
        for child in children:
            child.call(open_device)
        for child in children:
            child.start(variants, 2)
        for child in children:
            child.result()


def test_killed_while_compiling():
    """Runs die at several moments of a build, leaving their locks and partial files for the last one."""
    for delay in 0.01, 0.04, 0.1, 0.25:
        with Child() as child:
            child.call(open_device)
            child.start(variants, 1000)
            time.sleep(delay)
            child.kill()
    in_child(variants, 4)


@pytest.mark.cpu_only("CUDA does not outlive a fork")
def test_fork_after_initialisation():
    """A multiprocessing child makes its own context."""
    cl = Cl()
    affine(cl)
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=smoke)
    child.start()
    child.join()
    assert child.exitcode == 0
    affine(cl, AFFINE + " // a new build in the parent")


def test_system_llvm_loaded_first():
    """The host links to the oldest libLLVM installed, so its symbols are global."""
    libraries = sorted(glob.glob("/usr/lib/*/libLLVM-[0-9]*.so*") + glob.glob("/usr/lib64/libLLVM-[0-9]*.so*"))
    C.CDLL(libraries[0], os.RTLD_GLOBAL)
    smoke()


def test_host_sigsegv_handler():
    """Like a garbage collector, the host takes faults on its own page and resumes. Forwarding them is fine."""
    page = mmap.mmap(-1, mmap.PAGESIZE)
    address, seen = C.c_void_p(C.addressof(C.c_char.from_buffer(page))), []

    @C.CFUNCTYPE(None, C.c_int, C.POINTER(C.c_size_t), C.c_void_p)
    def handler(number, siginfo, context):
        seen.append(siginfo[2])  # si_addr
        libc.mprotect(address, mmap.PAGESIZE, mmap.PROT_READ | mmap.PROT_WRITE)

    def fault():
        libc.mprotect(address, mmap.PAGESIZE, 0)
        libc.memset(address, 1, 1)

    action = struct.pack("P128xiP", C.cast(handler, C.c_void_p).value, 4, 0)  # SA_SIGINFO
    libc.sigaction(signal.SIGSEGV, action, None)
    cl = Cl()
    fault()
    kernel = cl.kernel(AFFINE)
    fault()
    affine(cl, kernel)
    fault()
    signal.signal(signal.SIGSEGV, signal.SIG_DFL)
    assert seen == [address.value] * 3, f"the handler saw {seen}"


def test_host_ignores_sigchld():
    """Daemons do this, and waitpid then never reports a compiler's or linker's exit status."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    smoke()


def test_no_tools_on_path():
    in_child(smoke, env={"PATH": str(Path.home())})


def test_source_with_bom_crlf_latin1():
    affine(
        Cl(),
        b"\xef\xbb\xbf// gr\xf6\xdfe in \xb5m\r\n#define F(i) \\\r\n  (3 * (i) + 1) /* \xa9 \xff */\r\n"
        b"kernel void k(global int *o) {\r\n  o[get_global_id(0)] = F(get_global_id(0));\r\n}",
    )


def test_include_path_spaces_non_ascii():
    folder = Path("My Kernels (größe 核)").resolve()
    folder.mkdir()
    (folder / "slope.h").write_text("#define SLOPE 3\n")
    affine(Cl(), '#include "slope.h"\n' + AFFINE.replace("3", "SLOPE"), f'-I "{folder}"')


def test_edited_header_is_rebuilt():
    """Only a header changes, keeping its size and time stamp. A cache must notice."""
    cl, header = Cl(), Path("slope.h")
    for slope in 3, 4:
        header.write_text(f"#define SLOPE {slope}\n")
        os.utime(header, (1e9, 1e9))
        out = cl.run(
            '#include "slope.h"\n' + AFFINE.replace("3", "SLOPE"), 64, 16, np.zeros(64, np.int32), options="-I ."
        )
        same(out, slope * np.arange(64) + 1)


def print_in_comma_locale():
    locale.setlocale(locale.LC_NUMERIC, "comma")
    assert locale.localeconv()["decimal_point"] == ","
    cl = Cl()
    source = r'kernel void k(global float *x) { *x *= 0.75f; printf("<%.2f %.1v2hlf>\n", *x, (float2)(*x)); }'
    out = cl.run(source, 1, 1, np.full(1, 2, np.float32))
    call("clFinish", cl.queue)
    same(out, 1.5)
    assert locale.localeconv()["decimal_point"] == ",", "the host's locale was changed"


def test_comma_decimal_locale():
    """Literals and printf keep the point, since a comma already separates a vector's elements."""
    fields = [b",", b".", b"\3", struct.pack("I", ord(",")), struct.pack("I", ord(".")), b"UTF-8"]
    Path("comma").mkdir()
    Path("comma/LC_NUMERIC").write_bytes(
        struct.pack("8I", 0x20031114, 6, *range(32, 80, 8))  # glibc's compiled form
        + b"".join(field.ljust(8, b"\0") for field in fields)
    )
    with Child({"LOCPATH": os.getcwd()}) as child:
        child.call(print_in_comma_locale)
    assert "<1.50 1.5,1.5>" in child.output(), f"printed {child.output()}"


def leave_work_running(delay):
    cl = Cl()
    kernel = cl.kernel("""kernel void k(global float *o) {
        float x = get_global_id(0);
        for (int j = 0; j < 2000; j++) x = sin(x) + 1;
        o[get_global_id(0)] = x; }""")
    buffer = cl.buffer(np.zeros(1024, np.float32))
    for _ in range(10):
        cl.enqueue(kernel, 1024, 16, buffer)
    call("clFlush", cl.queue)
    time.sleep(delay)


def test_exit_with_work_in_flight():
    for delay in 0, 0.02, 0.1:
        in_child(leave_work_running, delay, env=home(f"home-{delay}"))
