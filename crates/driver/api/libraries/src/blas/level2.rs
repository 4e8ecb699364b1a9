//! Level 2, for matrices that have a structure, and updates of rank one and two.

use keel_blas::level2::Kind::{General, Hermitian, Symmetric};
use keel_blas::level2::{self, Structured, multiply_in_place, repack, solve};

use super::{DiagType, FillMode, Handle, Operation, Status};
use crate::prelude::*;

fn multiply(handle: &Handle, [alpha, beta]: [Pointer; 2], a: Structured, x: Matrix, y: Matrix) -> Result {
    handle.run(|plan| level2::multiply(plan, handle.scalar(alpha)?, a, x, handle.scalar(beta)?, y))
}

fn update(handle: &Handle, alpha: Pointer, [x, y]: [Matrix; 2], is_twice: bool, a: Structured) -> Result {
    handle.run(|plan| level2::update(plan, handle.scalar(alpha)?, x, y, is_twice, a))
}

fn general(a: Pointer, size: [i64; 2], lda: i64) -> Result<Structured> {
    a.matrix(size, lda).map(Structured::general)
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Level 2" {
        [S D C Z] gbmv "_v2" wide (
            handle: Handle, op: Operation, m: Int, n: Int, below: Int, above: Int, alpha: Reads<T>, a: Reads<T>,
            lda: Int, x: Reads<T>, incx: Int, beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => {
            let data = a.matrix([below.saturating_add(above).saturating_add(1), n], lda)?;
            let (a, [rows, columns]) = (Structured::band(data, sizes([m])?[0], sizes([below, above])?), op.size([m, n]));
            multiply(&handle, [alpha, beta], op.apply_to(a), x.vector(columns, incx), y.vector(rows, incy))
        };
        [S D C Z] symv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, x: Reads<T>, incx: Int,
            beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.full(Symmetric, a, n, lda)?, x.vector(n, incx), y.vector(n, incy));
        [C Z] hemv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, x: Reads<T>, incx: Int,
            beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.full(Hermitian, a, n, lda)?, x.vector(n, incx), y.vector(n, incy));
        [S D] sbmv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, x: Reads<T>,
            incx: Int, beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.band(Symmetric, a, [n, k], lda)?, x.vector(n, incx), y.vector(n, incy));
        [C Z] hbmv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, x: Reads<T>,
            incx: Int, beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.band(Hermitian, a, [n, k], lda)?, x.vector(n, incx), y.vector(n, incy));
        [S D] spmv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, a: Reads<T>, x: Reads<T>, incx: Int,
            beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.packed(Symmetric, a, n)?, x.vector(n, incx), y.vector(n, incy));
        [C Z] hpmv "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, a: Reads<T>, x: Reads<T>, incx: Int,
            beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => multiply(&handle, [alpha, beta], uplo.packed(Hermitian, a, n)?, x.vector(n, incx), y.vector(n, incy));
        [S D C Z] trmv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, a: Reads<T>, lda: Int,
            x: Writes<T>, incx: Int,
        ) => handle.run(|plan| multiply_in_place(plan, op.apply_to(uplo.full(diag.kind(), a, n, lda)?), x.vector(n, incx)));
        [S D C Z] tbmv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, k: Int, a: Reads<T>, lda: Int,
            x: Writes<T>, incx: Int,
        ) => handle.run(|plan| multiply_in_place(plan, op.apply_to(uplo.band(diag.kind(), a, [n, k], lda)?), x.vector(n, incx)));
        [S D C Z] tpmv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, a: Reads<T>, x: Writes<T>,
            incx: Int,
        ) => handle.run(|plan| multiply_in_place(plan, op.apply_to(uplo.packed(diag.kind(), a, n)?), x.vector(n, incx)));
        [S D C Z] trsv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, a: Reads<T>, lda: Int,
            x: Writes<T>, incx: Int,
        ) => handle.run(|plan| solve(plan, op.apply_to(uplo.full(diag.kind(), a, n, lda)?), x.vector(n, incx)));
        [S D C Z] tbsv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, k: Int, a: Reads<T>, lda: Int,
            x: Writes<T>, incx: Int,
        ) => handle.run(|plan| solve(plan, op.apply_to(uplo.band(diag.kind(), a, [n, k], lda)?), x.vector(n, incx)));
        [S D C Z] tpsv "_v2" wide (
            handle: Handle, uplo: FillMode, op: Operation, diag: DiagType, n: Int, a: Reads<T>, x: Writes<T>,
            incx: Int,
        ) => handle.run(|plan| solve(plan, op.apply_to(uplo.packed(diag.kind(), a, n)?), x.vector(n, incx)));
        [S D] ger "_v2" wide (
            handle: Handle, m: Int, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(m, incx), y.vector(n, incy)], false, general(a, [m, n], lda)?);
        [C Z] geru "_v2" wide (
            handle: Handle, m: Int, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(m, incx), y.vector(n, incy)], false, general(a, [m, n], lda)?);
        [C Z] gerc "_v2" wide (
            handle: Handle, m: Int, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(m, incx), y.vector(n, incy).conjugated()], false, general(a, [m, n], lda)?);
        [S D C Z] syr "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(n, incx); 2], false, uplo.full(Symmetric, a, n, lda)?);
        [S D C Z] syr2 "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(n, incx), y.vector(n, incy)], true, uplo.full(Symmetric, a, n, lda)?);
        [C Z] her "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<R>, x: Reads<T>, incx: Int, a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(n, incx); 2], false, uplo.full(Hermitian, a, n, lda)?);
        [C Z] her2 "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>, lda: Int,
        ) => update(&handle, alpha, [x.vector(n, incx), y.vector(n, incy)], true, uplo.full(Hermitian, a, n, lda)?);
        [S D] spr "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, a: Writes<T>,
        ) => update(&handle, alpha, [x.vector(n, incx); 2], false, uplo.packed(Symmetric, a, n)?);
        [S D] spr2 "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>,
        ) => update(&handle, alpha, [x.vector(n, incx), y.vector(n, incy)], true, uplo.packed(Symmetric, a, n)?);
        [C Z] hpr "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<R>, x: Reads<T>, incx: Int, a: Writes<T>,
        ) => update(&handle, alpha, [x.vector(n, incx); 2], false, uplo.packed(Hermitian, a, n)?);
        [C Z] hpr2 "_v2" wide (
            handle: Handle, uplo: FillMode, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int,
            a: Writes<T>,
        ) => update(&handle, alpha, [x.vector(n, incx), y.vector(n, incy)], true, uplo.packed(Hermitian, a, n)?);
        [S D C Z] tpttr (handle: Handle, uplo: FillMode, n: Int, packed: Reads<T>, a: Writes<T>, lda: Int)
            => handle.run(|plan| repack(plan, uplo.packed(General, packed, n)?, uplo.full(General, a, n, lda)?));
        [S D C Z] trttp (handle: Handle, uplo: FillMode, n: Int, a: Reads<T>, lda: Int, packed: Writes<T>)
            => handle.run(|plan| repack(plan, uplo.full(General, a, n, lda)?, uplo.packed(General, packed, n)?));
    }
}
