/* Warp matrix functions.
 *
 * A fragment is cut into tiles of eight rows, as the `mma` instruction has them. Four consecutive lanes hold one row of
 * a tile, which for `matrix_b` is a column. Each has one register of a factor's tile, or two sums. The tiles are in the
 * order that programs know from NVIDIA's GPUs: down the columns, except in `matrix_b`.
 */
#pragma once

#include "cuda_bf16.h"

#ifdef KEEL_KERNEL_LANGUAGE
namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}
}
}

namespace keel {
/* How elements are stored. Those of less than a byte are packed into words. */
template <class Type, class Stored = Type, int Bits = 8 * sizeof(Stored)> struct stored_as {
    using type = Stored;
    static constexpr int bits = Bits;
};
template <class Type> struct matrix_element : stored_as<Type> {};
template <> struct matrix_element<nvcuda::wmma::precision::tf32> : stored_as<void, float> {};
template <> struct matrix_element<nvcuda::wmma::experimental::precision::u4> : stored_as<void, unsigned, 4> {};
template <> struct matrix_element<nvcuda::wmma::experimental::precision::s4> : stored_as<void, int, 4> {};
template <> struct matrix_element<nvcuda::wmma::experimental::precision::b1> : stored_as<void, unsigned, 1> {};

/* A lane's part of a matrix. `Run` elements in a row are consecutive. */
template <class Type, int Rows, int Columns, int Run, bool IsByRow> struct lane_part {
    using element_type = Type;
    using storage_element_type = typename matrix_element<Type>::type;
    static constexpr int __packed = 8 * sizeof(storage_element_type) / matrix_element<Type>::bits,
                         __tiles_down = Rows / 8, __tiles_across = Columns / 4 / Run;
    enum { num_elements = Rows * Columns / 32, num_storage_elements = num_elements / __packed };
    static_assert(Rows % 8 == 0 && Columns % (4 * Run) == 0, "no matrix operation has this shape");

    __align__(sizeof(storage_element_type) < 4
                  ? 4
                  : sizeof(storage_element_type)) storage_element_type x[num_storage_elements];

    /* The index in memory of a storage element. */
    static KEEL_DEVICE size_t __index(int element, unsigned stride, bool is_transposed) {
        int n = element * __packed, tile = n / Run;
        size_t row = (IsByRow ? tile / __tiles_across : tile % __tiles_down) * 8 + __lane_id() / 4,
               across = IsByRow ? tile % __tiles_across : tile / __tiles_down,
               column = (across * 4 + __lane_id() % 4) * Run + n % Run;
        return (is_transposed ? column * stride + row : row * stride + column) / __packed;
    }

    KEEL_DEVICE void __load(const void *from, unsigned stride, bool is_transposed) {
        /* Rows are aligned to 16 bytes, so the elements of a register can be loaded as one word. */
        constexpr int in_word = sizeof *x < 4 ? 4 / sizeof *x : 1;
        const storage_element_type *elements = (const storage_element_type *)from;
        __syncwarp();
        if (is_transposed || in_word == 1) {
#pragma unroll
            for (int n = 0; n < num_storage_elements; n++) x[n] = elements[__index(n, stride, is_transposed)];
        } else {
#pragma unroll
            for (int n = 0; n < num_storage_elements; n += in_word)
                *(unsigned *)(x + n) = *(const unsigned *)(elements + __index(n, stride, false));
        }
    }

    static KEEL_DEVICE int __first_of(int down, int across) {
        return (IsByRow ? down * __tiles_across + across : across * __tiles_down + down) * Run / __packed;
    }

    /* A tile's first register. Rows beyond the last are zero. */
    template <class Register = unsigned> KEEL_DEVICE Register __tile(int down, int across, int skip = 0) const {
        Register value = 0;
        if (8 * down < Rows) __builtin_memcpy(&value, x + __first_of(down, across) + skip, sizeof value);
        return value;
    }

    template <class Register> KEEL_DEVICE void __set_tile(int down, int across, Register value, int skip = 0) {
        if (8 * down < Rows) __builtin_memcpy((void *)(x + __first_of(down, across) + skip), &value, sizeof value);
    }
};

constexpr int per_register(int bits) { return bits < 32 ? 32 / bits : 1; }
template <class Type, int Height, int Depth>
using left = lane_part<Type, Height, Depth, per_register(matrix_element<Type>::bits), false>;
template <class Type, int Width, int Depth>
using right = lane_part<Type, Width, Depth, per_register(matrix_element<Type>::bits), true>;
template <class Type, int Height, int Width> using sums = lane_part<Type, Height, Width, 2, false>;

#define KEEL_MMA(form) "mma.sync.aligned." form
#define KEEL_TALL_OPERANDS                                                                                      \
    "r"(a.__tile(2 * m, 0)), "r"(a.__tile(2 * m + 1, 0)), "r"(a.__tile(2 * m, 1)), "r"(a.__tile(2 * m + 1, 1)), \
        "r"(b.__tile(n, 0)), "r"(b.__tile(n, 1))

/* Each adds one product of tiles to `d`. These take two tiles of rows at once. */
#define KEEL_TALL_PRODUCT(Type, Depth, form)                                                                         \
    template <int Height, int Width>                                                                                 \
    KEEL_DEVICE void multiply(sums<float, Height, Width> &d, const left<Type, Height, Depth> &a,                     \
                              const right<Type, Width, Depth> &b, bool) {                                            \
        _Pragma("unroll") for (int m = 0; m < (Height + 8) / 16; m++)                                                \
            _Pragma("unroll") for (int n = 0; n < Width / 8; n++) {                                                  \
            float c[4];                                                                                              \
            _Pragma("unroll") for (int j = 0; j < 4; j++) c[j] = d.template __tile<float>(2 * m + j / 2, n, j % 2);  \
            KEEL_PTX(KEEL_MMA(form) " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" : "+f"(c[0]), \
                     "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : KEEL_TALL_OPERANDS);                                       \
            _Pragma("unroll") for (int j = 0; j < 4; j++) d.__set_tile(2 * m + j / 2, n, c[j], j % 2);               \
        }                                                                                                            \
    }

KEEL_TALL_PRODUCT(__half, 16, "m16n8k16.row.col.f32.f16.f16.f32")
KEEL_TALL_PRODUCT(__nv_bfloat16, 16, "m16n8k16.row.col.f32.bf16.bf16.f32")
KEEL_TALL_PRODUCT(nvcuda::wmma::precision::tf32, 8, "m16n8k8.row.col.f32.tf32.tf32.f32")

template <int Height, int Width>
KEEL_DEVICE void multiply(sums<__half, Height, Width> &d, const left<__half, Height, 16> &a,
                          const right<__half, Width, 16> &b, bool) {
#pragma unroll
    for (int m = 0; m < (Height + 8) / 16; m++)
#pragma unroll
        for (int n = 0; n < Width / 8; n++) {
            unsigned upper = d.__tile(2 * m, n), lower = d.__tile(2 * m + 1, n);
            KEEL_PTX(
                KEEL_MMA("m16n8k16.row.col.f16.f16.f16.f16") " {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};" : "+r"(
                    upper),
                "+r"(lower) : KEEL_TALL_OPERANDS);
            d.__set_tile(2 * m, n, upper);
            d.__set_tile(2 * m + 1, n, lower);
        }
}

#define KEEL_SQUARE_STEP(form, Register, sum, operand)                                             \
    KEEL_PTX(KEEL_MMA(form) " {%0, %1}, {%2}, {%3}, {%0, %1};" : "+" sum(d.x[d.__first_of(m, n)]), \
             "+" sum(d.x[d.__first_of(m, n) + 1]) : operand(a.template __tile<Register>(m, 0)),    \
             operand(b.template __tile<Register>(n, 0)))
/* The flag chooses the second form. */
#define KEEL_SQUARE_PRODUCT(Sum, Type, Depth, form, other_form, ...)                                                   \
    template <int Height, int Width>                                                                                   \
    KEEL_DEVICE void multiply(sums<Sum, Height, Width> &d, const left<Type, Height, Depth> &a,                         \
                              const right<Type, Width, Depth> &b, bool is_other) {                                     \
        _Pragma("unroll") for (int m = 0; m < Height / 8; m++) _Pragma("unroll") for (int n = 0; n < Width / 8; n++) { \
            if (is_other)                                                                                              \
                KEEL_SQUARE_STEP(other_form, __VA_ARGS__);                                                             \
            else                                                                                                       \
                KEEL_SQUARE_STEP(form, __VA_ARGS__);                                                                   \
        }                                                                                                              \
    }
#define KEEL_INTEGER_PRODUCT(Type, Depth, type)                                                \
    KEEL_SQUARE_PRODUCT(int, Type, Depth, "m8n8k" #Depth ".row.col.s32." type "." type ".s32", \
                        "m8n8k" #Depth ".row.col.satfinite.s32." type "." type ".s32", unsigned, "r", "r")

KEEL_INTEGER_PRODUCT(signed char, 16, "s8")
KEEL_INTEGER_PRODUCT(unsigned char, 16, "u8")
KEEL_INTEGER_PRODUCT(nvcuda::wmma::experimental::precision::s4, 32, "s4")
KEEL_INTEGER_PRODUCT(nvcuda::wmma::experimental::precision::u4, 32, "u4")
KEEL_SQUARE_PRODUCT(int, nvcuda::wmma::experimental::precision::b1, 128, "m8n8k128.row.col.s32.b1.b1.s32.xor.popc",
                    "m8n8k128.row.col.s32.b1.b1.s32.and.popc", unsigned, "r", "r")
KEEL_SQUARE_PRODUCT(double, double, 4, "m8n8k4.row.col.f64.f64.f64.f64", "m8n8k4.row.col.f64.f64.f64.f64", double, "d",
                    "d")

/* What `satf` does to a sum. An integer's instruction does it itself. */
KEEL_DEVICE int finite(int x) { return x; }
KEEL_DEVICE double finite(double x) { return x != x ? 0 : fmin(fmax(x, -__DBL_MAX__), __DBL_MAX__); }
KEEL_DEVICE float finite(float x) { return x != x ? 0 : fminf(fmaxf(x, -__FLT_MAX__), __FLT_MAX__); }
KEEL_DEVICE __half finite(__half x) { return x != x ? 0 : fminf(fmaxf(x, -65504), 65504); }
}

namespace nvcuda {
namespace wmma {
template <class Use, int Height, int Width, int Depth, class Type, class Layout = void> class fragment;

template <int Height, int Width, int Depth, class Type, class Layout>
class fragment<matrix_a, Height, Width, Depth, Type, Layout> : public keel::left<Type, Height, Depth> {};
template <int Height, int Width, int Depth, class Type, class Layout>
class fragment<matrix_b, Height, Width, Depth, Type, Layout> : public keel::right<Type, Width, Depth> {};
template <int Height, int Width, int Depth, class Type>
class fragment<accumulator, Height, Width, Depth, Type> : public keel::sums<Type, Height, Width> {};

template <class Use, int Height, int Width, int Depth, class Type, class Layout>
KEEL_DEVICE void load_matrix_sync(fragment<Use, Height, Width, Depth, Type, Layout> &f, const void *from,
                                  unsigned stride) {
    static_assert(!keel::is_same<Use, accumulator>::value, "an accumulator's load needs a layout");
    f.__load(from, stride, keel::is_same<Use, matrix_a>::value != keel::is_same<Layout, row_major>::value);
}

template <int Height, int Width, int Depth, class Type>
KEEL_DEVICE void load_matrix_sync(fragment<accumulator, Height, Width, Depth, Type> &f, const Type *from,
                                  unsigned stride, layout_t layout) {
    f.__load(from, stride, layout == mem_col_major);
}

template <int Height, int Width, int Depth, class Type>
KEEL_DEVICE void store_matrix_sync(Type *to, const fragment<accumulator, Height, Width, Depth, Type> &f,
                                   unsigned stride, layout_t layout) {
    __syncwarp();
#pragma unroll
    for (int n = 0; n < f.num_elements; n++) to[f.__index(n, stride, layout == mem_col_major)] = f.x[n];
    __syncwarp();
}

template <class Type, int Rows, int Columns, int Run, bool IsByRow, class Value>
KEEL_DEVICE typename keel::enable_if<(keel::matrix_element<Type>::bits >= 8)>::type
fill_fragment(keel::lane_part<Type, Rows, Columns, Run, IsByRow> &f, const Value &value) {
#pragma unroll
    for (auto &element : f.x) element = typename keel::matrix_element<Type>::type(value);
}

template <class Type, int Rows, int Columns, int Run, bool IsByRow>
KEEL_DEVICE typename keel::enable_if<(keel::matrix_element<Type>::bits < 8)>::type
fill_fragment(keel::lane_part<Type, Rows, Columns, Run, IsByRow> &f, unsigned value) {
    constexpr unsigned ones = (1 << keel::matrix_element<Type>::bits) - 1;
    for (auto &word : f.x) word = (value & ones) * (~0u / ones);
}

template <int Height, int Width, int Depth, class Result, class Addend, class Type, class LayoutA, class LayoutB>
KEEL_DEVICE void mma_sync(fragment<accumulator, Height, Width, Depth, Result> &d,
                          const fragment<matrix_a, Height, Width, Depth, Type, LayoutA> &a,
                          const fragment<matrix_b, Height, Width, Depth, Type, LayoutB> &b,
                          const fragment<accumulator, Height, Width, Depth, Addend> &c, bool saturates = false) {
    using Sum = typename keel::conditional<keel::is_same<Addend, Result>::value, Result, float>::type;
    keel::sums<Sum, Height, Width> sums;
#pragma unroll
    for (int n = 0; n < d.num_elements; n++) sums.x[n] = c.x[n];
    keel::multiply(sums, a, b, saturates);
#pragma unroll
    for (int n = 0; n < d.num_elements; n++) d.x[n] = saturates ? keel::finite(Result(sums.x[n])) : Result(sums.x[n]);
}

template <class Sums, class Left, class Right>
KEEL_DEVICE void bmma_sync(Sums &d, const Left &a, const Right &b, const Sums &c,
                           experimental::bmmaBitOp how = experimental::bmmaBitOpXOR,
                           experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
    d = c;
    keel::multiply(d, a, b, how == experimental::bmmaBitOpAND);
}

KEEL_DEVICE float __float_to_tf32(float x) {
    unsigned bits;
    KEEL_PURE_PTX("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(x));
    return __uint_as_float(bits);
}
}
}
#endif
