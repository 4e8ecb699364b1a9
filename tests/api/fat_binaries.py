"""Files in the formats of Intel's binaries, around any contents."""

import struct
from collections.abc import Sequence

Section = tuple[str, int, bytes]
"""The name, the type and the contents."""
MACHINE_CODE: Section = ".text.k", 1, b"\x90" * 40


def spirv_section(module: bytes) -> Section:
    return ".spv", 0xFF000009, module


def elf(sections: Sequence[Section], kind: int = 1, machine: int = 205, version: int = 1) -> bytes:
    """By default a `zebin` file, for a GPU."""
    names = b"\0" + b"".join(name.encode() + b"\0" for name, _, _ in sections)
    listed = [("", 0, b""), *sections, ("", 3, names)]
    headers, contents, start = b"", b"", 64 + 64 * len(listed)
    for name, section_type, data in listed:
        place = names.index(name.encode() + b"\0")
        headers += struct.pack("<2I4Q2I2Q", place, section_type, 0, 0, start + len(contents), len(data), 0, 0, 0, 0)
        contents += data
    fields = kind, machine, version, 0, 0, 64, 0, 64, 0, 0, 64, len(listed), len(listed) - 1
    return struct.pack("<4s3B9x2HI3QI6H", b"\x7fELF", 2, 1, version, *fields) + headers + contents


def for_cpus(bitcode: bytes) -> bytes:
    return elf([(".ocl.ir", 0, bitcode), (".ocl.obj", 0, b"\x90")], kind=0xFF04, machine=62, version=0)


def archive(*members: bytes) -> bytes:
    def entry(index: int, data: bytes) -> bytes:
        return (
            f"{f'64.{index}/':16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode()
            + data
            + b"\n" * (len(data) % 2)
        )

    return b"!<arch>\n" + b"".join(entry(index, data) for index, data in enumerate(members))
