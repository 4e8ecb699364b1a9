"""Sources that defeat the compiler, and damaged binaries."""

import os
import re
import resource
from pathlib import Path

from tests.faults.outcomes import AFFINE, affine, error_of, home, must_fail, right_or_error
from tests.faults.processes import family
from tests.spirv.making import from_spirv, sample
from tests.support.child import in_child
from tests.support.opencl import Cl


def test_compiler_crash():
    """Clang's own crash pragma stands in for any compiler bug."""
    cl = Cl()
    must_fail(cl, lambda: affine(cl, "#pragma clang __debug crash\n" + AFFINE))


def test_deeply_nested_expression():
    """Generated code nests 100,000 operators, which overflows a recursive parser's stack."""
    cl = Cl()
    right_or_error(cl, lambda: affine(cl, AFFINE.replace("3 * i", "3 * " + "~" * 100_000 + "i")))


def test_macro_blow_up():
    """Macros expand to 8^12 terms while a job limit leaves each process 512 MiB to grow."""
    cl = Cl()
    affine(cl)
    for pid in family(os.getpid()):
        used = int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024
        resource.prlimit(pid, resource.RLIMIT_DATA, (used + 2**29, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    source = "#define M(x) x+x+x+x+x+x+x+x\n" + AFFINE.replace("3 * i", "M(" * 12 + "i" + ")" * 12)
    must_fail(cl, lambda: cl.build(source))


def save_binary():
    cl = Cl()
    Path("program.bin").write_bytes(cl.binary(cl.build(AFFINE)))


def run_binary(cl, blob):
    affine(cl, cl.kernel(cl.from_binary(blob)))


def saved_binary():
    """A binary from another process and another cache, as an application's own cache would hold."""
    in_child(save_binary, env=home("producer"))
    return Path("program.bin").read_bytes()


def test_truncated_binary():
    cl, blob = Cl(), saved_binary()
    for size in 3, 40, len(blob) // 4, len(blob) // 2, len(blob) - 64:
        # Cutting only padding is harmless, so the right values pass too.
        error_of(run_binary, cl, blob[:size])
    run_binary(cl, blob)


def test_truncated_spirv():
    cl, module = Cl(), sample("affine.spvasm")
    for size in range(1, len(module)):
        error = error_of(lambda bytes: cl.kernel(from_spirv(cl, bytes)), module[:size])
        assert error, f"made a kernel from {size} of {len(module)} bytes"
    affine(cl, cl.kernel(from_spirv(cl, module)))


def test_corrupted_binary():
    """Each sixteenth in turn is overwritten. The right values or an error pass."""
    cl, blob = Cl(), saved_binary()
    step = len(blob) // 16
    for at in range(0, 16 * step, step):
        damaged = blob[:at] + b"\xa5" * step + blob[at + step :]
        error_of(run_binary, cl, damaged)
    run_binary(cl, blob)
