"""The maths functions keep the specification's error bounds and special cases, with and without FMA."""

import functools
from fractions import Fraction

import numpy as np
import pytest

from tests.builtins.expressions import FLOATS, evaluate, floats, identical, integers, special_floats
from tests.builtins.reference import FAMILIES, Function, libm, ulp_errors
from tests.support.environment import Configuration, on_gpu, targets

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
COUNT = 3 << 12


@pytest.fixture(params=sorted({targets()[0], targets()[-1]}))
def target(request, children):
    """Plain x86-64, which has no FMA, and the widest target."""
    return children[Configuration(request.param)]


@functools.cache
def operands(name):
    """Every pair of special values, then hard and random ones. In the last third, x^y and x^n are in range."""
    dtype, rng = FLOATS[name], np.random.default_rng(7)
    x, y, special = floats(rng, dtype, COUNT), floats(rng, dtype, COUNT), special_floats(dtype)
    n = np.where(rng.random(COUNT) < 0.5, rng.integers(-9, 10, COUNT), integers(rng, np.int32, COUNT))
    x[: special.size**2], y[: special.size**2] = np.repeat(special, special.size), np.tile(special, special.size)
    last = slice(-COUNT // 3, None)
    y[last] = rng.uniform(-1.1, 1.1, COUNT // 3) * np.finfo(dtype).maxexp / np.log2(abs(x[last]).astype(float))
    n[last] = np.nan_to_num(y[last].astype(float)).clip(-2e9, 2e9)
    return {"x": x, "y": y, "n": n.astype(np.int32)}


def check(target, functions, name, inputs, length=1, options=""):
    dtype, n = FLOATS[name], "" if length == 1 else length
    expressions = {function.expression: dtype for function in functions}
    got = target.call(evaluate, expressions, inputs, length, options=options, declarations=f"{name}{n} w; int{n} q;")
    faults = []
    for function in functions:
        exact = function.exact(*(inputs[operand].astype(np.longdouble) for operand in function.operands))
        errors = ulp_errors(got[function.expression], exact, function.signed_zeros)
        at = errors.argmax()
        # The reference has eleven more bits than a double.
        if errors[at] > function.bound(dtype) * (1 + 2**-9):
            given, value = [inputs[operand][at] for operand in function.operands], got[function.expression][at]
            faults.append(f"{function.expression} of {given} is {value!r}, {errors[at]:.3g} ulp from {exact[at]}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("name", ["float", "double"])
def test_error_bounds(target, name, family):
    check(target, FAMILIES[family], name, operands(name))


@pytest.mark.parametrize(("name", "last"), [("float", 11), ("double", 28)])
def test_error_functions_and_exponentials_until_they_vanish(target, name, last):
    def named(*expressions):
        return [it for family in FAMILIES.values() for it in family if it.expression in expressions]

    x = np.linspace(-7, last, COUNT)
    check(target, named("erf(x)", "erfc(x)"), name, {"x": x.astype(FLOATS[name])})
    check(target, named("exp(x)", "exp2(x)", "exp10(x)"), name, {"x": (-1.5 * x * x).astype(FLOATS[name])})


@pytest.mark.parametrize("name", FLOATS)
def test_sine_and_cosine_have_the_same_bits_together_as_alone(target, name):
    inputs, both = operands(name), dict.fromkeys(["sin(x)", "cos(x)"], FLOATS[name])
    alone = {text: target.call(evaluate, {text: dtype}, inputs)[text] for text, dtype in both.items()}
    identical(target.call(evaluate, both, inputs), alone, inputs)


def test_half_precision(target):
    functions = [*FAMILIES["exact"], *(family[index] for family in FAMILIES.values() for index in (0, 2))]
    check(target, functions, "half", operands("half"))


@pytest.mark.parametrize("name", FLOATS)
def test_vectors_work_element_by_element(children, name):
    wanted = ("exp(", "ldexp(", "frexp(", "fract(", "modf(", "fmin(", "round(", "sincos(x, &w), w")
    functions = [f for family in FAMILIES.values() for f in family if f.expression.startswith(wanted)]
    check(children[Configuration(targets()[-1])], functions, name, operands(name), length=3)


@pytest.mark.parametrize("name", FLOATS)
def test_integer_results_and_neighbours(target, name):
    inputs, dtype = operands(name), FLOATS[name]
    x, y = inputs["x"], inputs["y"]
    is_pole = (x <= 0) & (x == np.floor(x))
    quotients = [
        round(Fraction(a) / Fraction(b)) if np.isfinite(a) and np.isfinite(b) and b else 0
        for a, b in zip(x.astype(float), y.astype(float), strict=True)
    ]
    want = {
        "frexp(x, &q), q": np.where(np.isfinite(x), np.frexp(x)[1], 0).astype(np.int32),
        "ilogb(x)": np.select([x == 0, ~np.isfinite(x)], [-(2**31), 2**31 - 1], np.frexp(x)[1] - 1).astype(np.int32),
        "remquo(x, y, &q), q": np.array([abs(q) % 128 * (-1 if q < 0 else 1) for q in quotients], np.int32),
        "lgamma_r(x, &q), isfinite(x) ? q : 0": np.select(
            [is_pole | ~np.isfinite(x), (x < 0) & (np.floor(x) % 2 == 1)], [0, -1], 1
        ).astype(np.int32),
        "isinf(x) || x == y ? x : nextafter(x, y)": np.where(np.isinf(x) | (x == y), x, np.nextafter(x, y)),
        "nextafter(x, -x)": np.where(x == 0, -x, np.nextafter(x, -x)),
    }
    got = target.call(evaluate, {text: array.dtype for text, array in want.items()}, inputs, declarations="int q;")
    identical(got, want, inputs)
    moderate = {"x": np.random.default_rng(1).uniform(0.01, 30, 256).astype(dtype)}
    logarithms = target.call(evaluate, {"lgamma(x)": dtype}, moderate)["lgamma(x)"]
    np.testing.assert_allclose(logarithms, libm("lgammal")(moderate["x"]), rtol=16 * float(np.finfo(dtype).eps))


@pytest.mark.parametrize("name", FLOATS)
def test_fma_rounds_once(target, name):
    dtype, rng = FLOATS[name], np.random.default_rng(3)
    x, y = rng.uniform(1, 2, (2, 512)).astype(dtype)
    inputs = {"x": x, "y": y, "z": -(x * y)}
    lost = [Fraction(float(a)) * Fraction(float(b)) - Fraction(float(a * b)) for a, b in zip(x, y, strict=True)]
    got = target.call(evaluate, {"fma(x, y, z)": dtype}, inputs)
    identical(got, {"fma(x, y, z)": np.array(lost, float).astype(dtype)}, inputs)


@pytest.mark.parametrize("name", ["float", "double"])
def test_results_that_can_be_exact_are(target, name):
    dtype = FLOATS[name]
    pairs = [(x, y) for x in range(2, 400) for y in range(1, 53) if x**y < 2 ** np.finfo(dtype).nmant]
    x, y = np.array(pairs, dtype).T
    want = {
        "pow(x, y)": np.array([a**b for a, b in pairs], dtype),
        "cbrt(y * y * y)": y,
        "exp2(y)": 2**y,
        "log2(ldexp(y / y, (int)y))": y,
        "cos(y - y)": np.ones_like(y),
    }
    identical(target.call(evaluate, dict.fromkeys(want, dtype), {"x": x, "y": y}), want, {"x": x, "y": y})


def renamed(prefix, names, ulps):
    """The functions of these names with a prefix, and another bound."""
    known = {f.expression.partition("(")[0]: f for family in FAMILIES.values() for f in family[::-1]}
    return [Function(prefix + known[n].expression, known[n].exact, ulps, operands=known[n].operands) for n in names]


QUICK = "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sqrt"


def test_half_functions_keep_their_special_cases(target):
    inputs = operands("float")
    divisions = [
        Function("half_recip(x)", np.reciprocal, 8192),
        Function("half_divide(x, y)", np.divide, 8192, 0, "xy"),
    ]
    check(target, [*renamed("half_", [*QUICK, "sin", "cos", "tan"], 8192), *divisions], "float", inputs)


@pytest.mark.parametrize("prefix, options", [("native_", ""), ("", "-cl-fast-relaxed-math")])
def test_quick_functions_are_accurate_in_their_range(target, prefix, options):
    rng = np.random.default_rng(5)
    inputs = {"x": (2 ** rng.uniform(-20, 4, 4096)).astype(np.float32), "y": rng.uniform(-3, 3, 4096).astype("f")}
    if on_gpu():
        # A GPU's instructions only just meet the specification: near a zero, the error bound is absolute.
        near_one = {"x": rng.uniform(0.5, 2, 4096).astype(np.float32)}
        check_absolute(target, {f"{prefix}log(x)": np.log, f"{prefix}log2(x)": np.log2}, near_one, options, 2**-21)
        inputs["x"][abs(inputs["x"] - 1) < 0.1] = 3
    check(target, renamed(prefix, QUICK, 256), "float", inputs, options=options)
    limit = 2 * np.pi if on_gpu() else 100
    angles = {"x": rng.uniform(-limit, limit, 4096).astype(np.float32)}
    check_absolute(target, {f"{prefix}sin(x)": np.sin, f"{prefix}cos(x)": np.cos}, angles, options, 1e-6)


def check_absolute(target, want, inputs, options, bound):
    got = target.call(evaluate, dict.fromkeys(want, np.float32), inputs, options=options)
    for expression, exact in want.items():
        np.testing.assert_allclose(got[expression], exact(inputs["x"].astype(float)), atol=bound, rtol=0)
