//! Modules, from SPIR-V, from program binaries or from fat binaries.

use std::ffi::CString;
use std::sync::Arc;

use keel_abi::program::{self, ModuleKind};
use keel_build::{Built, Failure, Form, Source, fat_binary};
use keel_core::command::arguments::construct_once;
use keel_core::error::{Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::Program;
use keel_core::{error, require};
use keel_ffi::{Handles, In, Out, Text};
use keel_formats::binary;
use keel_platform::root;
use keel_spirv_binary::Binary;

use crate::device::Device;
use crate::errors::{Code, check_enumeration};
use crate::flags::{self, Flags};
use crate::log::with_build_log;
use crate::memory::required;
use crate::structure::{self, Descriptor, Properties, structure};
use crate::{Handle, context};

pub static MODULES: Handles<Module> = Handles::new("module");

pub struct Module {
    pub device: &'static Device,
    parts: Vec<ModuleInput>,
    /// The names of this module's own kernels, whatever it is linked with.
    kernel_names: Vec<CString>,
    pub state: Mutex<State, { rank::BUILDER }>,
}

pub struct State {
    /// The loaded program, or the compiler's message about the unresolved imports.
    pub program: std::result::Result<Arc<Program>, String>,
    /// The modules that were linked into the program.
    pub providers: Vec<Arc<Module>>,
    /// Whether the addresses of the module's variables have been handed out, after which they cannot move.
    pub is_used: bool,
}

enum ModuleInput {
    SpirV { bytes: Vec<u8>, flags: Flags, specialisations: Vec<(u32, u64)> },
    Binary(Arc<program::Module>),
}

/// `ze_module_constants_t`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Constants {
    count: u32,
    ids: In<u32>,
    values: In<In<u8>>,
}

structure!(ModuleDescriptor = 0x1B { format: u32, size: usize, input: In<u8>, flags: Text, constants: In<Constants> });
structure!(ProgramDescriptor = 0x2_0002 {
    count: u32,
    sizes: In<usize>,
    inputs: In<In<u8>>,
    flags: In<Text>,
    constants: In<In<Constants>>,
});
structure!(ModuleProperties = 0x1C { has_imports: u32 });

fn build_failure(error: impl std::fmt::Display) -> Error {
    error!(Code::ModuleBuildFailure, "{error}")
}

impl ModuleInput {
    fn read(it: ModuleDescriptor, log: &mut String) -> Result<Self> {
        const NATIVE: u32 = 1;
        required(it.input, "pInputModule")?;
        check_enumeration(it.format, NATIVE, "format")?;
        require!(it.size > 0, Code::InvalidSize, "inputSize is 0");
        // SAFETY: `pInputModule` points to `inputSize` bytes.
        let bytes = unsafe { it.input.slice(it.size, "pInputModule") }?;
        if it.format == NATIVE && fat_binary::is_fat_binary(bytes) {
            let code = fat_binary::portable_code(bytes).map_err(build_failure)?;
            let mut flags = flags::translate(it.flags.get().unwrap_or_default(), log);
            flags.is_library |= Binary::parse(code).is_ok_and(|it| it.calls_through_pointers());
            return Ok(Self::SpirV { bytes: code.to_vec(), flags, specialisations: Vec::new() });
        }
        if it.format == NATIVE {
            let module = binary::decode(bytes).map_err(|why| error!(Code::InvalidNativeBinary, "{why}"))?;
            return Ok(Self::Binary(Arc::new(module)));
        }
        let words = Binary::parse(bytes).map_err(build_failure)?;
        let mut flags = flags::translate(it.flags.get().unwrap_or_default(), log);
        flags.is_library |= words.calls_through_pointers();
        let specialisations =
            it.constants.get().map_or(Ok(Vec::new()), |it| specialisations(&words, it, log))?;
        Ok(Self::SpirV { bytes: bytes.to_vec(), flags, specialisations })
    }

