//! `keel run`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, ExitCode};

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::{Outcome, loader};

pub fn command() -> Command {
    Command::new("run").about("Runs a program with Keel as its only OpenCL driver").arg(program_argument())
}

pub fn program_argument() -> Arg {
    Arg::new("COMMAND")
        .help("The program and its arguments")
        .required(true)
        .num_args(1..)
        .trailing_var_arg(true)
        .value_parser(value_parser!(OsString))
}

/// Becomes the program, so that its signals and its status are the caller's to see.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut program = program(arguments)?;
    let cause = program.exec();
    Ok(not_started(&program, &cause))
}

/// The program of [`program_argument`], with Keel as its only driver.
pub fn program(arguments: &ArgMatches) -> Result<process::Command, String> {
    let mut words = arguments.get_many::<OsString>("COMMAND").into_iter().flatten();
    let program = words.next().ok_or("there is no command")?;
    loader::offer_keel_alone()?;
    let mut command = process::Command::new(program);
    // The file that DPC++ reads by default allows only Intel's devices.
    const SYCL_SETTINGS: &str = "SYCL_CONFIG_FILE_NAME";
    command.env(SYCL_SETTINGS, std::env::var_os(SYCL_SETTINGS).unwrap_or_default());
    command.args(words);
    Ok(command)
}

/// Says why, and gives the status that a shell would.
pub fn not_started(program: &process::Command, cause: &std::io::Error) -> ExitCode {
    eprintln!("keel: cannot run {}: {cause}", program.get_program().display());
    ExitCode::from(if cause.kind() == ErrorKind::NotFound { 127 } else { 126 })
}

/// For a command that waits for its program. Ctrl-C is then that program's to answer, as in a shell.
pub fn start(program: &mut process::Command) -> std::io::Result<process::Child> {
    let child = program.spawn()?;
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
    Ok(child)
}

pub fn status_of(status: process::ExitStatus) -> u8 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0)) as u8
}
