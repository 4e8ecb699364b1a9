"""Flags that count up from 0, on which work-items wait for others of their group."""

from collections.abc import Iterator
from dataclasses import dataclass

from tests.differential.language.datatypes import UINT
from tests.differential.language.expressions import Expression
from tests.differential.language.locks import FENCE
from tests.differential.language.lvalues import Field
from tests.differential.language.memory import Access
from tests.differential.language.ordering import Signals, merged
from tests.differential.language.statements import Execution, Simple, Statement
from tests.differential.language.tree import Undefined
from tests.differential.language.workitem import WorkItem

WAITS = (
    "while ({volatile} < {count}) {{}}",
    "while (atomic_or(&{flag}, 0u) < {count}) {{}}",
    "while (atomic_add(&{flag}, 0u) < {count}) {{}}",
    "while (atomic_cmpxchg(&{flag}, 0u, 0u) < {count}) {{}}",
    # These two kinds of wait look like lock-free retry loops.
    "for (uint seen; (seen = {volatile}) < {count} || atomic_cmpxchg(&{flag}, seen, seen) != seen;) {{}}",
    "for (uint guess = {count}, seen; (seen = atomic_cmpxchg(&{flag}, guess, guess)) != guess;)"
    " guess = max(seen, {count});",
)


def _volatile(flag: Field) -> str:
    return f"*(volatile {flag.array.pointer()})&{flag}"


def _signals(flag: Field, item: WorkItem) -> Signals:
    address = flag.address(item)
    signals = item.flags.setdefault((flag.array, address), Signals())
    if item.memories[flag.array].load(UINT, address, item.moment, Access.UPDATE) != len(signals.moments):
        raise Undefined("a flag is used for something else too")
    return signals


@dataclass(frozen=True, eq=False)
class Signal(Simple):
    """Adds 1 to a flag, and so publishes what the work-item has written."""

    flag: Field
    stored: Expression | None = None
    """The new value, if it is written by a volatile store."""

    def lines(self) -> Iterator[str]:
        yield FENCE
        yield f"{_volatile(self.flag)} = {self.stored.bare()};" if self.stored else f"atomic_add(&{self.flag}, 1u);"

    def perform(self, item: WorkItem) -> None:
        signals = _signals(self.flag, item)
        signals.add(item.moment)
        count = len(signals.moments)
        if self.stored:
            if self.stored.evaluate(item) != count:
                raise Undefined("a store to a flag does not add 1")
            signals.observed |= {count - 1: self, count: self}
        item.memories[self.flag.array].store(UINT, self.flag.address(item), count, item.moment, Access.UPDATE)
        item.moment = item.moment.next_epoch(item.moment.clock)


@dataclass(frozen=True, eq=False)
class Await(Statement):
    """Polls a flag until it has reached a count."""

    flag: Field
    count: Expression
    form: str
    """One of WAITS."""

    def lines(self) -> Iterator[str]:
        yield self.form.format(flag=self.flag, volatile=_volatile(self.flag), count=self.count)
        yield FENCE

    def execute(self, item: WorkItem) -> Execution:
        signals, count = _signals(self.flag, item), self.count.evaluate(item)
        item.passed = signals, count
        yield self
        signals.observed[count] = self
        item.moment = item.moment.next_epoch(merged([item.moment.clock, signals.clocks[count]]))
        return None

    @staticmethod
    def has_ended(item: WorkItem) -> bool:
        signals, count = item.passed
        return bool(len(signals.moments) >= count)
