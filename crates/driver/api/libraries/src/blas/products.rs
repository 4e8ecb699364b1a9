//! Products of general matrices, alone and in batches.

use keel_blas::level3::multiply_vector;
use keel_blas::product::Product;

use super::{ComputeType, GemmAlgo, Handle, Operation, Status};
use crate::prelude::*;

/// With its leading dimension or its increment, and the distance to the next of its batch.
type Operand = (Pointer, i64, i64);

fn gemv(
    handle: &Handle,
    op: Operation,
    [m, n, count]: [i64; 3],
    [alpha, beta]: [Pointer; 2],
    [a, x, y]: [Operand; 3],
) -> Result {
    let ([rows, columns], [count]) = (op.size([m, n]), sizes([count])?);
    let a = op.apply(a.0.matrix([m, n], a.1)?).batch(count, a.2);
    let [x, y] = [(x, columns), (y, rows)].map(|(it, length)| it.0.vector(length, it.1).batch(count, it.2));
    handle.run(|plan| multiply_vector(plan, handle.scalar(alpha)?, a, x, handle.scalar(beta)?, y))
}

/// The sums have the type of the factors alpha and beta, or single precision if that is more.
fn gemm(
    handle: &Handle,
    [op_a, op_b]: [Operation; 2],
    [m, n, k, count]: [i64; 4],
    [alpha, beta]: [Pointer; 2],
    [a, b, c]: [Operand; 3],
) -> Result {
    let [count] = sizes([count])?;
    let matrix =
        |op: Operation, it: Operand, size| op.operand(it.0, size, it.1).map(|one| one.batch(count, it.2));
    let (a, b, c) = (matrix(op_a, a, [m, k])?, matrix(op_b, b, [k, n])?, matrix(Operation::OP_N, c, [m, n])?);
    let product = Product::new(handle.scalar(alpha)?, a, b, handle.scalar(beta)?, c);
    handle.run(|plan| Product { sums: alpha.element.widened(), ..product }.plan(plan))
}

