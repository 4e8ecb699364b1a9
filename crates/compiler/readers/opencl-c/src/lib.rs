//! Compiles OpenCL C and C++ for OpenCL to LLVM modules, and links modules.
//!
//! The result is clang's output for spir64, unoptimised and with clang's peculiarities removed. Its calls to
//! OpenCL's built-in functions are still calls.

#![forbid(unsafe_code)]

mod arguments;
mod dialect;
pub mod options;
mod words;

use std::path::Path;

use keel_abi::files::Lookup;
use keel_abi::messages::{Failure, Source};
use keel_llvm::Module;
use keel_shim::clang;
use keel_shim::headers::{self, Headers, SYSTEM_FOLDER};

use crate::options::{CompileOptions, LENIENT_STANDARD};

/// The name that messages give a source that came from no file.
const SOURCE_NAME: &[u8] = b"program.cl";

pub struct Compiled {
    pub module: Result<Module, Failure>,
    pub log: String,
    pub lookups: Vec<Lookup>,
    pub reads_clock: bool,
}

/// Compiles one translation unit. `declarations` is a header that clang reads after its own.
pub fn compile(source: &Source, declarations: &'static str) -> Compiled {
    let options = match CompileOptions::parse(source.options) {
        Ok(options) => options,
        Err(cause) => {
            let log = format!("error: {cause}\n");
            return Compiled {
                module: Err(Failure::InvalidOptions),
                log,
                lookups: Vec::new(),
                reads_clock: false,
            };
        }
    };
    let mut headers = Headers::new(&source.headers);
    headers.add(&Path::new(SYSTEM_FOLDER).join("opencl-c-base.h"), clang::BASE_HEADER);
    headers.add(Path::new(arguments::DECLARATIONS), declarations.as_bytes());
    let mut compiled = run_clang(source, &options, &mut headers);
    let is_refused = compiled.module.is_none() && compiled.arguments_valid;
    if is_refused && !options.names_standard && !options.has("-Werror") {
        let lenient = CompileOptions { standard: LENIENT_STANDARD, ..options.clone() };
        compiled = better_of(compiled, run_clang(source, &lenient, &mut headers), &options);
    }
    let module = match compiled.module {
        Some(module) => {
            dialect::normalise(&module, options.optimise);
            Ok(module)
        }
        None if compiled.arguments_valid => Err(Failure::Failed),
        None => Err(Failure::InvalidOptions),
    };
    Compiled { module, log: compiled.log, lookups: headers.into_lookups(), reads_clock: compiled.reads_clock }
}

fn run_clang(source: &Source, options: &CompileOptions, headers: &mut Headers) -> clang::Compiled {
    let path = source.path.map(keel_sys::files::path);
    let folder = path.and_then(|path| path.parent()).map(|folder| folder.as_os_str().as_encoded_bytes());
    let arguments = arguments::for_clang(options, folder);
    let name = source.path.unwrap_or(SOURCE_NAME);
    let text = headers::without_terminator(source.text);
    clang::compile(&arguments, name, text, &mut |path| headers.look_up(path))
}

/// Returns the lenient build if it has fewer errors, with a warning that quotes the strict build's first
/// error.
fn better_of(
    strict: clang::Compiled,
    mut lenient: clang::Compiled,
    options: &CompileOptions,
) -> clang::Compiled {
    const ERROR: &str = "error: ";
    if lenient.module.is_none() && lenient.log.matches(ERROR).count() >= strict.log.matches(ERROR).count() {
        return strict;
    }
    if !options.has("-w") {
        let first = strict.log.lines().find_map(|line| line.split_once(ERROR));
        let (place, cause) = first.unwrap_or_default();
        let place = place.trim_end_matches("fatal ");
        let name = LENIENT_STANDARD.name;
        let warning = format!(
            "{place}warning: this is not OpenCL C 1.2, so it is built with -cl-std={name}: {cause}\n"
        );
        lenient.log.insert_str(0, &warning);
    }
    lenient.reads_clock |= strict.reads_clock;
    lenient
}

/// Links the bitcode of objects and libraries. Symbols may stay undefined.
pub fn link<'a>(inputs: impl IntoIterator<Item = &'a [u8]>) -> Result<Module, String> {
    let mut inputs = inputs.into_iter().map(Module::from_bitcode);
    let linked = inputs.next().ok_or("there is nothing to link")??;
    for input in inputs {
        let input = input?;
        // The linker would keep the alignment of the first definition.
        let both = [&linked, &input].map(|module| module.global(keel_ir::DYNAMIC_LOCAL));
        if let [Some(kept), Some(dropped)] = both {
            kept.set_alignment(kept.alignment().max(dropped.alignment()));
        }
        linked.link(input)?;
    }
    dialect::redirect_kernel_calls(&linked);
    keel_ir::signatures::adapt_untyped_calls(&linked);
    Ok(linked)
}
