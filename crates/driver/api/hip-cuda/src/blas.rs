//! hipBLAS and cuBLAS: their handles, where their scalars and results lie, and their place in a stream.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use std::sync::Arc;

use keel_blas::{CommandBuilder, Operand, Real};
use keel_core::device::Purpose;
use keel_core::device::operation::PitchedAddress;
use keel_core::error::{CaptureError, Cause, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::{Owner, Request};
use keel_core::{bail, require};
use keel_ffi::{Address, Handles, In, Out};
use keel_objects::context::wait_for;
use keel_objects::graph::topology::NodeKind;
use keel_objects::stream::Stream;
use keel_objects::transfer::{self, Span};
use keel_platform::root;

use crate::caller::Caller;
use crate::copies;

static HANDLES: Handles<Mutex<Settings>> = Handles::new("BLAS handle");

#[derive(Clone, Copy, Default)]
struct Settings {
    stream: usize,
    pointer_mode: i32,
    /// It only allows less precision, and is not used.
    math_mode: i32,
}

const ON_DEVICE: i32 = 1;

pub fn create(caller: Caller, handle: Out<usize>) -> Result {
    handle.required("handle")?;
    keel_blas::start().and(caller.device()).map_err(|error| error.with_cause(Cause::Library))?;
    handle.give("handle", || Ok(HANDLES.add(Arc::default())))
}

pub fn destroy(_: Caller, handle: usize) -> Result {
    HANDLES.remove(handle).map(drop)
}

fn settings(handle: usize) -> Result<Settings> {
    Ok(*lock(&*HANDLES.get(handle)?))
}

pub fn set_stream(_: Caller, handle: usize, stream: usize) -> Result {
    lock(&*HANDLES.get(handle)?).stream = stream;
    Ok(())
}

pub fn stream(_: Caller, handle: usize, stream: Out<usize>) -> Result {
    stream.give("stream", || Ok(settings(handle)?.stream))
}

pub fn set_pointer_mode(_: Caller, handle: usize, mode: i32) -> Result {
    require!((0..=ON_DEVICE).contains(&mode), Cause::Enumeration, "pointer mode {mode} is unknown");
    lock(&*HANDLES.get(handle)?).pointer_mode = mode;
    Ok(())
}

pub fn pointer_mode(_: Caller, handle: usize, mode: Out<i32>) -> Result {
    mode.give("mode", || Ok(settings(handle)?.pointer_mode))
}

pub fn set_math_mode(_: Caller, handle: usize, mode: i32) -> Result {
    lock(&*HANDLES.get(handle)?).math_mode = mode;
    Ok(())
}

pub fn math_mode(_: Caller, handle: usize, mode: Out<i32>) -> Result {
    mode.give("mode", || Ok(settings(handle)?.math_mode))
}

pub unsafe fn copy_matrix(
    caller: Caller,
    rows: i32,
    columns: i32,
    element_bytes: i32,
    from: Address,
    from_step: i32,
    to: Address,
    to_step: i32,
) -> Result {
    require!(
        rows >= 0 && columns >= 0 && element_bytes > 0,
        Cause::Value,
        "a size is negative, or an element has no bytes"
    );
    require!(
        from_step >= rows && to_step >= rows,
        Cause::Value,
        "a leading dimension or an increment is below {rows}"
    );
    let bytes = |elements: i32| elements as usize * element_bytes as usize;
    copies::copy_2d(
        caller,
        to,
        bytes(to_step),
        from,
        bytes(from_step),
        bytes(rows),
        columns as usize,
        copies::INFERRED,
    )
}

pub unsafe fn copy_vector(
    caller: Caller,
    n: i32,
    element_bytes: i32,
    from: Address,
    from_step: i32,
    to: Address,
    to_step: i32,
) -> Result {
    copy_matrix(caller, 1, n, element_bytes, from, from_step, to, to_step)
}

/// One call of a routine.
struct Call {
    stream: Arc<Stream>,
    scalars_are_on_device: bool,
}

fn vector(address: usize, step: i32) -> Operand {
    Operand { address, step: step.into(), stride: 0, is_transposed: false }
}

/// `PLAIN` is the library's number for a matrix that is not transposed. Those for the two transpositions follow it.
fn matrix<const PLAIN: i32>(address: usize, leading: i32, operation: i32, stride: i64) -> Result<Operand> {
    require!(
        (PLAIN..=PLAIN + 2).contains(&operation),
        Cause::Enumeration,
        "operation {operation} is unknown"
    );
    Ok(Operand { address, step: leading.into(), stride, is_transposed: operation != PLAIN })
}

/// A vector of negative length is empty.
fn length(n: i32) -> usize {
    n.max(0) as usize
}

fn sizes<const N: usize>(sizes: [i32; N]) -> Result<[usize; N]> {
    require!(sizes.iter().all(|&size| size >= 0), Cause::Value, "a size is negative");
    Ok(sizes.map(length))
}

impl Call {
    fn new(caller: Caller, handle: usize) -> Result<Self> {
        let settings = settings(handle)?;
        Ok(Self {
            stream: caller.stream(settings.stream)?,
            scalars_are_on_device: settings.pointer_mode == ON_DEVICE,
        })
    }

    fn run<T: Real>(&self, add_routine: impl FnOnce(&mut CommandBuilder<T>) -> Result) -> Result {
        // SAFETY: freeing an allocation waits for the work that uses it.
        let mut plan = unsafe { CommandBuilder::new(self.stream.device()) };
        add_routine(&mut plan)?;
        self.stream.run_all(plan.into_commands())
    }

    fn check_not_captured(&self, name: &str) -> Result {
        if self.stream.capture().is_some() {
            bail!(CaptureError::Unsupported, "the host needs {name} now, but the stream is being captured");
        }
        Ok(())
    }

    /// Waits for the stream, and reads `count` values that lie `step` apart on the device.
    fn download<T: Copy + Default>(
        &self,
        name: &str,
        address: usize,
        count: usize,
        step: usize,
    ) -> Result<Vec<T>> {
        self.check_not_captured(name)?;
        let row_pitch = step * size_of::<T>();
        let extent = [size_of::<T>(), count, 1];
        let mut values = vec![T::default(); count];
        // SAFETY: it is used only if it lies in an allocation.
        let from = unsafe {
            Span::at(
                Some(PitchedAddress { start: address, row_pitch, slice_pitch: row_pitch * count }),
                extent,
                name,
            )
        }?;
        require!(
            !from.is_pageable(),
            Cause::Value,
            "{name} should be on the device, but is in no allocation"
        );
        // SAFETY: the values outlive the wait.
        let to = unsafe { Span::unchecked(PitchedAddress::packed(values.as_mut_ptr() as usize, extent)) };
        let command = transfer::copy(self.stream.device(), &from, &to, extent)?;
        wait_for(self.stream.run(command, || NodeKind::Library)?.as_slice())?;
        Ok(values)
    }

    fn scalar<T: Copy + Default>(&self, scalar: In<T>, name: &str) -> Result<T> {
        if self.scalars_are_on_device {
            Ok(self.download(name, scalar.address(), 1, 1)?[0])
        } else {
            scalar.read(name)
        }
    }

    fn factors<T: Copy + Default>(&self, alpha: In<T>, beta: In<T>) -> Result<[T; 2]> {
        Ok([self.scalar(alpha, "alpha")?, self.scalar(beta, "beta")?])
    }

    /// The value that `compute` leaves at an address on the device.
    fn through_scratch<T: Copy + Default>(&self, compute: impl FnOnce(Operand) -> Result) -> Result<T> {
        self.check_not_captured("the result")?;
        let allocations = &root().runtime.allocations;
        let request =
            Request { size: size_of::<T>(), alignment: 0, purpose: Purpose::Device, owner: Owner::default() };
        let address = allocations.allocate(self.stream.device(), request)?;
        let value = compute(vector(address, 1)).and_then(|()| self.download("result", address, 1, 1));
        allocations.remove(address);
        Ok(value?[0])
    }

    /// A norm whose squares may have overflowed or underflowed is taken again on the host.
    fn corrected_norm<T: Real + Default>(&self, norm: T, n: usize, x: Operand) -> Result<T> {
        let least = if size_of::<T>() == 4 { 1e-11 } else { 1e-140 };
        if (least..f64::INFINITY).contains(&norm.into()) || n == 0 || x.step <= 0 {
            return Ok(norm);
        }
        let values = self.download::<T>("x", x.address, n, x.step as usize)?;
        Ok(T::from_f64(values.into_iter().map(T::into).fold(0.0, f64::hypot)))
    }
}

pub fn scal<T: Real + Default>(
    caller: Caller,
    handle: usize,
    n: i32,
    alpha: In<T>,
    x: Out<T>,
    incx: i32,
) -> Result {
    let call = Call::new(caller, handle)?;
    call.run(|plan| plan.scal(length(n), call.scalar(alpha, "alpha")?, vector(x.address(), incx)))
}

pub fn copy<T: Real>(
    caller: Caller,
    handle: usize,
    n: i32,
    x: In<T>,
    incx: i32,
    y: Out<T>,
    incy: i32,
) -> Result {
    Call::new(caller, handle)?
        .run::<T>(|plan| plan.copy(length(n), vector(x.address(), incx), vector(y.address(), incy)))
}

pub fn axpy<T: Real + Default>(
    caller: Caller,
    handle: usize,
    n: i32,
    alpha: In<T>,
    x: In<T>,
    incx: i32,
    y: Out<T>,
    incy: i32,
) -> Result {
    let call = Call::new(caller, handle)?;
    call.run(|plan| {
        plan.axpy(
            length(n),
            call.scalar(alpha, "alpha")?,
            vector(x.address(), incx),
            vector(y.address(), incy),
        )
    })
}

pub fn dot<T: Real + Default>(
    caller: Caller,
    handle: usize,
    n: i32,
    x: In<T>,
    incx: i32,
    y: In<T>,
    incy: i32,
    result: Out<T>,
) -> Result {
    let call = Call::new(caller, handle)?;
    let compute = |to| {
        call.run::<T>(|plan| plan.dot(length(n), vector(x.address(), incx), vector(y.address(), incy), to))
    };
    if call.scalars_are_on_device {
        compute(vector(result.address(), 1))
    } else {
        result.give("result", || call.through_scratch(compute))
    }
}

pub fn nrm2<T: Real + Default>(
    caller: Caller,
    handle: usize,
    n: i32,
    x: In<T>,
    incx: i32,
    result: Out<T>,
) -> Result {
    let call = Call::new(caller, handle)?;
    let x = vector(x.address(), incx);
    let compute = |to| call.run::<T>(|plan| plan.nrm2(length(n), x, to));
    if !call.scalars_are_on_device {
        return result.give("result", || call.corrected_norm(call.through_scratch(compute)?, length(n), x));
    }
    compute(vector(result.address(), 1))?;
    if call.stream.capture().is_some() {
        return Ok(());
    }
    let norm: T = call.corrected_norm(call.download("result", result.address(), 1, 1)?[0], length(n), x)?;
    // SAFETY: the result has just been read, after all earlier work.
    unsafe { transfer::copy_now(&raw const norm as usize, result.address(), size_of::<T>()) }
}

pub fn gemv<T: Real + Default, const PLAIN: i32>(
    caller: Caller,
    handle: usize,
    operation: i32,
    m: i32,
    n: i32,
    alpha: In<T>,
    a: In<T>,
    lda: i32,
    x: In<T>,
    incx: i32,
    beta: In<T>,
    y: Out<T>,
    incy: i32,
) -> Result {
    let call = Call::new(caller, handle)?;
    let operands = [
        matrix::<PLAIN>(a.address(), lda, operation, 0)?,
        vector(x.address(), incx),
        vector(y.address(), incy),
    ];
    call.run(|plan| plan.gemv(sizes([m, n])?, call.factors(alpha, beta)?, operands))
}

pub fn gemm<T: Real + Default, const PLAIN: i32>(
    caller: Caller,
    handle: usize,
    of_a: i32,
    of_b: i32,
    m: i32,
    n: i32,
    k: i32,
    alpha: In<T>,
    a: In<T>,
    lda: i32,
    b: In<T>,
    ldb: i32,
    beta: In<T>,
    c: Out<T>,
    ldc: i32,
) -> Result {
    gemm_strided::<T, PLAIN>(
        caller, handle, of_a, of_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1,
    )
}

pub fn gemm_strided<T: Real + Default, const PLAIN: i32>(
    caller: Caller,
    handle: usize,
    of_a: i32,
    of_b: i32,
    m: i32,
    n: i32,
    k: i32,
    alpha: In<T>,
    a: In<T>,
    lda: i32,
    a_stride: i64,
    b: In<T>,
    ldb: i32,
    b_stride: i64,
    beta: In<T>,
    c: Out<T>,
    ldc: i32,
    c_stride: i64,
    count: i32,
) -> Result {
    let call = Call::new(caller, handle)?;
    let operands = [
        matrix::<PLAIN>(a.address(), lda, of_a, a_stride)?,
        matrix::<PLAIN>(b.address(), ldb, of_b, b_stride)?,
        matrix::<PLAIN>(c.address(), ldc, PLAIN, c_stride)?,
    ];
    call.run(|plan| plan.gemm(sizes([m, n, k, count])?, call.factors(alpha, beta)?, operands))
}

pub fn gemm_each<T: Real + Default, const PLAIN: i32>(
    caller: Caller,
    handle: usize,
    of_a: i32,
    of_b: i32,
    m: i32,
    n: i32,
    k: i32,
    alpha: In<T>,
    a: In<In<T>>,
    lda: i32,
    b: In<In<T>>,
    ldb: i32,
    beta: In<T>,
    c: In<Out<T>>,
    ldc: i32,
    count: i32,
) -> Result {
    let call = Call::new(caller, handle)?;
    let operands = [
        matrix::<PLAIN>(a.address(), lda, of_a, 0)?,
        matrix::<PLAIN>(b.address(), ldb, of_b, 0)?,
        matrix::<PLAIN>(c.address(), ldc, PLAIN, 0)?,
    ];
    let [m, n, k, count] = sizes([m, n, k, count])?;
    if count == 0 {
        return Ok(());
    }
    let [a, b, c] = operands.map(|list| call.download("a list of matrices", list.address, count, 1));
    let lists = [a?, b?, c?];
    call.run(|plan| plan.gemm_each([m, n, k], call.factors(alpha, beta)?, operands, &lists))
}
