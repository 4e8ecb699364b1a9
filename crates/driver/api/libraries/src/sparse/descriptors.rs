//! Descriptors of vectors and matrices.

use keel_sparse::Sparse;

use super::*;

#[derive(Clone)]
pub struct DenseVector(pub Matrix);

#[derive(Clone)]
pub struct DenseMatrix {
    pub matrix: Matrix,
    order: Order,
}

#[derive(Clone)]
pub struct SparseVector(pub Sparse);

#[derive(Clone)]
pub struct SparseMatrix {
    pub matrix: Sparse,
    pub properties: Properties,
}

#[derive(Clone, Copy)]
pub struct Properties {
    kind: MatrixType,
    pub fill: FillMode,
    pub diagonal: DiagType,
    pub base: IndexBase,
}

object!(DenseVector, "dense vector");
object!(DenseMatrix, "dense matrix");
object!(SparseVector, "sparse vector");
object!(SparseMatrix, "sparse matrix");
object!(Properties, "descriptor of a matrix");

const DEFAULTS: Properties = Properties {
    kind: MatrixType::MATRIX_TYPE_GENERAL,
    fill: FillMode::FILL_MODE_LOWER,
    diagonal: DiagType::DIAG_TYPE_NON_UNIT,
    base: IndexBase::INDEX_BASE_ZERO,
};

impl IndexType {
    fn apply(self, indices: Pointer) -> Result<Pointer> {
        require!(self != Self::INDEX_16U, Cause::Unsupported, "indices must have 32 or 64 bits");
        Ok(indices.with(if self == Self::INDEX_32I { Element::I32 } else { Element::I64 }))
    }

    fn of(indices: Matrix) -> Self {
        if indices.element == Element::I32 { Self::INDEX_32I } else { Self::INDEX_64I }
    }
}

