//! How clang is told to compile CUDA and HIP. `keel nvcc`, `keel hipcc`, NVRTC and hiprtc all use it.

#![forbid(unsafe_code)]

pub mod arithmetic;
pub mod shifts;

/// The release of CUDA whose documentation Keel follows, as in `cuda_runtime_api.h`.
pub const CUDA_VERSION: [u32; 3] = [12, 6, 0];
/// The compute capability of Keel's devices, as ten times the major number and the minor one.
pub const ARCHITECTURE: u32 = 80;
/// Those that `-arch` may name.
pub const ARCHITECTURES: [u32; 21] =
    [35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120];

/// Portable programs know the platform that is neither AMD's nor NVIDIA's by the name of SPIR-V.
pub const FOR_HIP: &str =
    "-D__HIP_PLATFORM_KEEL__ -D__HIP_PLATFORM_SPIRV__ -U__CUDA_ARCH__ -U__NVPTX__ -U__PTX__";
/// nvcc and the GNU compiler take with at most a warning what these would make errors.
pub const FOR_CUDA: &str = "-D__KEEL_CUDA__ -include keel/cuda/prelude.h -Wno-c++11-narrowing -Wno-register \
    -Wno-reserved-user-defined-literal -Wno-missing-template-arg-list-after-template-kw -Wno-invalid-constexpr \
    -Wno-elaborated-enum-base -Wno-non-pod-varargs -Wno-vla-cxx-extension -Wno-duplicate-decl-specifier \
    -Wno-deprecated-attributes -Wno-cuda-compat -Wno-nvcc-compat -Wno-pass-failed -Wno-unknown-warning-option -Wno-unknown-pragmas";

/// The macros that nvcc defines in every file, of any language.
pub fn nvcc_macros(architecture: u32) -> Vec<String> {
    let [major, minor, build] = CUDA_VERSION;
    let words = format!(
        "-D__NVCC__ -D__CUDACC_VER_MAJOR__={major} -D__CUDACC_VER_MINOR__={minor} -D__CUDACC_VER_BUILD__={build} \
         -D__CUDA_API_VER_MAJOR__={major} -D__CUDA_API_VER_MINOR__={minor} -D__CUDA_ARCH_LIST__={architecture}0"
    );
    words.split(' ').map(String::from).collect()
}

/// Reads a name such as `sm_80` or `native`.
pub fn architecture_named(name: &str) -> Result<u32, String> {
    if matches!(name, "native" | "all" | "all-major") {
        return Ok(ARCHITECTURE);
    }
    let digits = ["sm_", "compute_", "lto_"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let number = digits
        .and_then(|it| it.trim_end_matches(['a', 'f']).parse().ok())
        .filter(|it| (20..1000).contains(it));
    number.ok_or_else(|| format!("'{name}' is not an architecture, such as sm_80 or native"))
}

/// The option that leaves columns out of the line table, if this source needs it. Clang finds each column by scanning
/// back to the start of the line, which takes quadratic time for generated code that has no line breaks.
pub fn without_columns(source: &[u8]) -> Option<&'static str> {
    const LONG_LINE: usize = 8192;
    source.split(|&byte| byte == b'\n').any(|line| line.len() > LONG_LINE).then_some("-gno-column-info")
}
