//! Products, triangular systems and sparse vectors.

use keel_plan::Triangle;
use keel_sparse::product::Product;
use keel_sparse::triangular::Schedule;
use keel_sparse::{Sparse, vector};

use super::*;
use crate::results::Staging;

impl Operation {
    fn apply(self, matrix: Matrix) -> Matrix {
        [matrix, matrix.transposed(), matrix.adjoint()][self as usize]
    }

    fn apply_to(self, descriptor: &SpMatDescr) -> Sparse {
        let matrix = descriptor.get().matrix;
        [matrix, matrix.transposed(false), matrix.transposed(true)][self as usize]
    }
}

/// Its factors alpha and beta are left for later.
fn product(a: Sparse, [b, c]: [Matrix; 2], compute: DataType) -> Result<Product> {
    Ok(Product {
        alpha: Scalar::ONE,
        a,
        b,
        beta: Scalar::ZERO,
        c,
        sums: compute.element("the sum")?,
        is_ordered: false,
    })
}

fn multiply(handle: &Handle, product: Product, factors: [Pointer; 2]) -> Result {
    let [alpha, beta] = factors.map(|it| handle.scalar(it, product.sums));
    handle.run(|plan| Product { alpha: alpha?, beta: beta?, ..product }.plan(plan))
}

/// With the operation that it was made for, and the type of the values.
#[derive(Clone)]
pub struct Analysis(Option<(Schedule, Operation, Element)>);

object!(Analysis, "analysis of a triangular system");

fn analyse(handle: &Handle, op: Operation, a: &SpMatDescr, analysis: &SpSVDescr) -> Result {
    let (Properties { fill, diagonal, .. }, matrix) = (a.get().properties, op.apply_to(a));
    let is_lower = (fill == FillMode::FILL_MODE_LOWER) == (op == Operation::OPERATION_NON_TRANSPOSE);
    let triangle = if is_lower { Triangle::Lower } else { Triangle::Upper };
    handle.run(|plan| {
        let schedule = Schedule::analyse(plan, matrix, triangle, diagonal == DiagType::DIAG_TYPE_UNIT)?;
        analysis.set(|it| it.0 = Some((schedule, op, matrix.values.element)))
    })
}

fn made(analysis: &SpSVDescr) -> Result<(Schedule, Operation, Element)> {
    analysis.get().0.ok_or_else(|| error!(Cause::State, "the matrix has not been analysed"))
}

fn solve(
    handle: &Handle,
    op: Operation,
    alpha: Pointer,
    [b, x]: [Matrix; 2],
    analysis: &SpSVDescr,
) -> Result {
    let (schedule, analysed, _) = made(analysis)?;
    require!(op == analysed, Cause::Value, "the analysis is for {analysed:?}");
    handle.run(|plan| schedule.solve(plan, handle.scalar(alpha, alpha.element)?, b, x))
}

fn update(handle: &Handle, analysis: &SpSVDescr, values: Pointer, is_diagonal: bool) -> Result {
    let (schedule, op, element) = made(analysis)?;
    let values = values
        .with(element)
        .vector(if is_diagonal { schedule.order() } else { schedule.entries() } as i64, 1);
    let values = if op == Operation::OPERATION_CONJUGATE_TRANSPOSE { values.conjugated() } else { values };
    handle.run(|plan| {
        if is_diagonal { schedule.set_diagonal(plan, values) } else { schedule.set_values(plan, values) }
    })
}

