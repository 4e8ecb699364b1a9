//! The tasks in flight: each goes into a stream at once, and is retired when the GPU has passed it.
//!
//! A task joins the stream whose last task it follows, or else an idle one, and waits there for the events
//! of its other leaders. So an in-order queue keeps to one stream, and independent tasks overlap.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};

use keel_core::device::{Task, Ticket};
use keel_core::error::{Result, catch_panic};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::timing::now;
use keel_sys::races;

use crate::api::{self, Handle, fetch};
use crate::event_pool::{EventPool, PooledEvent};
use crate::issue::{Epilogue, ExecutionPath, Issuer, kernels_of};

/// Twice the hardware queues that CUDA uses by default.
const STREAMS: usize = 16;

const SUBMISSIONS_PER_POLL: usize = 64;

pub struct Streams {
    pub issuer: Issuer,
    events: EventPool,
    all: [Stream; STREAMS],
    /// The others have never had a task.
    used: AtomicUsize,
    next_to_share: AtomicUsize,
    submissions_since_poll: AtomicUsize,
    was_polled: AtomicBool,
    /// Held by the one thread that retires tasks. It guards each stream's last measured end.
    retiring: Mutex<[u64; STREAMS], { rank::EXCLUSIVE }>,
}

#[derive(Default)]
struct Stream {
    /// Held while a task is issued, which blocks when CUDA's queue is full.
    handle: Mutex<Option<Handle>, { rank::DEVICE }>,
    in_flight: Mutex<VecDeque<InFlightTask>, { rank::LIST }>,
    /// The numbers of the last task that was issued, that was retired, and that the host attends to.
    issued: AtomicU64,
    retired: AtomicU64,
    requested: AtomicU64,
}

struct InFlightTask {
    task: Task,
    number: u64,
    /// With the host's time just before it was recorded.
    start: Option<(PooledEvent, u64)>,
    end: Option<PooledEvent>,
    epilogue: Result<Epilogue>,
}

impl Stream {
    fn is_idle(&self) -> bool {
        self.retired.load(SeqCst) == self.issued.load(SeqCst)
    }

    /// `None` once the task is being retired.
    fn end_of(&self, number: u64) -> Option<PooledEvent> {
        let in_flight = lock(&self.in_flight);
        in_flight.get(number.checked_sub(in_flight.front()?.number)? as usize)?.end
    }
}

impl Streams {
    pub fn new(issuer: Issuer) -> Result<Self> {
        let events = EventPool::new(issuer.context)?;
        let (all, used, next_to_share, submissions_since_poll, was_polled, retiring) = Default::default();
        Ok(Self { issuer, events, all, used, next_to_share, submissions_since_poll, was_polled, retiring })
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
        // The task's own queue comes last.
        let followed = after.iter().rfind(is_last).map(|ticket| ticket.stream as usize);
        let index = followed.or_else(|| self.all.iter().position(Stream::is_idle));
        let index = index.unwrap_or_else(|| self.next_to_share.fetch_add(1, SeqCst) % STREAMS);
        if index >= self.used.load(SeqCst) {
            self.used.fetch_max(index + 1, SeqCst);
        }
        index
    }

