import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

Done = subprocess.CompletedProcess[str]


@pytest.fixture
def keel(build: Path, tmp_path: Path) -> Callable[..., Done]:
    """Runs the command in `tmp_path`, where the loader would by itself find no driver."""

    def keel(*arguments: str | Path, **settings: str) -> Done:
        env = os.environ | {"OCL_ICD_VENDORS": str(tmp_path), "TMPDIR": str(tmp_path)} | settings
        return subprocess.run([build / "keel", *arguments], capture_output=True, text=True, env=env, cwd=tmp_path)

    return keel
