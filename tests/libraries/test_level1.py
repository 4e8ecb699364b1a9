"""BLAS's routines for vectors, and its copies."""

import numpy as np
from scipy.linalg import blas as reference

from tests.libraries.binding import (
    PEER,
    TYPES,
    close,
    each,
    exact,
    keel_only,
    on_host,
    padded,
    placed,
    random,
    scalars,
    step,
)

SHAPES = [(1, 1, 1), (300, 1, 1), (37, 2, -3), (37, -1, 2)]
# Reductions this long take two launches.
LONG = 40_000
S, D = TYPES["S"], TYPES["D"]


def real(dtype):
    return np.zeros(0, dtype).real.dtype


def widened(dtype):
    return S if dtype.itemsize == 2 else dtype


def types_of(name):
    """The vectors' type is the complex one, if there are two letters."""
    if name.endswith("Ex"):
        return [TYPES[it] for it in "SDCZHB"]
    return [TYPES[{"Sca": "C", "Scn": "C", "Dza": "Z", "Dzn": "Z"}.get(name[:3], name.removeprefix("I")[0].upper())]]


def cases(name, shapes=SHAPES):
    """`typed` makes the arguments that only the calls with types have."""
    for dtype in types_of(name):
        for n, *increments in shapes:
            x, y = (placed(random(dtype, n), it) for it in increments)
            yield n, x, y, lambda *types: types * name.endswith("Ex")


def given(x, typed):
    return x, *typed(x.dtype), step(x)


@each("cublas", "[SDCZ](copy|swap)|(Copy|Swap)Ex")
def test_copy_and_swap(blas, name):
    for n, x, y, typed in cases(name):
        expected = (y if "wap" in name else x).copy(), x.copy()
        blas.run(name, n, *given(x, typed), *given(y, typed))
        assert np.array_equal((x, y), expected)


@each("cublas", "([SDCZ]|Cs|Zd)scal|ScalEx")
def test_scal(blas, name):
    for n, x, _, typed in cases(name):
        alpha = random(real(x.dtype) if name[:2] in ("Cs", "Zd") and name != "Cscal" else widened(x.dtype))[()]
        expected = exact(x) * (alpha if step(x) > 0 else 1)
        blas.run(name, n, alpha, *typed(alpha.dtype), *given(x, typed), *typed(widened(x.dtype)))
        close(x, expected)


@each("cublas", "[SDCZ]axpy|AxpyEx")
def test_axpy(blas, name):
    for n, x, y, typed in cases(name, [*SHAPES, (0, 1, 1), (9, 0, 1)]):
        alpha = random(widened(x.dtype))[()]
        expected = alpha * exact(x) + exact(y)
        blas.run(name, n, alpha, *typed(alpha.dtype), *given(x, typed), *given(y, typed), *typed(alpha.dtype))
        close(y, expected, 1)


@keel_only
def test_a_result_without_an_increment_is_updated_in_order(blas):
    x, y = random(D, 1000), np.ones(1)
    blas.run("Daxpy", 1000, D.type(2), x, 1, y, 0)
    close(y, 1 + 2 * x.sum(), 100)
    blas.run("Dcopy", 1000, x, -1, y, 0)
    assert y == x[0]


@each("cublas", "[SD]dot|[CZ]dot[uc]|Dotc?Ex")
def test_dot(blas, name):
    for n, x, y, typed in cases(name, [*SHAPES, (0, 1, 1), (9, 0, 1), (LONG, 1, -1)]):
        result = scalars(7, x.dtype)
        blas.run(name, n, *given(x, typed), *given(y, typed), result, *typed(x.dtype, widened(x.dtype)))
        close(result, (np.vdot if "otc" in name else np.dot)(exact(x), exact(y)), n**0.5)


@each("cublas", "([SD]|Sc|Dz)(asum|nrm2)|(Asum|Nrm2)Ex")
def test_sums_and_norms(blas, name):
    for n, x, _, typed in cases(name, [*SHAPES, (0, 1, 1), (9, 0, 1), (LONG, 1, 1)]):
        result, values = scalars(7, real(x.dtype)), exact(x)
        blas.run(
            name, n, *given(x, typed), result, *typed(result.dtype, widened(x.dtype if "sum" in name else result.dtype))
        )
        expected = (abs(values.real) + abs(values.imag)).sum() if "sum" in name else np.linalg.norm(values)
        close(result, expected * (step(x) > 0))


