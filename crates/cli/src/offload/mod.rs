//! What `keel hipcc` and `keel nvcc` share. Clang compiles each file twice, and the host's object holds the device's
//! portable image.

mod device;
mod includes;

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Output};

use clap::{Arg, ArgMatches, value_parser};
use keel_dialect::arithmetic::Arithmetic;
use keel_dialect::{ARCHITECTURE, FOR_CUDA, FOR_HIP, nvcc_macros};
use tempfile::TempDir;

use crate::Outcome;
use crate::loader::installed;
use crate::toolkit::Toolkit;

pub const PER_THREAD_STREAM: [&str; 2] =
    ["-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1", "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"];
pub const DEVICE_DEBUGGING: [&str; 2] = ["-Xclang", "-debug-info-kind=standalone"];

/// Clang's driver offers HIP no NVPTX target, so each pass overrides the triple that the driver has chosen.
const FOR_BOTH: &str =
    "-x hip --offload=spirv64 -nogpuinc -nogpulib -fno-strict-return -include keel/prelude.h";
const FOR_HOST: &str = "--offload-host-only -Xclang -aux-triple -Xclang nvptx64-nvidia-cuda";

/// A subcommand whose arguments are a compiler's.
pub fn command(name: &'static str, about: &'static str, help: &'static str) -> clap::Command {
    let words = Arg::new("ARGUMENTS").help(help).required(true).num_args(1..);
    let words = words.allow_hyphen_values(true).trailing_var_arg(true).value_parser(value_parser!(OsString));
    clap::Command::new(name).about(about).disable_help_flag(true).arg(words)
}

pub fn words(arguments: &ArgMatches) -> Vec<OsString> {
    arguments.get_many("ARGUMENTS").into_iter().flatten().cloned().collect()
}

pub enum Stop {
    /// A tool has said why.
    Failed,
    Because(String),
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::Because(message)
    }
}

pub fn outcome(result: Result<(), Stop>) -> Outcome {
    match result {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Stop::Failed) => Ok(ExitCode::FAILURE),
        Err(Stop::Because(message)) => Err(message),
    }
}

fn cannot_run(command: &Command, cause: std::io::Error) -> String {
    format!("cannot run {}: {cause}", command.get_program().display())
}

pub fn run(command: &mut Command) -> Result<(), Stop> {
    let status = command.status().map_err(|cause| cannot_run(command, cause))?;
    if status.success() { Ok(()) } else { Err(stop_of(command, status)) }
}

/// A tool that has crashed has not said why.
fn stop_of(command: &Command, status: ExitStatus) -> Stop {
    keel_sys::process::ending_signal(status).map_or(Stop::Failed, |signal| {
        let name = keel_sys::process::signal_name(signal);
        Stop::Because(format!("{} was ended by {name}", command.get_program().display()))
    })
}

pub fn output_of(command: &mut Command) -> Result<Output, String> {
    command.output().map_err(|cause| cannot_run(command, cause))
}

pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    std::fs::write(path, bytes).map_err(|cause| format!("cannot write {}: {cause}", path.display()))
}

/// The macro from which a program learns where `libkeel.so` lay when it was built.
fn library_macro() -> Result<OsString, String> {
    let path = installed("libkeel.so")?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect();
    Ok(format!("-DKEEL_LIBRARY_PATH=\"{escaped}\"").into())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Hip,
    Cuda,
    /// A `.cu` file that includes a header of HIP's. It has CUDA's runtime too.
    HipInCudaFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// What the host's pass writes, with the device's image in it.
    WithImage,
    /// What the host's pass writes alone.
    HostOnly,
    /// The device's code alone, as a module that a program can load.
    Image,
    /// The same as PTX.
    Ptx,
}

/// How files with device code are compiled. The lists are flags of clang's.
pub struct Settings {
    pub is_relocatable: bool,
    pub architecture: u32,
    pub arithmetic: Arithmetic,
    pub common: Vec<OsString>,
    pub host: Vec<OsString>,
    pub device: Vec<OsString>,
    /// Not for C.
    pub standard: Option<OsString>,
    /// For the first run of the device's pass, which reads the headers.
    pub device_dependencies: Vec<OsString>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            is_relocatable: false,
            architecture: ARCHITECTURE,
            arithmetic: Arithmetic::default(),
            common: Vec::new(),
            host: Vec::new(),
            device: Vec::new(),
            standard: None,
            device_dependencies: Vec::new(),
        }
    }
}

pub struct Compiler {
    pub settings: Settings,
    pub toolkit: PathBuf,
    pub scratch: TempDir,
    executable: PathBuf,
    clang_headers: OnceCell<PathBuf>,
}

impl Compiler {
    pub fn new(settings: Settings) -> Result<Self, String> {
        Ok(Self {
            settings,
            toolkit: Toolkit::Cuda.folder()?,
            scratch: tempfile::tempdir()
                .map_err(|cause| format!("cannot make a temporary folder: {cause}"))?,
            executable: installed("keel-compiler")?,
            clang_headers: OnceCell::new(),
        })
    }

    pub fn headers(&self) -> PathBuf {
        self.toolkit.join("include")
    }

    /// Clang, which is a part of `keel-compiler`. `None` stands for a language without device code.
    pub fn clang(&self, language: Option<Language>) -> Command {
        let mut clang = Command::new(&self.executable);
        clang.arg(if language == Some(Language::Cuda) { "--clang-for-cuda" } else { "--clang" });
        clang.arg("-Qunused-arguments");
        clang
    }

