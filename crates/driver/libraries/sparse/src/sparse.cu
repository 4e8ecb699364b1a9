/* See lib.rs. OUTER, INNER and T are the types of a sparse matrix's arrays, IN and OUT those of dense operands, and W is
 * that of the arithmetic. */
#include "library.h"

struct Sparse {
    Matrix<OUTER> outer;
    Matrix<INNER> inner;
    Matrix<T> values;
    long lines, has_coordinates, base;

    /* The arrays have no gaps. */
    INLINE Sparse nth(long index) const {
        Sparse one = {outer.nth(index), inner.nth(index), values.nth(index), lines, has_coordinates, base};
        one.outer.row_step = one.inner.row_step = one.values.row_step = 1;
        return one;
    }

    INLINE long count_below(long limit) const {
        long low = 0;
        for (long high = outer.rows; low < high;) {
            long middle = (low + high) / 2;
            outer(middle) - base < limit ? low = middle + 1 : high = middle;
        }
        return low;
    }

    INLINE long start(long line) const { return has_coordinates ? count_below(line) : outer(line) - base; }
    INLINE long line(long entry) const { return has_coordinates ? outer(entry) - base : count_below(entry + 1) - 1; }
    INLINE long place(long entry) const { return inner(entry) - base; }

    /* Over every `step`th entry of a line, from its `first`. */
    template <class E> INLINE W dot(long line, long first, long step, Matrix<E> b, long column) const {
        W sum = 0;
        for (long entry = start(line) + first, end = start(line + 1); entry < end; entry += step)
            sum = sum + values.get<W>(entry) * b.template get<W>(place(entry), column);
        return sum;
    }
};

INLINE void update(W alpha, W sum, W beta, Matrix<OUT> c, long row, long column) {
    W first = alpha == W(0) ? W(0) : scaled(alpha, sum);
    c.set(row, column, beta == W(0) ? first : first + scaled(beta, c.get<W>(row, column)));
}

/* `width` neighbouring threads share a row. */
template <int width> INLINE void product(W alpha, Sparse as, Matrix<IN> bs, W beta, Matrix<OUT> cs) {
    FOR_BLOCKS(z, index, cs.count) FOR_BLOCKS(y, column, cs.columns) FOR_THREADS(thread, (cs.rows * width + 31) / 32 * 32) {
        long row = thread / width;
        W sum = sum_of_lanes<width>(row < cs.rows ? as.nth(index).dot(row, thread % width, width, bs.nth(index), column) : W(0));
        if (row < cs.rows && thread % width == 0) update(alpha, sum, beta, cs.nth(index), row, column);
    }
}

#define PRODUCT_BY(width)                                                                        \
    KERNEL product_by_##width(Scalar alpha, Sparse a, Matrix<IN> b, Scalar beta, Matrix<OUT> c) { \
        product<width>(alpha.get<W>(), a, b, beta.get<W>(), c);                                  \
    }
PRODUCT_BY(1)
PRODUCT_BY(4)
PRODUCT_BY(16)

/* Neighbouring threads take neighbouring columns of a row-major factor. */
KERNEL product_across(Scalar alpha, Sparse as, Matrix<IN> bs, Scalar beta, Matrix<OUT> cs) {
    bs.column_step = 1;
    FOR_BLOCKS(z, index, cs.count) FOR_BLOCKS(y, row, cs.rows) FOR_THREADS(column, cs.columns)
        update(alpha.get<W>(), as.nth(index).dot(row, 0, 1, bs.nth(index), column), beta.get<W>(), cs.nth(index), row, column);
}

template <class E> INLINE void add_atomically(E &sum, E term) {
    if constexpr (is_complex<E>) atomicAdd(&sum.re, term.re), atomicAdd(&sum.im, term.im);
    else if constexpr (__is_same(E, long)) atomicAdd((unsigned long long *)&sum, term);
    else atomicAdd(&sum, term);
}

KERNEL scatter_product(Sparse as, long is_by_columns, Matrix<IN> bs, Matrix<W> sums) {
    FOR_BLOCKS(z, index, sums.count) FOR_THREADS(entry, as.values.rows) {
        Sparse a = as.nth(index);
        long line = a.line(entry), place = a.place(entry), row = is_by_columns ? place : line, inner = is_by_columns ? line : place;
        FOR_BLOCKS(y, column, sums.columns)
            add_atomically(sums.nth(index)(row, column), a.values.get<W>(entry) * bs.nth(index).get<W>(inner, column));
    }
}

KERNEL to_dense(Sparse a, Matrix<T> dense) { FOR_THREADS(entry, a.values.rows) dense(a.line(entry), a.place(entry)) = a.values(entry); }

KERNEL convert_outer(Sparse a, Matrix<OUTER> other) {
    FOR_THREADS(index, other.rows) other(index) = (a.has_coordinates ? a.start(index) : a.line(index)) + a.base;
}

KERNEL gather(Matrix<T> y, Sparse x) { FOR_THREADS(entry, x.values.rows) x.values(entry) = y(x.place(entry)); }

KERNEL scatter(Scalar alpha, Sparse x, Scalar beta, Matrix<OUT> y) {
    FOR_THREADS(entry, x.values.rows) update(alpha.get<W>(), x.values.get<W>(entry), beta.get<W>(), y, x.place(entry), 0);
}

KERNEL pick(Matrix<T> from, Matrix<INNER> sources, Matrix<T> to) {
    FOR_THREADS(index, to.rows) to.set(index, 0, sources(index) < 0 ? W(0) : from.get<W>(sources(index)));
}

/* A block solves for one column. */
KERNEL substitute(Sparse rest, Matrix<INNER> order, Matrix<INNER> levels, Matrix<T> diagonal, Matrix<T> x) {
    FOR_BLOCKS(x, column, x.columns) for (long level = 0; levels(level) < order.rows; level++) {
        FOR_BLOCK(line, levels(level), levels(level + 1)) {
            long row = order(line);
            W left = x.get<W>(row, column) - rest.nth(0).dot(line, 0, 1, x, column);
            x.set(row, column, diagonal.rows ? left / diagonal.get<W>(row) : left);
        }
        __syncthreads();
    }
}
