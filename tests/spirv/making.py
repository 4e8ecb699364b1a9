"""SPIR-V modules from the sources in `samples/`, by way of spirv-as and clang."""

import functools
import hashlib
import os
import subprocess
from pathlib import Path

from tests.support.calls import Handle, create
from tests.support.environment import RELEASE
from tests.support.opencl import Cl

SAMPLES = Path(__file__).with_name("samples")
MADE = RELEASE / "spirv-samples"
"""The folder that keeps the modules, so that they can be copied to a machine that lacks those tools."""


def assemble(text: str, version: str = "1.4") -> bytes:
    """A sample's `;include NAME` stands for that file's lines."""
    for part in SAMPLES.glob("*.inc"):
        text = text.replace(f";include {part.name}", part.read_text())
    return _output_of(["spirv-as", "--target-env", f"spv{version}"], text)


@functools.cache
def sample(name: str) -> bytes:
    return module_from(SAMPLES / name)


def module_from(source: Path) -> bytes:
    text = source.read_text()
    if source.suffix == ".spvasm":
        return assemble(text)
    return _output_of(["clang-22", "--target=spirv64", "-cl-std=CL3.0", "-O1", "-c", "-x", "cl"], text)


def every_sample() -> list[str]:
    return sorted(path.name for path in SAMPLES.iterdir() if path.suffix != ".inc")


def from_spirv(cl: Cl, module: bytes) -> Handle:
    """A program that is not built yet."""
    return create("clCreateProgramWithIL", cl.context, module, len(module))


def _output_of(command: list[str], text: str) -> bytes:
    kept = MADE / f"{hashlib.sha256(repr((command, text)).encode()).hexdigest()}.spv"
    if not kept.exists():
        MADE.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        subprocess.run([*command, "-", "-o", partial], input=text, text=True, check=True)
        partial.replace(kept)
    return kept.read_bytes()
