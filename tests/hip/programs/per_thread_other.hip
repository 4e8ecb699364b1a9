#include <hip/hip_runtime.h>

__global__ void nothing() {}

hipError_t launch_in_the_legacy_stream() {
    nothing<<<1, 1>>>();
    return hipGetLastError();
}
