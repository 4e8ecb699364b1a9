//! OpenCL's options for compiling and linking. Nothing else reaches clang.

use keel_llvm::sys;

use crate::words;

/// Options that clang knows by the same name.
const CLANG_FLAGS: [&str; 10] = [
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-single-precision-constant",
    "-cl-uniform-work-group-size",
    "-cl-unsafe-math-optimizations",
    "-Werror",
    "-w",
];

/// These flags are ignored: they grant permissions that Keel does not use, or ask for what it always does.
const IGNORED_FLAGS: [&str; 15] = [
    "-cl-kernel-arg-info",
    "-cl-no-subgroup-ifp",
    "-cl-strict-aliasing",
    "-disable-finalizer-msg",
    "-doubleGRF",
    "-fno-strict-aliasing",
    "-foffload-fp32-prec-div",
    "-foffload-fp32-prec-sqrt",
    "-fstrict-aliasing",
    "-ftarget-compile-fast",
    "-O1",
    "-O2",
    "-O3",
    "-Os",
    "-vc-codegen",
];

/// The prefixes of hints for other vendors' GPUs. Programs pass the first to any device whose vendor is
/// NVIDIA, and DPC++ passes the others to all devices. None changes a result.
const HINTS: [&str; 6] =
    ["-cl-nv-", "-cl-intel-", "-ze-opt-", "-ze-intel-", "-ze-exp-", "-ftarget-register-alloc-mode="];
/// Such a hint, whose value is the next word.
const HINT_WITH_VALUE: &str = "-igc_opts";

const NO_OPTIMISATION_FLAGS: [&str; 3] = ["-cl-opt-disable", "-ze-opt-disable", "-O0"];

const FLUSH_FLAG: &str = "-cl-denorms-are-zero";
const FLUSH_FOR_CLANG: &str = "-fdenormal-fp-math-f32=preserve-sign,preserve-sign";

fn is_ignored(flag: &str) -> bool {
    IGNORED_FLAGS.contains(&flag) || HINTS.iter().any(|start| flag.starts_with(start))
}

/// A language that `-cl-std` can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standard {
    pub name: &'static str,
    /// The version of OpenCL C that it is or builds on, as `__OPENCL_C_VERSION__` has it.
    pub version: u32,
}

const DEFAULT_STANDARD: Standard = Standard { name: "CL1.2", version: 120 };
/// The standard to fall back on. NVIDIA's driver and PoCL accept programs without `-cl-std` that need its
/// generic pointers and global variables.
pub(crate) const LENIENT_STANDARD: Standard = Standard { name: "CL3.0", version: 300 };

const STANDARDS: [Standard; 9] = [
    Standard { name: "CL1.0", version: 100 },
    Standard { name: "CL1.1", version: 110 },
    DEFAULT_STANDARD,
    Standard { name: "CL2.0", version: 200 },
    LENIENT_STANDARD,
    Standard { name: "CL3.1", version: 310 },
    Standard { name: "CLC++", version: 200 },
    Standard { name: "CLC++1.0", version: 200 },
    Standard { name: "CLC++2021", version: 300 },
];

#[derive(Clone, Debug)]
pub(crate) struct CompileOptions {
    pub standard: Standard,
    pub names_standard: bool,
    pub optimise: bool,
    /// Macros, include folders, warnings and the maths flags, in their order and in clang's spelling.
    pub for_clang: Vec<Vec<u8>>,
}

