//! From the options of NVRTC and hiprtc to the arguments of clang's front end.

use keel_abi::messages::DeviceSource;
use keel_dialect::arithmetic::{Arithmetic, truth};
use keel_dialect::{ARCHITECTURE, FOR_CUDA, FOR_HIP, architecture_named, nvcc_macros};
use keel_shim::headers::EMBEDDED_FOLDER;
use keel_sys::files::{os_str, path};

/// The front end's form of what `keel nvcc` gives to the device's pass.
const LANGUAGE: &str = "-triple nvptx64-nvidia-cuda -target-cpu sm_80 -fcuda-is-device -x hip -std=c++17 -emit-llvm-only \
    -O2 -disable-llvm-passes -discard-value-names -fcuda-allow-variadic-functions -fno-builtin-printf -fno-threadsafe-statics \
    -debug-info-kind=line-tables-only -fdebug-compilation-dir=. -fno-finite-loops -ffp-contract=on -relaxed-aliasing \
    -fno-strict-float-cast-overflow -fno-strict-return -fclang-abi-compat=17 -ferror-limit 100 -Wno-unknown-pragmas";
const PREPROCESSOR: &str =
    "-nostdsysteminc -nobuiltininc -DKEEL_FREESTANDING -include keel/freestanding/prelude.h";

/// They tune or report on tools that Keel does not run, or permit what Keel always permits. None changes a result.
const WITHOUT_EFFECT: &str = "brief-diagnostics brief-diag device-int128 device-stack-protector diag-error diag-suppress \
    diag-warn display-error-number err-no no-display-error-number no-err-no dopt dlink-time-opt dlto gen-opt-lto ewp \
    extensible-whole-program extra-device-vectorization frandom-seed generate-line-info lineinfo jump-table-density jtd \
    maxrregcount minimal modify-stack-limit no-cache optimization-info opt-info ptxas-options Xptxas restrict split-compile \
    time fdevice-syntax-only pch pch-dir pch-verbose pch-messages Ofast-compile Ofc";
/// These take the next word if they have no value of their own.
const WITH_VALUE: &str = "D U I include pre-include include-path define-macro undefine-macro isystem arch gpu-architecture \
    std maxrregcount Xptxas ptxas-options mllvm x Xclang";
/// hiprtc takes the options of clang's driver. These are for the host, for AMD's GPUs, or already in force.
const WITHOUT_EFFECT_IN_HIP: &str = "offload-arch gpu-architecture amdgpu-target x fPIC fpic fno-exceptions fno-rtti \
    fstrict-aliasing fno-strict-aliasing fno-fast-math fhip-fp32-correctly-rounded-divide-sqrt fno-gpu-flush-denormals-to-zero \
    fno-stack-protector nogpuinc nogpulib no-offload-new-driver save-temps";

#[derive(Default)]
pub struct Options {
    pub is_cuda: bool,
    pub is_relocatable: bool,
    /// `-w` must not reach clang, whose warnings tell of shifts to rewrite.
    pub is_quiet: bool,
    pub language: Vec<Vec<u8>>,
    pub preprocessor: Vec<Vec<u8>>,
    architecture: u32,
    arithmetic: Arithmetic,
    omits_source_folder: bool,
    has_device_as_default: bool,
}

fn words(text: &str) -> impl Iterator<Item = Vec<u8>> {
    text.split_whitespace().map(Vec::from)
}

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|it| it == name)
}

/// An option's name without its hyphens, and its value.
fn split(word: &[u8]) -> (String, Option<&[u8]>) {
    let (name, value) = match word {
        [b'-', letter @ (b'D' | b'U' | b'I'), rest @ ..] if !rest.is_empty() => {
            (std::slice::from_ref(letter), Some(rest.strip_prefix(b"=").unwrap_or(rest).trim_ascii_start()))
        }
        _ => match word.iter().position(|it| b"= ".contains(it)) {
            Some(end) => (&word[..end], Some(word[end + 1..].trim_ascii_start())),
            None => (word, None),
        },
    };
    (String::from_utf8_lossy(name).trim_start_matches('-').into(), value)
}

impl Options {
    pub fn parse(source: &DeviceSource) -> Result<Self, String> {
        let mut options = Self { is_cuda: source.is_cuda, architecture: ARCHITECTURE, ..Self::default() };
        let host = format!("-aux-triple {}-unknown-linux-gnu", std::env::consts::ARCH);
        options.language.extend(words(LANGUAGE).chain(words(&host)));
        let mut given = source.options.iter().map(|it| it.trim_ascii()).filter(|it| !it.is_empty());
        while let Some(word) = given.next() {
            let (name, value) = split(word);
            let value = value.or_else(|| is_among(WITH_VALUE, &name).then(|| given.next())?);
            let shown = String::from_utf8_lossy(word);
            if value.is_none() && is_among(WITH_VALUE, &name) {
                return Err(format!("the option '{shown}' needs a value"));
            }
            if !word.starts_with(b"-") || !options.take(&name, value.unwrap_or_default(), word)? {
                return Err(format!("the option '{shown}' is unknown"));
            }
        }
        options.add_own_arguments(source);
        Ok(options)
    }

