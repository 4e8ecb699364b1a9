//! `keel doctor`: why a program sees no device or the wrong one, and how to mend it.

mod installation;
mod loaders;
mod machine;
mod sycl;
mod verdict;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
use keel_base::findings::printable;
use serde_json::json;

use self::verdict::{Level, Verdict};
use crate::terminal::{self, BAD, DOUBTFUL, GOOD};
use crate::{Outcome, loader};

type Examination = fn() -> Vec<Verdict>;

const EXAMINATIONS: [(&str, Examination); 8] = [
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
    for (topic, examine) in EXAMINATIONS {
        let progress = terminal::progress(format!("Examining the {topic}"));
        let verdicts = examine();
        drop(progress);
        verdicts.iter().filter(|_| !is_json).for_each(|verdict| show(topic, verdict));
        all.extend(verdicts.into_iter().map(|verdict| (topic, verdict)));
    }
    if is_json {
        let row = |(topic, it): &(&str, Verdict)| json!({"topic": topic, "level": it.level.word(), "finding": it.finding, "remedy": it.remedy});
        terminal::say(all.iter().map(row).collect::<serde_json::Value>());
    }
    Ok(ExitCode::from(u8::from(all.iter().any(|(_, it)| it.level == Level::Error))))
}

fn show(topic: &str, Verdict { level, finding, remedy }: &Verdict) {
    let style = match level {
        Level::Fine => GOOD,
        Level::Warning => DOUBTFUL,
        Level::Error => BAD,
    };
    terminal::say(format_args!("{style}{:8}{style:#}{topic:14}{}", level.word(), printable(finding)));
    remedy.iter().for_each(|remedy| terminal::say(format_args!("{:22}{}", "", printable(remedy))));
}
