//! The command lines that Makefiles write for hipcc and nvcc, in clang's terms.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::offload::{DEVICE_DEBUGGING, PER_THREAD_STREAM, Settings};
use keel_dialect::arithmetic::truth;

/// They pick an architecture, or tune a tool that Keel does not run. Each takes a value.
const IGNORED_WITH_VALUE: &str = "-arch --gpu-architecture -code --gpu-code -gencode --generate-code --offload-arch \
    --amdgpu-target --cuda-gpu-arch -Xptxas --ptxas-options -Xcudafe -maxrregcount --maxrregcount -ccbin \
    --compiler-bindir -cudart --cudart --rocm-path --hip-path --cuda-path -t --threads -Xnvlink -Xfatbin \
    -diag-suppress --diag-suppress";
const IGNORED: &str = "-lineinfo --generate-line-info --expt-relaxed-constexpr --expt-extended-lambda \
    --extended-lambda -Wno-deprecated-gpu-targets -forward-unknown-to-host-compiler -munsafe-fp-atomics --hip-link \
    -fno-gpu-rdc -m64 -lcudart -lcudart_static -lcudadevrt -lcuda -lcublas -lnvrtc -lamdhip64 -lhipblas -lrocblas -lhiprtc \
    -lcublasLt -lcufft -lcurand -lcusparse -lhipblaslt -lhipfft -lhiprand -lhipsparse -lrocfft -lrocrand -lrocsparse \
    -expt-relaxed-constexpr -expt-extended-lambda -extended-lambda --device-as-default-execution-space -default-device \
    -mno-unsafe-fp-atomics -mcumode -mwavefrontsize64 --resource-usage -res-usage";
/// Clang's own, whose value is the next word.
const PASSED_WITH_VALUE: &str = "-I -D -U -isystem -iquote -include -Xclang -mllvm";
const DEPENDENCIES: &str = "-MD -MMD -MP";
const DEPENDENCIES_WITH_VALUE: &str = "-MF -MT -MQ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    Link,
    Object,
    /// The host's text, or a list of headers.
    Preprocess,
    /// The host's code.
    Assembly,
    /// The device's code alone, for `hipModuleLoad`.
    Image,
    /// nvcc's step between compiling and linking. Keel links device code when it is first used.
    DeviceLink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    Hip,
    Cuda,
    /// A `.cu` file, which is HIP if it includes a header of HIP's.
    HipOrCuda,
    /// A file of C++, by the same rule.
    HipOrHost,
    C,
}

pub enum Input {
    Source(PathBuf, SourceKind),
    /// An object, a library or a flag, whose place among the others matters.
    Linker(OsString),
}

