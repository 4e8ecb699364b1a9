//! Level 3, for symmetric and triangular matrices, and the sums of matrices.

use keel_blas::level2::{Kind, scale_rows};
use keel_blas::level3::{self, Side, Triangular, Update};
use keel_plan::Combination;

use super::{DiagType, FillMode, Handle, Operation, SideMode, Status};
use crate::prelude::*;

/// With its leading dimension.
type Operand = (Pointer, i64);

fn update(
    handle: &Handle,
    routine: fn(Update, &mut Plan) -> Result,
    (uplo, op, is_hermitian): (FillMode, Operation, bool),
    [n, k]: [i64; 2],
    [alpha, beta]: [Pointer; 2],
    [a, b, c]: [Operand; 3],
) -> Result {
    let is_known = !c.0.element.is_complex() || op.transposition().is_none_or(|it| it == is_hermitian);
    require!(is_known, Cause::Value, "the routine does not take {op:?}");
    let (a, b, c) = (op.operand(a.0, [n, k], a.1)?, op.operand(b.0, [n, k], b.1)?, c.0.matrix([n, n], c.1)?);
    let (alpha, beta) = (handle.scalar(alpha)?, handle.scalar(beta)?);
    handle
        .run(|plan| routine(Update { triangle: uplo.triangle()?, is_hermitian, alpha, a, b, beta, c }, plan))
}

fn trsm(
    handle: &Handle,
    (side, uplo, op, diag): (SideMode, FillMode, Operation, DiagType),
    [m, n, count]: [i64; 3],
    alpha: Pointer,
    [a, b]: [Operand; 2],
) -> Result {
    let ((side, order), [count]) = (side.with_order([m, n]), sizes([count])?);
    let (matrix, b) =
        (a.0.matrix([order; 2], a.1)?.batch(count, 0), b.0.matrix([m, n], b.1)?.batch(count, 0));
    let a = Triangular { matrix, triangle: uplo.triangle()?, has_unit_diagonal: diag == DiagType::DIAG_UNIT };
    let a = op.transposition().map_or(a, |is_conjugated| a.transposed(is_conjugated));
    handle.run(|plan| level3::solve(plan, side, handle.scalar(alpha)?, a, b))
}

fn geam(handle: &Handle, [alpha, beta]: [Pointer; 2], [a, b, c]: [Matrix; 3]) -> Result {
    let (alpha, beta) = (handle.scalar(alpha)?, handle.scalar(beta)?);
    for (factor, term) in [(alpha, a), (beta, b)] {
        let is_safe =
            factor == Scalar::ZERO || c.is_empty() || term.address != c.address || term.steps == c.steps;
        require!(is_safe, Cause::Value, "{} is the result, but with another layout", term.name);
    }
    handle.run(|plan| plan.combine(Combination { alpha, a, beta, b }, c))
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Level 3" {
        [S D C Z] symm "_v2" wide (
            handle: Handle, side: SideMode, uplo: FillMode, m: Int, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => {
            let (side, order) = side.with_order([m, n]);
            let (a, b, c) = (uplo.full(Kind::Symmetric, a, order, lda)?, b.matrix([m, n], ldb)?, c.matrix([m, n], ldc)?);
            handle.run(|plan| level3::multiply(plan, side, handle.scalar(alpha)?, a, b, handle.scalar(beta)?, c))
        };
        [C Z] hemm "_v2" wide (
            handle: Handle, side: SideMode, uplo: FillMode, m: Int, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => {
            let (side, order) = side.with_order([m, n]);
            let (a, b, c) = (uplo.full(Kind::Hermitian, a, order, lda)?, b.matrix([m, n], ldb)?, c.matrix([m, n], ldc)?);
            handle.run(|plan| level3::multiply(plan, side, handle.scalar(alpha)?, a, b, handle.scalar(beta)?, c))
        };
        [S D C Z] syrk "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan, (uplo, op, false), [n, k], [alpha, beta], [(a, lda), (a, lda), (c, ldc)]);
        [C Z] herk "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<R>, a: Reads<T>, lda: Int,
            beta: Reads<R>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan, (uplo, op, true), [n, k], [alpha, beta], [(a, lda), (a, lda), (c, ldc)]);
        [S D C Z] syrkx wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan, (uplo, op, false), [n, k], [alpha, beta], [(a, lda), (b, ldb), (c, ldc)]);
        [C Z] herkx wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<R>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan, (uplo, op, true), [n, k], [alpha, beta], [(a, lda), (b, ldb), (c, ldc)]);
        [S D C Z] syr2k "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan_twice, (uplo, op, false), [n, k], [alpha, beta], [(a, lda), (b, ldb), (c, ldc)]);
        [C Z] her2k "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            b: Reads<T>, ldb: Int, beta: Reads<R>, c: Writes<T>, ldc: Int,
        ) => update(&handle, Update::plan_twice, (uplo, op, true), [n, k], [alpha, beta], [(a, lda), (b, ldb), (c, ldc)]);
        [S D C Z] trmm "_v2" wide (
            handle: Handle, side: SideMode, uplo: FillMode, op: Operation, diag: DiagType, m: Int, n: Int,
            alpha: Reads<T>, a: Reads<T>, lda: Int, b: Reads<T>, ldb: Int, c: Writes<T>, ldc: Int,
        ) => {
            let (side, order) = side.with_order([m, n]);
            let (a, b, c) = (uplo.full(diag.kind(), a, order, lda)?, b.matrix([m, n], ldb)?, c.matrix([m, n], ldc)?);
            handle.run(|plan| level3::multiply(plan, side, handle.scalar(alpha)?, op.apply_to(a), b, Scalar::ZERO, c))
        };
        [S D C Z] trsm "_v2" wide (
            handle: Handle, side: SideMode, uplo: FillMode, op: Operation, diag: DiagType, m: Int, n: Int,
            alpha: Reads<T>, a: Reads<T>, lda: Int, b: Writes<T>, ldb: Int,
        ) => trsm(&handle, (side, uplo, op, diag), [m, n, 1], alpha, [(a, lda), (b, ldb)]);
        [S D C Z] trsmBatched wide (
            handle: Handle, side: SideMode, uplo: FillMode, op: Operation, diag: DiagType, m: Int, n: Int,
            alpha: Reads<T>, a: ReadsEach<T>, lda: Int, b: WritesEach<T>, ldb: Int, count: Int,
        ) => trsm(&handle, (side, uplo, op, diag), [m, n, count], alpha, [(a, lda), (b, ldb)]);
        [S D C Z] geam wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int,
            beta: Reads<T>, b: Reads<T>, ldb: Int, c: Writes<T>, ldc: Int,
        ) => {
            let matrices = [op_a.operand(a, [m, n], lda)?, op_b.operand(b, [m, n], ldb)?, c.matrix([m, n], ldc)?];
            geam(&handle, [alpha, beta], matrices)
        };
        [S D C Z] dgmm wide (
            handle: Handle, side: SideMode, m: Int, n: Int, a: Reads<T>, lda: Int, x: Reads<T>, incx: Int,
            c: Writes<T>, ldc: Int,
        ) => {
            let ((side, order), both) = (side.with_order([m, n]), [a.matrix([m, n], lda)?, c.matrix([m, n], ldc)?]);
            let [a, c] = if side == Side::Left { both } else { both.map(Matrix::transposed) };
            handle.run(|plan| scale_rows(plan, x.vector(order, incx), a, c))
        };
    }
    unsupported { Cherk3mEx CherkEx Csyrk3mEx CsyrkEx }
}
