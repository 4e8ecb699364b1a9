//! The tasks in flight. Each is issued into a stream at once, and is retired when the GPU has executed it.
//!
//! A task joins a stream whose last task is one of its predecessors, or else an idle stream, and waits there for the
//! events of its other predecessors. An in-order queue therefore stays on one stream, and independent tasks overlap.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::time::Duration;

use keel_core::device::{Task, Ticket};
use keel_core::error::{Result, catch_panic};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::Allocations;
use keel_core::schedule::timing::now;
use keel_sys::races;

use crate::api::{self, Handle, fetch};
use crate::event_pool::{EventPool, PooledEvent};
use crate::issue::{Epilogue, ExecutionPath, Issuer, kernels_of, launch_of};
use crate::measuring::{Execution, Situation};

/// This is twice the number of hardware queues that CUDA uses by default.
const STREAMS: usize = 16;

const SUBMISSIONS_PER_POLL: usize = 64;

pub struct Streams {
    pub issuer: Issuer,
    allocations: &'static Allocations,
    events: EventPool,
    all: [Stream; STREAMS],
    /// The streams from this index on have never had a task.
    used: AtomicUsize,
    next_to_share: AtomicUsize,
    submissions_since_poll: AtomicUsize,
    was_polled: AtomicBool,
    /// The one thread that retires tasks holds this lock. It guards each stream's last measured end time.
    retiring: Mutex<[u64; STREAMS], { rank::EXCLUSIVE }>,
}

#[derive(Default)]
struct Stream {
    /// This lock is held while a task is issued, which blocks when CUDA's queue is full.
    handle: Mutex<Option<Handle>, { rank::DEVICE }>,
    in_flight: Mutex<VecDeque<InFlightTask>, { rank::LIST }>,
    /// The numbers of the last task that was issued, that was retired, and whose completion the host has requested.
    issued: AtomicU64,
    retired: AtomicU64,
    requested: AtomicU64,
}

struct InFlightTask {
    task: Task,
    number: u64,
    execution: Option<Box<Execution>>,
    /// This is present only if the application or a search wants the task's time.
    start: Option<StartEvent>,
    end: Option<PooledEvent>,
    epilogue: Result<Epilogue>,
}

#[derive(Clone, Copy)]
struct StartEvent {
    event: PooledEvent,
    /// The host's time just before the event was recorded.
    earliest: u64,
}

impl Stream {
    fn is_idle(&self) -> bool {
        self.retired.load(SeqCst) == self.issued.load(SeqCst)
    }

    /// Returns the end event of a task, or `None` once the task is being retired.
    fn end_of(&self, number: u64) -> Option<PooledEvent> {
        let in_flight = lock(&self.in_flight);
        in_flight.get(number.checked_sub(in_flight.front()?.number)? as usize)?.end
    }
}

impl Streams {
    pub fn new(issuer: Issuer, allocations: &'static Allocations) -> Result<Self> {
        let events = EventPool::new(issuer.context)?;
        Ok(Self {
            issuer,
            allocations,
            events,
            all: Default::default(),
            used: AtomicUsize::new(0),
            next_to_share: AtomicUsize::new(0),
            submissions_since_poll: AtomicUsize::new(0),
            was_polled: AtomicBool::new(false),
            retiring: Mutex::default(),
        })
    }

    fn used(&self) -> &[Stream] {
        &self.all[..self.used.load(SeqCst)]
    }

    pub fn is_idle(&self) -> bool {
        self.used().iter().all(Stream::is_idle)
    }

    pub fn is_retired(&self, ticket: Ticket) -> bool {
        self.all[ticket.stream as usize].retired.load(SeqCst) >= ticket.number
    }

    pub fn request_completion(&self, ticket: Ticket) {
        self.all[ticket.stream as usize].requested.fetch_max(ticket.number, SeqCst);
    }

    pub fn has_completion_request(&self) -> bool {
        self.used().iter().any(|stream| stream.requested.load(SeqCst) > stream.retired.load(SeqCst))
    }

