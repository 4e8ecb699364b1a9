"""Conversions in every rounding mode, against exact arithmetic."""

import numpy as np
import pytest

from tests.builtins.expressions import FLOATS, INTEGERS, TYPES, any_bits, evaluate, floats, identical, integers
from tests.support.environment import Configuration, targets
from tests.support.opencl import run, same

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
TO_WHOLE = {"_rte": np.rint, "_rtz": np.trunc, "_rtp": np.ceil, "_rtn": np.floor}


def rounded(exact, dtype, mode):
    """Extended precision holds every 64-bit integer and every double exactly."""
    limits = np.finfo(dtype)
    place = (np.frexp(exact)[1] - 1).clip(limits.minexp) - limits.nmant
    value = np.ldexp(TO_WHOLE[mode](np.ldexp(exact, -place)), place)
    low = -np.inf if mode in ("_rte", "_rtn") else limits.min
    high = np.inf if mode in ("_rte", "_rtp") else limits.max
    return np.where(np.isinf(exact), exact, value.clip(low, high)).astype(dtype)


def samples(name):
    rng, dtype = np.random.default_rng(11), TYPES[name]
    if name in INTEGERS:
        return integers(rng, dtype, 3072)
    whole = np.concatenate([integers(rng, other, 128).astype(float) for other in INTEGERS.values()])
    halves = np.nan_to_num(any_bits(rng, np.float16, 512).astype(float))
    ties = (halves + np.spacing(halves.astype(np.float16)).astype(float) / 2) * (
        1 + rng.choice([-1, 0, 1], 512) / 2**40
    )
    parts = whole, whole[::2] + rng.choice([-0.5, 0.5], 512), ties, floats(rng, dtype, 1024)
    return np.concatenate([part.astype(dtype) for part in parts])


def expected(x, name, length):
    """What each conversion of x must give."""
    exact, want, n = x.astype(np.longdouble), {}, "" if length == 1 else length
    for to, dtype in FLOATS.items():
        want |= {f"convert_{to}{n}{mode}(x)": rounded(exact, dtype, mode or "_rte") for mode in ["", *TO_WHOLE]}
    for to, dtype in INTEGERS.items():
        low, high = (np.longdouble(limit) for limit in (np.iinfo(dtype).min, np.iinfo(dtype).max))
        for mode in ["", *TO_WHOLE] if name in FLOATS else [""]:
            whole = TO_WHOLE[mode or "_rtz"](np.where(np.isnan(exact), 0, exact))
            want[f"convert_{to}{n}_sat{mode}(x)"] = whole.clip(low, high).astype(dtype)
        if name in INTEGERS:
            want[f"convert_{to}{n}(x)"] = x.astype(dtype)
        else:
            # Without saturation, only values in range have a defined result.
            inside = np.where((x >= 0) & (x < 100), exact, 0)
            want[f"convert_{to}{n}_rtp(x >= 0 && x < 100 ? x : 0)"] = np.ceil(inside).astype(dtype)
    return want


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("target", sorted({targets()[0], targets()[-1]}))
def test_from_each_type_to_all(children, target, name):
    inputs, length = {"x": samples(name)}, 3 if (name, target) in [("ushort", "sse2"), ("long", targets()[-1])] else 1
    want = expected(inputs["x"], name, length)
    got = children[Configuration(target)].call(evaluate, {text: w.dtype for text, w in want.items()}, inputs, length)
    identical(got, want, inputs)


def test_half_arithmetic_is_correctly_rounded(configured):
    rng = np.random.default_rng(2)
    x, y = np.arange(1 << 16, dtype=np.uint16).view(np.float16), any_bits(rng, np.float16, 1 << 16)
    want = {"x + y": x + y, "x - y": x - y, "x * y": x * y, "x / y": x / y, "-x": -x, "(float)x": x.astype("f")}
    want |= {"x < y": (x < y).astype(np.int32), "(half)(int)as_short(x)": x.view(np.int16).astype(np.float16)}
    got = configured.call(evaluate, {text: array.dtype for text, array in want.items()}, {"x": x, "y": y})
    identical(got, want, {"x": x, "y": y})


@pytest.mark.parametrize("name", ["float", "double"])
def test_half_storage_needs_no_extension(configured, name):
    x = samples(name)
    source = f"""kernel void k(global half *out, global {name} *in) {{
        size_t i = get_global_id(0), n = get_global_size(0);
        {name}3 x = vload3(i, in);
        vstore_half3(x, i, out);
        vstore_half3_rtz(x, n + i, out);
        vstore_half3_rtp(x, 2 * n + i, out);
        for (int j = 0; j < 3; j++) vstore_half_rtn(in[3 * i + j], 3 * (3 * n + i) + j, out);
        vstorea_half3(vload_half3(i, out), 3 * n + i, out);
    }}"""
    out = configured.call(run, source, x.size // 3, None, np.full(4 * x.size + x.size // 3 * 4, 7, np.float16), x)
    for row, mode in enumerate(TO_WHOLE):
        same(out[row * x.size :][: x.size], rounded(x.astype(np.longdouble), np.float16, mode))
    aligned = out[4 * x.size :].reshape(-1, 4)
    same(aligned[:, :3], out[: x.size].reshape(-1, 3))
    same(aligned[:, 3], 7)
