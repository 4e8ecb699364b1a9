"""clFFT, which generates a kernel for each size, against numpy."""

import ctypes as C

import numpy as np
import pytest

from tests.support.calls import call, sizes

FORWARD, BACKWARD = C.c_int(-1), C.c_int(1)


def clfft(name, *args):
    call(C.cast(C.CDLL("libclFFT.so.2")[f"clfft{name}"], C.c_void_p).value, *args)


@pytest.mark.parametrize(
    "shape, dtype",
    [
        ((1024,), np.complex64),
        ((2 * 3 * 5 * 7,), np.complex128),
        ((11 * 13,), np.complex64),
        ((2**15,), np.complex64),
        ((48, 64), np.complex128),
        ((8, 12, 20), np.complex64),
    ],
    ids=str,
)
def test_forward_and_inverse(cl, shape, dtype):
    signal = np.random.default_rng(3).uniform(-1, 1, (*shape, 2)).view(np.complex128)[..., 0].astype(dtype)
    plan, buffer, precision = C.c_size_t(), cl.buffer(signal), np.finfo(dtype).eps
    clfft("Setup", np.array([2, 12, 2, 0, 0, 0], np.uint32))
    clfft("CreateDefaultPlan", C.byref(plan), cl.context, len(shape), sizes(shape[::-1]))
    clfft("SetPlanPrecision", plan, 1 if dtype == np.complex64 else 2)
    for direction, wanted in (FORWARD, np.fft.fftn(signal.astype(np.complex128))), (BACKWARD, signal):
        clfft("EnqueueTransform", plan, direction, 1, C.byref(cl.queue), 0, None, None, C.byref(buffer), None, None)
        error = np.linalg.norm(cl.read(buffer, np.zeros_like(signal)) - wanted)
        assert error <= 8 * precision * np.linalg.norm(wanted)
    clfft("DestroyPlan", C.byref(plan))
    clfft("Teardown")
