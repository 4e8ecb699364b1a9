"""Runs a trial of the OpenCL form on this process's driver."""

import numpy as np
from numpy.typing import NDArray

from tests.differential.trial import Launch, Trial, first_difference
from tests.support.calls import ClError, call
from tests.support.opencl import CL3, shared_cl


def wrong_values(trial: Trial) -> str | None:
    """Says where the first launch that is wrong differs."""
    cl = shared_cl()
    cl.messages.clear()
    kernel = cl.kernel(trial.source, f"{CL3} -w -cl-fp32-correctly-rounded-divide-sqrt")

    def run(launch: Launch, arrays: list[NDArray[np.uint8]]) -> None:
        scalars = map(np.int32, launch.arguments.values())
        cl.run(kernel, launch.global_size, launch.local_size, *arrays, *scalars, offset=launch.offset)

    try:
        return first_difference(trial, run)
    except ClError as error:
        error.add_note("\n".join(cl.messages))
        raise
    finally:
        call("clReleaseKernel", kernel)
