//! Building, compiling and linking. Each is synchronous, even if the application passes a callback.

use std::sync::Arc;

use keel_abi::program::{Module, ModuleKind};
use keel_build::{Built, Failure, Form, Header, Source, fat_binary};
use keel_core::error::{Cause, Result, catch_panic};
use keel_core::locks::lock;
use keel_core::{bail, error, require};
use keel_platform::root;
use opencl_sys::*;

use crate::common::errors::check_callback;
use crate::common::handle::{self, Handle, publish};
use crate::common::pointers::{In, InList, Text};
use crate::devices::context::Context;
use crate::devices::device::{Device, position};
use crate::programs::program::{Binary, Build, Origin, Program, listed_devices};

type Notify = Option<extern "C" fn(Handle<Program>, usize)>;
/// A module with its log, or why there is none.
type Outcome = std::result::Result<(Arc<Module>, String), keel_build::Error>;

/// A call's codes for bad options and for a failure.
struct ErrorCodes {
    invalid_options: cl_int,
    failure: cl_int,
}

fn shared(built: Built) -> (Arc<Module>, String) {
    (Arc::new(built.module), built.log)
}

fn failure(message: impl std::fmt::Display) -> keel_build::Error {
    keel_build::Error { failure: Failure::Failed, log: format!("error: {message}\n") }
}

/// Returns the positions among the program's devices of those in the list, or of all if there is no list.
fn chosen_positions(program: &Program, count: u32, list: In<Handle<Device>>) -> Result<Vec<usize>> {
    let listed = handle::all(&list.optional_list(count, "device_list", CL_INVALID_VALUE)?, "device_list")?;
    let devices = if listed.is_empty() { &program.devices } else { &listed };
    devices.iter().map(|device| position(&program.devices, device, "program")).collect()
}

/// Marks the builds as in progress, which keeps every other build and every new kernel away from them.
fn begin(program: &Program, positions: &[usize], options: &[u8]) -> Result {
    let mut state = lock(&program.state);
    require!(state.kernels == 0, CL_INVALID_OPERATION, "program still has {} kernel objects", state.kernels);
    let is_busy = positions.iter().any(|&index| state.builds[index].status == CL_BUILD_IN_PROGRESS);
    require!(!is_busy, CL_INVALID_OPERATION, "another build of program is in progress");
    for &index in positions {
        state.builds[index] =
            Build { status: CL_BUILD_IN_PROGRESS, options: options.to_vec(), ..Build::NONE };
    }
    Ok(())
}

/// Makes and loads the module of each position, with no lock held. Returns the first failure.
fn run(
    program: &Program,
    positions: &[usize],
    codes: ErrorCodes,
    mut make: impl FnMut(usize) -> Outcome,
) -> Result {
    let mut result = Ok(());
    for &index in positions {
        let made = catch_panic(|| {
            let (module, mut log) = make(index)?;
            let device = program.devices[index].core();
            let mut loaded = None;
            if module.kind == ModuleKind::Executable {
                loaded = Some(keel_objects::module::load(device, module.clone(), &mut log).map_err(failure)?);
            }
            Ok((module, log, loaded))
        });
        let build = &mut lock(&program.state).builds[index];
        match made.map_err(failure).flatten() {
            Ok((module, log, loaded)) => {
                build.status = CL_BUILD_SUCCESS;
                build.module = Some(module);
                build.log = log;
                build.loaded = loaded;
            }
            Err(error) => {
                let code = if error.failure == Failure::InvalidOptions {
                    codes.invalid_options
                } else {
                    codes.failure
                };
                result = result.and(Err(error!(code, "{error}")));
                build.status = CL_BUILD_ERROR;
                build.log = error.log;
            }
        }
    }
    result
}

fn notify_application(notify: Notify, program: Handle<Program>, user_data: usize) {
    if let Some(notify) = notify {
        notify(program, user_data);
    }
}

pub fn build(
    handle: Handle<Program>,
    count: u32,
    devices: In<Handle<Device>>,
    options: Text,
    notify: Notify,
    user_data: usize,
) -> Result {
    let program = handle.get()?;
    let options = options.get().unwrap_or_default();
    let positions = chosen_positions(&program, count, devices)?;
    check_callback(&notify, user_data)?;
    let builder = root().builder;
    let codes = ErrorCodes { invalid_options: CL_INVALID_BUILD_OPTIONS, failure: CL_BUILD_PROGRAM_FAILURE };
    let mut from_source = None;
    let make: &mut dyn FnMut(usize) -> Outcome = match &program.origin {
        Origin::Link => {
            bail!(CL_INVALID_OPERATION, "program was made by clLinkProgram, and cannot be built")
        }
        // The portable module is the same for every device.
        Origin::Source(_) | Origin::SpirV(_) => &mut |_| {
            let build = || builder.build(source_of(&program, options).expect("it has one")).map(shared);
            from_source.get_or_insert_with(build).clone()
        },
        Origin::Binaries(binaries) => &mut |index| match &binaries[index] {
            Binary::Own(module) if module.kind == ModuleKind::Executable => {
                Ok((module.clone(), String::new()))
            }
            Binary::Own(module) => builder.link(&[module], b"").map(shared),
            Binary::Fat(bytes) => {
                let text = fat_binary::portable_code(bytes)?;
                let form = Form::SpirV { specialisations: Vec::new() };
                builder.build(Source { text, form, options, ..Source::default() }).map(shared)
            }
        },
    };
    begin(&program, &positions, options)?;
    let result = run(&program, &positions, codes, make);
    notify_application(notify, handle, user_data);
    result
}

