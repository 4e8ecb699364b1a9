//! `keel nvcc`. Files with device code go to clang, and all else to the host's compiler, which also links.

mod architecture;
mod dependencies;
mod host_flags;
mod job;
mod options;
mod request;

use std::process::ExitCode;

use clap::{ArgMatches, Command};

use self::job::Job;
use self::request::{Phase, Request};
use crate::{Outcome, offload, terminal};
use keel_dialect::{ARCHITECTURES, CUDA_VERSION};

pub fn command() -> Command {
    let examples = [
        ("keel nvcc app.cu -o app", "Needs no GPU, and the result runs on any device"),
        ("keel run --cuda -- make test", "Gives a whole build this compiler, as nvcc"),
    ];
    let help = "Sources, objects, archives and options, as for nvcc";
    offload::command("nvcc", "Compiles and links CUDA programs", help)
        .after_help(terminal::examples(&examples))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let from =
        |variable| options::shell_words(std::env::var_os(variable).unwrap_or_default().as_encoded_bytes());
    let words = [from("NVCC_PREPEND_FLAGS")?, offload::words(arguments), from("NVCC_APPEND_FLAGS")?].concat();
    let request = Request::new(options::split(words)?)?;
    match request.phase {
        Phase::Help => command().print_help().map_err(|cause| cause.to_string())?,
        Phase::Version => terminal::say(version()),
        Phase::List(prefix) => {
            ARCHITECTURES.iter().for_each(|it| terminal::say(format_args!("{prefix}{it}")))
        }
        _ => return offload::outcome(Job::new(request)?.run()),
    }
    Ok(ExitCode::SUCCESS)
}

/// CMake knows the compiler by the words in quotation marks, and build systems read the version from the last line.
fn version() -> String {
    let [major, minor, build] = CUDA_VERSION;
    format!(
        "Keel {}, which is not NVIDIA's software, in the place of \"nvcc: NVIDIA (R) Cuda compiler driver\"\n\
         It follows the documentation of release {major}.{minor}, V{major}.{minor}.{build}",
        env!("CARGO_PKG_VERSION")
    )
}
