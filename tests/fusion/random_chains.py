"""Runs seeded chains of kernels, some of which may be fused, against numpy's results for one kernel at a time."""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tests.fusion.recording import Launch, run_chain
from tests.support.environment import RELEASE, only_driver
from tests.support.opencl import Array, same

NAMES = "abcd"
LENGTH = 1 << 15
# In a work-item's number `i` of `n`, its `x` and `y` of `h` rows, and a loop's `k` below 3. Each is C and Python.
ONE_TO_ONE = "i", "i + 1", "n - 1 - i", "2 * i", "2 * i + 1", "3 * i + k", "i + k * n", "n + i", "x * h + y"
OTHERS = "i + k", "i >> 1", "i & 255", "k", "x", "2 * i + k", "i * 7 % n", "y * 5 + x"
BODY = """
kernel void k{number}(global uint *a, global uint *b, global uint *c, global uint *d, int w, int h, int iterations,
                      {limit_type} limit, {limit_type} first, {limit_type} last) {{
    {type} x = {x}, y = get_global_id(1), n = w * h, i = y * w + x;
    if (x < w && y < h && {guard}) {loop} {statement}; }}
}}
"""
INTEGERS: dict[str, Any] = {"int": np.int32, "uint": np.uint32, "long": np.int64, "ulong": np.uint64}


@dataclass
class Control:
    """A test that every work-item passes, and a loop of `k`, with limits that may lie at the ends of their type."""

    limit_type: str
    guard: str
    loop: str
    """The loop's header, which opens a block."""
    arguments: list[np.generic]


def control(rng: random.Random, index_type: str, iterations: int) -> Control:
    name = rng.choice([*INTEGERS, "long"])
    least, greatest = int(np.iinfo(INTEGERS[name]).min), int(np.iinfo(INTEGERS[name]).max)
    guards = {
        "true": 0,
        f"({name})x <= limit": greatest,
        f"!(({name})i > limit)": greatest,
        f"({name})x < limit": greatest,
        f"({name})x >= limit": least,
        f"({name})x + first <= limit": greatest,
    }
    guard = rng.choice(list(guards))
    first = rng.choice([least, 0, greatest - LENGTH] + [greatest - iterations] * ("first" not in guard))
    loops = {
        f"for ({index_type} k = 0; k < {iterations}; k++) {{": 0,
        f"for ({index_type} k = 0; k < iterations; k++) {{": 0,
        f"for ({name} m = first; m < last; m++) {{ {index_type} k = m - first;": first + iterations,
        f"for ({name} m = first; m <= last; m++) {{ {index_type} k = m - first;": first + iterations - 1,
    }
    if iterations == 1:
        loops[f"for ({name} k = 0; k < iterations; k += last) {{"] = greatest
    loop = rng.choice(list(loops))
    return Control(name, guard, loop, [INTEGERS[name](it) for it in (guards[guard], first, loops[loop])])


@dataclass
class ChainKernel:
    """`target = 3 * first + second + 1`, where each is an array's name and an index."""

    places: list[tuple[str, str]]

    @property
    def iterations(self) -> int:
        return 3 if any("k" in index for _, index in self.places) else 1

    def statement(self) -> str:
        return "{} = 3 * {} + {} + 1".format(*(f"{name}[{index}]" for name, index in self.places))

    def apply(self, arrays: dict[str, Array], w: int, h: int) -> None:
        i = np.arange(w * h)
        for k in range(self.iterations):
            names = {"i": i, "x": i % w, "y": i // w, "n": w * h, "h": h, "k": k}
            (target, at), first, second = ((arrays[name], eval(index, names)) for name, index in self.places)
            target[at] = 3 * first[0][first[1] + 0 * i] + second[0][second[1] + 0 * i] + 1


def steps(rng: random.Random) -> Iterator[ChainKernel]:
    """An array mostly keeps one index. No kernel races with itself."""
    usual = {name: rng.choice(ONE_TO_ONE) for name in NAMES}
    for _ in range(rng.randint(2, 5)):
        target, *sources = rng.choices(NAMES, k=3)
        own = usual[target] if rng.random() < 0.85 else rng.choice(ONE_TO_ONE)
        other = {name: usual[name] if rng.random() < 0.8 else rng.choice(ONE_TO_ONE + OTHERS) for name in sources}
        yield ChainKernel([(target, own), *((name, own if name == target else other[name]) for name in sources)])


def check(seed: int) -> None:
    rng = random.Random(seed)
    w, h = rng.choice([(4096, 1), (1000, 1), (64, 48), (50, 37)])
    local = rng.choice([None, (32, 1), (16, 4)])
    size = (w, h) if local is None else (-(-w // local[0]) * local[0], -(-h // local[1]) * local[1])
    xs = ["get_global_id(0)", *["get_group_id(0) * get_local_size(0) + get_local_id(0)"] * (local is not None)]
    arrays = dict(
        zip(NAMES, np.random.default_rng(seed).integers(1 << 32, size=(4, LENGTH), dtype=np.uint32), strict=True)
    )
    expected, source, launches = {name: array.copy() for name, array in arrays.items()}, "", []
    chain, replays = list(steps(rng)), rng.randint(1, 2)
    for number, step in enumerate(chain):
        index_type = rng.choice(["int", "uint", "size_t"])
        chosen = control(rng, index_type, step.iterations)
        source += BODY.format(
            number=number, type=index_type, x=rng.choice(xs), statement=step.statement(), **vars(chosen)
        )
        arguments = [*NAMES, *np.array([w, h, step.iterations], np.int32), *chosen.arguments]
        launches.append(Launch(f"k{number}", arguments, size, local))
    for step in chain * replays:
        step.apply(expected, w, h)
    for name, result in run_chain(
        source, arrays, launches, rng.sample(NAMES, rng.randint(0, 2)), replays=replays
    ).items():
        try:
            same(result, expected[name])
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, {w} by {h} in {local}, array {name}: {error}\n{source}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--driver", type=Path, default=RELEASE / "libkeel.so", metavar="LIBRARY")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(only_driver(options.driver, Path(scratch)))
        for seed in range(options.seed, options.seed + options.count):
            check(seed)
    print(f"{options.count} chains agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
