//! A handle's settings, where its scalars lie, and copies to and from the host.

use keel_hip_cuda::copies;

use super::{AtomicsMode, Handle, Math, PointerMode, Status};
use crate::call::version_part;
use crate::prelude::*;
use crate::results::{Access, Staging};

pub const VERSION: [i32; 3] = [12, 6, 0];
pub const VERSION_NUMBER: i32 = VERSION[0] * 10000 + VERSION[1] * 100 + VERSION[2];

#[derive(Clone, Default)]
pub struct Settings {
    stream: usize,
    scalars_are_on_device: bool,
    /// These three allow what Keel does not do, and are only kept.
    math_mode: i32,
    allows_atomics: bool,
    multiprocessors: i32,
    staging: Staging,
}

object!(Settings, "BLAS handle");

impl Handle {
    pub fn run(&self, add_commands: impl FnOnce(&mut Plan) -> Result) -> Result {
        self.call.run(self.get().stream, add_commands)
    }

    pub fn scalar(&self, pointer: Pointer) -> Result<Scalar> {
        pointer.scalar(self.get().scalars_are_on_device)
    }

    /// A short vector that the pointer mode applies to.
    pub fn parameters(&self, plan: &mut Plan, pointer: Pointer, count: usize) -> Result<Matrix> {
        match self.get().scalars_are_on_device {
            true => Ok(pointer.vector(count as i64, 1)),
            false => plan.constant(pointer.element, &pointer.read_on_host(count)?),
        }
    }

    /// For a routine with one result.
    pub fn reduce(&self, result: Pointer, add_commands: impl FnOnce(&mut Plan, Scalar) -> Result) -> Result {
        self.with_results([(result, 1)], &[], |plan, [result]| add_commands(plan, result.on_device()))
    }

    /// Gives the routine these pointers on the device. Those on the host go through [`Staging::run`].
    pub fn with_results<const N: usize>(
        &self,
        results: [(Pointer, usize); N],
        inputs: &[(usize, Access)],
        add_commands: impl FnOnce(&mut Plan, [Pointer; N]) -> Result,
    ) -> Result {
        let Settings { stream, scalars_are_on_device, .. } = self.get();
        if scalars_are_on_device {
            return self.run(|plan| add_commands(plan, results.map(|it| it.0)));
        }
        let staging =
            self.take(|it| &mut it.staging).run(self.call, stream, results, inputs, add_commands)?;
        self.set(|it| it.staging = staging)
    }
}

fn copy(
    call: Call,
    size: [i64; 2],
    element_bytes: i64,
    [from, to]: [(Address, i64); 2],
    stream: Option<usize>,
) -> Result {
    let [rows, columns, element_bytes] = sizes([size[0], size[1], element_bytes])?;
    require!(element_bytes > 0, Cause::Value, "an element has no bytes");
    let least = size[0].max(1);
    require!(from.1.min(to.1) >= least, Cause::Value, "a leading dimension or an increment is below {least}");
    let [from_pitch, to_pitch, width] =
        [from.1 as usize, to.1 as usize, rows].map(|it| it.saturating_mul(element_bytes));
    // SAFETY: the application's promise.
    unsafe {
        match stream {
            None => copies::copy_2d(
                call.caller,
                to.0,
                to_pitch,
                from.0,
                from_pitch,
                width,
                columns,
                copies::INFERRED,
            ),
            Some(stream) => copies::copy_2d_async(
                call.caller,
                to.0,
                to_pitch,
                from.0,
                from_pitch,
                width,
                columns,
                copies::INFERRED,
                stream,
            ),
        }
    }
}

