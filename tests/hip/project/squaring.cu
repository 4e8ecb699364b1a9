static __global__ void kernel(int *values) { values[threadIdx.x] *= values[threadIdx.x]; }

void square_each(int *values, int count) { kernel<<<1, count>>>(values); }
