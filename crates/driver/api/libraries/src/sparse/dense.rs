//! Descriptors of dense vectors and matrices.

use super::*;

#[derive(Clone)]
pub struct DenseVector(pub Matrix);

#[derive(Clone)]
pub struct DenseMatrix {
    pub matrix: Matrix,
    order: Order,
}

object!(DenseVector, "dense vector");
object!(DenseMatrix, "dense matrix");

pub fn array(pointer: Pointer, length: i64) -> Result<Matrix> {
    sizes([length]).map(|_| pointer.vector(length, 1))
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

pub fn give_values(vector: Matrix, values: Gives<usize>, of_values: Gives<DataType>) -> Result {
    values.give(vector.address).and(of_values.give(DataType::of(vector.element)))
}

pub fn batch_count(count: i32) -> Result<usize> {
    require!(count > 0, Cause::Value, "the batch has {count} matrices");
    Ok(count as usize)
}

calls! {
    library: Status, prefixes: ["cusparse" "hipsparse"], |call|;
    "Dense descriptors" {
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
        DestroyDnVec(object: Nullable<ConstDnVecDescr>) => object.map_or(Ok(()), Object::destroy);
        DnVecSetValues(object: DnVecDescr, values: Address) => object.set(|it| it.0.address = values.get());
        DnVecGetValues(object: DnVecDescr, values: Gives<void_ptr>) => values.give(object.get().0.address);
        ConstDnVecGetValues(object: ConstDnVecDescr, values: Gives<const_void_ptr>) => values.give(object.get().0.address);
        DestroyDnMat(object: Nullable<ConstDnMatDescr>) => object.map_or(Ok(()), Object::destroy);
        DnMatSetValues(object: DnMatDescr, values: Address) => object.set(|it| it.matrix.address = values.get());
        DnMatGetValues(object: DnMatDescr, values: Gives<void_ptr>) => values.give(object.get().matrix.address);
        ConstDnMatGetValues(object: ConstDnMatDescr, values: Gives<const_void_ptr>) => values.give(object.get().matrix.address);
        DnVecGet (
            vector: DnVecDescr, length: Gives<long>, values: Gives<void_ptr>, of_values: Gives<DataType>,
        ) => length.give(vector.get().0.rows() as i64).and(give_values(vector.get().0, values, of_values));
        DnMatGet (
            matrix: DnMatDescr, rows: Gives<long>, columns: Gives<long>, leading: Gives<long>,
            values: Gives<void_ptr>, of_values: Gives<DataType>, order: Gives<Order>,
        ) => matrix.get().give([rows, columns, leading], order).and(give_values(matrix.get().matrix, values, of_values));
        ConstDnVecGet (
            vector: ConstDnVecDescr, length: Gives<long>, values: Gives<const_void_ptr>, of_values: Gives<DataType>,
        ) => length.give(vector.get().0.rows() as i64).and(give_values(vector.get().0, values, of_values));
        ConstDnMatGet (
            matrix: ConstDnMatDescr, rows: Gives<long>, columns: Gives<long>, leading: Gives<long>,
            values: Gives<const_void_ptr>, of_values: Gives<DataType>, order: Gives<Order>,
        ) => matrix.get().give([rows, columns, leading], order).and(give_values(matrix.get().matrix, values, of_values));
        DnMatSetStridedBatch(object: DnMatDescr, count: int, step: long)
            => batch_count(count).and_then(|count| object.set(|it| it.matrix = it.matrix.batch(count, step)));
        DnMatGetStridedBatch(object: ConstDnMatDescr, count: Gives<int>, step: Gives<long>)
            => count.give(object.get().matrix.count as i32).and(step.give(object.get().matrix.batch_step));
    }
}
