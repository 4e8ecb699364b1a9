//! The warm process: forks a job for each ticket, and watches over the jobs.

use std::io::{self, PipeReader, Read};
use std::time::{Duration, Instant};

use keel_abi::channel::{Channel, Ticket};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use crate::limits::Limits;
use crate::{job, unix};

/// How much of what a job printed is kept for its obituary.
const OUTPUT_BYTES: usize = 8192;

struct Job {
    pid: Pid,
    channel: Channel,
    /// The job's stdout and stderr. It closes when the job ends.
    output: PipeReader,
    printed: Vec<u8>,
    /// `None` once the job was killed for passing it.
    deadline: Option<Instant>,
}

/// Serves until the driver closes the control socket. The jobs then die with their parent.
pub fn serve(limits: Limits) -> io::Result<()> {
    let control = Channel::from(rustix::stdio::stdin().try_clone_to_owned()?);
    let mut jobs: Vec<Job> = Vec::new();
    loop {
        let mut ready = wait(&control, &jobs)?.into_iter();
        jobs.retain_mut(|job| job.attend(ready.next() == Some(true), limits));
        if ready.next() != Some(true) {
            continue;
        }
        let Some(ticket) = control.receive_ticket()? else { unix::exit(0) };
        match io::pipe().and_then(|pipe| Ok((pipe, unix::fork()?))) {
            Ok(((output, _), Some(pid))) => {
                let deadline = Some(Instant::now() + Duration::from_secs(limits.seconds));
                jobs.push(Job { pid, channel: ticket.channel, output, printed: Vec::new(), deadline });
            }
            Ok(((_, output), None)) => {
                drop((control, jobs));
                job::run(&ticket, &output, limits)
            }
            Err(cause) => refuse(&ticket, &cause),
        }
    }
}

/// Sleeps until there is news or a deadline. Tells whether each job, and then the control socket, has news.
fn wait(control: &Channel, jobs: &[Job]) -> io::Result<Vec<bool>> {
    let outputs = jobs.iter().map(|job| PollFd::new(&job.output, PollFlags::IN));
    let mut sources: Vec<_> = outputs.chain([PollFd::new(control, PollFlags::IN)]).collect();
    let deadline = jobs.iter().filter_map(|job| job.deadline).min();
    let timeout = deadline.and_then(|deadline| Timespec::try_from(deadline - Instant::now()).ok());
    retry_on_intr(|| poll(&mut sources, timeout.as_ref()))?;
    Ok(sources.iter().map(|source| !source.revents().is_empty()).collect())
}

fn refuse(ticket: &Ticket, cause: &io::Error) {
    // The driver may have given up already.
    let _ = ticket.channel.send_obituary(&format!("the compiler cannot start a job: {cause}"));
    ticket.channel.hang_up();
}

impl Job {
    /// Returns whether the job still runs.
    fn attend(&mut self, has_news: bool, limits: Limits) -> bool {
        if has_news {
            let mut bytes = [0; 4096];
            let Ok(length @ 1..) = self.output.read(&mut bytes) else {
                self.bury(limits);
                return false;
            };
            self.printed.extend_from_slice(&bytes[..length]);
            self.printed.truncate(OUTPUT_BYTES);
        }
        if self.deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() {
            // It fails only for a job that has just ended.
            let _ = kill_process(self.pid, Signal::KILL);
        }
        true
    }

    fn bury(&self, limits: Limits) {
        let cause = match retry_on_intr(|| waitpid(Some(self.pid), WaitOptions::empty())) {
            _ if self.deadline.is_none() => Some(limits.time_obituary()),
            Ok(ended) => ended.and_then(|(_, status)| limits.obituary(status)),
            Err(cause) => Some(format!("the compiler lost a job: {cause}")),
        };
        if let Some(cause) = cause {
            let obituary = format!("{cause}\n{}", String::from_utf8_lossy(&self.printed).trim());
            // The driver may have given up already.
            let _ = self.channel.send_obituary(obituary.trim_end());
        }
        self.channel.hang_up();
    }
}
