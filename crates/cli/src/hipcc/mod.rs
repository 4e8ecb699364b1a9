//! `keel hipcc`. Clang compiles each file twice, and the host's object holds the device's portable image.

mod arithmetic;
mod device;
mod flags;
mod includes;
mod shifts;

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};

use clap::{Arg, ArgMatches, Command, value_parser};

use self::flags::{Flags, Goal, Input, Language};
use crate::loader::installed;
use crate::{Outcome, terminal};

const CLANG: &str = "clang++-22";
const FOR_BOTH: &str = "--offload=spirv64 -nogpuinc -nogpulib -fno-strict-return";
/// Portable programs know the platform that is neither AMD's nor NVIDIA's by the name of SPIR-V.
const FOR_HIP: &str = "-D__HIP_PLATFORM_KEEL__ -D__HIP_PLATFORM_SPIRV__";

pub fn command() -> Command {
    let words = Arg::new("ARGUMENTS").help("Sources, objects, archives and flags, as for hipcc or nvcc");
    let examples = [
        ("keel hipcc app.cu -o app", "Needs no GPU, and the result runs on any device"),
        ("make CXX='keel hipcc' NVCC='keel hipcc'", "Stands in for hipcc or nvcc"),
    ];
    Command::new("hipcc")
        .about("Compiles and links HIP and CUDA programs")
        .after_help(terminal::examples(&examples))
        .disable_help_flag(true)
        .arg(
            words
                .required(true)
                .num_args(1..)
                .allow_hyphen_values(true)
                .trailing_var_arg(true)
                .value_parser(value_parser!(OsString)),
        )
}

enum Stop {
    /// A tool has said why.
    Failed,
    Because(String),
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::Because(message)
    }
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let words: Vec<OsString> = arguments.get_many("ARGUMENTS").into_iter().flatten().cloned().collect();
    if words == ["--help"] || words == ["-h"] {
        return command().print_help().map(|()| ExitCode::SUCCESS).map_err(|cause| cause.to_string());
    }
    let scratch = tempfile::tempdir().map_err(|cause| format!("cannot make a temporary folder: {cause}"))?;
    let job = Job {
        flags: Flags::parse(words.into_iter())?,
        headers: headers()?,
        clang_headers: OnceCell::new(),
        scratch: scratch.path(),
    };
    match job.run() {
        Ok(()) => Ok(ExitCode::SUCCESS),
        Err(Stop::Failed) => Ok(ExitCode::FAILURE),
        Err(Stop::Because(message)) => Err(message),
    }
}

/// They lie beside the command, or else in the tree that it was built in.
fn headers() -> Result<PathBuf, String> {
    let places = [installed("include")?, installed("../../include")?];
    let found = places
        .iter()
        .find(|place| place.join("keel/prelude.h").is_file())
        .and_then(|it| it.canonicalize().ok());
    found.ok_or_else(|| format!("Keel's headers are not in {}", places[0].display()))
}

fn cannot_run(cause: std::io::Error) -> String {
    format!("cannot run {CLANG}, which is in Debian's clang-22: {cause}")
}

fn run(command: &mut process::Command) -> Result<(), Stop> {
    if command.status().map_err(cannot_run)?.success() { Ok(()) } else { Err(Stop::Failed) }
}

/// As a literal of C.
fn quoted(path: &Path) -> String {
    format!(
        "\"{}\"",
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect::<String>()
    )
}

struct Job<'a> {
    flags: Flags,
    headers: PathBuf,
    clang_headers: OnceCell<PathBuf>,
    scratch: &'a Path,
}

