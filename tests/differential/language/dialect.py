"""The language in which a kernel is printed, and the platform whose guarantees it may rely on."""

from enum import Enum


class Language(Enum):
    OPENCL = "opencl"
    CUDA = "cuda"


class Platform(Enum):
    """Each platform guarantees all that those before it do."""

    PEER = "another OpenCL driver"
    """What OpenCL defines."""
    GPU = "a GPU"
    """What nvcc's code gives: type puns work, and a work-item that waits lets the others of its group run."""
    CPU = "Keel's CPU device"
    """Barriers may be divergent, and constants are cast and shifted as variables are."""
