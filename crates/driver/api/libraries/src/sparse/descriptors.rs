//! Descriptors of sparse vectors and matrices.

use keel_sparse::Sparse;

use super::dense::{array, batch_count, give_values};
use super::properties::DEFAULTS;
use super::*;

#[derive(Clone)]
pub struct SparseVector(pub Sparse);

#[derive(Clone)]
pub struct SparseMatrix {
    pub matrix: Sparse,
    pub properties: Properties,
}

object!(SparseVector, "sparse vector");
object!(SparseMatrix, "sparse matrix");

impl IndexType {
    fn apply(self, indices: Pointer) -> Result<Pointer> {
        require!(self != Self::INDEX_16U, Cause::Unsupported, "indices must have 32 or 64 bits");
        Ok(indices.with(if self == Self::INDEX_32I { Element::I32 } else { Element::I64 }))
    }

    fn of(indices: Matrix) -> Self {
        if indices.element == Element::I32 { Self::INDEX_32I } else { Self::INDEX_64I }
    }
}

pub fn sparse(
    format: Format,
    [rows, columns, entries]: [i64; 3],
    [outer, inner, values]: [Pointer; 3],
    base: IndexBase,
) -> Result<Sparse> {
    let (is_by_columns, has_coordinates) = (format == Format::FORMAT_CSC, format == Format::FORMAT_COO);
    let lines = if is_by_columns { columns } else { rows };
    let outer = array(outer, if has_coordinates { entries } else { lines.saturating_add(1) })?;
    let (inner, values) = (array(inner, entries)?, array(values, entries)?);
    Ok(Sparse {
        size: sizes([rows, columns])?,
        is_by_columns,
        has_coordinates,
        outer,
        inner,
        values,
        base: base as i64,
    })
}

impl From<Sparse> for SparseMatrix {
    fn from(matrix: Sparse) -> Self {
        Self { matrix, properties: DEFAULTS }
    }
}

fn give_size(matrix: &Sparse, [rows, columns, entries]: [Gives<i64>; 3]) -> Result {
    rows.give(matrix.size[0] as i64)
        .and(columns.give(matrix.size[1] as i64))
        .and(entries.give(matrix.entries() as i64))
}

fn base_of(matrix: &Sparse) -> IndexBase {
    IndexBase::NUMBERS[matrix.base as usize].0
}

fn give_indices(
    matrix: &Sparse,
    [outer, inner]: [Gives<usize>; 2],
    of_inner: Gives<IndexType>,
    base: Gives<IndexBase>,
) -> Result {
    outer.give(matrix.outer.address).and(inner.give(matrix.inner.address))?;
    of_inner.give(IndexType::of(matrix.inner)).and(base.give(base_of(matrix)))
}

impl SpMatDescr {
    fn format(&self) -> Format {
        match self.get().matrix {
            Sparse { has_coordinates: true, .. } => Format::FORMAT_COO,
            Sparse { is_by_columns: true, .. } => Format::FORMAT_CSC,
            _ => Format::FORMAT_CSR,
        }
    }

    fn in_format(&self, format: Format) -> Result<Sparse> {
        require!(
            self.format() == format,
            Cause::Value,
            "the matrix has {:?}, and the call is for {format:?}",
            self.format()
        );
        Ok(self.get().matrix)
    }

    fn set_pointers(&self, format: Format, addresses: [Address; 3]) -> Result {
        self.in_format(format)?;
        self.set(|SparseMatrix { matrix, .. }| {
            [matrix.outer.address, matrix.inner.address, matrix.values.address] = addresses.map(Address::get)
        })
    }

    fn set_batch(&self, format: Format, count: i32, [outer_step, step]: [i64; 2]) -> Result {
        let (Sparse { outer, inner, values, .. }, count) = (self.in_format(format)?, batch_count(count)?);
        let arrays = [outer.batch(count, outer_step), inner.batch(count, step), values.batch(count, step)];
        self.set(|SparseMatrix { matrix, .. }| [matrix.outer, matrix.inner, matrix.values] = arrays)
    }
}