    /// Returns an executable if `is_executable`, and otherwise a module that can be linked. A binary that needs no
    /// link stays as it is.
    fn translate(&self, is_executable: bool) -> std::result::Result<Built, keel_build::Error> {
        match self {
            Self::SpirV { bytes, flags, specialisations } => {
                let source = Source {
                    text: bytes,
                    form: Form::SpirV { specialisations: specialisations.clone() },
                    options: flags.options.as_bytes(),
                    offers_functions: flags.is_library,
                    ..Source::default()
                };
                if is_executable { root().builder.build(source) } else { root().builder.compile(source) }
            }
            Self::Binary(module) if is_executable && module.kind != ModuleKind::Executable => {
                root().builder.link(&[module], b"")
            }
            Self::Binary(module) => Ok(Built { module: (**module).clone(), log: String::new() }),
        }
    }
}

/// Returns the constants sorted by ID, so that the application's order does not affect the cache key.
fn specialisations(words: &Binary, constants: Constants, log: &mut String) -> Result<Vec<(u32, u64)>> {
    let count = constants.count as usize;
    let sizes = words.specialisation_sizes();
    let mut all = std::collections::BTreeMap::new();
    // SAFETY: `pConstantIds` has `numConstants` elements.
    let ids = unsafe { constants.ids.slice(count, "pConstantIds") }?;
    // SAFETY: `pConstantValues` has `numConstants` elements.
    let values = unsafe { constants.values.slice(count, "pConstantValues") }?;
    for (id, value) in ids.iter().zip(values) {
        match sizes.get(id) {
            Some(&size) => {
                // SAFETY: the application promises a value of the constant's size.
                let bytes = unsafe { value.slice(size, "a constant's value") }?;
                all.insert(*id, keel_spirv_binary::constant_bits(bytes));
            }
            None => *log += &format!("warning: the module has no specialisation constant {id}\n"),
        }
    }
    Ok(all.into_iter().collect())
}

fn read_parts(descriptor: Descriptor<ModuleDescriptor>, log: &mut String) -> Result<Vec<ModuleInput>> {
    let whole = structure::read(descriptor, "desc")?;
    let Some(program) = structure::extension::<ProgramDescriptor, _>(descriptor) else {
        return Ok(vec![ModuleInput::read(whole, log)?]);
    };
    require!(program.count > 0, Code::InvalidSize, "the program has no modules");
    // SAFETY: `pInputModules` has `count` elements.
    let inputs = unsafe { program.inputs.slice(program.count as usize, "pInputModules") }?;
    let part = |(index, (&input, &size))| {
        // SAFETY: `pBuildFlags` is null or has `count` elements, and `index` is below that.
        let flags = unsafe { program.flags.at(index) }.unwrap_or(whole.flags);
        // SAFETY: `pConstants` is null or has `count` elements, and `index` is below that.
        let constants = unsafe { program.constants.at(index) }.unwrap_or(whole.constants);
        ModuleInput::read(ModuleDescriptor { size, input, flags, constants, ..whole }, log)
    };
    // SAFETY: `inputSizes` has one element for each input.
    let sizes = unsafe { program.sizes.slice(inputs.len(), "inputSizes") }?;
    inputs.iter().zip(sizes).enumerate().map(part).collect()
}

/// Joins all inputs into one module: an executable if `is_executable`, and otherwise one that keeps its imports and
/// exports.
fn join(parts: &[ModuleInput], is_executable: bool) -> std::result::Result<Built, keel_build::Error> {
    if let [only] = parts {
        return only.translate(is_executable);
    }
    let objects =
        parts.iter().map(|part| part.translate(false)).collect::<std::result::Result<Vec<_>, _>>()?;
    let options: &[u8] = if is_executable { b"" } else { b"-create-library" };
    root().builder.link(&objects.iter().map(|it| &it.module).collect::<Vec<_>>(), options)
}

impl Module {
    fn new(device: &'static Device, parts: Vec<ModuleInput>, log: &mut String) -> Result<Self> {
        let (built, imports) = match join(&parts, true) {
            Err(error) if error.failure == Failure::Unresolved => (join(&parts, false), Some(error.log)),
            whole => (whole, None),
        };
        let Built { module, log: warnings } = built.map_err(build_failure)?;
        *log += &warnings;
        let kernel_names = module.kernels.iter().filter_map(|it| CString::new(&*it.name).ok()).collect();
        let program = match imports {
            Some(imports) => Err(imports),
            None => Ok(load(device, module, log)?),
        };
        let state = Mutex::new(State { program, providers: Vec::new(), is_used: false });
        Ok(Self { device, parts, kernel_names, state })
    }

