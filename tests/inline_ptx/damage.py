"""Damages the forms and the fragments, and checks that each still compiles or gets an error with its line."""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.inline_ptx.fragments import fragment
from tests.inline_ptx.program import Program
from tests.inline_ptx.recorded import FORMS
from tests.support.environment import RELEASE

TOKEN = re.compile(r"%\d+|[.%]*\w+|\S")
STATEMENT = re.compile(r'(?<=asm volatile\(")[^"]*')
ODDITIES = [
    *"{}[](),;:|@!-+<>_?/",
    "/*",
    "0x",
    "0f",
    "1e",
    "1/0",
    "-1",
    "1<<99",
    "9" * 30,
    "é",
    ".reg",
    ".v4",
    ".b128",
    ".pred",
]
STATEMENTS = 64


def damaged(text: str, others: list[str], source: random.Random) -> str:
    tokens = list(TOKEN.finditer(text))
    chosen = source.choice(tokens)
    # The compiler of C++ checks the numbers of operands, so only this statement's are used.
    kin = [it for it in others if it[0] == chosen[0][0] != "%"]
    replacement = source.choice(source.choice([[""], ODDITIES, [it[0] for it in tokens], kin or [""], kin or [""]]))
    return f"{text[: chosen.start()]}{replacement}{source.choice(['', '', '', ' ' + chosen[0]])}{text[chosen.end() :]}"


def failure(keel: Path, seed: int, folder: Path) -> str | None:
    """The statements with errors are removed until the rest compiles, and then runs through both back ends."""
    source = random.Random(seed)
    forms = [*source.sample(FORMS, STATEMENTS - 4), *(fragment(source.randrange(10**6)) for _ in range(4))]
    text, path = Program(forms).source, folder / f"damaged_{seed}.cu"
    others = TOKEN.findall(" ".join(STATEMENT.findall(text)))
    lines = STATEMENT.sub(lambda match: damaged(match[0], others, source), text).split("\n")
    while True:
        path.write_text("\n".join(lines))
        done = subprocess.run([keel, "nvcc", "-w", "--cubin", path], capture_output=True, text=True, cwd=folder)
        if done.returncode == 0:
            break
        errors = [line for line in done.stderr.splitlines() if "error:" in line or "keel" in line.lower()]
        places = [re.match(rf"(?:.*/)?{path.name}:(\d+):\d+: error: ", line) for line in errors]
        numbers = [int(place[1]) - 1 for place in places if place]
        if not errors or None in places or any("asm volatile" not in lines[number] for number in numbers):
            return done.stderr
        for number in numbers:
            lines[number] = ""
    done = subprocess.run([keel, "compile", "--explain", path.with_suffix(".cubin")], capture_output=True, text=True)
    return done.stderr if done.returncode else None


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.inline_ptx.damage", description=__doc__)
    parser.add_argument("seeds", type=int, help=f"how many programs of {STATEMENTS} statements")
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(parser.parse_args().seeds):
            if message := failure(RELEASE / "keel", seed, Path(folder)):
                failed += 1
                print(f"seed {seed}: {message}", flush=True)
    print(f"{failed} failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
