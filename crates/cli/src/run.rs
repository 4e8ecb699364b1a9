//! `keel run`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{self, ExitCode};

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::toolkit::Toolkit;
use crate::{Outcome, loader, terminal};

pub fn command() -> Command {
    Command::new("run")
        .about("Runs a program with Keel as its only OpenCL and Level Zero driver")
        .args(program_arguments())
        .after_help(terminal::examples(&[
            ("keel run -- python3 train.py --epochs 3", "All after the -- is the program's"),
            ("KEEL_DEVICES=cpu keel run -- ./app", "Hides the GPUs"),
            ("keel run --cpu-as-gpu -- ./app", "For a program that takes nothing but a GPU"),
            ("keel run --cuda -- cmake -B build", "Builds a CUDA project with Keel's toolkit"),
        ]))
}

pub fn program_arguments() -> [Arg; 5] {
    let cpu_as_gpu = terminal::flag(
        "cpu-as-gpu",
        "Makes the CPU device report the GPU type, which DPC++ needs of a Level Zero driver",
    );
    let as_intel_gpu = terminal::flag(
        "as-intel-gpu",
        "Makes every device pose as a GPU of Intel's, which DPC++ needs for ESIMD",
    );
    let command = Arg::new("COMMAND")
        .help("The program and its arguments")
        .required(true)
        .num_args(1..)
        .trailing_var_arg(true)
        .value_parser(value_parser!(OsString));
    let cuda =
        terminal::flag("cuda", "Puts Keel's CUDA toolkit, with its nvcc and its libcuda, first on the paths");
    let hip = terminal::flag("hip", "The same for Keel's HIP toolkit, with its hipcc");
    [cpu_as_gpu, as_intel_gpu, cuda, hip, command]
}

/// Replaces this process with the program, so that the caller sees its signals and its exit status.
pub fn execute(arguments: &ArgMatches) -> Outcome {
    let mut program = program(arguments)?;
    let cause = keel_sys::process::replace_with(&mut program);
    Ok(not_started(&program, &cause))
}

/// Returns the program that [`program_arguments`] names, with Keel as its only driver.
pub fn program(arguments: &ArgMatches) -> Result<process::Command, String> {
    let mut words = arguments.get_many::<OsString>("COMMAND").into_iter().flatten();
    let program = words.next().ok_or("there is no command")?;
    loader::offer_keel_alone()?;
    let mut command = process::Command::new(program);
    let mut unless_set = |name, value: &str| {
        command.env(name, std::env::var_os(name).unwrap_or(value.into()));
    };
    // The file that DPC++ reads by default allows only Intel's devices.
    unless_set("SYCL_CONFIG_FILE_NAME", "");
    let disguises = [("cpu-as-gpu", "KEEL_CPU_AS_GPU"), ("as-intel-gpu", "KEEL_AS_INTEL_GPU")];
    let settings: Vec<_> =
        disguises.iter().filter(|it| arguments.get_flag(it.0)).map(|it| (it.1, "1")).collect();
    if !settings.is_empty() {
        // Through Level Zero, DPC++ would otherwise copy its buffers within the host's memory.
        unless_set("SYCL_USM_HOSTPTR_IMPORT", "1");
    }
    command.envs(settings);
    for (flag, toolkit) in [("hip", Toolkit::Hip), ("cuda", Toolkit::Cuda)] {
        if arguments.get_flag(flag) {
            toolkit.offer_to(&mut command)?;
        }
    }
    command.args(words);
    Ok(command)
}

/// Turns on checking or capture of the program's kernels. The results go to `folder`.
pub fn enable_checks<'a>(
    program: &'a mut process::Command,
    check: &str,
    folder: &Path,
) -> &'a mut process::Command {
    // A binary from PyOpenCL's own cache would lack its source.
    program.env("KEEL_CHECK", check).env("KEEL_FINDINGS", folder).env("PYOPENCL_NO_CACHE", "1")
}

/// Prints why the program did not start, and returns the status that a shell would.
pub fn not_started(program: &process::Command, cause: &std::io::Error) -> ExitCode {
    terminal::fail(format_args!("cannot run {}: {cause}", program.get_program().display()));
    ExitCode::from(if cause.kind() == ErrorKind::NotFound { 127 } else { 126 })
}

pub fn status_of(status: process::ExitStatus) -> u8 {
    status.code().unwrap_or_else(|| 128 + keel_sys::process::ending_signal(status).unwrap_or(0)) as u8
}
