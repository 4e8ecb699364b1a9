//! BLAS on column-major matrices in Keel's allocations, as commands that may be run anywhere and at any time.
//!
//! CLBlast makes the commands. This crate adds what BLAS promises and CLBlast leaves out: empty sizes, negative
//! increments, and that an operand whose factor is zero is not read.

mod clblast;

use std::marker::PhantomData;
use std::sync::Arc;

use keel_core::command::{Command, Side};
use keel_core::device::operation::PitchedAddress;
use keel_core::device::{Device, MIN_ALIGNMENT};
use keel_core::error::{Cause, Error, Result};
use keel_opencl::interop::InteropQueue;
use keel_platform::root;

pub use crate::clblast::Real;
use crate::clblast::{COLUMN_MAJOR, enqueue, transposition};

/// Fails if CLBlast is not installed.
pub fn start() -> Result<()> {
    clblast::open().map(drop)
}

/// A vector or some matrices. The numbers count elements.
#[derive(Clone, Copy)]
pub struct Operand {
    pub address: usize,
    /// A vector's increment, or a matrix's leading dimension.
    pub step: i64,
    /// The distance from one matrix of a batch to the next.
    pub stride: i64,
    pub is_transposed: bool,
}

/// An operand in CLBlast's terms.
#[derive(Clone, Copy)]
struct BufferView {
    buffer: usize,
    offset: usize,
    step: usize,
    stride: usize,
}

/// Collects the commands of routines in the precision of `T`.
pub struct CommandBuilder<T> {
    device: Arc<dyn Device>,
    interop: InteropQueue,
    commands: Vec<Arc<Command>>,
    precision: PhantomData<T>,
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(Cause::Value, message())) }
}

fn is_zero(value: impl Real) -> bool {
    value.into() == 0.0
}

impl<T: Real> CommandBuilder<T> {
    /// # Safety
    /// The allocations of all operands must live for as long as the commands run.
    pub unsafe fn new(device: &Arc<dyn Device>) -> Self {
        Self {
            device: device.clone(),
            interop: InteropQueue::new(device),
            commands: Vec::new(),
            precision: PhantomData,
        }
    }

    pub fn into_commands(self) -> Vec<Arc<Command>> {
        [self.commands, self.interop.take_commands()].concat()
    }

    /// Wraps `count` elements in an OpenCL buffer. It starts at an aligned address, which CLBlast's wide loads rely
    /// on.
    fn buffer_view(&mut self, name: &str, operand: Operand, count: u128) -> Result<BufferView> {
        let Operand { address, step, stride, .. } = operand;
        let before = address % MIN_ALIGNMENT;
        let bytes = count * size_of::<T>() as u128;
        require(count < (1 << 31) - MIN_ALIGNMENT as u128, || {
            format!("{name} spans {count} elements, and the limit is 2^31")
        })?;
        let allocations = &root().runtime.allocations;
        let is_inside = allocations.find(address).is_some_and(|it| it.contains(address, bytes as usize));
        require(is_inside, || {
            format!("{name} needs {bytes} bytes, but lies {}", allocations.describe(address))
        })?;
        require(address.is_multiple_of(size_of::<T>()), || format!("{name} is not aligned to its elements"))?;
        // SAFETY: the caller of `new` keeps the allocation alive. No routine touches what lies before its offset.
        let buffer = unsafe { self.interop.buffer(address - before..address + bytes as usize) };
        Ok(BufferView {
            buffer,
            offset: before / size_of::<T>(),
            step: step as usize,
            stride: stride as usize,
        })
    }

    /// With a negative increment, the first element lies last. CLBlast's arithmetic wraps, and so walks down.
    fn vector(&mut self, name: &str, operand: Operand, n: usize) -> Result<BufferView> {
        require(operand.step != 0 || n == 1, || format!("the increment of {name} is 0"))?;
        let last = (n as u128 - 1) * u128::from(operand.step.unsigned_abs());
        let view = self.buffer_view(name, operand, last + 1)?;
        Ok(BufferView {
            offset: view.offset + if operand.step < 0 { last as usize } else { 0 },
            step: view.step.max(1),
            ..view
        })
    }

