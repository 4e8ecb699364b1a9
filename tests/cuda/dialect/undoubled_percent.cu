// A register's name in inline PTX needs no second %, although the statement has operands.
__global__ void run(unsigned *out) {
    asm("{ .reg .u32 %r1; mov.u32 %r1, %laneid; add.u32 %0, %r1, %1; }" : "=r"(out[threadIdx.x]) : "r"(100));
}
int main() {
    unsigned *out;
    cudaMallocManaged(&out, 256);
    run<<<1, 64>>>(out);
    cudaDeviceSynchronize();
    return out[37] != 105;
}