    /// Returns the module with its imports and exports, unless it was made from an executable.
    pub fn linkable(&self) -> Result<program::Module> {
        Ok(join(&self.parts, false).map_err(build_failure)?.module)
    }

    /// Returns the loaded program, and marks it as used, so that no later link replaces it.
    pub fn program(&self) -> Result<Arc<Program>> {
        let mut state = lock(&self.state);
        state.is_used |= state.program.is_ok();
        let unlinked = |imports: String| {
            error!(Code::InvalidModuleUnlinked, "the module must be linked first:\n{}", imports.trim_end())
        };
        state.program.clone().map_err(unlinked)
    }
}

pub fn load(device: &Device, module: program::Module, log: &mut String) -> Result<Arc<Program>> {
    keel_objects::module::load(&device.core, Arc::new(module), log)
}

pub fn create(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<ModuleDescriptor>,
    module: Out<Handle>,
    log: Out<Handle>,
) -> Result {
    let (_, device) = context::with_device(context, device)?;
    let new = |log: &mut String| Module::new(device, read_parts(descriptor, log)?, log);
    module.give("phModule", || Ok(MODULES.add(Arc::new(with_build_log(log, new)?))))
}

/// The module's kernels keep its program alive.
pub fn destroy(module: Handle) -> Result {
    MODULES.remove(module).map(drop)
}

pub fn native_binary(module: Handle, size: Out<usize>, buffer: Out<u8>) -> Result {
    let module = MODULES.get(module)?;
    let room = size.as_input().read("pSize")?;
    let bytes = binary::encode(&module.linkable()?);
    if !buffer.is_null() && room > 0 {
        require!(
            room >= bytes.len(),
            Code::InvalidSize,
            "pSize is {room}, but the binary has {} bytes",
            bytes.len()
        );
        // SAFETY: the buffer has `*pSize` bytes, which was found above to be enough.
        unsafe { buffer.write_all(&bytes) };
    }
    size.write(bytes.len());
    Ok(())
}

pub fn global_pointer(module: Handle, name: Text, size: Out<usize>, pointer: Out<usize>) -> Result {
    let program = MODULES.get(module)?.program()?;
    let name = String::from_utf8_lossy(name.required("pGlobalName")?);
    let missing = || error!(Code::InvalidGlobalName, "the module has no variable named {name:?}");
    let bytes = program.variable(&name).ok_or_else(missing)?;
    construct_once(&program)?;
    size.write(bytes.len());
    pointer.write(bytes.start);
    Ok(())
}

pub fn function_pointer(module: Handle, name: Text, pointer: Out<u64>) -> Result {
    let program = MODULES.get(module)?.program()?;
    let name = String::from_utf8_lossy(name.required("pFunctionName")?);
    let missing = || {
        let hint =
            "only a module that calls through pointers, or is built with -ze-library-compilation, has any";
        error!(Code::InvalidFunctionName, "the module exports no pointer to {name:?}: {hint}")
    };
    pointer.give("pfnFunction", || program.module.function_pointer(&name).ok_or_else(missing))
}

pub fn kernel_names(module: Handle, count: Out<u32>, names: Out<usize>) -> Result {
    let module = MODULES.get(module)?;
    structure::list(
        count,
        names,
        &module.kernel_names.iter().map(|it| it.as_ptr() as usize).collect::<Vec<_>>(),
    )
}

pub fn properties(module: Handle, properties: Properties<ModuleProperties>) -> Result {
    let module = MODULES.get(module)?;
    let state = lock(&module.state);
    let has_imports = state.program.is_err() || !state.providers.is_empty();
    structure::fill(properties, "pModuleProperties", ModuleProperties { has_imports: has_imports.into() })
        .map(drop)
}
