//! How `libkeel.so` is linked.

use std::path::Path;

/// `scripts/list-startup-functions` writes this.
const STARTUP_FUNCTIONS: &str = include_str!("startup-functions.txt");

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=startup-functions.txt");
    // Keel's threads and signal handler outlive any `dlclose`.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    // The loader exports the same names, and must not capture the driver's own references to them.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-Bsymbolic");
    // Loading libgcc_s would be a tenth of a C program's start. Only the driver's own panics unwind its frames.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");

    // Most of a start is page faults, so the code that it runs lies together.
    let sections: String = STARTUP_FUNCTIONS.lines().map(|name| format!(".text*.{name}* ")).collect();
    let script = Path::new(&std::env::var_os("OUT_DIR").expect("Cargo sets it")).join("startup.ld");
    std::fs::write(
        &script,
        format!("SECTIONS {{ .text.startup : {{ *({sections}) }} }} INSERT BEFORE .text;"),
    )?;
    println!("cargo::rustc-link-arg-cdylib=-T{}", script.display());
    Ok(())
}