    /// The sizes are those after any transposition.
    fn matrices(
        &mut self,
        name: &str,
        operand: Operand,
        [rows, columns, count]: [usize; 3],
    ) -> Result<BufferView> {
        let Operand { step, stride, is_transposed, .. } = operand;
        let (rows, columns) = if is_transposed { (columns, rows) } else { (rows, columns) };
        require(step >= rows as i64, || {
            format!("the leading dimension of {name} is {step}, but it has {rows} rows")
        })?;
        require(stride >= 0, || format!("the stride of {name} is negative"))?;
        let last = (count as u128 - 1) * stride as u128 + (columns as u128 - 1) * step as u128;
        self.buffer_view(name, operand, last + rows as u128)
    }

    /// Multiplies a matrix by `factor`. Zero replaces even a NaN.
    fn rescale(
        &mut self,
        name: &str,
        factor: T,
        operand: Operand,
        [rows, columns]: [usize; 2],
    ) -> Result<()> {
        let a = self.matrices(name, operand, [rows, columns, 1])?;
        if !is_zero(factor) {
            return enqueue!(T, self.interop, "omatcopy", COLUMN_MAJOR => i32, transposition(false) => i32,
                rows => usize, columns => usize, factor => T,
                a.buffer => usize, a.offset => usize, a.step => usize,
                a.buffer => usize, a.offset => usize, a.step => usize);
        }
        let row_pitch = a.step * size_of::<T>();
        // SAFETY: the matrix lies in an allocation.
        let side = unsafe {
            Side::at(PitchedAddress { start: operand.address, row_pitch, slice_pitch: row_pitch * columns })
        };
        let fill = Command::fill(&self.device, side, [rows * size_of::<T>(), columns, 1], [0].into())?;
        self.commands.extend(self.interop.take_commands().into_iter().chain([Arc::new(fill)]));
        Ok(())
    }

    pub fn scal(&mut self, n: usize, alpha: T, x: Operand) -> Result<()> {
        if n == 0 || x.step <= 0 {
            return Ok(());
        }
        let x = self.vector("x", x, n)?;
        enqueue!(T, self.interop, "scal", n => usize, alpha => T, x.buffer => usize, x.offset => usize, x.step => usize)
    }

    pub fn copy(&mut self, n: usize, x: Operand, y: Operand) -> Result<()> {
        if n == 0 {
            return Ok(());
        }
        let x = self.vector("x", x, n)?;
        let y = self.vector("y", y, n)?;
        enqueue!(T, self.interop, "copy", n => usize,
            x.buffer => usize, x.offset => usize, x.step => usize,
            y.buffer => usize, y.offset => usize, y.step => usize)
    }

    pub fn axpy(&mut self, n: usize, alpha: T, x: Operand, y: Operand) -> Result<()> {
        if n == 0 || is_zero(alpha) {
            return Ok(());
        }
        let x = self.vector("x", x, n)?;
        let y = self.vector("y", y, n)?;
        enqueue!(T, self.interop, "axpy", n => usize, alpha => T,
            x.buffer => usize, x.offset => usize, x.step => usize,
            y.buffer => usize, y.offset => usize, y.step => usize)
    }

    pub fn dot(&mut self, n: usize, x: Operand, y: Operand, result: Operand) -> Result<()> {
        if n == 0 {
            return self.rescale("result", T::from_f64(0.0), result, [1, 1]);
        }
        let x = self.vector("x", x, n)?;
        let y = self.vector("y", y, n)?;
        let result = self.buffer_view("result", result, 1)?;
        enqueue!(T, self.interop, "dot", n => usize, result.buffer => usize, result.offset => usize,
            x.buffer => usize, x.offset => usize, x.step => usize,
            y.buffer => usize, y.offset => usize, y.step => usize)
    }

    /// The squares are not scaled, so their sum may overflow or underflow.
    pub fn nrm2(&mut self, n: usize, x: Operand, result: Operand) -> Result<()> {
        if n == 0 || x.step <= 0 {
            return self.rescale("result", T::from_f64(0.0), result, [1, 1]);
        }
        let x = self.vector("x", x, n)?;
        let result = self.buffer_view("result", result, 1)?;
        enqueue!(T, self.interop, "nrm2", n => usize, result.buffer => usize, result.offset => usize,
            x.buffer => usize, x.offset => usize, x.step => usize)
    }

