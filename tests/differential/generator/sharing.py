"""Statements on what work-items share: global and local arrays, and sub-group functions."""

from collections.abc import Sequence

from tests.differential.generator.bounded import Bounded, constant
from tests.differential.generator.ids import Ids
from tests.differential.generator.indices import confined, guarded, index, predecessor, typical
from tests.differential.generator.plan import Feature, Plan
from tests.differential.generator.private import define, fill, under
from tests.differential.generator.scope import Scope, Share, Tile, Varies
from tests.differential.generator.values import adapt, any_field, own_place, value
from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.datatypes import CHAR, INT, LONG, UCHAR, UINT, ULONG, Type
from tests.differential.language.dialect import Language
from tests.differential.language.expressions import Constant, Expression, apply, compare, convert
from tests.differential.language.lvalues import InArray, Variable, field
from tests.differential.language.memory import Array, Record
from tests.differential.language.statements import Assign, Block, Copy, If, Loop
from tests.differential.trial import Fill

MARGIN = 8
"""Elements on each side of an output that must stay as they were."""


def output(plan: Plan, record: Record, low: int, high: int, fill: Fill | None = None, shared: bool = False) -> Array:
    """Makes an output array. With `shared`, work-items pass values through it."""
    qualifier = plan.rng.choice(["", "restrict "])
    if shared and plan.language is Language.CUDA:  # `__restrict__` lets a compiler assume that no other thread writes.
        qualifier = ""
    low -= MARGIN if low or plan.rng.chance(0.3) else 0
    return Array(plan.name("g"), "global", record, min(low, 0), high + MARGIN, fill=fill, qualifier=qualifier)