/// CUDA also takes a data type for the compute type, as it did before there were those.
fn typed(call: Call, factors: [Pointer; 2], compute: i32, result: DataType) -> Result<[Pointer; 2]> {
    let element = match ComputeType::numbered(compute, call.vendor, "the compute type") {
        Ok(compute) => compute.scalar(result.element("c")?.is_complex()),
        Err(_) if call.vendor == 0 => {
            DataType::numbered(compute, 0, "the compute type")?.element("the sum")?
        }
        Err(error) => return Err(error),
    };
    Ok(factors.map(|it| it.with(element)))
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Products" {
        [S D C Z] gemv "_v2" wide (
            handle: Handle, op: Operation, m: Int, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, x: Reads<T>,
            incx: Int, beta: Reads<T>, y: Writes<T>, incy: Int,
        ) => gemv(&handle, op, [m, n, 1], [alpha, beta], [(a, lda, 0), (x, incx, 0), (y, incy, 0)]);
        [S D C Z] gemvBatched wide (
            handle: Handle, op: Operation, m: Int, n: Int, alpha: Reads<T>, a: ReadsEach<T>, lda: Int,
            x: ReadsEach<T>, incx: Int, beta: Reads<T>, y: WritesEach<T>, incy: Int, count: Int,
        ) => gemv(&handle, op, [m, n, count], [alpha, beta], [(a, lda, 0), (x, incx, 0), (y, incy, 0)]);
        [S D C Z] gemvStridedBatched wide (
            handle: Handle, op: Operation, m: Int, n: Int, alpha: Reads<T>, a: Reads<T>, lda: Int, step_a: long_long,
            x: Reads<T>, incx: Int, step_x: long_long, beta: Reads<T>, y: Writes<T>, incy: Int, step_y: long_long,
            count: Int,
        ) => gemv(&handle, op, [m, n, count], [alpha, beta], [(a, lda, step_a), (x, incx, step_x), (y, incy, step_y)]);
        [S D C Z] gemm "_v2" wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>,
            lda: Int, b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => gemm(&handle, [op_a, op_b], [m, n, k, 1], [alpha, beta], [(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
        [H] gemm wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>,
            lda: Int, b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => gemm(&handle, [op_a, op_b], [m, n, k, 1], [alpha, beta], [(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
        [C Z] gemm3m wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>,
            lda: Int, b: Reads<T>, ldb: Int, beta: Reads<T>, c: Writes<T>, ldc: Int,
        ) => gemm(&handle, [op_a, op_b], [m, n, k, 1], [alpha, beta], [(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
        [H S D C Z] gemmBatched wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>,
            a: ReadsEach<T>, lda: Int, b: ReadsEach<T>, ldb: Int, beta: Reads<T>, c: WritesEach<T>, ldc: Int,
            count: Int,
        ) => gemm(&handle, [op_a, op_b], [m, n, k, count], [alpha, beta], [(a, lda, 0), (b, ldb, 0), (c, ldc, 0)]);
        [H S D C Z] gemmStridedBatched wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>, a: Reads<T>,
            lda: Int, step_a: long_long, b: Reads<T>, ldb: Int, step_b: long_long, beta: Reads<T>, c: Writes<T>,
            ldc: Int, step_c: long_long, count: Int,
        ) => gemm(&handle, [op_a, op_b], [m, n, k, count], [alpha, beta], [(a, lda, step_a), (b, ldb, step_b), (c, ldc, step_c)]);
        [S C] gemmEx wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<T>, a: Reads<void>,
            of_a: DataType, lda: Int, b: Reads<void>, of_b: DataType, ldb: Int, beta: Reads<T>, c: Writes<void>,
            of_c: DataType, ldc: Int,
        ) => {
            let matrices = [(a.of(of_a)?, lda, 0), (b.of(of_b)?, ldb, 0), (c.of(of_c)?, ldc, 0)];
            gemm(&handle, [op_a, op_b], [m, n, k, 1], [alpha, beta], matrices)
        };
        GemmEx wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<void>,
            a: Reads<void>, of_a: DataType, lda: Int, b: Reads<void>, of_b: DataType, ldb: Int, beta: Reads<void>,
            c: Writes<void>, of_c: DataType, ldc: Int, compute: Unchecked<ComputeType>,
            algorithm: Unchecked<GemmAlgo>,
        ) => {
            let matrices = [(a.of(of_a)?, lda, 0), (b.of(of_b)?, ldb, 0), (c.of(of_c)?, ldc, 0)];
            gemm(&handle, [op_a, op_b], [m, n, k, 1], typed(call, [alpha, beta], compute, of_c)?, matrices)
        };
        GemmBatchedEx wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<void>,
            a: ReadsEach<void>, of_a: DataType, lda: Int, b: ReadsEach<void>, of_b: DataType, ldb: Int,
            beta: Reads<void>, c: WritesEach<void>, of_c: DataType, ldc: Int, count: Int,
            compute: Unchecked<ComputeType>, algorithm: Unchecked<GemmAlgo>,
        ) => {
            let matrices = [(a.of(of_a)?, lda, 0), (b.of(of_b)?, ldb, 0), (c.of(of_c)?, ldc, 0)];
            gemm(&handle, [op_a, op_b], [m, n, k, count], typed(call, [alpha, beta], compute, of_c)?, matrices)
        };
        GemmStridedBatchedEx wide (
            handle: Handle, op_a: Operation, op_b: Operation, m: Int, n: Int, k: Int, alpha: Reads<void>,
            a: Reads<void>, of_a: DataType, lda: Int, step_a: long_long, b: Reads<void>, of_b: DataType, ldb: Int,
            step_b: long_long, beta: Reads<void>, c: Writes<void>, of_c: DataType, ldc: Int, step_c: long_long,
            count: Int, compute: Unchecked<ComputeType>, algorithm: Unchecked<GemmAlgo>,
        ) => {
            let matrices = [(a.of(of_a)?, lda, step_a), (b.of(of_b)?, ldb, step_b), (c.of(of_c)?, ldc, step_c)];
            gemm(&handle, [op_a, op_b], [m, n, k, count], typed(call, [alpha, beta], compute, of_c)?, matrices)
        };
    }
    unsupported {
        Cgemm3mBatched Cgemm3mEx Cgemm3mStridedBatched DgemmGroupedBatched GemmGroupedBatchedEx HSHgemvBatched
        HSHgemvStridedBatched HSSgemvBatched HSSgemvStridedBatched SgemmGroupedBatched TSSgemvBatched
        TSSgemvStridedBatched TSTgemvBatched TSTgemvStridedBatched Uint8gemmBias
    }
}
