"""CUDA's casts of floating-point values beyond an integer's range, and its shifts by the width or more.

C++ leaves both undefined, and nvcc's optimiser uses that where it knows an operand or sees what becomes of a result.
So for a GPU the deciding operand comes from memory, and the result goes straight into the digest.
"""

from tests.differential.generator.indices import confined, index
from tests.differential.generator.private import define, record
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.values import value
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, INTEGERS, LONG, UINT, ULONG, Type
from tests.differential.language.dialect import Platform
from tests.differential.language.expressions import Constant, Expression, apply
from tests.differential.language.lvalues import field
from tests.differential.language.memory import Array, Record
from tests.differential.language.saturating import SaturatingCast, WideShift
from tests.differential.language.statements import Block
from tests.differential.trial import EXTREMES, Fill

WORDS = INT, UINT, LONG, ULONG
COUNTS = 31, 32, 33, 63, 64, 65, 255, 256, 2**31, 2**32 - 1


def cast(scope: Scope) -> Block:
    rng, varies, on_cpu = scope.rng, scope.variation(), scope.plan.platform is Platform.CPU
    source = rng.choice([FLOAT, DOUBLE])
    operand: Expression
    match rng.weighted({"loaded": 4, "constant": on_cpu, "computed": on_cpu}):
        case "constant":
            operand = Constant(source, rng.choice(EXTREMES))
        case "computed":
            operand = apply("*", value(scope, source, varies, 1), Constant(source, 2.0 ** rng.choice([20, 30, 60])))
        case _:
            operand = _loaded(scope, source, "extremes", varies)
    return _use(scope, SaturatingCast(rng.choice(WORDS + INTEGERS * on_cpu), operand), varies)


def shift(scope: Scope) -> Block:
    rng, varies, on_cpu = scope.rng, scope.variation(), scope.plan.platform is Platform.CPU
    type = rng.choice(WORDS)
    count: Expression
    match rng.weighted({"loaded": 4, "constant": on_cpu, "computed": 2 * on_cpu}):
        case "constant":
            count = Constant(UINT, rng.choice(COUNTS))
        case "computed":
            count = index(scope, varies).to(UINT).apply("+", type.bits - rng.randint(0, 8)).expression
        case _:
            count = apply(
                "%", _loaded(scope, UINT, "bits", varies), rng.choice([type.bits + 8, 2 * type.bits + 3, 300])
            )
    return _use(scope, WideShift(type, rng.choice(["<<", ">>"]), value(scope, type, varies, 1), count), varies)


def _loaded(scope: Scope, type: Type, fill: Fill, varies: Varies) -> Expression:
    array = Array(scope.plan.name("in"), "global", Record((type,)), 0, 127, read_only=True, fill=fill)
    return field(array, confined(scope, index(scope, varies, 1), 0, array.high).expression).read()


def _use(scope: Scope, result: Expression, varies: Varies) -> Block:
    return define(scope, result, varies) if scope.plan.platform is Platform.CPU else (record(scope, result),)