class Sharing:
    def __init__(self, plan: Plan, ids: Ids) -> None:
        self.plan, self.ids, self.rng = plan, ids, plan.rng
        self.tiles: dict[Array, Tile] = {}
        self.setup: dict[Array, Block] = {}
        """What fills each local array."""

    def prepare(self, scope: Scope) -> None:
        """Makes the arrays, given the kernel's outermost scope."""
        plan, rng = self.plan, self.rng
        scope.shares += [self._global_share(scope) for _ in range(rng.randint(1, 2))]
        if plan.has(Feature.BARRIERS):
            scope.shares += [self._tile_share(scope) for _ in range(rng.randint(1, 2))]

    def _spread(self, scope: Scope, id: Bounded) -> tuple[Bounded, int]:
        """Maps a number that is unique to the work-item to the start of its slots, and gives their count."""
        rng = self.rng
        id = id.to(rng.choice([id.type, INT, UINT, ULONG]))
        match rng.weighted({"plain": 6, "reversed": 1, "swapped": 1, "wrapped": 2 * (id.high < 256), "run time": 1.5}):
            case "reversed":
                id = constant(id.high).to(id.type).apply("-", id)
            case "swapped":
                id = id.apply("^", rng.choice([1, 3, 8]))
            case "wrapped":
                type = rng.choice([UCHAR, CHAR])
                id = id.apply("+", type.high - typical(scope, id)).to(type)
            case "run time":
                return id.apply("*", self.ids.arguments["stride"]), 1
        stride = rng.weighted({1: 5, 2: 2, 3: 1, 4: 1})
        return id.apply("*", stride) if stride > 1 else id, stride

    def _global_share(self, scope: Scope) -> Share:
        ids, rng, guard = self.ids, self.rng, None
        by_groups = ids.group.to(INT).apply("*", ids.group_size).apply("+", ids.member)
        id = rng.choice([ids.item, ids.item, ids.item_by_columns, by_groups])
        if self.plan.dimensions == 2 and rng.chance(0.4):
            pitch = ids.extent[0].apply("+", rng.choice([1, ids.arguments["some"]]))
            id = ids.position[1].to(rng.choice([INT, UINT])).apply("*", pitch).apply("+", ids.position[0])
        if rng.chance(0.2):
            shift, id = rng.randint(1, 3), id.to(UINT)
            guard, id = compare(">=", id.expression, shift), Bounded(apply("-", id.expression, shift), 0, id.high)
        start, slots = self._spread(scope, id)
        return Share(output(self.plan, self.plan.record(), start.low, start.high + slots), start, slots, guard)

    def _tile_share(self, scope: Scope) -> Share:
        ids, rng = self.ids, self.rng
        start, slots = self._spread(scope, rng.choice([ids.member, ids.member, ids.member_by_columns]))
        if start.low < 0:
            start = start.apply("-", start.low)
        length = start.high + slots + 1
        if rng.chance(0.75):
            tile = Tile(self.local_array(scope, self.plan.record(), length), None, length)
        else:
            first = ids.group.to(INT).apply("*", length)
            tile = Tile(output(self.plan, self.plan.record(), 0, first.high + length, shared=True), first, length)
            start = first.apply("+", start)
        self.tiles[tile.array] = tile
        return Share(tile.array, start, slots)

    def local_array(self, scope: Scope, record: Record, length: int) -> Array:
        array = Array(self.plan.name("l"), "local", record, 0, length - 1)
        self.setup[array] = fill(scope, array, self.ids.member.expression, self.ids.group_size.expression, Varies.NOT)
        return array

    def zeroed_words(self, space: str, length: int) -> Array:
        """A new array for locks or flags."""
        plan, ids = self.plan, self.ids
        if space == "global":
            return output(plan, Record((UINT,)), 0, length - 1, "zeros", shared=True)
        array, at = Array(plan.name("l"), space, Record((UINT,)), 0, length - 1), Variable(UINT, plan.name("i"))
        clear = Assign(field(array, at.read()), Constant(UINT, 0))
        advance = Assign(at, apply("+", at.read(), ids.group_size.to(UINT).expression))
        loop = Loop(plan.name("loop"), compare("<", at.read(), length), (clear,), (advance,))
        self.setup[array] = Assign(at, ids.member.to(UINT).expression), loop
        return array

    def is_member(self, number: int) -> Expression:
        return compare("==", self.ids.member.expression, number)

    def store(self, scope: Scope, share: Share | None = None) -> Block:
        """Writes one or several of the work-item's own elements."""
        rng, share = self.rng, share or self.rng.choice(scope.shares)
        array, at = share.array, share.start.expression
        if array.record.tag and rng.chance(0.25):
            sources = [each for each, _ in scope.private_arrays if each.record is array.record]
            source = rng.choice([*sources, self.plan.input(array.record, 0, 0)])
            origin = confined(scope, index(scope, scope.variation()), 0, source.high)
            return under(share.guard, Copy(array, at, source, origin.expression))
        places: Sequence[InArray] = [own_place(scope, share)]
        if rng.chance(0.4):  # Neighbouring stores invite one wide store.
            slots = [share.start.apply("+", slot).expression for slot in range(1 if array.record.tag else share.slots)]
            places = [field(array, slot, number) for slot in slots for number in range(len(array.record.fields))][:4]
        depth = 2 if len(places) == 1 else 0
        return under(share.guard, *(Assign(each, value(scope, each.type, scope.variation(), depth)) for each in places))

    def scatter(self, scope: Scope) -> Block:
        """Writes at any index of a new array. The value follows from the index, so it does not matter who is last."""
        varies = scope.variation()
        array = output(self.plan, self.plan.record(), -200, 600)
        guard: Expression | None
        if self.rng.chance(0.3):
            guard, at = predecessor(scope, varies, 600)
        else:
            guard, at = guarded(scope, index(scope, varies), -200, 600)
        place = any_field(scope, array, at)
        return under(guard, Assign(place, adapt(scope, place.type, apply("*", convert(UINT, at), 7))))

    def publish(self, scope: Scope, tile: Tile) -> Block:
        """One work-item writes a tile's last element."""
        last = constant(tile.length - 1)
        place = any_field(scope, tile.array, (tile.start.apply("+", last) if tile.start else last).expression)
        leader = self.is_member(typical(scope, self.ids.member))
        return (If(leader, (Assign(place, value(scope, place.type, Varies.ANYHOW, 1)),)),)

    def reduce(self, scope: Scope, tile: Tile) -> Block:
        """A tree reduction over the start of a local array."""
        half, member = Variable(UINT, self.plan.name("half")), convert(UINT, self.ids.member.expression)
        number = self.rng.randrange(len(tile.array.record.fields))
        own, other = (field(tile.array, at, number) for at in (member, apply("+", member, half.read())))
        combine = Assign(own, apply("^" if own.type.signed else "+", own.read(), other.read()))
        body = Barrier(), If(compare("<", member, half.read()), (combine,))
        loop = Loop(self.plan.name("loop"), half.read(), body, (Assign(half, apply(">>", half.read(), 1)),))
        return Assign(half, Constant(UINT, min(tile.length // 2, self.rng.choice([2, 8, 20])))), loop

    def collective(self, scope: Scope) -> Block:
        rng = self.rng
        combining = [
            f"{form}_{how}" for form in ("reduce", "scan_inclusive", "scan_exclusive") for how in ("add", "min", "max")
        ]
        name = rng.choice(combining + ["any", "all"] + ["broadcast"] * 4)
        type: Type = rng.choice([INT, UINT, LONG, ULONG] if self.plan.has(Feature.LONG_INTEGERS) else [INT, UINT])
        type = INT if name in ("any", "all") else type.as_unsigned() if name.endswith("add") else type
        operands = [value(scope, type, rng.choice([Varies.ANYHOW, scope.variation()]), 1)]
        if name in ("any", "all"):
            operands = [compare(rng.choice(["==", "!="]), apply("&", operands[0], 15), 0)]
        elif name in ("broadcast", "shuffle"):
            lane = index(scope, scope.variation(Varies.SUB_GROUP) if name == "broadcast" else Varies.ANYHOW, 2)
            operands.append(apply("%", convert(UINT, lane.expression), self.ids.sub_group_size.expression))
        result = Variable(type, self.plan.name("v"))
        scope.variables.append((result, Varies.ANYHOW if "scan" in name or name == "shuffle" else Varies.SUB_GROUP))
        return (Collective(result, name, tuple(operands)),)

    def sub_group_exchange(self, scope: Scope) -> Block:
        """Passes a value between the work-items of a sub-group, through a new local array."""
        ids, type = self.ids, self.plan.scalar_type()
        array, member = Array(self.plan.name("l"), "local", Record((type,)), 0, ids.member.high), ids.member.to(UINT)
        lane = apply("%", index(scope, Varies.ANYHOW, 2).to(UINT).expression, ids.sub_group_size.expression)
        other = apply("+", apply("-", member.expression, ids.lane.expression), lane)
        write = Assign(field(array, member.expression), value(scope, type, Varies.ANYHOW, 1))
        return write, Barrier(True), *define(scope, field(array, other).read(), Varies.ANYHOW), Barrier(True)
