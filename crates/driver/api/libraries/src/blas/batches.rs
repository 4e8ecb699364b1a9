//! LU factorisations of batches of small matrices.

use keel_blas::factor;

use super::{Handle, Operation, Status};
use crate::prelude::*;

fn batch(pointer: Pointer, size: [i64; 2], leading: i64, count: i64) -> Result<Matrix> {
    Ok(pointer.matrix(size, leading)?.list(sizes([count])?[0]))
}

/// Without pivots, no rows are exchanged.
fn pivots_of(pivots: Pointer, factors: Matrix) -> Matrix {
    let order = factors.rows() as i64;
    if pivots.address == 0 {
        Matrix::none(Element::I32)
    } else {
        pivots.vector(order, 1).batch(factors.count, order)
    }
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Factorisations" {
        [S D C Z] getrfBatched (
            handle: Handle, n: Int, a: WritesEach<T>, lda: Int, pivots: Writes<int>, singular: Writes<int>,
            count: Int,
        ) => {
            let (a, singular) = (batch(a, [n, n], lda, count)?, singular.vector(if singular.address == 0 { 0 } else { count }, 1));
            handle.run(|plan| factor::factorise(plan, a, pivots_of(pivots, a), singular))
        };
        [S D C Z] getrsBatched (
            handle: Handle, op: Operation, n: Int, columns: Int, a: ReadsEach<T>, lda: Int, pivots: Reads<int>,
            b: WritesEach<T>, ldb: Int, invalid: Gives<int>, count: Int,
        ) => {
            // As in LAPACK, it is minus the position of the first argument that is wrong.
            let wrong = [(n < 0, -2), (columns < 0, -3), (lda < n.max(1), -5), (ldb < n.max(1), -8)];
            invalid.give(wrong.into_iter().find(|it| it.0).map_or(0, |it| it.1))?;
            let (a, b) = (batch(a, [n, n], lda, count)?, batch(b, [n, columns], ldb, count)?);
            handle.run(|plan| factor::solve(plan, a, pivots_of(pivots, a), op.transposition(), b))
        };
        [S D C Z] getriBatched (
            handle: Handle, n: Int, a: ReadsEach<T>, lda: Int, pivots: Reads<int>, c: WritesEach<T>, ldc: Int,
            singular: Writes<int>, count: Int,
        ) => {
            let (a, c) = (batch(a, [n, n], lda, count)?, batch(c, [n, n], ldc, count)?);
            handle.run(|plan| factor::invert_factors(plan, a, pivots_of(pivots, a), c, singular.vector(count, 1)))
        };
        [S D C Z] matinvBatched (
            handle: Handle, n: Int, a: ReadsEach<T>, lda: Int, c: WritesEach<T>, ldc: Int, singular: Writes<int>,
            count: Int,
        ) => {
            let (a, c) = (batch(a, [n, n], lda, count)?, batch(c, [n, n], ldc, count)?);
            handle.run(|plan| factor::invert(plan, a, c, singular.vector(count, 1)))
        };
    }
    unsupported {
        CgelsBatched CgeqrfBatched DgelsBatched DgeqrfBatched SgelsBatched SgeqrfBatched ZgelsBatched ZgeqrfBatched
    }
}
