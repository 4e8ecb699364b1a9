"""Statements on what a work-item has to itself: variables and private arrays."""

from tests.differential.generator.bounded import Bounded
from tests.differential.generator.ids import Ids
from tests.differential.generator.indices import confined, index
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.values import adapt, arithmetic, digest, input_load, locate, value
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, LONG, UINT, ULONG
from tests.differential.language.expressions import Constant, Expression, apply, compare, convert
from tests.differential.language.lvalues import Elements, Variable, field
from tests.differential.language.memory import Array
from tests.differential.language.statements import Assign, Block, Copy, If, Loop, Statement

INDEX_LIMIT = 400


def under(guard: Expression | None, *statements: Statement) -> Block:
    return (If(guard, statements),) if guard else statements


def define(scope: Scope, given: Expression, varies: Varies) -> Block:
    variable = Variable(given.type, scope.plan.name("v"))
    scope.variables.append((variable, varies))
    return scope.predictor.follow(Assign(variable, given))


def new_variable(scope: Scope) -> Block:
    varies = scope.variation()
    # A variable that starts out uniform may well end up varying.
    first = varies if scope.rng.chance(0.6) else scope.variation(varies)
    given = input_load(scope, first) if scope.rng.chance(0.4) else value(scope, scope.plan.type(), first)
    return define(scope, given, varies)


def polynomial(scope: Scope, ids: Ids) -> Block:
    """A costly function of the local IDs, which is mostly the same in every work-group."""
    rng, type = scope.rng, scope.rng.choice([FLOAT, FLOAT, DOUBLE])
    terms = [*rng.sample(ids.local, rng.randint(1, len(ids.local))), ids.arguments["many"]]
    terms += [ids.group] * rng.chance(0.15)
    total: Expression = convert(type, terms[0].to(INT).expression)
    for _ in range(rng.randint(5, 8)):
        factor = Constant(type, rng.randint(-12, 12) / 8 + 0.0625)
        total = apply("+", apply("*", total, factor), convert(type, rng.choice(terms).to(INT).expression))
    return *define(scope, total, Varies.ANYHOW), record(scope, scope.variables[-1][0].read())


def long_vectors(scope: Scope) -> Block:
    """Many operations in a row on a few long vectors."""
    rng, type = scope.rng, scope.plan.scalar_type().times(scope.rng.choice([8, 8, 16]))
    block = sum((define(scope, value(scope, type, Varies.ANYHOW, 1), Varies.ANYHOW) for _ in range(3)), ())
    vectors = [variable for variable, _ in scope.variables[-3:]]
    for _ in range(rng.randint(16, 30)):
        target, other = rng.sample(vectors, 2)
        block += (Assign(target, arithmetic(scope, target.read(), other.read())),)
    return *block, *(record(scope, each.read()) for each in vectors)


def assign(scope: Scope) -> Block:
    rng = scope.rng
    targets = [(variable, varies) for variable, varies in scope.variables if scope.control in varies]
    if not targets:
        return mix(scope)
    variable, varies = rng.choice(targets)
    type, varies = variable.type, scope.variation(varies)
    if type.length > 1 and rng.chance(0.4):
        elements = tuple(rng.sample(range(type.length), rng.choice([1, 2])))
        part = Elements(type.times(len(elements)), variable, elements)
        return (Assign(part, value(scope, part.type, varies)),)
    given = value(scope, type, varies, rng.choice([0, 1, 2]))
    if rng.chance(0.5):
        given = apply("^" if type.signed else "+", variable.read(), given)
    return (Assign(variable, given),)


def mix(scope: Scope) -> Block:
    """Mixes a constant into the digest, to record that this point was reached."""
    given = value(scope, scope.plan.scalar_type(), scope.variation(), scope.rng.choice([0, 0, 1]))
    return (record(scope, given),)


def record(scope: Scope, given: Expression) -> Assign:
    return Assign(scope.digest, digest(scope, given))


