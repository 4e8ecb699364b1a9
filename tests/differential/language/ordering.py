"""The happens-before order of memory accesses, by vector clocks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tests.differential.language.tree import Node, Undefined

SUB_GROUP_SIZE = 32

Clock = Mapping[int, int]
"""For some work-items of a group, how many of their epochs are known to have ended."""


@dataclass(frozen=True, eq=False, slots=True)
class Moment:
    """The work-item that makes an access, and the synchronisations that precede it."""

    group: int
    item: int
    barriers: int = 0
    epoch: int = 0
    """How often it has synchronised with a part of its group."""
    clock: Clock = field(default_factory=dict)

    def precedes(self, later: "Moment") -> bool:
        return self.group == later.group and (
            self.item == later.item or self.barriers < later.barriers or self.epoch < later.clock.get(self.item, 0)
        )

    def next_epoch(self, clock: Clock) -> "Moment":
        return replace(self, epoch=self.epoch + 1, clock=clock)


def merged(clocks: Iterable[Clock]) -> Clock:
    result: dict[int, int] = {}
    for clock in {id(clock): clock for clock in clocks}.values():
        for item, epochs in clock.items():
            result[item] = max(epochs, result.get(item, 0))
    return result


def after(moments: list[Moment]) -> Clock:
    """The clock of whoever has synchronised with all of these."""
    ended = {moment.item: moment.epoch + 1 for moment in moments}
    return merged([ended, *(moment.clock for moment in moments)])


class Signals:
    """The increments of one flag, which counts up from 0."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self.clocks: list[Clock] = [{}]
        """For each value, what a work-item that has seen it knows."""
        self.observed: dict[int, Node] = {}
        """The values on which a statement depends."""

    def add(self, moment: Moment) -> None:
        self.moments.append(moment)
        self.clocks.append(merged([self.clocks[-1], after([moment])]))

    def check_order(self) -> None:
        """The same increments must lead up to an observed value in every schedule."""
        values = [0, *sorted(self.observed), len(self.moments)]
        for start, value, end in zip(values, values[1:], values[2:], strict=False):
            if not all(a.precedes(b) for a in self.moments[start:value] for b in self.moments[value:end]):
                raise Undefined("a flag's value depends on the schedule", self.observed[value])