fn array(pointer: Pointer, length: i64) -> Result<Matrix> {
    sizes([length]).map(|_| pointer.vector(length, 1))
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

impl DenseMatrix {
    fn new(values: Pointer, [rows, columns]: [i64; 2], leading: i64, order: Order) -> Result<Self> {
        let matrix = match order {
            Order::ORDER_COL => values.matrix([rows, columns], leading)?,
            Order::ORDER_ROW => values.matrix([columns, rows], leading)?.transposed(),
        };
        Ok(Self { matrix, order })
    }

    fn give(&self, [rows, columns, leading]: [Gives<i64>; 3], order: Gives<Order>) -> Result {
        let Matrix { size, steps, .. } = self.matrix;
        rows.give(size[0] as i64)
            .and(columns.give(size[1] as i64))
            .and(leading.give(steps[0].max(steps[1])))?;
        order.give(self.order)
    }
}

fn give_values(vector: Matrix, values: Gives<usize>, of_values: Gives<DataType>) -> Result {
    values.give(vector.address).and(of_values.give(DataType::of(vector.element)))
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

fn batch_count(count: i32) -> Result<usize> {
    require!(count > 0, Cause::Value, "the batch has {count} matrices");
    Ok(count as usize)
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
    "Descriptors" {
        CreateDnVec (
            vector: Gives<DnVecDescr>, length: long, values: Writes<void>, of_values: DataType,
        ) => call.create(vector, DenseVector(array(values.of(of_values)?, length)?));
        CreateConstDnVec (
            vector: Gives<ConstDnVecDescr>, length: long, values: Reads<void>, of_values: DataType,
        ) => call.create(vector, DenseVector(array(values.of(of_values)?, length)?));
        CreateDnMat (
            matrix: Gives<DnMatDescr>, rows: long, columns: long, leading: long, values: Writes<void>,
            of_values: DataType, order: Order,
        ) => call.create(matrix, DenseMatrix::new(values.of(of_values)?, [rows, columns], leading, order)?);
        CreateConstDnMat (
            matrix: Gives<ConstDnMatDescr>, rows: long, columns: long, leading: long, values: Reads<void>,
            of_values: DataType, order: Order,
        ) => call.create(matrix, DenseMatrix::new(values.of(of_values)?, [rows, columns], leading, order)?);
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
        DestroyDnVec(object: Nullable<ConstDnVecDescr>) => object.map_or(Ok(()), Object::destroy);
        DnVecSetValues(object: DnVecDescr, values: Address) => object.set(|it| it.0.address = values.get());
        DnVecGetValues(object: DnVecDescr, values: Gives<void_ptr>) => values.give(object.get().0.address);
        ConstDnVecGetValues(object: ConstDnVecDescr, values: Gives<const_void_ptr>) => values.give(object.get().0.address);
        DestroyDnMat(object: Nullable<ConstDnMatDescr>) => object.map_or(Ok(()), Object::destroy);
        DnMatSetValues(object: DnMatDescr, values: Address) => object.set(|it| it.matrix.address = values.get());
        DnMatGetValues(object: DnMatDescr, values: Gives<void_ptr>) => values.give(object.get().matrix.address);
        ConstDnMatGetValues(object: ConstDnMatDescr, values: Gives<const_void_ptr>) => values.give(object.get().matrix.address);
        DestroySpVec(object: Nullable<ConstSpVecDescr>) => object.map_or(Ok(()), Object::destroy);
        SpVecSetValues(object: SpVecDescr, values: Address) => object.set(|it| it.0.values.address = values.get());
        SpVecGetValues(object: SpVecDescr, values: Gives<void_ptr>) => values.give(object.get().0.values.address);
        ConstSpVecGetValues(object: ConstSpVecDescr, values: Gives<const_void_ptr>) => values.give(object.get().0.values.address);
        DestroySpMat(object: Nullable<ConstSpMatDescr>) => object.map_or(Ok(()), Object::destroy);
        SpMatSetValues(object: SpMatDescr, values: Address) => object.set(|it| it.matrix.values.address = values.get());
        SpMatGetValues(object: SpMatDescr, values: Gives<void_ptr>) => values.give(object.get().matrix.values.address);
        ConstSpMatGetValues(object: ConstSpMatDescr, values: Gives<const_void_ptr>) => values.give(object.get().matrix.values.address);
        DnVecGet (
            vector: DnVecDescr, length: Gives<long>, values: Gives<void_ptr>, of_values: Gives<DataType>,
        ) => length.give(vector.get().0.rows() as i64).and(give_values(vector.get().0, values, of_values));
        DnMatGet (
            matrix: DnMatDescr, rows: Gives<long>, columns: Gives<long>, leading: Gives<long>,
            values: Gives<void_ptr>, of_values: Gives<DataType>, order: Gives<Order>,
        ) => matrix.get().give([rows, columns, leading], order).and(give_values(matrix.get().matrix, values, of_values));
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
        ConstDnVecGet (
            vector: ConstDnVecDescr, length: Gives<long>, values: Gives<const_void_ptr>, of_values: Gives<DataType>,
        ) => length.give(vector.get().0.rows() as i64).and(give_values(vector.get().0, values, of_values));
        ConstDnMatGet (
            matrix: ConstDnMatDescr, rows: Gives<long>, columns: Gives<long>, leading: Gives<long>,
            values: Gives<const_void_ptr>, of_values: Gives<DataType>, order: Gives<Order>,
        ) => matrix.get().give([rows, columns, leading], order).and(give_values(matrix.get().matrix, values, of_values));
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
        DnMatSetStridedBatch(object: DnMatDescr, count: int, step: long)
            => batch_count(count).and_then(|count| object.set(|it| it.matrix = it.matrix.batch(count, step)));
        DnMatGetStridedBatch(object: ConstDnMatDescr, count: Gives<int>, step: Gives<long>)
            => count.give(object.get().matrix.count as i32).and(step.give(object.get().matrix.batch_step));
        CreateMatDescr(object: Gives<MatDescr>) => call.create(object, DEFAULTS);
        DestroyMatDescr(object: Nullable<MatDescr>) => object.map_or(Ok(()), Object::destroy);
        SetMatType(object: MatDescr, value: MatrixType) => object.set(|it| it.kind = value);
        GetMatType(object: MatDescr) -> MatrixType => Ok(object.get().kind);
        SetMatFillMode(object: MatDescr, value: FillMode) => object.set(|it| it.fill = value);
        GetMatFillMode(object: MatDescr) -> FillMode => Ok(object.get().fill);
        SetMatDiagType(object: MatDescr, value: DiagType) => object.set(|it| it.diagonal = value);
        GetMatDiagType(object: MatDescr) -> DiagType => Ok(object.get().diagonal);
        SetMatIndexBase(object: MatDescr, value: IndexBase) => object.set(|it| it.base = value);
        GetMatIndexBase(object: MatDescr) -> IndexBase => Ok(object.get().base);
    }
    unsupported { ConstSpVecGet SpVecGet }
}
