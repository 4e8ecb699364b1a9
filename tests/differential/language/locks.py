"""Updates of a counter under a lock. Taking, using and releasing it are one statement, so no tree can deadlock."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from tests.differential.language.atomics import Update
from tests.differential.language.datatypes import UINT
from tests.differential.language.lvalues import Field
from tests.differential.language.memory import Access, Array
from tests.differential.language.tree import Node, Undefined
from tests.differential.language.workitem import WorkItem

FENCE = "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"
LOCK_WORDS = 2


class Protocol(Enum):
    COMPARE_AND_SWAP = auto()
    EXCHANGE = auto()
    TEST_FIRST = auto()
    TICKET = auto()
    SEMAPHORE = auto()


@dataclass(frozen=True, eq=False)
class Lock(Node):
    """Its words start as 0. Its source refers to them as `word`."""

    array: Array
    protocol: Protocol
    per_counter: bool = False
    capacity: int = 1
    """How many may hold a semaphore at once."""

    def declaration(self, counter: Field) -> str:
        offset = f" + {LOCK_WORDS} * {counter.index}" * self.per_counter
        return f"{self.array.pointer()}word = {self.array.name}{offset};"

    def preparation(self) -> list[str]:
        lines = {Protocol.TICKET: ["uint ticket = atomic_add(word + 1, 1u);"], Protocol.SEMAPHORE: ["uint seen;"]}
        return lines.get(self.protocol, [])

    def try_fails(self) -> str:
        """An expression that tries to take the lock, and is true if that fails."""
        read = f"*(volatile {self.array.pointer()})word"
        return {
            Protocol.COMPARE_AND_SWAP: "atomic_cmpxchg(word, 0u, 1u) != 0",
            Protocol.EXCHANGE: "atomic_xchg(word, 1u) != 0",
            Protocol.TEST_FIRST: f"{read} != 0 || atomic_cmpxchg(word, 0u, 1u) != 0",
            Protocol.TICKET: f"{read} != ticket",
            Protocol.SEMAPHORE: f"(seen = {read}) == {self.capacity} || atomic_cmpxchg(word, seen, seen + 1) != seen",
        }[self.protocol]

    def release(self) -> str:
        name = {Protocol.TICKET: "add", Protocol.SEMAPHORE: "sub"}.get(self.protocol)
        return f"atomic_{name}(word, 1u);" if name else "atomic_xchg(word, 0u);"

    def guarded(self, update: Update) -> str:
        """The update, which is atomic only if the lock admits several."""
        if self.capacity > 1:
            return f"{update.call(update.value.bare())};"
        cell = f"*(volatile {update.counter.array.pointer()})&{update.counter}"
        return f"{cell} = {update.combined(cell)};"

    def take_and_release(self, item: WorkItem, counter: Field) -> None:
        if self.array.space == "local" and counter.array.space != "local":
            raise Undefined("a local lock does not exclude other groups")
        memory = item.memories[self.array]
        first = LOCK_WORDS * counter.index.evaluate(item) if self.per_counter else 0
        for word in range(first, first + LOCK_WORDS):
            count = memory.load(UINT, UINT.size * word, item.moment, Access.UPDATE)  # It must have been cleared.
            if self.protocol is Protocol.TICKET:
                memory.store(UINT, UINT.size * word, count + 1, item.moment, Access.UPDATE)


@dataclass(frozen=True, eq=False)
class LockedUpdate(Update):
    """All the updates of the counter's array must take this one lock."""

    lock: Lock
    releases_in_loop: bool
    """Whether to use the GPU programmers' form, in which no work-item has to overtake another."""

    def lines(self) -> Iterator[str]:
        lock = self.lock
        lines = [lock.declaration(self.counter), *lock.preparation()]
        section = [FENCE, lock.guarded(self), FENCE, lock.release()]
        if self.releases_in_loop:
            lines.append(f"for (bool done = false; !done;) if (!({lock.try_fails()})) {{")
            lines += [f"    {line}" for line in [*section, "done = true;"]]
            lines.append("}")
        else:
            lines += [f"while ({lock.try_fails()}) {{}}", *section]
        yield "{"
        yield from (f"    {line}" for line in lines)
        yield "}"

    def perform(self, item: WorkItem) -> None:
        self.lock.take_and_release(item, self.counter)
        super().perform(item)
