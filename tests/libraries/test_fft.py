"""cuFFT against numpy."""

import numpy as np
import pytest

from tests.libraries.binding import (
    PEER,
    TYPES,
    WAYS,
    Library,
    Refused,
    close,
    each,
    exact,
    keel_only,
    on_host,
    placed,
    random,
    ways,
)

KINDS = {"C2C": "CC", "R2C": "SC", "C2R": "CS", "Z2Z": "ZZ", "D2Z": "DZ", "Z2D": "ZD"}
EXECUTIONS = "Exec..."
LENGTHS = 1, 2, 3, 8, 15, 49, 97, 256, 286, 1000, 1009, 2 * 1009, 8192
SHAPES = (8, 16), (7, 5), (1, 6), (6, 1), (37, 130), (4, 6, 8), (5, 3, 7), (17, 1, 4), (3, 67, 2)


@pytest.fixture(params=ways("plain", "captured", "hip"))
def fft(device, request):
    return Library(device, "fft", WAYS[request.param])


def problem(kind, shape, count, direction):
    """A batch, and its transform."""
    (of_input, of_output), axes = (TYPES[it] for it in KINDS[kind]), range(1, 1 + len(shape))
    if of_output.kind == "f":
        values = np.fft.rfftn(random(float, count, *shape), axes=axes).astype(of_input)
        return values, np.fft.irfftn(exact(values), shape, axes, "forward").astype(of_output)
    values = random(of_input, count, *shape)
    if of_input == of_output and direction == 1:
        return values, np.fft.ifftn(exact(values), axes=axes, norm="forward").astype(of_output)
    return values, (np.fft.rfftn if of_input.kind == "f" else np.fft.fftn)(exact(values), axes=axes).astype(of_output)


def execute(fft, name, plan, source, target, expected, direction):
    before = source.copy()
    fft("SetStream", plan, fft.device.stream.value)
    fft.run(name, plan, source, target, *[direction] * (name in ("ExecC2C", "ExecZ2Z", "XtExec")))
    fft("Destroy", plan)
    close(target, expected)
    # NVIDIA's transforms to real numbers may overwrite their input.
    assert np.shares_memory(source, target) or (PEER and target.dtype.kind == "f") or np.array_equal(source, before)


def packed(values):
    return placed(values, *np.cumprod([1, *values.shape[:0:-1]])[::-1])


@each("cufft", EXECUTIONS)
@pytest.mark.parametrize("is_in_place", [False, True])
def test_packed_transforms(fft, name, is_in_place):
    kind = name[4:]
    for index, shape in enumerate([*zip(LENGTHS), *SHAPES]):
        count, direction = 3 if len(shape) == 1 else 1, (-1) ** index
        values, expected = problem(kind, shape, count, direction)
        source, target = packed(values), packed(np.zeros_like(expected))
        if is_in_place:
            memory = source if values.dtype.kind == "c" else target
            source, target = (memory.view(it.dtype)[..., : it.shape[-1]] for it in (values, expected))
            source[...] = values
        plan = fft(f"Plan{len(shape)}d", ..., *shape, kind, *[count] * (len(shape) == 1))
        execute(fft, name, plan, source, target, expected, direction)


def embedded(values, step, is_interleaved, dtype=np.int32):
    """The array with gaps, and the arguments that describe it."""
    embedding = [it + 2 for it in values.shape[1:]]
    *steps, whole = (int(it) for it in step * np.cumprod([1, *embedding[::-1]]))
    distance = 1 if is_interleaved else whole + 6
    return placed(values, distance, *steps[::-1]), [on_host(embedding, dtype), step, distance]


@each("cufft", EXECUTIONS)
def test_strided_batches(fft, name):
    for index, shape in enumerate([(64,), (31,), (6, 10), (9, 7), (3, 4, 5)]):
        for steps, is_interleaved in [((1, 1), False), ((2, 3), False), ((4, 5), True)]:
            values, expected = problem(name[4:], shape, 4, direction := (-1) ** index)
            (source, first), (target, second) = map(embedded, (values, 0 * expected), steps, [is_interleaved] * 2)
            plan = fft("PlanMany", ..., len(shape), on_host(shape, np.int32), *first, *second, name[4:], 4)
            execute(fft, name, plan, source, target, expected, direction)


