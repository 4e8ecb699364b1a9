"""Every kind of image under every sampler, with coordinates inside, outside and far away."""

import numpy as np
import pytest

from tests.builtins.expressions import any_bits, name_of
from tests.images.model import Format, Sampler, sample
from tests.images.objects import KINDS, image, pixels_of, random_pixels, sampler
from tests.support.opencl import same, shared_cl

CLAMPS = "NONE", "CLAMP_TO_EDGE", "CLAMP"
SAMPLERS = [
    Sampler(normalised, addressing, linear)
    for normalised in (False, True)
    for addressing in (*CLAMPS, "REPEAT", "MIRRORED_REPEAT")[: 5 if normalised else 3]
    for linear in (False, True)
]
COUNT = 1024


def coordinates(kind, normalised):
    """Multiples of 1/64, so that no rounding decides which pixel is read. The last quarter are any bits."""
    rng = np.random.default_rng(59)
    at = np.stack([rng.integers(-128, 64 * size + 128, COUNT) / 64 for size in kind.shape[::-1]], axis=1)
    if normalised:
        at[:, : kind.axes] = rng.integers(-160, 160, (COUNT, kind.axes)) / 64
    at[:8] *= 2.0**30
    at = at.astype(np.float32)
    at[-COUNT // 4 :] = any_bits(rng, np.float32, COUNT // 4 * 3).reshape(-1, 3)
    at[-2:] = [[np.nan], [np.inf]]
    return at


def check_samplers(kind, form, samplers):
    """The first sampler is an argument, and the rest are literals."""
    cl, pixels = shared_cl(), random_pixels(form, kind.shape)
    colour, steps = f"{name_of(form.colour_dtype)}4", []
    for row, mode in enumerate(samplers):
        literal = f"CLK_NORMALIZED_COORDS_{str(mode.normalised).upper()} | CLK_ADDRESS_{mode.addressing}"
        literal += " | CLK_FILTER_LINEAR" if mode.linear else " | CLK_FILTER_NEAREST"
        position = f"vload3({int(mode.normalised) * COUNT} + i, at).{kind.swizzle}"
        steps.append(f"const sampler_t s{row} = {literal};")
        steps.append(
            f"out[{row * COUNT} + i] = read_image{form.suffix}(image, {f's{row}' if row else 'given'}, {position});"
        )
    source = f"""kernel void k(global {colour} *out, global float *at, image{kind}_t image, sampler_t given) {{
        size_t i = get_global_id(0); {" ".join(steps)} }}"""
    at = np.stack([coordinates(kind, False), coordinates(kind, True)])
    out = np.zeros((len(samplers), COUNT, 4), form.colour_dtype)
    cl.run(source, COUNT, None, out, at, image(cl, kind, form, pixels), sampler(cl, samplers[0]))
    tame = slice(0, COUNT * 3 // 4)
    for mode, got in zip(samplers, out, strict=True):
        # Outside the image, ADDRESS_NONE is undefined. Keel clamps.
        want = sample(pixels, form, mode, kind.axes, at[int(mode.normalised), tame])
        np.testing.assert_allclose(got[tame], want, atol=2e-6 * mode.linear, rtol=0, err_msg=str(mode))


@pytest.mark.parametrize(
    "kind, form, samplers",
    [
        ("1d", Format("RG", "SNORM_INT16"), SAMPLERS),
        ("1d_array", Format("R", "FLOAT"), SAMPLERS[3::2]),
        ("2d", Format("RGBA", "UNORM_INT8"), SAMPLERS[::-1]),
        ("2d", Format("RGBA", "SIGNED_INT16"), SAMPLERS[4::2]),
        ("2d_array", Format("A", "UNORM_INT8"), SAMPLERS[2::3]),
        ("3d", Format("R", "HALF_FLOAT"), SAMPLERS[3::2][1::2] + SAMPLERS[12:14]),
    ],
    ids=lambda value: "" if isinstance(value, list) else str(value),
)
def test_samplers(kind, form, samplers):
    check_samplers(KINDS[kind], form, samplers)


def test_linear_filter_on_each_target(configured):
    configured.call(check_samplers, KINDS["2d"], Format("RGBA", "UNORM_INT8"), [SAMPLERS[3], SAMPLERS[5]])


def test_linear_filter_is_exact_at_the_centres_of_pixels(cl):
    source = """kernel void k(global float4 *out, read_only image2d_t image, sampler_t linear) {
        out[get_global_id(0)] = read_imagef(image, linear, (float2)(get_global_id(0) + 0.5f, 0.5f));
    }"""
    for width in 1, 2, 64:
        pixels = np.arange(4 * width, dtype=np.uint8).reshape(1, 1, width, 4)
        handle = image(cl, KINDS["2d"], Format("RGBA", "UNORM_INT8"), pixels)
        out = cl.run(source, width, None, np.zeros(pixels.shape, np.float32), handle, sampler(cl, SAMPLERS[3]))
        same(out, pixels / np.float32(255))


@pytest.mark.parametrize("kind", KINDS.values(), ids=str)
def test_integer_coordinates_writes_and_sizes(cl, kind):
    """Work-items cover a margin of two pixels, where writes do nothing."""
    form, (depth, height, width) = Format("RGBA", "UNSIGNED_INT8"), kind.shape
    modes = [] if kind.name == "1d_buffer" else ["CLAMP_TO_EDGE", "CLAMP"]
    reads = "".join(
        f"sampler_t s{row} = CLK_ADDRESS_{mode} | CLK_FILTER_NEAREST; own[{row}] = read_imageui(from, s{row}, at);"
        for row, mode in enumerate(modes, 2)
    )
    queries = {
        "1d_array": "1, get_image_array_size(to)",
        "2d": "get_image_dim(to).y, 1",
        "2d_array": "get_image_height(to), get_image_array_size(from)",
        "3d": "get_image_dim(from).y, get_image_depth(to)",
    }
    source = f"""kernel void k(global uint4 *out, global int *all, image{kind}_t from, write_only image{kind}_t to) {{
        global uint4 *own = out + 4 * get_global_id(0);
        int{len(kind.swizzle) if len(kind.swizzle) > 1 else ""} at = vload3(get_global_id(0), all).{kind.swizzle};
        own[0] = read_imageui(from, at);
        own[1] = (uint4)(get_image_width(from), {queries.get(kind.name, "1, 1")}, 0);
        write_imageui(to, at, own[0].wzyx);
        {reads}
    }}"""
    spans = [range(-2, size + 2) if size > 1 else [0] for size in (width, height, depth)]
    at = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 3).astype(np.int32)
    at = np.concatenate([at, np.array([[2**31 - 1, 0, 0], [-(2**31), 0, 0]], np.int32)])
    pixels = random_pixels(form, kind.shape)
    target = image(cl, kind, form, np.zeros_like(pixels))
    out = cl.run(source, len(at), None, np.zeros((len(at), 4, 4), np.uint32), at, image(cl, kind, form, pixels), target)

    inside = ((at >= 0) & (at < [width, height, depth])).all(1)
    same(out[inside, 0], pixels[tuple(at[inside].T[::-1])])
    same(out[:, 1], [width, height, depth, 0])
    same(pixels_of(cl, target, kind, pixels), pixels[..., ::-1])
    for row, mode in enumerate(modes, 2):
        same(out[:, row], sample(pixels, form, Sampler(False, mode, False), kind.axes, at.astype(np.float32)))
