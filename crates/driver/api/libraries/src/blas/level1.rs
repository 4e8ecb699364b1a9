//! Level 1.

use keel_blas::level1::{self, Measure};

use super::{Handle, Status};
use crate::prelude::*;
use crate::results::Access::{Constant, Updated};

/// A vector's pointer and its increment.
type Strided = (Pointer, i64);

fn vectors(n: i64, [x, y]: [Strided; 2]) -> Result<[Matrix; 2]> {
    require!(
        x.0.element == y.0.element,
        Cause::Unsupported,
        "x holds {:?}, and y {:?}",
        x.0.element,
        y.0.element
    );
    Ok([x, y].map(|(pointer, increment)| pointer.vector(n, increment)))
}

/// For the routines that take types: the arithmetic is in the vectors' own, or in single precision if that is more.
fn check_execution(x: Pointer, execution: DataType) -> Result {
    let is_known = !matches!(x.element, Element::I8 | Element::I32)
        && x.element.widened().real() == execution.element("the execution")?.real();
    require!(
        is_known,
        Cause::Unsupported,
        "there is no such routine for {:?} with arithmetic in {execution:?}",
        x.element
    );
    Ok(())
}

fn with_both(
    handle: &Handle,
    n: i64,
    both: [Strided; 2],
    routine: impl FnOnce(&mut Plan, Matrix, Matrix) -> Result,
) -> Result {
    let [x, y] = vectors(n, both)?;
    handle.run(|plan| routine(plan, x, y))
}

fn scal(handle: &Handle, n: i64, alpha: Pointer, (x, incx): Strided) -> Result {
    handle.run(|plan| level1::scal(plan, handle.scalar(alpha)?, x.vector(n, incx)))
}

fn axpy(handle: &Handle, n: i64, alpha: Pointer, both: [Strided; 2]) -> Result {
    with_both(handle, n, both, |plan, x, y| level1::axpy(plan, handle.scalar(alpha)?, x, y))
}

fn rot(handle: &Handle, n: i64, both: [Strided; 2], [c, s]: [Pointer; 2]) -> Result {
    with_both(handle, n, both, |plan, x, y| level1::rot(plan, x, y, handle.scalar(c)?, handle.scalar(s)?))
}

fn dot(handle: &Handle, n: i64, both: [Strided; 2], is_conjugated: bool, result: Pointer) -> Result {
    let [x, y] = vectors(n, both)?;
    handle.reduce(result, |plan, result| {
        level1::dot(plan, if is_conjugated { x.conjugated() } else { x }, y, result)
    })
}

