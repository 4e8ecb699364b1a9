"""Builds the programs that stand for other people's processes."""

import functools
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.hip.building import need_compiler
from tests.hosts.running import PROGRAMS
from tests.support.child import ROOT

FLAGS = "-O1", "-g", "-Wall", "-Werror", "-pthread"


@pytest.fixture(scope="session")
def built(build: Path, tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Path]:
    """`built("racing.c", "-fsanitize=thread")` is the path of that program."""

    @functools.cache
    def program(name: str, *flags: str) -> Path:
        source = PROGRAMS / name
        output = tmp_path_factory.mktemp("host") / source.stem
        command: list[str | Path]
        if source.suffix == ".c":
            command = ["cc", source, "-lOpenCL"]
        elif source.suffix == ".cpp":
            command = ["c++", source, ROOT / "tests/zero/program/support.cpp", "-lze_loader"]
        else:
            need_compiler()
            # Debian 12's Valgrind cannot read the DWARF 5 that clang writes.
            command = [build / "keel", "hipcc", source, "-gdwarf-4"]
        subprocess.run([*command, *FLAGS, *flags, "-o", output], check=True)
        return output

    return program
