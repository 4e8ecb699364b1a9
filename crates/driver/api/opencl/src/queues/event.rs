//! Events and user events.

use std::sync::Arc;

use keel_core::error::{Error, Result};
use keel_core::schedule::event::{self, Status};
use keel_core::schedule::timing::Moment;
use keel_core::{bail, require};
use keel_ffi::stubs::Protocol;
use keel_platform::root;
use opencl_sys::*;
use smallvec::SmallVec;

use crate::common::errors::{ErrorCallback, OpenCl, required_callback};
use crate::common::handle::{Created, Handle, Id, Object, created, publish};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList};
use crate::devices::context::Context;
use crate::queues::queue::Queue;

pub struct Event {
    id: Id<Self>,
    core: Arc<event::Event>,
    source: Source,
}

enum Source {
    User(Arc<Context>),
    Command(Arc<Queue>, cl_command_type),
}

impl Object for Event {
    const INVALID: cl_int = CL_INVALID_EVENT;
    const NAME: &'static str = "event";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.context().error_callback()
    }
}

impl Event {
    pub fn of_command(queue: Arc<Queue>, kind: cl_command_type, core: Arc<event::Event>) -> Handle<Self> {
        publish(Self { id: Id::new(), core, source: Source::Command(queue, kind) })
    }

    fn context(&self) -> &Arc<Context> {
        match &self.source {
            Source::User(context) => context,
            Source::Command(queue, _) => &queue.context,
        }
    }

    /// Returns the status as OpenCL numbers it. The first caller to see a failure passes its message to the
    /// context's callback.
    fn status(&self) -> cl_int {
        match self.core.status() {
            Status::Queued => CL_QUEUED,
            Status::Submitted => CL_SUBMITTED,
            Status::Running => CL_RUNNING,
            Status::Complete | Status::Failed => self.core.report().map_or(CL_COMPLETE, |report| {
                if report.is_first_report
                    && let Some(error_callback) = self.error_callback()
                {
                    error_callback.call(&report.error.message);
                }
                if report.inherited {
                    CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                } else {
                    OpenCl::code(report.error.cause)
                }
            }),
        }
    }
}

pub type Events = SmallVec<[Arc<event::Event>; 2]>;

/// Resolves a list of events, which must all belong to `context`. `invalid` is the code for a bad handle.
pub fn resolve(handles: &[Handle<Event>], context: &Context, name: &str, invalid: cl_int) -> Result<Events> {
    let resolved = handles.iter().enumerate().map(|(index, handle)| {
        let name = format_args!("{name}[{index}]");
        let event = handle.named(&name).map_err(|error| error.with_cause(invalid))?;
        context.check_same(event.context(), &name)?;
        Ok(event.core.clone())
    });
    resolved.collect()
}

/// Waits for all the events, and fails if one of them did.
pub fn wait_for(events: &[Arc<event::Event>]) -> Result {
    events.iter().for_each(|event| event.wait());
    // Each failure counts as reported, although only the first is named.
    let reports: Vec<_> = events.iter().filter_map(|event| event.report()).collect();
    match reports.first() {
        Some(report) if report.inherited => {
            bail!(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an earlier command failed: {}", report.error)
        }
        Some(report) => bail!(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "{}", report.error),
        None => Ok(()),
    }
}

pub fn wait(count: u32, list: In<Handle<Event>>) -> Result {
    let handles = list.list(count, "event_list")?;
    let first = handles[0].named(&"event_list[0]")?;
    let outcome =
        resolve(&handles, first.context(), "event_list", CL_INVALID_EVENT).and_then(|it| wait_for(&it));
    // This call's first argument is not an object, so its stub cannot find the error callback.
    if let Err(error) = &outcome
        && let Some(error_callback) = first.error_callback()
    {
        error_callback.call(&format!("clWaitForEvents: {}", error.message));
    }
    outcome
}

pub fn create_user(context: Handle<Context>) -> Result<Created> {
    created(Event { source: Source::User(context.get()?), core: event::Event::gate(), id: Id::new() })
}

pub fn set_status(event: Handle<Event>, status: cl_int) -> Result {
    let event = event.get()?;
    let Source::User(context) = &event.source else {
        bail!(CL_INVALID_EVENT, "event is a command's, and no user event")
    };
    require!(
        status <= CL_COMPLETE,
        CL_INVALID_VALUE,
        "execution_status is {status}, and must be CL_COMPLETE or negative"
    );
    let outcome = match status {
        CL_COMPLETE => Ok(()),
        _ => Err(Error::new(status, format!("a user event was set to {status}"))),
    };
    require!(event.core.open(outcome), CL_INVALID_OPERATION, "the status of event has been set before");
    context.devices.iter().for_each(|device| device.core().flush());
    Ok(())
}

pub fn set_callback(
    event: Handle<Event>,
    awaited: cl_int,
    callback: Option<extern "C" fn(Handle<Event>, cl_int, usize)>,
    user_data: usize,
) -> Result {
    let event = event.get()?;
    let callback = required_callback(callback)?;
    let status = match awaited {
        CL_SUBMITTED => Status::Submitted,
        CL_RUNNING => Status::Running,
        CL_COMPLETE => Status::Complete,
        _ => {
            bail!(CL_INVALID_VALUE, "command_exec_callback_type is {awaited}, which is no status to wait for")
        }
    };
    let core = event.core.clone();
    core.watch(status, &root().runtime.callbacks, move || {
        let now = event.status();
        callback(event.handle(), if now < 0 { now } else { awaited }, user_data);
    });
    core.flush();
    Ok(())
}

pub fn info(event: Handle<Event>, name: cl_event_info) -> Result<Info> {
    let event = event.get()?;
    let (queue, kind) = match &event.source {
        Source::User(_) => (Handle::NULL, CL_COMMAND_USER),
        Source::Command(queue, kind) => (queue.handle(), *kind),
    };
    Ok(match name {
        CL_EVENT_COMMAND_QUEUE => Info::of(queue),
        CL_EVENT_CONTEXT => Info::of(event.context().handle()),
        CL_EVENT_COMMAND_TYPE => Info::of(kind),
        CL_EVENT_REFERENCE_COUNT => Info::of(event.id.references()),
        CL_EVENT_COMMAND_EXECUTION_STATUS => {
            // A thread that waits helps to run the command, but one that polls does not. So the device must start
            // it.
            if let Source::Command(queue, _) = &event.source
                && event.core.status() < Status::Running
            {
                queue.target().flush();
            }
            Info::of(event.status())
        }
        _ => return Err(unknown_query(name)),
    })
}

pub fn profiling_info(event: Handle<Event>, name: cl_profiling_info) -> Result<Info> {
    let event = event.get()?;
    let moment = match name {
        CL_PROFILING_COMMAND_QUEUED => Moment::Queued,
        CL_PROFILING_COMMAND_SUBMIT => Moment::Submitted,
        CL_PROFILING_COMMAND_START => Moment::Started,
        CL_PROFILING_COMMAND_END | CL_PROFILING_COMMAND_COMPLETE => Moment::Ended,
        _ => return Err(unknown_query(name)),
    };
    let Some(times) = event.core.times() else {
        bail!(CL_PROFILING_INFO_NOT_AVAILABLE, "event is not from a queue with CL_QUEUE_PROFILING_ENABLE")
    };
    let status = event.core.status();
    require!(
        status == Status::Complete,
        CL_PROFILING_INFO_NOT_AVAILABLE,
        "event is not complete, but {status:?}"
    );
    Ok(Info::of(times.get(moment)))
}
