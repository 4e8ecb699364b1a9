"""What counts as surviving a fault: the right values or an OpenCL error, and a driver that still works."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tests.support.calls import ClError, Handle
from tests.support.opencl import Cl, same

AFFINE = "kernel void k(global int *o) { int i = get_global_id(0); o[i] = 3 * i + 1; }"


def affine(cl: Cl, kernel: Handle | str | bytes = AFFINE, options: str = "") -> None:
    """Checks that a kernel writes 3 * i + 1."""
    same(cl.run(kernel, 64, 16, np.zeros(64, np.int32), options=options), 3 * np.arange(64) + 1)


def smoke() -> None:
    affine(Cl())


def error_of(action: Callable[..., object], *args: Any, **keywords: Any) -> ClError | None:
    """The OpenCL error that an action ends in, if any."""
    try:
        action(*args, **keywords)
    except ClError as error:
        assert error.code < 0, str(error)
        return error
    return None


def right_or_error(cl: Cl, action: Callable[[], object]) -> None:
    """The action may pass its own checks or end in an OpenCL error."""
    error_of(action)
    affine(cl)


def must_fail(cl: Cl, action: Callable[[], object]) -> ClError:
    """The action has no right result, so it must end in an OpenCL error."""
    error = error_of(action)
    assert error, "reported success"
    affine(cl)
    return error


def home(folder: str | Path) -> dict[str, str]:
    """The environment of a new home folder, and with it a new disk cache."""
    path = Path(folder).resolve()
    path.mkdir(exist_ok=True)
    return {"HOME": str(path), "XDG_CACHE_HOME": str(path / ".cache")}
