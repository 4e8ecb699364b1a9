//! `keel completions`

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::{Outcome, terminal};

pub fn command() -> Command {
    Command::new("completions")
        .about("Prints the script with which a shell completes keel's commands")
        .arg(Arg::new("SHELL").required(true).value_parser(value_parser!(Shell)))
        .after_help(terminal::examples(&[(
            "source <(keel completions bash)",
            "For this shell, or in ~/.bashrc",
        )]))
}

pub fn execute(arguments: &ArgMatches, mut whole: Command) -> Outcome {
    let shell = *arguments.get_one::<Shell>("SHELL").expect("it is required");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole, "keel", &mut script);
    terminal::say(String::from_utf8_lossy(&script));
    Ok(ExitCode::SUCCESS)
}
