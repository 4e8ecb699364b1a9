// Prints each device's PCI bus, or why there is none. With two, a copy between them keeps its order with both.
#include "runtime.h"

void copy_between(bool names_the_devices) {
    int seen = -1;
    char *source, *target;
    OK(cudaSetDevice(1));
    OK(cudaMalloc(&target, 4));
    OK(cudaSetDevice(0));
    OK(cudaMalloc(&source, 4));
    OK(cudaMemset(source, 0, 4));
    OK(cudaLaunchHostFunc(0, [](void *) { pause_ms(200); }, nullptr));
    OK(cudaMemsetAsync(source, 1, 4, 0));
    OK(cudaSetDevice(1));
    OK(names_the_devices ? cudaMemcpyPeer(target, 1, source, 0, 4) : cudaMemcpy(target, source, 4, cudaMemcpyDefault));
    OK(cudaMemcpy(&seen, target, 4, cudaMemcpyDeviceToHost));
    EQUAL(seen, 0x01010101);
}

int main() {
    int count = -1;
    if (cudaError_t error = cudaGetDeviceCount(&count)) printf("%d: %s\n", error, cudaGetErrorString(error));
    for (int device = 0; device < count; device++) {
        cudaDeviceProp properties;
        OK(cudaGetDeviceProperties(&properties, device));
        printf("bus %d\n", properties.pciBusID);
    }
    if (count > 1) copy_between(true), copy_between(false);
    return failures != 0;
}
