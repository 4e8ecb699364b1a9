//! Conversions between the sparse forms, and to and from dense matrices.

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_plan::{Matrix, Plan, Scalar, Shape, download};

use crate::Sparse;
use crate::host::{Entry, reorder, starts, write_indices};

pub fn check_alike(sparse: &Sparse, dense: &Matrix) -> Result {
    require!(
        sparse.size == dense.size,
        Cause::Value,
        "the sparse matrix is {:?}, and the dense one {:?}",
        sparse.size,
        dense.size
    );
    let types = [sparse.values.element, dense.element];
    require!(types[0] == types[1], Cause::Unsupported, "the matrices hold {types:?}");
    Ok(())
}

pub fn to_dense(plan: &mut Plan, from: Sparse, to: Matrix) -> Result {
    check_alike(&from, &to)?;
    plan.scale(Scalar::ZERO, to)?;
    let by_lines = if from.is_by_columns { to.transposed() } else { to };
    from.launch(
        plan,
        "to_dense",
        from.own_types(),
        Shape::covering([from.entries(), 1, 1]),
        &[&from, &by_lines],
    )
}

/// The elements that are not zero. Their positions count from the matrix's start.
fn read_dense(dense: Matrix) -> Result<Vec<Entry>> {
    if dense.is_empty() {
        return Ok(Vec::new());
    }
    let size = dense.element.bytes();
    let bytes = download(dense.start(), dense.extent(1).end as usize * size)?;
    let all = (0..dense.rows()).flat_map(|row| (0..dense.columns()).map(move |column| [row, column]));
    let entry = |at: [usize; 2]| Entry {
        at,
        position: at[0] * dense.steps[0] as usize + at[1] * dense.steps[1] as usize,
    };
    Ok(all
        .map(entry)
        .filter(|entry| dense.element.decode(&bytes[entry.position * size..]) != [0.0; 2])
        .collect())
}

/// Counts the elements that are not zero, at once, and writes the start of each line.
pub fn count_now(from: Matrix, to: Sparse) -> Result<usize> {
    check_alike(&to, &from)?;
    let entries = read_dense(from)?;
    if !to.has_coordinates {
        let lines = entries.iter().map(|entry| entry.at[usize::from(to.is_by_columns)]);
        write_indices(to.outer, starts(lines, to.lines()).into_iter().map(|start| start as i64 + to.base))?;
    }
    Ok(entries.len())
}

fn check_arrays(matrix: &Sparse) -> Result {
    [matrix.outer, matrix.inner].iter().try_for_each(Matrix::check)
}

pub fn from_dense(plan: &mut Plan, from: Matrix, to: Sparse) -> Result {
    check_alike(&to, &from).and(check_arrays(&to)).and(to.values.check()).and(from.check())?;
    plan.on_host(move || {
        let mut entries = read_dense(from)?;
        let [found, room] = [entries.len(), to.entries()];
        require!(
            found == room,
            Cause::Value,
            "the dense matrix has {found} elements that are not zero, and the sparse one {room}"
        );
        to.write_entries(&mut entries)?;
        let whole = Matrix { size: [if found == 0 { 0 } else { from.extent(1).end as usize }, 1], ..from };
        reorder(whole, entries.iter().map(|entry| entry.position), to.values)
    });
    Ok(())
}

/// Stores a matrix in the form of `to`, with sorted indices. It may be the same memory. Values whose address is null stay
/// behind.
pub fn restore(plan: &mut Plan, from: Sparse, to: Sparse) -> Result {
    let has_values = to.values.address != 0;
    check_arrays(&from).and(check_arrays(&to))?;
    [from.values, to.values].iter().filter(|_| has_values).try_for_each(Matrix::check)?;
    plan.on_host(move || {
        let mut entries = from.read_entries()?;
        to.write_entries(&mut entries)?;
        if has_values {
            reorder(from.values, entries.iter().map(|entry| entry.position), to.values)
        } else {
            Ok(())
        }
    });
    Ok(())
}

/// Writes the other form of the matrix's `outer`: each entry's line, or each line's start. Coordinates must be sorted.
pub fn convert_outer(plan: &mut Plan, matrix: Sparse, other: Matrix) -> Result {
    matrix.launch(
        plan,
        "convert_outer",
        matrix.own_types(),
        Shape::covering([other.rows(), 1, 1]),
        &[&matrix, &other],
    )
}

pub fn identity_permutation(plan: &mut Plan, indices: Matrix) -> Result {
    indices.check()?;
    plan.on_host(move || write_indices(indices, 0..indices.rows() as i64));
    Ok(())
}