    /// The sizes are those of `a` as it is stored.
    pub fn gemv(&mut self, [m, n]: [usize; 2], [alpha, beta]: [T; 2], [a, x, y]: [Operand; 3]) -> Result<()> {
        let (outputs, inputs) = if a.is_transposed { (n, m) } else { (m, n) };
        if m == 0 || n == 0 {
            return Ok(());
        }
        if is_zero(alpha) || is_zero(beta) {
            self.rescale("y", beta, Operand { step: y.step.abs(), ..y }, [1, outputs])?;
        }
        if is_zero(alpha) {
            return Ok(());
        }
        let how = transposition(a.is_transposed);
        let a = self.matrices("A", a, [outputs, inputs, 1])?;
        let x = self.vector("x", x, inputs)?;
        let y = self.vector("y", y, outputs)?;
        enqueue!(T, self.interop, "gemv", COLUMN_MAJOR => i32, how => i32, m => usize, n => usize, alpha => T,
            a.buffer => usize, a.offset => usize, a.step => usize,
            x.buffer => usize, x.offset => usize, x.step => usize, beta => T,
            y.buffer => usize, y.offset => usize, y.step => usize)
    }

    pub fn gemm(
        &mut self,
        [m, n, k, count]: [usize; 4],
        [alpha, beta]: [T; 2],
        [a, b, c]: [Operand; 3],
    ) -> Result<()> {
        if m == 0 || n == 0 || count == 0 {
            return Ok(());
        }
        let view = self.matrices("C", c, [m, n, count])?;
        if k == 0 || is_zero(alpha) {
            let nth = |index| Operand { address: c.address + index * view.stride * size_of::<T>(), ..c };
            return (0..count).try_for_each(|index| self.rescale("C", beta, nth(index), [m, n]));
        }
        let [how_a, how_b] = [a, b].map(|it| transposition(it.is_transposed));
        let a = self.matrices("A", a, [m, k, count])?;
        let b = self.matrices("B", b, [k, n, count])?;
        let c = view;
        if count == 1 {
            return enqueue!(T, self.interop, "gemm", COLUMN_MAJOR => i32, how_a => i32, how_b => i32,
                m => usize, n => usize, k => usize, alpha => T,
                a.buffer => usize, a.offset => usize, a.step => usize,
                b.buffer => usize, b.offset => usize, b.step => usize, beta => T,
                c.buffer => usize, c.offset => usize, c.step => usize);
        }
        enqueue!(T, self.interop, "gemmStridedBatched", COLUMN_MAJOR => i32, how_a => i32, how_b => i32,
            m => usize, n => usize, k => usize, alpha => T,
            a.buffer => usize, a.offset => usize, a.step => usize, a.stride => usize,
            b.buffer => usize, b.offset => usize, b.step => usize, b.stride => usize, beta => T,
            c.buffer => usize, c.offset => usize, c.step => usize, c.stride => usize, count => usize)
    }

    /// Each list has the addresses of one operand's matrices. They run as one batch if they are evenly spaced in
    /// one allocation.
    pub fn gemm_each(
        &mut self,
        [m, n, k]: [usize; 3],
        factors: [T; 2],
        operands: [Operand; 3],
        lists: &[Vec<usize>; 3],
    ) -> Result<()> {
        let nth =
            |index: usize| std::array::from_fn(|it| Operand { address: lists[it][index], ..operands[it] });
        match lists.each_ref().map(|list| even_stride::<T>(list)) {
            [Some(a), Some(b), Some(c)] => {
                let [first_a, first_b, first_c]: [Operand; 3] = nth(0);
                let batch = [(first_a, a), (first_b, b), (first_c, c)]
                    .map(|(first, stride)| Operand { stride, ..first });
                self.gemm([m, n, k, lists[0].len()], factors, batch)
            }
            _ => (0..lists[0].len()).try_for_each(|index| self.gemm([m, n, k, 1], factors, nth(index))),
        }
    }
}

fn even_stride<T>(addresses: &[usize]) -> Option<i64> {
    let &[first, second, ..] = addresses else { return None };
    let bytes = second.checked_sub(first).filter(|bytes| bytes.is_multiple_of(size_of::<T>()))?;
    let is_even = addresses.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == bytes);
    let is_together = root().runtime.allocations.find(first)?.contains(*addresses.last()?, 0);
    (is_even && is_together).then_some((bytes / size_of::<T>()) as i64)
}
