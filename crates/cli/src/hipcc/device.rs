//! The device's pass: from a source to its portable image.

use std::ffi::OsString;
use std::fs;
use std::io::{IsTerminal, stderr};
use std::path::Path;
use std::process::Command;

use keel_build::{Builder, Form, Source};
use keel_formats::binary;

use super::{Job, Stop, cannot_run, run, shifts};

/// The level gives lifetimes. Optimising is left to the second stage.
const FOR_DEVICE: &str = "--offload-device-only --no-gpu-bundle-output -O2 -Xclang -disable-llvm-passes \
    -Xclang -debug-info-kind=line-tables-only -fdebug-compilation-dir=. -fno-finite-loops -ffp-contract=on -fno-math-errno";
/// A program's own flags must not undo these. Without the second, clang folds a cast out of range to poison.
const AS_NVCC: [&str; 2] = ["-fno-strict-aliasing", "-fno-strict-float-cast-overflow"];
/// From `keel/host/symbol.h`: the host reads a `const` variable of the device.
const CONSTANT_SYMBOL_WARNING: &str = "keel.constant_symbol";
const TO_BITCODE: [&str; 3] = ["-emit-llvm", "-c", "-o"];

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    fs::write(path, bytes).map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}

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

impl Job<'_> {
    /// `both` are the flags that the host's pass has too.
    pub(super) fn make_image(&self, source: &Path, both: &[OsString], image: &Path) -> Result<(), Stop> {
        let bitcode = self.scratch.join("device.bc");
        let log = self.compile_to_bitcode(source, both, &bitcode)?;
        let mut both = both.to_vec();
        let needs_constants = log.contains(CONSTANT_SYMBOL_WARNING);
        if needs_constants {
            both.push("-fkeep-static-consts".into());
        }
        if shifts::are_reported(&log) {
            self.compile_with_wide_shifts(source, &both, &bitcode)?;
        } else if needs_constants {
            self.compile_to_bitcode(source, &both, &bitcode)?;
        }

        let text = read(&bitcode)?;
        let options = self.flags.arithmetic.for_compiler();
        let source =
            Source { text: &text, options: options.as_bytes(), form: Form::Hip, ..Source::default() };
        let builder = Builder::new();
        let built = if self.flags.is_relocatable { builder.compile(source) } else { builder.build(source) };
        eprint!("{}", built.as_ref().map_or_else(|error| &error.log, |built| &built.log));
        Ok(write(image, &binary::encode(&built.map_err(|_| Stop::Failed)?.module))?)
    }

    /// Returns clang's warnings.
    fn compile_to_bitcode(&self, source: &Path, both: &[OsString], bitcode: &Path) -> Result<String, Stop> {
        let mut clang = self.device_clang(both);
        if stderr().is_terminal() {
            clang.arg("-fcolor-diagnostics");
        }
        let output = clang.arg(source).args(TO_BITCODE).arg(bitcode).output().map_err(cannot_run)?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        if !output.status.success() {
            eprint!("{log}");
            return Err(Stop::Failed);
        }
        Ok(log)
    }

    /// The host's pass gives the warnings that the program asks for.
    fn device_clang(&self, both: &[OsString]) -> Command {
        let is_warning = |word: &OsString| {
            let word = word.to_string_lossy();
            word == "-w" || word == "-Werror" || word == "-pedantic-errors"
        };
        let mut clang = self.clang();
        clang.args(FOR_DEVICE.split_whitespace()).args(both.iter().filter(|word| !is_warning(word)));
        clang.args(&self.flags.device).args(self.flags.arithmetic.for_clang());
        clang.args(AS_NVCC).args(shifts::WARNINGS).arg("-Wuser-defined-warnings");
        clang
    }

    fn compile_with_wide_shifts(&self, source: &Path, both: &[OsString], bitcode: &Path) -> Result<(), Stop> {
        let text = self.scratch.join("device.hipi");
        // Only with this extension does the preprocessor expand the macros in `#pragma unroll COUNT`.
        let preprocess = ["-w", "-E", "-Xclang", "-fms-extensions"];
        run(self.device_clang(both).args(preprocess).arg(source).arg("-o").arg(&text))?;
        let again = || {
            let mut clang = self.device_clang(&without_macros(both));
            clang.arg("-undef").arg(&text);
            clang
        };
        let checked = again().args(shifts::PLACES).arg("-fsyntax-only").output().map_err(cannot_run)?;
        let log = String::from_utf8_lossy(&checked.stderr);
        write(&text, &shifts::rewrite(&read(&text)?, &text.to_string_lossy(), &log))?;
        run(again().arg("-w").args(TO_BITCODE).arg(bitcode))
    }
}
