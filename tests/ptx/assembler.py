"""Keel's PTX, through NVIDIA's assembler. Nothing runs, so no GPU is needed."""

import importlib.resources
import subprocess
import tempfile
from pathlib import Path

PTXAS = str(importlib.resources.files("nvidia.cuda_nvcc") / "bin/ptxas")


class Refused(Exception):
    """Keel's compiler or the assembler rejected the input. The message is that tool's output."""


def assembled(build: Path, file: Path, *options: str) -> str:
    """The PTX of a source, a SPIR-V module or a program binary, once it has been assembled."""
    with tempfile.TemporaryDirectory(prefix="keel-ptx-") as scratch:
        ptx = Path(scratch, "out.ptx")
        commands: list[list[str | Path]] = [
            [build / "keel", "compile", file, "--emit", "ptx", "-o", ptx, "--", *options],
            [PTXAS, "-arch", "sm_90", "-O0", "-suppress-stack-size-warning", ptx, "-o", ptx.with_suffix(".cubin")],
        ]
        for command in commands:
            done = subprocess.run(command, capture_output=True, text=True)
            if done.returncode:
                raise Refused(done.stderr)
        return ptx.read_text()
