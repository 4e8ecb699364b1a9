"""Assignments and control flow.

A statement is executed as a Python generator. It yields where the work-item must wait for others, and returns the
jump that leaves it, if any.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from tests.differential.language.expressions import Expression
from tests.differential.language.lvalues import Lvalue
from tests.differential.language.memory import Array
from tests.differential.language.tree import Node, Undefined
from tests.differential.language.workitem import WorkItem

Execution = Generator["Statement", None, "Statement | None"]


@dataclass(frozen=True, eq=False)
class Statement(Node):
    def lines(self) -> Iterator[str]:
        raise NotImplementedError

    def execute(self, item: WorkItem) -> Execution:
        raise NotImplementedError

    def blocks(self) -> list["Block"]:
        """The statements inside it."""
        return []


Block = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Simple(Statement):
    """A statement that neither waits nor jumps."""

    def perform(self, item: WorkItem) -> None:
        raise NotImplementedError


def indented(block: Block) -> Iterator[str]:
    return (f"    {line}" for statement in block for line in statement.lines())


def execute(block: Block, item: WorkItem) -> Execution:
    for statement in block:
        try:
            if isinstance(statement, Simple):
                statement.perform(item)
            elif jump := (yield from statement.execute(item)):
                return jump
        except Undefined as error:
            raise error.blame(statement) from None
    return None


def _burn_fuel(item: WorkItem) -> None:
    item.fuel -= 1
    if item.fuel < 0:
        raise Undefined("a loop runs for too long")


@dataclass(frozen=True, eq=False)
class Assign(Simple):
    place: Lvalue
    value: Expression

    def __str__(self) -> str:
        return self.place.assignment(self.value.bare())

    def lines(self) -> Iterator[str]:
        yield f"{self};"

    def perform(self, item: WorkItem) -> None:
        self.place.store(item, self.value.evaluate(item))


@dataclass(frozen=True, eq=False)
class Copy(Simple):
    """Assigns a whole struct."""

    to: Array
    to_index: Expression
    source: Array
    source_index: Expression

    def lines(self) -> Iterator[str]:
        yield f"{self.to.name}[{self.to_index.bare()}] = {self.source.name}[{self.source_index.bare()}];"

    def perform(self, item: WorkItem) -> None:
        record = self.to.record
        to, source = (index.evaluate(item) * record.size for index in (self.to_index, self.source_index))
        for type, offset in zip(record.fields, record.offsets, strict=False):
            value = item.memories[self.source].load(type, source + offset, item.moment)
            item.memories[self.to].store(type, to + offset, value, item.moment)


@dataclass(frozen=True, eq=False)
class Jump(Statement):
    """`break`, `continue` or `goto`, with the label of the loop, switch or section that it means."""

    keyword: str
    label: str

    def lines(self) -> Iterator[str]:
        yield f"goto {self.label};" if self.keyword == "goto" else f"{self.keyword};"

    def execute(self, item: WorkItem) -> Execution:
        yield from ()
        return self


@dataclass(frozen=True, eq=False)
class Return(Statement):
    value: Expression | None = None

    def lines(self) -> Iterator[str]:
        yield f"return {self.value.bare()};" if self.value else "return;"

    def execute(self, item: WorkItem) -> Execution:
        yield from ()
        item.passed = self.value.evaluate(item) if self.value else None
        return self


@dataclass(frozen=True, eq=False)
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block = ()

    def blocks(self) -> list[Block]:
        return [self.then, self.otherwise]

    def lines(self) -> Iterator[str]:
        yield f"if ({self.condition.bare()}) {{"
        yield from indented(self.then)
        if self.otherwise:
            yield "} else {"
            yield from indented(self.otherwise)
        yield "}"

    def execute(self, item: WorkItem) -> Execution:
        return execute(self.then if self.condition.evaluate(item) else self.otherwise, item)


@dataclass(frozen=True, eq=False)
class Loop(Statement):
    label: str
    condition: Expression
    body: Block
    steps: tuple[Assign, ...] = ()
    """What a `for` loop does between iterations. Without any, it is a `while` loop."""
    tests_last: bool = False
    """Whether it is a `do` loop, which has no steps."""

    def blocks(self) -> list[Block]:
        return [self.body]

    def lines(self) -> Iterator[str]:
        condition = self.condition.bare()
        if self.tests_last:
            yield "do {"
        else:
            yield (
                f"for (; {condition}; {', '.join(map(str, self.steps))}) {{"
                if self.steps
                else f"while ({condition}) {{"
            )
        yield from indented(self.body)
        yield f"}} while ({condition});" if self.tests_last else "}"

    def execute(self, item: WorkItem) -> Execution:
        going = self.tests_last or self.condition.evaluate(item)
        while going:
            if jump := (yield from execute(self.body, item)):
                if not (isinstance(jump, Jump) and jump.label == self.label):
                    return jump
                if jump.keyword == "break":
                    break
            for step in self.steps:
                step.perform(item)
            _burn_fuel(item)
            going = self.condition.evaluate(item)
        return None


@dataclass(frozen=True, eq=False)
class Section(Node):
    """Statements under a label, which fall through to the next section."""

    label: str
    body: Block

    def lines(self) -> Iterator[str]:
        yield f"{self.label}:" + ";" * (not self.body)
        yield from indented(self.body)


@dataclass(frozen=True, eq=False)
class Sectioned(Statement):
    sections: tuple[Section, ...]

    def blocks(self) -> list[Block]:
        return [section.body for section in self.sections]

    def lines(self) -> Iterator[str]:
        return (line for section in self.sections for line in section.lines())

    def position(self, label: str) -> int | None:
        return next((at for at, section in enumerate(self.sections) if section.label == label), None)

    def execute_from(self, start: int, item: WorkItem) -> Execution:
        return execute(tuple(statement for block in self.blocks()[start:] for statement in block), item)


@dataclass(frozen=True, eq=False)
class Switch(Sectioned):
    """Its sections' labels are `case N` and `default`."""

    label: str
    value: Expression

    def lines(self) -> Iterator[str]:
        yield f"switch ({self.value.bare()}) {{"
        yield from super().lines()
        yield "}"

    def execute(self, item: WorkItem) -> Execution:
        start = self.position(f"case {self.value.evaluate(item)}")
        if start is None and (start := self.position("default")) is None:
            return None
        jump = yield from self.execute_from(start, item)
        return None if isinstance(jump, Jump) and jump.label == self.label else jump


@dataclass(frozen=True, eq=False)
class Labelled(Sectioned):
    """Sections that `goto` one another, from any depth. They can form any graph, irreducible ones too."""

    def execute(self, item: WorkItem) -> Execution:
        jump = yield from self.execute_from(0, item)
        while isinstance(jump, Jump) and (start := self.position(jump.label)) is not None:
            _burn_fuel(item)
            jump = yield from self.execute_from(start, item)
        return jump


def jumps_have_targets(node: Node, labels: frozenset[str] = frozenset()) -> bool:
    if isinstance(node, Jump):
        return node.label in labels
    if isinstance(node, Loop | Switch):
        labels |= {node.label}
    elif isinstance(node, Labelled):
        labels |= {section.label for section in node.sections}
    return all(jumps_have_targets(child, labels) for child in node.children() if not isinstance(child, Expression))
