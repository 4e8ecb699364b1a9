//! One thread's block of a product. The crate `gemm` computes it, in the shapes for which that crate is fast.

use std::ops::Range;
use std::slice;

use gemm::Parallelism;
use keel_plan::Matrix;
use num_traits::Num;

pub trait Number: Num + Copy + 'static {}

impl<T: Num + Copy + 'static> Number for T {}

/// A result with a side up to this long is thin.
const THIN: usize = 128;

/// `d = alpha * a * b + beta * d`. What has a factor of zero is not read.
///
/// # Safety
/// The matrices must be valid, with elements of type `T`, and `d` must overlap neither factor. The same holds for the
/// other unsafe functions here.
pub unsafe fn multiply<T: Number>(alpha: T, [a, b, d]: [Matrix; 3], beta: T) {
    let side = d.rows().min(d.columns());
    let lies_in_rows = a.steps[1] == 1;
    let is_conjugated = a.is_conjugated || b.is_conjugated;
    // SAFETY: the caller's promise.
    unsafe {
        if alpha.is_zero() {
            general(alpha, [a.column_range(0..0), b.row_range(0..0), d], beta);
        } else if d.columns() == 1 && a.steps[0] == 1 && d.steps[0] == 1 && !is_conjugated {
            by_vector(alpha, [a, b, d], beta);
        } else if lies_in_rows
            && b.steps[0] == 1
            && (2..=THIN).contains(&side)
            && a.columns() >= 2 * side.max(32)
        {
            by_dot_products(alpha, [a, b, d], beta);
        } else {
            general(alpha, [a, b, d], beta);
        }
    }
}

fn ranges(length: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(step).map(move |start| start..length.min(start + step))
}

/// The crate reads one column at a time, and a single stream does not fill the memory's bandwidth.
unsafe fn by_vector<T: Number>(alpha: T, [a, b, d]: [Matrix; 3], beta: T) {
    let grouped = a.columns() / 4 * 4;
    let rest = grouped..a.columns();
    let processor = pulp::Arch::new();
    // SAFETY: the caller's promise. The columns of `a` and `d` are contiguous.
    unsafe {
        general(alpha, [a.column_range(rest.clone()), b.row_range(rest), d], beta);
        let result = slice::from_raw_parts_mut(d.start() as *mut T, d.rows());
        let term = |n: usize| {
            let column = slice::from_raw_parts(a.column_range(n..n + 1).start() as *const T, d.rows());
            (column, alpha * (b.row_range(n..n + 1).start() as *const T).read())
        };
        for n in (0..grouped).step_by(4) {
            let terms = [term(n), term(n + 1), term(n + 2), term(n + 3)];
            processor.dispatch(
                #[inline(always)]
                || add_columns(result, terms),
            );
        }
    }
}

/// It is inlined into code for the processor's widest vectors.
#[inline(always)]
fn add_columns<T: Number>(result: &mut [T], [(p, f), (q, g), (r, h), (s, i)]: [(&[T], T); 4]) {
    for ((((sum, &p), &q), &r), &s) in result.iter_mut().zip(p).zip(q).zip(r).zip(s) {
        *sum = *sum + ((p * f + q * g) + (r * h + s * i));
    }
}

/// The crate packs a factor that lies in rows slowly, which only a large result pays for. For one of up to `16 * 16` elements it takes dot products, and packs nothing.
unsafe fn by_dot_products<T: Number>(alpha: T, [a, b, d]: [Matrix; 3], beta: T) {
    let side = d.rows().min(d.columns());
    let [short, long] = [side.min(16), 16 * 16 / side.min(16).next_power_of_two()];
    let [height, width] = if side == d.columns() { [long, short] } else { [short, long] };
    for rows in ranges(d.rows(), height) {
        for columns in ranges(d.columns(), width) {
            let tile =
                [a.row_range(rows.clone()), b.column_range(columns.clone()), d.part(rows.clone(), columns)];
            // SAFETY: they are parts of the matrices.
            unsafe { general(alpha, tile, beta) }
        }
    }
}

unsafe fn general<T: Number>(alpha: T, [a, b, d]: [Matrix; 3], beta: T) {
    let [[a_down, a_across], [b_down, b_across], [d_down, d_across]] =
        [a, b, d].map(|it| it.steps.map(|step| step as isize));
    // SAFETY: the caller's promise.
    unsafe {
        gemm::gemm(
            d.rows(),
            d.columns(),
            a.columns(),
            d.start() as *mut T,
            d_across,
            d_down,
            !beta.is_zero(),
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
