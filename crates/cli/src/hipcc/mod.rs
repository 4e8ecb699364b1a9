//! `keel hipcc`

mod flags;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};

use clap::ArgMatches;

use self::flags::{Flags, Goal, Input, SourceKind};
use crate::offload::{self, Compiler, Language, Product, Stop, named_after, run};
use crate::{Outcome, terminal};

/// As in `hip_version.h`.
const VERSION_LINE: &str = "HIP version: 6.3.0-keel";

pub fn command() -> clap::Command {
    let examples = [
        ("keel hipcc app.hip -o app", "Needs no GPU, and the result runs on any device"),
        ("make CXX='keel hipcc'", "Stands in for hipcc"),
    ];
    let help = "Sources, objects, archives and flags, as for hipcc or nvcc";
    offload::command("hipcc", "Compiles and links HIP and CUDA programs", help)
        .after_help(terminal::examples(&examples))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let words = offload::words(arguments);
    if words == ["--help"] || words == ["-h"] {
        return command().print_help().map(|()| ExitCode::SUCCESS).map_err(|cause| cause.to_string());
    }
    if words.iter().any(|word| word == "--version") {
        terminal::say(VERSION_LINE);
    }
    let (flags, settings) = Flags::parse(words.into_iter())?;
    offload::outcome(Job { flags, compiler: Compiler::new(settings)? }.run())
}

struct Job {
    flags: Flags,
    compiler: Compiler,
}

impl Job {
    fn run(&self) -> Result<(), Stop> {
        let Flags { goal, output, inputs, .. } = &self.flags;
        let mut for_linker = Vec::new();
        let sources = inputs.iter().filter(|input| matches!(input, Input::Source(..))).count();
        if sources > 1 && output.is_some() && *goal != Goal::Link {
            return Err(format!("there is one output, but there are {sources} sources").into());
        }
        if inputs.is_empty() {
            // Build systems ask for the version and the like.
            return run(&mut self.host_clang());
        }
        for (index, input) in inputs.iter().enumerate() {
            match input {
                Input::Linker(word) => for_linker.push(word.clone()),
                Input::Source(source, kind) => {
                    let target = match goal {
                        Goal::Link | Goal::DeviceLink => {
                            self.compiler.scratch.path().join(format!("{index}.o"))
                        }
                        Goal::Object => output.clone().unwrap_or_else(|| named_after(source, "o")),
                        Goal::Assembly => output.clone().unwrap_or_else(|| named_after(source, "s")),
                        Goal::Image => output.clone().unwrap_or_else(|| named_after(source, "co")),
                        Goal::Preprocess => output.clone().unwrap_or_else(|| "-".into()),
                    };
                    self.compile(source, *kind, &target)?;
                    for_linker.push(target.into());
                }
            }
        }
        match goal {
            Goal::Link => self.link(&for_linker),
            Goal::DeviceLink => self.compiler.link_device_code(output.as_deref()),
            _ => Ok(()),
        }
    }

    fn host_clang(&self) -> Command {
        let settings = &self.compiler.settings;
        let mut clang = self.compiler.clang(None);
        clang.args(&settings.common).args(&settings.host).arg("-isystem").arg(self.compiler.headers());
        clang
    }

    fn compile(&self, source: &Path, kind: SourceKind, target: &Path) -> Result<(), Stop> {
        let Flags { goal, is_host_only, dependencies, .. } = &self.flags;
        let language = match kind {
            SourceKind::Hip => Language::Hip,
            SourceKind::Cuda => Language::Cuda,
            SourceKind::HipOrCuda if self.compiler.includes_hip_header(source)? => Language::HipInCudaFile,
            SourceKind::HipOrCuda => Language::Cuda,
            SourceKind::HipOrHost if self.compiler.includes_hip_header(source)? => Language::Hip,
            SourceKind::HipOrHost | SourceKind::C => {
                let mut clang = self.host_clang();
                match kind {
                    SourceKind::C => clang.args(["-x", "c"]),
                    _ => clang.args(["-x", "c++"]).args(&self.compiler.settings.standard),
                };
                return run(clang.args(dependencies).arg("-c").arg(source).arg("-o").arg(target));
            }
        };
        let product = match goal {
            _ if *is_host_only => Product::HostOnly,
            Goal::Preprocess => Product::HostOnly,
            Goal::Image => Product::Image,
            _ => Product::WithImage,
        };
        self.compiler.compile(source, language, product, dependencies, target)
    }

    fn link(&self, inputs: &[OsString]) -> Result<(), Stop> {
        let libraries = self.compiler.toolkit.join("lib64");
        let output = self.flags.output.as_ref().map_or(OsStr::new("a.out"), |it| it.as_os_str());
        let mut clang = self.host_clang();
        clang.arg(self.compiler.locator()?).args(inputs).arg(libraries.join("libcudart_static.a"));
        run(clang.args(["-ldl", "-o"]).arg(output))
    }
}