fn check_attribute_size(bytes: usize) -> Result {
    require!(bytes == 4, Cause::Value, "the attribute has 4 bytes, and not {bytes}");
    Ok(())
}

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Sparse descriptors" {
        CreateSpVec (
            vector: Gives<SpVecDescr>, length: long, entries: long, indices: Writes<void>, values: Writes<void>,
            of_indices: IndexType, base: IndexBase, of_values: DataType,
        ) => {
            let indices = of_indices.apply(indices)?;
            let matrix = sparse(Format::FORMAT_COO, [length, 1, entries], [indices, indices, values.of(of_values)?], base)?;
            call.create(vector, SparseVector(matrix))
        };
        CreateConstSpVec (
            vector: Gives<ConstSpVecDescr>, length: long, entries: long, indices: Reads<void>, values: Reads<void>,
            of_indices: IndexType, base: IndexBase, of_values: DataType,
        ) => {
            let indices = of_indices.apply(indices)?;
            let matrix = sparse(Format::FORMAT_COO, [length, 1, entries], [indices, indices, values.of(of_values)?], base)?;
            call.create(vector, SparseVector(matrix))
        };
        CreateCsr (
            matrix: Gives<SpMatDescr>, rows: long, columns: long, entries: long, offsets: Writes<void>,
            indices: Writes<void>, values: Writes<void>, of_offsets: IndexType, of_indices: IndexType,
            base: IndexBase, of_values: DataType,
        ) => {
            let arrays = [of_offsets.apply(offsets)?, of_indices.apply(indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_CSR, [rows, columns, entries], arrays, base)?.into())
        };
        CreateConstCsr (
            matrix: Gives<ConstSpMatDescr>, rows: long, columns: long, entries: long, offsets: Reads<void>,
            indices: Reads<void>, values: Reads<void>, of_offsets: IndexType, of_indices: IndexType, base: IndexBase,
            of_values: DataType,
        ) => {
            let arrays = [of_offsets.apply(offsets)?, of_indices.apply(indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_CSR, [rows, columns, entries], arrays, base)?.into())
        };
        CreateCsc (
            matrix: Gives<SpMatDescr>, rows: long, columns: long, entries: long, offsets: Writes<void>,
            indices: Writes<void>, values: Writes<void>, of_offsets: IndexType, of_indices: IndexType,
            base: IndexBase, of_values: DataType,
        ) => {
            let arrays = [of_offsets.apply(offsets)?, of_indices.apply(indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_CSC, [rows, columns, entries], arrays, base)?.into())
        };
        CreateConstCsc (
            matrix: Gives<ConstSpMatDescr>, rows: long, columns: long, entries: long, offsets: Reads<void>,
            indices: Reads<void>, values: Reads<void>, of_offsets: IndexType, of_indices: IndexType, base: IndexBase,
            of_values: DataType,
        ) => {
            let arrays = [of_offsets.apply(offsets)?, of_indices.apply(indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_CSC, [rows, columns, entries], arrays, base)?.into())
        };
        CreateCoo (
            matrix: Gives<SpMatDescr>, rows: long, columns: long, entries: long, row_indices: Writes<void>,
            column_indices: Writes<void>, values: Writes<void>, of_indices: IndexType, base: IndexBase,
            of_values: DataType,
        ) => {
            let arrays = [of_indices.apply(row_indices)?, of_indices.apply(column_indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_COO, [rows, columns, entries], arrays, base)?.into())
        };
        CreateConstCoo (
            matrix: Gives<ConstSpMatDescr>, rows: long, columns: long, entries: long, row_indices: Reads<void>,
            column_indices: Reads<void>, values: Reads<void>, of_indices: IndexType, base: IndexBase,
            of_values: DataType,
        ) => {
            let arrays = [of_indices.apply(row_indices)?, of_indices.apply(column_indices)?, values.of(of_values)?];
            call.create(matrix, sparse(Format::FORMAT_COO, [rows, columns, entries], arrays, base)?.into())
        };
        DestroySpVec(object: Nullable<ConstSpVecDescr>) => object.map_or(Ok(()), Object::destroy);
        SpVecSetValues(object: SpVecDescr, values: Address) => object.set(|it| it.0.values.address = values.get());
        SpVecGetValues(object: SpVecDescr, values: Gives<void_ptr>) => values.give(object.get().0.values.address);
        ConstSpVecGetValues(object: ConstSpVecDescr, values: Gives<const_void_ptr>) => values.give(object.get().0.values.address);
        DestroySpMat(object: Nullable<ConstSpMatDescr>) => object.map_or(Ok(()), Object::destroy);
        SpMatSetValues(object: SpMatDescr, values: Address) => object.set(|it| it.matrix.values.address = values.get());
        SpMatGetValues(object: SpMatDescr, values: Gives<void_ptr>) => values.give(object.get().matrix.values.address);
        ConstSpMatGetValues(object: ConstSpMatDescr, values: Gives<const_void_ptr>) => values.give(object.get().matrix.values.address);
        CsrGet (
            object: SpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>, outer: Gives<void_ptr>,
            inner: Gives<void_ptr>, values: Gives<void_ptr>, of_outer: Gives<IndexType>, of_inner: Gives<IndexType>,
            base: Gives<IndexBase>, of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_CSR)?;
            give_size(&matrix, [rows, columns, entries]).and(of_outer.give(IndexType::of(matrix.outer)))?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        CscGet (
            object: SpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>, outer: Gives<void_ptr>,
            inner: Gives<void_ptr>, values: Gives<void_ptr>, of_outer: Gives<IndexType>, of_inner: Gives<IndexType>,
            base: Gives<IndexBase>, of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_CSC)?;
            give_size(&matrix, [rows, columns, entries]).and(of_outer.give(IndexType::of(matrix.outer)))?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        CooGet (
            object: SpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>, outer: Gives<void_ptr>,
            inner: Gives<void_ptr>, values: Gives<void_ptr>, of_inner: Gives<IndexType>, base: Gives<IndexBase>,
            of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_COO)?;
            give_size(&matrix, [rows, columns, entries])?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        ConstCsrGet (
            object: ConstSpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>,
            outer: Gives<const_void_ptr>, inner: Gives<const_void_ptr>, values: Gives<const_void_ptr>,
            of_outer: Gives<IndexType>, of_inner: Gives<IndexType>, base: Gives<IndexBase>,
            of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_CSR)?;
            give_size(&matrix, [rows, columns, entries]).and(of_outer.give(IndexType::of(matrix.outer)))?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        ConstCscGet (
            object: ConstSpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>,
            outer: Gives<const_void_ptr>, inner: Gives<const_void_ptr>, values: Gives<const_void_ptr>,
            of_outer: Gives<IndexType>, of_inner: Gives<IndexType>, base: Gives<IndexBase>,
            of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_CSC)?;
            give_size(&matrix, [rows, columns, entries]).and(of_outer.give(IndexType::of(matrix.outer)))?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        ConstCooGet (
            object: ConstSpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>,
            outer: Gives<const_void_ptr>, inner: Gives<const_void_ptr>, values: Gives<const_void_ptr>,
            of_inner: Gives<IndexType>, base: Gives<IndexBase>, of_values: Gives<DataType>,
        ) => {
            let matrix = object.in_format(Format::FORMAT_COO)?;
            give_size(&matrix, [rows, columns, entries])?;
            give_indices(&matrix, [outer, inner], of_inner, base).and(give_values(matrix.values, values, of_values))
        };
        CsrSetPointers(object: SpMatDescr, outer: Address, inner: Address, values: Address)
            => object.set_pointers(Format::FORMAT_CSR, [outer, inner, values]);
        CscSetPointers(object: SpMatDescr, outer: Address, inner: Address, values: Address)
            => object.set_pointers(Format::FORMAT_CSC, [outer, inner, values]);
        CooSetPointers(object: SpMatDescr, outer: Address, inner: Address, values: Address)
            => object.set_pointers(Format::FORMAT_COO, [outer, inner, values]);
        SpMatGetFormat(object: ConstSpMatDescr, format: Gives<Format>) => format.give(object.format());
        SpMatGetIndexBase(object: ConstSpMatDescr, base: Gives<IndexBase>) => base.give(base_of(&object.get().matrix));
        SpVecGetIndexBase(object: ConstSpVecDescr, base: Gives<IndexBase>) => base.give(base_of(&object.get().0));
        SpMatGetSize(object: ConstSpMatDescr, rows: Gives<long>, columns: Gives<long>, entries: Gives<long>)
            => give_size(&object.get().matrix, [rows, columns, entries]);
        SpMatSetAttribute(object: SpMatDescr, attribute: SpMatAttribute, value: Reads<void>, bytes: size_t) => {
            check_attribute_size(bytes)?;
            let number = Element::I32.decode(&value.read_on_host(bytes)?)[0] as i32;
            let mut properties = object.get().properties;
            match attribute {
                SpMatAttribute::SPMAT_FILL_MODE => properties.fill = FillMode::numbered(number, 0, "the fill mode")?,
                SpMatAttribute::SPMAT_DIAG_TYPE => properties.diagonal = DiagType::numbered(number, 0, "the diagonal")?,
            }
            object.set(|it| it.properties = properties)
        };
        SpMatGetAttribute(object: ConstSpMatDescr, attribute: SpMatAttribute, value: Writes<void>, bytes: size_t) => {
            check_attribute_size(bytes)?;
            let Properties { fill, diagonal, .. } = object.get().properties;
            value.write_on_host(&[fill as i32, diagonal as i32][attribute as usize].to_le_bytes())
        };
        CsrSetStridedBatch(object: SpMatDescr, count: int, offsets_step: long, step: long)
            => object.set_batch(Format::FORMAT_CSR, count, [offsets_step, step]);
        CooSetStridedBatch(object: SpMatDescr, count: int, step: long) => object.set_batch(Format::FORMAT_COO, count, [step; 2]);
        SpMatGetStridedBatch(object: ConstSpMatDescr, count: Gives<int>) => count.give(object.get().matrix.values.count as i32);
    }
    unsupported { ConstSpVecGet SpVecGet }
}
