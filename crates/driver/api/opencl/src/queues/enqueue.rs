//! What all `clEnqueue*` calls share: the wait list, the event and the wait. Also markers and barriers.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::Submission;
use keel_core::error::Result;
use opencl_sys::*;

use crate::common::handle::Handle;
use crate::common::pointers::{In, InList, Out};
use crate::queues::event::{self, Event, Events};
use crate::queues::queue::Queue;

/// A validated command that is not yet submitted. The stub of a call that returns one takes the wait list and the
/// event, and submits it.
pub struct PendingCommand<'a> {
    queue: Arc<Queue>,
    kind: cl_command_type,
    step: Submission<'a>,
    blocks: bool,
}

pub type Enqueued = Result<PendingCommand<'static>>;

impl<'a> PendingCommand<'a> {
    pub fn new(queue: Arc<Queue>, kind: cl_command_type, step: Submission<'a>) -> Self {
        Self { queue, kind, step, blocks: false }
    }

    pub fn run(queue: Arc<Queue>, kind: cl_command_type, command: Command) -> Self {
        Self::new(queue, kind, Submission::Run(Arc::new(command)))
    }

    /// A command that has nothing to do but to keep its place in the queue.
    pub fn no_op(queue: Arc<Queue>, kind: cl_command_type) -> Self {
        let command = Command::new(queue.target());
        Self::run(queue, kind, command)
    }

    /// Returns the command, for a command-buffer to keep. A marker or a barrier has none.
    pub fn into_command(self) -> Option<Arc<Command>> {
        if let Submission::Run(command) = self.step { Some(command) } else { None }
    }

    pub fn blocking(self, blocking: cl_bool) -> Self {
        Self { blocks: blocking != CL_FALSE, ..self }
    }

    pub fn submit(self, count: u32, list: In<Handle<Event>>, event: Out<Handle<Event>>) -> Result {
        let after = wait_list(&self.queue, count, list)?;
        self.submit_after(&after, Some(event))
    }

    pub fn submit_after(self, after: &Events, event: Option<Out<Handle<Event>>>) -> Result {
        self.queue.target().ready()?;
        let submitted = self.queue.core.submit(self.step, after);
        if self.blocks {
            event::wait_for(std::slice::from_ref(&submitted))?;
        }
        if let Some(event) = event.filter(|event| !event.is_null()) {
            event.write(Event::of_command(self.queue, self.kind, submitted));
        }
        Ok(())
    }
}

pub fn wait_list(queue: &Queue, count: u32, list: In<Handle<Event>>) -> Result<Events> {
    if count == 0 && list.is_null() {
        return Ok(Events::new());
    }
    let name = "event_wait_list";
    let code = CL_INVALID_EVENT_WAIT_LIST;
    event::resolve(&list.optional_list(count, name, code)?, &queue.context, name, code)
}

pub fn marker(queue: Handle<Queue>) -> Enqueued {
    Ok(PendingCommand::new(queue.get()?, CL_COMMAND_MARKER, Submission::Marker))
}

pub fn barrier(queue: Handle<Queue>) -> Enqueued {
    Ok(PendingCommand::new(queue.get()?, CL_COMMAND_BARRIER, Submission::Barrier))
}

pub fn legacy_marker(queue: Handle<Queue>, event: Out<Handle<Event>>) -> Result {
    marker(queue)?.submit_after(&Events::new(), Some(event.required("event")?))
}

pub fn legacy_barrier(queue: Handle<Queue>) -> Result {
    barrier(queue)?.submit_after(&Events::new(), None)
}

pub fn wait_for_events(queue: Handle<Queue>, count: u32, list: In<Handle<Event>>) -> Result {
    let pending = barrier(queue)?;
    let after = event::resolve(
        &list.list(count, "event_list")?,
        &pending.queue.context,
        "event_list",
        CL_INVALID_EVENT,
    )?;
    pending.submit_after(&after, None)
}
