//! The device's pass: from a source to its portable image.

use std::ffi::OsString;
use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::process::Command;

use keel_abi::program::Module;
use keel_build::{Builder, Built, Error, Form, Source};
use keel_dialect::shifts;
use keel_formats::binary;

use super::{Compiler, Language, Stop, output_of, read, run, stop_of, write};

/// The level gives lifetimes. Optimising is left to the second stage.
const FOR_DEVICE: &str = "--offload-device-only --no-gpu-bundle-output -O2 -Xclang -disable-llvm-passes \
    -Xclang -triple -Xclang nvptx64-nvidia-cuda -Xclang -target-cpu -Xclang sm_80 -fno-builtin-printf \
    -Xclang -fcuda-allow-variadic-functions \
    -Xclang -debug-info-kind=line-tables-only -fdebug-compilation-dir=. -fno-finite-loops -ffp-contract=on -fno-math-errno";
/// A program's own flags must not undo these. Without the second, clang folds a cast out of range to poison.
const AS_NVCC: [&str; 2] = ["-fno-strict-aliasing", "-fno-strict-float-cast-overflow"];
/// From `keel/host/symbol.h`: the host reads a `const` variable of the device.
const CONSTANT_SYMBOL_WARNING: &str = "keel.constant_symbol";
const TO_BITCODE: [&str; 3] = ["-emit-llvm", "-c", "-o"];

/// For text that has been preprocessed. Clang's own language for that needs a tool of another package.
fn without_macros(words: &[OsString]) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        if word == "-include" || word == "-D" {
            words.next();
        } else if !word.as_encoded_bytes().starts_with(b"-D") {
            kept.push(word.clone());
        }
    }
    kept
}

/// Gives the host's object a symbol for each external one of the device's, so that the host's linker takes from an
/// archive the objects whose device code is needed. Nothing refers to one, so an undefined one is no error there.
fn symbol_markers(symbols: &str) -> String {
    let marker = |line: &str| match line.split_at(1) {
        ("+", name) => format!(".weak __keel_device.{name}\n.set __keel_device.{name}, 0\n"),
        (_, name) => format!(".globl __keel_device.{name}\n"),
    };
    let is_plain =
        |line: &&str| line.bytes().skip(1).all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    symbols.lines().filter(is_plain).map(marker).collect()
}

/// Prints the build's log.
fn module_of(built: Result<Built, Error>) -> Result<Module, Stop> {
    eprint!("{}", built.as_ref().map_or_else(|error| &error.log, |built| &built.log));
    built.map(|it| it.module).map_err(|_| Stop::Failed)
}

impl Compiler {
    /// `both` are the flags that the host's pass has too. `finish` gets clang's bitcode.
    fn make_module(
        &self,
        source: &Path,
        language: Language,
        both: &[OsString],
        finish: impl FnOnce(Source) -> Result<Built, Error>,
    ) -> Result<Module, Stop> {
        let settings = &self.settings;
        let bitcode = self.scratch.path().join("device.bc");
        let mut pass = DevicePass { compiler: self, language, source, flags: both.to_vec() };
        let log = pass.compile(&bitcode)?;
        let needs_constants = log.contains(CONSTANT_SYMBOL_WARNING);
        if needs_constants {
            pass.flags.push("-fkeep-static-consts".into());
        }
        if shifts::are_reported(&log) {
            pass.compile_with_wide_shifts(&bitcode)?;
        } else if needs_constants {
            pass.compile(&bitcode)?;
        }

        let text = read(&bitcode)?;
        let relocatable = if settings.is_relocatable { " -rdc" } else { "" };
        let options =
            format!("-arch={}{relocatable} {}", settings.architecture, settings.arithmetic.for_compiler());
        let source =
            Source { text: &text, options: options.as_bytes(), form: Form::Hip, ..Source::default() };
        module_of(finish(source))
    }

    pub(super) fn make_ptx(
        &self,
        source: &Path,
        language: Language,
        both: &[OsString],
        target: &Path,
    ) -> Result<(), Stop> {
        let builder = Builder::new();
        let object = self.make_module(source, language, both, |it| builder.compile(it))?;
        if !self.settings.is_relocatable {
            module_of(builder.link(&[&object], b""))?;
        }
        Ok(write(target, builder.loadable_ptx(&object).map_err(|error| error.to_string())?.as_bytes())?)
    }

