//! Translates SPIR-V to the portable module.
//!
//! `declare` reads what stands outside functions, `body` the functions' code, and `kernels` the entry points.
//! `esimd` then lowers what explicit SIMD code imports.
//! The result is an object like those of the OpenCL C front end, but with its built-ins already lowered.
//!
//! The reader requires only that a module is meaningful. It checks neither capabilities nor versions, and
//! compares pointer types by their storage class alone, since real compilers are lax about all three.

#![forbid(unsafe_code)]

mod annotations;
mod bitcode;
mod body;
mod debug;
mod declare;
mod error;
mod esimd;
mod imports;
mod kernels;
mod operands;
mod reader;
mod sections;
mod table;

use keel_llvm::Module;
use keel_spirv_binary::Binary;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The bits of specialisation constants, by their `SpecId`.
    pub specialisations: Vec<(u32, u64)>,
    /// LLVM's fast-math flags for every floating-point operation.
    pub fast_math: u32,
    /// Whether kernels flush denormals, unless their entry point asks to keep them.
    pub flushes_denormals: bool,
    pub uniform_groups: bool,
    pub skips_optimisation: bool,
}

/// Reads a module. The error message gives the cause and its offset in words.
///
/// A function that needs an unsupported feature is not an error. It is marked with
/// [`keel_ir::mark_unsupported`].
pub fn read(bytes: &[u8], options: &Options) -> Result<Module, String> {
    let binary = Binary::parse(&bitcode::to_spirv(bytes)?).map_err(|invalid| invalid.to_string())?;
    let module = keel_ir::new_module();
    reader::read(&binary, &module, options).map_err(|error| match error.kind {
        error::ErrorKind::Invalid => error.describe(),
        error::ErrorKind::Unsupported => format!("the SPIR-V module {}", error.describe()),
    })?;
    Ok(module)
}
