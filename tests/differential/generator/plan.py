"""What is decided once for a kernel: its features, its launches, its arguments and its inputs."""

import itertools
import math
import random
from collections.abc import Mapping, Sequence
from enum import Flag, auto
from typing import TypeVar

from tests.differential.language import datatypes
from tests.differential.language.datatypes import DOUBLE, FLOAT, INT, INTEGERS, UINT, Type
from tests.differential.language.dialect import Language, Platform
from tests.differential.language.kernel import Argument
from tests.differential.language.memory import Array, Record
from tests.differential.trial import Launch

Option = TypeVar("Option")

SPECIALISED_SIZES = 4
"""Keel compiles a kernel for each of its first local sizes, and has one generic variant for the rest."""
MOST_ITEMS = 140
LOCAL_SIZES: dict[int, Sequence[tuple[int, ...]]] = {
    1: [(n,) for n in (1, 2, 3, 5, 7, 8, 12, 16, 17, 24, 31, 32, 33, 37, 48, 64, 65, 70, 96, 128, 131)],
    2: [(1, 9), (1, 32), (2, 2), (2, 16), (3, 5), (3, 13), (4, 4), (4, 9), (4, 16), (5, 7), (7, 3), (8, 1), (8, 3)]
    + [(8, 8), (9, 4), (11, 6), (16, 2), (16, 4), (16, 5), (17, 3), (32, 2), (32, 3), (33, 2), (64, 2)],
    3: [(1, 1, 5), (1, 4, 3), (2, 2, 2), (2, 8, 2), (3, 3, 3), (4, 4, 2), (4, 4, 4), (5, 3, 2), (7, 2, 3), (8, 1, 4)]
    + [(8, 4, 2), (16, 2, 2), (17, 2, 2), (32, 1, 2)],
}
OFFSETS = 0, 1, 3, 16, 29, 250, 32760, 2**31 - 5, 2**32 - 5
ARGUMENTS = {"few": (0, 3), "some": (0, 5), "many": (0, 40), "stride": (1, 4), "step": (-2, 3)}
"""The range of each of a kernel's arguments."""
HALF_LAPS = {"there": (2**31 - 2, 2**31 - 1), "back": (2**31 - 2, 2**31 - 1)}
"""Two more arguments, whose sum wraps a 32-bit value once around its range."""


class Feature(Flag):
    """Each kernel has a few at random, since a kernel with all of them is slow, and one bug can hide another."""

    BARRIERS = auto()
    DIVERGENT_BARRIERS = auto()
    EARLY_RETURNS = auto()
    GOTOS = auto()
    SWITCHES = auto()
    FUNCTIONS = auto()
    PRIVATE_ARRAYS = auto()
    STRUCTS = auto()
    VECTORS = auto()
    NARROW_INTEGERS = auto()
    LONG_INTEGERS = auto()
    FLOATS = auto()
    ATOMICS = auto()
    POLLING = auto()
    SUB_GROUPS = auto()
    GENERIC_VARIANT = auto()
    PUNS = auto()
    FLAGS = auto()
    EXTREME_LOOPS = auto()
    SATURATION = auto()


CHANCES = {
    Feature.BARRIERS: 0.55,
    Feature.DIVERGENT_BARRIERS: 0.25,
    Feature.EARLY_RETURNS: 0.3,
    Feature.ATOMICS: 0.35,
    Feature.SUB_GROUPS: 0.25,
    Feature.GENERIC_VARIANT: 0.12,
    Feature.POLLING: 0.65,
    Feature.PUNS: 0.4,
    Feature.FLAGS: 0.3,
    Feature.EXTREME_LOOPS: 0.3,
}
LANGUAGE_CHANCES = {
    Language.OPENCL: {Feature.SATURATION: 0.0},
    Language.CUDA: {Feature.VECTORS: 0.0, Feature.SUB_GROUPS: 0.6},
}


class Rng(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, options: Mapping[Option, float]) -> Option:
        return self.choices(list(options), list(options.values()))[0]


