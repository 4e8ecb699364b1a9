"""Relational, common and geometric functions, shuffles, and vector loads and stores."""

import numpy as np
import pytest

from tests.builtins.expressions import FLOATS, any_bits, evaluate, floats, identical, special_floats
from tests.builtins.reference import ulp_errors
from tests.support.calls import ClError
from tests.support.opencl import run, same

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize("length", [1, 2])
@pytest.mark.parametrize("name", FLOATS)
def test_relational_functions(name, length):
    dtype = FLOATS[name]
    special = np.append(special_floats(dtype), dtype(4))
    x, y = np.repeat(special, special.size), np.tile(special, special.size)
    truths = {
        "isequal(x, y)": x == y,
        "isnotequal(x, y)": x != y,
        "isgreater(x, y)": x > y,
        "isgreaterequal(x, y)": x >= y,
        "isless(x, y)": x < y,
        "islessequal(x, y)": x <= y,
        "islessgreater(x, y)": (x < y) | (x > y),
        "isordered(x, y)": ~np.isnan(x) & ~np.isnan(y),
        "isunordered(x, y)": np.isnan(x) | np.isnan(y),
        "isfinite(x)": np.isfinite(x),
        "isinf(x)": np.isinf(x),
        "isnan(x)": np.isnan(x),
        "isnormal(x)": np.isfinite(x) & (abs(x) >= np.finfo(dtype).tiny),
        "signbit(x)": np.signbit(x),
    }
    result = np.int32 if length == 1 else np.dtype(f"i{x.itemsize}")
    want = {text: truth.astype(result) * (1 if length == 1 else -1) for text, truth in truths.items()}
    identical(evaluate(dict.fromkeys(want, result), {"x": x, "y": y}, length), want, {"x": x, "y": y})


@pytest.mark.parametrize("name", FLOATS)
def test_common_functions_take_scalars_beside_vectors(name):
    dtype, rng = FLOATS[name], np.random.default_rng(19)
    inputs = {operand: rng.uniform(-2, 2, 1024).astype(dtype) for operand in "xy"}
    x, y = (array.astype(float) for array in inputs.values())
    t = ((x + 1) / 1.5).clip(0, 1)
    want = {
        "clamp(x, a, b)": x.clip(-1, 0.5),
        "max(x, y)": np.maximum(x, y),
        "min(x, b)": np.minimum(x, 0.5),
        "fmax(x, a)": np.maximum(x, -1),
        "mix(x, y, b)": (x + y) / 2,
        "mad(x, y, x)": x * y + x,
        "step(b, x)": x >= 0.5,
        "step(y, x)": x >= y,
        "smoothstep(a, b, x)": t * t * (3 - 2 * t),
        "ldexp(x, 1)": 2 * x,
    }
    got = evaluate(dict.fromkeys(want, dtype), inputs, 4, declarations=f"{name} a = -1, b = 0.5f;")
    for text, values in want.items():
        np.testing.assert_allclose(got[text], values, atol=4 * float(np.finfo(dtype).eps), rtol=0, err_msg=text)


@pytest.mark.parametrize("name, length", [("half", 3), ("float", 1), ("float", 3), ("float", 4), ("double", 2)])
def test_lengths_neither_overflow_nor_underflow(name, length):
    dtype, rng, n = FLOATS[name], np.random.default_rng(23), "" if length == 1 else length
    x, y = ((floats(rng, dtype, 2048)[:, None] * rng.uniform(-1, 1, (2048, length))).astype(dtype) for _ in "xy")
    x[:1024] = floats(rng, dtype, 1024 * length).reshape(-1, length)
    texts = f"({name}{n})length(x)", f"({name}{n})distance(x, y)", "normalize(x)"
    got = evaluate(dict.fromkeys(texts, dtype), {"x": x.ravel(), "y": y.ravel()}, length)

    def norm(v):
        return np.sqrt((v.astype(np.longdouble) ** 2).sum(1, keepdims=True)) * np.ones(length)

    direction = np.where(np.isinf(x).any(1, keepdims=True), np.where(np.isinf(x), np.sign(x), 0 * x), x)
    apart = x.astype(np.longdouble) - y if name == "half" else x - y
    want = norm(x), norm(apart), np.where(norm(x) == 0, x, direction / norm(direction))
    for text, exact in zip(texts, want, strict=True):
        assert ulp_errors(got[text], exact.ravel()).max() <= (1 if name == "half" else 2 + length), text


