import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.hip.building import need_compiler

Done = subprocess.CompletedProcess[str]


@pytest.fixture
def nvcc(build: Path, tmp_path: Path) -> Callable[..., Done]:
    """Runs `keel nvcc` in `tmp_path`."""
    need_compiler()

    def nvcc(*arguments: str | Path, check: bool = True) -> Done:
        done = subprocess.run([build / "keel", "nvcc", *arguments], capture_output=True, text=True, cwd=tmp_path)
        assert not check or done.returncode == 0, done.stderr
        return done

    return nvcc