fn source_of<'a>(program: &'a Program, options: &'a [u8]) -> Option<Source<'a>> {
    match &program.origin {
        Origin::Source(text) => Some(Source { text, options, ..Source::default() }),
        Origin::SpirV(module) => {
            Some(Source { text: &module.bytes, form: module.form(), options, ..Source::default() })
        }
        Origin::Binaries(_) | Origin::Link => None,
    }
}

fn text_of<'a>(program: &'a Program, name: &str) -> Result<&'a [u8]> {
    let Origin::Source(text) = &program.origin else { bail!(CL_INVALID_OPERATION, "{name} has no source") };
    Ok(text)
}

pub fn compile(
    handle: Handle<Program>,
    count: u32,
    devices: In<Handle<Device>>,
    options: Text,
    header_count: u32,
    headers: In<Handle<Program>>,
    names: In<Text>,
    notify: Notify,
    user_data: usize,
) -> Result {
    let program = handle.get()?;
    let options = options.get().unwrap_or_default();
    let positions = chosen_positions(&program, count, devices)?;
    check_callback(&notify, user_data)?;
    let names = names.optional_list(header_count, "header_include_names", CL_INVALID_VALUE)?;
    let headers = handle::all(
        &headers.optional_list(header_count, "input_headers", CL_INVALID_VALUE)?,
        "input_headers",
    )?;
    let headers = headers.iter().zip(&names).enumerate().map(|(index, (header, name))| {
        let argument = format!("input_headers[{index}]");
        program.context.check_same(&header.context, &argument)?;
        let name =
            name.get().ok_or_else(|| error!(CL_INVALID_VALUE, "header_include_names[{index}] is NULL"))?;
        Ok(Header { name, text: text_of(header, &argument)? })
    });
    let headers = headers.collect::<Result<_>>()?;
    let Some(source) = source_of(&program, options) else {
        bail!(CL_INVALID_OPERATION, "program has neither source nor SPIR-V")
    };
    let source = Source { headers, ..source };
    begin(&program, &positions, options)?;
    let mut made = None;
    let codes =
        ErrorCodes { invalid_options: CL_INVALID_COMPILER_OPTIONS, failure: CL_COMPILE_PROGRAM_FAILURE };
    let compile = || root().builder.compile(source.clone()).map(shared);
    let result = run(&program, &positions, codes, |_| made.get_or_insert_with(compile).clone());
    notify_application(notify, handle, user_data);
    result
}

/// Returns the inputs' objects and libraries for one device. Either all inputs have one, or none.
fn link_inputs(inputs: &[Arc<Program>], device: &Device) -> Result<Vec<Arc<Module>>> {
    let module_of = |input: &Arc<Program>| {
        let module =
            lock(&input.state).builds[position(&input.devices, device, "program").ok()?].module.clone();
        module.filter(|module| module.kind != ModuleKind::Executable)
    };
    let modules: Vec<_> = inputs.iter().map(module_of).collect();
    if modules.iter().any(Option::is_some)
        && let Some(index) = modules.iter().position(Option::is_none)
    {
        bail!(CL_INVALID_OPERATION, "input_programs[{index}] is no compiled object or library");
    }
    Ok(modules.into_iter().flatten().collect())
}

/// A link that has failed still has a program, with the log.
pub struct Linked {
    pub program: usize,
    pub outcome: Result,
}

pub fn link(
    context: Handle<Context>,
    count: u32,
    devices: In<Handle<Device>>,
    options: Text,
    input_count: u32,
    inputs: In<Handle<Program>>,
    notify: Notify,
    user_data: usize,
) -> Result<Linked> {
    let context = context.get()?;
    let options = options.get().unwrap_or_default();
    let is_all = count == 0 && devices.is_null();
    let devices = if is_all { context.devices.clone() } else { listed_devices(&context, count, devices)? };
    check_callback(&notify, user_data)?;
    let inputs = handle::all(&inputs.list(input_count, "input_programs")?, "input_programs")?;
    for (index, input) in inputs.iter().enumerate() {
        context.check_same(&input.context, &format_args!("input_programs[{index}]"))?;
    }
    let modules = devices.iter().map(|device| link_inputs(&inputs, device)).collect::<Result<Vec<_>>>()?;
    let positions: Vec<_> = (0..devices.len()).filter(|&index| !modules[index].is_empty()).collect();
    require!(!positions.is_empty(), CL_INVALID_OPERATION, "input_programs has no compiled object or library");
    let program = Program::new(context, devices, Origin::Link);
    begin(&program, &positions, options)?;
    let result = run(
        &program,
        &positions,
        ErrorCodes { invalid_options: CL_INVALID_LINKER_OPTIONS, failure: CL_LINK_PROGRAM_FAILURE },
        |index| {
            root()
                .builder
                .link(&modules[index].iter().map(|module| &**module).collect::<Vec<_>>(), options)
                .map(shared)
        },
    );
    if let Err(error) = &result
        && error.cause == Cause::Api(CL_INVALID_LINKER_OPTIONS)
    {
        return Err(error.clone());
    }
    let handle = publish(program);
    notify_application(notify, handle, user_data);
    Ok(Linked { program: handle.address(), outcome: result })
}
