//! Links LLVM statically. Loading it as a shared library would add 30 ms to every cold build, and would leave
//! LLVM out of the build ID by which the cache knows the compiler.

use std::process::Command;

fn llvm_config(arguments: &[&str]) -> String {
    let output = Command::new("llvm-config-22").args(arguments).output();
    let output = output.expect("llvm-config-22 is on the PATH: `make build` installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn main() {
    let folder = llvm_config(&["--libdir"]);
    println!("cargo::rerun-if-changed={folder}/libLLVMCore.a");
    println!("cargo::metadata=libraries={folder}");
    println!("cargo::metadata=headers={}", llvm_config(&["--includedir"]));
    println!("cargo::rustc-link-search=native={folder}");
    for flag in llvm_config(&["--link-static", "--libs"]).split(' ') {
        println!("cargo::rustc-link-lib=static:-bundle={}", flag.trim_start_matches("-l"));
    }
    for library in ["libstdc++.so.6", "libz.so.1", "libzstd.so.1"] {
        println!("cargo::rustc-link-lib=dylib:+verbatim={library}");
    }
}