    pub fn is_poll_due(&self) -> bool {
        self.submissions_since_poll.load(Relaxed) >= SUBMISSIONS_PER_POLL
    }

    /// Whether any thread has polled since the last call.
    pub fn take_was_polled(&self) -> bool {
        self.was_polled.swap(false, Relaxed)
    }

    fn choose(&self, after: &[Ticket]) -> usize {
        let is_last = |it: &&Ticket| self.all[it.stream as usize].issued.load(SeqCst) == it.number;
        // The predecessor from the task's own queue is last in the list.
        let followed = after.iter().rfind(is_last).map(|ticket| ticket.stream as usize);
        let index = followed.or_else(|| self.all.iter().position(Stream::is_idle));
        let index = index.unwrap_or_else(|| self.next_to_share.fetch_add(1, SeqCst) % STREAMS);
        if index >= self.used.load(SeqCst) {
            self.used.fetch_max(index + 1, SeqCst);
        }
        index
    }

    /// Issues a task. One that cannot be issued still keeps its position, and fails when it is retired.
    pub fn submit(&self, task: Task, path: ExecutionPath) -> Ticket {
        self.submissions_since_poll.fetch_add(1, Relaxed);
        let index = self.choose(&task.after);
        let stream = &self.all[index];
        let mut handle = lock(&stream.handle);
        let number = stream.issued.load(SeqCst) + 1;
        let mut entry = InFlightTask {
            task,
            number,
            execution: None,
            start: None,
            end: None,
            epilogue: Ok(Epilogue::Nothing),
        };
        entry.task.annotate_acquire();
        entry.epilogue = catch_panic(|| self.issue(&mut entry, path, index, &mut handle)).flatten();
        entry.task.annotate_release();
        let allows_successors = entry.epilogue.as_ref().is_ok_and(Epilogue::is_idle);
        let mut in_flight = lock(&stream.in_flight);
        in_flight.push_back(entry);
        stream.issued.store(number, SeqCst);
        Ticket { stream: index as u32, number, allows_successors }
    }

    fn issue(
        &self,
        entry: &mut InFlightTask,
        path: ExecutionPath,
        index: usize,
        handle: &mut Option<Handle>,
    ) -> Result<Epilogue> {
        let context = self.issuer.context;
        let task = &entry.task;
        let stream = match *handle {
            Some(stream) => stream,
            None => {
                let stream = context.with(|cuda| {
                    // SAFETY: the call gets a valid out-pointer.
                    fetch(|it| unsafe { cuda.create_stream(it, api::STREAM_NON_BLOCKING) })
                })?;
                *handle.insert(stream)
            }
        };
        for predecessor in task.after.iter().filter(|predecessor| predecessor.stream as usize != index) {
            // If the event is reused meanwhile, this harmlessly waits for some other task that is already under way.
            if let Some(event) = self.all[predecessor.stream as usize].end_of(predecessor.number) {
                // SAFETY: streams and events are never destroyed.
                context.with(|cuda| unsafe { cuda.await_event(stream, event.handle, 0) })?;
            }
        }
        entry.execution = self.situation(task).and_then(|situation| Execution::begin(situation, stream));
        let is_timed = task.is_timed || entry.execution.as_ref().is_some_and(|it| it.is_timed());
        if is_timed {
            let earliest = now();
            entry.start = Some(StartEvent { event: self.events.record(stream, true)?, earliest });
        }
        let substitute = entry.execution.as_ref().and_then(|it| it.substitute.as_ref());
        // SAFETY: `entry` keeps the work, the substitute and the epilogue alive until the end event is complete.
        let epilogue = unsafe { self.issuer.issue(task.work.operation(), path, stream, substitute) };
        let end = self.events.record(stream, is_timed);
        if end.is_err() {
            // Without an end event, only synchronising tells when the task's memory is no longer in use.
            // SAFETY: the stream is never destroyed.
            context.release(|cuda| unsafe { cuda.finish_stream(stream) });
        }
        entry.end = Some(end?);
        epilogue
    }