    fn clang_headers(&self) -> Result<&Path, String> {
        if let Some(known) = self.clang_headers.get() {
            return Ok(known);
        }
        let answer = output_of(self.clang(None).arg("-print-resource-dir"))?;
        let headers = keel_sys::files::path(answer.stdout.trim_ascii_end()).join("include");
        if !headers.is_dir() {
            return Err(format!("{} is missing: install Debian's libclang-common-22-dev", headers.display()));
        }
        Ok(self.clang_headers.get_or_init(|| headers))
    }

    /// The file is read as CUDA, so an `#include` under a test of HIP's macros is not seen.
    pub fn includes_hip_header(&self, source: &Path) -> Result<bool, Stop> {
        let is_for_preprocessor =
            |word: &&OsString| matches!(word.as_encoded_bytes(), [b'-', b'D' | b'U' | b'I', _, ..]);
        let mut clang = self.clang(Some(Language::Cuda));
        clang
            .args(self.for_both(source, Language::Cuda)?)
            .args(self.settings.host.iter().filter(is_for_preprocessor));
        // Errors are left to the passes that follow. Read as HIP, the file may have none.
        let output = output_of(clang.args(FOR_HOST.split(' ')).args(["-E", "-dI", "-w"]).arg(source))?;
        Ok(includes::names_hip_header(&output.stdout, &[&self.headers(), self.clang_headers()?]))
    }

    /// The flags of both passes.
    fn for_both(&self, source: &Path, language: Language) -> Result<Vec<OsString>, Stop> {
        let settings = &self.settings;
        let fixed = match language {
            Language::Cuda => format!("{FOR_BOTH} {FOR_CUDA}"),
            Language::HipInCudaFile => format!("{FOR_BOTH} {FOR_HIP} -include cuda_runtime.h"),
            Language::Hip => format!("{FOR_BOTH} {FOR_HIP}"),
        };
        let mut words: Vec<OsString> = fixed.split_whitespace().map(OsString::from).collect();
        if language == Language::Cuda {
            words.extend(nvcc_macros(settings.architecture).into_iter().map(OsString::from));
        }
        // It tells this file's static names from those of any other.
        let identity =
            format!("{:x}", md5::compute(format!("{:?}", (std::path::absolute(source), &settings.common))));
        words.push(format!("-cuid={identity}").into());
        if settings.is_relocatable {
            let hash =
                u64::from_le_bytes(*md5::compute(identity).first_chunk().expect("a digest has 16 bytes"));
            let handle = format!("-DKEEL_IMAGE_HANDLE=\"__hip_gpubin_handle_{hash:x}\"");
            words.extend(["-Xclang", "-fgpu-rdc", &handle].map(OsString::from));
        }
        // Clang's forms of `<new>`, `<complex>` and others, which serve the device too.
        words.extend(["-isystem".into(), self.clang_headers()?.join("cuda_wrappers").into()]);
        words.extend(settings.standard.iter().chain(&settings.common).cloned());
        // A project's own copy of Thrust or CUB comes first.
        words.extend(["-isystem".into(), self.headers().into()]);
        Ok(words)
    }

    /// `for_host` are further flags of the host's pass, which also say what it writes.
    pub fn compile(
        &self,
        source: &Path,
        language: Language,
        product: Product,
        for_host: &[OsString],
        target: &Path,
    ) -> Result<(), Stop> {
        let both = self.for_both(source, language)?;
        if product == Product::Image {
            return self.make_image(source, language, &both, target).map(drop);
        }
        if product == Product::Ptx {
            return self.make_ptx(source, language, &both, target);
        }
        let mut host = self.clang(Some(language));
        host.args(&both).args(FOR_HOST.split(' ')).arg(library_macro()?);
        if product == Product::WithImage {
            let image = self.scratch.path().join("image");
            host.args(self.make_image(source, language, &both, &image)?);
        }
        for word in &self.settings.host {
            // Clang's driver would take it as a wish to offload with OpenMP too.
            if word.as_encoded_bytes().starts_with(b"-fopenmp=") || word == "-fopenmp" {
                host.args(["-Xclang", "-fopenmp"]);
            } else {
                host.arg(word);
            }
        }
        run(host.args(for_host).arg("-c").arg(source).arg("-o").arg(target))
    }

    /// An object for a link, which tells the program where `libkeel.so` is now.
    pub fn locator(&self) -> Result<PathBuf, Stop> {
        let object = self.scratch.path().join("locator.o");
        let mut clang = self.clang(None);
        clang
            .args(["-x", "c", "-c", "-fPIC"])
            .arg(library_macro()?)
            .arg(self.headers().join("keel/locator.h"));
        run(clang.arg("-o").arg(&object)).map(|()| object)
    }

    /// nvcc has a step between compiling and linking. Keel links device code when it is first used, so that step's
    /// object holds none.
    pub fn link_device_code(&self, output: Option<&Path>) -> Result<(), Stop> {
        Ok(write(output.unwrap_or(Path::new("a_dlink.o")), &read(&self.locator()?)?)?)
    }
}

/// The file in the working directory that has a source's name, with another ending.
pub fn named_after(source: &Path, ending: impl AsRef<OsStr>) -> PathBuf {
    PathBuf::from(source.file_name().unwrap_or_default()).with_extension(ending)
}
