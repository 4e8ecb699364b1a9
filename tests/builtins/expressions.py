"""Evaluates many OpenCL C expressions over arrays, in one kernel, and makes inputs for them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from tests.support.opencl import CL3, Array, shared_cl

INTEGERS: dict[str, Any] = {
    "char": np.int8,
    "uchar": np.uint8,
    "short": np.int16,
    "ushort": np.uint16,
    "int": np.int32,
    "uint": np.uint32,
    "long": np.int64,
    "ulong": np.uint64,
}
FLOATS: dict[str, Any] = {"half": np.float16, "float": np.float32, "double": np.float64}
TYPES = INTEGERS | FLOATS
HALF = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"


def name_of(dtype: DTypeLike) -> str:
    return next(name for name, known in TYPES.items() if np.dtype(dtype) == known)


def evaluate(
    expressions: Mapping[str, DTypeLike],
    inputs: Mapping[str, Array],
    length: int = 1,
    group: int | None = None,
    options: str = "",
    declarations: str = "",
) -> dict[str, Array]:
    """The values of each expression, given the type of its elements.

    Each input is a variable that holds `length` elements of its array. `declarations` precede each expression.
    """
    count, n = len(next(iter(inputs.values()))), "" if length == 1 else str(length)
    parameters = "".join(f", global const {name_of(array.dtype)} *{name}_in" for name, array in inputs.items())
    lines = [f"{HALF}kernel void k(global ulong *out{parameters}) {{", "size_t i = get_global_id(0);"]
    for name, array in inputs.items():
        lines.append(f"{name_of(array.dtype)}{n} {name} = " + (f"vload{n}(i, {name}_in);" if n else f"{name}_in[i];"))
    for row, (expression, dtype) in enumerate(expressions.items()):
        to = f"(global {name_of(dtype)} *)(out + {row * count})"
        store = f"vstore{n}(({expression}), i, {to})" if n else f"({to})[i] = ({expression})"
        lines.append(f"{{ {declarations} {store}; }}")
    out = np.zeros((len(expressions), count), np.uint64)
    arrays = map(np.array, inputs.values())
    shared_cl().run("\n".join([*lines, "}"]), count // length, group, out, *arrays, options=f"{CL3} {options}")
    return {text: row.view(dtype)[:count] for row, (text, dtype) in zip(out, expressions.items(), strict=True)}


def any_bits(rng: np.random.Generator, dtype: DTypeLike, count: int) -> Array:
    return np.frombuffer(rng.bytes(count * np.dtype(dtype).itemsize), dtype).copy()


def integers(rng: np.random.Generator, dtype: Any, count: int) -> Array:
    """A third each: the type's edges, numbers beside powers of two, and any bits."""
    limits = np.iinfo(dtype)
    edges = np.array([limits.min, limits.min + 1, 0, 1, 2, limits.max - 1, limits.max], dtype)
    powers = (np.uint64(1) << rng.integers(limits.bits, size=(2, count), dtype=np.uint64)).sum(0)
    near = (powers + rng.integers(-1, 2, count).astype(np.uint64)).astype(dtype)
    near = np.where(rng.random(count) < 0.5, near, ~near)
    chosen: Array = np.choose(
        rng.integers(3, size=count), [rng.choice(edges, count), near, any_bits(rng, dtype, count)]
    )
    return chosen


def special_floats(dtype: Any) -> Array:
    limits = np.finfo(dtype)
    positive = [0, limits.smallest_subnormal, limits.tiny, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 10, limits.max, np.inf]
    return np.array([*positive, *(-dtype(x) for x in positive), np.nan], dtype)


def floats(rng: np.random.Generator, dtype: Any, count: int) -> Array:
    """Any bits, and the places where maths functions are hard: near 1, near multiples of pi / 2, near overflow."""
    limits = np.finfo(dtype)
    sign = rng.choice([-1, 1], count)
    with np.errstate(all="ignore"):
        kinds = [
            any_bits(rng, dtype, count),
            rng.uniform(-1, 1, count),
            rng.uniform(-12, 12, count),
            rng.uniform(-1.2, 1.2, count) * limits.maxexp,
            sign * 2 ** rng.uniform(-limits.nmant - 4, limits.nmant + 4, count),
            1 + sign * 2 ** rng.uniform(-limits.nmant, 0, count),
            sign * np.rint(2 ** rng.uniform(0, 34, count)) * (np.pi / 2),
            rng.integers(-400, 400, count) / 4,
            any_bits(rng, dtype, count) % dtype(2) * limits.tiny,
            rng.choice(special_floats(dtype), count),
        ]
        chosen: Array = np.choose(rng.integers(len(kinds), size=count), [kind.astype(dtype) for kind in kinds])
        # A signalling NaN has no agreed meaning.
        return np.where(np.isnan(chosen), dtype(np.nan), chosen)


def identical(got: Mapping[str, Array], want: Mapping[str, Array], inputs: Mapping[str, Array]) -> None:
    """Asserts equal values for each expression, with the signs of zeros. All NaNs are equal."""
    faults = []
    for expression, wanted in want.items():
        actual = got[expression]
        agree = (actual == wanted) & (np.signbit(actual) == np.signbit(wanted)) | np.isnan(actual) & np.isnan(wanted)
        if not agree.all():
            at = int(np.argmin(agree))
            given = {name: array[at] for name, array in inputs.items() if name in expression}
            faults.append(f"{expression} is {actual[at]!r}, not {wanted[at]!r}, at {at} with {given}")
    assert not faults, "\n".join(faults)
