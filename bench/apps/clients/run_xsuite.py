"""Xsuite tracks particles through a ring of 61 elements. Usage: run_xsuite.py cpu|opencl OUTPUT

Its time is that to the first result, which is nearly all the build: by the driver, or by the C compiler.
"""

import sys
import time

import numpy as np
import xobjects as xo
import xtrack as xt

PARTICLES, TURNS, CELLS = 4096, 5, 6


def main(path: str, output: str) -> None:
    start = time.perf_counter()
    context = xo.ContextPyopencl() if path == "opencl" else xo.ContextCpu()
    elements = [xt.Cavity(voltage=1e6, frequency=4e8, lag=180)]
    for _ in range(CELLS):
        for sign in 1, -1:
            elements += [
                xt.Quadrupole(length=0.5, k1=0.3 * sign),
                xt.Drift(length=1.0),
                xt.Bend(length=2.0, angle=np.pi / CELLS / 10),
                xt.Sextupole(length=0.2, k2=0.1 * sign),
                xt.Drift(length=1.0),
            ]
    line = xt.Line(elements=elements)
    line.particle_ref = xt.Particles(p0c=1e10)
    line.build_tracker(_context=context, use_prebuilt_kernels=False)
    x, y = np.random.default_rng(1).normal(0, 1e-3, (2, PARTICLES))
    particles = xt.Particles(_context=context, p0c=1e10, x=x, y=y)
    line.track(particles, num_turns=TURNS)
    values = [context.nparray_from_context_array(getattr(particles, name)) for name in ("x", "px", "y", "py")]
    np.savez(output, values=np.concatenate(values), seconds=time.perf_counter() - start)


main(*sys.argv[1:])