calls! {
    library: Status, prefixes: ["cublas" "hipblas"], |call|;
    "Handles" {
        Create "_v2" (handle: Gives<Handle>) => call.start().and_then(|()| call.create(handle, Settings::default()));
        Destroy "_v2" (handle: Handle) => handle.destroy();
        GetVersion "_v2" (handle: Nullable<Handle>, version: Gives<int>) => version.give(VERSION_NUMBER);
        GetProperty(part: int, value: Gives<int>) => value.give(version_part(VERSION, part)?);
        GetCudartVersion() -> size_t => Ok(call.caller.dialect.version as usize);
        GetStatusName(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_name::<Status>(status));
        GetStatusString(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_text::<Status>(status));
        StatusToString(status: Unchecked<Status>) -> const_char_ptr => Ok(call.status_text::<Status>(status));
        SetStream "_v2" (handle: Handle, stream: Stream) => handle.set(|it| it.stream = stream);
        GetStream "_v2" (handle: Handle, stream: Gives<Stream>) => stream.give(handle.get().stream);
        SetPointerMode "_v2" (handle: Handle, mode: PointerMode)
            => handle.set(|it| it.scalars_are_on_device = mode == PointerMode::POINTER_MODE_DEVICE);
        GetPointerMode "_v2" (handle: Handle, mode: Gives<PointerMode>)
            => mode.give(PointerMode::NUMBERS[usize::from(handle.get().scalars_are_on_device)].0);
        SetAtomicsMode(handle: Handle, mode: AtomicsMode)
            => handle.set(|it| it.allows_atomics = mode == AtomicsMode::ATOMICS_ALLOWED);
        GetAtomicsMode(handle: Handle, mode: Gives<AtomicsMode>)
            => mode.give(AtomicsMode::NUMBERS[usize::from(handle.get().allows_atomics)].0);
        SetMathMode(handle: Handle, mode: Unchecked<Math>)
            => Math::numbered(mode & !16, call.vendor, "mode").and_then(|_| handle.set(|it| it.math_mode = mode));
        GetMathMode(handle: Handle, mode: Gives<Unchecked<Math>>) => mode.give(Unchecked::new(handle.get().math_mode));
        SetSmCountTarget(handle: Handle, count: int)
            => sizes([count.into()]).and_then(|_| handle.set(|it| it.multiprocessors = count));
        GetSmCountTarget(handle: Handle, count: Gives<int>) => count.give(handle.get().multiprocessors);
        // A routine has its own work space, so it leaves the program's alone.
        SetWorkspace "_v2" (handle: Handle, workspace: Address, bytes: size_t) => {
            require!(workspace.get() % 256 == 0, Cause::Value, "the work space is not aligned to 256 bytes");
            Ok(())
        };
        LoggerConfigure(is_on: int, to_output: int, to_errors: int, file: Reads<char>) => {
            require!(is_on == 0, Cause::Unsupported, "the library has no log: use `keel trace`");
            Ok(())
        };
    }
    "Copies" {
        SetVector wide (n: Int, bytes: Int, x: ConstAddress, incx: Int, y: Address, incy: Int)
            => copy(call, [1, n], bytes, [(x, incx), (y, incy)], None);
        SetMatrix wide (
            rows: Int, columns: Int, bytes: Int, a: ConstAddress, lda: Int, b: Address, ldb: Int,
        ) => copy(call, [rows, columns], bytes, [(a, lda), (b, ldb)], None);
        GetVector wide (n: Int, bytes: Int, x: ConstAddress, incx: Int, y: Address, incy: Int)
            => copy(call, [1, n], bytes, [(x, incx), (y, incy)], None);
        GetMatrix wide (
            rows: Int, columns: Int, bytes: Int, a: ConstAddress, lda: Int, b: Address, ldb: Int,
        ) => copy(call, [rows, columns], bytes, [(a, lda), (b, ldb)], None);
        SetVectorAsync wide (n: Int, bytes: Int, x: ConstAddress, incx: Int, y: Address, incy: Int, stream: Stream)
            => copy(call, [1, n], bytes, [(x, incx), (y, incy)], Some(stream));
        SetMatrixAsync wide (
            rows: Int, columns: Int, bytes: Int, a: ConstAddress, lda: Int, b: Address, ldb: Int, stream: Stream,
        ) => copy(call, [rows, columns], bytes, [(a, lda), (b, ldb)], Some(stream));
        GetVectorAsync wide (n: Int, bytes: Int, x: ConstAddress, incx: Int, y: Address, incy: Int, stream: Stream)
            => copy(call, [1, n], bytes, [(x, incx), (y, incy)], Some(stream));
        GetMatrixAsync wide (
            rows: Int, columns: Int, bytes: Int, a: ConstAddress, lda: Int, b: Address, ldb: Int, stream: Stream,
        ) => copy(call, [rows, columns], bytes, [(a, lda), (b, ldb)], Some(stream));
    }
    unsupported { GetLoggerCallback SetLoggerCallback }
}
