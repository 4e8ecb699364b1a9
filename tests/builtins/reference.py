"""The maths functions in x87's extended precision, with the error bounds of the OpenCL C specification."""

import ctypes as C
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tests.support.opencl import Array

PI = 4 * np.arctan(np.longdouble(1))


class _Extended(C.c_longdouble):
    """This is a subclass, so that it is not narrowed to a Python float."""


def libm(name: str) -> Callable[..., Array]:
    function = C.CDLL("libm.so.6")[name]
    function.restype = _Extended

    def apply(*arrays: Array) -> Array:
        columns = [map(C.c_longdouble, array.astype(np.float64).tolist()) for array in arrays]
        return np.frombuffer(b"".join(map(bytes, map(function, *columns))), np.longdouble)

    return apply


def _sinpi(x: Array) -> Any:
    whole = np.rint(x)
    value = np.sin(PI * (x - whole)) * (1 - 2 * (whole % 2))
    return np.where(value == 0, np.copysign(0, x), value)


def _cospi(x: Array) -> Any:
    return _sinpi(0.5 - abs(x) % 2) + 0


def _powr(x: Array, y: Array) -> Any:
    return np.where((x < 0) | np.isnan(y * np.log(abs(x))), np.nan, abs(x) ** y)


def _rootn(x: Array, n: Array) -> Any:
    root = abs(x) ** (1 / n)
    return np.where((n == 0) | (x < 0) & (n % 2 == 0), np.nan, np.where(n % 2 == 1, np.copysign(root, x), root))


def _fract(x: Array) -> Any:
    return np.where(np.isinf(x) | (x == 0), np.copysign(0, x), x - np.floor(x))


def _by_magnitude(x: Array, y: Array, better: np.ufunc, tie: np.ufunc) -> Any:
    return np.where(better(abs(x), abs(y)), x, np.where(better(abs(y), abs(x)), y, tie(x, y)))


@dataclass(frozen=True)
class Function:
    """An expression in x, y, z and the int n. It may write to w, of x's type, and to the int q."""

    expression: str
    exact: Callable[..., Any]
    ulps: float
    half_ulps: float = 2
    operands: str = "x"
    signed_zeros: bool = True

    def bound(self, dtype: Any) -> float:
        return min(self.ulps, self.half_ulps) if dtype == np.float16 else self.ulps


def _unary(name: str, exact: Callable[..., Any], ulps: float, half_ulps: float = 2) -> Function:
    return Function(f"{name}(x)", exact, ulps, half_ulps)


def _binary(name: str, exact: Callable[..., Any], ulps: float, operands: str = "xy", **more: Any) -> Function:
    return Function(f"{name}({', '.join(operands)})", exact, ulps, operands=operands, **more)


