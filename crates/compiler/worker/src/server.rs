//! The fork server: it forks a child for each job, and supervises those children.

use std::io::{self, PipeReader, Read};
use std::time::{Duration, Instant};

use keel_sys::channel::{Channel, JobHandle};
use keel_sys::process::{self, Child};

use crate::job;
use crate::limits::Limits;

/// How much of what a job printed is kept for its crash report.
const OUTPUT_BYTES: usize = 8192;

struct Job {
    child: Child,
    channel: Channel,
    /// The job's stdout and stderr. It closes when the job ends.
    output: PipeReader,
    printed: Vec<u8>,
    /// This is `None` once the job has been killed for missing its deadline.
    deadline: Option<Instant>,
}

/// Serves until the driver closes the control socket. The jobs then die with their parent.
pub fn serve(limits: Limits) -> io::Result<()> {
    let control = Channel::of_standard_input()?;
    let mut jobs: Vec<Job> = Vec::new();
    loop {
        let outputs: Vec<_> = jobs.iter().map(|job| &job.output).collect();
        let deadline = jobs.iter().filter_map(|job| job.deadline).min();
        let time_left = deadline.map(|deadline| deadline - Instant::now());
        let mut has_input = process::wait_for_input(&outputs, &control, time_left)?.into_iter();
        jobs.retain_mut(|job| job.poll(has_input.next() == Some(true), limits));
        if has_input.next() != Some(true) {
            continue;
        }
        let Some(handle) = control.receive_job()? else { process::exit_at_once(0) };
        // SAFETY: the only other thread waits to join this one, and holds no lock.
        match io::pipe().and_then(|pipe| Ok((pipe, unsafe { process::fork() }?))) {
            Ok(((output, _), Some(child))) => {
                let deadline = Some(Instant::now() + Duration::from_secs(limits.seconds));
                jobs.push(Job { child, channel: handle.channel, output, printed: Vec::new(), deadline });
            }
            Ok(((_, output), None)) => {
                drop((control, jobs));
                job::run(&handle, &output, limits)
            }
            Err(cause) => refuse(&handle, &cause),
        }
    }
}

fn refuse(handle: &JobHandle, cause: &io::Error) {
    // The driver may have given up already.
    let _ = handle.channel.send_crash_report(&format!("the compiler cannot start a job: {cause}"));
    handle.channel.hang_up();
}

impl Job {
    /// Returns whether the job still runs.
    fn poll(&mut self, has_output: bool, limits: Limits) -> bool {
        if has_output {
            let mut bytes = [0; 4096];
            let Ok(length @ 1..) = self.output.read(&mut bytes) else {
                self.reap(limits);
                return false;
            };
            self.printed.extend_from_slice(&bytes[..length]);
            self.printed.truncate(OUTPUT_BYTES);
        }
        if self.deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() {
            self.child.kill();
        }
        true
    }

    fn reap(&self, limits: Limits) {
        let cause = match self.child.reap() {
            _ if self.deadline.is_none() => Some(limits.timeout_report()),
            Ok(status) => limits.crash_report(status),
            Err(cause) => Some(format!("the compiler lost a job: {cause}")),
        };
        if let Some(cause) = cause {
            let report = format!("{cause}\n{}", String::from_utf8_lossy(&self.printed).trim());
            // The driver may have given up already.
            let _ = self.channel.send_crash_report(report.trim_end());
        }
        self.channel.hang_up();
    }
}
