"""What one work-item knows while it is evaluated."""

from dataclasses import dataclass, field

from tests.differential.language.datatypes import Value
from tests.differential.language.dialect import Language
from tests.differential.language.memory import Array, Memory
from tests.differential.language.ordering import SUB_GROUP_SIZE, Moment, Signals, after
from tests.differential.language.tree import Node


@dataclass
class WorkItem:
    queries: dict[str, int]
    """The value of each work-item function, by the text of its call."""
    variables: dict[Node, Value]
    memories: dict[Array, Memory]
    moment: Moment
    language: Language
    flags: dict[tuple[Array, int], Signals] = field(default_factory=dict)
    """The flags of its work-group, by their addresses."""
    fuel: int = 400
    """The backward jumps that are left, so that an endless loop ends."""
    passed: Value = None
    """A function's result on its way to the caller, or the operands or the result of a collective."""

    @property
    def lane(self) -> int:
        return self.moment.item % SUB_GROUP_SIZE


def synchronise(items: list[WorkItem]) -> None:
    """What any of them has done precedes what any of them does next."""
    clock = after([item.moment for item in items])
    for item in items:
        item.moment = item.moment.next_epoch(clock)
