//! `keel capture`

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use keel_checker::capture::{CLAIM_FILE, RECORDING_FILE};

use crate::{Outcome, run, terminal};
use keel_sys::supervisor::Supervisor;

pub fn command() -> Command {
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    Command::new("capture")
        .about("Runs a program on the CPU, and records one of its launches for `keel replay`")
        .args([
            option("kernel", "TEXT", "Counts only the launches of kernels whose names contain this")
                .default_value(""),
            option("launch", "N", "Which of them to record")
                .default_value("1")
                .value_parser(value_parser!(u32).range(1..)),
            option("output", "FILE", "The file to write")
                .short('o')
                .required(true)
                .value_parser(value_parser!(PathBuf)),
        ])
        .args(run::program_arguments())
        .after_help(terminal::examples(&[(
            "keel capture --kernel Xgemm --launch 2 -o gemm.keel -- ./app",
            "Records the second",
        )]))
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut program = run::program(arguments)?;
    let name: &String = arguments.get_one("kernel").expect("it has a default");
    let number: u32 = *arguments.get_one("launch").expect("it has a default");
    let output: &PathBuf = arguments.get_one("output").expect("it is required");
    let io_error = |cause| format!("cannot write {}: {cause}", output.display());
    let supervisor = Supervisor::block_signals();
    // The folder lies beside the output, so that a large recording need not fit in TMPDIR.
    let folder = tempfile::tempdir_in(std::path::absolute(output).map_err(io_error)?.with_file_name(""))
        .map_err(io_error)?;
    File::create(folder.path().join(keel_base::findings::FILE_NAME)).map_err(io_error)?;
    run::enable_checks(&mut program, "capture", folder.path())
        .env("KEEL_CAPTURE", format!("{name}#{number}"));
    let status = match supervisor.start(&mut program).and_then(|mut child| child.wait()) {
        Ok(status) => status,
        Err(cause) => return Ok(run::not_started(&program, &cause)),
    };
    match fs::read_to_string(folder.path().join(CLAIM_FILE)) {
        // On a full disk the program cannot even write the cause.
        Ok(cause) if cause.is_empty() && !folder.path().join(RECORDING_FILE).exists() => {
            return Err(
                "the launch was not recorded: the disk is full, or the program ended meanwhile".into()
            );
        }
        Ok(cause) if cause.is_empty() => {
            fs::rename(folder.path().join(RECORDING_FILE), output).map_err(io_error)?
        }
        Ok(cause) => return Err(format!("the launch cannot be recorded: {cause}")),
        Err(_) if name.is_empty() => {
            return Err(format!("the program did not come to launch number {number}"));
        }
        Err(_) => {
            return Err(format!(
                "the program did not come to launch number {number} of a kernel named like {name:?}"
            ));
        }
    }
    Ok(ExitCode::from(run::status_of(status)))
}