FAMILIES = {
    "trigonometric": [
        _unary("sin", np.sin, 4),
        _unary("cos", np.cos, 4),
        _unary("tan", np.tan, 5),
        Function("sincos(x, &w)", np.sin, 4),
        Function("sincos(x, &w), w", np.cos, 4),
        _unary("sinpi", _sinpi, 4),
        _unary("cospi", _cospi, 4),
        _unary("tanpi", lambda x: _sinpi(x) / _cospi(x), 6),
    ],
    "inverse": [
        _unary("asin", np.arcsin, 4),
        _unary("acos", np.arccos, 4),
        _unary("atan", np.arctan, 5),
        _binary("atan2", np.arctan2, 6),
        _unary("asinpi", lambda x: np.arcsin(x) / PI, 5),
        _unary("acospi", lambda x: np.arccos(x) / PI, 5),
        _unary("atanpi", lambda x: np.arctan(x) / PI, 5),
        _binary("atan2pi", lambda x, y: np.arctan2(x, y) / PI, 6),
    ],
    "exponential": [
        _unary("exp", np.exp, 3),
        _unary("exp2", np.exp2, 3),
        _unary("exp10", lambda x: 10**x, 3),
        _unary("expm1", np.expm1, 3),
        _unary("log", np.log, 3),
        _unary("log2", np.log2, 3),
        _unary("log10", np.log10, 3),
        _unary("log1p", np.log1p, 2),
    ],
    "hyperbolic": [
        _unary("sinh", np.sinh, 4),
        _unary("cosh", np.cosh, 4),
        _unary("tanh", np.tanh, 5),
        _unary("asinh", np.arcsinh, 4),
        _unary("acosh", np.arccosh, 4),
        _unary("atanh", np.arctanh, 5),
    ],
    "power": [
        _binary("pow", np.power, 16, half_ulps=4),
        _binary("powr", _powr, 16, half_ulps=4),
        _binary("pown", np.power, 16, "xn", half_ulps=4),
        _binary("rootn", _rootn, 16, "xn", half_ulps=4),
        Function("pown(x, 7)", lambda x: x**7, 16, 4),
        _unary("sqrt", np.sqrt, 0.5),
        _unary("rsqrt", lambda x: 1 / np.sqrt(x), 2, 1),
        _unary("cbrt", np.cbrt, 2),
        _binary("hypot", np.hypot, 4),
    ],
    "special": [
        _unary("erf", libm("erfl"), 16, 4),
        _unary("erfc", libm("erfcl"), 16, 4),
        _unary("tgamma", libm("tgammal"), 16, 4),
    ],
    "exact": [
        _unary("ceil", np.ceil, 0),
        _unary("floor", np.floor, 0),
        _unary("rint", np.rint, 0),
        _unary("trunc", np.trunc, 0),
        _unary("round", libm("roundl"), 0),
        _unary("fabs", np.abs, 0),
        _unary("logb", libm("logbl"), 0),
        _unary("sign", lambda x: np.where(x == 0, x, np.nan_to_num(np.sign(x))), 0),
        _unary("degrees", lambda x: x * (180 / PI), 2),
        _unary("radians", lambda x: x * (PI / 180), 2),
        _binary("copysign", np.copysign, 0),
        _binary("fdim", lambda x, y: np.where(x <= y, 0, x - y), 0.5),
        _binary("fmax", np.fmax, 0, signed_zeros=False),
        _binary("fmin", np.fmin, 0, signed_zeros=False),
        _binary("maxmag", lambda x, y: _by_magnitude(x, y, np.greater, np.fmax), 0, signed_zeros=False),
        _binary("minmag", lambda x, y: _by_magnitude(x, y, np.less, np.fmin), 0, signed_zeros=False),
        _binary("fmod", np.fmod, 0),
        _binary("remainder", libm("remainderl"), 0),
        Function("remquo(x, y, &q)", libm("remainderl"), 0, operands="xy"),
        _binary("ldexp", lambda x, n: np.ldexp(x, n.clip(-9999, 9999).astype(np.int32)), 0.5, "xn"),
        Function("frexp(x, &q)", lambda x: np.frexp(x)[0], 0),
        Function("fract(x, &w)", _fract, 1),
        Function("fract(x, &w), w", np.floor, 0),
        Function("modf(x, &w)", lambda x: np.modf(x)[0], 0),
        Function("modf(x, &w), w", np.trunc, 0),
    ],
}


def ulp_errors(got: Array, exact: Array, signed_zeros: bool = True) -> Array:
    """The errors in units of the last place of `exact`. A wrong NaN, infinity or zero has an infinite error."""
    limits = np.finfo(got.dtype)
    with np.errstate(all="ignore"):
        # Infinity stands for the number that would follow the greatest.
        beyond = np.ldexp(np.longdouble(1), limits.maxexp)
        value, wanted = got.astype(np.longdouble).clip(-beyond, beyond), exact.clip(-beyond, beyond)
        exponent = np.where(wanted == 0, limits.minexp, np.frexp(wanted)[1] - 1).clip(limits.minexp, limits.maxexp - 1)
        errors = np.ldexp(abs(value - wanted), limits.nmant - exponent)
    wrong = np.isnan(got) != np.isnan(exact)
    wrong |= np.isinf(exact) & (got != exact)
    wrong |= (exact == 0) & ((got != 0) | signed_zeros & (np.signbit(got) != np.signbit(exact)))
    return np.where(wrong, np.inf, np.nan_to_num(errors))
