"""CUDA's `*_sync` calls: the lanes that take part, the calls that they make, and the paths by which they get there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tests.differential.generator.ids import Ids
from tests.differential.generator.indices import confined, index
from tests.differential.generator.plan import Feature
from tests.differential.generator.private import record
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.updates import Updates
from tests.differential.generator.values import condition, value
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, LONG, UINT, ULONG, Type
from tests.differential.language.expressions import Choice, Constant, Expression, apply, compare
from tests.differential.language.kernel import Call, Function
from tests.differential.language.lvalues import Variable, field
from tests.differential.language.memory import Array, Record
from tests.differential.language.ordering import SUB_GROUP_SIZE
from tests.differential.language.statements import Assign, Block, If, Jump, Loop, Return, Section, Switch
from tests.differential.language.warps import SHUFFLES, SyncWarp, WarpCall

ALL_LANES = Constant(UINT, UINT.high)
REDUCTIONS = "add", "min", "max", "and", "or", "xor"


@dataclass(frozen=True)
class Team:
    """The lanes that take part in a masked call."""

    mask: Expression
    present: Expression
    """The mask without the lanes that have exited or do not exist."""


CallBuilder = Callable[[Scope, Team], Block]
"""Makes one lane's side of a masked call. The blocks from one builder match each other, though their operands
differ.
"""


class Warps:
    def __init__(self, ids: Ids, updates: Updates, filler: Callable[[Scope, Scope, int], Block]) -> None:
        """`filler` makes up to so many ordinary statements, given an outer and an inner scope."""
        self.ids, self.updates, self.filler = ids, updates, filler
        self.plan, self.rng, self.lane = updates.plan, updates.rng, ids.lane.expression

    def meeting(self, scope: Scope) -> Block:
        """Makes masked calls at a point that all lanes of a warp reach, unless they have exited."""
        mask, present = self._variable(UINT, "mask"), self._variable(UINT, "present")
        choice, team = self._choose_mask(scope, mask), Team(mask.read(), present.read())
        if scope.returns:
            choice += (WarpCall(team.mask, present, "ballot", (Constant(INT, 1),)),)
        else:
            missing = apply("-", Constant(UINT, SUB_GROUP_SIZE), self.ids.sub_group_size.expression)
            choice += (Assign(present, apply("&", team.mask, apply(">>", ALL_LANES, missing))),)
        if self.rng.chance(0.3):
            team = Team(team.present, team.present)
        return choice + self._meet(scope.nested(Varies.ANYHOW, jumps=[], returns=Varies.NOT), team)

    def _variable(self, type: Type, prefix: str = "v") -> Variable:
        return Variable(type, self.plan.name(prefix))

    def _choose_mask(self, scope: Scope, mask: Variable) -> Block:
        """Divides the warp into teams."""
        rng, lane = self.rng, self.lane
        lanes: Expression = ALL_LANES
        match rng.weighted({"whole": 5, "segments": 2, "alternate": 1, "scattered": 1, "matched": 1}):
            case "segments":
                width = rng.choice([2, 4, 8, 16])
                lanes = apply("<<", Constant(UINT, (1 << width) - 1), apply("&", lane, SUB_GROUP_SIZE - width))
            case "alternate":
                lanes = apply("<<", Constant(UINT, 0x55555555), apply("&", lane, 1))
            case "scattered":
                some = Constant(UINT, rng.getrandbits(SUB_GROUP_SIZE))
                lanes = Choice(UINT, _has(some, lane), some, apply("~", some))
            case "matched":
                key = apply("%", value(scope, UINT, Varies.ANYHOW, 1), 3)
                return (WarpCall(ALL_LANES, mask, "match_any", (key,)),)
        return (Assign(mask, lanes),)

    def _meet(self, scope: Scope, team: Team) -> Block:
        builders = [self._call_builder() for _ in range(self.rng.choice([1, 1, 2]))]

        def side(scope: Scope, team: Team) -> Block:
            return tuple(statement for builder in builders for statement in builder(scope, team))

        paths: dict[Callable[[Scope, Team, CallBuilder], Block], float] = {
            self._straight: 2,
            self._branches: 5,
            self._switch: 1.5,
            self._loops: 2.5,
            self._function: 2,
            self._halves: 1.5 * (scope.depth < 3),
            self._locked: 3 * self.plan.has(Feature.POLLING),
        }
        return self.rng.weighted(paths)(scope, team, side)

    def _padded(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        """The call, perhaps after other work, so that the lanes arrive at different times."""
        before = self.filler(scope, scope.nested(), 1) if self.rng.chance(0.25) else ()
        return before + builder(scope, team)

    def _straight(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        return builder(scope, team)

    def _branches(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        return (
            If(condition(scope, Varies.ANYHOW), self._padded(scope, team, builder), self._padded(scope, team, builder)),
        )

    def _switch(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        label, selector = self.plan.name("switch"), index(scope, Varies.ANYHOW, 1).to(INT).apply("&", 3)
        sections = (
            Section(name, (*builder(scope, team), Jump("break", label))) for name in ("case 0", "default", "case 1")
        )
        return (Switch(tuple(sections), label, selector.expression),)

    def _loops(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        """Every lane makes the same number of calls, but passes from one loop to the next at its own time."""
        counter, iterations = self._variable(INT, "i"), self.rng.randint(1, 3)
        own = confined(scope, index(scope, Varies.ANYHOW, 1), 0, iterations).to(INT).expression
        advance = Assign(counter, apply("+", counter.read(), 1))
        loops = (
            Loop(
                self.plan.name("loop"),
                compare("<", counter.read(), end),
                self._padded(scope, team, builder),
                (advance,),
            )
            for end in (own, Constant(INT, iterations))
        )
        return Assign(counter, Constant(INT, 0)), *loops

    def _function(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        """One side of a branch makes its calls in a function, and the other there too or in place."""
        rng = self.rng
        digest, mask, present = (self._variable(UINT, prefix) for prefix in ("digest", "mask", "present"))
        inner = scope.nested(digest=digest, variables=[], indices=list(self.ids.indices), index_variables=[])
        body = *builder(inner, Team(mask.read(), present.read())), Return(digest.read())
        attributes = rng.choice(["", "__attribute__((noinline)) "])
        function = Function(body, self.plan.name("f"), (digest, mask, present), attributes)

        def call(salt: int) -> Block:
            return (Call(scope.digest, function, (apply("+", scope.digest.read(), salt), team.mask, team.present)),)

        return (If(condition(scope, Varies.ANYHOW), call(1), call(2) if rng.chance(0.5) else builder(scope, team)),)

    def _halves(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        """A vote divides the team, and neither half may wait for the other."""
        yes, no = self._variable(UINT, "mask"), self._variable(UINT, "mask")
        vote = WarpCall(team.mask, yes, "ballot", (compare("!=", condition(scope, Varies.ANYHOW), 0),))
        then = self._meet(scope.nested(), Team(yes.read(), yes.read()))
        otherwise = Assign(no, apply("^", team.present, yes.read())), *builder(scope, Team(no.read(), no.read()))
        return vote, If(_has(yes.read(), self.lane), then, otherwise if self.rng.chance(0.6) else ())

    def _locked(self, scope: Scope, team: Team, builder: CallBuilder) -> Block:
        return self.updates.team_update(scope, team.present), *builder(scope, team)

    def _call_builder(self) -> CallBuilder:
        rng, has = self.rng, self.plan.has
        integers = [INT, UINT] + [LONG, ULONG] * has(Feature.LONG_INTEGERS)
        type = rng.choice(integers + [FLOAT, DOUBLE] * has(Feature.FLOATS))
        match rng.weighted({"shuffle": 5, "vote": 2, "reduction": 2, "match": 1, "memory": 2}):
            case "shuffle":
                return partial(self._shuffle, rng.choice(SHUFFLES), type, rng.choice([32, 32, 32, 16, 8, 4, 2]))
            case "vote":
                return partial(self._combine, rng.choice(["ballot", "ballot", "any", "all"]), INT)
            case "reduction":
                name = rng.choice(REDUCTIONS)
                return partial(
                    self._combine, f"reduce_{name}", rng.choice([INT, UINT]) if name in REDUCTIONS[:3] else UINT
                )
            case "match":
                return partial(self._combine, rng.choice(["match_any", "match_all"]), rng.choice(integers))
        return partial(self._exchange, Array(self.plan.name("l"), "local", Record((type,)), 0, self.ids.member.high))

    def _combine(self, name: str, type: Type, scope: Scope, team: Team) -> Block:
        operand = value(scope, type, scope.variation(), 1)
        if name.startswith("reduce"):
            result = self._variable(type)
        else:
            result, operand = self._variable(UINT), apply("&", operand, self.rng.choice([1, 3]))
        return WarpCall(team.mask, result, name, (operand,)), record(scope, result.read())

    def _shuffle(self, name: str, type: Type, width: int, scope: Scope, team: Team) -> Block:
        lane, result = self.lane, self._variable(type)
        # Only the index of `__shfl_sync` is taken modulo the width.
        most = 2 * SUB_GROUP_SIZE - 1 if name == "shfl" else width - 1
        chosen = confined(scope, index(scope, scope.variation(), 1), 0, most)
        number, within = chosen.to(UINT).expression, apply("&", lane, width - 1)
        source = {
            "shfl": apply("+", apply("-", lane, within), apply("&", number, width - 1)),
            "shfl_up": Choice(UINT, compare(">=", within, number), apply("-", lane, number), lane),
            "shfl_down": Choice(UINT, compare("<", apply("+", within, number), width), apply("+", lane, number), lane),
            "shfl_xor": apply("^", lane, number),
        }[name]
        call = WarpCall(team.mask, result, name, (value(scope, type, Varies.ANYHOW, 1), number), width)
        return call, If(_has(team.present, source), (record(scope, result.read()),))

    def _exchange(self, array: Array, scope: Scope, team: Team) -> Block:
        """Passes a value through shared memory."""
        member, source = self.ids.member.to(UINT).expression, apply("^", self.lane, self.rng.choice([1, 2, 5, 16]))
        own, other = field(array, member), field(array, apply("+", apply("-", member, self.lane), source))
        read = If(_has(team.present, source), (record(scope, other.read()),))
        return Assign(own, value(scope, own.type, Varies.ANYHOW, 1)), SyncWarp(team.mask), read, SyncWarp(team.mask)


def _has(mask: Expression, lane: Expression) -> Expression:
    return compare("!=", apply("&", apply(">>", mask, lane), 1), 0)
