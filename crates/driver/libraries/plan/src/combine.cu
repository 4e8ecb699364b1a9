/* See combine.rs. IN is the type of the first term, OUT that of the second and of the result, and W that of the sum. */
#include "library.h"

enum { none, relu, gelu, relu_gradient, gelu_gradient };
enum { whole, upper, lower };

/* GELU is its approximation by tanh. */
INLINE float gelu_argument(float x) { return 0.7978845608f * (x + 0.044715f * x * x * x); }

template <class E> INLINE E activate(long activation, E x, Matrix<AUX> aux, long row, long column) {
    if constexpr (is_complex<E>) {
        return x;
    } else if (activation == relu) {
        return x < 0 ? 0 : x;
    } else if (activation == gelu) {
        if (aux.rows) aux.set(row, column, x);
        return E(0.5f) * x * (1 + tanhf(gelu_argument(x)));
    } else if (activation == relu_gradient) {
        return *(unsigned char *)&aux(row / 8, column) >> row % 8 & 1 ? x : 0;
    } else {
        float input = aux.get<float>(row, column), t = tanhf(gelu_argument(input));
        return x * (0.5f * (1 + t) + 0.5f * input * (1 - t * t) * 0.7978845608f * (1 + 3 * 0.044715f * input * input));
    }
}

struct Sum {
    W alpha, beta;

    INLINE W operator()(Matrix<IN> a, Matrix<OUT> b, long row, long column) const {
        if (alpha == W(0)) return beta == W(0) ? W(0) : scaled(beta, b.get<W>(row, column));
        W first = scaled(alpha, a.get<W>(row, column));
        return beta == W(0) ? first : first + scaled(beta, b.get<W>(row, column));
    }
};

KERNEL combine(Scalar alpha, Matrix<IN> as, Scalar beta, Matrix<OUT> bs, Matrix<OUT> ds, long triangle, long is_hermitian) {
    Sum sum{alpha.get<W>(), beta.get<W>()};
    auto column_of = [&](Matrix<IN> a, Matrix<OUT> b, Matrix<OUT> d) {
        FOR_BLOCKS(y, column, d.columns) FOR_THREADS(row, d.rows) {
            if (triangle == upper ? row > column : triangle == lower && row < column) continue;
            W value = sum(a, b, row, column);
            d.set(row, column, is_hermitian && row == column ? W(real(value)) : value);
        }
    };
    FOR_BLOCKS(z, index, ds.count) with_unit_steps(column_of, as.nth(index), bs.nth(index), ds.nth(index));
}

KERNEL combine_and_activate(Scalar alpha, Matrix<IN> as, Scalar beta, Matrix<OUT> bs, Matrix<OUT> ds, Matrix<BIAS> biases,
                            long activation, Matrix<AUX> auxes) {
    Sum sum{alpha.get<W>(), beta.get<W>()};
    FOR_BLOCKS(z, index, ds.count) {
        auto column_of = [&](Matrix<IN> a, Matrix<OUT> b, Matrix<OUT> d, Matrix<BIAS> bias, Matrix<AUX> aux) {
            FOR_BLOCKS(y, column, d.columns) FOR_THREADS(row, d.rows) {
                W value = sum(a, b, row, column);
                if (bias.rows) value = value + bias.get<W>(row);
                d.set(row, column, activation == none ? value : activate(activation, value, aux, row, column));
            }
        };
        with_unit_steps(column_of, as.nth(index), bs.nth(index), ds.nth(index), biases.nth(index), auxes.nth(index));
    }
}

/* Each bit says whether ReLU lets its element pass. */
KERNEL mask(Scalar alpha, Matrix<IN> as, Scalar beta, Matrix<OUT> bs, Matrix<BIAS> biases, Matrix<unsigned char> masks) {
    Sum sum{alpha.get<W>(), beta.get<W>()};
    FOR_BLOCKS(z, index, masks.count) FOR_BLOCKS(y, column, masks.columns) FOR_THREADS(byte, masks.rows) {
        unsigned bits = 0;
        for (long row = 8 * byte; row < min(8 * byte + 8, as.rows); row++) {
            W value = sum(as.nth(index), bs.nth(index), row, column);
            bits |= (real(biases.rows ? value + biases.nth(index).get<W>(row) : value) > 0) << row % 8;
        }
        masks.nth(index)(byte, column) = bits;
    }
}

KERNEL sum_columns(Matrix<IN> as, Matrix<OUT> sums) {
    FOR_BLOCKS(z, index, sums.count) FOR_THREADS(row, sums.rows) {
        Matrix<IN> a = as.nth(index);
        W sum = 0;
        for (long column = 0; column < a.columns; column++) sum = sum + a.get<W>(row, column);
        sums.nth(index).set(row, 0, sum);
    }
}
