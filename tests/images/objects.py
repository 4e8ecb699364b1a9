"""Image and sampler objects, from the model's descriptions."""

import ctypes as C
from dataclasses import dataclass

import numpy as np

from tests.images.model import CHANNELS, ORDERS, Format, Sampler
from tests.support.calls import Handle, call, create, sizes
from tests.support.constants import CL
from tests.support.opencl import Array, Cl


@dataclass(frozen=True)
class Kind:
    name: str
    """As in OpenCL C, between `image` and `_t`."""
    axes: int
    shape: tuple[int, int, int]
    """Of a test's image: layers or depth, height and width."""
    swizzle: str
    """What makes its coordinates of x, y and z."""

    def __str__(self) -> str:
        return self.name


KINDS = {
    kind.name: kind
    for kind in [
        Kind("1d", 1, (1, 1, 13), "x"),
        Kind("1d_buffer", 1, (1, 1, 13), "x"),
        Kind("1d_array", 1, (3, 1, 13), "xz"),
        Kind("2d", 2, (1, 6, 13), "xy"),
        Kind("2d_array", 2, (3, 6, 13), "xyzz"),
        Kind("3d", 3, (5, 6, 13), "xyzz"),
    ]
}


def formats(cl: Cl) -> list[Format]:
    """What the device offers for 2D images."""
    table, count = np.zeros((256, 2), np.uint32), C.c_uint()
    call("clGetSupportedImageFormats", cl.context, CL.MEM_READ_WRITE, CL.MEM_OBJECT_IMAGE2D, 256, table, C.byref(count))
    orders, channels = ({getattr(CL, name): name for name in names} for names in (ORDERS, CHANNELS))
    return [Format(orders[order], channels[channel]) for order, channel in table[: count.value]]


def random_pixels(form: Format, shape: tuple[int, ...]) -> Array:
    rng, full_shape = np.random.default_rng(47), (*shape, len(ORDERS[form.order]))
    if "FLOAT" in form.channel:
        return rng.uniform(-2, 2, full_shape).astype(form.dtype)
    limits = np.iinfo(form.dtype)
    pixels: Array = rng.integers(limits.min, limits.max, full_shape, form.dtype, endpoint=True)
    return pixels


def image(cl: Cl, kind: Kind, form: Format, pixels: Array) -> Handle:
    """An image with a copy of pixels whose axes are z, y, x and channel."""
    depth, height, width, _ = pixels.shape
    buffer = cl.buffer(pixels) if kind.name == "1d_buffer" else None
    memory_type = getattr(CL, f"MEM_OBJECT_IMAGE{kind.name.upper()}")
    description = np.array(
        [memory_type, width, height, depth, depth, 0, 0, 0, buffer.value if buffer else 0], np.uint64
    )
    codes = np.array([getattr(CL, form.order), getattr(CL, form.channel)], np.uint32)
    flags, source = (0, None) if buffer else (CL.MEM_COPY_HOST_PTR, pixels)
    return create("clCreateImage", cl.context, flags, codes, description, source)


def pixels_of(cl: Cl, handle: Handle, kind: Kind, like: Array) -> Array:
    depth, height, width, _ = like.shape
    out, region = np.zeros_like(like), (width, depth, 1) if kind.name == "1d_array" else (width, height, depth)
    call("clEnqueueReadImage", cl.queue, handle, CL.TRUE, sizes([0, 0, 0]), sizes(region), 0, 0, out, 0, None, None)
    return out


def sampler(cl: Cl, wanted: Sampler) -> Handle:
    addressing = getattr(CL, f"ADDRESS_{wanted.addressing}")
    mode = CL.FILTER_LINEAR if wanted.linear else CL.FILTER_NEAREST
    return create("clCreateSampler", cl.context, int(wanted.normalised), addressing, mode)
