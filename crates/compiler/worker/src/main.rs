//! `keel-compiler`: Keel's compiler, in a process of its own.
//!
//! The driver starts it with a socket as its standard input. It stays running and forks for each job, so that
//! a crash, a hang or memory exhaustion fails only one build. [`keel_worker::pipeline`] is what a job does.
//!
//! With `--clang` or `--clang-for-cuda` as its first argument, it is clang's own command.

mod job;
mod limits;
mod server;

use std::ffi::{CString, OsString};
use std::process::ExitCode;

use crate::limits::Limits;

fn main() -> ExitCode {
    if std::env::args_os().skip(1).eq(["--build-id"]) {
        println!("{}", keel_abi::BUILD_ID);
        return ExitCode::SUCCESS;
    }
    match std::env::args_os().nth(1) {
        Some(first) if first == "--clang" => return run_clang(false),
        Some(first) if first == "--clang-for-cuda" => return run_clang(true),
        _ => {}
    }
    let numbers: Option<Vec<u64>> =
        std::env::args_os().skip(1).map(|word| word.to_str()?.parse().ok()).collect();
    let outcome = match numbers.as_deref() {
        Some(&[keel_abi::BUILD_ID, seconds, mib]) => run(Limits { seconds, mib }),
        Some([_, ..]) => Err("this compiler and the driver come from different builds of Keel".into()),
        _ => Err("only Keel's driver starts this program; to compile a file, use `keel compile`".into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("keel-compiler: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn run_clang(is_cuda: bool) -> ExitCode {
    let word = |it: OsString| CString::new(it.into_encoded_bytes()).expect("an argument has no NUL");
    let arguments: Vec<_> = std::env::args_os().skip(2).map(word).collect();
    if is_cuda {
        keel_clang::accept_nvcc_dialect();
    }
    ExitCode::from(keel_clang::run(&arguments) as u8)
}

fn run(limits: Limits) -> Result<(), Box<dyn std::error::Error>> {
    // SAFETY: nothing has been opened yet.
    unsafe { keel_sys::process::detach_from_parent() };
    limits::watch_allocations();
    Ok(keel_sys::deep_stack::run_on(limits.stack_bytes(), move || server::serve(limits))?)
}
