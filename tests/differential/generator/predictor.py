"""Predicts the values that a few work-items will have, so that conditions can be made divergent."""

import contextlib

from tests.differential.evaluator import points, queries
from tests.differential.generator.plan import Plan
from tests.differential.language.datatypes import Value
from tests.differential.language.expressions import Expression
from tests.differential.language.memory import Array, Memory
from tests.differential.language.ordering import Moment
from tests.differential.language.statements import Assign
from tests.differential.language.tree import Node, Undefined
from tests.differential.language.workitem import WorkItem

ITEMS = 8


class _Memories(dict[Array, Memory]):
    def __missing__(self, array: Array) -> Memory:
        return self.setdefault(array, Memory(array))


class ValuePredictor:
    """This follows each variable's first value, and ignores control flow."""

    def __init__(self, plan: Plan) -> None:
        launch, memories = plan.launches[-1], _Memories()
        group = list(queries(launch, plan.rng.choice(list(points(launch.groups)))))
        arguments: dict[Node, Value] = {variable: launch.arguments[name] for name, variable in plan.arguments.items()}
        self._items = [
            WorkItem(each, {**arguments}, memories, Moment(0, 0), plan.language)
            for each in plan.rng.sample(group, min(len(group), ITEMS))
        ]

    def follow(self, *assignments: Assign) -> tuple[Assign, ...]:
        """Returns the assignments."""
        for item in self._items:
            for assignment in assignments:
                with contextlib.suppress(Undefined):
                    assignment.perform(item)
        return assignments

    def values(self, expression: Expression) -> list[Value]:
        """The predicted values of an expression, or none if they are not known."""
        try:
            return [expression.evaluate(item) for item in self._items]
        except Undefined:
            return []