class Plan:
    def __init__(self, rng: Rng, language: Language, platform: Platform) -> None:
        self.rng, self.language, self.platform = rng, language, platform
        self.features, chances = Feature(0), CHANCES | LANGUAGE_CHANCES[language]
        for feature in Feature:
            if rng.chance(chances.get(feature, 0.45)):
                self.features |= feature
        if platform is not Platform.CPU:
            self.features &= ~Feature.DIVERGENT_BARRIERS
        if platform is Platform.PEER:
            self.features &= ~(Feature.PUNS | Feature.FLAGS)
            if self.has(Feature.BARRIERS | Feature.SUB_GROUPS):
                self.features &= ~Feature.POLLING
        self.dimensions = rng.weighted({1: 4, 2: 5, 3: 2})
        self.launches = self._launches()
        self.arguments = {name: Argument(INT, name, True) for name in ARGUMENTS | HALF_LAPS}
        self.statements_left = rng.randint(6, 26)
        self._numbers = itertools.count()
        self._inputs: dict[tuple[object, ...], Array] = {}
        self.structs = [self._struct() for _ in range(2)] if self.has(Feature.STRUCTS) else []

    def has(self, features: Feature) -> bool:
        """Whether it has any of these."""
        return bool(self.features & features)

    def name(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def scalar_type(self, integer: bool = False) -> Type:
        narrow, long = self.has(Feature.NARROW_INTEGERS), self.has(Feature.LONG_INTEGERS)
        weights = {type: {32: 3.0, 64: 2 * long}.get(type.bits, narrow) for type in INTEGERS}
        if self.has(Feature.FLOATS) and not integer:
            weights |= {FLOAT: 5, DOUBLE: 2}
        return self.rng.weighted(weights)

    def type(self) -> Type:
        vector = self.has(Feature.VECTORS) and self.rng.chance(0.4)
        return self.scalar_type().times(self.rng.weighted({2: 8, 3: 4, 4: 8, 8: 1, 16: 0.3}) if vector else 1)

    def record(self) -> Record:
        if self.structs and self.rng.chance(0.5):
            return self.rng.choice(self.structs)
        type = self.type()
        return Record((type.element if type.length not in (2, 4) else type,))

    def input(self, record: Record, low: int, high: int) -> Array:
        """A read-only array that has at least these indices, if they are within reason."""
        near = -300 <= low and high < 1500
        wide = not near and -(2**15) <= low and high < 2**16 and record.size <= 4
        key = record.tag or record.fields, wide
        if key not in self._inputs:
            constant = not wide and record.size <= 8 and self.rng.chance(0.15)
            limits = (-(2**15) - 16, 2**16 + 16) if wide else (-300, 1516)
            space, qualifier = "constant" if constant else "global", self.rng.choice(["", "restrict "])
            self._inputs[key] = Array(self.name("in"), space, record, *limits, read_only=True, qualifier=qualifier)
        return self._inputs[key]

    def _struct(self) -> Record:
        if self.rng.chance(0.4):
            return Record((self.scalar_type(),) * self.rng.randint(2, 4), self.name("Struct"))
        # Falling sizes leave no gap between fields, and more fields fill the gap at the end.
        types = [self.type() for _ in range(self.rng.randint(2, 3))]
        fields = sorted((type.times(min(type.length, 2)) for type in types), key=lambda type: -type.size)
        while gap := -sum(field.size for field in fields) % fields[0].size:
            size = gap & -gap
            fields.append(Type(datatypes.SIGNED[8 * size]) if size < 8 else UINT.times(2))
        return Record(tuple(fields), self.name("Struct"))

    def _launches(self) -> tuple[Launch, ...]:
        rng, sizes = self.rng, LOCAL_SIZES[self.dimensions]
        if self.has(Feature.SUB_GROUPS) and self.platform is Platform.PEER:  # Some end a sub-group with its row.
            sizes = [size for size in sizes if len(size) == 1 or size[0] % 32 == 0]
        size = max(rng.sample(sizes, 2 if self.has(Feature.SUB_GROUPS) and len(sizes) > 1 else 1), key=math.prod)
        chosen = [size] * rng.weighted({1: 3, 2: 1})
        if self.has(Feature.GENERIC_VARIANT):
            tiny = [other for other in itertools.product(range(1, 7), repeat=len(size)) if math.prod(other) <= 6]
            chosen = [*rng.sample([other for other in tiny if other != size], SPECIALISED_SIZES), size]
        offsets = rng.weighted({OFFSETS[:1]: 6, OFFSETS[1:5]: 3, OFFSETS: 1})
        if self.language is Language.CUDA:
            offsets = (0,)
        return tuple(self._launch(size, offsets) for size in chosen)

    def _launch(self, size: tuple[int, ...], offsets: tuple[int, ...]) -> Launch:
        groups = [1] * len(size)
        for _ in range(self.rng.randint(1, 3)):
            more = list(groups)
            more[self.rng.randrange(len(size))] += 1
            if math.prod(more) * math.prod(size) <= MOST_ITEMS:
                groups = more
        arguments = {name: self.rng.randint(*limits) for name, limits in (ARGUMENTS | HALF_LAPS).items()}
        if math.prod(size) <= 4 and sum(arguments.values()) % 2:  # Enough of them to be merged, and a remainder.
            groups = [min(MOST_ITEMS // math.prod(size), 33 + sum(groups)), *[1] * (len(size) - 1)]
        return Launch(size, tuple(groups), tuple(self.rng.choice(offsets) for _ in size), arguments)
