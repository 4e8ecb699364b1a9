//! Programs: making them, and their queries.

use std::sync::Arc;

use keel_abi::program::{Module, ModuleKind};
use keel_build::fat_binary::is_fat_binary;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program;
use keel_core::{bail, error};
use keel_ffi::stubs::Protocol;
use keel_formats::binary;
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::errors::OpenCl;
use crate::common::handle::{self, Created, Handle, Id, Object, created};
use crate::common::info::{Info, check_value_size, unknown_query};
use crate::common::pointers::{In, InList, Out};
use crate::devices::context::Context;
use crate::devices::device::{Device, foreign_device_error, position};
use crate::programs::specialisation::SpirV;

pub struct Program {
    id: Id<Self>,
    pub context: Arc<Context>,
    pub devices: Vec<Arc<Device>>,
    pub origin: Origin,
    pub state: Mutex<State, { rank::OWNER }>,
}

pub enum Origin {
    Source(Vec<u8>),
    SpirV(SpirV),
    /// There is one for each device.
    Binaries(Vec<Binary>),
    Link,
}

pub enum Binary {
    Own(Arc<Module>),
    /// It is opened only by a build, whose log is the one message that DPC++ shows its user.
    Fat(Vec<u8>),
}

impl Binary {
    fn module(&self) -> Option<Arc<Module>> {
        if let Self::Own(module) = self { Some(module.clone()) } else { None }
    }
}

pub struct State {
    /// There is one build for each device.
    pub builds: Vec<Build>,
    /// The number of live kernel objects.
    pub kernels: usize,
}

#[derive(Clone)]
pub struct Build {
    pub status: cl_build_status,
    pub options: Vec<u8>,
    pub log: String,
    pub module: Option<Arc<Module>>,
    /// This is set only after an executable was built.
    pub loaded: Option<Arc<program::Program>>,
}

impl Build {
    pub const NONE: Self =
        Self { status: CL_BUILD_NONE, options: Vec::new(), log: String::new(), module: None, loaded: None };
}

impl Object for Program {
    const INVALID: cl_int = CL_INVALID_PROGRAM;
    const NAME: &'static str = "program";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.context.error_callback()
    }
}

impl Program {
    pub fn new(context: Arc<Context>, devices: Vec<Arc<Device>>, origin: Origin) -> Self {
        let builds = match &origin {
            Origin::Binaries(binaries) => {
                binaries.iter().map(|it| Build { module: it.module(), ..Build::NONE }).collect()
            }
            _ => vec![Build::NONE; devices.len()],
        };
        Self { id: Id::new(), context, devices, origin, state: Mutex::new(State { builds, kernels: 0 }) }
    }

    /// A sub-device that nothing was built for has its parent's build.
    pub fn build_for<'a>(&self, state: &'a State, device: &Device) -> Result<&'a Build> {
        let builds = device.ancestor_positions(&self.devices).map(|at| &state.builds[at]);
        let nearest = builds.min_by_key(|build| build.status == CL_BUILD_NONE && build.module.is_none());
        nearest.ok_or_else(|| foreign_device_error(device, "program"))
    }

    fn binaries(&self) -> Vec<Vec<u8>> {
        let modules: Vec<_> = lock(&self.state).builds.iter().map(|build| build.module.clone()).collect();
        modules.iter().map(|module| module.as_deref().map(binary::encode).unwrap_or_default()).collect()
    }
}

impl State {
    /// The module of the first device that has an executable.
    pub fn executable(&self) -> Result<Arc<Module>> {
        let loaded = self.builds.iter().find_map(|build| build.loaded.as_ref());
        Ok(loaded
            .ok_or_else(|| error!(CL_INVALID_PROGRAM_EXECUTABLE, "program has no executable that was built"))?
            .module
            .clone())
    }
}

pub fn from_source(
    context: Handle<Context>,
    count: u32,
    strings: In<In<u8>>,
    lengths: In<usize>,
) -> Result<Created> {
    let context = context.get()?;
    let mut source = Vec::new();
    for (index, string) in strings.list(count, "strings")?.iter().enumerate() {
        // SAFETY: `lengths` is null or has `count` elements, and a string without a length has a terminator.
        let text = unsafe {
            match lengths.at(index) {
                None | Some(0) => string.c_string(),
                Some(length) => string.bytes(length),
            }
        };
        let text = text.ok_or_else(|| error!(CL_INVALID_VALUE, "strings[{index}] is NULL"))?;
        // Many programs count the terminator in the length.
        source.extend(&text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]);
    }
    created(Program::new(context.clone(), context.devices.clone(), Origin::Source(source)))
}

/// Resolves a list of devices, which must not be empty and must all belong to the context.
pub fn listed_devices(context: &Context, count: u32, list: In<Handle<Device>>) -> Result<Vec<Arc<Device>>> {
    let devices = handle::all(&list.list(count, "device_list")?, "device_list")?;
    devices.iter().try_for_each(|device| position(&context.devices, device, "context").map(drop))?;
    Ok(devices)
}

