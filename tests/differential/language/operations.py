"""The operators and built-in functions that work element by element. Each result is exactly specified."""

import math
import operator
from collections.abc import Callable

from tests.differential.language.datatypes import Type, Value
from tests.differential.language.tree import Undefined


def _divide(type: Type, a: Value, b: Value) -> Value:
    if b == 0:
        raise Undefined("division by zero")
    if type.floating:
        return type.result(a / b)
    return type.result(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))


def _count(type: Type, count: int) -> int:
    """A shift takes its count modulo the width, but a narrow scalar is an int by then."""
    if type.bits < 32 and not 0 <= count < type.bits:
        raise Undefined("a narrow type's shift count is out of range")
    return count & type.bits - 1


def _rotate(type: Type, a: int, count: int) -> int:
    bits, count = a % (1 << type.bits), count % type.bits
    return type.wrap(bits << count | bits >> type.bits - count)


def _extreme(choose: Callable[[Value, Value], Value]) -> Callable[[Type, Value, Value], Value]:
    def function(type: Type, a: Value, b: Value) -> Value:
        if type.floating and a == b and math.copysign(1, a) != math.copysign(1, b):
            raise Undefined("either zero is right")
        return choose(a, b)

    return function


def _clamp(type: Type, a: int, low: int, high: int) -> int:
    if low > high:
        raise Undefined("the limits of a clamp are crossed")
    return min(max(a, low), high)


OPERATIONS: dict[str, Callable[..., Value]] = {
    "+": lambda type, a, b: type.result(a + b),
    "-": lambda type, a, b: type.result(a - b),
    "*": lambda type, a, b: type.result(a * b),
    "/": _divide,
    "%": lambda type, a, b: a - b * _divide(type, a, b),
    "&": lambda type, a, b: a & b,
    "|": lambda type, a, b: a | b,
    "^": lambda type, a, b: a ^ b,
    "~": lambda type, a: type.wrap(~a),
    "<<": lambda type, a, b: type.result(a << _count(type, b)),
    ">>": lambda type, a, b: a >> _count(type, b),
    "min": _extreme(min),
    "max": _extreme(max),
    "clamp": _clamp,
    "rotate": _rotate,
    "add_sat": lambda type, a, b: type.saturate(a + b),
    "sub_sat": lambda type, a, b: type.saturate(a - b),
    "hadd": lambda type, a, b: a + b >> 1,
    "mul_hi": lambda type, a, b: a * b >> type.bits,
    "popcount": lambda type, a: (a % (1 << type.bits)).bit_count(),
    "clz": lambda type, a: type.bits - (a % (1 << type.bits)).bit_length(),
    "fmin": _extreme(min),
    "fmax": _extreme(max),
    "fabs": lambda type, a: math.fabs(a),
    "floor": lambda type, a: math.copysign(math.floor(a), a),
    "copysign": lambda type, a, b: math.copysign(a, b),
    "select": lambda type, a, b, choice: b if choice < 0 else a,  # For vectors, the top bit decides.
}
"""Each takes the elements' type, then the operands."""

COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
