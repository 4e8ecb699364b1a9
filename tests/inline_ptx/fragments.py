"""Generated fragments: random sequences of the exact forms, with guards, branches, loops and carries."""

import itertools
import random
import re
from collections.abc import Sequence
from typing import TypeVar

from tests.inline_ptx.forms import FAMILIES
from tests.inline_ptx.program import OPERAND

Item = TypeVar("Item")

# A register holds one class of values, so that a NaN's bits never reach an integer.
CLASSES = {
    kind: name
    for name, kinds in {
        "b16": "b16 u16 s16",
        "b32": "b32 u32 s32 count",
        "b64": "b64 u64 s64",
        "f32": "f32",
        "f64": "f64",
        "f16": "f16",
        "f16x2": "f16x2",
        "pred": "pred",
    }.items()
    for kind in kinds.split()
}
REGISTERS_IN_CLASS = 2
# A product without a rounding may be fused with a sum, and a NaN's sign is not specified.
UNSUITABLE = re.compile(r"\.reg|sync|bar|%|:|\[|copysign|^(add|sub|mul)(\.ftz|\.sat)*\.f")
# ptxas 13 miscompiles these: under a false guard it still runs a part of the first three, it does not wrap the
# negation of -32768, and `set` may give the integer 1 for the half 1.0.
MISCOMPILED = re.compile(r"@\S+ (set\.|testp|v\w+[24]\S+\.add)|neg\.s16|set\.\w+\.f16\.f16")
MISCOMPILED_SEEDS = {
    581: "`slct` takes the magnitude of a NaN for positive",
    774: "a conversion of a constant infinity to 16 bits does not saturate",
    729: "a comparison in a loop loses its `.ftz`",
    659: "a shift of 16 bits by the result of `cnot` does not happen",
}
"""The fragments in which ptxas 13 contradicts the ISA in another way. `folded_ptx.cu` has the right values."""


def is_suitable(form: str) -> bool:
    return not UNSUITABLE.search(form) and all(kind in CLASSES for _, _, kind in OPERAND.findall(form))


CHOICES = [forms for it in FAMILIES if not it.function and (forms := list(filter(is_suitable, it.forms)))]


def fragment(seed: int) -> str:
    # Only `random()` gives the same numbers in every version of Python.
    source = random.Random(seed).random
    labels = iter(range(100))

    def pick(choices: Sequence[Item]) -> Item:
        return choices[int(source() * len(choices))]

    def register(kind: str) -> str:
        return f"{CLASSES[kind]}_{pick(range(REGISTERS_IN_CLASS))}"

    def instruction() -> str:
        form = pick(pick(CHOICES))
        # Two results must not go to one register.
        while re.search(r">\|<|\{<=", form):
            form = pick(pick(CHOICES))
        guard = f"@{pick(['', '!'])}{register('pred')} " if source() < 0.25 and form.count(";") == 1 else ""
        return guard + OPERAND.sub(lambda match: register(match[3]), form)

    def block(length: int, depth: int) -> str:
        parts = []
        for _ in range(length):
            label, chance = f"L{next(labels)}", source() if depth < 2 else 1
            if chance < 0.08:
                parts.append(f"@{register('pred')} bra {label}; {block(3, depth + 1)} {label}:")
            elif chance < 0.14:
                count = f"turns{depth}"
                parts.append(
                    f"and.b32 {count}, {register('b32')}, 3; {label}: {block(3, depth + 1)} "
                    f"sub.s32 {count}, {count}, 1; setp.ge.s32 again, {count}, 0; @again bra {label};"
                )
            else:
                parts.append(instruction())
        return " ".join(parts)

    start, end = [".reg .b32 turns<2>; .reg .pred again;"], []
    for name in dict.fromkeys(CLASSES.values()):
        storage = {"f16": "b16", "f16x2": "b32"}.get(name, name)
        start.append(f".reg .{storage} {name}_<{REGISTERS_IN_CLASS}>;")
        for n in range(REGISTERS_IN_CLASS):
            start.append(f"mov.{storage} {name}_{n}, <{name}>;")
            end.append(f"mov.{storage} <={name}>, {name}_{n};")
    return " ".join([*start, block(14, 0), *end])


def comparable_fragments(count: int) -> list[str]:
    """The first ones for which nvcc can serve as the reference."""
    fragments = (fragment(seed) for seed in itertools.count() if seed not in MISCOMPILED_SEEDS)
    return list(itertools.islice(itertools.filterfalse(MISCOMPILED.search, fragments), count))
