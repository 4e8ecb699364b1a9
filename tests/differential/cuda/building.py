"""Puts many kernels into one library, since a compiler spends longer on CUDA's headers than on a kernel."""

import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 600
# The evaluator rounds after every operation, so nothing may be contracted.
FLAGS = "-fmad=false", "-w", "-shared", "-Xcompiler", "-fPIC"


class BuildFailed(Exception):
    """The message is the compiler's output."""


def file_of(sources: Sequence[str]) -> str:
    """A complete file, in which each kernel has a namespace and a number."""
    prelude, host = (Path(__file__).with_name(name).read_text() for name in ("prelude.h", "host.h"))
    kernels = (f"namespace generated {{ namespace n{at} {{\n{source}}} }}\n" for at, source in enumerate(sources))
    table = ", ".join(f"(const void *)generated::n{at}::k" for at in range(len(sources)))
    return "\n".join([prelude, *kernels, f"static const void *const kernels[] = {{{table}}};\n", host])


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    scratch: Path

    def build(self, sources: Sequence[str]) -> Path:
        # A process opens a path only once, so each library needs its own.
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        source, library = folder / "kernels.cu", folder / "kernels.so"
        source.write_text(file_of(sources))
        command = [*self.command, *FLAGS, str(source), "-o", str(library)]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise BuildFailed(str(error)) from None
        if done.returncode:
            raise BuildFailed(done.stdout + done.stderr)
        return library


def hipcc(build: Path, scratch: Path) -> Compiler:
    """`build` is the folder that holds `keel`."""
    return Compiler((str(build / "keel"), "hipcc", "-x", "cuda", "-s"), scratch)


def nvcc(scratch: Path) -> Compiler:
    return Compiler(("nvcc", "-arch=native"), scratch)
