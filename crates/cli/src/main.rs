//! The `keel` command.

mod capture;
mod check;
mod compile;
mod hipcc;
mod info;
mod loader;
mod opencl;
mod replay;
mod run;

use std::fmt::Write;
use std::process::ExitCode;

use clap::Command;
use keel_base::settings;

/// The error is a sentence for the user.
type Outcome = Result<ExitCode, String>;

fn main() -> ExitCode {
    let matches = Command::new("keel")
        .about(
            "Runs and checks programs on Keel, describes its devices, and compiles kernels and HIP programs",
        )
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands([run::command(), info::command(), compile::command(), hipcc::command()])
        .subcommands([check::command(), capture::command(), replay::command()])
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(settings_help())
        .get_matches();
    for problem in &settings::get().problems {
        eprintln!("keel: {problem}, so it is ignored");
    }
    let outcome = match matches.subcommand() {
        Some(("run", arguments)) => run::execute(arguments),
        Some(("capture", arguments)) => capture::execute(arguments),
        Some(("replay", arguments)) => replay::execute(arguments),
        Some(("check", arguments)) => check::execute(arguments),
        Some(("compile", arguments)) => compile::execute(arguments),
        Some(("hipcc", arguments)) => hipcc::execute(arguments),
        _ => info::execute(),
    };
    outcome.unwrap_or_else(|cause| {
        eprintln!("keel: {cause}");
        ExitCode::FAILURE
    })
}

fn settings_help() -> String {
    settings::TABLE.iter().fold("Settings, with their defaults:".to_owned(), |mut help, setting| {
        let _ = write!(help, "\n  {}={}\n      {}", setting.name, setting.default, setting.help);
        help
    })
}
