//! The dependency graph. An event is either one submission or a gate, which the host opens like an OpenCL user event.
//!
//! A failure propagates to every event that names the failed one in its wait list. It also propagates along a queue,
//! but only to what was submitted before the failure was reported to the application. The application therefore never
//! reads a failed command's results unawares, and the queue works again once the failure is reported.
//!
//! A device that orders its own tasks receives a task as soon as it has received all of the task's predecessors. The
//! graph holds back only what waits on the host, on another device, or on a task that may fail by itself.
//!
//! For race detectors, an event is the synchronisation key of everything that its command comes after, and, once it has
//! ended, of the command too.

use std::mem::{replace, take};
use std::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Condvar};
use std::time::{Duration, Instant};

use keel_sys::races;
use smallvec::SmallVec;

use crate::device::operation::Operation;
use crate::device::{Device, HostWork, Progress, Task, Ticket, Tickets, Work, is_same};
use crate::error::{Error, Result};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::callbacks::{Callbacks, run_blocking};
use crate::schedule::failure::{Epoch, Failure};
use crate::schedule::timing::{Moment, Times, now};
use crate::schedule::tracing::Traced;
use crate::threads::spin_until;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Queued,
    Submitted,
    Running,
    Complete,
    Failed,
}

/// Why one event comes after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    /// The earlier event is in the later one's wait list. Every failure propagates.
    Named,
    /// The queue orders the two. A failure propagates unless it was reported before the later one was submitted.
    QueueOrder,
    /// The edge only orders the two, and no failure propagates.
    Timing,
}

/// Work that needs memory on its device.
pub(crate) trait MemoryUser: Work {
    /// Makes the work's memory valid on its device, and adds the migrations that it must wait for to `awaited`. The
    /// graph calls this once, when the work has no other dependency left.
    fn acquire_memory(&self, _awaited: &mut Vec<(Arc<Event>, Edge)>) {}
}

/// The failure of one event, as it is reported to the application.
#[derive(Clone, Debug)]
pub struct Report {
    pub error: Error,
    /// Whether the failure came from a dependency, so that the event's own command never ran.
    pub inherited: bool,
    /// Whether the application has not been told of this failure before.
    pub is_first_report: bool,
}

struct Watcher {
    status: Status,
    threads: &'static Callbacks,
    callback: Box<dyn FnOnce() + Send>,
}

type Events = SmallVec<[Arc<Event>; 1]>;

/// Events that have nothing left to wait for.
#[derive(Default)]
pub(crate) struct ReadyList(Events);

/// A function that runs when an event ends. It runs under no event's lock, and must not block.
type CompletionHook = Box<dyn FnOnce(&mut ReadyList) + Send>;

/// An outgoing edge of the graph.
struct Dependent {
    event: Arc<Event>,
    edge: Edge,
}

