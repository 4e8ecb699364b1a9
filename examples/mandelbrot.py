"""Draws a part of the Mandelbrot set with PyOpenCL. Usage: mandelbrot.py PICTURE.png"""

import sys

import numpy as np
import pyopencl as cl
from PIL import Image

WIDTH, HEIGHT = 1600, 1000
SOURCE = """
kernel void draw(global uchar4 *pixels, double2 centre, double scale) {
    int2 at = (int2)(get_global_id(0), get_global_id(1)), size = (int2)(get_global_size(0), get_global_size(1));
    double2 c = centre + scale * convert_double2(at - size / 2), z = 0;
    int steps = 0;
    for (; steps < 1000 && dot(z, z) < 256; steps++) z = (double2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    float shade = sqrt(steps + 1 - log2(log2((float)dot(z, z)) / 2));
    float3 colour = steps == 1000 ? 0 : 127.5f + 127.5f * cos(0.6f * shade + (float3)(3.0f, 3.6f, 4.2f));
    pixels[at.y * size.x + at.x] = (uchar4)(convert_uchar3_sat(colour), 255);
}
"""


def main(path: str) -> None:
    device = next(it for it in cl.get_platforms() if it.name == "Keel").get_devices()[0]
    context = cl.Context([device])
    queue, pixels = cl.CommandQueue(context), np.empty((HEIGHT, WIDTH, 4), np.uint8)
    buffer = cl.Buffer(context, cl.mem_flags.WRITE_ONLY, pixels.nbytes)
    draw = cl.Kernel(cl.Program(context, SOURCE).build(), "draw")
    draw(queue, (WIDTH, HEIGHT), None, buffer, np.complex128(-0.7453 + 0.1127j), np.float64(4e-6))
    cl.enqueue_copy(queue, pixels, buffer)
    Image.fromarray(pixels).save(path)
    print(f"{device.name} has drawn {path}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "mandelbrot.png")
