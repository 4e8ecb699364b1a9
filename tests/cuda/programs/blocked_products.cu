// Warps that each multiply a block of fragments, which a CPU with AMX takes together. The sums are exact.
#include <mma.h>

#include "check.h"

using namespace nvcuda::wmma;

// A is `m` by `k` by rows, and B is `k` by `n` by columns. One iteration takes `Steps` fragments along `k`.
template <class T, class Sum, int Down, int Across, int Steps>
__global__ void product(const T *a, const T *b, Sum *c, int n, int k) {
    int top = (blockIdx.y * blockDim.y + threadIdx.y) * 16 * Down, left = blockIdx.x * 16 * Across;
    fragment<accumulator, 16, 16, 16, Sum> sums[Down][Across];
#pragma unroll
    for (int i = 0; i < Down * Across; i++)
        load_matrix_sync(sums[i / Across][i % Across], c + (top + i / Across * 16) * n + left + i % Across * 16, n,
                         mem_row_major);
    for (int start = 0; start < k; start += 16 * Steps) {
        fragment<matrix_a, 16, 16, 16, T, row_major> rows[Steps][Down];
        fragment<matrix_b, 16, 16, 16, T, col_major> columns[Steps][Across];
#pragma unroll
        for (int s = 0; s < Steps; s++) {
#pragma unroll
            for (int i = 0; i < Down; i++) load_matrix_sync(rows[s][i], a + (top + 16 * i) * k + start + 16 * s, k);
#pragma unroll
            for (int j = 0; j < Across; j++)
                load_matrix_sync(columns[s][j], b + (left + 16 * j) * k + start + 16 * s, k);
        }
#pragma unroll
        for (int s = 0; s < Steps; s++)
#pragma unroll
            for (int i = 0; i < Down; i++)
#pragma unroll
                for (int j = 0; j < Across; j++) mma_sync(sums[i][j], rows[s][i], columns[s][j], sums[i][j]);
    }
#pragma unroll
    for (int i = 0; i < Down * Across; i++)
        store_matrix_sync(c + (top + i / Across * 16) * n + left + i % Across * 16, sums[i / Across][i % Across], n,
                          mem_row_major);
}

template <class T, class Sum, int Down, int Across, int Steps> void check(int least, int most) {
    const int m = 4 * 16 * Down, n = 2 * 16 * Across, k = 3 * 16 * Steps;
    T *a = new_cells<T>(m * k), *b = new_cells<T>(n * k);
    Sum *c = new_cells<Sum>(m * n);
    auto value = [&](unsigned index, unsigned salt) {
        return least + int((index * 2654435761u + salt) * 40503u >> 12) % (most - least + 1);
    };
    for (int i = 0; i < m * k; i++) a[i] = T(value(i, 1));
    for (int i = 0; i < n * k; i++) b[i] = T(value(i, 77777));
    for (int i = 0; i < m * n; i++) c[i] = Sum(i);
    product<T, Sum, Down, Across, Steps><<<dim3(2, 2), dim3(32, 2)>>>(a, b, c, n, k);
    FINISH();
    int wrong = 0;
    for (int i = 0; i < m * n; i++) {
        int sum = i;
        for (int at = 0; at < k; at++) sum += value(i / n * k + at, 1) * value(i % n * k + at, 77777);
        wrong += c[i] != Sum(sum);
    }
    compare(__LINE__, __PRETTY_FUNCTION__, wrong, 0);
}

int main() {
    check<__nv_bfloat16, float, 1, 1, 1>(-99, 99);
    check<__nv_bfloat16, float, 2, 2, 2>(-99, 99);
    check<__nv_bfloat16, float, 1, 2, 3>(-99, 99);
    check<signed char, int, 2, 2, 4>(-128, 127);
    check<unsigned char, int, 3, 1, 5>(0, 255);
    return failures != 0;
}