fn measure(handle: &Handle, measure: Measure, n: i64, (x, incx): Strided, result: Pointer) -> Result {
    let is_float = !matches!(x.element, Element::I8 | Element::I32);
    require!(is_float, Cause::Unsupported, "there is no such routine for {:?}", x.element);
    handle.reduce(result, |plan, result| level1::measure(plan, measure, x.vector(n, incx), result))
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Level 1" {
        [S D C Z] copy "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, y: Writes<T>, incy: Int)
            => with_both(&handle, n, [(x, incx), (y, incy)], level1::copy);
        [S D C Z] swap "_v2" wide (handle: Handle, n: Int, x: Writes<T>, incx: Int, y: Writes<T>, incy: Int)
            => with_both(&handle, n, [(x, incx), (y, incy)], level1::swap);
        [S D C Z] scal "_v2" wide (handle: Handle, n: Int, alpha: Reads<T>, x: Writes<T>, incx: Int)
            => scal(&handle, n, alpha, (x, incx));
        [Cs Zd] scal "_v2" wide (handle: Handle, n: Int, alpha: Reads<R>, x: Writes<T>, incx: Int)
            => scal(&handle, n, alpha, (x, incx));
        [S D C Z] axpy "_v2" wide (
            handle: Handle, n: Int, alpha: Reads<T>, x: Reads<T>, incx: Int, y: Writes<T>, incy: Int,
        ) => axpy(&handle, n, alpha, [(x, incx), (y, incy)]);
        [S D] dot "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int, result: Writes<T>)
            => dot(&handle, n, [(x, incx), (y, incy)], false, result);
        [C Z] dotu "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int, result: Writes<T>)
            => dot(&handle, n, [(x, incx), (y, incy)], false, result);
        [C Z] dotc "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, y: Reads<T>, incy: Int, result: Writes<T>)
            => dot(&handle, n, [(x, incx), (y, incy)], true, result);
        [S D Sc Dz] asum "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, result: Writes<R>)
            => measure(&handle, Measure::Sum, n, (x, incx), result);
        [S D Sc Dz] nrm2 "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, result: Writes<R>)
            => measure(&handle, Measure::Norm, n, (x, incx), result);
        [Is Id Ic Iz] amax "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, result: Writes<Int>)
            => measure(&handle, Measure::PositionOfLargest, n, (x, incx), result);
        [Is Id Ic Iz] amin "_v2" wide (handle: Handle, n: Int, x: Reads<T>, incx: Int, result: Writes<Int>)
            => measure(&handle, Measure::PositionOfSmallest, n, (x, incx), result);
        [S D C Z] rot "_v2" wide (
            handle: Handle, n: Int, x: Writes<T>, incx: Int, y: Writes<T>, incy: Int, c: Reads<R>, s: Reads<T>,
        ) => rot(&handle, n, [(x, incx), (y, incy)], [c, s]);
        [Cs Zd] rot "_v2" wide (
            handle: Handle, n: Int, x: Writes<T>, incx: Int, y: Writes<T>, incy: Int, c: Reads<R>, s: Reads<R>,
        ) => rot(&handle, n, [(x, incx), (y, incy)], [c, s]);
        [S D] rotm "_v2" wide (handle: Handle, n: Int, x: Writes<T>, incx: Int, y: Writes<T>, incy: Int, h: Reads<T>)
            => with_both(&handle, n, [(x, incx), (y, incy)], |plan, x, y| {
                handle.parameters(plan, h, 5).and_then(|h| level1::rotm(plan, x, y, h))
            });
        [S D C Z] rotg "_v2" (handle: Handle, a: Writes<T>, b: Writes<T>, c: Writes<R>, s: Writes<T>)
            => handle.with_results([a, b, c, s].map(|it| (it, 1)), &[(0, Updated), (1, Updated)], |plan, values| {
                level1::rotg(plan, call.element, values.map(Pointer::on_device))
            });
        [S D] rotmg "_v2" (handle: Handle, d1: Writes<T>, d2: Writes<T>, x1: Writes<T>, y1: Reads<T>, h: Writes<T>) => {
            let inputs = [(0, Updated), (1, Updated), (2, Updated), (3, Constant), (4, Updated)];
            handle.with_results([(d1, 1), (d2, 1), (x1, 1), (y1, 1), (h, 5)], &inputs, |plan, [values @ .., h]| {
                level1::rotmg(plan, values.map(Pointer::on_device), h.vector(5, 1))
            })
        };
    }
    "Level 1, with types" {
        CopyEx wide (
            handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, y: Writes<void>, of_y: DataType, incy: Int,
        ) => with_both(&handle, n, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)], level1::copy);
        SwapEx wide (
            handle: Handle, n: Int, x: Writes<void>, of_x: DataType, incx: Int, y: Writes<void>, of_y: DataType, incy: Int,
        ) => with_both(&handle, n, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)], level1::swap);
        ScalEx wide (
            handle: Handle, n: Int, alpha: Reads<void>, of_alpha: DataType, x: Writes<void>, of_x: DataType, incx: Int,
            execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            scal(&handle, n, alpha.of(of_alpha)?, (x.of(of_x)?, incx))
        };
        AxpyEx wide (
            handle: Handle, n: Int, alpha: Reads<void>, of_alpha: DataType, x: Reads<void>, of_x: DataType, incx: Int,
            y: Writes<void>, of_y: DataType, incy: Int, execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            axpy(&handle, n, alpha.of(of_alpha)?, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)])
        };
        RotEx wide (
            handle: Handle, n: Int, x: Writes<void>, of_x: DataType, incx: Int, y: Writes<void>, of_y: DataType,
            incy: Int, c: Reads<void>, s: Reads<void>, of_s: DataType, execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            let s = s.of(of_s)?;
            rot(&handle, n, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)], [c.with(s.element.real()), s])
        };
        DotEx wide (
            handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, y: Reads<void>, of_y: DataType, incy: Int,
            result: Writes<void>, of_result: DataType, execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            dot(&handle, n, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)], false, result.of(of_result)?)
        };
        DotcEx wide (
            handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, y: Reads<void>, of_y: DataType, incy: Int,
            result: Writes<void>, of_result: DataType, execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            dot(&handle, n, [(x.of(of_x)?, incx), (y.of(of_y)?, incy)], true, result.of(of_result)?)
        };
        AsumEx wide (
            handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, result: Writes<void>, of_result: DataType,
            execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            measure(&handle, Measure::Sum, n, (x.of(of_x)?, incx), result.of(of_result)?)
        };
        Nrm2Ex wide (
            handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, result: Writes<void>, of_result: DataType,
            execution: DataType,
        ) => {
            check_execution(x.of(of_x)?, execution)?;
            measure(&handle, Measure::Norm, n, (x.of(of_x)?, incx), result.of(of_result)?)
        };
        IamaxEx wide (handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, result: Writes<Int>)
            => measure(&handle, Measure::PositionOfLargest, n, (x.of(of_x)?, incx), result);
        IaminEx wide (handle: Handle, n: Int, x: Reads<void>, of_x: DataType, incx: Int, result: Writes<Int>)
            => measure(&handle, Measure::PositionOfSmallest, n, (x.of(of_x)?, incx), result);
    }
    unsupported { RotgEx RotmEx RotmgEx }
}
