"""Checksums of the results that nvcc's build gave on an NVIDIA GPU, and the comparison with them."""

import zlib
from pathlib import Path

import numpy as np

from tests.inline_ptx.forms import FAMILIES
from tests.inline_ptx.fragments import comparable_fragments
from tests.inline_ptx.program import Program, Statement, numbers, operands_of

PATH = Path(__file__).with_name("recorded.txt")
FRAGMENTS = 500
FORMS = [form for family in FAMILIES for form in family.forms]
APPROXIMATE = {form: family for family in FAMILIES if family.function for form in family.forms}


def every_form() -> list[str]:
    return FORMS + comparable_fragments(FRAGMENTS)


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def entry(form: str, outputs: list[np.ndarray]) -> str:
    return checksum(form.encode()) + ":" + checksum(b"".join(row.tobytes() for row in outputs))


def wrong_forms(program: Program, output: bytes) -> list[str]:
    recorded = set(PATH.read_text().split())
    results = program.results(output)

    def is_right(statement: Statement) -> bool:
        outputs = results[statement.form]
        if not (family := APPROXIMATE.get(statement.form)) or not family.function:
            return entry(statement.form, outputs) in recorded
        exact = family.function(*map(numbers, operands_of(statement), statement.inputs))
        error = abs(numbers(outputs[0], statement.outputs[0]) - exact)
        return bool(np.all(error <= np.maximum(family.relative * abs(exact), family.absolute)))

    return [statement.form for statement in program.statements if not is_right(statement)]
