/* Matrices with a structure. See level2.rs. */
#include "library.h"

using Vector = Matrix<T>;

enum { full, band, packed };
enum { general, symmetric, hermitian, unit_diagonal };

/* `rows`, `columns`, `below` and `above` describe it as it is stored. */
struct Structured {
    Matrix<T> data;
    long rows, columns, storage, below, above, kind, is_transposed;

    INLINE bool is_stored(long i, long j) const { return i - j <= below && j - i <= above; }
    INLINE bool is_mirrored() const { return kind == symmetric || kind == hermitian; }

    INLINE T &stored(long i, long j) const {
        if (storage == packed) return data(i + (above ? j * (j + 1) : j * (2 * rows - j - 1)) / 2);
        return data(storage == band ? above + i - j : i, j);
    }

    /* How far a row reaches to the left of the diagonal, and to its right. */
    INLINE long left() const { return is_mirrored() ? below + above : is_transposed ? above : below; }
    INLINE long right() const { return is_mirrored() ? below + above : is_transposed ? below : above; }

    /* An element within that reach. */
    INLINE T operator()(long row, long column) const {
        long i = is_transposed ? column : row, j = is_transposed ? row : column;
        if (i == j && kind == unit_diagonal) return 1;
        bool mirrors = !is_stored(i, j);
        T value = stored(mirrors ? j : i, mirrors ? i : j);
        if (kind == hermitian) value = i == j ? T(real(value)) : conjugate(value, mirrors);
        return conjugate(value, data.is_conjugated);
    }
};

KERNEL multiply(Scalar alphas, Structured a, Vector x, Scalar betas, Vector y) {
    T alpha = alphas.get<T>(), beta = betas.get<T>();
    FOR_THREADS(row, y.rows) {
        T sum = 0;
        if (alpha != T(0))
            for (long column = max(row - a.left(), 0L); column < min(row + a.right() + 1, x.rows); column++)
                sum = sum + a(row, column) * x(column);
        y(row) = beta == T(0) ? scaled(alpha, sum) : scaled(alpha, sum) + scaled(beta, y(row));
    }
}

KERNEL expand(Structured a, Matrix<T> dense) {
    FOR_BLOCKS(y, column, dense.columns) FOR_THREADS(row, dense.rows) {
        dense(row, column) = row - column <= a.left() && column - row <= a.right() ? a(row, column) : T(0);
    }
}

/* Gives `visit` each position that is stored. */
template <class Visit> INLINE void for_stored(Structured a, Visit visit) {
    FOR_BLOCKS(y, column, a.columns) FOR_THREADS(row, a.rows) {
        if (a.is_stored(row, column)) visit(row, column);
    }
}

KERNEL repack(Structured from, Structured to) {
    for_stored(to, [&](long i, long j) { to.stored(i, j) = from.stored(i, j); });
}

KERNEL update(Scalar alphas, Vector x, Vector y, long is_twice, Structured a) {
    T alpha = alphas.get<T>();
    bool is_hermitian = a.kind == hermitian;
    if (alpha == T(0)) return;
    for_stored(a, [&](long i, long j) {
        T sum = x.get<T>(i) * (alpha * conjugate(y.get<T>(j), is_hermitian));
        if (is_twice) sum = sum + y(i) * conjugate(alpha * x(j), is_hermitian);
        sum = sum + a.stored(i, j);
        a.stored(i, j) = is_hermitian && i == j ? T(real(sum)) : sum;
    });
}

/* One block substitutes column by column. */
KERNEL solve(Structured a, Vector x) {
    bool is_forward = a.right() == 0;
    for (long step = 0; step < x.rows; step++) {
        long column = is_forward ? step : x.rows - 1 - step;
        if (threadIdx.x == 0 && a.kind != unit_diagonal) x(column) = x(column) / a(column, column);
        __syncthreads();
        long first = is_forward ? column + 1 : max(column - a.right(), 0L);
        FOR_BLOCK(row, first, is_forward ? min(column + a.left() + 1, x.rows) : column) x(row) = x(row) - a(row, column) * x(column);
        __syncthreads();
    }
}

KERNEL scale_rows(Vector factors, Matrix<T> a, Matrix<T> c) {
    FOR_BLOCKS(y, column, c.columns) FOR_THREADS(row, c.rows) c(row, column) = factors(row) * a(row, column);
}
