//! Products on the CPU. The device's threads share the blocks of the result.

mod block;

use gemm::{c32, c64};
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

/// Whether a result is better made in the other order, and then copied. That exchanges the factors, and transposes them.
pub fn prefers_other_order([a, b, d]: [Matrix; 3]) -> bool {
    let [a, b, d] = if d.is_column_major() { [a, b, d] } else { [b, a, d].map(Matrix::transposed) };
    // For few rows the crate does not pack `b`, and would take a few elements from each of its rows in turn.
    let has_few_rows = (2..=32).contains(&d.rows()) && b.rows().min(b.columns()) >= 256;
    // It also packs factors that lie in rows slowly, which costs more than the copy if they are long.
    let has_long_rows = !a.is_column_major() && a.columns() >= d.rows().max(d.columns()).max(256);
    !b.is_column_major() && (has_few_rows || has_long_rows)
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
        let [alpha, beta] = [alpha.value()?, beta.value()?];
        for index in first..d.count.min(first + batch) {
            let operands = [
                a.nth(index)?.row_range(rows.clone()),
                b.nth(index)?.column_range(columns.clone()),
                d.nth(index)?.part(rows.clone(), columns.clone()),
            ];
            // SAFETY: each matrix lies in an allocation, whose freeing waits for this work. The blocks do not overlap.
            unsafe {
                match d.element {
                    Element::F32 => block::multiply(alpha[0] as f32, operands, beta[0] as f32),
                    Element::F64 => block::multiply(alpha[0], operands, beta[0]),
                    Element::C32 => {
                        let [alpha, beta] = [alpha, beta].map(|[re, im]| c32::new(re as f32, im as f32));
                        block::multiply(alpha, operands, beta)
                    }
                    _ => block::multiply(c64::new(alpha[0], alpha[1]), operands, c64::new(beta[0], beta[1])),
                }
            }
            operands[2].note_written();
        }
        Ok(())
    });
    Ok(())
}
