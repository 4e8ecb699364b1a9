//! The life of a forked job.

use std::error::Error;
use std::io::PipeWriter;

use keel_abi::channel::{Received, Ticket};
use keel_worker::pipeline;
use rustix::process::{Signal, fchdir, set_parent_process_death_signal};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use crate::limits::Limits;
use crate::unix;

/// Answers the ticket's request and ends the process. What the job prints goes to `output`.
pub fn run(ticket: &Ticket, output: &PipeWriter, limits: Limits) -> ! {
    // A panic has printed its message, and must not unwind into the server's loop.
    let status = match std::panic::catch_unwind(|| answer(ticket, output, limits)) {
        Ok(Ok(())) => 0,
        Ok(Err(cause)) => {
            eprintln!("{cause}");
            1
        }
        Err(_) => 101,
    };
    unix::exit(status)
}

fn answer(ticket: &Ticket, output: &PipeWriter, limits: Limits) -> Result<(), Box<dyn Error>> {
    // Two of the three were the control socket.
    dup2_stderr(output).and(dup2_stdout(output)).and(dup2_stdin(output))?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    if let Some(folder) = &ticket.working_directory {
        // A folder that cannot be entered holds no header that the application could read either.
        let _ = fchdir(folder);
    }
    limits.bound_memory()?;
    let Received::Message(request) = ticket.channel.receive()? else { return Ok(()) };
    let reply = pipeline::answer(&postcard::from_bytes(&request)?);
    Ok(ticket.channel.send(&postcard::to_stdvec(&reply)?)?)
}
