"""Images as the host sees them: every kind, pitches, copies, fills and views."""

import ctypes as C

import numpy as np
import pytest

from tests.api.objects import enqueue, new_image
from tests.support.calls import call, create, number, refused, sizes
from tests.support.constants import CL
from tests.support.opencl import same

# The size in the descriptor, and the region that covers the image.
KINDS = {
    CL.MEM_OBJECT_IMAGE1D: ((9, 1, 1), (9, 1, 1)),
    CL.MEM_OBJECT_IMAGE1D_ARRAY: ((9, 1, 4), (9, 4, 1)),
    CL.MEM_OBJECT_IMAGE2D: ((9, 5, 1), (9, 5, 1)),
    CL.MEM_OBJECT_IMAGE2D_ARRAY: ((9, 5, 4), (9, 5, 4)),
    CL.MEM_OBJECT_IMAGE3D: ((9, 5, 4), (9, 5, 4)),
}
START = sizes([0, 0, 0])


def read(cl, image, region, dtype=np.uint32, channels=1):
    out = np.zeros((*region[::-1], channels), dtype)
    enqueue("clEnqueueReadImage", cl.queue, image, CL.TRUE, START, sizes(region), 0, 0, out)
    return out[..., 0] if channels == 1 else out


@pytest.mark.parametrize("kind", KINDS)
def test_maps_for_writing_may_lie_side_by_side_but_not_overlap(cl, kind):
    size, (_, rows, slices) = KINDS[kind]
    image, pitches = new_image(cl, kind, size), (sizes(0), sizes(0))

    def mapped(origin, region):
        create("clEnqueueMapImage", cl.queue, image, 1, CL.MAP_WRITE, sizes(origin), sizes(region), *pitches, 0, 0, 0)

    mapped((0, 0, 0), (4, rows, slices))
    mapped((4, 0, 0), (5, rows, slices))
    with refused(CL.INVALID_OPERATION):
        mapped((8, rows - 1, slices - 1), (1, 1, 1))


@pytest.mark.parametrize("flags", [CL.MEM_USE_HOST_PTR, CL.MEM_COPY_HOST_PTR])
@pytest.mark.parametrize("kind", KINDS)
def test_regions_of_padded_images(cl, kind, flags):
    (width, height, depth), whole = KINDS[kind]
    host = np.arange(depth * (height + 1) * (width + 2), dtype=np.uint32).reshape(depth, height + 1, width + 2)
    pitches = host.strides[1], host.strides[0] * (depth > 1)
    image = new_image(cl, kind, KINDS[kind][0], flags=flags, host=host, pitches=pitches)
    want = host[:, :height, :width].reshape(whole[::-1]).copy()
    same(read(cl, image, whole), want)

    origin = [min(1, extent - 1) for extent in whole]
    region = [max(1, extent - 2) for extent in whole]
    inner = tuple(slice(at, at + size) for at, size in zip(origin, region, strict=True))[::-1]
    buffer = cl.buffer(np.zeros(1 + np.prod(region), np.uint32))
    enqueue("clEnqueueCopyImageToBuffer", cl.queue, image, buffer, sizes(origin), sizes(region), 4)
    same(cl.read(buffer, np.zeros(1 + np.prod(region), np.uint32))[1:], want[inner].ravel())

    other = new_image(cl, kind, KINDS[kind][0])
    enqueue("clEnqueueFillImage", cl.queue, other, np.array([1, 2, 3, 400], np.uint32), START, sizes(whole))
    enqueue("clEnqueueCopyBufferToImage", cl.queue, buffer, other, 4, sizes(origin), sizes(region))
    enqueue("clEnqueueCopyImage", cl.queue, other, image, START, START, sizes(whole))
    filled = np.full_like(want, 0xFF030201)
    filled[inner] = want[inner]
    same(read(cl, image, whole), filled)


