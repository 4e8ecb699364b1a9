/* Products of matrices on a GPU. IN is the type of the factors, OUT that of the result, and W that of the sums. */
#include "library.h"

struct Product {
    Scalar alpha;
    Matrix<IN> a, b;
    Scalar beta;
    Matrix<OUT> c, d;
};

/* One product of a batch. */
struct Operands {
    W alpha, beta;
    Matrix<IN> a, b;
    Matrix<OUT> c, d;
    long depth;

    INLINE Operands(const Product &all, long index)
        : alpha(all.alpha.get<W>()), beta(all.beta.get<W>()), a(all.a.nth(index)), b(all.b.nth(index)), c(all.c.nth(index)),
          d(all.d.nth(index)), depth(alpha == W(0) ? 0 : a.columns) {}

    INLINE void finish(long row, long column, W sum) const {
        if (row >= d.rows || column >= d.columns) return;
        W product = depth == 0 ? W(0) : scaled(alpha, sum);
        d.set(row, column, beta == W(0) ? product : product + scaled(beta, c.get<W>(row, column)));
    }
};

/* A thread's share of the elements that a block loads of one factor: `side` rows or columns, by `depth` terms.
 * Neighbouring threads take neighbouring addresses.
 */
template <int side, int depth> struct Loader {
    static constexpr int count = side * depth / block_threads;
    const IN *next;
    long stride, advance;
    int outer, inner, outer_step, inner_step, outer_left;
    IN values[count];

    INLINE Loader(const IN *start, long length, long outer_stride, long inner_stride) {
        bool is_along_side = labs(outer_stride) <= labs(inner_stride);
        outer = is_along_side ? threadIdx.x % side : threadIdx.x / depth;
        inner = is_along_side ? threadIdx.x / side : threadIdx.x % depth;
        outer_step = is_along_side ? 0 : block_threads / depth;
        inner_step = is_along_side ? block_threads / side : 0;
        outer_left = min(length, long(side));
        next = start + outer * outer_stride + inner * inner_stride;
        stride = outer_step * outer_stride + inner_step * inner_stride;
        advance = depth * inner_stride;
    }

    INLINE void load(long terms_left) {
        int inner_left = min(terms_left, long(depth));
#pragma unroll
        for (int n = 0; n < count; n++)
            values[n] = outer + n * outer_step < outer_left && inner + n * inner_step < inner_left ? next[n * stride] : IN{};
        next += advance;
    }

    template <class Store> INLINE void store(Store store) const {
#pragma unroll
        for (int n = 0; n < count; n++) store(outer + n * outer_step, inner + n * inner_step, values[n]);
    }
};

/* Gives `tile` the operands, its first row and column, and the loaders of its factors. */
template <int side, int depth, class Tile> INLINE void for_tiles(const Product &all, Tile tile) {
    FOR_BLOCKS(z, index, all.d.count) FOR_BLOCKS(y, y, (all.d.columns + side - 1) / side) FOR_BLOCKS(x, x, (all.d.rows + side - 1) / side) {
        Operands it(all, index);
        long row = x * side, column = y * side;
        Loader<side, depth> a(&it.a(row, 0), it.d.rows - row, it.a.row_step, it.a.column_step);
        Loader<side, depth> b(&it.b(0, column), it.d.columns - column, it.b.column_step, it.b.row_step);
        a.load(it.depth), b.load(it.depth);
        tile(it, row, column, a, b);
    }
}

/* Each of 16 by 16 threads has `groups` squared blocks of 4 by 4 sums. */
template <int groups> INLINE void multiply_tiles(const Product &all) {
    constexpr int side = 64 * groups, depth = 8, own = 4 * groups;
    alignas(16) __shared__ W of_a[2][depth][side + 4], of_b[2][depth][side + 4];
    int x = threadIdx.x % 16 * 4, y = threadIdx.x / 16 * 4;
    for_tiles<side, depth>(all, [&](const Operands &it, long row, long column, auto &a, auto &b) {
        W sums[own][own] = {};
        int half = 0;
        for (long left = it.depth; left > 0; left -= depth, half ^= 1) {
            a.store([&](int i, int k, IN value) { of_a[half][k][i] = conjugate(convert<W>(value), it.a.is_conjugated); });
            b.store([&](int j, int k, IN value) { of_b[half][k][j] = conjugate(convert<W>(value), it.b.is_conjugated); });
            __syncthreads();
            a.load(left - depth), b.load(left - depth);
#pragma unroll
            for (int k = 0; k < depth; k++)
#pragma unroll
                for (int j = 0; j < own; j++)
#pragma unroll
                    for (int i = 0; i < own; i++)
                        sums[j][i] = sums[j][i] + of_a[half][k][x + i / 4 * 64 + i % 4] * of_b[half][k][y + j / 4 * 64 + j % 4];
        }
        __syncthreads();
#pragma unroll
        for (int j = 0; j < own; j++)
#pragma unroll
            for (int i = 0; i < own; i++) it.finish(row + x + i / 4 * 64 + i % 4, column + y + j / 4 * 64 + j % 4, sums[j][i]);
    });
}