    /// A task that cannot be issued keeps its place too, and fails when it is retired.
    pub fn submit(&self, task: Task, path: ExecutionPath) -> Ticket {
        self.submissions_since_poll.fetch_add(1, Relaxed);
        let index = self.choose(&task.after);
        let stream = &self.all[index];
        let mut handle = lock(&stream.handle);
        let number = stream.issued.load(SeqCst) + 1;
        let mut entry =
            InFlightTask { task, number, start: None, end: None, epilogue: Ok(Epilogue::Nothing) };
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
            // SAFETY: the call gets a place for its result.
            None => *handle.insert(
                context
                    .with(|cuda| fetch(|it| unsafe { cuda.create_stream(it, api::STREAM_NON_BLOCKING) }))?,
            ),
        };
        for predecessor in task.after.iter().filter(|predecessor| predecessor.stream as usize != index) {
            // If the mark is reused meanwhile, this waits for some other task that is already under way.
            if let Some(event) = self.all[predecessor.stream as usize].end_of(predecessor.number) {
                // SAFETY: streams and events are never destroyed.
                context.with(|cuda| unsafe { cuda.await_event(stream, event.handle, 0) })?;
            }
        }
        if task.is_timed {
            let earliest = now();
            entry.start = Some((self.events.record(stream, true)?, earliest));
        }
        // SAFETY: the flight keeps the work and the remainder until the mark behind them is passed.
        let epilogue = unsafe { self.issuer.issue(task.work.operation(), path, stream) };
        let end = self.events.record(stream, task.is_timed);
        // SAFETY: as above. Without a mark, only waiting tells that the memory is free.
        entry.end = Some(end.inspect_err(|_| context.release(|cuda| unsafe { cuda.finish_stream(stream) }))?);
        epilogue
    }

    /// Retires what the GPU has passed, unless another thread is at it. Returns whether there was any.
    pub fn poll(&self) -> bool {
        let Some(mut last_ends) = self.retiring.try_lock() else { return false };
        self.submissions_since_poll.store(0, Relaxed);
        self.was_polled.store(true, Relaxed);
        let mut has_retired = false;
        // One round only, so that a thread that waits for one task need not see to all that come after.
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

    /// By bisection, since a stream passes its marks in order.
    fn count_complete(&self, stream: &Stream) -> usize {
        if stream.is_idle() {
            return 0;
        }
        let in_flight = lock(&stream.in_flight);
        let first = in_flight.front().map_or(0, |first| first.number);
        in_flight
            .partition_point(|it| it.end.map_or(it.number == first, |event| self.events.is_complete(event)))
    }

    /// Unless its leaders are yet to be retired.
    fn take_first(&self, stream: &Stream) -> Option<InFlightTask> {
        if self.issuer.context.is_lost() {
            self.issuer.context.set_loss_details(|| self.describe_kernels_in_flight());
        }
        lock(&stream.in_flight)
            .pop_front_if(|first| first.task.after.iter().all(|&predecessor| self.is_retired(predecessor)))
    }

    fn retire(&self, InFlightTask { task, start, end, epilogue, .. }: InFlightTask, last_end: &mut u64) {
        // For race detectors: tasks that the GPU has ordered are retired in order, though by any thread.
        races::acquire(self);
        task.annotate_acquire();
        races::release(self);
        let context = self.issuer.context;
        let mut outcome =
            catch_panic(|| self.issuer.run_epilogue(task.work.operation(), epilogue?)).flatten();
        if let (Some((start, earliest)), Some(end), Ok(())) = (start, end, &outcome) {
            outcome = self.events.measure(start, end, earliest.max(*last_end)).map(|[began, ended]| {
                task.progress.measured(began, ended);
                *last_end = ended;
            });
        } else {
            start.map(|it| it.0).into_iter().chain(end).for_each(|event| self.events.recycle(event));
        }
        // The loss now has its suspects.
        task.finish(context.check().and(outcome));
    }

    fn describe_kernels_in_flight(&self) -> String {
        const MOST: usize = 8;
        let mut names: Vec<String> = Vec::new();
        for stream in self.used() {
            for name in
                lock(&stream.in_flight).iter().flat_map(|entry| kernels_of(entry.task.work.operation()))
            {
                if names.len() <= MOST && !names.iter().any(|earlier| earlier == name) {
                    names.push(name.into());
                }
            }
        }
        names.iter_mut().skip(MOST).for_each(|name| *name = "and others".into());
        match &names[..] {
            [] => String::new(),
            [name] => format!(", with kernel {name} in flight"),
            _ => format!(", with these kernels in flight: {}", names.join(", ")),
        }
    }
}
