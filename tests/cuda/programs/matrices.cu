// Every shape and type of wmma, in each layout, against plain loops. All values are small integers, so sums are exact.
#include <mma.h>

#include <type_traits>
#include <vector>

#include "check.h"

using namespace nvcuda::wmma;

// The distance between rows or columns, which is no matrix's size.
constexpr int stride = 128;

template <class Layout> constexpr int place(int row, int column) {
    return std::is_same_v<Layout, row_major> ? row * stride + column : column * stride + row;
}

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void product(const Stored *a, const Stored *b, Sum *c, layout_t layout) {
    fragment<matrix_a, M, N, K, T, LayoutA> left;
    fragment<matrix_b, M, N, K, T, LayoutB> right;
    fragment<accumulator, M, N, K, Sum> sums, ones;
    load_matrix_sync(left, a, stride);
    load_matrix_sync(right, b, stride);
    load_matrix_sync(sums, c, stride, layout);
    if constexpr (K == 128)
        bmma_sync(sums, left, right, sums, experimental::bmmaBitOpAND);
    else
        mma_sync(sums, left, right, sums);
    fill_fragment(ones, Sum(1));
    for (int n = 0; n < sums.num_elements; n++) sums.x[n] = sums.x[n] + ones.x[n];
    store_matrix_sync(c, sums, stride, layout);
}

template <int M, int N, int K, class T, class Stored, class Sum, class LayoutA, class LayoutB, int Bits = 0>
void check(int least, int most) {
    Stored *a = new_cells<Stored>(stride * stride), *b = new_cells<Stored>(stride * stride);
    Sum *c = new_cells<Sum>(stride * stride);
    auto value = [&](int row, int column, int salt) {
        return least + (row * 7 + column * column * 3 + row * column + salt) % (most - least + 1);
    };
    auto set = [](Stored *to, int index, int number) {
        if constexpr (Bits == 0)
            to[index] = Stored(number);
        else
            to[index * Bits / 32] |= unsigned(number & ((1 << Bits) - 1)) << index * Bits % 32;
    };
    for (int k = 0; k < K; k++) {
        for (int m = 0; m < M; m++) set(a, place<LayoutA>(m, k), value(m, k, 1));
        for (int n = 0; n < N; n++) set(b, place<LayoutB>(k, n), value(k, n, 2));
    }
    for (int m = 0; m < M; m++)
        for (int n = 0; n < N; n++) c[place<LayoutA>(m, n)] = Sum(m - n);
    product<M, N, K, T, Stored, Sum, LayoutA, LayoutB>
        <<<1, 32>>>(a, b, c, std::is_same_v<LayoutA, row_major> ? mem_row_major : mem_col_major);
    FINISH();
    int wrong = 0;
    for (int m = 0; m < M; m++)
        for (int n = 0; n < N; n++) {
            int sum = m - n + 1;
            for (int k = 0; k < K; k++) sum += value(m, k, 1) * value(k, n, 2);
            wrong += float(c[place<LayoutA>(m, n)]) != sum;
        }
    compare(__LINE__, __PRETTY_FUNCTION__, wrong, 0);
}

template <class T, class Sum> void three_shapes(int least, int most) {
    check<16, 16, 16, T, T, Sum, row_major, col_major>(least, most);
    check<32, 8, 16, T, T, Sum, col_major, row_major>(least, most);
    check<8, 32, 16, T, T, Sum, row_major, row_major>(least, most);
}

// Programs rely on where a GPU keeps each sum, although CUDA does not promise it.
__global__ void number_elements(float *c) {
    fragment<accumulator, 16, 16, 16, float> sums;
    for (int n = 0; n < 8; n++) sums.x[n] = 8 * threadIdx.x + n;
    store_matrix_sync(c, sums, 16, mem_row_major);
}

int main() {
    float *places = new_cells<float>(256);
    number_elements<<<1, 32>>>(places);
    FINISH();
    for (int row = 0; row < 16; row++)
        for (int column = 0; column < 16; column++) {
            int lane = row % 8 * 4 + column % 8 / 2, element = column / 8 * 4 + row / 8 * 2 + column % 2;
            EQUAL(int(places[16 * row + column]), 8 * lane + element);
        }
    three_shapes<half, float>(-9, 9);
    three_shapes<half, half>(-5, 5);
    three_shapes<__nv_bfloat16, float>(-9, 9);
    three_shapes<signed char, int>(-128, 127);
    three_shapes<unsigned char, int>(0, 255);
    check<16, 16, 8, precision::tf32, float, float, col_major, col_major>(-99, 99);
    check<8, 8, 4, double, double, double, row_major, col_major>(-99, 99);
    check<8, 8, 32, experimental::precision::s4, unsigned, int, row_major, col_major, 4>(-8, 7);
    check<8, 8, 32, experimental::precision::u4, unsigned, int, row_major, col_major, 4>(0, 15);
    check<8, 8, 128, experimental::precision::b1, unsigned, int, row_major, col_major, 1>(0, 1);
    return failures != 0;
}
