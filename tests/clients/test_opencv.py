"""OpenCV's operations on `UMat`, against its own code for the CPU.

OpenCV falls back to that code without a word, so each operation must also show in Keel's log of compiled kernels.
"""

import cv2
import numpy as np
import pytest

from tests.support.child import Child

SQUARE = np.ones((3, 3), np.uint8)
TILT = np.array([[1, 0.25, -3], [0, 1, 2]], np.float32)
OPERATIONS = {
    # The greatest difference allowed, and the operation on images that are grey, coloured and of floats.
    "add": (0, lambda grey, colour, real: cv2.add(grey, grey)),
    "absdiff": (0, lambda grey, colour, real: cv2.absdiff(colour, (9, 90, 200, 0))),
    "multiply": (1e-6, lambda grey, colour, real: cv2.multiply(real, real, scale=0.5)),
    "addWeighted": (1, lambda grey, colour, real: cv2.addWeighted(colour, 0.3, colour, 0.4, 5)),
    "bitwise_xor": (0, lambda grey, colour, real: cv2.bitwise_xor(grey, cv2.flip(grey, 0))),
    "compare": (0, lambda grey, colour, real: cv2.compare(real, 0.5, cv2.CMP_GT)),
    "inRange": (0, lambda grey, colour, real: cv2.inRange(colour, (20, 20, 20), (200, 220, 240))),
    "exp": (1e-5, lambda grey, colour, real: cv2.exp(real)),
    "magnitude": (1e-5, lambda grey, colour, real: cv2.magnitude(real, real)),
    "transpose": (0, lambda grey, colour, real: cv2.transpose(real)),
    "flip": (0, lambda grey, colour, real: cv2.flip(colour, -1)),
    "split": (0, lambda grey, colour, real: cv2.split(colour)[1]),
    "sum": (0, lambda grey, colour, real: cv2.sumElems(colour)),
    "minMaxLoc": (0, lambda grey, colour, real: cv2.minMaxLoc(real)[:2]),
    "countNonZero": (0, lambda grey, colour, real: cv2.countNonZero(grey)),
    "reduce": (1e-4, lambda grey, colour, real: cv2.reduce(real, 0, cv2.REDUCE_SUM)),
    "dft": (1e-2, lambda grey, colour, real: cv2.dft(real, flags=cv2.DFT_COMPLEX_OUTPUT)),
    "grey": (1, lambda grey, colour, real: cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)),
    "hsv": (1, lambda grey, colour, real: cv2.cvtColor(colour, cv2.COLOR_BGR2HSV)),
    "threshold": (0, lambda grey, colour, real: cv2.threshold(grey, 100, 255, cv2.THRESH_TRUNC)[1]),
    "blur": (1, lambda grey, colour, real: cv2.blur(colour, (5, 5))),
    "GaussianBlur": (1e-5, lambda grey, colour, real: cv2.GaussianBlur(real, (7, 7), 1.5)),
    "medianBlur": (0, lambda grey, colour, real: cv2.medianBlur(grey, 5)),
    "bilateralFilter": (1, lambda grey, colour, real: cv2.bilateralFilter(grey, 5, 30, 3)),
    "filter2D": (1e-5, lambda grey, colour, real: cv2.filter2D(real, -1, TILT)),
    "Sobel": (0, lambda grey, colour, real: cv2.Sobel(grey, cv2.CV_16S, 1, 0)),
    "erode": (0, lambda grey, colour, real: cv2.erode(grey, SQUARE)),
    "resize": (1e-5, lambda grey, colour, real: cv2.resize(real, (200, 150))),
    "warpAffine": (1e-5, lambda grey, colour, real: cv2.warpAffine(real, TILT, (128, 96))),
    # OpenCV's kernel rounds ties to even, and its code for the CPU rounds them up.
    "pyrDown": (1, lambda grey, colour, real: cv2.pyrDown(colour)),
    "equalizeHist": (0, lambda grey, colour, real: cv2.equalizeHist(grey)),
    "integral": (0, lambda grey, colour, real: cv2.integral(grey)),
    "cornerHarris": (1e-5, lambda grey, colour, real: cv2.cornerHarris(real, 3, 3, 0.04)),
}


def result_of(name, on_device):
    rng = np.random.default_rng(5)
    images = [rng.integers(0, 256, shape, np.uint8) for shape in ((96, 128), (96, 128, 3))]
    images.append(rng.random((96, 128), np.float32))
    result = OPERATIONS[name][1](*(map(cv2.UMat, images) if on_device else images))
    return np.asarray(result.get() if isinstance(result, cv2.UMat) else result, np.float64)


@pytest.fixture(scope="module")
def opencv():
    settings = {"DEVICE": ":CPU:", "RAISE_ERROR": "1", "CACHE_ENABLE": "0"}
    with Child({"KEEL_LOG": "1"} | {f"OPENCV_OPENCL_{name}": value for name, value in settings.items()}) as child:
        yield child


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation(opencv, name):
    wanted, logged = opencv.call(result_of, name, False), len(opencv.output())
    np.testing.assert_allclose(opencv.call(result_of, name, True), wanted, rtol=0, atol=OPERATIONS[name][0])
    assert "at a time" in opencv.output()[logged:], "no kernel ran"
