"""Integer functions against Python's unbounded integers."""

import numpy as np
import pytest

from tests.builtins.expressions import INTEGERS, any_bits, evaluate, identical, integers


def wrapped(values, dtype):
    return np.array([int(value) % 2**64 for value in values], np.uint64).astype(dtype)


def definitions(name, length):
    """For each expression in x, y and z: its type, and its value in Python."""
    dtype = INTEGERS[name]
    limits, n = np.iinfo(dtype), "" if length == 1 else length
    bits, unsigned, signed = limits.bits, np.dtype(f"u{limits.bits // 8}"), np.dtype(f"i{limits.bits // 8}")

    def saturated(value):
        return min(max(value, limits.min), limits.max)

    def digits(value):
        return format(value % 2**bits, f"0{bits}b")

    table = {
        "abs(x)": (unsigned, lambda x, y, z: abs(x)),
        "abs_diff(x, y)": (unsigned, lambda x, y, z: abs(x - y)),
        "add_sat(x, y)": (dtype, lambda x, y, z: saturated(x + y)),
        "sub_sat(x, y)": (dtype, lambda x, y, z: saturated(x - y)),
        "hadd(x, y)": (dtype, lambda x, y, z: (x + y) >> 1),
        "rhadd(x, y)": (dtype, lambda x, y, z: (x + y + 1) >> 1),
        "clamp(x, min(y, z), max(y, z))": (dtype, lambda x, y, z: sorted([x, y, z])[1]),
        f"clamp(x, ({name})3, ({name})100)": (dtype, lambda x, y, z: sorted([x, 3, 100])[1]),
        f"max(x, ({name})5)": (dtype, lambda x, y, z: max(x, 5)),
        "clz(x)": (dtype, lambda x, y, z: (digits(x) + "1").index("1")),
        "ctz(x)": (dtype, lambda x, y, z: (digits(x)[::-1] + "1").index("1")),
        "popcount(x)": (dtype, lambda x, y, z: digits(x).count("1")),
        "mul_hi(x, y)": (dtype, lambda x, y, z: x * y >> bits),
        "mad_hi(x, y, z)": (dtype, lambda x, y, z: (x * y >> bits) + z),
        "mad_sat(x, y, z)": (dtype, lambda x, y, z: saturated(x * y + z)),
        "rotate(x, y)": (dtype, lambda x, y, z: int((2 * digits(x))[y % bits :][:bits], 2)),
        "bitselect(x, y, z)": (dtype, lambda x, y, z: x & ~z | y & z),
        "select(x, y, z)": (dtype, lambda x, y, z: y if (z != 0 if length == 1 else digits(z)[0] == "1") else x),
        "bit_reverse(x)": (dtype, lambda x, y, z: int(digits(x)[::-1], 2)),
    }
    for offset, count in (0, bits), (bits, 0), (0, 0), (3, 4), (bits - 5, 5):
        mask = 2**count - 1
        table[f"bitfield_insert(x, y, {offset}, {count})"] = (
            dtype,
            lambda x, y, z, offset=offset, mask=mask: x & ~(mask << offset) | (y & mask) << offset,
        )
        table[f"bitfield_extract_unsigned(x, {offset}, {count})"] = (
            unsigned,
            lambda x, y, z, offset=offset, mask=mask: x >> offset & mask,
        )
        table[f"bitfield_extract_signed(x, {offset}, {count})"] = (
            signed,
            lambda x, y, z, offset=offset, mask=mask: (x >> offset & mask) - (2 * (x >> offset & mask) & mask + 1),
        )
    if bits < 64:
        wide = np.dtype(f"{np.dtype(dtype).kind}{bits // 4}")
        table[f"upsample(x, as_u{name.lstrip('u')}{n}(y))"] = (wide, lambda x, y, z: x << bits | y % 2**bits)
    if bits == 32:
        table["mad24(x >> 8, y >> 8, z)"] = (dtype, lambda x, y, z: (x >> 8) * (y >> 8) + z)
        table["mul24(x >> 8, y >> 8)"] = (dtype, lambda x, y, z: (x >> 8) * (y >> 8))
    return table


@pytest.mark.parametrize("name, length", [*((name, 1) for name in INTEGERS), ("char", 3), ("ulong", 2)])
def test_integer_functions(name, length):
    rng, table = np.random.default_rng(13), definitions(name, length)
    inputs = {operand: integers(rng, INTEGERS[name], 1536) for operand in "xyz"}
    columns = [array.tolist() for array in inputs.values()]
    want = {text: wrapped(map(value, *columns), dtype) for text, (dtype, value) in table.items()}
    identical(evaluate({text: dtype for text, (dtype, _) in table.items()}, inputs, length), want, inputs)


def test_dot_products(configured):
    rng = np.random.default_rng(17)
    inputs = {"x": any_bits(rng, np.uint32, 1024), "y": any_bits(rng, np.uint32, 1024)}
    inputs["z"] = integers(rng, np.uint32, 1024) ^ rng.choice(np.array([0, 2**31], np.uint32), 1024)
    want = {}
    for signs in "uu", "ss", "us", "su":
        result = "uint" if signs == "uu" else "int"
        dtype = INTEGERS[result]
        x, y = (inputs[v].view("u1" if sign == "u" else "i1").astype(int) for v, sign in zip("xy", signs, strict=True))
        product = (x * y).reshape(-1, 4).sum(1)
        total = (product + inputs["z"].view(dtype)).clip(np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)
        vectors = ", ".join(f"as_{sign.strip('s')}char4({v})" for v, sign in zip("xy", signs, strict=True))
        want[f"dot({vectors})"] = want[f"dot_4x8packed_{signs}_{result}(x, y)"] = product.astype(dtype)
        want[f"dot_acc_sat({vectors}, as_{result}(z))"] = total
        want[f"dot_acc_sat_4x8packed_{signs}_{result}(x, y, as_{result}(z))"] = total
    identical(configured.call(evaluate, {text: array.dtype for text, array in want.items()}, inputs), want, inputs)
