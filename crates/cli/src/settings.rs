//! `keel settings`

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use keel_base::findings::printable;
use keel_base::settings::{Description, TABLE};
use serde_json::{Value, json};

use crate::Outcome;
use crate::terminal::{self, BOLD};

pub fn command() -> Command {
    Command::new("settings")
        .about("Lists the KEEL_* variables, with their values")
        .arg(terminal::json_flag())
        .after_help(terminal::examples(&[(
            "KEEL_THREADS=4 keel settings",
            "Shows that value beside the default",
        )]))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let given =
        |name| std::env::var_os(name).filter(|it| !it.is_empty()).map(|it| it.to_string_lossy().into_owned());
    if arguments.get_flag("json") {
        let row = |it: &Description| json!({"name": it.name, "given": given(it.name), "default": it.default, "help": it.help});
        terminal::say(TABLE.iter().map(row).collect::<Value>());
        return Ok(ExitCode::SUCCESS);
    }
    for Description { name, default, help } in TABLE {
        let value = given(name)
            .map_or(default.to_string(), |it| format!("{} (the default is {default})", printable(&it)));
        terminal::say(format_args!("{BOLD}{name}{BOLD:#}={value}\n    {help}"));
    }
    Ok(ExitCode::SUCCESS)
}
