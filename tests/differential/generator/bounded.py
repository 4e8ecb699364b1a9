"""Integer expressions with a known range, from which indices and loop counts are made."""

from dataclasses import dataclass

from tests.differential.language.datatypes import INT, LONG, ULONG, Type
from tests.differential.language.expressions import Constant, Expression, apply, convert
from tests.differential.language.operations import OPERATIONS


@dataclass(frozen=True)
class Bounded:
    expression: Expression
    low: int
    high: int

    @property
    def type(self) -> Type:
        return self.expression.type

    def within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high

    def to(self, type: Type) -> "Bounded":
        """Converts the value, which may wrap."""
        return _wrapped(convert(type, self.expression), self.low, self.high)

    def apply(self, name: str, operand: "Bounded | int") -> "Bounded":
        """Applies an operator in this value's type, after C's promotion. `&`, `^`, `%`, `/` and the shifts take a
        positive constant.
        """
        left = self.to(INT) if self.type.promoted else self
        right = (constant(operand) if isinstance(operand, int) else operand).to(left.type)
        expression = apply(name, left.expression, right.expression)
        if name == "&":
            return Bounded(expression, 0, right.high)
        if name == "%":
            return Bounded(expression, 1 - right.high if left.low < 0 else 0, right.high - 1)
        if name == "^":
            bits = (1 << right.high.bit_length()) - 1
            return Bounded(expression, left.low & ~bits, left.high | bits)
        corners = [_exact(name, a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        if left.type.signed and not left.type.low <= min(corners) <= max(corners) <= left.type.high:
            return left.to(left.type.as_unsigned()).apply(name, operand).to(left.type)
        return _wrapped(expression, min(corners), max(corners))


def constant(number: int) -> Bounded:
    type = next(type for type in (INT, LONG, ULONG) if type.low <= number <= type.high)
    return Bounded(Constant(type, number), number, number)


def _exact(name: str, a: int, b: int) -> int:
    unlimited = {"+": a + b, "-": a - b, "*": a * b}
    if name == "/":
        return abs(a) // b * (-1 if a < 0 else 1)
    return unlimited[name] if name in unlimited else int(OPERATIONS[name](LONG, a, b))


def _wrapped(expression: Expression, low: int, high: int) -> Bounded:
    type = expression.type
    if type.wrap(high) - type.wrap(low) == high - low:
        return Bounded(expression, type.wrap(low), type.wrap(high))
    return Bounded(expression, type.low, type.high)