extern "C" __global__ __launch_bounds__(block_threads) void small_tiles(Product all) { multiply_tiles<1>(all); }

#ifdef HAS_LARGE_TILES
extern "C" __global__ __launch_bounds__(block_threads) void large_tiles(Product all) { multiply_tiles<2>(all); }
#endif

#ifdef TENSOR_TYPE
/* On tensor cores, eight warps each have 64 rows and 32 columns. */
extern "C" __global__ __launch_bounds__(block_threads) void tensor_tiles(Product all) {
    constexpr int side = 128, depth = 32;
    /* The padding spreads a fragment's words over all banks. */
    alignas(16) __shared__ IN of_a[2][side][depth + 8], of_b[2][side][depth + 8];
    int warp = threadIdx.x / 32, x = warp % 2 * 64, y = warp / 2 * 32, line = threadIdx.x % 32 / 4, pair = threadIdx.x % 4 * 2;
    auto word = [](const IN &first) { return *(const unsigned *)&first; };
    for_tiles<side, depth>(all, [&](const Operands &it, long row, long column, auto &a, auto &b) {
        float sums[4][4][4] = {};
        int half = 0;
        for (long left = it.depth; left > 0; left -= depth, half ^= 1) {
            a.store([&](int i, int k, IN value) { of_a[half][i][k] = value; });
            b.store([&](int j, int k, IN value) { of_b[half][j][k] = value; });
            __syncthreads();
            a.load(left - depth), b.load(left - depth);
#pragma unroll
            for (int k = 0; k < depth; k += 16)
#pragma unroll
                for (int tile = 0; tile < 16; tile++) {
                    const IN *upper = &of_a[half][x + tile / 4 * 16 + line][pair], *lower = &of_a[half][x + tile / 4 * 16 + line + 8][pair];
                    const IN *right = &of_b[half][y + tile % 4 * 8 + line][pair];
                    float *sum = sums[tile / 4][tile % 4];
                    asm("mma.sync.aligned.m16n8k16.row.col.f32." TENSOR_TYPE "." TENSOR_TYPE ".f32 "
                        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                        : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
                        : "r"(word(upper[k])), "r"(word(lower[k])), "r"(word(upper[k + 8])), "r"(word(lower[k + 8])),
                          "r"(word(right[k])), "r"(word(right[k + 8])));
                }
        }
        __syncthreads();
#pragma unroll
        for (int n = 0; n < 64; n++)
            it.finish(row + x + n / 16 * 16 + line + n % 4 / 2 * 8, column + y + n / 4 % 4 * 8 + pair + n % 2, sums[n / 16][n / 4 % 4][n % 4]);
    });
}
#endif

/* For few columns, where the rows of A are contiguous: a warp has each sum. */
KERNEL dot_products(Product all) {
    FOR_BLOCKS(z, index, all.d.count) FOR_BLOCKS(y, column, all.d.columns) FOR_THREADS(thread, all.d.rows * 32) {
        Operands it(all, index);
        W sum = 0;
        for (long k = threadIdx.x % 32; k < it.depth; k += 32) sum = sum + it.a.get<W>(thread / 32, k) * it.b.get<W>(k, column);
        sum = sum_of_lanes<32>(sum);
        if (threadIdx.x % 32 == 0) it.finish(thread / 32, column, sum);
    }
}

/* The same where its columns are: a block has 32 rows, and its warps share the terms. */
KERNEL column_sums(Product all) {
    constexpr int warps = block_threads / 32;
    __shared__ W sums[warps][32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    FOR_BLOCKS(z, index, all.d.count) FOR_BLOCKS(y, column, all.d.columns) FOR_BLOCKS(x, x, (all.d.rows + 31) / 32) {
        Operands it(all, index);
        long row = x * 32 + lane;
        W sum = 0;
        if (row < it.d.rows)
            for (long k = warp; k < it.depth; k += warps) sum = sum + it.a.get<W>(row, k) * it.b.get<W>(k, column);
        sums[warp][lane] = sum;
        __syncthreads();
        if (warp == 0) {
            for (int other = 1; other < warps; other++) sum = sum + sums[other][lane];
            it.finish(row, column, sum);
        }
        __syncthreads();
    }
}