pub fn from_binaries(
    context: Handle<Context>,
    count: u32,
    devices: In<Handle<Device>>,
    lengths: In<usize>,
    binaries: In<In<u8>>,
    statuses: Out<cl_int>,
) -> Result<Created> {
    let context = context.get()?;
    let devices = listed_devices(&context, count, devices)?;
    let given = lengths.list(count, "lengths")?.into_iter().zip(binaries.list(count, "binaries")?);
    let decoded = given.enumerate().map(|(index, (length, binary))| {
        // SAFETY: `binaries[index]` is null or points to `lengths[index]` bytes.
        let bytes = unsafe { binary.bytes(length) };
        match bytes {
            None => bail!(CL_INVALID_VALUE, "binaries[{index}] is NULL"),
            Some([]) => bail!(CL_INVALID_VALUE, "lengths[{index}] is 0"),
            Some(bytes) if is_fat_binary(bytes) => Ok(Binary::Fat(bytes.to_vec())),
            Some(bytes) => binary::decode(bytes)
                .map(|module| Binary::Own(Arc::new(module)))
                .map_err(|why| error!(CL_INVALID_BINARY, "binaries[{index}]: {why}")),
        }
    });
    let decoded: Vec<_> = decoded.collect();
    // SAFETY: `binary_status` is null or has an element for each device.
    unsafe { statuses.write_all(&decoded.iter().map(OpenCl::status).collect::<Vec<_>>()) };
    let binaries = decoded.into_iter().collect::<Result<_>>()?;
    created(Program::new(context, devices, Origin::Binaries(binaries)))
}

pub fn info(
    program: Handle<Program>,
    name: cl_program_info,
    size: usize,
    value: Out<u8>,
    size_ret: Out<usize>,
) -> Result {
    let program = program.get()?;
    let executable = || lock(&program.state).executable();
    let answer = match name {
        CL_PROGRAM_REFERENCE_COUNT => Info::of(program.id.references()),
        CL_PROGRAM_CONTEXT => Info::of(program.context.handle()),
        CL_PROGRAM_NUM_DEVICES => Info::of(program.devices.len() as u32),
        CL_PROGRAM_DEVICES => Info::list(program.devices.iter().map(|device| device.handle())),
        CL_PROGRAM_SOURCE => {
            Info::text(if let Origin::Source(source) = &program.origin { &source[..] } else { &[] })
        }
        CL_PROGRAM_IL => match &program.origin {
            Origin::SpirV(module) => Info::list(module.bytes.iter().copied()),
            _ => Info::empty(),
        },
        CL_PROGRAM_BINARY_SIZES => Info::list(program.binaries().iter().map(Vec::len)),
        CL_PROGRAM_BINARIES => return send_binaries(&program, size, value, size_ret),
        CL_PROGRAM_NUM_KERNELS => Info::of(executable()?.kernels.len()),
        CL_PROGRAM_KERNEL_NAMES => {
            Info::text(executable()?.kernels.iter().map(|kernel| &*kernel.name).collect::<Vec<_>>().join(";"))
        }
        CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT => Info::of(executable()?.globals.constructor.is_some()),
        CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT => executable().map(|_| Info::of(false))?,
        _ => return Err(unknown_query(name)),
    };
    answer.send(size, value, size_ret)
}

/// The value is an array of the application's pointers, and the binaries go where those point.
fn send_binaries(program: &Program, size: usize, value: Out<u8>, size_ret: Out<usize>) -> Result {
    let needed = program.devices.len() * size_of::<usize>();
    check_value_size(size, value, needed)?;
    if !value.is_null() {
        for (index, binary) in program.binaries().iter().enumerate() {
            // SAFETY: the array has a pointer for each device, which is null or has room for that device's binary.
            unsafe {
                if let Some(place) = value.as_input().cast::<Out<u8>>().at(index) {
                    place.write_all(binary);
                }
            }
        }
    }
    size_ret.write(needed);
    Ok(())
}

pub fn build_info(
    program: Handle<Program>,
    device: Handle<Device>,
    name: cl_program_build_info,
) -> Result<Info> {
    let program = program.get()?;
    let state = lock(&program.state);
    let build = program.build_for(&state, &*device.get()?)?;
    Ok(match name {
        CL_PROGRAM_BUILD_STATUS => Info::of(build.status),
        CL_PROGRAM_BUILD_OPTIONS => Info::text(&build.options),
        CL_PROGRAM_BUILD_LOG => Info::text(&build.log),
        CL_PROGRAM_BINARY_TYPE => Info::of(match build.module.as_ref().map(|module| module.kind) {
            None => CL_PROGRAM_BINARY_TYPE_NONE,
            Some(ModuleKind::Object) => CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
            Some(ModuleKind::Library) => CL_PROGRAM_BINARY_TYPE_LIBRARY,
            Some(ModuleKind::Executable) => CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
        }),
        CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE => {
            Info::of(build.module.as_ref().map_or(0, |module| module.globals.size as usize))
        }
        _ => return Err(unknown_query(name)),
    })
}
