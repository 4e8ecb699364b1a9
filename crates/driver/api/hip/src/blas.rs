//! hipBLAS: where its scalars and results lie, and its place in a stream. `hipblas.h` fills in a [`Call`].

use std::sync::Arc;

use keel_blas::{Operand, Plan, Real};
use keel_core::command::{Command, Side};
use keel_core::device::Purpose;
use keel_core::device::operation::Place;
use keel_core::memory::allocation::{Owner, Request};
use keel_ffi::{In, Out};
use keel_platform::root;

use crate::devices::wait_for;
use crate::memory::allocation_at;
use crate::refusal::{Result, refusal, require};
use crate::streams::Stream;

const SCAL: u32 = 0;
const COPY: u32 = 1;
const AXPY: u32 = 2;
const DOT: u32 = 3;
const NRM2: u32 = 4;
const GEMV: u32 = 5;
const GEMM: u32 = 6;
const GEMM_EACH: u32 = 7;

/// `__keel_blas_call`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Call {
    stream: usize,
    scalars_are_on_device: u32,
    routine: u32,
    element_bytes: u64,
    /// m, n, k and the batch's count.
    sizes: [i32; 4],
    /// Of alpha and beta.
    factors: [usize; 2],
    operands: [Given; 3],
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Given {
    address: usize,
    step: i32,
    is_transposed: u32,
    stride: i64,
}

pub fn start() -> Result {
    keel_blas::start().map_err(|error| refusal!(SharedObjectInitFailed, "{error}"))?;
    crate::devices::current().map(drop)
}

pub fn call(call: In<Call>) -> Result {
    let call = call.read("the call")?;
    let stream = Stream::named(call.stream)?;
    if call.element_bytes == 4 { run::<f32>(call, &stream) } else { run::<f64>(call, &stream) }
}

/// Waits for the stream, and reads `count` values that lie `step` apart.
fn download<T: Copy + Default>(
    stream: &Stream,
    name: &str,
    address: usize,
    count: usize,
    step: usize,
) -> Result<Vec<T>> {
    require!(
        stream.active_capture().is_none(),
        StreamCaptureUnsupported,
        "the host needs {name} now, but the stream is being captured"
    );
    let (row_pitch, extent) = (step * size_of::<T>(), [size_of::<T>(), count, 1]);
    let from = Place { start: address, row_pitch, slice_pitch: row_pitch * count };
    let bytes = row_pitch * (count - 1) + size_of::<T>();
    let is_inside = allocation_at(address).is_some_and(|it| it.contains(address, bytes));
    require!(
        is_inside,
        InvalidValue,
        "{name} should be on the device, but its {bytes} bytes are in no allocation"
    );
    let mut values = vec![T::default(); count];
    // SAFETY: one side was checked, and the other outlives the wait.
    let [from, to] =
        [from, Place::packed(values.as_mut_ptr() as usize, extent)].map(|place| unsafe { Side::at(place) });
    wait_for(stream.run(&[Arc::new(Command::copy(&stream.device.core, from, to, extent)?)])?.as_slice())?;
    Ok(values)
}

