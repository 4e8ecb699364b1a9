//! `keel trace`

mod table;
mod timeline;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use keel_base::spool;
use keel_base::trace::Span;

use crate::{Outcome, loader, run, terminal};
use keel_sys::supervisor::Supervisor;

pub fn command() -> Command {
    let output =
        Arg::new("output").short('o').long("output").value_name("FILE").default_value("keel-trace.json");
    Command::new("trace")
        .about("Runs a program, and shows where its time goes")
        .args([
            output.value_parser(value_parser!(PathBuf)).help("The timeline, which Perfetto opens"),
            terminal::flag("json", "Writes the table as one line of JSON"),
        ])
        .args(run::program_arguments())
        .after_help(terminal::examples(&[(
            "keel trace -o run.json -- ./app",
            "Prints the table on stderr at the end",
        )]))
}

/// The status is the program's own.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut program = run::program(arguments)?;
    let output: &PathBuf = arguments.get_one("output").expect("it has a default");
    let cannot_write = |cause| format!("cannot write {}: {cause}", output.display());
    // The output and the spool are created first, so that no long run is lost to a bad path.
    let timeline = File::create(output).map_err(cannot_write)?;
    let supervisor = Supervisor::block_signals();
    let cannot_gather = |cause| format!("cannot gather records in TMPDIR: {cause}");
    let folder = tempfile::tempdir().map_err(cannot_gather)?;
    let path = folder.path().join("records");
    let records = spool::Reader::create(&path).map_err(cannot_gather)?;
    // NVTX's headers load this library, and send it their calls.
    program.env("NVTX_INJECTION64_PATH", loader::library()?);
    let status = match supervisor.start(program.env("KEEL_TRACE", path)).and_then(|mut child| child.wait()) {
        Ok(status) => status,
        Err(cause) => return Ok(run::not_started(&program, &cause)),
    };
    let progress = terminal::progress("Writing the timeline");
    let spans = read(records).map_err(cannot_gather)?;
    // The records are deleted first, since the timeline may need their disk space.
    drop(folder);
    let written = timeline::write(&spans, BufWriter::new(timeline));
    drop(progress);
    let rows = table::rows(&spans);
    let report = match arguments.get_flag("json") {
        true => table::as_json(&rows).to_string(),
        false if spans.is_empty() => "keel: the program made no call to Keel".into(),
        false if written.is_err() => table::as_text(&rows),
        false => format!(
            "{}\nOpen {} in Perfetto, at https://ui.perfetto.dev",
            table::as_text(&rows),
            output.display()
        ),
    };
    _ = writeln!(anstream::stderr(), "{report}");
    written.map_err(cannot_write)?;
    Ok(ExitCode::from(run::status_of(status)))
}

/// Returns the spans, sorted by their start times.
fn read(mut records: spool::Reader) -> io::Result<Vec<Span>> {
    records.close()?;
    let mut spans: Vec<Span> = records.take()?;
    for span in spans.iter_mut().filter(|span| span.name.contains("_Z")) {
        span.name = span.name.split(' ').map(keel_base::names::demangle).collect::<Vec<_>>().join(" ").into();
    }
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    Ok(spans)
}
