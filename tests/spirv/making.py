"""SPIR-V modules from the sources in `samples/`, by way of spirv-as and clang."""

import functools
import subprocess
import tempfile
from pathlib import Path

from tests.support.calls import Handle, create
from tests.support.opencl import Cl

SAMPLES = Path(__file__).with_name("samples")


def assemble(text: str, version: str = "1.4") -> bytes:
    """A sample's `;include NAME` stands for that file's lines."""
    for part in SAMPLES.glob("*.inc"):
        text = text.replace(f";include {part.name}", part.read_text())
    return _output_of(["spirv-as", "--target-env", f"spv{version}"], text)


@functools.cache
def sample(name: str) -> bytes:
    text = (SAMPLES / name).read_text()
    if name.endswith(".spvasm"):
        return assemble(text)
    return _output_of(["clang-22", "--target=spirv64", "-cl-std=CL3.0", "-O1", "-c", "-x", "cl"], text)


def every_sample() -> list[str]:
    return sorted(path.name for path in SAMPLES.iterdir() if path.suffix != ".inc")


def from_spirv(cl: Cl, module: bytes) -> Handle:
    """A program that is not built yet."""
    return create("clCreateProgramWithIL", cl.context, module, len(module))


def _output_of(command: list[str], text: str) -> bytes:
    with tempfile.NamedTemporaryFile(suffix=".spv") as output:
        subprocess.run([*command, "-", "-o", output.name], input=text, text=True, check=True)
        return Path(output.name).read_bytes()
