"""CUDA's functions with a member mask.

A `*_sync` call waits for the lanes of its mask that have not exited, and only for them. They must make a call of the
same kind with the same mask, but may make it anywhere.
"""

import dataclasses
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import reduce

from tests.differential.language.atomics import OPERATORS, Update
from tests.differential.language.datatypes import Value
from tests.differential.language.expressions import Expression
from tests.differential.language.locks import FENCE, Lock
from tests.differential.language.lvalues import Variable
from tests.differential.language.operations import OPERATIONS
from tests.differential.language.ordering import SUB_GROUP_SIZE
from tests.differential.language.statements import Execution, Statement
from tests.differential.language.tree import Undefined
from tests.differential.language.workitem import WorkItem, synchronise

SHUFFLES = "shfl", "shfl_up", "shfl_down", "shfl_xor"


@dataclass(frozen=True)
class Arrival:
    """Lanes meet if their arrivals are equal."""

    kind: Hashable
    mask: int
    operands: list[Value] = dataclasses.field(compare=False)


def _mask_of(items: list[WorkItem]) -> int:
    return sum(1 << item.lane for item in items)


@dataclass(frozen=True, eq=False)
class Masked(Statement):
    mask: Expression

    def arrive(self, item: WorkItem, kind: Hashable, operands: list[Value]) -> Execution:
        mask = self.mask.evaluate(item)
        if not mask >> item.lane & 1:
            raise Undefined("a lane is not in its own mask")
        item.passed = Arrival(kind, mask, operands)
        yield self
        return None

    def meet(self, items: list[WorkItem]) -> None:
        """Replaces each lane's arrival with its result."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class SyncWarp(Masked):
    """Of all these calls, only this one orders memory accesses."""

    def lines(self) -> Iterator[str]:
        yield f"__syncwarp({self.mask.bare()});"

    def execute(self, item: WorkItem) -> Execution:
        return self.arrive(item, "syncwarp", [])

    def meet(self, items: list[WorkItem]) -> None:
        synchronise(items)


@dataclass(frozen=True, eq=False)
class WarpCall(Masked):
    """`result = __NAME_sync(mask, operands)`. A shuffle from a lane that takes no part leaves `result` unreadable."""

    result: Variable
    name: str
    operands: tuple[Expression, ...]
    width: int = SUB_GROUP_SIZE

    def lines(self) -> Iterator[str]:
        first, *rest = self.operands
        # A comparison is a bool in C++, and would choose another overload.
        arguments = [self.mask.bare(), f"({first.type}){first}", *(operand.bare() for operand in rest)]
        arguments += [str(self.width)] * (self.width != SUB_GROUP_SIZE)
        call = f"__{self.name}_sync({', '.join(arguments)}"
        if self.name == "match_all":
            yield f"{{ int same; {self.result} = {call}, &same); {self.result} += 3 * (same != 0); }}"
        else:
            yield f"{self.result} = {call}){' != 0' * (self.name in ('any', 'all'))};"

    def execute(self, item: WorkItem) -> Execution:
        operands = [operand.evaluate(item) for operand in self.operands]
        if self.name in SHUFFLES[1:] and not 0 <= operands[1] < SUB_GROUP_SIZE:
            raise Undefined("a shuffle's distance is out of range")
        yield from self.arrive(item, (self.name, self.operands[0].type, self.width), operands)
        if item.passed is None:
            item.variables.pop(self.result, None)
        else:
            self.result.store(item, item.passed)
        return None

    def meet(self, items: list[WorkItem]) -> None:
        values = {item.lane: item.passed.operands[0] for item in items}
        if self.name in SHUFFLES:
            results = [values.get(self._source(item.lane, item.passed.operands[1])) for item in items]
        elif self.name == "match_any":
            results = [sum(1 << lane for lane in values if values[lane] == own) for own in values.values()]
        else:
            results = [self._combined(values)] * len(items)
        for item, result in zip(items, results, strict=True):
            item.passed = result

    def _source(self, lane: int, operand: int) -> int:
        first = lane & -self.width
        last = first + self.width - 1
        match self.name:
            case "shfl":
                return first + operand % self.width
            case "shfl_up":
                return lane - operand if lane - operand >= first else lane
            case "shfl_down":
                return lane + operand if lane + operand <= last else lane
        return lane ^ operand if lane ^ operand <= last else lane

    def _combined(self, values: dict[int, Value]) -> Value:
        type = self.result.type
        match self.name:
            case "ballot":
                return sum(1 << lane for lane in values if values[lane])
            case "any":
                return int(any(values.values()))
            case "all":
                return int(all(values.values()))
            case "match_all":
                return type.wrap(sum(1 << lane for lane in values) + 3) if len(set(values.values())) == 1 else 0
            case "reduce_add":
                return type.wrap(sum(values.values()))
        operation = OPERATIONS[OPERATORS[self.name.removeprefix("reduce_")]]
        return reduce(lambda a, b: operation(type, a, b), values.values())


@dataclass(frozen=True, eq=False)
class TeamUpdate(Masked):
    """The first lane of a mask holds a lock while the last one updates a counter. All must be at this statement."""

    update: Update
    lock: Lock

    def lines(self) -> Iterator[str]:
        lock, sync = self.lock, "__syncwarp(team);"
        lines = [
            f"uint team = {self.mask.bare()}, bit = 1u << get_sub_group_local_id();",
            "bool is_first = (team & (bit - 1)) == 0, is_last = (team & ~bit) < bit;",
            lock.declaration(self.update.counter),
            sync,  # Otherwise a lane of the mask could still be waiting for the same lock.
            f"if (is_first) {{ {' '.join(lock.preparation())} while ({lock.try_fails()}) {{}} {FENCE} }}",
            sync,
            f"if (is_last) {{ {lock.guarded(self.update)} {FENCE} }}",
            sync,
            f"if (is_first) {{ {FENCE} {lock.release()} }}",
        ]
        yield "{"
        yield from (f"    {line}" for line in lines)
        yield "}"

    def execute(self, item: WorkItem) -> Execution:
        mask = self.mask.evaluate(item)
        yield from self.arrive(item, self, [self.update.counter.address(item)])
        if not item.passed:
            raise Undefined("a lane of the mask has exited, or names another counter")
        if mask >> item.lane == 1:
            self.lock.take_and_release(item, self.update.counter)
            self.update.perform(item)
        return None

    def meet(self, items: list[WorkItem]) -> None:
        is_whole = _mask_of(items) == items[0].passed.mask
        agree = len({item.passed.operands[0] for item in items}) == 1
        for item in items:
            item.passed = is_whole and agree