    fn situation<'a>(&self, task: &'a Task) -> Option<Situation<'a>> {
        let launch = launch_of(task.work.operation())?;
        Some(Situation { launch, work: &*task.work, allocations: self.allocations })
    }

    /// Retires the tasks that the GPU has finished, unless another thread is doing so. Returns whether there were any.
    pub fn poll(&self) -> bool {
        let Some(mut last_ends) = self.retiring.try_lock() else { return false };
        self.submissions_since_poll.store(0, Relaxed);
        self.was_polled.store(true, Relaxed);
        let mut has_retired = false;
        // There is only one pass, so that a thread that waits for one task need not retire all later ones.
        for (stream, last_end) in self.used().iter().zip(last_ends.iter_mut()) {
            for _ in 0..self.count_complete(stream) {
                let Some(entry) = self.take_first(stream) else { break };
                let number = entry.number;
                self.retire(entry, last_end);
                stream.retired.store(number, SeqCst);
                has_retired = true;
            }
        }
        has_retired
    }

    /// Counts the finished tasks by binary search, since a stream completes its events in order.
    fn count_complete(&self, stream: &Stream) -> usize {
        if stream.is_idle() {
            return 0;
        }
        let in_flight = lock(&stream.in_flight);
        let first = in_flight.front().map_or(0, |first| first.number);
        in_flight
            .partition_point(|it| it.end.map_or(it.number == first, |event| self.events.is_complete(event)))
    }

    /// Removes a stream's first task, unless one of its predecessors has not been retired yet.
    fn take_first(&self, stream: &Stream) -> Option<InFlightTask> {
        if self.issuer.context.is_lost() {
            self.issuer.context.set_loss_details(|| self.describe_kernels_in_flight());
        }
        lock(&stream.in_flight)
            .pop_front_if(|first| first.task.after.iter().all(|&predecessor| self.is_retired(predecessor)))
    }

    fn retire(&self, entry: InFlightTask, last_end: &mut u64) {
        let InFlightTask { task, execution, start, end, epilogue, .. } = entry;
        // For race detectors: tasks that the GPU has ordered are retired in order, though by any thread.
        races::acquire(self);
        task.annotate_acquire();
        races::release(self);
        let context = self.issuer.context;
        let mut outcome =
            catch_panic(|| self.issuer.run_epilogue(task.work.operation(), epilogue?)).flatten();
        if let (Some(StartEvent { event: start, earliest }), Some(end), Ok(())) = (start, end, &outcome) {
            outcome = self.events.measure(start, end, earliest.max(*last_end)).map(|[began, ended]| {
                if task.is_timed {
                    task.progress.measured(began, ended);
                }
                if let Some((execution, situation)) = execution.as_ref().zip(self.situation(&task)) {
                    execution.end(situation, Duration::from_nanos(ended - began));
                }
                *last_end = ended;
            });
        } else {
            if let Some(start) = start {
                self.events.recycle(start.event);
            }
            if let Some(end) = end {
                self.events.recycle(end);
            }
        }
        // If the device is lost, the context's error now names the kernels that were in flight.
        task.finish(context.check().and(outcome));
    }

    fn describe_kernels_in_flight(&self) -> String {
        const MAX_NAMES: usize = 8;
        let mut names: Vec<String> = Vec::new();
        for stream in self.used() {
            for name in
                lock(&stream.in_flight).iter().flat_map(|entry| kernels_of(entry.task.work.operation()))
            {
                if names.len() <= MAX_NAMES && !names.iter().any(|earlier| earlier == name) {
                    names.push(name.into());
                }
            }
        }
        if let Some(extra) = names.get_mut(MAX_NAMES) {
            *extra = "and others".into();
        }
        match &names[..] {
            [] => String::new(),
            [name] => format!(", with kernel {name} in flight"),
            _ => format!(", with these kernels in flight: {}", names.join(", ")),
        }
    }
}
