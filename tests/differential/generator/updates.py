"""Updates of counters: atomic, in retry loops, and under locks."""

from dataclasses import dataclass

from tests.differential.generator.indices import confined, guarded, index
from tests.differential.generator.plan import Feature
from tests.differential.generator.private import define, under
from tests.differential.generator.scope import Scope, Share, Tile, Varies
from tests.differential.generator.sharing import Sharing, output
from tests.differential.generator.values import value
from tests.differential.language.atomics import OPERATORS, Fetch, Probe, RetriedUpdate, Update, WitnessedUpdate
from tests.differential.language.datatypes import INT, UINT, ULONG
from tests.differential.language.dialect import Platform
from tests.differential.language.expressions import Constant, Expression
from tests.differential.language.locks import LOCK_WORDS, Lock, LockedUpdate, Protocol
from tests.differential.language.lvalues import Field, Variable, field
from tests.differential.language.memory import Array, Record
from tests.differential.language.statements import Assign, Block, Statement
from tests.differential.language.warps import TeamUpdate

TABLE_SLOTS = 211
"""This is more than the number of work-items in a launch."""


@dataclass(frozen=True)
class Counters:
    """An array that is only ever updated by one operation, in one way."""

    array: Array
    operation: str
    witness: Field | None
    lock: Lock | None


class Updates:
    def __init__(self, sharing: Sharing, scope: Scope) -> None:
        """Makes the counters, given the kernel's outermost scope."""
        self.sharing, self.plan, self.rng = sharing, sharing.plan, sharing.rng
        plan, rng = self.plan, self.rng
        self.counters = [
            self._counters(
                scope,
                is_local=plan.has(Feature.BARRIERS) and rng.chance(0.5),
                is_locked=plan.has(Feature.POLLING) and rng.chance(0.7),
            )
            for _ in range(rng.randint(1, 2) * plan.has(Feature.ATOMICS))
        ]

    def _counters(self, scope: Scope, is_local: bool, is_locked: bool) -> Counters:
        plan, rng = self.plan, self.rng
        operation = rng.weighted(dict.fromkeys(OPERATORS, 1) | {"add": 5})
        type = rng.choice([UINT, UINT, ULONG if plan.has(Feature.LONG_INTEGERS) else UINT])
        record = Record((type.as_signed() if operation not in ("add", "sub") and rng.chance(0.5) else type,))
        length = rng.choice([1, 4, 16, 70])
        if is_local:
            array = self.sharing.local_array(scope, record, length)
            self.sharing.tiles[array] = Tile(array, None, length)
        else:
            array = output(plan, record, 0, length, shared=True)
        if is_locked:
            return Counters(array, operation, None, self._lock(array))
        return Counters(array, operation, self._witness() if rng.chance(0.5) else None, None)

    def _witness(self) -> Field:
        return field(output(self.plan, Record((UINT,)), 0, 0), Constant(INT, 0))

    def _lock(self, counters: Array) -> Lock:
        rng = self.rng
        protocol = rng.weighted(dict.fromkeys(Protocol, 1) | {Protocol.SEMAPHORE: 2})
        per_counter = counters.high < 32 and rng.chance(0.4)
        words = self.sharing.zeroed_words(counters.space, LOCK_WORDS * (counters.high + 1 if per_counter else 1))
        return Lock(words, protocol, per_counter, rng.randint(1, 3) if protocol is Protocol.SEMAPHORE else 1)

    def update(self, scope: Scope) -> Block:
        rng = self.rng
        words = [share for share in scope.shares if share.array.record.fields == (UINT,)]
        if words and rng.chance(0.3):
            return self._fetch(scope, rng.choice(words))
        if scope.depth == 0 and rng.chance(0.15):
            table, start = self.sharing.zeroed_words("global", TABLE_SLOTS), index(scope, scope.variation())
            return (Probe(table, start.to(UINT).expression, self._witness()),)
        counters = rng.choice(self.counters)
        if any(tile.array is counters.array for tile in scope.frozen_tiles):
            return ()
        at = index(scope, rng.choice([Varies.NOT, scope.variation()]), 2)
        guard, where = guarded(scope, at, 0, counters.array.high)
        return under(guard, self._update(scope, counters, field(counters.array, where)))

    def team_update(self, scope: Scope, mask: Expression) -> Statement:
        """An update under a lock that is held across `__syncwarp`."""
        counters = self._counters(scope, is_local=False, is_locked=True)
        assert counters.lock
        at = confined(scope, index(scope, scope.variation(Varies.SUB_GROUP), 1), 0, counters.array.high)
        counter = field(counters.array, at.expression)
        return TeamUpdate(mask, Update(counter, counters.operation, self._operand(scope, counter)), counters.lock)

    def _fetch(self, scope: Scope, share: Share) -> Block:
        result = Variable(UINT, self.plan.name("old"))
        name, operand = self.rng.choice([*OPERATORS, "xchg"]), value(scope, UINT, scope.variation(), 1)
        fetch = Fetch(result, field(share.array, share.start.expression), name, operand)
        return (
            Assign(result, Constant(UINT, 0)),
            *under(share.guard, fetch),
            *define(scope, result.read(), Varies.ANYHOW),
        )

    def _operand(self, scope: Scope, counter: Field) -> Expression:
        return Constant(counter.type, 1) if self.rng.chance(0.2) else value(scope, counter.type, scope.variation(), 1)

    def _update(self, scope: Scope, counters: Counters, counter: Field) -> Statement:
        rng, common = self.rng, (counter, counters.operation, self._operand(scope, counter))
        if counters.lock:
            return LockedUpdate(*common, counters.lock, self.plan.platform is Platform.PEER or rng.chance(0.3))
        if counters.witness:
            return WitnessedUpdate(*common, counters.witness)
        return RetriedUpdate(*common, rereads=rng.chance(0.4)) if rng.chance(0.4) else Update(*common)
