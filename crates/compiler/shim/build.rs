//! Compiles the C++ against the LLVM that `llvm-sys` found.

use std::process::Command;

fn llvm_config(flag: &str) -> String {
    let program = std::env::var("DEP_LLVM_22_CONFIG_PATH").expect("llvm-sys found llvm-config");
    let output = Command::new(program).arg(flag).output().expect("llvm-config runs");
    String::from_utf8(output.stdout).expect("llvm-config prints UTF-8").trim().to_owned()
}

fn main() {
    let libraries = llvm_config("--libdir");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &llvm_config("--includedir"), "-fno-exceptions", "-fvisibility-inlines-hidden"])
        .define("NDEBUG", None)
        // The headers take long enough as it is, and none of this code is hot.
        .opt_level(1)
        .debug(false)
        .file("cpp/shim.cpp")
        .compile("keel-shim");
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rustc-env=CLANG_HEADERS={libraries}/clang/22/include");
    println!("cargo::rustc-link-search=native={libraries}");
    for archive in ["lldELF", "lldCommon"] {
        println!("cargo::rustc-link-lib=static:-bundle={archive}");
    }
    for library in ["libclang-cpp.so.22.1", "libz.so.1", "libzstd.so.1"] {
        println!("cargo::rustc-link-lib=dylib:+verbatim={library}");
    }
}
