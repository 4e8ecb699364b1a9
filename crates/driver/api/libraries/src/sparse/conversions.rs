//! Conversions between formats, and sorts.

use keel_sparse::{Sparse, convert};

use super::descriptors::sparse;
use super::*;

/// The matrix's values are the permutation, which is sorted with it.
fn sort(handle: &Handle, matrix: Sparse) -> Result {
    handle.run(|plan| convert::restore(plan, matrix, matrix))
}

/// The call does not say which base the indices have, so the range allows for both.
fn sort_coordinates(handle: &Handle, [lines, places, entries]: [i64; 3], arrays: [Pointer; 3]) -> Result {
    sort(
        handle,
        sparse(Format::FORMAT_COO, [lines + 1, places + 1, entries], arrays, IndexBase::INDEX_BASE_ZERO)?,
    )
}

/// `from` is in this format, and `to` in the other of CSR and COO.
fn convert_rows(
    handle: &Handle,
    format: Format,
    [rows, entries]: [i64; 2],
    [from, to]: [Pointer; 2],
    base: IndexBase,
) -> Result {
    let matrix = sparse(format, [rows, 1, entries], [from; 3], base)?;
    // Only the count of the other two arrays is used.
    let [inner, values] = [matrix.inner, matrix.values].map(|it| Matrix { steps: [0; 2], ..it });
    let other = to.vector(if format == Format::FORMAT_COO { rows + 1 } else { entries }, 1);
    handle.run(|plan| convert::convert_outer(plan, Sparse { inner, values, ..matrix }, other))
}

/// Finds the number of entries, and gives the descriptor that.
fn count_entries(handle: &Handle, dense: Matrix, descriptor: &SpMatDescr) -> Result {
    handle.call.wait_for(handle.get().stream)?;
    let mut matrix = descriptor.get().matrix;
    let entries = convert::count_now(dense, matrix)?;
    for array in [&mut matrix.inner, &mut matrix.values]
        .into_iter()
        .chain(matrix.has_coordinates.then_some(&mut matrix.outer))
    {
        array.size[0] = entries;
    }
    descriptor.set(|it| it.matrix = matrix)
}

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Conversions" {
        SparseToDense_bufferSize (
            handle: Handle, from: ConstSpMatDescr, to: DnMatDescr, algorithm: SparseToDenseAlg, bytes: Gives<size_t>,
        ) => convert::check_alike(&from.get().matrix, &to.get().matrix).and(bytes.give(BUFFER_BYTES));
        SparseToDense (
            handle: Handle, from: ConstSpMatDescr, to: DnMatDescr, algorithm: SparseToDenseAlg, buffer: Address,
        ) => handle.run(|plan| convert::to_dense(plan, from.get().matrix, to.get().matrix));
        DenseToSparse_bufferSize (
            handle: Handle, from: ConstDnMatDescr, to: SpMatDescr, algorithm: DenseToSparseAlg, bytes: Gives<size_t>,
        ) => convert::check_alike(&to.get().matrix, &from.get().matrix).and(bytes.give(BUFFER_BYTES));
        DenseToSparse_analysis (
            handle: Handle, from: ConstDnMatDescr, to: SpMatDescr, algorithm: DenseToSparseAlg, buffer: Address,
        ) => count_entries(&handle, from.get().matrix, &to);
        DenseToSparse_convert (
            handle: Handle, from: ConstDnMatDescr, to: SpMatDescr, algorithm: DenseToSparseAlg, buffer: Address,
        ) => handle.run(|plan| convert::from_dense(plan, from.get().matrix, to.get().matrix));
        Csr2cscEx2_bufferSize (
            handle: Handle, m: Int, n: Int, entries: Int, values: Reads<void>, offsets: Reads<int>,
            indices: Reads<int>, new_values: Writes<void>, new_offsets: Writes<int>, new_indices: Writes<int>,
            of_values: DataType, action: Action, base: IndexBase, algorithm: Csr2CscAlg, bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        Csr2cscEx2 (
            handle: Handle, m: Int, n: Int, entries: Int, values: Reads<void>, offsets: Reads<int>,
            indices: Reads<int>, new_values: Writes<void>, new_offsets: Writes<int>, new_indices: Writes<int>,
            of_values: DataType, action: Action, base: IndexBase, algorithm: Csr2CscAlg, buffer: Address,
        ) => {
            let from = sparse(Format::FORMAT_CSR, [m, n, entries], [offsets, indices, values.of(of_values)?], base)?;
            let mut to = sparse(Format::FORMAT_CSC, [m, n, entries], [new_offsets, new_indices, new_values.of(of_values)?], base)?;
            match action {
                Action::ACTION_NUMERIC => to.values.check()?,
                Action::ACTION_SYMBOLIC => to.values.address = 0,
            }
            handle.run(|plan| convert::restore(plan, from, to))
        };
        Xcoo2csr (
            handle: Handle, rows: Reads<int>, entries: Int, m: Int, offsets: Writes<int>, base: IndexBase,
        ) => convert_rows(&handle, Format::FORMAT_COO, [m, entries], [rows, offsets], base);
        Xcsr2coo (
            handle: Handle, offsets: Reads<int>, entries: Int, m: Int, rows: Writes<int>, base: IndexBase,
        ) => convert_rows(&handle, Format::FORMAT_CSR, [m, entries], [offsets, rows], base);
        CreateIdentityPermutation (handle: Handle, n: Int, order: Writes<int>)
            => sizes([n]).and_then(|_| handle.run(|plan| convert::identity_permutation(plan, order.vector(n, 1))));
        Xcsrsort_bufferSizeExt (
            handle: Handle, m: Int, n: Int, entries: Int, offsets: Reads<int>, indices: Reads<int>,
            bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        Xcsrsort (
            handle: Handle, m: Int, n: Int, entries: Int, properties: MatDescr, offsets: Reads<int>,
            indices: Writes<int>, order: Writes<int>, buffer: Address,
        ) => sort(&handle, sparse(Format::FORMAT_CSR, [m, n, entries], [offsets, indices, order], properties.get().base)?);
        Xcscsort_bufferSizeExt (
            handle: Handle, m: Int, n: Int, entries: Int, offsets: Reads<int>, indices: Reads<int>,
            bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        Xcscsort (
            handle: Handle, m: Int, n: Int, entries: Int, properties: MatDescr, offsets: Reads<int>,
            indices: Writes<int>, order: Writes<int>, buffer: Address,
        ) => sort(&handle, sparse(Format::FORMAT_CSC, [m, n, entries], [offsets, indices, order], properties.get().base)?);
        Xcoosort_bufferSizeExt (
            handle: Handle, m: Int, n: Int, entries: Int, rows: Reads<int>, columns: Reads<int>, bytes: Gives<size_t>,
        ) => bytes.give(BUFFER_BYTES);
        XcoosortByRow (
            handle: Handle, m: Int, n: Int, entries: Int, rows: Writes<int>, columns: Writes<int>, order: Writes<int>,
            buffer: Address,
        ) => sort_coordinates(&handle, [m, n, entries], [rows, columns, order]);
        XcoosortByColumn (
            handle: Handle, m: Int, n: Int, entries: Int, rows: Writes<int>, columns: Writes<int>, order: Writes<int>,
            buffer: Address,
        ) => sort_coordinates(&handle, [n, m, entries], [columns, rows, order]);
    }
}
