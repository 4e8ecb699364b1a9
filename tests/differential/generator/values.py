"""Expressions of any type, and conditions."""

from tests.differential.generator.bounded import Bounded, constant
from tests.differential.generator.indices import comparison, confined, guarded, index, predecessor
from tests.differential.generator.plan import Feature
from tests.differential.generator.scope import Scope, Share, Varies
from tests.differential.language.datatypes import INT, INTEGERS, UCHAR, UINT, Type
from tests.differential.language.dialect import Language
from tests.differential.language.expressions import (
    Choice,
    Constant,
    Convert,
    Expression,
    Join,
    Logical,
    Reinterpret,
    Swizzle,
    TopBits,
    apply,
    compare,
    convert,
)
from tests.differential.language.lvalues import InArray, Packed, View, field
from tests.differential.language.memory import Array
from tests.differential.language.operations import COMPARISONS


def value(scope: Scope, type: Type, varies: Varies, depth: int = 2) -> Expression:
    """An expression that depends on no more than `varies`."""
    rng = scope.rng
    if depth == 0 or rng.chance(0.15):
        return adapt(scope, type, _leaf(scope, type, varies))

    def operand(of: Type = type) -> Expression:
        return value(scope, of, varies if rng.chance(0.6) else scope.variation(varies), depth - 1)

    vector = type.length > 1
    match rng.weighted({"arithmetic": 10, "choice": 1.5, "other type": 2, "join": 3 * vector, "select": 2 * vector}):
        case "choice":
            return Choice(type, condition(scope, scope.variation(varies), 0), operand(), operand())
        case "other type":
            return adapt(scope, type, operand(scope.plan.type()))
        case "join" if type.length <= 4:
            return Join(type, tuple(operand(type.element) for _ in range(type.length)))
        case "join":
            return Join(type, tuple(operand(type.times(type.length // 2)) for _ in range(2)))
        case "select":
            return apply("select", operand(), operand(), compare(rng.choice(list(COMPARISONS)), operand(), operand()))
    return arithmetic(scope, operand(), operand())


def arithmetic(scope: Scope, a: Expression, b: Expression) -> Expression:
    return (_float_arithmetic if a.type.floating else _integer_arithmetic)(scope, a, b)


def _float_arithmetic(scope: Scope, a: Expression, b: Expression) -> Expression:
    # OpenCL lets a float division be inexact, but not a double one.
    weights = {"+": 5, "-": 3, "*": 4, "/": a.type.bits // 64, "fmin": 1, "fmax": 1, "copysign": 1, "floor": 1}
    match name := scope.rng.weighted(weights):
        case "/":
            return apply("/", a, apply("+", apply("fabs", b), 1))
        case "floor":
            return apply("+", apply("floor", a), b)
    return apply(name, a, b)


def _integer_arithmetic(scope: Scope, a: Expression, b: Expression) -> Expression:
    rng, type = scope.rng, a.type
    unsigned = type.as_unsigned()
    weights = {"+": 6, "-": 3, "*": 3, "^": 4, "&": 1, "|": 1, "<<": 1, ">>": 2, "/": 1, "%": 1, "~": 0.5}
    functions = "min", "max", "rotate", "add_sat", "sub_sat", "hadd", "mul_hi", "popcount", "clz"
    match name := rng.weighted(weights | dict.fromkeys(functions, 0.3)):
        case "+" | "-" | "*":
            return convert(type, apply(name, convert(unsigned, a), convert(unsigned, b)))
        case "<<" | ">>":
            wraps = type.bits >= 32 and scope.plan.language is Language.OPENCL
            count = rng.choice(
                [
                    Constant(type, rng.randrange(8)),
                    b if wraps else apply("&", b, type.bits - 1 if type.bits >= 32 else 7),
                ]
            )
            if name == ">>":
                return apply(name, a, count)
            return convert(type, apply(name, convert(unsigned, a), convert(unsigned, count)))
        case "/" | "%":
            if type.length == 1 and rng.chance(0.5):  # The inactive lanes would divide by zero.
                divisor = apply("&", b, rng.choice([3, 7]))
                return Choice(type, divisor, apply(name, a, divisor), b)
            return apply(name, a, rng.choice([Constant(type, rng.choice([2, 3, 7, 16, 100])), apply("|", b, 1)]))
        case "~" | "popcount" | "clz":
            return apply("^", apply(name, a), b)
    return apply(name, a, b)


def adapt(scope: Scope, type: Type, given: Expression) -> Expression:
    """Makes any expression into one of this type."""
    rng, source = scope.rng, given.type
    if source == type:
        return given
    if 3 not in (source.length, type.length) and rng.chance(0.5):
        views = [each.times(source.size // each.size) for each in INTEGERS if source.size % each.size == 0]
        views = [view for view in views if view.length == type.length and view != source]
        if views:
            return convert(type, Reinterpret(type if type in views else rng.choice(views), given))
    if source.length == 1 < type.length:
        return Join(type, (adapt(scope, type.element, given),))
    if source.length != type.length:
        elements = tuple(rng.randrange(source.length) for _ in range(type.length))
        given = Swizzle(source.times(type.length), given, elements)
    if type.floating and not source.floating and rng.chance(0.9):  # Huge values would soon overflow.
        given = convert(Type("short", type.length), given)
    if not type.floating and (source.floating or rng.chance(0.1)):
        return Convert(type, apply("*", given, 16) if source.floating else given, saturate=True)
    return convert(type, given)


def _leaf(scope: Scope, type: Type, varies: Varies) -> Expression:
    """An expression of any type, though this one is preferred."""
    rng = scope.rng
    variables = [each for each, how in scope.variables if how in varies]
    private = [array for array, how in scope.private_arrays if how in varies]
    weights = {
        "variable": 8 * bool(variables),
        "constant": 1.5,
        "index": 3,
        "input": 4,
        "private": 4 * bool(private),
        "own": 2 * (varies == Varies.ANYHOW and bool(scope.shares)),
        "tile": 6 * bool(scope.frozen_tiles),
    }
    match rng.weighted(weights):
        case "variable":
            return rng.choices(variables, [4 if each.type == type else 1 for each in variables])[0].read()
        case "index":
            return index(scope, varies).expression
        case "input":
            return input_load(scope, varies)
        case "private":
            array = rng.choice(private)
            return _load(scope, array, scope.variation(varies))
        case "own":
            share = rng.choice(scope.shares)
            return _under(share.guard, own_place(scope, share).read())
        case "tile":
            return tile_load(scope, varies)
    if type.floating:
        return Constant(type, rng.randint(-12, 12) / 4)
    return Constant(type, type.wrap(rng.choice([1, 2, -1, 77, type.high, type.low, rng.getrandbits(type.bits)])))


def _under(guard: Expression | None, loaded: Expression) -> Expression:
    return Choice(loaded.type, guard, loaded, Constant(loaded.type, 5)) if guard else loaded


def input_load(scope: Scope, varies: Varies, at: Bounded | None = None) -> Expression:
    at = at or index(scope, varies)
    array = scope.plan.input(scope.plan.record(), at.low, at.high)
    return _load(scope, array, varies, at)


def tile_load(scope: Scope, varies: Varies) -> Expression:
    tile = scope.rng.choice(scope.frozen_tiles)
    if scope.rng.chance(0.2):
        at = constant(tile.length - 1)
    else:
        at = confined(scope, index(scope, varies), 0, tile.length - 1)
    at = tile.start.to(INT).apply("+", at) if tile.start else at
    return _load(scope, tile.array, varies, at, whole=not tile.start)


def _load(scope: Scope, array: Array, varies: Varies, at: Bounded | None = None, whole: bool = True) -> Expression:
    """Loads at about this index. Unless the `whole` array may be read, exactly there."""
    rng = scope.rng
    if whole and rng.chance(0.15):
        test, before = predecessor(scope, varies, array.high + 1)
        return _under(test, any_field(scope, array, before).read())
    guard, place = locate(scope, array, at or index(scope, varies, 2), several=whole)
    loaded = place.read()
    if array.record.tag and rng.chance(0.5):  # Neighbouring fields invite one wide load.
        other = adapt(scope, loaded.type, any_field(scope, array, place.index).read())
        loaded = apply("+" if loaded.type.floating else "^", loaded, other)
    return _under(guard, loaded)


def any_field(scope: Scope, array: Array, at: Expression) -> InArray:
    return field(array, at, scope.rng.randrange(len(array.record.fields)))


def locate(scope: Scope, array: Array, at: Bounded, several: bool = True) -> tuple[Expression | None, InArray]:
    """A condition, if one is needed, and a place in the array. With `several`, it may span elements."""
    rng, record, low, high = scope.rng, array.record, array.low, array.high
    type = record.fields[0]
    if several and not record.tag and type.length == 1 and scope.plan.has(Feature.VECTORS) and rng.chance(0.35):
        length, scaled = rng.choice([2, 3, 4, 4, 8]), rng.chance(0.5)
        if length <= high:
            guard, where = guarded(scope, at, *((0, (high + 1) // length - 1) if scaled else (low, high + 1 - length)))
            return guard, Packed(type.times(length), array, where, scaled)
    if array.space == "private" and record.size > 1 and not record.floating and not record.tag and rng.chance(0.15):
        guard, where = guarded(scope, at, 0, (high + 1) * record.size - 1)
        return guard, View(UCHAR, array, where)
    guard, where = guarded(scope, at, low, high)
    return guard, any_field(scope, array, where)


def own_place(scope: Scope, share: Share) -> InArray:
    """One or several of this work-item's own elements."""
    rng, array = scope.rng, share.array
    if share.slots == 1:
        return any_field(scope, array, share.start.expression)
    type = array.record.fields[0]
    if not array.record.tag and type.length == 1 and scope.plan.has(Feature.VECTORS) and rng.chance(0.5):
        return Packed(type.times(share.slots), array, share.start.expression)
    slot = confined(scope, index(scope, scope.variation(), 1), 0, share.slots - 1)
    return any_field(
        scope, array, share.start.apply("+", slot if rng.chance(0.3) else rng.randrange(share.slots)).expression
    )


def condition(scope: Scope, varies: Varies, depth: int = 1) -> Expression:
    """A condition. If possible, it is one that diverges among the work-items or, if it is uniform, is true."""
    for _ in range(scope.rng.choice([1, 8, 8, 8, 8] if varies else [1, 3])):
        test = _any_condition(scope, varies, depth)
        if set(scope.predictor.values(test)) == ({0, 1} if varies else {1}):
            break
    return test


def _any_condition(scope: Scope, varies: Varies, depth: int) -> Expression:
    rng = scope.rng
    match rng.weighted({"indices": 6, "data": 3, "logical": 1.5 * depth}):
        case "indices":
            return comparison(scope, varies)
        case "logical":
            sides = condition(scope, scope.variation(varies), 0), condition(scope, varies, 0)
            return Logical(INT, rng.choice(["&&", "||"]), *sides)
    type = scope.plan.type()
    data = value(scope, type, varies, depth)
    if type.length == 1 and not type.floating and rng.chance(0.5):
        return compare("!=", apply("&", data, rng.choice([1, 2, 3, 5])), 0)
    test = compare(rng.choice(["<", ">="]), data, value(scope, type, scope.variation(varies), 0))
    return test if type.length == 1 else TopBits(INT, rng.choice(["any", "all"]), test)


def digest(scope: Scope, given: Expression) -> Expression:
    """The scope's digest with this value mixed in. Of a long vector it takes a few elements."""
    type, total = given.type, scope.digest.read()
    if type.floating:
        type = type.as_unsigned()
        given = Reinterpret(type, given)
    for at in scope.rng.sample(range(type.length), min(type.length, 4)):
        part = given if type.length == 1 else Swizzle(type.element, given, (at,))
        if type.bits == 64:
            part = apply("^", part, apply(">>", part, 32))
        total = apply("+", apply("*", total, 33), convert(UINT, part))
    return total