impl CompileOptions {
    pub fn parse(options: &[u8]) -> Result<Self, String> {
        let mut parsed =
            Self { standard: DEFAULT_STANDARD, names_standard: false, optimise: true, for_clang: Vec::new() };
        let mut words = words::split(options)?.into_iter();
        while let Some(word) = words.next() {
            let text = String::from_utf8_lossy(&word).into_owned();
            if let Some((flag @ (b"-D" | b"-U" | b"-I"), joined)) = word.split_at_checked(2) {
                let value = if joined.is_empty() { words.next() } else { Some(joined.to_vec()) };
                let value = value.ok_or_else(|| format!("the option '{text}' needs a value"))?;
                parsed.for_clang.extend([flag.to_vec(), value]);
            } else if let Some(name) = text.strip_prefix("-cl-std=") {
                parsed.standard = standard(name)?;
                parsed.names_standard = true;
            } else if CLANG_FLAGS.contains(&&*text) || (text.starts_with("-W") && !text.contains(',')) {
                parsed.for_clang.push(word);
            } else if text == "-g" {
                parsed.for_clang.push(b"-debug-info-kind=standalone".to_vec());
            } else if text == "-gembed-source" {
                parsed.for_clang.extend([word, b"-dwarf-version=5".to_vec()]);
            } else if NO_OPTIMISATION_FLAGS.contains(&&*text) {
                parsed.optimise = false;
            } else if text == FLUSH_FLAG {
                parsed.for_clang.push(FLUSH_FOR_CLANG.into());
            } else if text == HINT_WITH_VALUE {
                words.next().ok_or_else(|| format!("the option '{text}' needs a value"))?;
            } else if !is_ignored(&text) {
                return Err(format!("unknown build option '{text}'"));
            }
        }
        Ok(parsed)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.for_clang.iter().any(|word| word == flag.as_bytes())
    }
}

/// The build options that still apply to a module that has already been parsed.
#[derive(Clone, Copy, Debug)]
pub struct Permissions {
    pub optimise: bool,
    /// LLVM's fast-math flags.
    pub fast_math: u32,
    pub flushes_denormals: bool,
    pub uniform_groups: bool,
}

impl Permissions {
    pub fn parse(options: &[u8]) -> Result<Self, String> {
        let options = CompileOptions::parse(options)?;
        let finite = sys::LLVMFastMathNoNaNs | sys::LLVMFastMathNoInfs;
        let flags = [
            ("-cl-fast-relaxed-math", sys::LLVMFastMathAll),
            ("-cl-unsafe-math-optimizations", sys::LLVMFastMathAll & !finite),
            ("-cl-finite-math-only", finite),
            ("-cl-no-signed-zeros", sys::LLVMFastMathNoSignedZeros),
        ];
        let fast_math =
            flags.iter().filter(|(flag, _)| options.has(flag)).fold(0, |all, (_, bits)| all | bits);
        Ok(Self {
            optimise: options.optimise,
            fast_math,
            flushes_denormals: options.has(FLUSH_FOR_CLANG),
            uniform_groups: options.has("-cl-uniform-work-group-size"),
        })
    }
}

fn standard(name: &str) -> Result<Standard, String> {
    STANDARDS.into_iter().find(|standard| standard.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!(
            "-cl-std is '{name}', but must be one of {}",
            STANDARDS.map(|standard| standard.name).join(", ")
        )
    })
}

#[derive(Clone, Copy, Debug)]
pub struct LinkOptions {
    pub create_library: bool,
}

impl LinkOptions {
    /// The maths flags are accepted and change nothing: a linker may apply them, but need not.
    pub fn parse(options: &[u8]) -> Result<Self, String> {
        let mut create_library = false;
        let mut enable_link_options = false;
        for word in words::split(options)? {
            match &*String::from_utf8_lossy(&word) {
                "-create-library" => create_library = true,
                "-enable-link-options" => enable_link_options = true,
                flag if is_ignored(flag) => {}
                flag if [&CLANG_FLAGS[..], &NO_OPTIMISATION_FLAGS, &["-g", FLUSH_FLAG]]
                    .concat()
                    .contains(&flag) => {}
                unknown => return Err(format!("unknown link option '{unknown}'")),
            }
        }
        if enable_link_options && !create_library {
            return Err("the link option '-enable-link-options' needs '-create-library'".into());
        }
        Ok(Self { create_library })
    }
}
