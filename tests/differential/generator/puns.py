"""Memory that is written as one type and read as another."""

from tests.differential.generator.bounded import Bounded, constant
from tests.differential.generator.ids import Ids
from tests.differential.generator.indices import confined, index
from tests.differential.generator.private import define, record
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.values import value
from tests.differential.language.collectives import Barrier
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, LONG, SHORT, UCHAR, UINT, ULONG, USHORT, Type
from tests.differential.language.expressions import Expression, Reinterpret
from tests.differential.language.lvalues import View
from tests.differential.language.memory import PUN_ALIGNMENT, Array, Record
from tests.differential.language.statements import Assign, Block

DECLARED = SHORT, INT, UINT, FLOAT, FLOAT, LONG, DOUBLE
OTHERS = UCHAR, USHORT, UINT, UINT, FLOAT, ULONG, DOUBLE, UINT.times(2), UINT.times(4)


def pun(scope: Scope, ids: Ids, may_sync: bool) -> Block:
    """Each work-item fills a part of a new array, overwrites some of it as another type, and reads it back.

    With barriers between the steps, it also reads another work-item's part.
    """
    rng, plan = scope.rng, scope.plan
    declared = rng.choice(DECLARED)
    other = rng.choice([each for each in OTHERS if _suits(declared, each)])
    size = min(max(declared.size, other.size) * rng.choice([1, 1, 2]), 4 * declared.size, PUN_ALIGNMENT)
    space = rng.weighted({"private": 2, "local": 2 + 2 * may_sync, "global": 2})
    first = ids.group.to(INT).apply("*", ids.group_size) if space == "global" else constant(0)
    own = (
        confined(scope, index(scope, scope.variation(), 1), 0, 1)
        if space == "private"
        else first.apply("+", ids.member)
    )
    high = (own.high + 1) * size // declared.size - 1
    array = Array(plan.name("pun"), space, Record((declared,)), 0, high, punned=True)
    sync = (Barrier(),) * (may_sync and space != "private" and rng.chance(0.7))

    def views(type: Type, part: Bounded) -> list[View]:
        count = size // type.size
        return [View(type, array, part.to(INT).apply("*", count).apply("+", at).expression) for at in range(count)]

    places = views(declared, own)
    block: Block = tuple(Assign(place, value(scope, declared, scope.variation(), 0)) for place in places)
    # An optimiser asks about types only if it cannot tell from the addresses whether two accesses overlap.
    target = rng.choice(views(other, own.to(INT).apply("+", ids.zero) if rng.chance(0.8) else own))
    block += (*sync, Assign(target, _bits(scope, declared, other)), *sync)
    block += tuple(record(scope, place.read()) for place in places)
    if sync:
        neighbour = ids.member.to(INT).apply("+", rng.choice([1, 3, 32])).apply("%", ids.group_size)
        own = first.apply("+", neighbour)
    seen = rng.choice([declared, *(each for each in (USHORT, UINT, ULONG) if each.size <= size)])
    return *block, *define(scope, rng.choice(views(seen, own)).read(), Varies.ANYHOW), *sync


def _suits(declared: Type, other: Type) -> bool:
    """A floating-point value is overwritten whole, since a mixture of bits may be a NaN."""
    if other.as_unsigned() == declared.as_unsigned() and other.floating == declared.floating:
        return False
    return (declared.size if declared.floating else 1) <= other.size <= 4 * declared.size


def _bits(scope: Scope, declared: Type, other: Type) -> Expression:
    """A value of the other type, whose bits are valid in the declared one."""
    if other.length == 1 and not declared.floating:
        return value(scope, other, scope.variation(), 1)
    if other.length == 1 and other.size == declared.size:
        return Reinterpret(other, value(scope, declared, scope.variation(), 1))
    count = 64
    high = count * other.size // declared.size - 1
    source = Array(scope.plan.name("in"), "global", Record((declared,)), 0, high, read_only=True, punned=True)
    return View(other, source, confined(scope, index(scope, scope.variation(), 1), 0, count - 1).expression).read()
