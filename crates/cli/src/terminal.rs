//! The command's output. Colour and progress appear only on a terminal.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use clap::{Arg, ArgAction};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const BOLD: Style = Style::new().bold();
pub const OK_STYLE: Style = AnsiColor::Green.on_default().bold();
pub const WARNING_STYLE: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR_STYLE: Style = AnsiColor::Red.on_default().bold();

/// Prints a line to stdout. Errors are ignored, since a reader such as `head` may close the pipe early.
pub fn say(text: impl Display) {
    _ = writeln!(anstream::stdout(), "{text}");
}

pub fn warn(message: impl Display) {
    _ = writeln!(anstream::stderr(), "keel: {WARNING_STYLE}warning:{WARNING_STYLE:#} {message}");
}

pub fn fail(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{ERROR_STYLE}keel:{ERROR_STYLE:#} {message}");
}

/// Shows a spinner on stderr until it is dropped. It has a thread, so the environment must not change meanwhile.
pub fn progress(doing: impl Into<String>) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style).with_message(doing.into());
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub fn json_flag() -> Arg {
    flag("json", "Answers in JSON")
}

/// Formats example commands and their descriptions for the end of a help text.
pub fn examples(rows: &[(&str, &str)]) -> String {
    let heading = BOLD.underline();
    let width = rows.iter().map(|it| it.0.len()).max().unwrap_or(0);
    let rows: String =
        rows.iter().map(|(command, effect)| format!("\n  {command:width$}  {effect}")).collect();
    format!("{heading}Examples:{heading:#}{rows}")
}
