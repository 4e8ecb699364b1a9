//! `keel doctor` explains why a program sees no device or the wrong one, and how to fix that.

mod diagnosis;
mod installation;
mod loaders;
mod machine;
mod sycl;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use keel_base::findings::printable;
use serde_json::json;

use self::diagnosis::{Diagnosis, Level};
use crate::terminal::{self, ERROR_STYLE, OK_STYLE, WARNING_STYLE};
use crate::{Outcome, loader};

type Diagnostic = fn() -> Vec<Diagnosis>;

const DIAGNOSTICS: [(&str, Diagnostic); 8] = [
    ("installation", installation::parts),
    ("settings", installation::settings),
    ("cache", installation::cache),
    ("loader", loaders::opencl),
    ("drivers", loaders::drivers),
    ("sycl", sycl::allow_list),
    ("gpu", machine::gpus),
    ("kernel", machine::kernels),
];

pub fn command() -> Command {
    Command::new("doctor")
        .about("Says why a program sees no device or the wrong one, and runs a kernel on each")
        .arg(terminal::json_flag())
        .after_help(terminal::examples(&[
            ("keel doctor", "Examines what a program sees in this shell"),
            ("keel run -- keel doctor", "Examines what it sees under keel run"),
        ]))
}

/// The status is 1 if there is an error.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    if let Ok(library) = loader::library() {
        loader::choose(&library);
    }
    let is_json = arguments.get_flag("json");
    let mut all = Vec::new();
    for (topic, examine) in DIAGNOSTICS {
        let progress = terminal::progress(format!("Examining the {topic}"));
        let diagnoses = examine();
        drop(progress);
        if !is_json {
            for diagnosis in &diagnoses {
                show(topic, diagnosis);
            }
        }
        all.extend(diagnoses.into_iter().map(|diagnosis| (topic, diagnosis)));
    }
    if is_json {
        let row = |(topic, it): &(&str, Diagnosis)| json!({"topic": topic, "level": it.level.word(), "finding": it.finding, "remedy": it.remedy});
        terminal::say(all.iter().map(row).collect::<serde_json::Value>());
    }
    Ok(ExitCode::from(u8::from(all.iter().any(|(_, it)| it.level == Level::Error))))
}

fn show(topic: &str, Diagnosis { level, finding, remedy }: &Diagnosis) {
    let style = match level {
        Level::Ok => OK_STYLE,
        Level::Warning => WARNING_STYLE,
        Level::Error => ERROR_STYLE,
    };
    terminal::say(format_args!("{style}{:8}{style:#}{topic:14}{}", level.word(), printable(finding)));
    if let Some(remedy) = remedy {
        terminal::say(format_args!("{:22}{}", "", printable(remedy)));
    }
}
