//! `keel-compiler`: Keel's compiler, in a process of its own.
//!
//! The driver starts it with a socket as its standard input. It stays running and forks for each job, so that
//! a crash, a hang or memory exhaustion fails only one build. [`keel_worker::pipeline`] is what a job does.

mod job;
mod limits;
mod server;

use std::process::ExitCode;

use crate::limits::Limits;

fn main() -> ExitCode {
    if std::env::args_os().skip(1).eq(["--build-id"]) {
        println!("{}", keel_abi::BUILD_ID);
        return ExitCode::SUCCESS;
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

fn run(limits: Limits) -> Result<(), Box<dyn std::error::Error>> {
    // SAFETY: nothing has been opened yet.
    unsafe { keel_sys::process::detach_from_parent() };
    limits::watch_allocations();
    Ok(keel_sys::deep_stack::run_on(limits.stack_bytes(), move || server::serve(limits))?)
}
