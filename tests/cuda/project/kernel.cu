__device__ int square(int x);

__global__ void fill(int *out) { *out = square(7); }

void launch(int *out) { fill<<<1, 1>>>(out); }
