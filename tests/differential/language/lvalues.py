"""Lvalues: variables, their elements, and parts of arrays."""

from dataclasses import dataclass

from tests.differential.language.datatypes import Type, Value
from tests.differential.language.expressions import Expression, selector
from tests.differential.language.memory import Array
from tests.differential.language.tree import Node, Undefined
from tests.differential.language.workitem import WorkItem


@dataclass(frozen=True, eq=False)
class Lvalue(Node):
    type: Type

    def __str__(self) -> str:
        raise NotImplementedError

    def load(self, item: WorkItem) -> Value:
        raise NotImplementedError

    def store(self, item: WorkItem, value: Value) -> None:
        raise NotImplementedError

    def assignment(self, value: str) -> str:
        return f"{self} = {value}"

    def read(self) -> Expression:
        return Read(self.type, self)


@dataclass(frozen=True, eq=False)
class Read(Expression):
    place: Lvalue

    def __str__(self) -> str:
        return str(self.place)

    def evaluate(self, item: WorkItem) -> Value:
        try:
            return self.place.load(item)
        except Undefined as error:
            raise error.blame(self) from None


@dataclass(frozen=True, eq=False)
class Variable(Lvalue):
    name: str
    fixed: bool = False
    """Whether it belongs to the kernel and is set once. A function that uses it gets it as a parameter."""

    def __str__(self) -> str:
        return self.name

    def load(self, item: WorkItem) -> Value:
        try:
            return item.variables[self]
        except KeyError:
            raise Undefined(f"{self} is read before it is written") from None

    def store(self, item: WorkItem, value: Value) -> None:
        item.variables[self] = value


@dataclass(frozen=True, eq=False)
class Elements(Lvalue):
    """Some distinct elements of a vector variable. They are only ever assigned."""

    vector: Variable
    elements: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.vector}{selector(self.elements)}"

    def store(self, item: WorkItem, value: Value) -> None:
        vector = list(self.vector.load(item))
        for at, element in zip(self.elements, value if self.type.length > 1 else [value], strict=True):
            vector[at] = element
        self.vector.store(item, tuple(vector))


@dataclass(frozen=True, eq=False)
class InArray(Lvalue):
    array: Array
    index: Expression

    def address(self, item: WorkItem) -> int:
        raise NotImplementedError

    def load(self, item: WorkItem) -> Value:
        return item.memories[self.array].load(self.type, self.address(item), item.moment)

    def store(self, item: WorkItem, value: Value) -> None:
        item.memories[self.array].store(self.type, self.address(item), value, item.moment)


@dataclass(frozen=True, eq=False)
class Field(InArray):
    """An element of an array, or a field of one if it is a struct."""

    field: int

    def __str__(self) -> str:
        return f"{self.array.name}[{self.index.bare()}]" + (f".f{self.field}" if self.array.record.tag else "")

    def address(self, item: WorkItem) -> int:
        record = self.array.record
        return int(self.index.evaluate(item)) * record.size + record.offsets[self.field]


def field(array: Array, index: Expression, number: int = 0) -> Field:
    return Field(array.record.fields[number], array, index, number)


@dataclass(frozen=True, eq=False)
class View(InArray):
    """An array's memory as any type, with an index that counts that type. Only private bytes need no `punned`."""

    def __str__(self) -> str:
        if self.array.record.fields == (self.type,):
            return f"{self.array.name}[{self.index.bare()}]"
        return f"(({self.array.pointer(self.type)}){self.array.name})[{self.index.bare()}]"

    def address(self, item: WorkItem) -> int:
        if not self.array.punned and (self.array.space != "private" or self.type.size > 1):
            raise Undefined(f"{self.array.name} is not declared for type puns")
        return int(self.index.evaluate(item)) * self.type.size

    def load(self, item: WorkItem) -> Value:
        value = super().load(item)
        if self.type.floating:
            for element in value if self.type.length > 1 else [value]:
                self.type.element.result(element)  # Arbitrary bits may be a NaN or a subnormal number.
        return value


@dataclass(frozen=True, eq=False)
class Packed(InArray):
    """`vload` and `vstore`, with an index that counts scalars or, if it is `scaled`, vectors."""

    scaled: bool = False

    def __str__(self) -> str:
        return f"vload{self.type.length}({self._where()})"

    def assignment(self, value: str) -> str:
        return f"vstore{self.type.length}({value}, {self._where()})"

    def address(self, item: WorkItem) -> int:
        return int(self.index.evaluate(item)) * (self.type if self.scaled else self.type.element).size

    def _where(self) -> str:
        return f"{self.index.bare()}, {self.array.name}" if self.scaled else f"0, {self.array.name} + {self.index}"
