//! The `keel` command.

mod cache;
mod capture;
mod check;
mod compile;
mod completions;
mod doctor;
mod hipcc;
mod info;
mod loader;
mod nvcc;
mod offload;
mod opencl;
mod replay;
mod run;
mod settings;
mod terminal;
mod toolkit;
mod trace;

use std::process::ExitCode;

use clap::{ArgMatches, Command};

/// The result of a subcommand: its exit status, or an error message for the user.
type Outcome = Result<ExitCode, String>;

struct Subcommand {
    command: fn() -> Command,
    execute: fn(&ArgMatches) -> Outcome,
}

const SUBCOMMANDS: [Subcommand; 13] = [
    Subcommand { command: run::command, execute: run::execute },
    Subcommand { command: info::command, execute: info::execute },
    Subcommand { command: doctor::command, execute: doctor::execute },
    Subcommand { command: trace::command, execute: trace::execute },
    Subcommand { command: check::command, execute: check::execute },
    Subcommand { command: capture::command, execute: capture::execute },
    Subcommand { command: replay::command, execute: replay::execute },
    Subcommand { command: compile::command, execute: compile::execute },
    Subcommand { command: nvcc::command, execute: nvcc::execute },
    Subcommand { command: hipcc::command, execute: hipcc::execute },
    Subcommand { command: cache::command, execute: cache::execute },
    Subcommand { command: settings::command, execute: settings::execute },
    Subcommand {
        command: completions::command,
        execute: |arguments| completions::execute(arguments, command()),
    },
];

fn command() -> Command {
    let examples = [
        ("keel doctor", "Sees that all is well"),
        ("keel run -- python3 train.py", "Runs a program on Keel"),
        ("keel nvcc app.cu -o app", "Compiles CUDA, as `keel hipcc` does HIP"),
        ("keel help trace", "Tells more of one command"),
    ];
    Command::new("keel")
        .about("Runs OpenCL, SYCL, HIP, CUDA and Level Zero programs on the CPU and on NVIDIA's GPUs")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(SUBCOMMANDS.iter().map(|it| (it.command)()))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(terminal::examples(&examples))
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    let (name, arguments) = matches.subcommand().expect("one is required");
    let settings = keel_base::settings::get();
    if !settings.problems.is_empty() {
        if settings.warn && name != "doctor" {
            settings.problems.iter().for_each(terminal::warn);
        }
        // SAFETY: there is no other thread yet.
        unsafe { std::env::set_var("KEEL_WARN", "0") };
    }
    let Subcommand { execute, .. } =
        SUBCOMMANDS.iter().find(|it| (it.command)().get_name() == name).expect("clap found it");
    execute(arguments).unwrap_or_else(|cause| {
        terminal::fail(cause);
        ExitCode::FAILURE
    })
}
