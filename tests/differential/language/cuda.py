"""CUDA's spelling of the source that the nodes print. `cuda/prelude.h` defines the functions that CUDA lacks."""

import re

_AXIS_QUERIES = {
    "local_id": "(ulong)threadIdx.{0}",
    "local_size": "(ulong)blockDim.{0}",
    "group_id": "(ulong)blockIdx.{0}",
    "num_groups": "(ulong)gridDim.{0}",
    "global_id": "(ulong)(blockIdx.{0} * blockDim.{0} + threadIdx.{0})",
    "global_size": "(ulong)(gridDim.{0} * blockDim.{0})",
}
_ATOMICS = {name: name.title() for name in ("add", "sub", "and", "or", "xor", "min", "max")}
_ATOMICS |= {"xchg": "Exch", "cmpxchg": "CAS"}

_SPELLINGS = {
    "kernel void": "__global__ void",
    "global ": "",
    "constant ": "",
    "local ": "",
    "private ": "",
    "restrict ": "__restrict__ ",
    "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)": "__syncthreads()",
    "mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)": "__threadfence()",
    **{f"atomic_{name}(": f"atomic{theirs}(" for name, theirs in _ATOMICS.items()},
    **{f"get_{name}({at})": text.format(axis) for name, text in _AXIS_QUERIES.items() for at, axis in enumerate("xyz")},
}
_PATTERN = re.compile(rf"\b(?:{'|'.join(map(re.escape, _SPELLINGS))})")


def to_cuda(source: str) -> str:
    return _PATTERN.sub(lambda found: _SPELLINGS[found[0]], source)