#[derive(Default)]
pub struct Flags {
    pub goal: Goal,
    pub output: Option<PathBuf>,
    pub inputs: Vec<Input>,
    pub is_host_only: bool,
    pub dependencies: Vec<OsString>,
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn language_of(path: &Path) -> Option<SourceKind> {
    match path.extension()?.to_str()? {
        "cu" => Some(SourceKind::HipOrCuda),
        "hip" | "cpp" | "cc" | "cxx" | "C" => Some(SourceKind::Hip),
        "c" => Some(SourceKind::C),
        _ => None,
    }
}

impl Flags {
    pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<(Self, Settings), String> {
        let mut flags = Self::default();
        let mut settings = Settings::default();
        let mut forced = None;
        while let Some(word) = words.next() {
            let text = word.to_string_lossy().into_owned();
            let (name, joined) =
                text.split_once('=').map_or((&*text, None), |(name, value)| (name, Some(value)));
            let mut value =
                || joined.map(OsString::from).or_else(|| words.next()).ok_or(format!("{name} needs a value"));
            match name {
                _ if !text.starts_with('-') => flags.add_file(word, forced),
                "-o" | "--output-file" => flags.output = Some(value()?.into()),
                "-c" | "--compile" => flags.goal = Goal::Object,
                "-dc" | "--device-c" => {
                    flags.goal = Goal::Object;
                    settings.is_relocatable = true;
                }
                "-dlink" | "--device-link" => flags.goal = Goal::DeviceLink,
                "--genco" | "-cubin" | "-fatbin" => flags.goal = Goal::Image,
                "-E" | "-M" | "-MM" => {
                    flags.goal = Goal::Preprocess;
                    settings.host.push(word);
                }
                "-S" => {
                    flags.goal = Goal::Assembly;
                    settings.host.push(word);
                }
                "--offload-host-only" | "--cuda-host-only" => flags.is_host_only = true,
                "--include-path" => settings.common.extend(["-I".into(), value()?]),
                "--define-macro" => settings.common.extend(["-D".into(), value()?]),
                "--default-stream" | "-default-stream" | "-fgpu-default-stream" => match value()?.to_str() {
                    Some("per-thread") => settings.common.extend(PER_THREAD_STREAM.map(OsString::from)),
                    Some("legacy" | "null") => {}
                    _ => return Err(format!("{name} must be legacy or per-thread")),
                },
                "-fgpu-rdc" => settings.is_relocatable = true,
                "-rdc" | "--relocatable-device-code" => settings.is_relocatable = value()? == "true",
                "-x" | "--x" => forced = forced_language(&value()?)?,
                "-xhip" | "-xcu" | "-xcuda" => forced = forced_language(OsStr::new(&name[2..]))?,
                "-std" | "--std" => settings.standard = Some(format!("-std={}", value()?.display()).into()),
                _ if settings.arithmetic.take_switch(name) => {}
                _ if let Some(setting) = settings.arithmetic.setting(name) => {
                    *setting = Some(truth(name, &value()?)?)
                }
                "-G" | "--device-debug" | "-g" | "-g2" | "-g3" | "-ggdb" | "-ggdb3" => {
                    settings.device.extend(DEVICE_DEBUGGING.map(OsString::from));
                    settings.host.push(if text.starts_with("-g") { word } else { "-g".into() });
                }
                "-Xcompiler" | "--compiler-options" => settings.host.extend(list(&value()?)),
                "-Xlinker" | "--linker-options" => {
                    flags
                        .inputs
                        .extend(list(&value()?).flat_map(|it| ["-Xlinker".into(), it]).map(Input::Linker));
                }
                "-L" | "-l" => flags.inputs.extend([word.clone(), value()?].map(Input::Linker)),
                _ if is_among(name, IGNORED) => {}
                _ if is_among(name, IGNORED_WITH_VALUE) => _ = value()?,
                _ if is_among(&text, PASSED_WITH_VALUE) => settings.common.extend([word.clone(), value()?]),
                _ if is_among(name, DEPENDENCIES) => flags.dependencies.push(word),
                _ if is_among(&text, DEPENDENCIES_WITH_VALUE) => {
                    flags.dependencies.extend([word.clone(), value()?])
                }
                _ => flags.add_other(&text, word, &mut settings),
            }
        }
        Ok((flags, settings))
    }

    fn add_file(&mut self, word: OsString, forced: Option<SourceKind>) {
        let is_built =
            Path::new(&word).extension().is_some_and(|it| ["o", "a", "so"].map(OsStr::new).contains(&it));
        let by_name = language_of(Path::new(&word));
        let applies = |&forced: &SourceKind| {
            !is_built && (forced != SourceKind::HipOrHost || by_name == Some(SourceKind::Hip))
        };
        self.inputs.push(match forced.filter(applies).or(by_name) {
            Some(language) => Input::Source(word.into(), language),
            None => Input::Linker(word),
        });
    }

    fn add_other(&mut self, text: &str, word: OsString, settings: &mut Settings) {
        let starts = |starts: &str| starts.split(' ').any(|start| text.starts_with(start));
        if let Some(path) = word.as_encoded_bytes().strip_prefix(b"-o") {
            self.output = Some(keel_sys::files::os_str(path).into());
        } else if text == "-s" || starts("-l -pie -no-pie -L -Wl, -shared -static -rdynamic -fuse-ld") {
            self.inputs.push(Input::Linker(word));
        } else if starts(
            "-O -g -m -fopenmp -fsanitize -fstack -fPI -fpi -flto -fvisibility -pthread --coverage",
        ) {
            // Kernels are always optimised, and always know their lines.
            settings.host.push(word);
        } else {
            settings.common.push(word);
        }
    }
}

fn forced_language(name: &OsStr) -> Result<Option<SourceKind>, String> {
    match name.to_str() {
        Some("hip" | "c++") => Ok(Some(SourceKind::Hip)),
        Some("cu" | "cuda") => Ok(Some(SourceKind::Cuda)),
        Some("hip-or-c++") => Ok(Some(SourceKind::HipOrHost)),
        Some("c") => Ok(Some(SourceKind::C)),
        Some("none") => Ok(None),
        _ => Err(format!("-x {} is not one of hip, cu, c++, hip-or-c++ and c", name.display())),
    }
}

/// nvcc separates them by commas or spaces.
fn list(value: &OsStr) -> impl Iterator<Item = OsString> {
    let words = value.as_encoded_bytes().split(|byte| b", ".contains(byte)).filter(|word| !word.is_empty());
    words.map(|word| keel_sys::files::os_str(word).into())
}
