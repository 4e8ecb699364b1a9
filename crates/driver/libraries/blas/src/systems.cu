/* Batches of small systems. See level3.rs and factor.rs. */
#include "library.h"

using Integers = Matrix<int>;

/* A thread has each column of B. */
KERNEL solve_small(Matrix<T> as, long is_lower, long has_unit_diagonal, Matrix<T> bs) {
    FOR_BLOCKS(z, index, bs.count) FOR_THREADS(column, bs.columns) {
        Matrix<T> a = as.nth(index), b = bs.nth(index);
        auto position = [&](int step) { return is_lower ? step : b.rows - 1 - step; };
        T solved[32];
        for (int step = 0; step < b.rows; step++) {
            long row = position(step);
            T rest = b(row, column);
            for (int earlier = 0; earlier < step; earlier++) rest = rest - a.get<T>(row, position(earlier)) * solved[earlier];
            b(row, column) = solved[step] = has_unit_diagonal ? rest : rest / a.get<T>(row, row);
        }
    }
}

INLINE void exchange(T &one, T &other) {
    T kept = one;
    one = other, other = kept;
}

/* A block has each matrix. Without a place for pivots, no rows are exchanged. */
KERNEL factorise(Matrix<T> as, Integers pivots) {
    __shared__ long pivot;
    FOR_BLOCKS(x, index, as.count) {
        Matrix<T> a = as.nth(index);
        for (long step = 0; step < a.rows; step++) {
            if (threadIdx.x == 0) {
                long best = step;
                for (long row = step + 1; row < pivots.rows; row++)
                    if (magnitude(a(row, step)) > magnitude(a(best, step))) best = row;
                if (pivots.rows) pivots.nth(index)(step) = best + 1;
                pivot = best;
            }
            __syncthreads();
            if (pivot != step) FOR_BLOCK(column, 0, a.rows) exchange(a(step, column), a(pivot, column));
            __syncthreads();
            if (a(step, step) != T(0)) FOR_BLOCK(row, step + 1, a.rows) {
                T factor = a(row, step) = a(row, step) / a(step, step);
                for (long column = step + 1; column < a.rows; column++) a(row, column) = a(row, column) - factor * a(step, column);
            }
            __syncthreads();
        }
    }
}

/* The position of the first zero on each diagonal, from 1, or else zero. */
KERNEL find_singular(Matrix<T> as, Integers positions) {
    FOR_THREADS(index, positions.rows) {
        int found = 0;
        for (long row = as.rows; row > 0; row--)
            if (as.nth(index)(row - 1, row - 1) == T(0)) found = row;
        positions(index) = found;
    }
}

KERNEL exchange_rows(Integers pivots, long is_backward, Matrix<T> bs) {
    FOR_BLOCKS(z, index, bs.count) FOR_THREADS(column, bs.columns) {
        for (long step = 0; step < pivots.rows; step++) {
            long row = is_backward ? pivots.rows - 1 - step : step;
            exchange(bs.nth(index)(row, column), bs.nth(index)(pivots.nth(index)(row) - 1, column));
        }
    }
}

KERNEL set_identity(Matrix<T> as) {
    FOR_BLOCKS(z, index, as.count) FOR_BLOCKS(y, column, as.columns) FOR_THREADS(row, as.rows) as.nth(index)(row, column) = row == column;
}