fn dot(handle: &Handle, op: Operation, x: Sparse, y: Matrix, result: Pointer) -> Result {
    let values =
        if op == Operation::OPERATION_CONJUGATE_TRANSPOSE { x.values.conjugated() } else { x.values };
    let compute = |plan: &mut Plan, [result]: [Pointer; 1]| {
        let gathered = plan.scratch_matrix(y.element, values.size, 1)?;
        vector::gather(plan, y, Sparse { values: gathered, ..x })?;
        keel_blas::level1::dot(plan, values, gathered, result.on_device())
    };
    let Settings { stream, pointer_mode } = handle.get();
    if pointer_mode == PointerMode::POINTER_MODE_DEVICE {
        return handle.run(|plan| compute(plan, [result]));
    }
    Staging::default().run(handle.call, stream, [(result, 1)], &[], compute).map(drop)
}

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Matrices" {
        SpMV_bufferSize (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: ConstDnVecDescr,
            beta: Reads<void>, y: DnVecDescr, compute: DataType, algorithm: SpMVAlg, bytes: Gives<size_t>,
        ) => product(op.apply_to(&a), [x.get().0, y.get().0], compute)?.check().and(bytes.give(BUFFER_BYTES));
        SpMV_preprocess (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: ConstDnVecDescr,
            beta: Reads<void>, y: DnVecDescr, compute: DataType, algorithm: SpMVAlg, buffer: Address,
        ) => product(op.apply_to(&a), [x.get().0, y.get().0], compute)?.check();
        SpMV (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: ConstDnVecDescr,
            beta: Reads<void>, y: DnVecDescr, compute: DataType, algorithm: SpMVAlg, buffer: Address,
        ) => {
            let product = product(op.apply_to(&a), [x.get().0, y.get().0], compute)?;
            multiply(&handle, Product { is_ordered: algorithm == SpMVAlg::SPMV_COO_ALG2, ..product }, [alpha, beta])
        };
        SpMM_bufferSize (
            handle: Handle, op_a: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: ConstDnMatDescr, beta: Reads<void>, c: DnMatDescr, compute: DataType, algorithm: SpMMAlg,
            bytes: Gives<size_t>,
        ) => product(op_a.apply_to(&a), [op_b.apply(b.get().matrix), c.get().matrix], compute)?.check().and(bytes.give(BUFFER_BYTES));
        SpMM_preprocess (
            handle: Handle, op_a: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: ConstDnMatDescr, beta: Reads<void>, c: DnMatDescr, compute: DataType, algorithm: SpMMAlg,
            buffer: Address,
        ) => product(op_a.apply_to(&a), [op_b.apply(b.get().matrix), c.get().matrix], compute)?.check();
        SpMM (
            handle: Handle, op_a: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: ConstDnMatDescr, beta: Reads<void>, c: DnMatDescr, compute: DataType, algorithm: SpMMAlg,
            buffer: Address,
        ) => {
            let product = product(op_a.apply_to(&a), [op_b.apply(b.get().matrix), c.get().matrix], compute)?;
            multiply(&handle, Product { is_ordered: algorithm == SpMMAlg::SPMM_COO_ALG2, ..product }, [alpha, beta])
        };
        SpSV_createDescr(analysis: Gives<SpSVDescr>) => call.create(analysis, Analysis(None));
        SpSV_destroyDescr(analysis: Nullable<SpSVDescr>) => analysis.map_or(Ok(()), Object::destroy);
        SpSV_bufferSize (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: Nullable<ConstDnVecDescr>,
            y: Nullable<DnVecDescr>, compute: DataType, algorithm: SpSVAlg, analysis: SpSVDescr, bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        SpSV_analysis (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: Nullable<ConstDnVecDescr>,
            y: Nullable<DnVecDescr>, compute: DataType, algorithm: SpSVAlg, analysis: SpSVDescr, buffer: Address,
        ) => analyse(&handle, op, &a, &analysis);
        SpSV_solve (
            handle: Handle, op: Operation, alpha: Reads<void>, a: ConstSpMatDescr, x: ConstDnVecDescr, y: DnVecDescr,
            compute: DataType, algorithm: SpSVAlg, analysis: SpSVDescr,
        ) => solve(&handle, op, alpha.of(compute)?, [x.get().0, y.get().0], &analysis);
        SpSV_updateMatrix (
            handle: Handle, analysis: SpSVDescr, values: Writes<void>, part: SpSVUpdate,
        ) => update(&handle, &analysis, values, part == SpSVUpdate::SPSV_UPDATE_DIAGONAL);
        SpSM_createDescr(analysis: Gives<SpSMDescr>) => call.create(analysis, Analysis(None));
        SpSM_destroyDescr(analysis: Nullable<SpSMDescr>) => analysis.map_or(Ok(()), Object::destroy);
        SpSM_bufferSize (
            handle: Handle, op: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: Nullable<ConstDnMatDescr>, c: Nullable<DnMatDescr>, compute: DataType, algorithm: SpSMAlg,
            analysis: SpSMDescr, bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        SpSM_analysis (
            handle: Handle, op: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: Nullable<ConstDnMatDescr>, c: Nullable<DnMatDescr>, compute: DataType, algorithm: SpSMAlg,
            analysis: SpSMDescr, buffer: Address,
        ) => analyse(&handle, op, &a, &analysis);
        SpSM_solve (
            handle: Handle, op: Operation, op_b: Operation, alpha: Reads<void>, a: ConstSpMatDescr,
            b: ConstDnMatDescr, c: DnMatDescr, compute: DataType, algorithm: SpSMAlg, analysis: SpSMDescr,
        ) => solve(&handle, op, alpha.of(compute)?, [op_b.apply(b.get().matrix), c.get().matrix], &analysis);
        SpSM_updateMatrix (
            handle: Handle, analysis: SpSMDescr, values: Writes<void>, part: SpSMUpdate,
        ) => update(&handle, &analysis, values, part == SpSMUpdate::SPSM_UPDATE_DIAGONAL);
    }
    "Vectors" {
        Gather(handle: Handle, y: ConstDnVecDescr, x: SpVecDescr) => handle.run(|plan| vector::gather(plan, y.get().0, x.get().0));
        Scatter(handle: Handle, x: ConstSpVecDescr, y: DnVecDescr)
            => handle.run(|plan| vector::scatter(plan, Scalar::ONE, x.get().0, Scalar::ZERO, y.get().0));
        Axpby(handle: Handle, alpha: Reads<void>, x: ConstSpVecDescr, beta: Reads<void>, y: DnVecDescr) => {
            let y = y.get().0;
            let [alpha, beta] = [alpha, beta].map(|it| handle.scalar(it, y.element.widened()));
            handle.run(|plan| plan.scale(beta?, y).and(vector::scatter(plan, alpha?, x.get().0, Scalar::ONE, y)))
        };
        SpVV_bufferSize(
            handle: Handle, op: Operation, x: ConstSpVecDescr, y: ConstDnVecDescr, result: Reads<void>, compute: DataType,
            bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        SpVV(
            handle: Handle, op: Operation, x: ConstSpVecDescr, y: ConstDnVecDescr, result: Writes<void>, compute: DataType,
            buffer: Address,
        ) => dot(&handle, op, x.get().0, y.get().0, result.of(compute)?);
    }
}
