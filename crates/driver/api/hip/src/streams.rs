//! Streams, the null stream's rules, and host functions.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::{Queue, Step};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::{Event, Status};
use keel_ffi::{Handles, Out};
use keel_platform::root;
use keel_sys::PerThread;

use crate::devices::{self, Device, wait_for};
use crate::refusal::{Code, Refusal, Result, no_thread_storage, require};

const LEGACY: usize = 1;
const PER_THREAD: usize = 2;
const NON_BLOCKING: u32 = 1;

static STREAMS: Handles<Stream> = Handles::new("stream");

/// By the addresses of their devices, which a forked child makes anew.
static OWN_STREAMS: PerThread<OwnStreams> = PerThread::new();

#[derive(Default)]
struct OwnStreams(RefCell<BTreeMap<usize, Arc<Stream>>>);

impl Drop for OwnStreams {
    fn drop(&mut self) {
        for stream in self.0.take().into_values() {
            // The stream of a parent process may have a lock that is held for ever.
            if !devices::all().iter().any(|device| std::ptr::eq(device, stream.device)) {
                std::mem::forget(stream);
            }
        }
    }
}

pub struct Stream {
    pub device: &'static Device,
    queue: Arc<Queue>,
    kind: Kind,
    /// With whether it began in this stream.
    pub capture: Mutex<Option<(Arc<Capture>, bool)>, { rank::OWNER }>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Null,
    Blocking,
    NonBlocking,
}

/// The commands of all streams that take part, in the order of their calls. `None` once it has ended.
pub type Capture = Mutex<Option<Vec<Arc<Command>>>>;

impl Stream {
    fn new(device: &'static Device, kind: Kind) -> Arc<Self> {
        let queue = if kind == Kind::Null {
            device.null_queue.clone()
        } else {
            device.new_queue(kind == Kind::Blocking)
        };
        Arc::new(Self { device, queue, kind, capture: Mutex::default() })
    }

    pub fn named(handle: usize) -> Result<Arc<Self>> {
        match handle {
            0 | LEGACY => Ok(Self::new(devices::current()?, Kind::Null)),
            PER_THREAD => {
                let device = devices::current()?;
                let new = || Self::new(device, Kind::Blocking);
                let key = std::ptr::from_ref(device).addr();
                OWN_STREAMS
                    .with(|own| own.0.borrow_mut().entry(key).or_insert_with(new).clone())
                    .ok_or_else(no_thread_storage)
            }
            _ => {
                let stream = STREAMS.get(handle)?;
                Ok(stream.device.core.ready().map(|()| stream.clone())?)
            }
        }
    }

    pub fn is_null(&self) -> bool {
        self.kind == Kind::Null
    }

    pub fn active_capture(&self) -> Option<Arc<Capture>> {
        Some(lock(&self.capture).as_ref()?.0.clone()).filter(|capture| lock(capture).is_some())
    }

    /// What new work waits for in other streams.
    fn others(&self) -> Vec<Arc<Event>> {
        match self.kind {
            Kind::Null => self.device.outstanding(true),
            Kind::Blocking => self.device.null_queue.outstanding().into_vec(),
            Kind::NonBlocking => Vec::new(),
        }
    }

    pub fn submit(&self, step: Step, after: Option<Arc<Event>>) -> Result<Arc<Event>> {
        require!(self.active_capture().is_none(), StreamCaptureUnsupported, "the stream is being captured");
        let mut awaited = self.others();
        awaited.extend(after);
        Ok(self.queue.submit(step, &awaited))
    }

    /// `None` if the commands were captured.
    pub fn run(&self, commands: &[Arc<Command>]) -> Result<Option<Arc<Event>>> {
        let Some(capture) = self.active_capture() else {
            return self.submit(Step::Replay(commands), None).map(Some);
        };
        lock(&capture).iter_mut().for_each(|captured| captured.extend_from_slice(commands));
        Ok(None)
    }

    fn outstanding(&self) -> Result<Vec<Arc<Event>>> {
        require!(self.active_capture().is_none(), StreamCaptureUnsupported, "the stream is being captured");
        let mut events = if self.is_null() { self.others() } else { Vec::new() };
        events.extend(self.queue.outstanding());
        Ok(events)
    }

    /// Calls `function` on a thread of the callbacks when its turn comes, and holds the stream until it returns.
    pub fn call_back(&self, function: impl FnOnce(i32) + Send + 'static) -> Result {
        require!(self.active_capture().is_none(), StreamCaptureUnsupported, "the stream is being captured");
        self.queue.call(&self.others(), None, &root().runtime.callbacks, move |turn| {
            function(if turn.status() == Status::Failed { Code::LaunchFailure as i32 } else { 0 });
            Ok(())
        });
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if !self.is_null() {
            self.device.adopt(self.queue.outstanding());
        }
    }
}

/// Fails with `NotReady`, or with a failure that nobody has heard of.
pub fn query_all(events: &[Arc<Event>]) -> Result {
    events.iter().for_each(|event| event.flush());
    match events.iter().all(|event| event.is_finished()) {
        true => wait_for(events),
        false => Err(Refusal { code: Code::NotReady as i32, message: String::new() }),
    }
}

pub fn create(stream: Out<usize>, flags: u32) -> Result {
    require!(flags <= NON_BLOCKING, InvalidValue, "flags {flags:#x} are not a stream's");
    let kind = if flags == NON_BLOCKING { Kind::NonBlocking } else { Kind::Blocking };
    stream.give("stream", || Ok(STREAMS.add(Stream::new(devices::current()?, kind))))
}

pub fn destroy(stream: usize) -> Result {
    Ok(STREAMS.remove(stream).map(drop)?)
}

pub fn flags(stream: usize, flags: Out<u32>) -> Result {
    flags.give("flags", || Ok((Stream::named(stream)?.kind == Kind::NonBlocking).into()))
}

pub fn synchronise(stream: usize) -> Result {
    wait_for(&Stream::named(stream)?.outstanding()?)
}

pub fn query(stream: usize) -> Result {
    query_all(&Stream::named(stream)?.outstanding()?)
}

pub fn add_callback(
    stream: usize,
    callback: Option<extern "C" fn(usize, i32, usize)>,
    data: usize,
    flags: u32,
) -> Result {
    require!(callback.is_some() && flags == 0, InvalidValue, "callback is NULL, or flags is not 0");
    Stream::named(stream)?
        .call_back(move |status| _ = callback.inspect(|callback| callback(stream, status, data)))
}

pub fn launch_host_function(stream: usize, function: Option<extern "C" fn(usize)>, data: usize) -> Result {
    require!(function.is_some(), InvalidValue, "function is NULL");
    let (stream, call) = (Stream::named(stream)?, move || _ = function.inspect(|function| function(data)));
    match stream.active_capture() {
        Some(_) => stream.run(&[Arc::new(Command::new(&root().cpu).calling(call))]).map(drop),
        None => stream.call_back(move |status| _ = (status == 0).then(call)),
    }
}
