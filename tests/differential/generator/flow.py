"""Blocks, and the statements that hold blocks."""

from collections.abc import Callable
from functools import partial

from tests.differential.generator import flags, limits, private, puns, saturation
from tests.differential.generator.bounded import Bounded
from tests.differential.generator.indices import confined, index
from tests.differential.generator.plan import Feature
from tests.differential.generator.scope import Scope, Tile, Varies
from tests.differential.generator.sharing import Sharing
from tests.differential.generator.updates import Updates
from tests.differential.generator.values import adapt, condition, input_load, tile_load, value
from tests.differential.generator.warps import Warps
from tests.differential.language.collectives import Barrier
from tests.differential.language.datatypes import INT, LONG, UINT
from tests.differential.language.dialect import Language, Platform
from tests.differential.language.expressions import Constant, Logical, apply, compare
from tests.differential.language.kernel import Call, Function
from tests.differential.language.lvalues import Variable
from tests.differential.language.statements import Assign, Block, If, Jump, Labelled, Loop, Return, Section, Switch

DEEPEST = 4


class Flow:
    def __init__(self, sharing: Sharing, updates: Updates) -> None:
        self.sharing, self.updates, self.plan, self.rng = sharing, updates, sharing.plan, sharing.rng
        self.warps = Warps(sharing.ids, updates, self._inner)

    def block(self, scope: Scope, count: int) -> Block:
        """Up to `count` statements, as the kernel's budget allows, and at least one."""
        statements = self._statement(scope)
        for _ in range(count - 1):
            if self.plan.statements_left > 0:
                statements += self._statement(scope)
        return statements

    def _inner(self, outer: Scope, inner: Scope, most: int = 3) -> Block:
        return self.block(inner, self.rng.randint(1, most)) + private.observe(inner, outer)

    def _statement(self, scope: Scope) -> Block:
        plan, sharing, has = self.plan, self.sharing, self.plan.has
        plan.statements_left -= 1
        nests = (plan.statements_left > 0) * max(0, 1 - scope.depth / DEEPEST)
        together = scope.control | scope.returns
        syncs = has(Feature.BARRIERS) and not (scope.control if plan.platform is Platform.CPU else together)
        strays = has(Feature.DIVERGENT_BARRIERS) and (scope.control in Varies.SUB_GROUP or not has(Feature.SUB_GROUPS))
        is_cuda = plan.language is Language.CUDA
        collects = has(Feature.SUB_GROUPS) and not is_cuda and together in Varies.SUB_GROUP
        meets = has(Feature.SUB_GROUPS) and is_cuda and scope.control in Varies.SUB_GROUP
        # A flag is not reset, so its statements must run once, and in every work-item.
        signals = has(Feature.FLAGS) and scope.depth == 0 and not scope.returns
        jumps = any(scope.control in varies for _, varies in scope.jumps)
        returns = scope.control in scope.returns and (scope.in_function or has(Feature.EARLY_RETURNS))
        kinds: dict[Callable[[Scope], Block], float] = {
            private.new_variable: 3,
            private.assign: 3 + 2 * scope.depth,
            private.mix: 2 * scope.depth,
            private.set_index: 3,
            partial(private.polynomial, ids=sharing.ids): 3 * has(Feature.FLOATS),
            private.long_vectors: 0.5 * has(Feature.VECTORS),
            private.exchange: has(Feature.PRIVATE_ARRAYS),
            private.store_private: 4 * has(Feature.PRIVATE_ARRAYS),
            sharing.store: 4 * bool(scope.shares),
            sharing.scatter: 1.5,
            self.updates.update: 6 * has(Feature.ATOMICS),
            partial(puns.pun, ids=sharing.ids, may_sync=syncs and not together): 10 * has(Feature.PUNS),
            partial(flags.hand_over, sharing=sharing): 16 * signals,
            saturation.cast: 5 * has(Feature.SATURATION),
            saturation.shift: 5 * has(Feature.SATURATION),
            self.warps.meeting: 12 * meets,
            sharing.collective: 10 * collects,
            sharing.sub_group_exchange: 2 * collects,
            self._barrier: 3 * (syncs or strays),
            self._jump: 9 * jumps,
            self._return: 3 * returns,
            self._branch: 9 * nests,
            self._either_store: 2 * nests * bool(scope.shares),
            partial(self._repeated_guard, syncs=syncs): 3 * nests,
            self._loop: 8 * nests,
            self._extreme_loop: 7 * nests * has(Feature.EXTREME_LOOPS),
            self._grid_stride_loop: 3 * (scope.depth == 0),
            self._switch: 3 * nests * has(Feature.SWITCHES),
            self._gotos: 3 * nests * has(Feature.GOTOS),
            self._call: 3 * nests * has(Feature.FUNCTIONS),
            self._exchange: (9 * syncs + strays) * bool(self._free_tiles(scope)),
        }
        return self.rng.weighted(kinds)(scope)

    def _control(self) -> Varies:
        """How the conditions of a new statement may vary. Barriers and sub-group functions need uniform places."""
        if self.plan.has(Feature.SUB_GROUPS) and self.rng.chance(0.5):
            return Varies.SUB_GROUP
        return Varies.NOT if self.plan.has(Feature.BARRIERS) and self.rng.chance(0.3) else Varies.ANYHOW

    def _barrier(self, scope: Scope) -> Block:
        return (Barrier(),)

    def _branch(self, scope: Scope) -> Block:
        varies = scope.variation(self._control())
        test = condition(scope, varies)
        then = self._inner(scope, scope.nested(varies))
        return (If(test, then, self._inner(scope, scope.nested(varies), 2) if self.rng.chance(0.5) else ()),)

    def _either_store(self, scope: Scope) -> Block:
        """A branch whose sides end by storing to the same partition, and so often to the same address."""
        varies, share = scope.variation(self._control()), self.rng.choice(scope.shares)

        def side() -> Block:
            inner = scope.nested(varies)
            before = self._inner(scope, inner, 1) if self.rng.chance(0.5) else ()
            return before + self.sharing.store(inner, share)

        last = (If(condition(scope, varies), side(), side()),) if self.rng.chance(0.3) else side()
        return (If(condition(scope, varies), side(), last),)

    def _repeated_guard(self, scope: Scope, syncs: bool) -> Block:
        """A variable that is assigned under a condition, and later read under the same one or its opposite."""
        rng, varies = self.rng, scope.variation()
        guard, kept = Variable(INT, self.plan.name("guard")), Variable(self.plan.type(), self.plan.name("v"))
        test, opposite = (compare(name, guard.read(), 0) for name in ("!=", "=="))
        statements: Block = Assign(guard, condition(scope, varies)), Assign(kept, value(scope, kept.type, varies))
        for _ in range(rng.randint(1, 2)):
            loaded = adapt(scope, kept.type, input_load(scope.nested(varies), Varies.ANYHOW))
            statements += (If(test, (Assign(kept, loaded),)), *([Barrier()] * syncs))
            statements += self._inner(scope, scope.nested(), 1) if rng.chance(0.4) else ()
            inner = scope.nested(varies)
            use = private.record(inner, kept.read()), *self._inner(scope, inner, 1)
            statements += (If(test if rng.chance(0.8) else opposite, use),)
        if rng.chance(0.2):
            scope.variables.append((kept, Varies.ANYHOW))
        return statements

    def _leave_if(self, scope: Scope, limit: Varies, leave: Block) -> Block:
        varies = limit if self.rng.chance(0.6) else scope.variation(limit)
        last = private.assign(scope.nested(varies)) if self.rng.chance(0.4) else ()
        return (If(condition(scope, varies), last + leave),)

    def _jump(self, scope: Scope) -> Block:
        jump, varies = self.rng.choice([(jump, varies) for jump, varies in scope.jumps if scope.control in varies])
        return self._leave_if(scope, varies, (jump,))

    def _return(self, scope: Scope) -> Block:
        # With two conditions, most work-items stay for the rest of the kernel.
        return (
            If(condition(scope, scope.variation(scope.returns), 0), self._leave_if(scope, scope.returns, scope.leave)),
        )

    def _breakable(self, scope: Scope, varies: Varies, label: str, *keywords: str) -> Scope:
        outer = [(jump, how) for jump, how in scope.jumps if jump.keyword not in keywords]
        return scope.nested(
            varies, jumps=outer + [(Jump(keyword, label), scope.control | varies) for keyword in keywords]
        )

    def _loop(self, scope: Scope) -> Block:
        rng, label = self.rng, self.plan.name("loop")
        exits = scope.variation(self._control())
        start_varies, count_varies = (rng.choice([Varies.NOT, scope.variation(exits)]) for _ in range(2))
        start = confined(scope, index(scope, start_varies, 1), 0, 200).to(rng.choice([INT, INT, UINT, LONG]))
        most = rng.choice([3, 3, 5] if scope.depth < 2 else [2, 3])
        count = confined(scope, index(scope, count_varies, 1), 0, most - 1).apply("+", rng.choice([0, 1, 1]))
        step = rng.choice([1, 1, 1, 2, 16, -1 if start.type.signed else 1])
        counter, end = (Variable(start.type, self.plan.name(prefix)) for prefix in ("i", "end"))
        prologue = Assign(counter, start.expression), Assign(end, start.apply("+", count.apply("*", step)).expression)
        scope.predictor.follow(*prologue)
        reach = step * (most + 1)
        counted = Bounded(counter.read(), start.low + min(reach, 0), start.high + max(reach, 0))

        test = compare("<" if step > 0 else ">", counter.read(), end.read())
        if rng.chance(0.2):
            test = Logical(INT, "&&", test, condition(scope, scope.variation(exits), 0))
        inner = self._breakable(scope, exits, label, "break", "continue")
        inner.indices += [(counted, start_varies)] * 3
        body, advance = self._inner(scope, inner, 4), Assign(counter, apply("+", counter.read(), step))
        match rng.choice(["for", "for", "while", "do", "endless"]):
            case "for":
                loop = Loop(label, test, body, (advance,))
            case "while":
                loop = Loop(label, test, (advance, *body))
            case "do":
                loop = Loop(label, test, (advance, *body), tests_last=True)
            case _:
                loop = Loop(label, Constant(INT, 1), (If(test, (advance,), (Jump("break", label),)), *body))
        # Even if it was uniform inside the loop, the counter now shows when each work-item left.
        scope.indices.append((counted, exits))
        return *prologue, loop, *(private.define(scope, counter.read(), exits) if rng.chance(0.5) else ())

    def _extreme_loop(self, scope: Scope) -> Block:
        """A loop of a few iterations that starts or ends at a limit of its counter's type."""
        label, exits = self.plan.name("loop"), scope.variation(self._control())
        limit_loop = limits.limit_loop(scope, self.sharing.ids, exits)
        counter = limit_loop.advance.place
        first = scope.predictor.follow(*limit_loop.prologue)
        # A `continue` would skip the test for the last iteration.
        inner = scope.nested(exits, jumps=[(Jump("break", label), scope.control | exits)])
        inner.indices += [(limit_loop.counted, exits), (limit_loop.iteration, exits), (limit_loop.iteration, exits)]
        body = private.define(inner, input_load(inner, exits, limit_loop.iteration), exits) + self._inner(
            scope, inner, 2
        )
        if limit_loop.is_last:
            body += (If(limit_loop.is_last, (Jump("break", label),)),)
        return *first, Loop(label, limit_loop.test, body, (limit_loop.advance,)), private.record(scope, counter.read())

    def _grid_stride_loop(self, scope: Scope) -> Block:
        """A grid-stride loop, with more iterations than Keel runs in one strip."""
        rng, ids, label = self.rng, self.sharing.ids, self.plan.name("loop")
        type, few = rng.choice([INT, UINT, LONG]), ids.arguments["few"]
        start = rng.choice([ids.member, ids.item, ids.member_by_columns]).to(type).apply("+", few)
        step = rng.choice([ids.group_size, ids.arguments["stride"].apply("*", 16), few.apply("+", 64)]).to(type)
        end = step.apply("*", rng.choice([1, 8, 9, 17])).apply("+", few)
        counter = Variable(type, self.plan.name("i"))
        first = scope.predictor.follow(Assign(counter, start.expression))
        counted = Bounded(counter.read(), 0, max(start.high, end.high + step.high))
        inner = scope.nested(Varies.ANYHOW, jumps=[(Jump("continue", label), Varies.ANYHOW)])
        inner.indices += [(counted, Varies.ANYHOW)] * 3
        body = private.define(inner, input_load(inner, Varies.ANYHOW, counted), Varies.ANYHOW)
        body += self._inner(scope, inner, 1)
        advance = Assign(counter, apply("+", counter.read(), step.expression))
        scope.indices.append((counted, Varies.ANYHOW))
        return *first, Loop(label, compare("<", counter.read(), end.expression), body, (advance,))

    def _switch(self, scope: Scope) -> Block:
        rng, label, varies = self.rng, self.plan.name("switch"), scope.variation(self._control())
        selector = confined(scope, index(scope, varies, 2), 0, rng.choice([3, 5, 7])).to(INT)
        labels = [f"case {number}" for number in rng.sample(range(6), rng.randint(2, 4))] + ["default"] * rng.chance(
            0.6
        )
        rng.shuffle(labels)
        sections = []
        for name in labels:
            body = self._inner(scope, self._breakable(scope, varies, label, "break"), 1) if rng.chance(0.85) else ()
            sections.append(Section(name, body + (Jump("break", label),) * (bool(body) and rng.chance(0.7))))
        return (Switch(tuple(sections), label, selector.expression),)

    def _gotos(self, scope: Scope) -> Block:
        """Sections that jump forwards at will, and backwards a few times."""
        rng, varies = self.rng, scope.variation(self._control())
        labels = [self.plan.name("label") for _ in range(rng.randint(3, 4))]
        jumps, turns = [Jump("goto", label) for label in labels], Variable(INT, self.plan.name("turns"))
        sections = []
        for at, label in enumerate(labels):
            inner = scope.nested(varies)
            inner.indices += [(Bounded(turns.read(), 0, 3), inner.control)] * 2
            inner.jumps += [(jump, inner.control) for jump in jumps[at + 1 :]]
            body = self._inner(scope, inner, 2) if at else ()
            if at == 0:  # A second way into the loop that a backward jump closes makes it irreducible.
                body = self._leave_if(inner, varies, (rng.choice(jumps[2:]),))
            elif at >= 2 and rng.chance(0.75):
                back = Assign(turns, apply("+", turns.read(), 1)), rng.choice(jumps[1:at])
                body += (If(compare("<", turns.read(), 3), self._leave_if(inner, varies, back)),)
            sections.append(Section(label, body))
        return Assign(turns, Constant(INT, 0)), Labelled(tuple(sections))

    def _call(self, scope: Scope) -> Block:
        earlier = [call.function for call, control in scope.calls if scope.control in control]
        function = self.rng.choice(earlier) if earlier and self.rng.chance(0.6) else self._function(scope)
        arguments = tuple(value(scope, parameter.type, scope.variation(), 1) for parameter in function.parameters)
        call = Call(Variable(UINT, self.plan.name("v")), function, arguments)
        scope.calls.append((call, scope.control))
        scope.variables.append((call.result, Varies.ANYHOW))
        return (call,)

    def _function(self, scope: Scope) -> Function:
        rng, digest = self.rng, Variable(UINT, self.plan.name("digest"))
        parameters = [Variable(self.plan.type(), self.plan.name("a")) for _ in range(rng.randint(0, 2))]
        inner = scope.nested(
            digest=digest,
            leave=(Return(apply("~", digest.read())),),
            returns=scope.variation(self._control()),
            in_function=True,
            variables=[(parameter, Varies.ANYHOW) for parameter in parameters],
            indices=list(self.sharing.ids.indices),
            index_variables=[],
            jumps=[],
        )
        # A work-item that returns from a function continues, so nothing in it is more uniform than its returns.
        inner.control |= inner.returns
        if scope.returns not in Varies.SUB_GROUP and self.plan.has(Feature.SUB_GROUPS):
            inner.control = Varies.ANYHOW
        body = self.block(inner, rng.randint(2, 4))
        body += private.observe(inner, scope.nested(variables=[], index_variables=[]))
        attributes = rng.choice(["", "static inline ", "__attribute__((noinline)) "])
        return Function((*body, Return(digest.read())), self.plan.name("f"), (digest, *parameters), attributes)

    def _free_tiles(self, scope: Scope) -> list[Tile]:
        return [tile for tile in self.sharing.tiles.values() if tile not in scope.frozen_tiles]

    def _exchange(self, scope: Scope) -> Block:
        """Work-items write a tile, and between two barriers read one another's parts."""
        rng, sharing = self.rng, self.sharing
        tile = rng.choice(self._free_tiles(scope))
        shares = [share for share in scope.shares if share.array is tile.array]

        def half(writer: Scope) -> Block:
            writes = sharing.store(writer, shares[0]) if shares else ()
            if shares and rng.chance(0.4):
                writes += sharing.publish(writer, tile)
            if shares and not tile.start and not writer.control and rng.chance(0.2):
                writes += sharing.reduce(writer, tile)
            # A jump past the last barrier would let the next write race with these reads.
            reader = writer.nested(shares=[share for share in scope.shares if share not in shares], jumps=[], calls=[])
            reader.frozen_tiles.append(tile)
            varies = reader.variation()
            reads = private.define(reader, tile_load(reader, varies), varies) + self.block(reader, 1)
            if writer is scope:
                scope.variables[:] = reader.variables
            return *writes, Barrier(), *reads, *private.observe(reader, writer)

        if self.plan.has(Feature.DIVERGENT_BARRIERS) and not self.plan.has(Feature.SUB_GROUPS) and rng.chance(0.5):
            # The two sides wait at different barriers, and still pass the same number of them.
            varies = scope.variation()
            return If(condition(scope, varies), half(scope.nested(varies)), half(scope.nested(varies))), Barrier()
        return *half(scope), Barrier()
