"""What the generator may use at a point in a kernel, and how work-items differ there."""

import dataclasses
from dataclasses import dataclass, field
from enum import Flag
from typing import Any

from tests.differential.generator.bounded import Bounded
from tests.differential.generator.plan import Plan, Rng
from tests.differential.generator.predictor import ValuePredictor
from tests.differential.language.expressions import Expression
from tests.differential.language.kernel import Call
from tests.differential.language.lvalues import Variable
from tests.differential.language.memory import Array
from tests.differential.language.statements import Block, Jump


class Varies(Flag):
    """The IDs on which something may depend, within a group. `a in b` means that a varies no more than b."""

    NOT = 0
    X = 1
    Y = 2
    Z = 4
    SUB_GROUP = 8
    ANYHOW = 15


@dataclass(frozen=True)
class Share:
    """An array in which each work-item has `slots` elements of its own, from `start`, if it passes `guard`."""

    array: Array
    start: Bounded
    slots: int
    guard: Expression | None = None


@dataclass(frozen=True)
class Tile:
    """The `length` elements of an array, from `start`, that belong to a group. The last is no work-item's own."""

    array: Array
    start: Bounded | None
    length: int


@dataclass
class Scope:
    plan: Plan
    predictor: ValuePredictor
    digest: Variable
    """The variable that accumulates every value, and is written out at the end."""
    leave: Block
    """The statements that return from this function."""
    returns: Varies
    """How the conditions of a return may vary."""
    control: Varies = Varies.NOT
    """How the conditions under which this point is reached may vary."""
    depth: int = 0
    in_function: bool = False
    variables: list[tuple[Variable, Varies]] = field(default_factory=list)
    indices: list[tuple[Bounded, Varies]] = field(default_factory=list)
    """The IDs, arguments and variables whose range is known."""
    index_variables: list[tuple[Variable, Varies]] = field(default_factory=list)
    """The index variables that may be assigned."""
    private_arrays: list[tuple[Array, Varies]] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    frozen_tiles: list[Tile] = field(default_factory=list)
    """The tiles that no work-item writes here, so that any may read them."""
    jumps: list[tuple[Jump, Varies]] = field(default_factory=list)
    """The available jumps, each with how its condition may vary."""
    calls: list[tuple[Call, Varies]] = field(default_factory=list)
    """Earlier calls, whose functions may be called again."""

    @property
    def rng(self) -> Rng:
        return self.plan.rng

    def nested(self, control: Varies = Varies.NOT, **changes: Any) -> "Scope":
        """An inner scope. What it adds is not seen outside."""
        copies: dict[str, Any] = {name: list(value) for name, value in vars(self).items() if isinstance(value, list)}
        return dataclasses.replace(self, control=self.control | control, depth=self.depth + 1, **(copies | changes))

    def variation(self, limit: Varies = Varies.ANYHOW) -> Varies:
        """A random way to vary, within a limit."""
        dimensions = self.plan.dimensions
        weights = {
            Varies.NOT: 3,
            Varies.X: 3,
            Varies.Y: 3 * (dimensions > 1),
            Varies.X | Varies.Y: 2 * (dimensions > 1),
            Varies.Z: dimensions > 2,
            Varies.SUB_GROUP: 4 * any(varies == Varies.SUB_GROUP for _, varies in self.indices),
            Varies.ANYHOW: 5,
        }
        return self.rng.weighted({varies: weight for varies, weight in weights.items() if varies in limit})
