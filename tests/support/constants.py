"""OpenCL's constants, as the system's headers define them: `CL.INVALID_VALUE`, `CL.MEM_READ_ONLY`."""

import functools
import re
from pathlib import Path

HEADERS = Path("/usr/include/CL")
DEFINITION = re.compile(r"^#define[ \t]+CL_(\w+)[ \t]+([^/\n]+)", re.MULTILINE)
NUMBER = re.compile(r"\(*(?:\w+\))?(-?(?:0x[0-9A-Fa-f]+|\d+))U?(?: *<< *(\d+))?\)*")


NEWER = {"MEM_DEVICE_PRIVATE_ADDRESS_EXT": 0x5000, "MEM_DEVICE_ADDRESS_EXT": 0x5001}
"""What Debian 12's headers lack."""


@functools.cache
def _values() -> dict[str, int]:
    values = dict(NEWER)
    for header in "cl.h", "cl_ext.h":
        for name, text in DEFINITION.findall((HEADERS / header).read_text()):
            if number := NUMBER.fullmatch(text.strip()):
                values.setdefault(name, int(number[1], 0) << int(number[2] or 0))
            elif (alias := text.strip().removeprefix("CL_")) in values:
                values.setdefault(name, values[alias])
    return values


class Constants:
    def __getattr__(self, name: str) -> int:
        try:
            return _values()[name]
        except KeyError:
            raise AttributeError(f"the headers in {HEADERS} define no CL_{name}") from None


CL = Constants()


def error_name(code: int) -> str:
    """The name of a status code, or its number if it has none."""
    return next((f"CL_{name}" for name, value in _values().items() if value == code <= 0), str(code))
