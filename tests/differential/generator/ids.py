"""The work-item functions and the kernel's arguments, with their ranges over all the launches."""

import math
from collections.abc import Callable

from tests.differential.generator.bounded import Bounded
from tests.differential.generator.plan import ARGUMENTS, Feature, Plan
from tests.differential.generator.scope import Varies
from tests.differential.language.datatypes import INT, UINT, ULONG
from tests.differential.language.expressions import Query, apply, convert
from tests.differential.language.lvalues import Variable
from tests.differential.language.ordering import SUB_GROUP_SIZE
from tests.differential.language.statements import Assign
from tests.differential.trial import Launch


class Ids:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.prologue: list[Assign] = []
        self.arguments = {name: Bounded(plan.arguments[name].read(), *ARGUMENTS[name]) for name in ARGUMENTS}
        self.zero = self.arguments["few"].apply(">>", 2)
        """A zero that no optimiser knows to be zero."""
        axes = [self._axis(at) for at in range(plan.dimensions)]
        local_ids, local_sizes, group_ids, group_counts, global_ids, positions, extents = zip(*axes, strict=True)

        def linear(name: str, ids: tuple[Bounded, ...], sizes: tuple[Bounded, ...], call: str = "") -> Bounded:
            high = max(math.prod(each.high for each in sizes) - 1, 0)
            if call and plan.rng.chance(0.2):
                return self._fixed(name, Bounded(Query(ULONG, call), 0, high))
            type = plan.rng.choice([INT, UINT, ULONG])
            total = ids[-1].to(type)
            for id, size in zip(ids[-2::-1], sizes[-2::-1], strict=True):
                total = total.apply("*", size).apply("+", id)
            return self._fixed(name, total)

        self.item = linear("item", positions, extents, "get_global_linear_id()")
        """The work-item's number in the launch, row by row."""
        self.item_by_columns = linear("column_item", positions[::-1], extents[::-1])
        self.member = linear("member", local_ids, local_sizes, "get_local_linear_id()")
        """The work-item's number in its group."""
        self.member_by_columns = linear("column_member", local_ids[::-1], local_sizes[::-1])
        self.group = linear("group", group_ids, group_counts)
        size = local_sizes[0]
        for more in local_sizes[1:]:
            size = size.apply("*", more)
        self.group_size = self._fixed("group_size", size)
        self.position, self.extent, self.local = positions, extents, local_ids

        everything = Varies.X if plan.dimensions == 1 else Varies.ANYHOW
        uniform = [*self.arguments.values(), *group_ids, local_sizes[0], extents[-1]]
        self.indices = [(each, Varies.NOT) for each in uniform] + [(self.item, everything), (self.member, everything)]
        for ids in local_ids, global_ids:
            self.indices += zip(ids, (Varies.X, Varies.Y, Varies.Z), strict=False)
        self.sub_group_size = Bounded(Query(UINT, "get_sub_group_size()"), 1, SUB_GROUP_SIZE)
        self.lane = Bounded(Query(UINT, "get_sub_group_local_id()"), 0, SUB_GROUP_SIZE - 1)
        if plan.has(Feature.SUB_GROUPS):
            sub_group = Bounded(Query(UINT, "get_sub_group_id()"), 0, self.member.high // SUB_GROUP_SIZE)
            self.indices += [(sub_group, Varies.SUB_GROUP), (self.sub_group_size, Varies.SUB_GROUP)]
            self.indices += [(self.lane, Varies.ANYHOW)]

    def _axis(self, at: int) -> tuple[Bounded, ...]:
        def query(name: str, limits: Callable[[Launch], tuple[int, int]]) -> Bounded:
            lows, highs = zip(*map(limits, self._plan.launches), strict=True)
            return Bounded(Query(ULONG, f"get_{name}({at})"), min(lows), max(highs))

        global_id = query("global_id", lambda each: (each.offset[at], each.offset[at] + each.global_size[at] - 1))
        extent = query("global_size", lambda each: (each.global_size[at],) * 2)
        position = global_id
        if any(each.offset[at] for each in self._plan.launches):
            offset = Query(ULONG, f"get_global_offset({at})")
            position = Bounded(apply("-", global_id.expression, offset), 0, extent.high - 1)
        return (
            query("local_id", lambda each: (0, each.local_size[at] - 1)),
            query("local_size", lambda each: (each.local_size[at],) * 2),
            query("group_id", lambda each: (0, each.groups[at] - 1)),
            query("num_groups", lambda each: (each.groups[at],) * 2),
            global_id,
            position,
            extent,
        )

    def _fixed(self, name: str, value: Bounded) -> Bounded:
        variable = Variable(self._plan.rng.choice([INT, UINT, value.type]), name, True)
        self.prologue.append(Assign(variable, convert(variable.type, value.expression)))
        return Bounded(variable.read(), value.low, value.high)