@each("cufft", "Exec(C2C|Z2Z)")
def test_strided_batches_in_place(fft, name):
    for shape in [(30,), (6, 10)]:
        values, expected = problem(name[4:], shape, 4, -1)
        memory, layout = embedded(values, 4, True)
        plan = fft("PlanMany", ..., len(shape), on_host(shape, np.int32), *layout, *layout, name[4:], 4)
        execute(fft, name, plan, memory, memory, expected, -1)


@each("cufft", "Exec(R2C|C2R)")
@pytest.mark.parametrize("row", [12, pytest.param(10, marks=keel_only)])
def test_real_batches_in_place(fft, name, row):
    """With rows of 10 real numbers, a row of the result overlaps another of the input."""
    for shape in [(10,), (7, 10)]:
        values, expected = problem(name[4:], shape, 3, -1)
        spectrum = packed(np.zeros((3, *shape[:-1], 6), np.complex64))
        flat = spectrum.view(np.float32).reshape(-1)
        real = flat[: flat.size // 12 * row].reshape(3, *shape[:-1], row)
        source, target = (real, spectrum) if name == "ExecR2C" else (spectrum, real)
        layouts = [part for it in (source, target) for part in (on_host(it.shape[1:], np.int32), 1, it[0].size)]
        source[..., :10] = values
        plan = fft("PlanMany", ..., len(shape), on_host(shape, np.int32), *layouts, name[4:], 3)
        execute(fft, name, plan, source, target[..., :10], expected, -1)


@each("cufft", "XtExec")
@pytest.mark.parametrize("kind", KINDS)
def test_plans_with_types(fft, name, kind):
    values, expected = problem(kind, (6, 10), 2, 1)
    (source, first), (target, second) = (embedded(it, 2, False, np.int64) for it in (values, 0 * expected))
    plan, own = fft("Create", ...), np.result_type(values, expected)
    arguments = plan, 2, on_host([6, 10]), *first, values.dtype, *second, expected.dtype, 2, ..., own
    fft("XtGetSizeMany", *arguments)
    fft("XtMakePlanMany", *arguments)
    execute(fft, name, plan, source, target, expected, 1 if np.iscomplexobj(values) else -1)


@each("cufft", "MakePlan.*")
def test_plans_with_a_work_area(fft, name):
    form, plan = name.removeprefix("MakePlan"), fft("Create", ...)
    shape, count = {"1d": ((20,), 3), "2d": ((5, 6), 1), "3d": ((3, 4, 5), 1)}.get(form, ((5, 6), 3))
    arguments = [*shape, "D2Z", *[count] * (form == "1d")]
    if "Many" in form:
        arguments = [2, on_host(shape, np.int64 if "64" in form else np.int32), 0, 1, 0, 0, 1, 0, "D2Z", count]
    if "64" not in form:
        fft("Estimate" + form, *arguments, ...)
    fft("SetAutoAllocation", plan, 0)
    fft("GetSize" + form, plan, *arguments, ...)
    assert fft(name, plan, *arguments, ...) == (size := fft("GetSize", plan, ...))
    fft("SetWorkArea", plan, area := np.zeros(size + 1, np.uint8))
    values, expected = problem("D2Z", shape, count, -1)
    execute(fft, "ExecD2Z", plan, packed(values), packed(0 * expected), expected, -1)
    del area


def test_transforms_that_several_threads_share(fft):
    for kind, shape in [("C2C", (300, 260)), ("R2C", (40, 50, 66)), ("C2R", (270, 512))]:
        values, expected = problem(kind, shape, 1, -1)
        plan = fft(f"Plan{len(shape)}d", ..., *shape, kind)
        execute(fft, "Exec" + kind, plan, packed(values), packed(0 * expected), expected, -1)


def test_an_empty_transform_is_refused(fft):
    with pytest.raises(Refused, match="INVALID_SIZE"):
        fft("Plan1d", ..., 0, "C2C", 1)
