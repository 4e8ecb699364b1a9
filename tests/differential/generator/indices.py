"""Indices, made of the arithmetic that a stride analysis must either see through or give up on."""

from tests.differential.generator.bounded import Bounded, constant
from tests.differential.generator.plan import HALF_LAPS
from tests.differential.generator.scope import Scope, Varies
from tests.differential.language.datatypes import CHAR, INT, LONG, SHORT, UCHAR, UINT, ULONG, USHORT
from tests.differential.language.expressions import Choice, Expression, Logical, apply, compare


def index(scope: Scope, varies: Varies, steps: int = 3) -> Bounded:
    """An integer that depends on no more than `varies`, in up to this many steps of arithmetic."""
    rng = scope.rng
    result = _leaf(scope, varies).to(rng.weighted({INT: 5, UINT: 3, ULONG: 2, LONG: 1}))
    for _ in range(rng.randint(0, steps)):
        result = _step(scope, varies, result)
    return result


def _leaf(scope: Scope, varies: Varies) -> Bounded:
    rng = scope.rng
    data = [each for each, how in scope.variables if how in varies and each.type.length == 1 and not each.type.floating]
    if data and rng.chance(0.15):
        variable = rng.choice(data)
        return Bounded(variable.read(), variable.type.low, variable.type.high).apply("&", rng.choice([1, 3, 15, 63]))
    # Later ones are variables and loop counters.
    usable = [(each, how) for each, how in scope.indices if how in varies]
    weights = [(8 if how == varies else 3 if how else 1) * (1 + at / 8) for at, (_, how) in enumerate(usable)]
    return rng.choices(usable, weights)[0][0]


def _step(scope: Scope, varies: Varies, value: Bounded) -> Bounded:
    rng = scope.rng
    kinds = {"offset": 4, "scale": 4, "sum": 5, "reverse": 1, "wrap": 4, "cast": 2, "split": 4, "limit": 2, "choose": 1}
    match rng.weighted(kinds):
        case "offset":
            return value.apply(rng.choice("+-"), rng.choice([1, 1, 2, 3, 7, 16, 33]))
        case "scale":
            return value.apply("*", _leaf(scope, Varies.NOT) if rng.chance(0.25) else rng.choice([2, 2, 3, 4, -1, 5]))
        case "sum":
            return value.apply(rng.choice("++-"), index(scope, scope.variation(varies), 1))
        case "reverse":
            return constant(min(value.high, 1000)).to(value.type).apply("-", value)
        case "wrap":
            return wrap(scope, value)
        case "cast":
            return value.to(rng.choice([INT, UINT, LONG, ULONG, UCHAR, SHORT, USHORT]))
        case "split":
            name, operands = rng.choice(
                [("&", [1, 3, 7, 15, 31, 63, 6, 252]), (">>", [1, 2, 3, 4, 5]), ("^", [1, 2, 3, 7, 16])]
                + [("%", [2, 3, 4, 5, 8, 12, 16, 32]), ("/", [2, 3, 4, 7, 8, 16, 32])]
            )
            return value.apply(name, rng.choice(operands))
        case "limit":
            limit = typical(scope, value) if rng.chance(0.5) else index(scope, varies, 0)
            return value.apply(rng.choice(["min", "max"]), limit)
    other = index(scope, varies, 1).to(value.type)
    choice = Choice(value.type, comparison(scope, scope.variation(varies)), value.expression, other.expression)
    return Bounded(choice, min(value.low, other.low), max(value.high, other.high))


def wrap(scope: Scope, value: Bounded) -> Bounded:
    """Offsets a value so that it wraps in a narrower type, somewhere among the work-items."""
    rng = scope.rng
    if value.within(0, 2**16) and rng.chance(0.4):
        return lap(scope, value)
    type = rng.weighted({UCHAR: 4, CHAR: 2, SHORT: 2, USHORT: 1, UINT: 2, INT: 2})
    moved = value.to(UINT).apply("+", UINT.wrap(type.high - typical(scope, value))).to(type)
    if type.bits < 32:
        return moved
    # Widened, the two sides of the wrap lie 2^32 apart. That reaches the low bits by a shift or a remainder.
    wide = moved.to(LONG)
    return rng.choice([wide.apply(">>", 27).apply("+", value), wide.apply("%", 251), wide.apply("-", type.low)])


def lap(scope: Scope, value: Bounded) -> Bounded:
    """Nearly the same value, computed by a sum that wraps in every work-item and that no optimiser can cancel."""
    total = value.to(UINT)
    for name, limits in HALF_LAPS.items():
        total = total.apply("+", Bounded(scope.plan.arguments[name].read(), *limits))
    return Bounded(total.apply("+", 4).expression, value.low, value.high + 2)


def typical(scope: Scope, value: Bounded) -> int:
    """A number that some work-items are likely to be above and others below."""
    if known := scope.predictor.values(value.expression):
        return int(scope.rng.choice(known))
    low = value.low if value.high - value.low < 2**16 else min(0, value.high)
    return scope.rng.randint(low, min(value.high, low + scope.rng.choice([4, 20, 100])))


def comparison(scope: Scope, varies: Varies) -> Expression:
    rng = scope.rng
    left = index(scope, varies, 2)
    if left.high - left.low > 2 and rng.chance(0.3):
        return compare(rng.choice(["==", "!="]), left.apply(rng.choice("&%"), rng.choice([2, 3])).expression, 0)
    name = rng.weighted({"<": 4, ">=": 2, ">": 2, "<=": 1, "==": 1, "!=": 1})
    if rng.chance(0.35):
        return compare(name, left.expression, index(scope, scope.variation(varies), 1).to(left.type).expression)
    return compare(name, left.expression, typical(scope, left))


def confined(scope: Scope, value: Bounded, low: int, high: int) -> Bounded:
    """The value, forced into a range that includes 0 if it is not there yet."""
    if value.within(low, high):
        return value
    match scope.rng.choice(["&", "%", "clamp"]):
        case "&":
            return value.apply("&", (1 << (high + 1).bit_length() - 1) - 1)
        case "%":
            return value.to(UINT).apply("%", high + 1)
    low, high = max(low, value.type.low), min(high, value.type.high)
    return Bounded(apply("clamp", value.expression, low, high), low, high)


def guarded(scope: Scope, value: Bounded, low: int, high: int) -> tuple[Expression | None, Expression]:
    """A condition, if one is needed, and an index that is within the range where it holds."""
    known = scope.predictor.values(value.expression)
    never = known and not any(low <= each <= high for each in known)
    if value.within(low, high) or scope.rng.chance(0.8 if never else 0.25):
        return None, confined(scope, value, low, high).expression
    tests = [compare(">=", value.expression, low)] * (value.low < low)
    if value.high > high:
        tests.append(compare("<=", value.expression, high))
    return tests[0] if len(tests) == 1 else Logical(INT, "&&", *tests), value.expression


def predecessor(scope: Scope, varies: Varies, high: int) -> tuple[Expression, Expression]:
    """A condition and `n - 1u`, which is wild where the condition fails. If n is uniform, the condition may not be."""
    n = confined(scope, index(scope, scope.variation(varies), 1), 0, high).to(UINT)
    below = confined(scope, index(scope, varies, 0), 0, 1000) if scope.rng.chance(0.5) else constant(0)
    return compare(">", n.expression, below.to(UINT).expression), apply("-", n.expression, 1)