    /// Returns whether the option is known.
    fn take(&mut self, name: &str, value: &[u8], word: &[u8]) -> Result<bool, String> {
        let text = String::from_utf8_lossy(value);
        let mut preprocess = |flag: &str, value: &[u8]| self.preprocessor.extend([flag.into(), value.into()]);
        let unquoted = value.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(value);
        match name {
            "D" | "define-macro" => preprocess("-D", value),
            "U" | "undefine-macro" => preprocess("-U", value),
            "I" | "include-path" | "isystem" => preprocess("-I", unquoted),
            "include" | "pre-include" => preprocess("-include", unquoted),
            "builtin-move-forward" | "builtin-initializer-list" if !truth(name, os_str(value))? => {
                preprocess("-D", format!("KEEL_NO_{}", name.to_uppercase().replace('-', "_")).as_bytes());
            }
            "builtin-move-forward" | "builtin-initializer-list" => {}
            // Keel's headers need C++14.
            "std" if matches!(&*text, "c++03" | "c++11") => self.language.push("-std=c++14".into()),
            "std" => self.language.push([b"-std=", value].concat()),
            "arch" | "gpu-architecture" if self.is_cuda => self.architecture = architecture_named(&text)?,
            "dc" | "device-c" | "fgpu-rdc" => self.is_relocatable = true,
            "dw" | "device-w" | "fno-gpu-rdc" => self.is_relocatable = false,
            "rdc" | "relocatable-device-code" => self.is_relocatable = truth(name, os_str(value))?,
            "G" | "device-debug" | "g" => self.language.push("-debug-info-kind=standalone".into()),
            "gembed-source" => self.language.extend(words("-gembed-source -dwarf-version=5")),
            "w" | "disable-warnings" => self.is_quiet = true,
            "no-source-include" => self.omits_source_folder = true,
            "default-device" | "device-as-default-execution-space" => self.has_device_as_default = true,
            _ if let Some(setting) = self.arithmetic.setting(&format!("-{name}")) => {
                *setting = Some(truth(name, os_str(value))?);
            }
            _ if self.arithmetic.take_switch(&format!("-{name}")) || is_among(WITHOUT_EFFECT, name) => {}
            _ if self.is_cuda => return Ok(false),
            // The optimiser always runs, and the machine is not AMD's.
            _ if is_among(WITHOUT_EFFECT_IN_HIP, name) || name.starts_with(['O', 'm']) => {}
            "Xclang" => self.language.push(value.into()),
            _ => self.language.push(word.into()),
        }
        Ok(true)
    }

    fn add_own_arguments(&mut self, source: &DeviceSource) {
        let architecture = self.architecture;
        let mut own = PREPROCESSOR.to_owned();
        if self.is_cuda {
            let (macros, warnings) = FOR_CUDA.split_at(FOR_CUDA.find("-W").expect("they come last"));
            let versions = nvcc_macros(architecture).into_iter().filter(|it| it != "-D__NVCC__");
            own += &format!(" {macros} {} -D__CUDACC_RTC__=1", versions.collect::<Vec<_>>().join(" "));
            own += &format!(" -U__CUDA_ARCH__ -D__CUDA_ARCH__={architecture}0");
            self.language.extend(words(warnings));
        } else {
            own += &format!(" {FOR_HIP} -D__HIPCC_RTC__=1");
        }
        if self.has_device_as_default {
            own += " -include keel/freestanding/default_device.h";
        }
        if self.is_relocatable {
            own += " -D__CUDACC_RDC__";
            self.language.push("-fgpu-rdc".into());
        }
        for flag in self.arithmetic.for_clang().into_iter().filter(|&it| it != "-Xclang") {
            if flag.starts_with("-D") { &mut self.preprocessor } else { &mut self.language }
                .push(flag.into());
        }
        // The prelude is found by its full path, so that no header of the program's can take its place.
        let in_toolkit = |name: &[u8]| [source.own_headers, b"/", name].concat();
        let mut arguments: Vec<_> =
            words(&own).map(|it| if it.ends_with(b".h") { in_toolkit(&it) } else { it }).collect();
        arguments.extend(["-I".into(), EMBEDDED_FOLDER.into()]);
        if let Some(folder) = path(source.name).parent().filter(|_| !self.omits_source_folder) {
            // A header in memory comes before a file of the same name.
            arguments.extend(["-iquote".into(), EMBEDDED_FOLDER.into()]);
            let folder = if folder == "" { b"." } else { folder.as_os_str().as_encoded_bytes() };
            arguments.extend(["-iquote".into(), folder.into()]);
        }
        arguments.extend(["-isystem".into(), source.own_headers.into()]);
        arguments.extend(["-idirafter".into(), in_toolkit(b"keel/freestanding/standard")]);
        self.preprocessor.splice(..0, arguments);
    }

    /// The options of [`keel_cuda::convert`].
    pub fn for_reader(&self) -> String {
        let relocatable = if self.is_relocatable { " -rdc" } else { "" };
        format!("-arch={}{relocatable} {}", self.architecture, self.arithmetic.for_compiler())
    }
}
