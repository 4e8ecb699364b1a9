"""The form and the configurations in which each seed runs."""

import dataclasses

from tests.differential.language.dialect import Language
from tests.support.environment import TUNINGS, WIDTHS, Configuration, on_gpu, targets

SEEDS_PER_TURN = 180
"""A configuration needs a process, so a forced width keeps its tuning for this many seeds."""


def language_for(seed: int) -> Language:
    """The period has no factor in common with those of the configurations."""
    return Language.CUDA if seed % 7 in (1, 3, 5) else Language.OPENCL


def configurations_for(seed: int) -> list[Configuration]:
    """Width 1, the compiler's own choice and one forced width. Five turns cover every combination."""
    if on_gpu():
        return [Configuration(targets()[-1])]
    count = len(targets())
    return [
        _tuned(targets()[seed % count], 1, seed),
        _tuned(targets()[(seed + seed // count) % count], None, seed),
        _tuned(targets()[seed // len(WIDTHS) % count], WIDTHS[seed % len(WIDTHS)], seed),
    ]


def with_candidates(configurations: list[Configuration]) -> list[Configuration]:
    """Also runs each candidate in turn, where the compiler has the choice."""
    chosen = [each for each in configurations if each.width is None]
    return configurations + [dataclasses.replace(each, forces_candidates=True) for each in chosen]


def every_width(seed: int) -> list[Configuration]:
    """Every width on every target, with the tuning that it has for this seed."""
    return [_tuned(target, width, seed) for target in targets() for width in (1, None, *WIDTHS)]


def _tuned(target: str, width: int | None, seed: int) -> Configuration:
    # The tuning decides the compiler's own choice of width, so there it changes with every seed.
    number = width.bit_length() + 2 * targets().index(target) + seed // SEEDS_PER_TURN if width else seed
    return Configuration(target, width, TUNINGS[number % len(TUNINGS)])
