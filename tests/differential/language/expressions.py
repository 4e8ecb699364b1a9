"""Expressions. They have no side effects, and the source of each has exactly its type."""

import math
from dataclasses import dataclass

import numpy as np

from tests.differential.language.datatypes import INT, LONG, Type, Value
from tests.differential.language.dialect import Language
from tests.differential.language.operations import COMPARISONS, OPERATIONS
from tests.differential.language.tree import Node, Undefined
from tests.differential.language.workitem import WorkItem


@dataclass(frozen=True, eq=False)
class Expression(Node):
    type: Type

    def __str__(self) -> str:
        """Source that can stand as an operand."""
        raise NotImplementedError

    def evaluate(self, item: WorkItem) -> Value:
        raise NotImplementedError

    def bare(self) -> str:
        """Source that can stand as an argument."""
        return str(self)


@dataclass(frozen=True, eq=False)
class Operator(Expression):
    """An expression that needs brackets as an operand."""

    def __str__(self) -> str:
        return f"({self.bare()})"


def _arguments(operands: tuple[Expression, ...]) -> str:
    return ", ".join(operand.bare() for operand in operands)


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    """The same number in every element."""

    number: int | float

    def __str__(self) -> str:
        scalar = self.type.element
        if not math.isfinite(self.number):
            text = f"({scalar}){'NAN' if math.isnan(self.number) else '-' * (self.number < 0) + 'INFINITY'}"
        elif scalar.floating:
            text = f"{float(self.number)!r}{'f' * (scalar.bits == 32)}"
        elif scalar.bits >= 32 and scalar.signed and self.number == scalar.low:
            text = f"{scalar.scalar.upper()}_MIN"
        else:
            text = f"{self.number}{ {'uint': 'u', 'long': 'L', 'ulong': 'UL'}.get(scalar.scalar, '') }"
        if self.type.length > 1:
            return f"({self.type})({text})"
        return f"({self.type}){text}" if self.type.promoted else text

    def evaluate(self, item: WorkItem) -> Value:
        number = float(self.number) if self.type.floating else self.number
        return number if self.type.length == 1 else (number,) * self.type.length


@dataclass(frozen=True, eq=False)
class Query(Expression):
    """A work-item function."""

    call: str

    def __str__(self) -> str:
        return self.call

    def evaluate(self, item: WorkItem) -> Value:
        return item.queries[self.call]


@dataclass(frozen=True, eq=False)
class Apply(Expression):
    """One of OPERATIONS."""

    name: str
    operands: tuple[Expression, ...]

    def __str__(self) -> str:
        return self.bare() if self.name.isidentifier() or self.type.promoted else f"({self.bare()})"

    def bare(self) -> str:
        if self.name.isidentifier():
            # CUDA has no min or max of narrow types.
            return f"({self.type})" * self.type.promoted + f"{self.name}({_arguments(self.operands)})"
        first, *second = map(str, self.operands)
        if self.type.promoted and not self.type.signed and self.name == "*":
            first = f"(uint){first}"  # The product could overflow an int.
        text = f"{first} {self.name} {second[0]}" if second else f"{self.name}{first}"
        return f"({self.type})({text})" if self.type.promoted else text

    def evaluate(self, item: WorkItem) -> Value:
        function, type = OPERATIONS[self.name], self.type
        values = [operand.evaluate(item) for operand in self.operands]
        try:
            if item.language is Language.CUDA and self.name in ("<<", ">>") and not 0 <= values[1] < type.bits:
                raise Undefined("only OpenCL takes a shift's count modulo the width")
            if type.length == 1:
                return function(type, *values)
            return tuple(function(type.element, *elements) for elements in zip(*values, strict=True))
        except Undefined as error:
            raise error.blame(self) from None


@dataclass(frozen=True, eq=False)
class Compare(Operator):
    name: str
    left: Expression
    right: Expression

    def bare(self) -> str:
        return f"{self.left} {self.name} {self.right}"

    def evaluate(self, item: WorkItem) -> Value:
        holds, left, right = COMPARISONS[self.name], self.left.evaluate(item), self.right.evaluate(item)
        if self.type.length == 1:
            return int(holds(left, right))
        return tuple(-holds(a, b) for a, b in zip(left, right, strict=True))


@dataclass(frozen=True, eq=False)
class Logical(Operator):
    name: str
    left: Expression
    right: Expression

    def bare(self) -> str:
        return f"{self.left} {self.name} {self.right}"

    def evaluate(self, item: WorkItem) -> Value:
        left = bool(self.left.evaluate(item))
        return int(left if left == (self.name == "||") else bool(self.right.evaluate(item)))


