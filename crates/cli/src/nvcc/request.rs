//! What a command line of nvcc's asks for.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::architecture::Architectures;
use super::dependencies::Dependencies;
use super::options::{Word, shell_words};
use crate::offload::{DEVICE_DEBUGGING, PER_THREAD_STREAM, Settings};
use keel_dialect::arithmetic::truth;

/// They tune or report on tools that Keel does not run, or permit what Keel always permits. None changes a result.
const WITHOUT_EFFECT: &str = "allow-unsupported-compiler augment-host-linker-script brief-diagnostics \
    compile-as-tools-patch compress-mode cudadevrt dependency-drive-prefix device-entity-has-hidden-visibility \
    device-stack-protector diag-error diag-suppress diag-warn display-error-number dlink-time-opt dont-use-profile dopt \
    drive-prefix entries extensible-whole-program extra-device-vectorization fdevice-time-trace \
    forward-slash-prefix-opts frandom-seed gen-opt-lto generate-line-info gpu-code input-drive-prefix jobserver \
    jump-table-density keep keep-device-functions keep-dir libdevice-directory lto m64 maxrregcount no-compress \
    no-device-link no-display-error-number no-host-device-initializer-list no-host-device-move-forward nvlink-options \
    objdir-as-tempdir Ofast-compile optimization-info qpp-config relocatable-ptx resource-usage restrict save-temps \
    skip-ptx-semantics-check source-in-ptx split-compile split-compile-extended static-global-template-stub \
    target-directory threads time use-local-env Wdefault-stream-launch Wext-lambda-captures-this \
    Wmissing-launch-bounds Wno-deprecated-gpu-targets Xcicc Xcudafe Xfatbin";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Link,
    Run,
    Archive,
    DeviceLink,
    Object,
    /// The device's code alone, with this ending.
    Image(&'static str),
    Preprocess,
    Dependencies,
    Check,
    Help,
    Version,
    /// The architectures, with this prefix.
    List(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Cuda,
    /// With the name that the host's compiler has for its language.
    Host(&'static str),
}

pub enum Input {
    Source(PathBuf, SourceKind),
    /// An object or a library.
    Built(OsString),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runtime {
    #[default]
    Static,
    Shared,
    None,
}

#[derive(Default)]
pub struct Request {
    pub phase: Phase,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    pub output_folder: PathBuf,
    pub host_compiler: Option<PathBuf>,
    pub archiver: Option<OsString>,
    /// For every compiler and for the link, in the GNU compiler's terms.
    pub host_flags: Vec<OsString>,
    pub linker_flags: Vec<OsString>,
    pub libraries: Vec<OsString>,
    pub archiver_flags: Vec<OsString>,
    pub program_arguments: Vec<OsString>,
    pub runtime: Runtime,
    pub dependencies: Dependencies,
    pub is_verbose: bool,
    pub is_dry_run: bool,
    /// Without what [`Self::host_flags`] add.
    pub settings: Settings,
    architectures: Architectures,
    forced_kind: Option<SourceKind>,
    forwards_unknown: bool,
}

fn choose<T: Copy>(option: &str, value: &OsStr, choices: &[(&str, T)]) -> Result<T, String> {
    choices.iter().find(|(name, _)| value == *name).map(|it| it.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|it| it.0).collect();
        format!("--{option} is '{}', but must be one of {}", value.display(), names.join(", "))
    })
}

fn joined(flag: &str, value: &OsStr) -> OsString {
    [flag.as_ref(), value].into_iter().collect()
}

impl Request {
    pub fn new(words: Vec<Word>) -> Result<Self, String> {
        let mut request = Self::default();
        let mut files = Vec::new();
        let mut first_unknown = None;
        for word in words {
            match word {
                Word::Option(name, value) => request.take(name, value)?,
                Word::File(file) => files.push(file),
                Word::Unknown(flag) => {
                    first_unknown.get_or_insert(flag.clone());
                    let is_for_linker = flag.as_encoded_bytes().starts_with(b"-Wl,");
                    if is_for_linker { &mut request.linker_flags } else { &mut request.host_flags }
                        .push(flag);
                }
            }
        }
        if let Some(flag) = first_unknown.filter(|_| !request.forwards_unknown) {
            return Err(format!(
                "nvcc has no option {}: -Xcompiler passes one to the host's compiler",
                flag.display()
            ));
        }
        request.inputs = files.into_iter().map(|file| request.classify(file)).collect();
        request.settings.architecture = request.architectures.chosen();
        if request.settings.is_relocatable {
            request.settings.common.push("-D__CUDACC_RDC__".into());
        }
        Ok(request)
    }

    /// `--run` also takes a program that is already linked. Meson writes its name in quotes, for nvcc's shell.
    pub fn executable_to_run(&self) -> Option<&Path> {
        let (Phase::Run, [Input::Built(file)]) = (self.phase, &self.inputs[..]) else { return None };
        let name = file.as_encoded_bytes();
        let path = keel_sys::files::path(
            name.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(name),
        );
        (!path.extension().is_some_and(|it| ["o", "obj", "a", "so"].map(OsStr::new).contains(&it)))
            .then_some(path)
    }

    /// `-x` applies to every source, wherever it stands.
    fn classify(&self, file: OsString) -> Input {
        // To nvcc, even the name `.c` has an ending. Build systems use it to ask the host's compiler for its version.
        let kind = match file.to_string_lossy().rsplit_once('.').unwrap_or_default().1 {
            "o" | "obj" | "a" | "so" => None,
            _ if self.forced_kind.is_some() => self.forced_kind,
            "cu" | "CU" => Some(SourceKind::Cuda),
            "c" => Some(SourceKind::Host("c")),
            "cc" | "cpp" | "cxx" | "C" | "c++" | "CPP" => Some(SourceKind::Host("c++")),
            _ => None,
        };
        kind.map_or_else(|| Input::Built(file.clone()), |kind| Input::Source(file.clone().into(), kind))
    }

    fn take(&mut self, name: &'static str, value: OsString) -> Result<(), String> {
        if let Some(phase) = phase_of(name) {
            self.phase = phase;
        }
        let text = value.to_string_lossy().into_owned();
        let settings = &mut self.settings;
        match name {
            "output-file" => self.output = Some(value.into()),
            "output-directory" => self.output_folder = value.into(),
            "compiler-bindir" => self.host_compiler = Some(value.into()),
            "archiver-binary" => self.archiver = Some(value),
            "verbose" => self.is_verbose = true,
            "dryrun" => self.is_dry_run = true,
            "forward-unknown-opts"
            | "forward-unknown-to-host-compiler"
            | "forward-unknown-to-host-linker" => {
                self.forwards_unknown = true;
            }
            "x" => {
                let kinds = [
                    ("cu", SourceKind::Cuda),
                    ("c", SourceKind::Host("c")),
                    ("c++", SourceKind::Host("c++")),
                ];
                self.forced_kind = Some(choose(name, &value, &kinds)?);
            }

            "define-macro" => self.host_flags.push(joined("-D", &value)),
            "undefine-macro" => self.host_flags.push(joined("-U", &value)),
            "include-path" => self.host_flags.push(joined("-I", &value)),
            "system-include" => self.host_flags.extend(["-isystem".into(), value]),
            "pre-include" => self.host_flags.extend(["-include".into(), value]),
            "optimize" => self.host_flags.push(joined("-O", &value)),
            "ftemplate-depth" | "ftemplate-backtrace-limit" => {
                self.host_flags.push(joined(&format!("-{name}="), &value))
            }
            "debug" => self.host_flags.push("-g".into()),
            "profile" => self.host_flags.push("-pg".into()),
            "no-exceptions" => self.host_flags.push("-fno-exceptions".into()),
            "disable-warnings" => self.host_flags.push("-w".into()),
            "Wno-deprecated-declarations" | "Wreorder" => self.host_flags.push(format!("-{name}").into()),
            "compiler-options" => self.host_flags.extend(shell_words(value.as_encoded_bytes())?),
            "default-stream" => {
                if choose(name, &value, &[("legacy", false), ("null", false), ("per-thread", true)])? {
                    self.host_flags.extend(PER_THREAD_STREAM.map(OsString::from));
                }
            }

            "std" if text.starts_with("c++") || text.starts_with("gnu++") => {
                settings.standard = Some(joined("-std=", &value))
            }
            "std" => return Err(format!("--std is '{text}', but must be a standard of C++, such as c++17")),
            "gpu-architecture" => self.architectures.add(&text)?,
            "generate-code" => self.architectures.add_pair(&text)?,
            "device-c" | "fgpu-rdc" => settings.is_relocatable = true,
            "device-w" => settings.is_relocatable = false,
            "relocatable-device-code" => settings.is_relocatable = truth("-rdc", &value)?,
            "device-debug" => {
                settings.device.extend(DEVICE_DEBUGGING.map(OsString::from));
                settings.common.push("-D__CUDACC_DEBUG__".into());
            }
            "extended-lambda" | "expt-extended-lambda" => {
                settings.common.push("-D__CUDACC_EXTENDED_LAMBDA__".into())
            }
            "expt-relaxed-constexpr" => settings.common.push("-D__CUDACC_RELAXED_CONSTEXPR__".into()),
            "use_fast_math" => _ = settings.arithmetic.take_switch("--use_fast_math"),
            "ftz" | "prec-div" | "prec-sqrt" | "fmad" => {
                let flag = format!("--{name}");
                *settings.arithmetic.setting(&flag).expect("it is one of these") =
                    Some(truth(&flag, &value)?);
            }
            // Of the assembler's options, only this one changes results.
            "ptxas-options" if text.contains("fmad") => {
                let is_on = text.rsplit(['=', ' ']).next().unwrap_or_default();
                *settings.arithmetic.setting("--fmad").expect("it exists") =
                    Some(truth("ptxas's --fmad", is_on.as_ref())?);
            }
            "ptxas-options" => {}
            "Werror" => settings.host.extend(match &*text {
                "all-warnings" => Some("-Werror".into()),
                "reorder" | "deprecated-declarations" => Some(joined("-Werror=", &value)),
                "cross-execution-space-call" | "default-stream-launch" | "missing-launch-bounds" => None,
                "ext-lambda-captures-this" => None,
                _ => {
                    return Err(format!(
                        "--Werror is '{text}', but must be a kind of warning, such as all-warnings"
                    ));
                }
            }),

            "generate-dependencies" | "generate-dependencies-with-compile" => {
                self.dependencies.flag = Some("-MD")
            }
            "generate-nonsystem-dependencies" | "generate-nonsystem-dependencies-with-compile" => {
                self.dependencies.flag = Some("-MMD");
            }
            "dependency-output" => self.dependencies.file = Some(value.into()),
            "dependency-target-name" => self.dependencies.target = Some(value),
            "generate-dependency-targets" => self.dependencies.has_empty_rules = true,

            "library" => self.libraries.push(value),
            "library-path" => self.linker_flags.push(joined("-L", &value)),
            "shared" => self.linker_flags.push("-shared".into()),
            "host-relocatable-link" => {
                self.linker_flags.extend(["-r", "-nostdlib"].map(OsString::from));
                self.runtime = Runtime::None;
            }
            "linker-options" => {
                let words = shell_words(value.as_encoded_bytes())?;
                self.linker_flags.extend(words.into_iter().flat_map(|word| ["-Xlinker".into(), word]));
            }
            "cudart" => {
                let kinds =
                    [("static", Runtime::Static), ("shared", Runtime::Shared), ("none", Runtime::None)];
                self.runtime = choose(name, &value, &kinds)?;
            }
            "archive-options" => self.archiver_flags.extend(shell_words(value.as_encoded_bytes())?),
            "run-args" => self.program_arguments.extend(shell_words(value.as_encoded_bytes())?),

            "machine" if text == "64" => {}
            "machine" | "no-align-double" => return Err("Keel compiles only for 64 bits".into()),
            "fdevice-sanitize" => {
                return Err("--fdevice-sanitize is not needed: run the program under `keel check`".into());
            }
            _ if phase_of(name).is_some() || WITHOUT_EFFECT.split(' ').any(|it| it == name) => {}
            _ => return Err(format!("Keel's nvcc does not have --{name}")),
        }
        Ok(())
    }
}

fn phase_of(option: &str) -> Option<Phase> {
    Some(match option {
        "link" => Phase::Link,
        "run" => Phase::Run,
        "lib" => Phase::Archive,
        "device-link" => Phase::DeviceLink,
        "compile" | "device-c" | "device-w" => Phase::Object,
        "ptx" => Phase::Image("ptx"),
        "cubin" => Phase::Image("cubin"),
        "fatbin" => Phase::Image("fatbin"),
        "preprocess" => Phase::Preprocess,
        "generate-dependencies" | "generate-nonsystem-dependencies" => Phase::Dependencies,
        "fsyntax-only" | "fdevice-syntax-only" => Phase::Check,
        "help" => Phase::Help,
        "version" => Phase::Version,
        "list-gpu-arch" => Phase::List("compute_"),
        "list-gpu-code" => Phase::List("sm_"),
        _ => return None,
    })
}