fn run<T: Real + Default>(call: Call, stream: &Stream) -> Result {
    let is_level_one = call.routine < GEMV;
    require!(is_level_one || call.sizes.iter().all(|&size| size >= 0), InvalidValue, "a size is negative");
    let [m, n, k, count] = call.sizes.map(|size| size.max(0) as usize);
    let operands @ [x, y, result] = call.operands.map(|Given { address, step, is_transposed, stride }| {
        Operand { address, step: step.into(), stride, is_transposed: is_transposed != 0 }
    });
    let factor = |index: usize, name: &str| match call.scalars_are_on_device {
        // SAFETY: the application's promise.
        0 => Result::Ok(unsafe { In::<T>::new(call.factors[index]) }.read(name)?),
        _ => Ok(download(stream, name, call.factors[index], 1, 1)?[0]),
    };
    let factors = || Result::Ok([factor(0, "alpha")?, factor(1, "beta")?]);
    let plan = |fill: &dyn Fn(&mut Plan<T>) -> Result| {
        // SAFETY: freeing an allocation waits for the work that uses it.
        let mut plan = unsafe { Plan::new(&stream.device.core) };
        fill(&mut plan)?;
        stream.run(&plan.into_commands()).map(drop)
    };
    let reduce = |result: Operand| {
        plan(&|plan| {
            Ok(if call.routine == DOT { plan.dot(n, x, y, result) } else { plan.nrm2(n, x, result) }?)
        })
    };
    match call.routine {
        SCAL => plan(&|plan| Ok(plan.scal(n, factor(0, "alpha")?, x)?)),
        COPY => plan(&|plan| Ok(plan.copy(n, x, y)?)),
        AXPY => plan(&|plan| Ok(plan.axpy(n, factor(0, "alpha")?, x, y)?)),
        DOT if call.scalars_are_on_device != 0 => reduce(result),
        NRM2 if call.scalars_are_on_device != 0 => {
            reduce(result)?;
            if stream.active_capture().is_some() {
                return Ok(());
            }
            let norm = mend_norm::<T>(stream, download(stream, "result", result.address, 1, 1)?[0], n, x)?;
            root().runtime.allocations.note_written(result.address..result.address + size_of::<T>());
            // SAFETY: the result has just been read, after all earlier work.
            Ok(unsafe {
                stream.device.core.upload(
                    result.address,
                    std::slice::from_raw_parts((&raw const norm).cast(), size_of::<T>()),
                )
            }?)
        }
        DOT | NRM2 => {
            let value = with_scratch::<T>(stream, |address| reduce(Operand { address, ..result }))?;
            // SAFETY: the application's promise.
            let result = unsafe { Out::<T>::new(result.address) };
            result.give("result", || {
                if call.routine == DOT { Ok(value) } else { mend_norm(stream, value, n, x) }
            })
        }
        GEMV => plan(&|plan| Ok(plan.gemv([m, n], factors()?, operands)?)),
        GEMM => plan(&|plan| Ok(plan.gemm([m, n, k, count], factors()?, operands)?)),
        GEMM_EACH if count == 0 => Ok(()),
        GEMM_EACH => {
            let [a, b, c] = operands.map(|it| download(stream, "a list of matrices", it.address, count, 1));
            let lists = [a?, b?, c?];
            plan(&|plan| Ok(plan.gemm_each([m, n, k], factors()?, operands, &lists)?))
        }
        routine => Err(refusal!(NotSupported, "routine {routine} is of a later Keel")),
    }
}

/// The value that `compute` leaves at an address on the device.
fn with_scratch<T: Copy + Default>(stream: &Stream, compute: impl FnOnce(usize) -> Result) -> Result<T> {
    require!(
        stream.active_capture().is_none(),
        StreamCaptureUnsupported,
        "a captured call cannot give its result to the host"
    );
    let request =
        Request { size: size_of::<T>(), alignment: 0, purpose: Purpose::Device, owner: Owner::default() };
    let address = root().runtime.allocations.allocate(&stream.device.core, request)?;
    let value = compute(address).and_then(|()| download(stream, "result", address, 1, 1));
    root().runtime.allocations.remove(address);
    Ok(value?[0])
}

/// A norm whose squares may have overflowed or underflowed is taken again on the host.
fn mend_norm<T: Real + Default>(stream: &Stream, norm: T, n: usize, x: Operand) -> Result<T> {
    let least = if size_of::<T>() == 4 { 1e-11 } else { 1e-140 };
    if (least..f64::INFINITY).contains(&norm.into()) || n == 0 || x.step <= 0 {
        return Ok(norm);
    }
    let values = download::<T>(stream, "x", x.address, n, x.step as usize)?;
    Ok(T::from_f64(values.into_iter().map(T::into).fold(0.0, f64::hypot)))
}