def set_index(scope: Scope) -> Block:
    """Defines or assigns a variable that is used as an index, so that linear values meet at joins."""
    targets = [(variable, varies) for variable, varies in scope.index_variables if scope.control in varies]
    is_new = not targets or scope.rng.chance(0.3)
    if is_new:
        variable = Variable(scope.rng.choice([INT, INT, UINT, LONG, ULONG]), scope.plan.name("j"))
        varies = scope.variation()
    else:
        variable, varies = scope.rng.choice(targets)
    given = confined(scope, index(scope, varies if scope.rng.chance(0.7) else scope.variation(varies)), 0, INDEX_LIMIT)
    if is_new:
        scope.index_variables.append((variable, varies))
        scope.indices.append((Bounded(variable.read(), 0, INDEX_LIMIT), varies))
    return scope.predictor.follow(Assign(variable, convert(variable.type, given.expression)))


def fill(scope: Scope, array: Array, first: Expression, step: Expression, varies: Varies) -> Block:
    """A loop that gives a value to every `step`th element, from `first`."""
    counter = Variable(INT, scope.plan.name("i"))
    seed = apply("*", convert(UINT, counter.read()), 29)
    seed = apply("+", seed, convert(UINT, index(scope, varies, 1).expression))
    body = tuple(
        Assign(field(array, counter.read(), at), adapt(scope, type, apply("+", seed, at)))
        for at, type in enumerate(array.record.fields)
    )
    advance = Assign(counter, apply("+", counter.read(), convert(INT, step)))
    loop = Loop(scope.plan.name("loop"), compare("<", counter.read(), array.length), body, (advance,))
    return Assign(counter, convert(INT, first)), loop


def new_private_array(scope: Scope) -> Block:
    rng, varies = scope.rng, scope.rng.choice([Varies.ANYHOW, scope.variation()])
    zeroed, record = rng.chance(0.25), scope.plan.record()
    length = rng.choice([1, 2, 3, 4] if record.tag else [2, 3, 4, 5, 8, 9] + [40] * zeroed)
    array = Array(scope.plan.name("p"), "private", record, 0, length - 1, fill="zeros" if zeroed else None)
    block = () if zeroed else fill(scope, array, Constant(INT, 0), Constant(INT, 1), varies)
    scope.private_arrays.append((array, varies))
    return block + (store_private(scope) if scope.control in varies else ())


def store_private(scope: Scope) -> Block:
    targets = [(array, varies) for array, varies in scope.private_arrays if scope.control in varies]
    if not targets:
        return new_private_array(scope)
    array, varies = scope.rng.choice(targets)
    at = index(scope, scope.variation(varies), 2)
    if array.record.tag and scope.rng.chance(0.4):
        source = scope.rng.choice([array, scope.plan.input(array.record, 0, 0)])
        to, origin = confined(scope, at, 0, array.high), confined(scope, index(scope, varies), 0, source.high)
        return (Copy(array, to.expression, source, origin.expression),)
    guard, place = locate(scope, array, at)
    return under(guard, Assign(place, value(scope, place.type, scope.variation(varies), 1)))


def exchange(scope: Scope) -> Block:
    """Puts two elements of a private array in order."""
    targets = [array for array, varies in scope.private_arrays if varies == Varies.ANYHOW]
    if not targets:
        return new_private_array(scope)
    array = scope.rng.choice(targets)
    places = [field(array, confined(scope, index(scope, Varies.ANYHOW, 1), 0, array.high).expression) for _ in range(2)]
    loads = sum((define(scope, place.read(), Varies.ANYHOW) for place in places), ())
    first, second = (variable.read() for variable, _ in scope.variables[-2:])
    keys = [adapt(scope, INT, each) for each in (first, second)]
    return *loads, If(compare(">", *keys), (Assign(places[0], second), Assign(places[1], first)))


def observe(scope: Scope, outer: Scope | None) -> Block:
    """Mixes into the digest what is about to go out of scope."""
    rng = scope.rng
    values = [each.read() for each, _ in scope.variables[len(outer.variables) if outer else 0 :]]
    values += [each.read() for each, _ in scope.index_variables[len(outer.index_variables) if outer else 0 :]]
    for array, _ in scope.private_arrays[len(outer.private_arrays) if outer else 0 :]:
        for varies in Varies.NOT, scope.variation():
            at = confined(scope, index(scope, varies, 1), 0, array.high).expression
            values.append(field(array, at, rng.randrange(len(array.record.fields))).read())
    return tuple(record(scope, each) for each in values)
