"""Puts many kernels into one library, since a compiler spends longer on CUDA's headers than on a kernel."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support.cuda import without_binary

TIMEOUT_SECONDS = 600
# The evaluator rounds after every operation, so nothing may be contracted.
FLAGS = "-fmad=false", "-w"


class BuildFailed(Exception):
    """The message is the compiler's output."""


def file_of(sources: Sequence[str]) -> str:
    """A complete file, in which each kernel has a namespace and a number."""
    prelude, host = (Path(__file__).with_name(name).read_text() for name in ("prelude.h", "host.h"))
    kernels = (f"namespace generated {{ namespace n{at} {{\n{source}}} }}\n" for at, source in enumerate(sources))
    table = ", ".join(f"(const void *)generated::n{at}::k" for at in range(len(sources)))
    return "\n".join([prelude, *kernels, f"static const void *const kernels[] = {{{table}}};\n", host])


def _run(*command: str | Path) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise BuildFailed(str(error)) from None
    if done.returncode:
        raise BuildFailed(done.stdout + done.stderr)


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    scratch: Path

    def build(self, sources: Sequence[str]) -> Path:
        # A process opens a path only once, so each library needs its own.
        source = Path(tempfile.mkdtemp(dir=self.scratch), "kernels.cu")
        source.write_text(file_of(sources))
        return self._compile(source)

    def _compile(self, source: Path) -> Path:
        library = source.with_suffix(".so")
        _run(*self.command, *FLAGS, "-shared", "-Xcompiler", "-fPIC", source, "-o", library)
        return library


class ThroughPtx(Compiler):
    """Writes the kernels as PTX, and makes a module of that text alone. The command is `keel`."""

    def _compile(self, source: Path) -> Path:
        ptx, module = source.with_suffix(".ptx"), source.with_suffix(".cubin")
        _run(*self.command, "nvcc", "--ptx", *FLAGS, source, "-o", ptx)
        ptx.write_text(without_binary(ptx.read_text()))
        _run(*self.command, "compile", ptx, "-o", module)
        return module


def hipcc(build: Path, scratch: Path) -> Compiler:
    """`build` is the folder that holds `keel`."""
    return Compiler((str(build / "keel"), "hipcc", "-x", "cuda", "-s"), scratch)


def nvcc(scratch: Path) -> Compiler:
    return Compiler(("nvcc", "-arch=native"), scratch)


def through_ptx(build: Path, scratch: Path) -> Compiler:
    return ThroughPtx((str(build / "keel"),), scratch)
