"""Work-items of a group that hand values to one another through flags, with no barrier."""

from dataclasses import dataclass

from tests.differential.generator.private import record
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.sharing import Sharing, output
from tests.differential.generator.values import value
from tests.differential.language.datatypes import UINT
from tests.differential.language.expressions import Constant, Expression, apply, compare
from tests.differential.language.flags import WAITS, Await, Signal
from tests.differential.language.lvalues import Field, field
from tests.differential.language.memory import Array, Record
from tests.differential.language.statements import Assign, Block, If

ZERO, ONE = Constant(UINT, 0), Constant(UINT, 1)


@dataclass(frozen=True)
class _Mailboxes:
    """A flag and a value for each work-item of the group."""

    scope: Scope
    flags: Array
    values: Array
    first: Expression | None
    """Where the group's part starts, in global memory."""
    rank: Expression
    """The work-item's place in the order of waiting."""
    count: Expression

    def _at(self, array: Array, rank: Expression) -> Field:
        return field(array, apply("+", self.first, rank) if self.first else rank)

    def read(self, rank: Expression) -> Assign:
        return record(self.scope, self._at(self.values, rank).read())

    def write(self, rank: Expression) -> Assign:
        """The value includes the digest, and so all that the work-item has read."""
        given = apply("+", self.scope.digest.read(), value(self.scope, UINT, Varies.ANYHOW, 0))
        return Assign(self._at(self.values, rank), given)

    def signal(self, rank: Expression, new: Expression | None) -> Signal:
        """If the flag's new value is known, it may be stored."""
        return Signal(self._at(self.flags, rank), new if self.scope.rng.chance(0.5) else None)

    def wait(self, rank: Expression, count: Expression) -> Await:
        return Await(self._at(self.flags, rank), count, self.scope.rng.choice(WAITS))


def hand_over(scope: Scope, sharing: Sharing) -> Block:
    rng, plan, ids = scope.rng, scope.plan, sharing.ids
    length, word = ids.member.high + 1, Record((UINT,))
    member, count = ids.member.to(UINT).expression, ids.group_size.to(UINT).expression
    # In reverse, each waits for work-items that a serial schedule would start after it.
    rank = apply("-", apply("-", count, 1), member) if rng.chance(0.6) else member
    if rng.chance(0.5):
        flags, values = sharing.zeroed_words("local", length), Array(plan.name("l"), "local", word, 0, length - 1)
        boxes = _Mailboxes(scope, flags, values, None, rank, count)
    else:
        first = ids.group.to(UINT).apply("*", length)
        flags = sharing.zeroed_words("global", first.high + length)
        boxes = _Mailboxes(scope, flags, output(plan, word, 0, flags.high, shared=True), first.expression, rank, count)
    return rng.choice([_chain, _broadcast, _turns, _rendezvous])(boxes)


def _chain(boxes: _Mailboxes) -> Block:
    rank, distance = boxes.rank, boxes.scope.rng.choice([1, 1, 3, 32])
    before = apply("-", rank, distance)
    receive = If(compare(">=", rank, distance), (boxes.wait(before, ONE), boxes.read(before)))
    return receive, boxes.write(rank), boxes.signal(rank, ONE)


def _broadcast(boxes: _Mailboxes) -> Block:
    send, receive = (boxes.write(ZERO), boxes.signal(ZERO, ONE)), (boxes.wait(ZERO, ONE), boxes.read(ZERO))
    leads, follows = compare("==", boxes.rank, 0), compare("!=", boxes.rank, 0)
    forms: list[Block] = [
        (If(leads, send), *receive),
        (If(follows, receive, send),),
        (If(follows, receive), If(leads, send)),
    ]
    return boxes.scope.rng.choice(forms)


def _turns(boxes: _Mailboxes) -> Block:
    rank = boxes.rank
    receive = If(compare(">", rank, 0), (boxes.read(ZERO),))
    return boxes.wait(ZERO, rank), receive, boxes.write(ZERO), boxes.signal(ZERO, apply("+", rank, 1))


def _rendezvous(boxes: _Mailboxes) -> Block:
    """A barrier that is implemented with a counter."""
    neighbour = apply("%", apply("+", boxes.rank, boxes.scope.rng.choice([1, 33])), boxes.count)
    return boxes.write(boxes.rank), boxes.signal(ZERO, None), boxes.wait(ZERO, boxes.count), boxes.read(neighbour)
