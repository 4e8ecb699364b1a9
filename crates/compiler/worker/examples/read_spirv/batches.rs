//! Runs cases in forked processes, so that one that dies can be named and the rest go on.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::ops::Range;
use std::process::ExitStatus;

use keel_sys::{limits, process};

/// The compiler frees nothing, so each process runs only this many cases.
const BATCH: usize = 100;
const SECONDS_PER_CASE: u32 = 20;
const MEMORY: u64 = 4 << 30;

pub enum Outcome {
    /// The case finished, and gave this line.
    Finished(String),
    Died(ExitStatus),
}

pub fn run(
    count: usize,
    case: impl Fn(usize) -> String,
    mut report: impl FnMut(usize, Outcome) -> io::Result<()>,
) -> io::Result<()> {
    let mut next = 0;
    while next < count {
        let (reader, writer) = io::pipe()?;
        let end = count.min(next + BATCH);
        // SAFETY: the process has one thread.
        let Some(child) = unsafe { process::fork() }? else { serve(next..end, &case, writer) };
        drop(writer);
        for line in BufReader::new(reader).lines() {
            report(next, Outcome::Finished(line?))?;
            next += 1;
        }
        let status = child.reap()?;
        if next < end {
            report(next, Outcome::Died(status))?;
            next += 1;
        }
    }
    Ok(())
}

fn serve(indices: Range<usize>, case: impl Fn(usize) -> String, mut output: PipeWriter) -> ! {
    limits::limit_data(MEMORY).expect("a limit can be lowered");
    for index in indices {
        process::end_after(SECONDS_PER_CASE);
        output.write_all((case(index) + "\n").as_bytes()).expect("the parent reads");
    }
    // The parent's buffers and handlers must not run twice.
    process::exit_at_once(0)
}