@each("cublas", "([SD]|Sc|Dz)nrm2")
def test_a_norm_neither_overflows_nor_underflows(blas, name):
    (dtype,) = types_of(name)
    for scale in (float(np.finfo(dtype).max) / 1000, float(np.finfo(dtype).tiny) * 1e6):
        values, result = random(dtype, LONG), scalars(0, real(dtype))
        blas.run(name, LONG, values * scale, 1, result)
        close(result, np.linalg.norm(exact(values)) * scale)


@each("cublas", "I[sdcz]am(ax|in)|Iam(ax|in)Ex")
def test_the_first_extreme_is_found(blas, name):
    for n, x, _, typed in cases(name, [*SHAPES, (0, 1, 1), (LONG, 1, 1)]):
        x[n // 2 :] = x[: n - n // 2].copy()
        result, sizes = scalars(-1, np.int64 if blas.way.is_wide else np.int32), abs(x.real) + abs(x.imag)
        blas.run(name, n, *given(x, typed), result)
        assert result == (1 + (np.argmax if "max" in name else np.argmin)(sizes) if n and step(x) > 0 else 0)


@each("cublas", "([SDCZ]|Cs|Zd)rot|RotEx")
def test_rot(blas, name):
    for n, x, y, typed in cases(name):
        sine = random(real(x.dtype) if name[:2] in ("Cs", "Zd") else x.dtype)[()]
        cosine = random(real(x.dtype))[()]
        a, b, c, s = map(exact, (x, y, cosine, sine))
        pointer = np.array(cosine, sine.dtype if name == "RotEx" else None)[()]
        blas.run(name, n, *given(x, typed), *given(y, typed), pointer, sine, *typed(sine.dtype, widened(x.dtype)))
        close(x, c * a + s * b, 1)
        close(y, c * b - s.conj() * a, 1)


@each("cublas", "[SD]rotm")
def test_rotm(blas, name):
    for flag, (n, x, y, _) in zip((-2, -1, 0, 1), cases(name), strict=True):
        h = scalars([flag, *random(D, 4)], x.dtype)
        expected = reference.drotm(exact(x), exact(y), exact(h))
        blas.run(name, n, x, step(x), y, step(y), h)
        close(np.array([x, y]), expected, 1)


@each("cublas", "[SDCZ]rotg")
def test_rotg(blas, name):
    (dtype,) = types_of(name)
    # For two complex zeros, NVIDIA's has the sine 1, as the reference BLAS had before its version 3.10.
    for pair in [(3, 4), (-4, 3), (3, -4), (0, 2), (2, 0), *[(0, 0)] * (not PEER), *random(dtype, 4, 2)]:
        a, b, c, s = *(scalars(it, dtype) for it in pair), scalars(9, real(dtype)), scalars(9, dtype)
        blas.run(name, a, b, c, s)
        cosine, sine = (reference.zrotg if dtype.kind == "c" else reference.drotg)(*pair)
        close(np.array([c, s, a]), [cosine.real, sine, cosine.real * pair[0] + sine * pair[1]])
        if dtype.kind == "f":
            close(b, sine if abs(pair[0]) > abs(pair[1]) or not any(pair) else 1 / cosine if cosine else 1)


@each("cublas", "[SD]rotmg")
def test_rotmg(blas, name):
    for values in [(2, 3, 5, 1), (2, 3, 1, 5), (2, 3, 1, 0), *[(1e-9, 2e-9, 3, 1), (4e9, 2, 1, 3)] * (not PEER)]:
        d1, d2, x1, y1, h = (scalars(it, TYPES[name[0]]) for it in (*values, [0] * 5))
        blas.run(name, d1, d2, x1, y1, h)
        close(h, reference.drotmg(*values))
        close(np.array([x1, 0], h.dtype), np.ravel(reference.drotm([values[2]], [values[3]], exact(h))))
        close(d1 * x1**2, values[0] * values[2] ** 2 + values[1] * values[3] ** 2)


@each("cublas", "[SG]et(Vector|Matrix)(Async)?")
def test_copies_to_and_from_the_host(blas, name):
    host = on_host(random(D, 7, 9)).T
    there = padded(random(D, 5, 7))
    here, there = (host[:5], there) if "Matrix" in name else (host[0], there[0])
    source, target = (here, there) if name[0] == "S" else (there, here)
    expected, stream = source.copy(), [blas.device.stream.value] * ("Async" in name)
    blas.run(name, *here.shape, 8, source, step(source), target, step(target), *stream, can_be_captured=False)
    assert np.array_equal(target, expected)
