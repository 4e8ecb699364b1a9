"""Atomic operations, in forms whose outcome does not depend on the order in which work-items come."""

from collections.abc import Iterator
from dataclasses import dataclass

from tests.differential.language.datatypes import UINT, Type, Value
from tests.differential.language.expressions import Expression
from tests.differential.language.lvalues import Field, Variable
from tests.differential.language.memory import Access, Array
from tests.differential.language.operations import OPERATIONS
from tests.differential.language.statements import Simple
from tests.differential.language.tree import Undefined
from tests.differential.language.workitem import WorkItem

OPERATORS = {"add": "+", "sub": "-", "and": "&", "or": "|", "xor": "^", "min": "min", "max": "max"}


def _atomic(type: Type, name: str) -> str:
    return f"atomic_{name}" if type.bits == 32 else f"atom_{name}"


@dataclass(frozen=True, eq=False)
class Update(Simple):
    """Combines a value into a counter. All the operations on one array must commute."""

    counter: Field
    name: str
    value: Expression

    def lines(self) -> Iterator[str]:
        yield f"{self.call(self.value.bare())};"

    def perform(self, item: WorkItem) -> None:
        self.update(item, self.counter, self.name, self.value.evaluate(item))

    def call(self, value: str) -> str:
        if value in ("1u", "1UL") and self.name in ("add", "sub"):
            return f"{_atomic(self.counter.type, 'inc' if self.name == 'add' else 'dec')}(&{self.counter})"
        return f"{_atomic(self.counter.type, self.name)}(&{self.counter}, {value})"

    def combined(self, old: str) -> str:
        name = OPERATORS[self.name]
        return f"{name}({old}, {self.value.bare()})" if name.isidentifier() else f"{old} {name} {self.value}"

    @staticmethod
    def update(item: WorkItem, counter: Field, name: str, value: Value) -> tuple[int, int]:
        """Returns the counter's old and new values."""
        memory, type, address = item.memories[counter.array], counter.type, counter.address(item)
        old = memory.load(type, address, item.moment, Access.UPDATE)
        new = OPERATIONS[OPERATORS[name]](type, old, value)
        memory.store(type, address, new, item.moment, Access.UPDATE)
        return old, new


@dataclass(frozen=True, eq=False)
class WitnessedUpdate(Update):
    """Also checks the old values that the operation returns, although each depends on the order.

    Every work-item adds f(new) - f(old) to the witness. If each old value is another's new one, the sum telescopes
    to f(last) - f(first). That holds only if every update of the array is witnessed.
    """

    witness: Field

    def lines(self) -> Iterator[str]:
        yield "{"
        yield f"    {self.counter.type} before = {self.call(self.value.bare())};"
        yield f"    uint a = (uint)before, b = (uint)({self.combined('before')});"
        yield f"    atomic_add(&{self.witness}, b * (b >> 3) - a * (a >> 3));"
        yield "}"

    def perform(self, item: WorkItem) -> None:
        a, b = map(UINT.wrap, self.update(item, self.counter, self.name, self.value.evaluate(item)))
        self.update(item, self.witness, "add", UINT.wrap(b * (b >> 3) - a * (a >> 3)))


@dataclass(frozen=True, eq=False)
class RetriedUpdate(Update):
    """The same update by a lock-free compare-and-swap loop."""

    rereads: bool = False
    """Whether each attempt starts with a volatile read, instead of the value that the last attempt returned."""

    def lines(self) -> Iterator[str]:
        type = self.counter.type
        swap = f"{_atomic(type, 'cmpxchg')}(&{self.counter}, guess, {self.combined('guess')})"
        if self.rereads:
            yield "for (;;) {"
            yield f"    {type} guess = *(volatile {self.counter.array.pointer()})&{self.counter};"
            yield f"    if ({swap} == guess) break;"
        else:
            yield f"for ({type} guess = 0, seen;; guess = seen) {{"
            yield f"    seen = {swap};"
            yield "    if (seen == guess) break;"
        yield "}"


@dataclass(frozen=True, eq=False)
class Probe(Simple):
    """Claims the first free slot of a table from `start` on, and adds its square to the witness.

    With linear probing, the order decides who gets which slot, but not which slots are taken.
    """

    table: Array
    start: Expression
    witness: Field

    def lines(self) -> Iterator[str]:
        length = self.table.length
        yield "{"
        yield f"    uint slot = {self.start} % {length}u;"
        yield f"    while (atomic_cmpxchg(&{self.table.name}[slot], 0u, 1u) != 0) slot = (slot + 1) % {length}u;"
        yield f"    atomic_add(&{self.witness}, slot * slot);"
        yield "}"

    def perform(self, item: WorkItem) -> None:
        memory, start, length = item.memories[self.table], self.start.evaluate(item), self.table.length
        for slot in (each % length for each in range(start, start + length)):
            if not memory.load(UINT, UINT.size * slot, item.moment, Access.UPDATE):
                memory.store(UINT, UINT.size * slot, 1, item.moment, Access.UPDATE)
                Update.update(item, self.witness, "add", slot * slot)
                return
        raise Undefined("a table is full")


@dataclass(frozen=True, eq=False)
class Fetch(Simple):
    """An atomic operation on a cell that no other work-item is using, so its result can be kept."""

    result: Variable
    cell: Field
    name: str
    value: Expression

    def lines(self) -> Iterator[str]:
        yield f"{self.result} = {_atomic(self.cell.type, self.name)}(&{self.cell}, {self.value.bare()});"

    def perform(self, item: WorkItem) -> None:
        old, value = self.cell.load(item), self.value.evaluate(item)
        self.cell.store(
            item, value if self.name == "xchg" else OPERATIONS[OPERATORS[self.name]](self.cell.type, old, value)
        )
        self.result.store(item, old)
