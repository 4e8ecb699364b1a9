"""Six of pyFAI's integrators on a detector image. Usage: run_pyfai.py cpu|opencl OUTPUT"""

import sys
import time

import numpy as np
from pyFAI.detectors import Detector
from pyFAI.integrator.azimuthal import AzimuthalIntegrator

SIDE, BINS, REPEATS = 768, 500, 10


def main(path: str, output: str) -> None:
    engine = "opencl" if path == "opencl" else "cython"
    integrator = AzimuthalIntegrator(0.1, 0.03, 0.04, detector=Detector(1e-4, 1e-4, max_shape=(SIDE, SIDE)))
    image = np.random.default_rng(1).poisson(100, (SIDE, SIDE)).astype(np.float32)
    common = {"unit": "2th_deg"}

    def integrate() -> list[np.ndarray]:
        methods = ("no", "histogram"), ("bbox", "csr"), ("bbox", "lut")
        results = [integrator.integrate1d(image, BINS, method=(*it, engine), **common) for it in methods]
        results.append(integrator.integrate2d(image, BINS, 36, method=("bbox", "csr", engine), **common))
        results.append(
            integrator.sigma_clip(image, npt=BINS, method=("no", "csr", engine), error_model="poisson", **common)
        )
        results.append(integrator.medfilt1d_ng(image, npt=BINS, method=("no", "csr", engine), **common))
        return [result.intensity.ravel() for result in results]

    values = np.nan_to_num(np.concatenate(integrate()))
    start = time.perf_counter()
    for _ in range(REPEATS):
        integrate()
    np.savez(output, values=values, seconds=time.perf_counter() - start)


main(*sys.argv[1:])