def test_normalize_keeps_the_bits_of_a_subnormal_result():
    x = np.array([2.0**513, 12345 * 2.0**-561] * 32)
    same(evaluate({"normalize(x)": np.float64}, {"x": x}, 2)["normalize(x)"], x / 2.0**513)


def test_products_and_fast_lengths(configured):
    x, y = np.random.default_rng(29).integers(-50, 50, (2, 256, 4)).astype(np.float32)
    x[0] = 0
    size = np.linalg.norm(x.astype(float), axis=1, keepdims=True)
    want = {
        "(float4)dot(x, y)": (x * y).sum(1, keepdims=True),
        "cross(x, y)": np.pad(np.cross(x[:, :3], y[:, :3]), [(0, 0), (0, 1)]),
        "(float4)fast_length(x)": size,
        "(float4)fast_distance(x + y, y)": size,
        "fast_normalize(x)": np.nan_to_num(x / size),
    }
    got = configured.call(evaluate, dict.fromkeys(want, np.float32), {"x": x.ravel(), "y": y.ravel()}, 4)
    for text, values in want.items():
        np.testing.assert_allclose(got[text].reshape(-1, 4), np.broadcast_to(values, x.shape), rtol=1e-6, err_msg=text)


def test_shuffles_any_and_all(configured):
    rng = np.random.default_rng(31)
    inputs = {"x": any_bits(rng, np.int16, 1024), "y": any_bits(rng, np.int16, 1024), "m": any_bits(rng, "u2", 1024)}
    x, y, m = (array.reshape(-1, 4) for array in inputs.values())
    want = {
        "shuffle(x, m)": np.take_along_axis(x, m % 4, 1),
        "shuffle(x.hi, m)": np.take_along_axis(x, 2 + m % 2, 1),
        "shuffle2(x, y, m)": np.take_along_axis(np.hstack([x, y]), m % 8, 1),
        "shuffle2(x, y, (ushort4)(7, 8, 2, 13))": np.hstack([x, y])[:, [7, 0, 2, 5]],
        "(short4)any(x.xyz)": (x[:, :3] < 0).any(1).repeat(4),
        "(short4)all(x)": (x < 0).all(1).repeat(4),
        "(short4)any(x.x)": (x[:, 0] < 0).repeat(4),
    }
    got = configured.call(evaluate, dict.fromkeys(want, np.int16), inputs, 4)
    identical(got, {text: array.ravel() for text, array in want.items()}, inputs)


def test_vectors_move_between_address_spaces_at_any_element(configured):
    source = """kernel void k(global short *out, constant short *in) {
        local short shared[1 + 16 * 64];
        short own[1 + 16];
        size_t i = get_global_id(0);
        vstore16(vload16(i, in + 1), i, shared + 1);
        for (int n = 0; n < 2; n++) vstore8(vload8(2 * i + n, shared + 1), n, own + 1);
        for (int n = 0; n < 5; n++) vstore3(vload3(n, own + 1), n, out + 1 + 16 * i);
    }"""
    values = np.arange(1 + 16 * 64, dtype=np.int16)
    out = configured.call(run, source, 64, 64, np.full_like(values, -1), values)
    same(out, np.where(values % 16 == 0, -1, values))


def test_a_program_may_overload_a_built_in_name(cl):
    source = """
        typedef struct { float a, b; } pair;
        __attribute__((overloadable)) float dot(pair p, pair q) { return p.a * q.b; }
        __attribute__((overloadable)) float exp(float x) { return x + 1; }
        kernel void k(global float *o) { pair p = {2, 5}; o[0] = dot(p, p); o[1] = exp(o[1]); o[2] = fabs(-3.0f); }"""
    same(cl.run(source, 1, None, np.full(3, 4, np.float32)), [10, 5, 3])


@pytest.mark.parametrize(
    "declaration, call",
    [
        ("float sin(float, float)", "sin(1.0f, 2.0f)"),
        ("int clamp(int, float, int2)", "clamp(1, 2.0f, (int2)3)"),
        ("int vload4(int)", "vload4(1)"),
        ("int sub_group_reduce_and(float)", "sub_group_reduce_and(1.0f)"),
    ],
)
def test_an_overload_without_a_body_is_undefined(cl, declaration, call):
    source = f"__attribute__((overloadable)) {declaration}; kernel void k(global float *o) {{ *o = {call}; }}"
    with pytest.raises(ClError, match=f"(?s)undefined.*{call.partition('(')[0]}|{call.partition('(')[0]}.*defined"):
        cl.build(source)
