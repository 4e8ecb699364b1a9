"""Immutable trees: walking them, and making changed copies."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar


@dataclass(frozen=True, eq=False)
class Node:
    """Its children are the nodes in its fields, alone or in tuples. A node may have several parents."""

    def children(self) -> Iterator["Node"]:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            yield from (child for child in (value if isinstance(value, tuple) else [value]) if isinstance(child, Node))


Kind = TypeVar("Kind")
Root = TypeVar("Root", bound=Node)


class Undefined(Exception):
    """The kernel has no single right result. `node` is the smallest part that could be taken out."""

    def __init__(self, reason: str, node: Node | None = None) -> None:
        super().__init__(reason)
        self.node = node

    def blame(self, node: Node) -> "Undefined":
        self.node = self.node or node
        return self


def find(root: Node, kind: type[Kind]) -> list[Kind]:
    """Every node of this kind in the tree, once, with parents before their children."""
    seen: dict[Node, None] = {}

    def visit(node: Node) -> None:
        if node not in seen:
            seen[node] = None
            for child in node.children():
                visit(child)

    visit(root)
    return [node for node in seen if isinstance(node, kind)]


def substitute(root: Root, old: Node, new: Node | tuple[Node, ...]) -> Root:
    """The tree with `new` wherever `old` was. A tuple is spliced into the tuple that held `old`."""
    copies: dict[Node, Any] = {old: new}

    def copy(value: Any) -> Any:
        if isinstance(value, tuple):
            items = [copy(item) for item in value]
            return tuple(part for item in items for part in (item if isinstance(item, tuple) else [item]))
        if not isinstance(value, Node):
            return value
        if value not in copies:
            fields = {field.name: copy(getattr(value, field.name)) for field in dataclasses.fields(value)}
            unchanged = all(item == getattr(value, name) for name, item in fields.items())
            copies[value] = value if unchanged else type(value)(**fields)
        return copies[value]

    result: Root = copy(root)
    return result