pub struct Event {
    status: AtomicU8,
    /// Whether a change of status must look for watchers.
    watched: AtomicBool,
    /// The number of unfinished dependencies, plus one until the event is linked into the graph.
    pending: AtomicUsize,
    submitted: Epoch,
    device: Option<Arc<dyn Device>>,
    /// Whether the device itself can order the work after its other tasks.
    can_chain: bool,
    times: Option<Arc<Times>>,
    traced: Option<Box<Traced>>,
    state: Mutex<State, { rank::EVENT }>,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    work: Option<Arc<dyn MemoryUser>>,
    has_acquired_memory: bool,
    /// The dependencies that the device has received, and will enforce itself.
    predecessors: Tickets,
    ticket: Option<Ticket>,
    /// The end time by the device's own timer.
    ended: Option<u64>,
    /// A waiting thread follows these to find work that it can assist with. The earliest is last.
    dependencies: Events,
    dependents: SmallVec<[Dependent; 1]>,
    failure: Option<Arc<Failure>>,
    inherited: bool,
    has_sleepers: bool,
    watchers: Vec<Watcher>,
    hooks: Vec<CompletionHook>,
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Event {
    fn new(
        work: Option<(Arc<dyn Device>, Arc<dyn MemoryUser>)>,
        times: Option<Arc<Times>>,
        traced: Option<Box<Traced>>,
    ) -> Arc<Self> {
        let can_chain = work.as_ref().is_some_and(|(device, work)| device.can_chain(work.operation()));
        let (device, work) = work.unzip();
        let event = Arc::new(Self {
            status: AtomicU8::new(Status::Queued as u8),
            watched: AtomicBool::new(false),
            pending: AtomicUsize::new(1),
            submitted: Epoch::now(),
            device,
            can_chain,
            times,
            traced,
            state: Mutex::new(State { work, ..State::default() }),
            finished: Condvar::new(),
        });
        races::forget(&*event);
        event
    }

    /// Makes an event that ends when the host calls [`Event::open`].
    pub fn gate() -> Arc<Self> {
        let event = Self::new(None, None, None);
        event.advance(Status::Submitted);
        event
    }

    /// Ends a gate. Returns false, and does nothing, if it was opened before.
    pub fn open(&self, outcome: Result<()>) -> bool {
        if self.pending.swap(0, AcqRel) == 0 {
            return false;
        }
        if let Err(error) = outcome {
            lock(&self.state).failure.insert(Failure::new(error)).report();
        }
        self.finish(Ok(()));
        true
    }

    /// Adds a gate to `ready`, so that it ends with the same outcome as `cause`.
    pub(crate) fn open_after(self: Arc<Self>, cause: &Self, ready: &mut ReadyList) {
        let failure = lock(&cause.state).failure.clone();
        races::acquire(cause);
        self.inherit(failure.as_ref(), Edge::Named);
        races::release(&*self);
        ready.0.push(self);
    }

    /// Has the thread that ends the event run `hook`, before any other thread can see that end. Returns false, and does
    /// nothing, if the event has already ended.
    pub(crate) fn on_completion(&self, hook: impl FnOnce(&mut ReadyList) + Send + 'static) -> bool {
        let mut state = lock(&self.state);
        if self.is_finished() {
            return false;
        }
        state.hooks.push(Box::new(hook));
        self.request_completion(&state);
        true
    }

    /// Adds an event to the graph. Without work, it ends when its dependencies have.
    pub(crate) fn submit<'a>(
        work: Option<(Arc<dyn Device>, Arc<dyn MemoryUser>)>,
        after: impl DoubleEndedIterator<Item = (&'a Arc<Self>, Edge)>,
        times: Option<Arc<Times>>,
        traced: Option<Box<Traced>>,
    ) -> Arc<Self> {
        let event = Self::new(work, times, traced);
        event.stamp(Moment::Queued);
        if event.link(after) {
            let mut ready = ReadyList::default();
            event.dispatch(&mut ready);
            ready.dispatch();
        }
        event
    }

    /// Adds edges. Returns whether the event is ready, in which case the caller must dispatch it.
    fn link<'a>(self: &Arc<Self>, after: impl DoubleEndedIterator<Item = (&'a Arc<Self>, Edge)>) -> bool {
        let mut dependencies = Events::new();
        for (dependency, edge) in after.rev().filter(|(it, _)| it.status() != Status::Complete) {
            let mut state = lock(&dependency.state);
            if dependency.is_finished() {
                let failure = state.failure.clone();
                drop(state);
                self.inherit(failure.as_ref(), edge);
            } else if let Some(ticket) =
                state.ticket.filter(|&ticket| self.can_chain_after(dependency, ticket))
            {
                drop(state);
                lock(&self.state).predecessors.push(ticket);
            } else {
                self.pending.fetch_add(1, Relaxed);
                state.dependents.push(Dependent { event: self.clone(), edge });
                dependency.request_completion(&state);
                dependencies.push(dependency.clone());
            }
        }
        races::release(&**self);
        if dependencies.is_empty() {
            return true;
        }
        lock(&self.state).dependencies = dependencies;
        self.pending.fetch_sub(1, AcqRel) == 1
    }

    fn can_chain_after(&self, predecessor: &Self, ticket: Ticket) -> bool {
        let devices = self.device.as_ref().zip(predecessor.device.as_ref());
        self.can_chain
            && ticket.allows_successors
            && devices.is_some_and(|(own, theirs)| is_same(own, theirs))
    }

    /// Tells the device that the host has something to do when the task ends.
    fn request_completion(&self, state: &State) {
        if let (Some(device), Some(ticket), false) = (&self.device, state.ticket, self.is_finished()) {
            device.request_completion(ticket);
        }
    }

    pub fn status(&self) -> Status {
        use Status::*;
        let status = [Queued, Submitted, Running, Complete, Failed][usize::from(self.status.load(SeqCst))];
        if status >= Complete {
            races::acquire(self);
        }
        status
    }

    pub fn is_finished(&self) -> bool {
        self.status() >= Status::Complete
    }

    /// Returns the timestamps, or `None` if the submission is not timed.
    pub fn times(&self) -> Option<&Times> {
        self.times.as_deref()
    }

    /// Returns the failure of a failed event, which counts as reported to the application from now on.
    pub fn report(&self) -> Option<Report> {
        if self.status() != Status::Failed {
            return None;
        }
        let state = lock(&self.state);
        let failure = state.failure.as_ref()?;
        Some(Report {
            error: failure.error.clone(),
            inherited: state.inherited,
            is_first_report: failure.report(),
        })
    }

    /// Like [`Self::report`], but the failure does not count as reported.
    pub fn failure(&self) -> Option<Error> {
        if self.status() != Status::Failed {
            return None;
        }
        lock(&self.state).failure.as_ref().map(|failure| failure.error.clone())
    }

    /// Whether nothing is left to wait for or to report.
    pub(crate) fn is_settled(&self) -> bool {
        match self.status() {
            Status::Failed => {
                !lock(&self.state).failure.as_ref().is_some_and(|failure| failure.is_unreported())
            }
            status => status == Status::Complete,
        }
    }

    /// Posts `callback` once the status is `status` or a later one.
    pub fn watch(
        &self,
        status: Status,
        threads: &'static Callbacks,
        callback: impl FnOnce() + Send + 'static,
    ) {
        let mut state = lock(&self.state);
        races::release(self);
        state.watchers.push(Watcher { status, threads, callback: Box::new(callback) });
        self.watched.store(true, SeqCst);
        self.post_watchers(&mut state);
        self.request_completion(&state);
    }

    /// Makes the event's device start its deferred tasks, for a host that will not wait.
    pub fn flush(&self) {
        if let Some(device) = &self.device {
            device.flush();
        }
    }

    /// Returns when the event has finished. The thread works on it, and on what it depends on, if it can.
    pub fn wait(&self) {
        let mut path: SmallVec<[Arc<Self>; 4]> = SmallVec::new();
        while !self.is_finished() {
            let event = path.last().map_or(self, |event| event);
            if event.is_finished() {
                path.pop();
            } else if let Some(dependency) = event.unfinished_dependency() {
                path.push(dependency);
            } else if !event.assist() {
                // This thread gives up its worker slot, which another thread can now take.
                self.flush();
                event.flush();
                event.sleep();
            }
        }
    }

    /// Like [`Self::wait`], but for `limit` at most. The thread does not assist, since that could take longer.
    pub fn wait_for(&self, limit: Duration) {
        /// A thread wakes up to about this much later than it asked to.
        const OVERSLEEP: Duration = Duration::from_micros(200);
        let start = Instant::now();
        self.flush();
        let is_over = || self.is_finished() || start.elapsed() >= limit;
        if !spin_until(is_over) {
            run_blocking(|| {
                let mut state = lock(&self.state);
                self.request_completion(&state);
                state.has_sleepers = true;
                let timeout = limit.saturating_sub(start.elapsed() + OVERSLEEP);
                drop(state.wait_timeout_while(&self.finished, timeout, |_| !self.is_finished()));
            });
        }
        while !spin_until(is_over) {}
    }

    fn unfinished_dependency(&self) -> Option<Arc<Self>> {
        if self.status() != Status::Queued {
            return None;
        }
        let dependencies = &mut lock(&self.state).dependencies;
        while dependencies.last()?.is_finished() {
            dependencies.pop();
        }
        dependencies.last().cloned()
    }

    /// Works on the event's task, or spins briefly. Returns whether the status has advanced.
    fn assist(&self) -> bool {
        let before = self.status();
        if let (Some(device), Status::Submitted | Status::Running) = (&self.device, before) {
            let ticket = if self.can_chain { lock(&self.state).ticket } else { None };
            device.assist(self, ticket);
        }
        before >= Status::Complete || spin_until(|| self.status() != before)
    }

    fn sleep(&self) {
        run_blocking(|| {
            let mut state = lock(&self.state);
            self.request_completion(&state);
            state.has_sleepers = true;
            drop(state.wait_while(&self.finished, |_| !self.is_finished()));
        });
    }

    fn is_timed(&self) -> bool {
        self.times.is_some() || self.traced.is_some()
    }

    fn stamp(&self, moment: Moment) {
        if self.is_timed() {
            self.stamp_at(moment, now());
        }
    }

    fn stamp_at(&self, moment: Moment, time: u64) {
        if let Some(times) = self.times() {
            times.stamp(moment, time);
        }
        if let Some(traced) = &self.traced {
            traced.times.stamp(moment, time);
        }
    }

    fn advance(&self, status: Status) {
        self.status.fetch_max(status as u8, SeqCst);
        if self.watched.load(SeqCst) {
            self.post_watchers(&mut lock(&self.state));
        }
    }

    fn post_watchers(&self, state: &mut State) {
        let status = self.status();
        for watcher in state.watchers.extract_if(.., |watcher| watcher.status <= status) {
            races::acquire(self);
            watcher.threads.post(watcher.callback);
        }
    }

    fn inherit(&self, failure: Option<&Arc<Failure>>, edge: Edge) {
        let Some(failure) = failure else { return };
        if edge == Edge::Named || (edge == Edge::QueueOrder && failure.was_unreported_at(self.submitted)) {
            let mut state = lock(&self.state);
            if !state.failure.as_ref().is_some_and(|earlier| earlier.is_unreported()) {
                state.failure = Some(failure.clone());
                state.inherited = true;
            }
        }
    }

    /// Hands the work to the device, or ends the event if there is none. Adds the events that this unblocks to `ready`.
    fn dispatch(self: &Arc<Self>, ready: &mut ReadyList) {
        let mut state = lock(&self.state);
        let work = state.work.take();
        let after = take(&mut state.predecessors);
        let failed = state.failure.is_some();
        let has_acquired_memory = replace(&mut state.has_acquired_memory, true);
        let _dependencies = take(&mut state.dependencies);
        drop(state);
        let work = if failed { None } else { work };
        let mut copies = Vec::new();
        if !has_acquired_memory && let Some(work) = &work {
            work.acquire_memory(&mut copies);
        }
        if !copies.is_empty() {
            let mut state = lock(&self.state);
            state.work = work;
            state.predecessors = after;
            drop(state);
            self.pending.store(1, SeqCst);
            if self.link(copies.iter().map(|(copy, edge)| (copy, *edge))) {
                ready.0.push(self.clone());
            }
            return;
        }
        self.stamp(Moment::Submitted);
        let is_idle = work.as_ref().is_none_or(|work| matches!(work.operation(), Operation::Nothing));
        // Times on one device must come from one clock.
        let needs_device = !is_idle || !after.is_empty() || (self.can_chain && self.is_timed());
        let Some(device) = self.device.as_ref().filter(|_| needs_device) else {
            drop(work);
            self.stamp(Moment::Started);
            return self.complete(ready);
        };
        // Even a failed event must not end before its predecessors.
        let work = if let Some(work) = work { work as Arc<dyn Work> } else { Arc::new(HostWork::nothing()) };
        let task = Task { work, progress: self.clone(), after, is_timed: self.is_timed() };
        if let Some(ticket) = device.submit(task) {
            self.release_successors(
                Ticket { allows_successors: ticket.allows_successors && !failed, ..ticket },
                ready,
            );
        }
        // The status changes only now, so that a thread which sees it finds the task.
        self.advance(Status::Submitted);
    }

    /// Unblocks the dependents that the device itself can order after this event.
    fn release_successors(&self, ticket: Ticket, ready: &mut ReadyList) {
        let mut state = lock(&self.state);
        state.ticket = Some(ticket);
        let successors: Events = state
            .dependents
            .drain_filter(|it| it.event.can_chain_after(self, ticket))
            .map(|it| it.event)
            .collect();
        let is_watched = !state.watchers.is_empty() || !state.hooks.is_empty();
        if !state.dependents.is_empty() || is_watched || state.has_sleepers {
            self.request_completion(&state);
        }
        drop(state);
        for successor in successors.into_iter().rev() {
            lock(&successor.state).predecessors.push(ticket);
            if successor.pending.fetch_sub(1, AcqRel) == 1 {
                ready.0.push(successor);
            }
        }
    }

    /// Publishes the end, and adds the dependents that have nothing left to wait for to `ready`.
    fn complete(&self, ready: &mut ReadyList) {
        races::acquire(self);
        races::release(self);
        let mut state = lock(&self.state);
        while !state.hooks.is_empty() {
            let hooks = take(&mut state.hooks);
            drop(state);
            for hook in hooks {
                hook(ready);
            }
            state = lock(&self.state);
        }
        if self.is_timed() {
            self.stamp_at(Moment::Ended, state.ended.unwrap_or_else(now));
            // The trace is written before the status, since a program that has seen the status may exit.
            if !state.inherited
                && let Some(traced) = &self.traced
            {
                traced.record();
            }
        }
        let failure = state.failure.clone();
        let status = if failure.is_some() { Status::Failed } else { Status::Complete };
        self.status.store(status as u8, SeqCst);
        self.post_watchers(&mut state);
        let dependents = take(&mut state.dependents);
        let has_sleepers = state.has_sleepers;
        drop(state);
        for Dependent { event: dependent, edge } in dependents.into_iter().rev() {
            dependent.inherit(failure.as_ref(), edge);
            races::release(&*dependent);
            if dependent.pending.fetch_sub(1, AcqRel) == 1 {
                ready.0.push(dependent);
            }
        }
        if has_sleepers {
            self.finished.notify_all();
        }
    }
}

impl ReadyList {
    /// Dispatches the events, last in first out. This loops instead of recursing, since a chain of markers or of
    /// failures could overflow any stack.
    pub(crate) fn dispatch(mut self) {
        while let Some(event) = self.0.pop() {
            event.dispatch(&mut self);
        }
    }
}

impl Progress for Event {
    fn start(&self) {
        races::acquire(self);
        self.stamp(Moment::Started);
        self.advance(Status::Running);
    }

    fn measured(&self, start: u64, end: u64) {
        self.stamp_at(Moment::Started, start);
        lock(&self.state).ended = Some(end);
    }

    fn finish(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            keel_base::log::line(&error);
            lock(&self.state).failure = Some(Failure::new(error));
        }
        let mut ready = ReadyList::default();
        self.complete(&mut ready);
        ready.dispatch();
    }
}
