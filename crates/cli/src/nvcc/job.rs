//! Runs the steps that a request needs.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use keel_dialect::nvcc_macros;

use super::host_flags;
use super::request::{Input, Phase, Request, Runtime, SourceKind};
use crate::offload::{Compiler, Language, Product, Stop, named_after, output_of, read, run, write};

/// The static runtime has their calls too, and with it a program needs nothing on the library path.
const WITHIN_RUNTIME: [&str; 9] =
    ["cudart", "cudadevrt", "nvToolsExt", "nvrtc", "cublas", "cublasLt", "cufft", "curand", "cusparse"];
/// Programs load these as shared libraries.
const DRIVERS: [&str; 2] = ["cuda", "nvidia-ml"];

pub struct Job {
    request: Request,
    compiler: Compiler,
    host_compiler: PathBuf,
}

fn quoted(word: impl AsRef<OsStr>) -> String {
    let text = word.as_ref().to_string_lossy();
    let is_plain = text.chars().all(|it| it.is_alphanumeric() || "-_./=+,".contains(it));
    if is_plain { text.into() } else { format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")) }
}

fn with_path(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}

/// `None` is the standard output.
fn write_text(path: Option<&Path>, text: &[u8]) -> Result<(), String> {
    match path {
        Some(path) if path != "-" => write(path, text),
        _ => std::io::stdout().write_all(text).map_err(|cause| cause.to_string()),
    }
}

impl Job {
    pub fn new(mut request: Request) -> Result<Self, String> {
        let named =
            request.host_compiler.take().or_else(|| std::env::var_os("NVCC_CCBIN").map(PathBuf::from));
        let host_compiler = named.map_or("g++".into(), |it| if it.is_dir() { it.join("g++") } else { it });
        let mut compiler = Compiler::new(std::mem::take(&mut request.settings))?;
        let settings = &mut compiler.settings;
        // A program's host code has been tested with the GNU compiler, which exploits less undefined behaviour.
        settings.host.extend(["-fno-strict-overflow", "-fno-pointer-tbaa"].map(OsString::from));
        host_flags::translate(&request.host_flags, settings);
        settings.device_dependencies =
            request.dependencies.device_flags(&compiler.scratch.path().join("device.d"));
        if request.inputs.iter().any(|input| matches!(input, Input::Source(_, SourceKind::Cuda))) {
            settings.common.extend(as_host_compiler(&host_compiler, &compiler.toolkit.join("include"))?);
        }
        Ok(Self { request, compiler, host_compiler })
    }

    fn libraries(&self) -> PathBuf {
        self.compiler.toolkit.join("lib64")
    }

    /// CMake reads the toolkit's folders, the architecture and the linker's command from such lines.
    fn report(&self, line: impl std::fmt::Display) {
        if self.request.is_verbose || self.request.is_dry_run {
            eprintln!("#$ {line}");
        }
    }

    fn step(&self, command: &mut Command) -> Result<(), Stop> {
        let words: Vec<_> =
            [command.get_program()].into_iter().chain(command.get_args()).map(quoted).collect();
        self.report(words.join(" "));
        if self.request.is_dry_run { Ok(()) } else { run(command) }
    }

    pub fn run(&self) -> Result<(), Stop> {
        let Request { phase, inputs, output, .. } = &self.request;
        self.report(format_args!("TOP={}", self.compiler.toolkit.display()));
        self.report(format_args!("NVVMIR_LIBRARY_DIR={}/nvvm/libdevice", self.compiler.toolkit.display()));
        self.report(format_args!("PATH={}", std::env::var_os("PATH").unwrap_or_default().display()));
        self.report(format_args!("INCLUDES={}", quoted(with_path("-I", &self.compiler.headers()))));
        // CMake gives a program no run path to a folder that is named here, so this one has only archives.
        self.report(format_args!("LIBRARIES={}", quoted(with_path("-L", &self.libraries().join("static")))));

        if let Some(program) = self.request.executable_to_run() {
            return self.run_program(program);
        }
        let combines = matches!(phase, Phase::Link | Phase::Run | Phase::Archive | Phase::DeviceLink);
        let sources = inputs.iter().filter(|input| matches!(input, Input::Source(..))).count();
        if inputs.is_empty() && self.request.libraries.is_empty() || sources == 0 && !combines {
            return Err(
                "there is no source file: its name must end in .cu, .c or .cpp, or -x must give its language"
                    .to_owned()
                    .into(),
            );
        }
        if sources > 1 && output.is_some() && !combines {
            return Err(format!("there is one output, but there are {sources} sources").into());
        }
        let mut objects = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            objects.push(match input {
                Input::Built(file) if !self.request.is_dry_run && !Path::new(file).exists() => {
                    return Err(format!("there is no file {}", file.display()).into());
                }
                Input::Built(file) => file.into(),
                Input::Source(source, kind) => {
                    let target = match phase {
                        Phase::Object => self.output_or(named_after(source, "o")),
                        Phase::Image(ending) => self.output_or(named_after(source, ending)),
                        Phase::Preprocess => output.clone().unwrap_or("-".into()),
                        _ => self.compiler.scratch.path().join(format!("{index}.o")),
                    };
                    self.compile(source, *kind, &target)?;
                    target
                }
            });
        }
        // The host's compiler makes no object if a flag only asks it a question.
        let is_made = self.request.is_dry_run || objects.iter().all(|object| object.exists());
        if combines && is_made { self.combine(&objects) } else { Ok(()) }
    }

    fn output_or(&self, name: impl AsRef<Path>) -> PathBuf {
        self.request.output.clone().unwrap_or_else(|| self.request.output_folder.join(name))
    }

    fn compile(&self, source: &Path, kind: SourceKind, target: &Path) -> Result<(), Stop> {
        let Request { phase, dependencies, .. } = &self.request;
        let lists = ["host.d", "device.d"].map(|name| self.compiler.scratch.path().join(name));
        lists.iter().for_each(|list| _ = std::fs::remove_file(list));
        let mut flags = dependencies.flags(&lists[0]);
        flags.extend(match phase {
            Phase::Preprocess | Phase::Dependencies => Some("-E".into()),
            Phase::Check => Some("-fsyntax-only".into()),
            _ => None,
        });
        match kind {
            SourceKind::Cuda => self.compile_cuda(source, &flags, target)?,
            SourceKind::Host(_) if matches!(phase, Phase::Image(_)) => {
                return Err(format!("{} has no device code", source.display()).into());
            }
            SourceKind::Host(language) => {
                let mut host = Command::new(&self.host_compiler);
                host.args(["-x", language])
                    .args(self.compiler.settings.standard.iter().filter(|_| language == "c++"));
                host.args(nvcc_macros(self.compiler.settings.architecture)).args(&self.request.host_flags);
                host.arg("-isystem").arg(self.compiler.headers()).args(flags);
                self.step(host.arg("-c").arg(source).arg("-o").arg(target))?;
            }
        }
        if dependencies.flag.is_none() || self.request.is_dry_run {
            return Ok(());
        }
        let lists = lists
            .iter()
            .filter(|list| list.exists())
            .map(|list| read(list))
            .collect::<Result<Vec<_>, _>>()?;
        let usual = self.request.output_folder.join(named_after(source, "o"));
        let object = if *phase == Phase::Object { target } else { &usual };
        let beside = object.with_extension("d");
        let otherwise =
            if *phase == Phase::Dependencies { self.request.output.as_deref() } else { Some(&*beside) };
        Ok(write_text(dependencies.file.as_deref().or(otherwise), &dependencies.rule(object, &lists))?)
    }

    fn compile_cuda(&self, source: &Path, flags: &[OsString], target: &Path) -> Result<(), Stop> {
        let compiler = &self.compiler;
        self.report(format_args!(
            "keel-compiler -arch compute_{} {}",
            compiler.settings.architecture,
            quoted(source)
        ));
        let product = match self.request.phase {
            _ if self.request.is_dry_run => return Ok(()),
            // As with nvcc, the text is that of the device's pass.
            Phase::Preprocess => return compiler.preprocess_for_device(source, Language::Cuda, target),
            Phase::Dependencies => {
                compiler.preprocess_for_device(source, Language::Cuda, target)?;
                Product::HostOnly
            }
            Phase::Image("ptx") => Product::Ptx,
            Phase::Image(_) => Product::Image,
            _ => Product::WithImage,
        };
        compiler.compile(source, Language::Cuda, product, flags, target)
    }

    fn combine(&self, objects: &[PathBuf]) -> Result<(), Stop> {
        let request = &self.request;
        match request.phase {
            Phase::DeviceLink if request.is_dry_run => Ok(()),
            Phase::DeviceLink => self.compiler.link_device_code(Some(&self.output_or("a_dlink.o"))),
            Phase::Archive => {
                let mut archiver = Command::new(request.archiver.as_deref().unwrap_or("ar".as_ref()));
                self.step(
                    archiver
                        .arg("crs")
                        .args(&request.archiver_flags)
                        .arg(self.output_or("a.a"))
                        .args(objects),
                )
            }
            phase => {
                let program = self.output_or("a.out");
                self.link(objects, &program)?;
                if phase == Phase::Run { self.run_program(&program) } else { Ok(()) }
            }
        }
    }

    fn run_program(&self, program: &Path) -> Result<(), Stop> {
        self.step(Command::new(Path::new(".").join(program)).args(&self.request.program_arguments))
    }

    /// As with nvcc, libraries may come in any order.
    fn link(&self, objects: &[PathBuf], output: &Path) -> Result<(), Stop> {
        let Request { host_flags, linker_flags, libraries, runtime, .. } = &self.request;
        let is_static = *runtime == Runtime::Static;
        let is_among = |library: &OsString, names: &[&str]| {
            names.contains(&library.to_string_lossy().trim_end_matches("_static"))
        };
        let libraries = libraries.iter().filter(|it| !is_static || !is_among(it, &WITHIN_RUNTIME));
        let mut linker = Command::new(&self.host_compiler);
        linker.args(host_flags).arg("-o").arg(output).arg(self.compiler.locator()?).arg("-Wl,--start-group");
        linker
            .args(objects)
            .args(linker_flags)
            .args(libraries.clone().map(|it| with_path("-l", it.as_ref())));
        let needs_shared = *runtime == Runtime::Shared
            || libraries.into_iter().any(|it| is_among(it, &DRIVERS) || is_among(it, &WITHIN_RUNTIME));
        let folder = if needs_shared { self.libraries() } else { self.libraries().join("static") };
        linker.arg(with_path("-L", &folder)).args(match runtime {
            Runtime::Static => &["-lcudadevrt", "-lcudart_static", "-lrt", "-lpthread", "-ldl"][..],
            Runtime::Shared => &["-lcudadevrt", "-lcudart"],
            Runtime::None => &[],
        });
        linker.arg("-Wl,--end-group");
        if needs_shared {
            // The older tag comes before LD_LIBRARY_PATH, where NVIDIA's libraries of the same names may lie.
            linker.args(["-Wl,--disable-new-dtags", "-Xlinker", "-rpath", "-Xlinker"]).arg(self.libraries());
        }
        // Build systems often name the C compiler.
        if !self.host_compiler.to_string_lossy().contains("++") {
            linker.args(["-lstdc++", "-lm"]);
        }
        self.step(&mut linker)
    }
}

/// The flags with which clang takes the host's compiler's C++ library and OpenMP header, and mangles names as it does.
fn as_host_compiler(compiler: &Path, headers: &Path) -> Result<Vec<OsString>, String> {
    let ask = |question| {
        let answer = output_of(Command::new(compiler).arg(question))?;
        Ok::<_, String>(keel_sys::files::path(answer.stdout.trim_ascii_end()).to_owned())
    };
    let mut flags = vec!["-fclang-abi-compat=17".into()];
    if let Some(installation) =
        ask("-print-libgcc-file-name")?.parent().filter(|it| it.join("crtbegin.o").exists())
    {
        let openmp = installation.join("include/omp.h");
        flags.push(format!("-DKEEL_HOST_OPENMP_HEADER=\"{}\"", openmp.display()).into());
        flags.extend(["-isystem".into(), headers.join("keel/gnu").into()]);
        flags.extend([
            with_path("--gcc-install-dir=", installation),
            with_path("-idirafter", &installation.join("include")),
        ]);
    }
    flags
        .extend(Some(ask("-print-sysroot")?).filter(|it| it.is_dir()).map(|it| with_path("--sysroot=", &it)));
    Ok(flags)
}
