"""The values that the forms get: every pair of special values, and then pseudo-random ones."""

import hashlib
import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

THREADS = 1024
# A form's operands take these in turn.
SLOTS = 16

# The constraint of each kind of operand in an asm statement.
CONSTRAINTS = {
    kind: constraint
    for constraint, kinds in {
        "h": "b16 u16 s16 f16 bf16 divisor16 angle16",
        "r": "b8 u8 s8 b32 u32 s32 f16x2 bf16x2 tf32 pred seldom divisor32 count byte lane nibble offset limits "
        "angle16x2 whole16x2 wholebf16x2 wholetf32",
        "l": "b64 u64 s64 divisor64",
        "f": "f32 positive32 angle32 whole32",
        "d": "f64 positive64 whole64",
    }.items()
    for kind in kinds.split()
}
FLOATS: dict[int, type[np.floating[Any]]] = {16: np.float16, 32: np.float32, 64: np.float64}
SPECIAL_INTEGERS = [
    0,
    1,
    2,
    7,
    0x7F,
    0x80,
    0xFF,
    0x100,
    0x7FFF,
    0x8000,
    0xFFFF,
    0x7FFFFF,
    0x800000,
    2**31 - 1,
    2**31,
    2**32 - 1,
]
SPECIAL_FLOATS = [0, 0.5, 1, 1.5, 2.5, 255.5, 65520, 2**31, 2**63, math.inf]


def noise(*name: str | int) -> NDArray[np.uint64]:
    return np.frombuffer(hashlib.shake_128(repr(name).encode()).digest(8 * THREADS), np.uint64).copy()


def bits_of(values: ArrayLike, bits: int) -> np.ndarray:
    with np.errstate(over="ignore"):
        return np.asarray(values, np.float64).astype(FLOATS[bits]).view(f"u{bits // 8}").astype(np.uint64)


def with_specials(values: np.ndarray, specials: list[int], slot: int) -> np.ndarray:
    """Slots 0 and 1 together have every pair."""
    count = len(specials)
    n = np.arange(count * count)
    values[n] = np.array(specials, np.uint64)[
        (n % count * (slot + 1) + n // count * slot * slot) % count if slot != 1 else n // count
    ]
    return values


def integers(bits: int, slot: int) -> np.ndarray:
    top = 1 << bits - 1
    specials = [value % (2 * top) for value in [*SPECIAL_INTEGERS, -1, -2, -0x80, -0x8000, top, top - 1, top + 1]]
    values = noise("integer", slot) >> np.uint64(64 - bits)
    values[::3] >>= noise("size", slot)[::3] % np.uint64(bits)
    return with_specials(values, specials, slot)


def floats(bits: int, slot: int) -> np.ndarray:
    limits = np.finfo(FLOATS[bits])
    sizes: list[Any] = [*SPECIAL_FLOATS, limits.max, limits.tiny, limits.smallest_subnormal]
    specials = bits_of([*sizes, *(-float(size) for size in sizes), math.nan], bits)
    values = noise("float", slot) >> np.uint64(64 - bits)
    # Half of them are near each other in size, so that sums must round.
    near = (fractions(slot) - 0.5) * 2.0 ** (noise("scale", slot) % np.uint64(12))
    values[::2] = bits_of(near, bits)[::2]
    return with_specials(values, list(specials), slot)


def fractions(slot: int) -> np.ndarray:
    return noise("fraction", slot) / 2.0**64


@cache
def values_of(kind: str, slot: int) -> NDArray[np.uint64]:
    """The bits for each thread."""
    random = noise(kind, slot)
    ranges = {"pred": 2, "lane": 32, "nibble": 16, "byte": 72, "count": 70}
    if kind.endswith("x2"):
        return values_of(kind[:-2], slot) | values_of(kind[:-2], slot + 1) << np.uint64(16)
    if kind in ranges:
        values = random % np.uint64(ranges[kind])
        if kind == "count":
            values[::16] = random[::16] >> np.uint64(32)
        return values
    match kind:
        case "seldom":
            return np.asarray(random % np.uint64(200) == 0, np.uint64)
        case "offset":
            return (random % np.uint64(41) - np.uint64(20)) & np.uint64(2**32 - 1)
        case "limits":
            return random & np.uint64(0x1F1F)
        case "bf16" | "wholebf16":
            return values_of("f32" if kind == "bf16" else "whole32", slot) >> np.uint64(16)
        case "wholetf32":
            return values_of("whole32", slot)
    stem = kind.rstrip("0123456789")
    bits = int(kind[len(stem) :])
    match stem:
        case "f":
            return floats(bits, slot)
        case "positive":
            return bits_of(2.0 ** (60 * fractions(slot) - 30), bits)
        case "angle":
            return bits_of((2 * fractions(slot) - 1) * 3.14, bits)
        case "whole":
            return bits_of((random % np.uint64(15)).astype(np.int64) - 7, bits)
        case "divisor":
            values = integers(bits, slot)
            return np.where((values == 0) | (values == 2**bits - 1), np.uint64(3), values)
    return integers(bits, slot)


def table() -> bytes:
    """For each kind and each slot, a word for each thread."""
    return b"".join(values_of(kind, slot).tobytes() for kind in CONSTRAINTS for slot in range(SLOTS))
