//! The command line of `clang -cc1`.

use std::ffi::CString;

use keel_abi::language::{self, DEVICE_VERSION, EXTENSIONS, FEATURES};

use crate::options::{CompileOptions, Standard};
use keel_shim::headers::{EMBEDDED_FOLDER, SYSTEM_FOLDER};

/// The path is absolute, so that no folder is searched for it.
pub const DECLARATIONS: &str = "/<keel>/declarations.h";

const FIXED: [&str; 21] = [
    "-triple=spir64-unknown-unknown",
    // Clang emits lifetime markers only when optimising. The optimisation itself is left to the second stage.
    "-O2",
    // Programs rely on both: they read memory as other types than they wrote, and forget a `return`.
    "-relaxed-aliasing",
    "-fno-strict-return",
    "-disable-llvm-passes",
    "-disable-llvm-verifier",
    "-disable-free",
    "-discard-value-names",
    "-fno-ident",
    // The built-in functions are declared on demand, which is fifty times faster than reading opencl-c.h.
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-cl-kernel-arg-info",
    "-debug-info-kind=line-tables-only",
    "-dwarf-version=4",
    "-fdebug-compilation-dir=.",
    // A loop that waits for another work-item must not be assumed to end.
    "-fno-finite-loops",
    // No destructor can run, since a program ends when its memory is freed and no kernel runs then.
    "-fc++-static-destructors=none",
    "-fno-threadsafe-statics",
    "-fno-rtti",
];

/// `source_folder` is searched first for `#include "..."`.
pub fn for_clang(options: &CompileOptions, source_folder: Option<&[u8]>) -> Vec<CString> {
    let mut own: Vec<String> = FIXED.map(String::from).into();
    // Programs were written for compilers that only warned of these.
    own.extend(
        ["incompatible-pointer-types", "int-conversion", "implicit-int"].map(|it| format!("-Wno-error={it}")),
    );
    // Generated code nests deeply.
    own.extend(["-fbracket-depth", "32768", "-ferror-limit", "50"].map(String::from));
    own.extend(
        ["-internal-isystem", SYSTEM_FOLDER, "-include", DECLARATIONS, "-I", EMBEDDED_FOLDER]
            .map(String::from),
    );
    own.extend(standard(options.standard));
    own.extend(capabilities(options.standard));

    let mut arguments: Vec<&[u8]> = own.iter().map(String::as_bytes).collect();
    if let Some(folder) = source_folder {
        arguments.extend([&b"-iquote"[..], if folder.is_empty() { b"." } else { folder }]);
    }
    arguments.extend(options.for_clang.iter().map(Vec::as_slice));
    // Programs expect the working directory to be searched, but it must not hide the folders they name.
    arguments.extend([&b"-I"[..], b"."]);
    arguments
        .into_iter()
        .map(|argument| CString::new(argument).expect("options and paths hold no NUL"))
        .collect()
}

fn standard(standard: Standard) -> Vec<String> {
    let language = if standard.name.starts_with("CLC++") { "-xclcpp" } else { "-xcl" };
    let device = DEVICE_VERSION.major * 100 + DEVICE_VERSION.minor * 10;
    let mut arguments =
        vec![language.into(), format!("-D__OPENCL_VERSION__={device}"), "-DCL_VERSION_3_1=310".into()];
    if standard.version >= 200 {
        // Clang omits this default for C++. A later `-cl-uniform-work-group-size` overrides it.
        arguments.push("-fno-offload-uniform-block".into());
    }
    if standard.version == 310 {
        // Clang lacks 3.1, which only makes some of 3.0's extensions part of the language.
        arguments.extend(
            ["-cl-std=CL3.0", "-U__OPENCL_C_VERSION__", "-D__OPENCL_C_VERSION__=310"].map(String::from),
        );
    } else {
        arguments.push(format!("-cl-std={}", standard.name));
    }
    arguments
}

fn capabilities(standard: Standard) -> Vec<String> {
    let enabled: String = EXTENSIONS.iter().chain(FEATURES).map(|row| format!(",+{}", row.name)).collect();
    let mut arguments = vec![format!("-cl-ext=-all{enabled}")];
    // Clang defines only the macros that it knows, and some only from OpenCL C 2.0 on.
    let features = if standard.version >= 200 { FEATURES } else { &[] };
    arguments.extend(EXTENSIONS.iter().chain(features).map(|row| format!("-D{}=1", row.name)));
    if language::supports("__opencl_c_images") {
        arguments.push("-D__IMAGE_SUPPORT__=1".into());
    }
    if language::supports("__opencl_c_subgroups") {
        // This declares the sub-group functions in every version of the language.
        arguments.push("-D__opencl_subgroup_builtins=1".into());
    }
    arguments
}
