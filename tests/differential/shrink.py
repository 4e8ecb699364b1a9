"""Makes a failing case as small as it can be while it stays defined and fails in the same way."""

import dataclasses
import time
from collections.abc import Callable, Iterator
from functools import partial

from tests.differential.evaluator import Case, evaluate
from tests.differential.generator.cases import inert
from tests.differential.language.expressions import Constant, Expression
from tests.differential.language.kernel import Kernel
from tests.differential.language.statements import Statement, jumps_have_targets
from tests.differential.language.tree import Node, Undefined, find, substitute
from tests.differential.trial import Launch, Trial

Replacement = Node | tuple[Node, ...]


def shrink(case: Case, fails: Callable[[Trial], bool], seconds: float) -> Case:
    """Tries one change after another, the largest first, until none helps or the time is up."""
    deadline = time.monotonic() + seconds

    def adopt(candidates: Iterator[Case]) -> bool:
        nonlocal case
        for candidate in candidates:
            try:
                if time.monotonic() < deadline and jumps_have_targets(candidate.kernel) and fails(evaluate(candidate)):
                    case = candidate
                    return True
            except Undefined:
                pass
        return False

    def simplify(kind: type[Node], replacements: Callable[[Node], Iterator[Replacement]], last_first: bool) -> None:
        tried: set[Node] = set()
        position = 0
        while position < len(nodes := _nodes(case, kind, last_first)):
            node, replace = nodes[position], partial(_replaced, case, nodes[position])
            if node in tried or not adopt(map(replace, replacements(node))):
                tried.add(node)
                position += 1

    while True:
        before = case
        while adopt(_smaller_launches(case)):
            pass
        while adopt(_without_runs(case)):
            pass
        simplify(Statement, _simpler_statements, last_first=True)
        simplify(Expression, _simpler_expressions, last_first=False)
        if case is before:
            return case


def _nodes(case: Case, kind: type[Node], last_first: bool) -> list[Node]:
    """A later statement goes before an earlier one, since it may be all that uses the earlier one's result."""
    outermost = case.kernel.body[::-1] if last_first else case.kernel.body
    return list(dict.fromkeys(node for statement in outermost for node in find(statement, kind)))


def _replaced(case: Case, old: Node, new: Replacement) -> Case:
    return dataclasses.replace(case, kernel=substitute(case.kernel, old, new))


def _without_runs(case: Case) -> Iterator[Case]:
    """Removes a half, a quarter or an eighth of the kernel. Its last statement, which writes the digest, stays."""
    body = case.kernel.body
    for length in (length for length in (len(body) // 2, len(body) // 4, len(body) // 8) if length > 1):
        for end in range(len(body) - 1, length - 1, -length):
            yield dataclasses.replace(case, kernel=Kernel(body[: end - length] + body[end:]))


def _simpler_statements(statement: Node) -> Iterator[Replacement]:
    assert isinstance(statement, Statement)
    yield ()
    if stand_in := inert(statement):
        yield stand_in
    yield from filter(None, statement.blocks())


def _simpler_expressions(expression: Node) -> Iterator[Replacement]:
    assert isinstance(expression, Expression)
    if isinstance(expression, Constant):
        return
    yield Constant(expression.type, 1)
    yield Constant(expression.type, 0)
    yield from [
        part
        for part in find(expression, Expression)[1:]
        if part.type == expression.type and not isinstance(part, Constant)
    ][:4]


def _smaller_launches(case: Case) -> Iterator[Case]:
    launches = case.launches
    if len(launches) > 1:
        yield from (dataclasses.replace(case, launches=(launch,)) for launch in launches)
    for at, launch in enumerate(launches):
        for smaller in _smaller(launch):
            yield dataclasses.replace(case, launches=(*launches[:at], smaller, *launches[at + 1 :]))


def _smaller(launch: Launch) -> Iterator[Launch]:
    if any(launch.offset):
        yield dataclasses.replace(launch, offset=(0,) * len(launch.offset))
    if max(launch.groups) > 1:
        yield dataclasses.replace(launch, groups=(1,) * len(launch.groups))
    size = launch.local_size
    for at, count in enumerate(size):
        if count > 1:
            yield dataclasses.replace(launch, local_size=(*size[:at], (count + 1) // 2, *size[at + 1 :]))