@dataclass(frozen=True, eq=False)
class Choice(Operator):
    """`?:` with a scalar condition, which evaluates one side alone."""

    condition: Expression
    then: Expression
    otherwise: Expression

    def bare(self) -> str:
        text = f"{self.condition} ? {self.then} : {self.otherwise}"
        return f"({self.type})({text})" if self.type.promoted else text

    def evaluate(self, item: WorkItem) -> Value:
        return (self.then if self.condition.evaluate(item) else self.otherwise).evaluate(item)


@dataclass(frozen=True, eq=False)
class TopBits(Expression):
    """`any` or `all`."""

    name: str
    operand: Expression

    def __str__(self) -> str:
        return f"{self.name}({self.operand.bare()})"

    def evaluate(self, item: WorkItem) -> Value:
        return int({"any": any, "all": all}[self.name](element < 0 for element in self.operand.evaluate(item)))


@dataclass(frozen=True, eq=False)
class Convert(Expression):
    operand: Expression
    saturate: bool = False

    def __str__(self) -> str:
        if self.type.length == 1 and not self.saturate:
            return f"({self.type}){self.operand}"
        return f"convert_{self.type}{'_sat' * self.saturate}({self.operand.bare()})"

    def evaluate(self, item: WorkItem) -> Value:
        value = self.operand.evaluate(item)
        try:
            return self._convert(value) if self.type.length == 1 else tuple(map(self._convert, value))
        except Undefined as error:
            raise error.blame(self) from None

    def _convert(self, value: Value) -> Value:
        to, source = self.type.element, self.operand.type
        if to.floating:
            if (
                to.bits == 32 and source.bits == 64 and not source.floating
            ):  # Converting through a double would round twice.
                return float(np.float32(np.int64(value) if source.element == LONG else np.uint64(value)))
            return to.result(float(value))
        if self.saturate:
            return to.saturate(math.trunc(value))
        if not source.floating:
            return to.wrap(value)
        if not to.low <= value <= to.high:
            raise Undefined("a conversion is out of range")
        return math.trunc(value)


@dataclass(frozen=True, eq=False)
class Reinterpret(Expression):
    """`as_type`, to an integer type or a floating-point scalar of the same size."""

    operand: Expression

    def __str__(self) -> str:
        return f"as_{self.type}({self.operand.bare()})"

    def evaluate(self, item: WorkItem) -> Value:
        value = self.type.decode(self.operand.type.encode(self.operand.evaluate(item)))
        return self.type.result(value) if self.type.floating else value


def selector(elements: tuple[int, ...]) -> str:
    return ".s" + "".join(f"{element:x}" for element in elements)


@dataclass(frozen=True, eq=False)
class Swizzle(Expression):
    operand: Expression
    elements: tuple[int, ...]

    def __str__(self) -> str:
        text = self.operand.bare()
        return (text if text.isidentifier() else f"({text})") + selector(self.elements)

    def evaluate(self, item: WorkItem) -> Value:
        vector = self.operand.evaluate(item)
        return vector[self.elements[0]] if self.type.length == 1 else tuple(vector[at] for at in self.elements)


@dataclass(frozen=True, eq=False)
class Join(Expression):
    """A vector literal of scalars and vectors, or of one scalar for every element."""

    parts: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"({self.type})({_arguments(self.parts)})"

    def evaluate(self, item: WorkItem) -> Value:
        values = [part.evaluate(item) for part in self.parts]
        elements = tuple(element for value in values for element in (value if isinstance(value, tuple) else [value]))
        return elements * (self.type.length // len(elements))


def apply(name: str, first: Expression, *rest: Expression | int) -> Expression:
    """An operation in the type of its first operand. A plain number becomes a constant of that type."""
    others = (Constant(first.type, other) if isinstance(other, int) else other for other in rest)
    return Apply(first.type, name, (first, *others))


def compare(name: str, left: Expression, right: Expression | int) -> Expression:
    type = INT if left.type.length == 1 else left.type.as_signed()
    return Compare(type, name, left, Constant(left.type, right) if isinstance(right, int) else right)


def convert(type: Type, operand: Expression) -> Expression:
    if operand.type == type:
        return operand
    if isinstance(operand, Constant) and not (type.floating or operand.type.floating):
        return Constant(type, type.wrap(int(operand.number)))
    return Convert(type, operand)