impl Job<'_> {
    fn run(&self) -> Result<(), Stop> {
        let Flags { goal, output, inputs, .. } = &self.flags;
        let mut for_linker = Vec::new();
        let sources = inputs.iter().filter(|input| matches!(input, Input::Source(..))).count();
        if sources > 1 && output.is_some() && *goal != Goal::Link {
            return Err(format!("there is one output, but there are {sources} sources").into());
        }
        if inputs.is_empty() {
            // Build systems ask for the version and the like.
            return run(self.clang().args(&self.flags.common).args(&self.flags.host));
        }
        for (index, input) in inputs.iter().enumerate() {
            match input {
                Input::Linker(word) => for_linker.push(word.clone()),
                Input::Source(source, language) => {
                    let beside =
                        |ending| PathBuf::from(source.file_name().unwrap_or_default()).with_extension(ending);
                    let target = match goal {
                        Goal::Link | Goal::DeviceLink => self.scratch.join(format!("{index}.o")),
                        Goal::Object => output.clone().unwrap_or_else(|| beside("o")),
                        Goal::Assembly => output.clone().unwrap_or_else(|| beside("s")),
                        Goal::Image => output.clone().unwrap_or_else(|| beside("co")),
                        Goal::Preprocess => output.clone().unwrap_or_else(|| "-".into()),
                    };
                    self.compile(source, *language, &target)?;
                    for_linker.push(target.into());
                }
            }
        }
        match goal {
            Goal::Link => self.link(&for_linker),
            Goal::DeviceLink => {
                let empty = output.as_deref().unwrap_or(Path::new("a_dlink.o"));
                run(self.clang().args(["-x", "c", "-c", "/dev/null", "-o"]).arg(empty))
            }
            _ => Ok(()),
        }
    }

    fn clang_headers(&self) -> Result<&Path, String> {
        if let Some(known) = self.clang_headers.get() {
            return Ok(known);
        }
        let answer = process::Command::new(CLANG).arg("-print-resource-dir").output().map_err(cannot_run)?;
        let resources = keel_sys::files::path(answer.stdout.trim_ascii_end());
        Ok(self.clang_headers.get_or_init(|| resources.join("include")))
    }

    fn clang(&self) -> process::Command {
        let mut clang = process::Command::new(CLANG);
        clang.arg("-isystem").arg(&self.headers).arg("-Qunused-arguments");
        clang
    }

    /// The file is read as CUDA, so an `#include` under a test of HIP's macros is not seen.
    fn language_by_headers(&self, source: &Path) -> Result<Language, Stop> {
        let mut clang = self.clang();
        clang.args(self.for_both(source, Language::Cuda)?).args(self.flags.host_macros_and_folders());
        // Errors are left to the passes that follow. Read as HIP, the file may have none.
        let output = clang
            .args(["--offload-host-only", "-E", "-dI", "-w"])
            .arg(source)
            .output()
            .map_err(cannot_run)?;
        let is_hip = includes::names_hip_header(&output.stdout, &[&self.headers, self.clang_headers()?]);
        Ok(if is_hip { Language::HipInCudaFile } else { Language::Cuda })
    }

    /// The flags of both passes over a file that has device code.
    fn for_both(&self, source: &Path, language: Language) -> Result<Vec<OsString>, Stop> {
        let flags = &self.flags;
        let by_language = match language {
            Language::Cuda => "-D__KEEL_CUDA__ -include keel/cuda/prelude.h".into(),
            Language::HipInCudaFile => format!("{FOR_HIP} -include cuda_runtime.h"),
            _ => FOR_HIP.into(),
        };
        let fixed = format!("-x hip {FOR_BOTH} -include keel/prelude.h {by_language}");
        let mut words: Vec<OsString> = fixed.split_whitespace().map(OsString::from).collect();
        // It tells this file's static names from those of any other.
        let identity =
            format!("{:x}", md5::compute(format!("{:?}", (std::path::absolute(source), &flags.common))));
        // Clang's forms of `<new>`, `<complex>` and others, which serve the device too.
        let wrappers = self.clang_headers()?.join("cuda_wrappers");
        words.extend([format!("-cuid={identity}").into(), "-isystem".into(), wrappers.into()]);
        if flags.is_relocatable {
            let hash =
                u64::from_le_bytes(*md5::compute(identity).first_chunk().expect("a digest has 16 bytes"));
            let handle = format!("-DKEEL_IMAGE_HANDLE=\"__hip_gpubin_handle_{hash:x}\"");
            words.extend(["-Xclang", "-fgpu-rdc", &handle].map(OsString::from));
        }
        Ok(words.into_iter().chain(flags.standard.iter().chain(&flags.common).cloned()).collect())
    }

    fn compile(&self, source: &Path, language: Language, target: &Path) -> Result<(), Stop> {
        let flags = &self.flags;
        let mut host = self.clang();
        let language =
            if language == Language::HipOrCuda { self.language_by_headers(source)? } else { language };
        if language == Language::C {
            host.args(["-x", "c"]).args(&flags.common);
        } else {
            let both = self.for_both(source, language)?;
            host.args(&both).arg("--offload-host-only");
            if flags.goal != Goal::Preprocess && !flags.is_host_only {
                let image =
                    if flags.goal == Goal::Image { target.into() } else { self.scratch.join("image") };
                self.make_image(source, &both, &image)?;
                if flags.goal == Goal::Image {
                    return Ok(());
                }
                host.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang"]).arg(image);
            }
        }
        for word in &flags.host {
            // Clang's driver would take it as a wish to offload with OpenMP too.
            let is_openmp = language != Language::C && (word == "-fopenmp" || word == "-fopenmp=libomp");
            if is_openmp {
                host.args(["-Xclang", "-fopenmp"])
            } else {
                host.arg(word)
            };
        }
        run(host.args(&flags.dependencies).arg("-c").arg(source).arg("-o").arg(target))
    }

    fn link(&self, inputs: &[OsString]) -> Result<(), Stop> {
        let flags = &self.flags;
        let stub = self.scratch.join("stub.o");
        let library = format!("-DKEEL_LIBRARY={}", quoted(&installed("libkeel.so")?));
        let source = self.headers.join("keel/stub.c");
        run(self.clang().args(["-x", "c", "-c", "-fPIC", &library]).arg(source).arg("-o").arg(&stub))?;
        let output = flags.output.as_ref().map_or(OsStr::new("a.out"), |it| it.as_os_str());
        run(self
            .clang()
            .args(&flags.common)
            .args(&flags.host)
            .args(inputs)
            .arg(stub)
            .args(["-ldl", "-o"])
            .arg(output))
    }
}
