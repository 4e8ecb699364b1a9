// The library's entry point, which `running.py` calls. It follows the definition of the table `kernels`.

#define TRY(call)                                                   \
    do {                                                            \
        cudaError_t error = call;                                   \
        if (error != cudaSuccess) return cudaGetErrorString(error); \
    } while (0)

// `shape` is the grid and then the block. The kernel's parameters are the buffers, which are updated, and then the
// integers. Returns null, or what went wrong.
extern "C" const char *launch_kernel(int number, const unsigned *shape, int buffer_count, void *const *buffers,
                                     const size_t *sizes, int integer_count, int *integers) {
    const int most = 256;
    void *copies[most], *arguments[most];
    if (buffer_count + integer_count > most) return "too many parameters";
    for (int n = 0; n < buffer_count; n++) {
        TRY(cudaMalloc(&copies[n], sizes[n]));
        TRY(cudaMemcpy(copies[n], buffers[n], sizes[n], cudaMemcpyHostToDevice));
        arguments[n] = &copies[n];
    }
    for (int n = 0; n < integer_count; n++) arguments[buffer_count + n] = &integers[n];
    dim3 grid(shape[0], shape[1], shape[2]), block(shape[3], shape[4], shape[5]);
    TRY(cudaLaunchKernel(kernels[number], grid, block, arguments, 0, 0));
    TRY(cudaDeviceSynchronize());
    for (int n = 0; n < buffer_count; n++) {
        TRY(cudaMemcpy(buffers[n], copies[n], sizes[n], cudaMemcpyDeviceToHost));
        TRY(cudaFree(copies[n]));
    }
    return nullptr;
}
