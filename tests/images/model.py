"""Images by the OpenCL C specification's formulas, one step after another, in numpy."""

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np

from tests.support.opencl import Array

ORDERS = {
    "R": "r",
    "A": "a",
    "RG": "rg",
    "RA": "ra",
    "RGBA": "rgba",
    "BGRA": "bgra",
    "ARGB": "argb",
    "ABGR": "abgr",
    "INTENSITY": "i",
    "LUMINANCE": "l",
    "DEPTH": "r",
    "sRGBA": "rgba",
    "sBGRA": "bgra",
}
"""The channels in memory. Intensity fills all four components, and luminance the first three."""
CHANNELS: dict[str, Any] = {
    "SNORM_INT8": np.int8,
    "SNORM_INT16": np.int16,
    "UNORM_INT8": np.uint8,
    "UNORM_INT16": np.uint16,
    "SIGNED_INT8": np.int8,
    "SIGNED_INT16": np.int16,
    "SIGNED_INT32": np.int32,
    "UNSIGNED_INT8": np.uint8,
    "UNSIGNED_INT16": np.uint16,
    "UNSIGNED_INT32": np.uint32,
    "HALF_FLOAT": np.float16,
    "FLOAT": np.float32,
}
COMPONENTS = {"r": [0], "g": [1], "b": [2], "a": [3], "i": [0, 1, 2, 3], "l": [0, 1, 2]}


@dataclass(frozen=True)
class Format:
    order: str
    channel: str

    def __str__(self) -> str:
        return f"{self.order}-{self.channel}"

    @property
    def dtype(self) -> Any:
        return CHANNELS[self.channel]

    @property
    def suffix(self) -> str:
        """Of `read_image` and `write_image`."""
        return {"SIGNED": "i", "UNSIGNED": "ui"}.get(self.channel.partition("_")[0], "f")

    @property
    def colour_dtype(self) -> Any:
        return {"i": np.int32, "ui": np.uint32, "f": np.float32}[self.suffix]

    def decode(self, pixels: Array) -> Array:
        """The colours of pixels, whose last axis is their channels."""
        values = pixels.astype(self.colour_dtype)
        if "NORM" in self.channel:
            values = np.maximum(values / np.float32(np.iinfo(self.dtype).max), -1)
        colours: Array = np.zeros((*pixels.shape[:-1], 4), self.colour_dtype)
        colours[..., 3] = 1
        for index, letter in enumerate(ORDERS[self.order]):
            colours[..., COMPONENTS[letter]] = values[..., [index]]
        if self.order.startswith("s"):
            c = colours[..., :3].astype(float)
            colours[..., :3] = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return colours

    def encode(self, colours: Array) -> Array:
        """The channels for colours. For sRGB they are left unrounded."""
        values = colours[..., [COMPONENTS[letter][0] for letter in ORDERS[self.order]]]
        if "FLOAT" in self.channel:
            return values.astype(self.dtype)
        limits = np.iinfo(self.dtype)
        if self.order.startswith("s"):
            c = np.nan_to_num(values.astype(float)).clip(0, 1)
            c[..., :3] = np.where(c < 0.0031308, 12.92 * c, 1.055 * c ** (1 / 2.4) - 0.055)[..., :3]
            return np.asarray(255 * c)
        if "NORM" in self.channel:
            values = np.rint(np.nan_to_num(values * np.float32(limits.max)))
        channels: Array = values.astype(float).clip(limits.min, limits.max).astype(self.dtype)
        return channels


@dataclass(frozen=True)
class Sampler:
    normalised: bool
    addressing: str
    linear: bool

    def taps(self, s: Array, size: int) -> list[tuple[Array, Any]]:
        """The indices on one axis, each with its weight. Those outside the image stand for the border."""
        if self.addressing == "REPEAT":
            s = s - np.floor(s)
        elif self.addressing == "MIRRORED_REPEAT":
            s = abs(s - 2 * np.rint(s / 2))
        u = (s * np.float32(size) if self.normalised else s) - np.float32(0.5 * self.linear)
        first = np.floor(u.astype(float)).clip(-9, size + 9)
        share = (u - first).clip(0, 1)
        taps = [(first, 1 - share), (first + 1, share)] if self.linear else [(first, 1)]
        if self.addressing == "REPEAT":
            return [((i % size).astype(int), weight) for i, weight in taps]
        margin = self.addressing == "CLAMP"
        return [(i.clip(-margin, size - 1 + margin).astype(int), weight) for i, weight in taps]


def sample(pixels: Array, form: Format, sampler: Sampler, axes: int, coordinates: Array) -> Array:
    """`pixels` has the axes z, y, x and channel. Of the coordinates x, y and z, those past `axes` pick a layer."""
    colours = form.decode(np.pad(pixels, [(0, 1), (0, 1), (0, 1), (0, 0)]))
    per_axis = [
        sampler.taps(s, size) if axis < axes else [(np.rint(s).clip(0, size - 1).astype(int), 1)]
        for axis, (s, size) in enumerate(zip(coordinates.T, pixels.shape[2::-1], strict=True))
    ]
    total = np.zeros((len(coordinates), 4))
    for (x, a), (y, b), (z, c) in itertools.product(*per_axis):
        total += np.reshape(a * b * c, (-1, 1)) * colours[z, y, x]
    return total
