//! Runs cases in forked processes, so that one that dies can be named and the rest go on.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, setrlimit, waitpid};

/// The compiler frees nothing, so a process takes only so many.
const BATCH: usize = 100;
const SECONDS_PER_CASE: u32 = 20;
const MEMORY: u64 = 4 << 30;

pub enum Outcome {
    /// One line.
    Said(String),
    Died(ExitStatus),
}

pub fn run(
    count: usize,
    case: impl Fn(usize) -> String,
    mut report: impl FnMut(usize, Outcome) -> io::Result<()>,
) -> io::Result<()> {
    let mut next = 0;
    while next < count {
        let ((reader, writer), end) = (io::pipe()?, count.min(next + BATCH));
        // SAFETY: the process has one thread.
        let child = match unsafe { libc::fork() } {
            0 => serve(next..end, &case, writer),
            pid => Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?,
        };
        drop(writer);
        for line in BufReader::new(reader).lines() {
            report(next, Outcome::Said(line?))?;
            next += 1;
        }
        let status = waitpid(Some(child), WaitOptions::empty())?.map_or(0, |(_, status)| status.as_raw());
        if next < end {
            report(next, Outcome::Died(ExitStatus::from_raw(status)))?;
            next += 1;
        }
    }
    Ok(())
}

fn serve(indices: Range<usize>, case: impl Fn(usize) -> String, mut output: PipeWriter) -> ! {
    setrlimit(Resource::Data, Rlimit { current: Some(MEMORY), maximum: None })
        .expect("a limit can be lowered");
    for index in indices {
        // SAFETY: it only sets a timer, whose signal ends the process.
        unsafe { libc::alarm(SECONDS_PER_CASE) };
        output.write_all((case(index) + "\n").as_bytes()).expect("the parent reads");
    }
    // SAFETY: the parent's buffers and handlers must not run twice.
    unsafe { libc::_exit(0) }
}
