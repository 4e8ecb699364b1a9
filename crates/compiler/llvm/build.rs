//! Links LLVM statically. Loading it as a shared library would add 30 ms to every cold build, and would leave
//! LLVM out of the build ID by which the cache knows the compiler.

use std::process::Command;

fn llvm_config(arguments: &[&str]) -> String {
    let output = Command::new("llvm-config-22").args(arguments).output();
    let output = output.expect("llvm-config-22 is on the PATH: `make build` installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// Writes empty initialisers for the unused targets. lld initialises every target that LLVM was built with,
/// which would double the compiler's size.
fn write_stubs(targets: &[&str]) {
    let parts = ["TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"];
    let stub =
        |target, part| format!("#[unsafe(no_mangle)] extern \"C\" fn LLVMInitialize{target}{part}() {{}}\n");
    let code: String = targets.iter().flat_map(|target| parts.map(|part| stub(target, part))).collect();
    let folder = std::env::var("OUT_DIR").expect("cargo sets it");
    std::fs::write(format!("{folder}/unused_targets.rs"), code).expect("the folder is cargo's");
}

fn main() {
    let folder = llvm_config(&["--libdir"]);
    println!("cargo::rerun-if-changed={folder}/libLLVMCore.a");
    println!("cargo::metadata=libraries={folder}");
    let headers = llvm_config(&["--includedir"]);
    println!("cargo::metadata=headers={headers}");
    println!("cargo::rerun-if-changed=cpp");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &headers, "-fno-exceptions"])
        .define("NDEBUG", None)
        .debug(false)
        .file("cpp/phis.cpp")
        .compile("keel-llvm-extras");
    println!("cargo::rustc-link-search=native={folder}");
    let built = llvm_config(&["--targets-built"]);
    let unused: Vec<_> =
        built.split(' ').filter(|target| !["X86", "NVPTX", "SPIRV"].contains(target)).collect();
    for archive in
        llvm_config(&["--link-static", "--libs"]).split(' ').map(|flag| flag.trim_start_matches("-l"))
    {
        // LLVM's JIT is not used, and it defines the same symbols for debuggers as `keel-sys` does.
        let is_jit = archive.starts_with("LLVMOrc");
        if !is_jit && !unused.iter().any(|target| archive.starts_with(&format!("LLVM{target}"))) {
            println!("cargo::rustc-link-lib=static:-bundle={archive}");
        }
    }
    write_stubs(&unused);
    // A Python wheel may rely on the system's libstdc++ and zlib, but not on zstd.
    println!("cargo::rustc-link-lib=static:-bundle=zstd");
    for library in ["libstdc++.so.6", "libz.so.1"] {
        println!("cargo::rustc-link-lib=dylib:+verbatim={library}");
    }
}
