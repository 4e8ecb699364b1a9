"""What one work-item knows while it is evaluated."""

from dataclasses import dataclass

from tests.differential.language.datatypes import Value
from tests.differential.language.memory import Array, Memory, Moment
from tests.differential.language.tree import Node

SUB_GROUP_SIZE = 32


@dataclass
class WorkItem:
    queries: dict[str, int]
    """The value of each work-item function, by the text of its call."""
    variables: dict[Node, Value]
    memories: dict[Array, Memory]
    moment: Moment
    fuel: int = 400
    """The backward jumps that are left, so that an endless loop ends."""
    passed: Value = None
    """A function's result on its way to the caller, or a sub-group function's operands or result."""
