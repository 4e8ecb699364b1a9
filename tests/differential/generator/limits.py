"""Loop counters at the limits of their types, where the arithmetic of a range analysis would overflow."""

from dataclasses import dataclass

from tests.differential.generator.bounded import Bounded
from tests.differential.generator.ids import Ids
from tests.differential.generator.indices import confined, index
from tests.differential.generator.scope import Scope, Varies
from tests.differential.language.datatypes import INT, LONG, UINT, ULONG
from tests.differential.language.expressions import Constant, Expression, apply, compare, convert
from tests.differential.language.lvalues import Variable
from tests.differential.language.statements import Assign

MOST_STEPS = 3


@dataclass(frozen=True)
class LimitLoop:
    """The parts of a loop that runs a few iterations, and never overflows a signed counter."""

    prologue: tuple[Assign, ...]
    test: Expression
    advance: Assign
    is_last: Expression | None
    """The exit condition after an iteration, if the test alone would not end the loop."""
    counted: Bounded
    iteration: Bounded
    """The iteration's number, counted from 0."""


def limit_loop(scope: Scope, ids: Ids, varies: Varies) -> LimitLoop:
    rng, plan = scope.rng, scope.plan
    type, rises = rng.choice([INT, INT, LONG, LONG, UINT, ULONG]), rng.chance(0.6)
    forwards, backwards, before = ("+", "-", "<") if rises else ("-", "+", ">")
    counter, origin = Variable(type, plan.name("i")), Variable(type, plan.name("start"))
    at, steps = counter.read(), confined(scope, index(scope, varies, 1), 0, MOST_STEPS).to(type).expression

    def limit(is_high: bool) -> Expression:
        """A limit of the type. Half of the time, its value is known only when the kernel runs."""
        number = Constant(type, type.high if is_high else type.low)
        return apply("^", number, ids.zero.to(type).expression) if rng.chance(0.5) else number

    behind, ahead, step, is_last = limit(not rises), limit(rises), 1, None
    kinds = {"onto": 3, "short of": 1, "from": 2, "towards": 2, "across": 1, "round": 2 * (not type.signed)}
    match rng.weighted(kinds):
        case "onto":
            start, test, is_last = (
                apply(backwards, ahead, steps),
                compare(f"{before}=", at, ahead),
                compare("==", at, ahead),
            )
        case "short of":
            start = apply(backwards, ahead, steps)
            test = rng.choice([compare(before, at, ahead), compare(f"{before}=", at, apply(backwards, ahead, 1))])
        case "from":
            start, test = behind, compare(f"{before}=", at, apply(forwards, behind, steps))
        case "towards":
            start = rng.choice(
                [behind, confined(scope, index(scope, varies, 1), 0, 200).apply("+", 4).to(type).expression]
            )
            test, is_last = compare(f"{before}=", at, ahead), compare("==", at, apply(forwards, origin.read(), steps))
        case "across":
            step = 1 << type.bits - 2
            start, test = apply(forwards, behind, steps), compare(f"{before}=", at, apply(backwards, ahead, step))
        case _:
            start, test = apply(backwards, ahead, steps), compare("!=", at, behind)

    distance = [convert(type.as_unsigned(), each) for each in (at, origin.read())]
    done = apply("-", *(distance if rises else distance[::-1]))
    return LimitLoop(
        prologue=(Assign(origin, start), Assign(counter, origin.read())),
        test=test,
        advance=Assign(counter, apply(forwards, at, step)),
        is_last=is_last,
        counted=Bounded(at, type.low, type.high),
        iteration=Bounded(apply("/", done, step) if step > 1 else done, 0, MOST_STEPS),
    )
