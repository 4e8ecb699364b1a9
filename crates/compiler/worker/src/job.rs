//! The life of a forked job.

use std::error::Error;
use std::io::PipeWriter;

use keel_sys::channel::{JobHandle, Received};
use keel_sys::process;
use keel_worker::pipeline;

use crate::limits::Limits;

/// Answers the job's request and ends the process. What the job prints goes to `output`.
pub fn run(job: &JobHandle, output: &PipeWriter, limits: Limits) -> ! {
    // A panic has printed its message, and must not unwind into the server's loop.
    let status = match std::panic::catch_unwind(|| answer(job, output, limits)) {
        Ok(Ok(())) => 0,
        Ok(Err(cause)) => {
            eprintln!("{cause}");
            1
        }
        Err(_) => 101,
    };
    // LLVM's destructors take longer than a small job.
    process::exit_at_once(status)
}

fn answer(job: &JobHandle, output: &PipeWriter, limits: Limits) -> Result<(), Box<dyn Error>> {
    // Two of the three standard streams were the control socket.
    process::redirect_standard_streams(output)?;
    process::end_with_parent()?;
    job.enter_working_directory();
    limits.bound_memory()?;
    let Received::Message(request) = job.channel.receive()? else { return Ok(()) };
    let reply = pipeline::answer(&postcard::from_bytes(&request)?);
    Ok(job.channel.send(&postcard::to_stdvec(&reply)?)?)
}