    /// Returns further flags for the host's pass.
    pub(super) fn make_image(
        &self,
        source: &Path,
        language: Language,
        both: &[OsString],
        image: &Path,
    ) -> Result<Vec<OsString>, Stop> {
        let (settings, builder) = (&self.settings, Builder::new());
        let finish =
            |it: Source| if settings.is_relocatable { builder.compile(it) } else { builder.build(it) };
        let module = self.make_module(source, language, both, finish)?;
        write(image, &binary::encode(&module))?;
        let mut flags =
            vec!["-Xclang".into(), "-fcuda-include-gpubinary".into(), "-Xclang".into(), image.into()];
        if settings.is_relocatable {
            let markers = self.scratch.path().join("symbols.s");
            write(
                &markers,
                symbol_markers(&builder.symbols(&module).map_err(|error| error.log)?).as_bytes(),
            )?;
            flags.push(format!("-DKEEL_SYMBOL_MARKERS={:?}", format!(".include {markers:?}")).into());
        }
        Ok(flags)
    }

    pub fn preprocess_for_device(
        &self,
        source: &Path,
        language: Language,
        target: &Path,
    ) -> Result<(), Stop> {
        let pass = DevicePass { compiler: self, language, source, flags: self.for_both(source, language)? };
        run(pass
            .clang(&pass.flags)
            .args(&self.settings.device_dependencies)
            .arg("-E")
            .arg(source)
            .arg("-o")
            .arg(target))
    }
}

struct DevicePass<'a> {
    compiler: &'a Compiler,
    language: Language,
    source: &'a Path,
    flags: Vec<OsString>,
}

impl DevicePass<'_> {
    /// Returns clang's warnings.
    fn compile(&self, bitcode: &Path) -> Result<String, Stop> {
        let mut clang = self.clang(&self.flags);
        if stderr().is_terminal() {
            clang.arg("-fcolor-diagnostics");
        }
        clang.args(&self.compiler.settings.device_dependencies);
        let output = output_of(clang.arg(self.source).args(TO_BITCODE).arg(bitcode))?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        if !output.status.success() {
            eprint!("{log}");
            return Err(stop_of(&clang, output.status));
        }
        Ok(log)
    }

    /// The host's pass gives the warnings that the program asks for.
    fn clang(&self, flags: &[OsString]) -> Command {
        let is_warning = |word: &&OsString| ["-w", "-Werror", "-pedantic-errors"].iter().any(|it| word == it);
        let settings = &self.compiler.settings;
        let mut clang = self.compiler.clang(Some(self.language));
        clang.args(FOR_DEVICE.split_whitespace()).args(flags.iter().filter(|word| !is_warning(word)));
        if self.language == Language::Cuda {
            clang.arg("-U__CUDA_ARCH__").arg(format!("-D__CUDA_ARCH__={}0", settings.architecture));
        }
        // If the file cannot be read, clang says so.
        let columns = std::fs::read(self.source).ok().and_then(|text| keel_dialect::without_columns(&text));
        clang.args(columns.into_iter().flat_map(|option| ["-Xclang", option]));
        clang.args(&settings.device).args(settings.arithmetic.for_clang());
        clang.args(AS_NVCC).args(shifts::WARNINGS).arg("-Wuser-defined-warnings");
        clang
    }

    fn compile_with_wide_shifts(&self, bitcode: &Path) -> Result<(), Stop> {
        let text = self.compiler.scratch.path().join("device.hipi");
        // Only with this extension does the preprocessor expand the macros in `#pragma unroll COUNT`.
        let preprocess = ["-w", "-E", "-Xclang", "-fms-extensions"];
        run(self.clang(&self.flags).args(preprocess).arg(self.source).arg("-o").arg(&text))?;
        let again = || {
            let mut clang = self.clang(&without_macros(&self.flags));
            clang.arg("-undef").arg(&text);
            clang
        };
        let checked = output_of(again().args(shifts::PLACES).arg("-fsyntax-only"))?;
        let log = String::from_utf8_lossy(&checked.stderr);
        write(&text, &shifts::rewrite(&read(&text)?, &text.to_string_lossy(), &log))?;
        run(again().arg("-w").args(TO_BITCODE).arg(bitcode))
    }
}
