//! NVRTC and hiprtc: compiling while the program runs.

use std::ffi::CString;
use std::sync::Arc;

use keel_build::{DeviceCode, DeviceSource, Failure, Header};
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{bail, error, require};
use keel_dialect::{ARCHITECTURES, CUDA_VERSION};
use keel_ffi::{Handles, In, Out, Text};
use keel_formats::binary;
use keel_platform::root;

use crate::caller::Caller;

static PROGRAMS: Handles<Mutex<Program, { rank::BUILDER }>> = Handles::new("program");

// Both compilers have these codes.
const INVALID_OPTION: i32 = 5;
const COMPILED_ALREADY: i32 = 8;
const NOT_COMPILED_YET: i32 = 9;

#[derive(Default)]
struct Program {
    name: Vec<u8>,
    source: Vec<u8>,
    /// Each name with its text.
    headers: Vec<(Vec<u8>, Vec<u8>)>,
    expressions: Vec<Vec<u8>>,
    log: String,
    code: Option<DeviceCode>,
    symbols: Vec<CString>,
    /// It is made when it is first asked for, since that compiles every kernel.
    ptx: Option<String>,
}

/// # Safety
/// The list must have this length.
unsafe fn texts(list: In<Text>, count: i32, name: &str) -> Result<Vec<Vec<u8>>> {
    let count =
        usize::try_from(count).map_err(|_| error!(Cause::Value, "the number of {name} is {count}"))?;
    // SAFETY: the caller's promise.
    unsafe { list.slice(count, name) }?.iter().map(|it| Ok(it.required(name)?.into())).collect()
}

fn with_program<T>(handle: usize, action: impl FnOnce(&mut Program) -> Result<T>) -> Result<T> {
    action(&mut lock(&*PROGRAMS.get(handle)?))
}

pub unsafe fn create(
    _: Caller,
    program: Out<usize>,
    source: Text,
    name: Text,
    count: i32,
    headers: In<Text>,
    names: In<Text>,
) -> Result {
    program.required("program").map_err(|error| error.with_cause(Cause::Handle))?;
    // SAFETY: the caller's promise.
    let (names, headers) =
        unsafe { (texts(names, count, "includeNames")?, texts(headers, count, "headers")?) };
    let made = Program {
        name: name.get().filter(|it| !it.is_empty()).unwrap_or(b"default_program").into(),
        source: source.required("the source")?.into(),
        headers: names.into_iter().zip(headers).collect(),
        ..Program::default()
    };
    program.write(PROGRAMS.add(Arc::new(Mutex::new(made))));
    Ok(())
}

pub fn destroy(_: Caller, program: Out<usize>) -> Result {
    PROGRAMS.remove(program.as_input().get().unwrap_or(0)).map(|_| program.write(0))
}

pub fn add_name(_: Caller, program: usize, expression: Text) -> Result {
    with_program(program, |program| {
        require!(program.code.is_none(), COMPILED_ALREADY, "the program has been compiled already");
        program.expressions.push(expression.required("the expression")?.into());
        Ok(())
    })
}

pub const CUDA: bool = true;
pub const HIP: bool = false;

pub unsafe fn compile<const IS_CUDA: bool>(
    _: Caller,
    program: usize,
    count: i32,
    options: In<Text>,
) -> Result {
    with_program(program, |program| {
        // SAFETY: the caller's promise.
        let options = unsafe { texts(options, count, "options") }?;
        let outcome = root().builder.compile_device_source(DeviceSource {
            text: &program.source,
            name: &program.name,
            is_cuda: IS_CUDA,
            options: options.iter().map(|it| &it[..]).collect(),
            headers: program.headers.iter().map(|(name, text)| Header { name, text }).collect(),
            expressions: program.expressions.iter().map(|it| &it[..]).collect(),
            ..DeviceSource::default()
        });
        (program.code, program.ptx) = (None, None);
        match outcome {
            Ok((code, log)) => {
                program.symbols =
                    code.symbols.iter().map(|it| CString::new(&**it).unwrap_or_default()).collect();
                (program.code, program.log) = (Some(code), log);
                Ok(())
            }
            Err(error) => {
                let cause = if error.failure == Failure::InvalidOptions {
                    INVALID_OPTION.into()
                } else {
                    Cause::Build
                };
                program.log = error.log;
                let first = program.log.lines().find(|line| line.contains("error")).unwrap_or_default();
                bail!(cause, "the program does not compile, and its log says why: {first}")
            }
        }
    })
}

pub fn lowered_name(_: Caller, program: usize, expression: Text, name: Out<usize>) -> Result {
    with_program(program, |program| {
        let expression = expression.required("the expression")?;
        require!(program.code.is_some(), NOT_COMPILED_YET, "the program has not been compiled");
        let index = program.expressions.iter().position(|it| it == expression);
        let index = index.ok_or_else(|| {
            error!(Cause::NotFound, "the expression was not added before the program was compiled")
        })?;
        name.give("name", || Ok(program.symbols[index].as_ptr() as usize))
    })
}

pub const LOG: u8 = 0;
pub const IMAGE: u8 = 1;
pub const PTX: u8 = 2;

/// A text has its terminator.
fn output(program: usize, kind: u8) -> Result<Vec<u8>> {
    with_program(program, |program| {
        let code = || {
            program.code.as_ref().ok_or_else(|| error!(Cause::Handle, "the program has not been compiled"))
        };
        let text = match kind {
            LOG => &program.log,
            IMAGE => return code().map(|it| binary::encode(it.executable.as_ref().unwrap_or(&it.object))),
            _ if let Some(ptx) = &program.ptx => ptx,
            _ => program.ptx.insert(
                root().builder.loadable_ptx(&code()?.object).map_err(|it| error!(Cause::Build, "{it}"))?,
            ),
        };
        Ok([text.as_bytes(), b"\0"].concat())
    })
}

pub fn output_size<const KIND: u8>(_: Caller, program: usize, size: Out<usize>) -> Result {
    size.give("size", || Ok(output(program, KIND)?.len()))
}

pub unsafe fn output_bytes<const KIND: u8>(_: Caller, program: usize, bytes: Out<u8>) -> Result {
    // SAFETY: the caller's promise.
    unsafe { bytes.required("the buffer")?.write_all(&output(program, KIND)?) };
    Ok(())
}

pub fn version<const IS_CUDA: bool>(caller: Caller, major: Out<i32>, minor: Out<i32>) -> Result {
    let of_hip = [caller.dialect.version / 10_000_000, caller.dialect.version / 100_000 % 100];
    let [first, second] = if IS_CUDA { [CUDA_VERSION[0] as i32, CUDA_VERSION[1] as i32] } else { of_hip };
    major.required("major")?.write(first);
    minor.required("minor")?.write(second);
    Ok(())
}

pub fn architecture_count(_: Caller, count: Out<i32>) -> Result {
    count.give("the count", || Ok(ARCHITECTURES.len() as i32))
}

pub unsafe fn architectures(_: Caller, list: Out<i32>) -> Result {
    // SAFETY: the caller's promise.
    unsafe { list.required("the list")?.write_all(&ARCHITECTURES.map(|it| it as i32)) };
    Ok(())
}
