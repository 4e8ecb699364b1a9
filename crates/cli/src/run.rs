//! `keel run`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::process::{self, ExitCode};

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::{Outcome, loader};

pub fn command() -> Command {
    Command::new("run").about("Runs a program with Keel as its only OpenCL driver").arg(
        Arg::new("COMMAND")
            .help("The program and its arguments")
            .required(true)
            .num_args(1..)
            .trailing_var_arg(true)
            .value_parser(value_parser!(OsString)),
    )
}

/// Becomes the program, so that its signals and its status are the caller's to see.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut words = arguments.get_many::<OsString>("COMMAND").into_iter().flatten();
    let program = words.next().ok_or("there is no command")?;
    loader::offer_keel_alone()?;
    let mut command = process::Command::new(program);
    // The file that DPC++ reads by default allows only Intel's devices.
    const SYCL_SETTINGS: &str = "SYCL_CONFIG_FILE_NAME";
    command.env(SYCL_SETTINGS, std::env::var_os(SYCL_SETTINGS).unwrap_or_default());
    let cause = command.args(words).exec();
    eprintln!("keel: cannot run {}: {cause}", program.display());
    // As a shell does.
    Ok(ExitCode::from(if cause.kind() == ErrorKind::NotFound { 127 } else { 126 }))
}
