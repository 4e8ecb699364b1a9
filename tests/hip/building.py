"""Builds and runs HIP programs."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.child import ROOT, TIMEOUT_SECONDS

PROGRAMS = Path(__file__).with_name("programs")
WARNINGS = "-Wall", "-Werror"
IMAGE_START = b"KEELPROG"


def need_compiler() -> None:
    if not shutil.which("clang++-22"):
        pytest.skip("not run: there is no clang++-22")


def every_program() -> list[str]:
    """NAME_other is a part of NAME."""
    sources = (path for path in PROGRAMS.iterdir() if path.suffix in (".cu", ".hip"))
    return sorted(path.stem for path in sources if not path.stem.endswith("_other"))


def stated_flags(source: Path) -> list[str]:
    """Those of its `// flags:` line. They come last, so they can turn a warning off."""
    line = re.search(r"^// flags: (.*)", source.read_text(), re.MULTILINE)
    return shlex.split(line[1]) if line else []


def built(build: Path, name: str) -> Path:
    sources = sorted({*PROGRAMS.glob(f"{name}.*"), *PROGRAMS.glob(f"{name}_other.*")})
    return built_from(build, "hipcc", sources, "-O1", "-s", *WARNINGS)


def built_from(build: Path, compiler: str, sources: list[Path], *flags: str) -> Path:
    """Programs are kept, so that they can travel to a machine that has no clang."""
    program = build / "hip-programs" / (sources[0].stem if compiler == "hipcc" else f"{compiler}_{sources[0].stem}")
    if program.exists() and not shutil.which("clang++-22"):
        return program
    need_compiler()
    inputs = [*sources, *PROGRAMS.glob("*.h"), *(ROOT / "include").rglob("*"), build / "keel", build / "keel-compiler"]
    if not program.exists() or any(path.stat().st_mtime > program.stat().st_mtime for path in inputs):
        program.parent.mkdir(exist_ok=True)
        partial = program.with_suffix(f".{os.getpid()}")
        subprocess.run(
            [build / "keel", compiler, *flags, *stated_flags(sources[0]), *sources, "-o", partial], check=True
        )
        partial.replace(program)
    return program


def keep_image(program: Path) -> None:
    """For `python -m tests.ptx`. What follows an image is ignored."""
    if folder := os.environ.get("TEST_PROGRAMS"):
        whole = program.read_bytes()
        Path(folder, f"{program.name}.bin").write_bytes(whole[whole.index(IMAGE_START) :])


def run(build: Path, *command: str | Path, **settings: str) -> subprocess.CompletedProcess[str]:
    libraries = os.pathsep.join(filter(None, [str(build), os.environ.get("LD_LIBRARY_PATH")]))
    env = os.environ | {"LD_LIBRARY_PATH": libraries} | settings
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=4 * TIMEOUT_SECONDS)
