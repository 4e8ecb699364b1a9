"""Arrays, and their contents during an evaluation, which notice races and reads of what was never written."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import accumulate

from tests.differential.language.datatypes import Type, Value
from tests.differential.language.ordering import Moment
from tests.differential.language.tree import Node, Undefined
from tests.differential.trial import Buffer, Fill

PUN_ALIGNMENT = 16


@dataclass(frozen=True, eq=False)
class Record:
    """An array's element: one value, or a struct whose fields leave no padding."""

    fields: tuple[Type, ...]
    tag: str | None = None

    def __str__(self) -> str:
        return self.tag or str(self.fields[0])

    @cached_property
    def offsets(self) -> list[int]:
        return [0, *accumulate(field.size for field in self.fields)]

    @cached_property
    def size(self) -> int:
        return self.offsets[-1]

    @property
    def floating(self) -> bool:
        return any(field.floating for field in self.fields)

    def definition(self) -> str:
        return f"typedef struct {{ {' '.join(f'{type} f{n};' for n, type in enumerate(self.fields))} }} {self.tag};"


@dataclass(frozen=True, eq=False)
class Array(Node):
    """Its indices run from `low` to `high`. Only a kernel argument's may start below 0."""

    name: str
    space: str
    record: Record
    low: int
    high: int
    read_only: bool = False
    fill: Fill | None = None
    """The initial contents, if they matter. A private array can have only zeros, and a local one nothing."""
    qualifier: str = ""
    """The qualifiers of a kernel argument's pointer."""
    punned: bool = False
    """Whether it is also accessed as other types, of up to PUN_ALIGNMENT bytes."""

    @property
    def is_argument(self) -> bool:
        return self.space in ("global", "constant")

    @property
    def length(self) -> int:
        return self.high - self.low + 1

    def pointer(self, element: object = None) -> str:
        return f"{self.space} {'const ' * self.read_only}{element or self.record} *"

    def declaration(self) -> str:
        """The declaration of an array that is not an argument."""
        alignment = f" __attribute__((aligned({PUN_ALIGNMENT})))" * self.punned
        initialiser = " = {0}" * (self.fill == "zeros")
        return f"{self.space} {self.record} {self.name}[{self.length}]{alignment}{initialiser}"

    def buffer(self) -> Buffer:
        fill: Fill = self.fill or ("floats" if self.record.floating else "bits")
        return Buffer(self.name, self.length * self.record.size, self.record.size, self.low, fill)


class Access(Enum):
    READ = 1
    WRITE = 2
    UPDATE = 3
    """One of several atomic operations whose order does not matter."""


class Memory:
    def __init__(self, array: Array) -> None:
        size = array.length * array.record.size
        self.array = array
        self.data = bytearray(array.buffer().contents() if array.is_argument else size)
        self._unwritten = None if array.is_argument or array.fill else bytearray(b"\1" * size)
        self._shared = array.space != "private" and not array.read_only
        self._start = array.low * array.record.size
        # For each scalar: who has accessed it, by kind. Accesses of one kind do not race, and
        # neither do writes of one value, so a write's kind is its bytes.
        self._history: dict[int, dict[Access | bytes, set[Moment]]] = defaultdict(lambda: defaultdict(set))

    def load(self, type: Type, address: int, moment: Moment, access: Access = Access.READ) -> Value:
        offset = self._offset(type, address)
        if self._unwritten and 1 in self._unwritten[offset : offset + type.size]:
            raise Undefined(f"{self.array.name} is read before it is written")
        self._note(type, offset, moment, access)
        return type.decode(self.data, offset)

    def store(self, type: Type, address: int, value: Value, moment: Moment, access: Access = Access.WRITE) -> None:
        offset = self._offset(type, address)
        self.data[offset : offset + type.size] = type.encode(value)
        if self._unwritten:
            self._unwritten[offset : offset + type.size] = bytes(type.size)
        self._note(type, offset, moment, access)

    def _offset(self, type: Type, address: int) -> int:
        if not 0 <= address - self._start <= len(self.data) - type.size:
            raise Undefined(f"an index of {self.array.name} is out of range")
        return address - self._start

    def _note(self, type: Type, offset: int, moment: Moment, access: Access) -> None:
        if not self._shared:
            return
        step = 1 if self.array.punned else type.element.size
        for at in range(offset, offset + type.size, step):
            history = self._history[at]
            kind = bytes(self.data[at : at + step]) if access is Access.WRITE else access
            for other, moments in history.items():
                if other != kind and not all(earlier.precedes(moment) for earlier in moments):
                    raise Undefined(f"a race on {self.array.name}")
            history[kind].add(moment)
