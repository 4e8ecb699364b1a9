"""Scalar and vector types, and their values: an int, a float, or a tuple of either."""

import math
import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tests.differential.language.tree import Undefined

Value = Any
SIGNED = {8: "char", 16: "short", 32: "int", 64: "long"}
CODES = dict(zip("char uchar short ushort int uint long ulong float double".split(), "bBhHiIqQfd", strict=True))


@dataclass(frozen=True)
class Type:
    scalar: str
    length: int = 1

    def __str__(self) -> str:
        return self.scalar if self.length == 1 else f"{self.scalar}{self.length}"

    @cached_property
    def element(self) -> "Type":
        return Type(self.scalar)

    @cached_property
    def codec(self) -> struct.Struct:
        """The encoding, without the padding of a three-element vector."""
        return struct.Struct(f"<{self.length}{CODES[self.scalar]}")

    @cached_property
    def size(self) -> int:
        return self.codec.size

    @cached_property
    def bits(self) -> int:
        return 8 * self.element.size

    @cached_property
    def floating(self) -> bool:
        return self.scalar in ("float", "double")

    @cached_property
    def signed(self) -> bool:
        return self.scalar in SIGNED.values()

    @cached_property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @cached_property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1

    @property
    def promoted(self) -> bool:
        """Whether C's operators turn it into an int."""
        return self.length == 1 and self.bits < 32

    def times(self, length: int) -> "Type":
        return Type(self.scalar, length)

    def as_signed(self) -> "Type":
        return Type(SIGNED[self.bits], self.length)

    def as_unsigned(self) -> "Type":
        return Type(f"u{SIGNED[self.bits]}", self.length)

    def wrap(self, number: int) -> int:
        return (number - self.low & self.high - self.low) + self.low

    def saturate(self, number: int) -> int:
        return min(max(number, self.low), self.high)

    def result(self, exact: Value) -> Value:
        """What an arithmetic operator gives in this scalar type, where mathematics gives `exact`."""
        if self.floating:
            # Devices may differ on subnormal numbers and on the bits of a NaN.
            if exact and not 2.0**-100 < math.fabs(exact) < 2.0**100:
                raise Undefined("a floating-point value is out of range")
            # For + - and *, rounding to double and then to float is the same as rounding once.
            return self.codec.unpack(self.codec.pack(exact))[0]
        if self.low <= exact <= self.high:
            return exact
        if self.signed:
            raise Undefined("signed overflow")
        return exact & self.high

    def encode(self, value: Value) -> bytes:
        return self.codec.pack(value) if self.length == 1 else self.codec.pack(*value)

    def decode(self, data: bytes | bytearray, offset: int = 0) -> Value:
        values = self.codec.unpack_from(data, offset)
        return values[0] if self.length == 1 else values


CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT, DOUBLE = map(Type, CODES)
INTEGERS = CHAR, UCHAR, SHORT, USHORT, INT, UINT, LONG, ULONG
