//! `keel check`

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, ExitCode};
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use keel_base::findings::{FILE_NAME, Finding, Kind, Severity};
use keel_base::leak_counters::LeakCounters;
use keel_base::spool;

use crate::terminal::{self, ERROR_STYLE, WARNING_STYLE, flag};
use crate::{Outcome, run};
use keel_sys::supervisor::Supervisor;

pub fn command() -> Command {
    let output =
        Arg::new("output").short('o').long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    Command::new("check")
        .about("Runs a program on the CPU, and reports the bugs of its kernels")
        .args([
            flag(
                "bounds",
                "Checks only bounds, lifetimes, alignment and read-only buffers, which is much faster",
            ),
            flag("compare", "Runs each launch without optimisation too, and reports results that differ")
                .conflicts_with("bounds"),
            flag("json", "Writes each finding as one line of JSON"),
            output.help("Writes the findings to a file, and not to stderr"),
        ])
        .args(run::program_arguments())
        .after_help(terminal::examples(&[
            ("keel check -- ./app", "Looks for every kind of bug"),
            ("keel check --bounds --json -o found.json -- ./app", "Quickly, for CI"),
        ]))
}

/// The status is the program's own, unless that is 0 and a kernel has a bug.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut program = run::program(arguments)?;
    let level = ["bounds", "compare"].into_iter().find(|name| arguments.get_flag(name)).unwrap_or("all");
    let output: Box<dyn Write> = match arguments.get_one::<PathBuf>("output") {
        Some(path) => {
            let file =
                File::create(path).map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
            Box::new(anstream::StripStream::new(file))
        }
        None => Box::new(anstream::stderr()),
    };
    let is_json = arguments.get_flag("json");
    let mut printer = Printer { output, is_json, seen: HashSet::new(), errors: 0, failure: None };
    let supervisor = Supervisor::block_signals();
    let folder = tempfile::tempdir().map_err(|cause| format!("cannot make a folder in TMPDIR: {cause}"))?;
    run::enable_checks(&mut program, level, folder.path());
    let status = watch(supervisor, &mut program, folder.path(), &mut printer)
        .map_err(|cause| format!("cannot gather findings in TMPDIR: {cause}"))?;
    match printer.failure {
        Some(cause) => Err(format!("cannot write the findings, so the rest went to stderr: {cause}")),
        None => Ok(status),
    }
}

fn watch(
    supervisor: Supervisor,
    program: &mut process::Command,
    folder: &Path,
    printer: &mut Printer,
) -> io::Result<ExitCode> {
    let counters = LeakCounters::create(folder)?;
    let mut findings = spool::Reader::create(&folder.join(FILE_NAME))?;
    let mut child = match supervisor.start(program) {
        Ok(child) => child,
        Err(cause) => return Ok(run::not_started(program, &cause)),
    };
    let status = loop {
        let status = child.wait_briefly(Duration::from_millis(10))?;
        if status.is_some() {
            findings.close()?;
        }
        for finding in findings.take()? {
            printer.print(&finding)?;
        }
        if let Some(status) = status {
            break status;
        }
    };
    // A program that was killed had no chance to release anything.
    if status.code().is_some() {
        for (kind, count) in counters.live() {
            let (plural, verb) = if count == 1 { ("", "was") } else { ("s", "were") };
            let kind = kind.replace("memobj", "memory object").replace('_', " ");
            let message = format!("{count} {kind}{plural} {verb} never released");
            printer.print(&Finding::new(Kind::Leak, message))?;
        }
    }
    Ok(ExitCode::from(run::status_of(status).max((printer.errors > 0).into())))
}

struct Printer {
    output: Box<dyn Write>,
    is_json: bool,
    /// The findings that were printed already. Several processes may report the same one.
    seen: HashSet<String>,
    errors: usize,
    /// The error that made the printer fall back to stderr.
    failure: Option<io::Error>,
}

impl Printer {
    fn print(&mut self, finding: &Finding) -> io::Result<()> {
        if !self.seen.insert(finding.deduplication_key()) {
            return Ok(());
        }
        self.errors += usize::from(finding.severity == Severity::Error);
        let (word, style) = if finding.severity == Severity::Error {
            ("error", ERROR_STYLE)
        } else {
            ("warning", WARNING_STYLE)
        };
        let text = match self.is_json {
            true => serde_json::to_string(finding)? + "\n",
            false => {
                finding.to_string().replacen(&format!(": {word}:"), &format!(": {style}{word}:{style:#}"), 1)
            }
        };
        if let Err(cause) = self.output.write_all(text.as_bytes()) {
            self.failure.get_or_insert(cause);
            self.output = Box::new(anstream::stderr());
            // If this write fails too, the exit status still reports the failure.
            _ = self.output.write_all(text.as_bytes());
        }
        Ok(())
    }
}
