//! Products on the CPU. The device's threads share the blocks of the result, and the crate `gemm` computes each.

use gemm::{Parallelism, c32, c64};
use keel_core::error::Result;
use keel_plan::{Element, Matrix, Plan, Scalar};

/// Fewer multiplications than this take less time than waking a thread.
const LEAST_WORK: usize = 1 << 19;
/// A block's sides are multiples of the kernels' registers.
const ALIGNMENT: [usize; 2] = [64, 12];

/// The size of a block. Each reads whole rows and columns of the factors, so blocks are few and near to square.
fn block_size([rows, columns]: [usize; 2], depth: usize, count: usize, threads: usize) -> [usize; 2] {
    // A product with a vector does little work for each element that it reads.
    let work = rows.max(8).saturating_mul(columns.max(8)).saturating_mul(depth);
    let wanted = threads.div_ceil(count).min(work / LEAST_WORK).max(1);
    let size_of = |parts: [usize; 2]| {
        [0, 1].map(|d| {
            [rows, columns][d].div_ceil(parts[d]).next_multiple_of(ALIGNMENT[d]).min([rows, columns][d])
        })
    };
    let sizes = (1..=wanted).map(|down| size_of([down, wanted / down]));
    // Packing a row or a column costs about as much as multiplying it by this many others.
    const PACKING: usize = 32;
    sizes.min_by_key(|[height, width]| height * width + PACKING * (height + width)).expect("there is one")
}

/// The crate packs a factor that lies in rows slowly, which only a large result pays for. For one of up to `16 * 16`
/// elements it takes dot products instead, and packs nothing.
fn tile_size([a, b, d]: [Matrix; 3]) -> [usize; 2] {
    let side = d.rows().min(d.columns());
    let is_thin = (2..=128).contains(&side) && a.columns() >= 2 * side.max(32);
    if !is_thin || a.steps[1] != 1 || b.steps[0] != 1 {
        return d.size;
    }
    let [short, long] = [side.min(16), 16 * 16 / side.min(16).next_power_of_two()];
    if side == d.columns() { [long, short] } else { [short, long] }
}

/// Whether a result is better made in the other order, and then copied. For few rows the crate does not pack `b`, and
/// would take a few elements from each of its rows in turn.
pub fn prefers_other_order([a, b, d]: [Matrix; 3]) -> bool {
    let [b, d] = if d.is_column_major() { [b, d] } else { [a, d].map(Matrix::transposed) };
    (2..=32).contains(&d.rows()) && b.rows().min(b.columns()) >= 256 && !b.is_column_major()
}

/// `d = alpha * a * b + beta * d`, where all have one type.
pub fn multiply(plan: &mut Plan, alpha: Scalar, [a, b, d]: [Matrix; 3], beta: Scalar) -> Result {
    [a, b, d].iter().try_for_each(Matrix::check)?;
    [alpha, beta].into_iter().try_for_each(Scalar::check)?;
    let [a, b, d] = if d.is_column_major() { [a, b, d] } else { [b, a, d].map(Matrix::transposed) };
    let block = block_size(d.size, a.columns(), d.count, plan.threads());
    let [down, across] = [0, 1].map(|axis| d.size[axis].div_ceil(block[axis]));
    let batch = (LEAST_WORK / (block[0] * block[1]).saturating_mul(a.columns())).clamp(1, d.count);
    plan.in_parallel(down * across * d.count.div_ceil(batch), move |part| {
        let range =
            |axis: usize, index: usize| index * block[axis]..d.size[axis].min((index + 1) * block[axis]);
        let (rows, columns, first) =
            (range(0, part % down), range(1, part / down % across), part / (down * across) * batch);
        let factors = [alpha.value()?, beta.value()?];
        for index in first..d.count.min(first + batch) {
            let operands = [
                a.nth(index)?.row_range(rows.clone()),
                b.nth(index)?.column_range(columns.clone()),
                d.nth(index)?.part(rows.clone(), columns.clone()),
            ];
            // SAFETY: each matrix lies in an allocation, whose freeing waits for this work. The blocks do not overlap.
            unsafe {
                match d.element {
                    Element::F32 => run(factors.map(|it| it[0] as f32), factors, operands),
                    Element::F64 => run(factors.map(|it| it[0]), factors, operands),
                    Element::C32 => {
                        run(factors.map(|[re, im]| c32::new(re as f32, im as f32)), factors, operands)
                    }
                    _ => run(factors.map(|[re, im]| c64::new(re, im)), factors, operands),
                }
            }
            operands[2].note_written();
        }
        Ok(())
    });
    Ok(())
}

/// # Safety
/// The matrices must be valid, with elements of type `T`.
unsafe fn run<T: Copy + 'static>(factors: [T; 2], parts: [[f64; 2]; 2], [a, b, d]: [Matrix; 3]) {
    let [height, width] = tile_size([a, b, d]);
    let ranges = |length: usize, step| (0..length).step_by(step).map(move |it| it..length.min(it + step));
    for rows in ranges(d.rows(), height) {
        for columns in ranges(d.columns(), width) {
            let tile =
                [a.row_range(rows.clone()), b.column_range(columns.clone()), d.part(rows.clone(), columns)];
            // SAFETY: they are parts of the matrices.
            unsafe { run_tile(factors, parts, tile) }
        }
    }
}

/// # Safety
/// As for [`run`].
unsafe fn run_tile<T: 'static>([alpha, beta]: [T; 2], parts: [[f64; 2]; 2], [a, b, d]: [Matrix; 3]) {
    let [reads_factors, reads_result] = parts.map(|it| it != [0.0; 2]);
    let [[a_down, a_across], [b_down, b_across], [d_down, d_across]] =
        [a, b, d].map(|it| it.steps.map(|step| step as isize));
    let depth = if reads_factors { a.columns() } else { 0 };
    // SAFETY: the caller's promise.
    unsafe {
        gemm::gemm(
            d.rows(),
            d.columns(),
            depth,
            d.start() as *mut T,
            d_across,
            d_down,
            reads_result,
            a.start() as *const T,
            a_across,
            a_down,
            b.start() as *const T,
            b_across,
            b_down,
            beta,
            alpha,
            false,
            a.is_conjugated,
            b.is_conjugated,
            Parallelism::None,
        );
    }
}