def test_a_map_gives_the_pitches(cl):
    host = np.arange(4 * 5 * 9, dtype=np.uint32).reshape(4, 5, 9)
    image = new_image(cl, CL.MEM_OBJECT_IMAGE3D, (9, 5, 4), flags=CL.MEM_COPY_HOST_PTR, host=host)
    row, plane = C.c_size_t(), C.c_size_t()
    box = sizes([2, 1, 1]), sizes([3, 2, 2]), C.byref(row), C.byref(plane)
    pointer = create("clEnqueueMapImage", cl.queue, image, CL.TRUE, CL.MAP_READ, *box, 0, None, None)
    assert C.c_uint32.from_address(pointer.value + 8 + row.value + plane.value).value == host[2, 2, 4]


@pytest.mark.parametrize(
    ("order", "channel", "colour", "dtype", "want"),
    [
        (CL.BGRA, CL.UNORM_INT8, [0.5, 2, -1, np.nan], np.uint8, [0, 255, 128, 0]),
        (CL.RA, CL.SNORM_INT16, [-0.25, 0, 0, 1], np.int16, [-8192, 32767]),
        (CL.RG, CL.HALF_FLOAT, [0.1, 1e-6, 0, 0], np.float16, np.array([0.1, 1e-6], np.float16)),
        (CL.sRGBA, CL.UNORM_INT8, [0.5, 0.001, 1, 0.25], np.uint8, [188, 3, 255, 64]),
    ],
)
def test_fill_converts_the_colour(cl, order, channel, colour, dtype, want):
    image = new_image(cl, CL.MEM_OBJECT_IMAGE2D, (3, 2, 1), (order, channel), CL.MEM_READ_ONLY)
    enqueue("clEnqueueFillImage", cl.queue, image, np.array(colour, np.float32), START, sizes([3, 2, 1]))
    same(read(cl, image, (3, 2, 1), dtype, len(want)), want)


def test_images_share_the_bytes_of_their_buffer(cl):
    buffer = cl.buffer(np.zeros(24, np.uint32))
    line = new_image(cl, CL.MEM_OBJECT_IMAGE1D_BUFFER, (24, 1, 1), parent=buffer)
    plane = new_image(cl, CL.MEM_OBJECT_IMAGE2D, (5, 4, 1), pitches=(24, 0), parent=buffer)
    assert number("clGetImageInfo", line, CL.IMAGE_BUFFER) == buffer.value
    call("clReleaseMemObject", buffer)
    data = np.arange(24, dtype=np.uint32)
    enqueue("clEnqueueWriteImage", cl.queue, line, CL.FALSE, START, sizes([24, 1, 1]), 0, 0, data)
    same(read(cl, plane, (5, 4, 1)), data.reshape(4, 6)[:, :5])


def test_one_kernel_follows_each_launch_s_format_and_sampler(cl):
    kernel = cl.kernel("""kernel void k(global float *o, read_only image2d_t image, sampler_t sampler) {
        *o = read_imagef(image, sampler, (float2)(1, 0.5f)).x; }""")
    for pixels, channel, scale in (np.float32([2, 6]), CL.FLOAT, 1), (np.uint8([2, 6]), CL.UNORM_INT8, 255):
        image = new_image(cl, CL.MEM_OBJECT_IMAGE2D, (2, 1, 1), (CL.R, channel), CL.MEM_COPY_HOST_PTR, pixels)
        for mode, want in (CL.FILTER_NEAREST, 6), (CL.FILTER_LINEAR, 4):
            sampler = create("clCreateSampler", cl.context, CL.FALSE, CL.ADDRESS_CLAMP, mode)
            assert cl.run(kernel, 1, 1, np.zeros(1, np.float32), image, sampler)[0] == pytest.approx(want / scale)
    with refused(CL.INVALID_MEM_OBJECT):
        call("clSetKernelArg", kernel, 1, 8, C.byref(new_image(cl, CL.MEM_OBJECT_IMAGE3D, (2, 2, 2))))
