"""The statements at which a work-item waits for others: barriers and sub-group functions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from tests.differential.language.datatypes import Value
from tests.differential.language.expressions import Expression
from tests.differential.language.lvalues import Variable
from tests.differential.language.operations import OPERATIONS
from tests.differential.language.statements import Execution, Statement
from tests.differential.language.tree import Undefined
from tests.differential.language.workitem import WorkItem


@dataclass(frozen=True, eq=False)
class Barrier(Statement):
    of_sub_group: bool = False

    def lines(self) -> Iterator[str]:
        yield f"{'sub_group_' * self.of_sub_group}barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"

    def execute(self, item: WorkItem) -> Execution:
        yield self
        return None


@dataclass(frozen=True, eq=False)
class Collective(Statement):
    """`result = sub_group_NAME(operands)`, on integers."""

    result: Variable
    name: str
    operands: tuple[Expression, ...]

    def lines(self) -> Iterator[str]:
        call = f"sub_group_{self.name}({', '.join(operand.bare() for operand in self.operands)})"
        yield f"{self.result} = {call}{' != 0' * (self.name in ('any', 'all'))};"

    def execute(self, item: WorkItem) -> Execution:
        item.passed = [operand.evaluate(item) for operand in self.operands]
        yield self
        self.result.store(item, item.passed)
        return None

    def results(self, operands: list[list[Value]]) -> list[Value]:
        """Each work-item's result, from each work-item's operands."""
        values, type = [own[0] for own in operands], self.result.type
        if self.name in ("any", "all"):
            return [int({"any": any, "all": all}[self.name](values))] * len(values)
        if self.name in ("broadcast", "shuffle"):
            lanes = [own[1] for own in operands]
            if max(lanes) >= len(values) or (self.name == "broadcast" and len(set(lanes)) > 1):
                raise Undefined("there is no such work-item in the sub-group", self)
            return [values[lane] for lane in lanes]
        form, _, operation = self.name.rpartition("_")
        function = OPERATIONS["+" if operation == "add" else operation]
        scan = list(accumulate(values, lambda a, b: function(type, a, b)))
        identity = {"add": 0, "min": type.high, "max": type.low}[operation]
        forms = {"reduce": scan[-1:] * len(scan), "scan_inclusive": scan, "scan_exclusive": [identity, *scan[:-1]]}
        return forms[form]
