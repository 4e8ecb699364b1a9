"""Casts and shifts that C++ leaves undefined, with the results of NVIDIA's GPUs."""

import math
from dataclasses import dataclass

from tests.differential.language.datatypes import INT, UINT, Value
from tests.differential.language.expressions import Expression, Operator
from tests.differential.language.workitem import WorkItem


@dataclass(frozen=True, eq=False)
class SaturatingCast(Expression):
    """A plain cast from floating point to an integer. A narrow type gets the low bits of the cast to 32."""

    operand: Expression

    def __str__(self) -> str:
        return f"({self.type}){self.operand}"

    def evaluate(self, item: WorkItem) -> Value:
        type, value = self.type, self.operand.evaluate(item)
        word = type if type.bits >= 32 else INT if type.signed else UINT
        if math.isnan(value):
            return type.wrap(1 << word.bits - 1) if 64 in (type.bits, self.operand.type.bits) else 0
        if math.isinf(value):
            return type.wrap(word.high if value > 0 else word.low)
        return type.wrap(word.saturate(math.trunc(value)))


@dataclass(frozen=True, eq=False)
class WideShift(Operator):
    """A shift of a 32- or 64-bit integer by an unsigned count, which may be the width or more."""

    name: str
    operand: Expression
    count: Expression

    def bare(self) -> str:
        return f"{self.operand} {self.name} {self.count}"

    def evaluate(self, item: WorkItem) -> Value:
        value, count = self.operand.evaluate(item), min(self.count.evaluate(item), self.type.bits)
        return self.type.wrap(value << count) if self.name == "<<" else value >> count
