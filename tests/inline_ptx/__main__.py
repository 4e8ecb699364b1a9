"""Compares all forms of inline PTX and the generated fragments with nvcc's results.

`write` makes the programs' sources. Build each with either compiler, and run it as
`PROGRAM inputs.bin NAME.out`. Then `check` compares those results with the recorded ones, and `record` stores them.
"""

import argparse
import sys
import textwrap
from pathlib import Path

from tests.inline_ptx import inputs, recorded
from tests.inline_ptx.program import Program

PARTS = 16


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.inline_ptx", description=__doc__)
    parser.add_argument("action", choices=["write", "check", "record"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    forms = recorded.every_form()
    programs = {arguments.folder / f"part{n}.cu": Program(forms[n::PARTS]) for n in range(PARTS)}
    if arguments.action == "write":
        arguments.folder.mkdir(parents=True, exist_ok=True)
        (arguments.folder / "inputs.bin").write_bytes(inputs.table())
        for path, program in programs.items():
            path.write_text(program.source)
        return 0
    outputs = [(program, path.with_suffix(".out").read_bytes()) for path, program in programs.items()]
    if arguments.action == "record":
        results = [pair for program, output in outputs for pair in program.results(output).items()]
        entries = sorted(recorded.entry(*pair) for pair in results if pair[0] not in recorded.APPROXIMATE)
        recorded.PATH.write_text(textwrap.fill(" ".join(entries), 108) + "\n")
    wrong = [form for program, output in outputs for form in recorded.wrong_forms(program, output)]
    print(
        *wrong,
        f"{len(forms) - len(wrong)} of {len(forms)} agree, of which {recorded.FRAGMENTS} are fragments",
        sep="\n",
    )
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
