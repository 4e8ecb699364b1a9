"""Helper functions and the kernel, with the declarations that their statements need."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.cuda import to_cuda
from tests.differential.language.datatypes import UINT
from tests.differential.language.dialect import Language
from tests.differential.language.expressions import Expression, Query
from tests.differential.language.lvalues import Variable
from tests.differential.language.memory import Array
from tests.differential.language.ordering import SUB_GROUP_SIZE
from tests.differential.language.statements import Block, Execution, Statement, execute, indented
from tests.differential.language.tree import Node, Undefined, find
from tests.differential.language.workitem import WorkItem


@dataclass(frozen=True, eq=False)
class Routine(Node):
    body: Block

    @cached_property
    def arrays(self) -> list[Array]:
        """The arrays that it uses, itself or through calls. All of them belong to the kernel."""
        return find(self, Array)

    @cached_property
    def fixed(self) -> list[Variable]:
        return [variable for variable in find(self, Variable) if variable.fixed]

    @cached_property
    def own(self) -> list[Variable]:
        """Its variables that are not fixed."""
        theirs = {own for child in self.children() for called in find(child, Function) for own in called.own}
        return [variable for variable in find(self, Variable) if not variable.fixed and variable not in theirs]

    def definition(self, head: str, parameters: list[str], declarations: list[str]) -> Iterator[str]:
        yield f"{head}({', '.join(parameters) or 'void'}) {{"
        yield from (f"    {declaration};" for declaration in declarations)
        yield from indented(self.body)
        yield "}"


def _declared(variables: list[Variable]) -> list[str]:
    return [f"{variable.type} {variable}" for variable in variables]


@dataclass(frozen=True, eq=False)
class Function(Routine):
    """A helper function, which returns a uint."""

    name: str
    parameters: tuple[Variable, ...]
    attributes: str

    def lines(self, language: Language) -> Iterator[str]:
        pointers = [array.pointer() + array.name for array in self.arrays]
        return self.definition(
            f"{'__device__ ' * (language is Language.CUDA)}{self.attributes}{UINT} {self.name}",
            _declared([*self.parameters, *self.fixed]) + pointers,
            _declared([variable for variable in self.own if variable not in self.parameters]),
        )


@dataclass(frozen=True, eq=False)
class Call(Statement):
    result: Variable
    function: Function
    arguments: tuple[Expression, ...]

    def lines(self) -> Iterator[str]:
        function = self.function
        arguments = [argument.bare() for argument in self.arguments]
        arguments += [variable.name for variable in function.fixed] + [array.name for array in function.arrays]
        yield f"{self.result} = {function.name}({', '.join(arguments)});"

    def execute(self, item: WorkItem) -> Execution:
        function, callers = self.function, item.variables
        values = [argument.evaluate(item) for argument in self.arguments]
        item.variables = {variable: variable.load(item) for variable in function.fixed}
        item.variables.update(zip(function.parameters, values, strict=True))
        if not (yield from execute(function.body, item)):
            raise Undefined(f"{function.name} returns nothing")
        item.variables = callers
        self.result.store(item, item.passed)
        return None


@dataclass(frozen=True, eq=False)
class Argument(Variable):
    """One of the kernel's integer arguments."""


@dataclass(frozen=True, eq=False)
class Kernel(Routine):
    """Its parameters are its buffers, then its arguments."""

    @property
    def buffers(self) -> list[Array]:
        return [array for array in self.arrays if array.is_argument]

    @property
    def arguments(self) -> list[Variable]:
        return [variable for variable in self.fixed if isinstance(variable, Argument)]

    def source(self, language: Language) -> str:
        is_cuda = language is Language.CUDA
        lines = [] if is_cuda else ["#pragma OPENCL FP_CONTRACT OFF"]
        lines += dict.fromkeys(array.record.definition() for array in self.arrays if array.record.tag)
        # A function has more functions under it than any that it calls.
        for function in sorted(find(self, Function), key=lambda function: len(find(function, Function))):
            lines += function.lines(language)
        if not is_cuda and self._observes_sub_groups():
            lines.append(f"__attribute__((intel_reqd_sub_group_size({SUB_GROUP_SIZE})))")

        parameters = [f"{array.pointer()}{array.qualifier}{array.name}" for array in self.buffers]
        declarations = _declared([variable for variable in self.fixed + self.own if variable not in self.arguments])
        for array in self.arrays:
            if not array.is_argument:
                declarations.append("__shared__ " * (is_cuda and array.space == "local") + array.declaration())
            elif array.low:
                declarations.append(f"{array.name} += {-array.low}")
        lines += self.definition("kernel void k", parameters + _declared(self.arguments), declarations)
        source = "\n".join(lines) + "\n"
        return to_cuda(source) if is_cuda else source

    def _observes_sub_groups(self) -> bool:
        return (
            bool(find(self, Collective))
            or any(barrier.of_sub_group for barrier in find(self, Barrier))
            or any("sub_group" in query.call for query in find(self, Query))
        )
