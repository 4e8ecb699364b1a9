"""Every format's conversions, for reading and for writing."""

import numpy as np
import pytest

from tests.builtins.expressions import HALF, floats, integers, name_of
from tests.images.model import CHANNELS, ORDERS, Format
from tests.images.objects import KINDS, formats, image, pixels_of, random_pixels
from tests.support.constants import CL
from tests.support.opencl import CL3, same, shared_cl

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
PLANE = KINDS["2d"]


def check_format(form):
    """Reads pixels, the border and the format's codes, and writes colours."""
    cl, rng = shared_cl(), np.random.default_rng(53)
    scalar, is_depth = name_of(form.colour_dtype), form.order == "DEPTH"
    kind, colour = ("image2d_depth_t", "float") if is_depth else ("image2d_t", f"{scalar}4")
    source = f"""constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE;
        kernel void k(global {scalar}4 *out, global {colour} *in, read_only {kind} from, write_only {kind} to) {{
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            int i = at.y * get_global_size(0) + at.x;
            out[i] = read_image{form.suffix}(from, border, at);
            write_image{form.suffix}(to, at, in[i]);
            if (!i) out[257 * 257].xy = ({scalar}2)(get_image_channel_order(from), get_image_channel_data_type(to));
        }}"""
    pixels = random_pixels(form, (1, 256, 256))
    if pixels.itemsize <= 2:
        pixels.view(f"u{pixels.itemsize}")[..., 0] = np.arange(1 << 16).reshape(256, 256)
    if form.suffix == "f":
        colours = np.resize(np.append(floats(rng, np.float32, 3001), rng.uniform(-1, 1, 4000)), (257, 257, 4))
    else:
        colours = np.resize(integers(rng, form.colour_dtype, 3001), (257, 257, 4))
    colours = colours.astype(form.colour_dtype)
    out, target = np.zeros((257 * 257 + 1, 4), form.colour_dtype), image(cl, PLANE, form, np.zeros_like(pixels))
    passed = np.array(colours[..., 0]) if is_depth else colours
    cl.run(source, (257, 257), None, out, passed, image(cl, PLANE, form, pixels), target)

    same(out[-1, :2], [getattr(CL, form.order), getattr(CL, form.channel)])
    read, want = out[:-1].reshape(257, 257, 4), form.decode(np.pad(pixels[0], [(0, 1), (0, 1), (0, 0)]))
    written, encoded = pixels_of(cl, target, PLANE, pixels)[0], form.encode(colours[:256, :256])
    if form.order.startswith("s"):
        np.testing.assert_allclose(read, want, atol=1e-6, rtol=0)
        same(read[want == 1], 1)
        assert abs(written - encoded).max() <= 0.51
    else:
        same(read, want[..., :1] if is_depth else want)
        same(written, encoded)


def covering(offered):
    """Every order, and every channel type in pixels of each size."""
    seen, chosen = set(), []
    for form in sorted(offered, key=lambda form: (list(ORDERS).index(form.order) * 5 % 13, form.channel)):
        traits = {form.order, (form.channel, len(ORDERS[form.order]))}
        if not traits <= seen:
            chosen.append(form)
        seen |= traits
    return chosen


def test_orders_and_channel_types(cl):
    chosen = covering(formats(cl))
    assert {form.order for form in chosen} == set(ORDERS) and {form.channel for form in chosen} == set(CHANNELS)
    for form in chosen:
        try:
            check_format(form)
        except AssertionError as error:
            raise AssertionError(f"{form}: {error}") from None


@pytest.mark.parametrize("form", [Format("BGRA", "UNORM_INT8"), Format("RG", "HALF_FLOAT")], ids=str)
def test_on_each_target(configured, form):
    configured.call(check_format, form)


def test_half_colours_in_a_read_write_image(cl):
    source = f"""{HALF}kernel void k(global half4 *out, read_write image2d_t image) {{
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imageh(image, at, read_imageh(image, at).wzyx);
        atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
        out[at.y * 13 + at.x] = read_imageh(image, at);
    }}"""
    form = Format("RGBA", "HALF_FLOAT")
    pixels = random_pixels(form, PLANE.shape)
    out = cl.run(source, (13, 6), None, np.zeros_like(pixels), image(cl, PLANE, form, pixels), options=CL3)
    same(out, pixels[..., ::-1])


def test_intel_blocks_are_raw_words(cl):
    source = """__attribute__((intel_reqd_sub_group_size(8)))
        kernel void k(read_only image2d_t from, write_only image2d_t to) {
            intel_sub_group_block_write2(to, (int2)(24, 1), intel_sub_group_block_read2(from, (int2)(-8, 5)));
        }"""
    form = Format("RGBA", "UNORM_INT8")
    pixels = random_pixels(form, PLANE.shape)
    target, want = image(cl, PLANE, form, np.zeros_like(pixels)), np.zeros_like(pixels)
    cl.run(source, 8, 8, image(cl, PLANE, form, pixels), target)
    want[0, 1:3, 6:] = pixels[0, 5, [0, 0, 0, 1, 2, 3, 4]]
    same(pixels_of(cl, target, PLANE, pixels), want)
