//! The dependency graph. An event is one submission, or a gate that the host opens.
//!
//! A failure passes to every event that names the failed one. It also passes down a queue, but only to
//! what was submitted before the application heard of it. So no result of a failed command is read in
//! good faith, and the queue works again once the failure is reported.

use std::sync::atomic::Ordering::{AcqRel, Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use smallvec::SmallVec;

use crate::callbacks::{Callbacks, step_aside};
use crate::device::{Device, Progress, Task, Work};
use crate::error::{Error, Result};
use crate::threads::{lock, spin_until};
use crate::timing::{Moment, Times};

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
    Named,
    QueueOrder,
    /// No failure passes.
    Timing,
}

/// Counts reported failures, which orders each report against each submission.
static REPORTS: AtomicU64 = AtomicU64::new(0);

struct Failure {
    error: Error,
    /// The number of its first report, or `u64::MAX`.
    reported: AtomicU64,
}

impl Failure {
    fn is_news(&self) -> bool {
        self.reported.load(SeqCst) == u64::MAX
    }
}

/// A failure as one event has it.
#[derive(Clone, Debug)]
pub struct Report {
    pub error: Error,
    /// The event's own command never ran.
    pub inherited: bool,
    /// The application had not heard of this failure before.
    pub is_news: bool,
}

struct Watcher {
    status: Status,
    threads: &'static Callbacks,
    callback: Box<dyn FnOnce() + Send>,
}

type Events = SmallVec<[Arc<Event>; 1]>;

pub struct Event {
    status: AtomicU8,
    /// Whether a change of status must look for watchers.
    watched: AtomicBool,
    /// Unfinished dependencies, and one more until the event is wired in.
    pending: AtomicUsize,
    /// The value of [`REPORTS`] at submission.
    reports_before: u64,
    device: Option<Arc<dyn Device>>,
    times: Option<Arc<Times>>,
    state: Mutex<State>,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    work: Option<Arc<dyn Work>>,
    /// The way for a waiting thread to the work that it can help with. The earliest is last.
    dependencies: Events,
    dependents: SmallVec<[(Arc<Event>, Edge); 1]>,
    failure: Option<Arc<Failure>>,
    inherited: bool,
    has_sleepers: bool,
    watchers: Vec<Watcher>,
}

impl Event {
    fn new(work: Option<(Arc<dyn Device>, Arc<dyn Work>)>, times: Option<Arc<Times>>) -> Arc<Self> {
        let (device, work) = work.unzip();
        Arc::new(Self {
            status: AtomicU8::new(Status::Queued as u8),
            watched: AtomicBool::new(false),
            pending: AtomicUsize::new(1),
            reports_before: REPORTS.load(SeqCst),
            device,
            times,
            state: Mutex::new(State { work, ..State::default() }),
            finished: Condvar::new(),
        })
    }

    /// An event that ends when the host calls [`Event::open`].
    pub fn gate() -> Arc<Self> {
        let event = Self::new(None, None);
        event.advance(Status::Submitted);
        event
    }

    /// Ends a gate. Returns false, and does nothing, if it was opened before.
    pub fn open(&self, outcome: Result<()>) -> bool {
        if self.pending.swap(0, AcqRel) == 0 {
            return false;
        }
        if let Err(error) = outcome {
            let reported = AtomicU64::new(REPORTS.fetch_add(1, SeqCst) + 1);
            lock(&self.state).failure = Some(Arc::new(Failure { error, reported }));
        }
        self.finish(Ok(()));
        true
    }

    /// Adds an event to the graph. Without work, it ends when its dependencies have.
    pub(crate) fn submit<'a>(
        work: Option<(Arc<dyn Device>, Arc<dyn Work>)>,
        after: impl DoubleEndedIterator<Item = (&'a Arc<Self>, Edge)>,
        times: Option<Arc<Times>>,
    ) -> Arc<Self> {
        let event = Self::new(work, times);
        event.stamp(Moment::Queued);
        let mut dependencies = Events::new();
        for (dependency, edge) in after.rev().filter(|(it, _)| it.status() != Status::Complete) {
            let mut state = lock(&dependency.state);
            if dependency.is_finished() {
                let failure = state.failure.clone();
                drop(state);
                event.inherit(failure.as_ref(), edge);
            } else {
                event.pending.fetch_add(1, Relaxed);
                state.dependents.push((event.clone(), edge));
                dependencies.push(dependency.clone());
            }
        }
        let waits = !dependencies.is_empty();
        if waits {
            lock(&event.state).dependencies = dependencies;
        }
        if (!waits || event.pending.fetch_sub(1, AcqRel) == 1) && !event.dispatch() {
            event.finish(Ok(()));
        }
        event
    }

    pub fn status(&self) -> Status {
        use Status::*;
        [Queued, Submitted, Running, Complete, Failed][usize::from(self.status.load(SeqCst))]
    }

    pub fn is_finished(&self) -> bool {
        self.status() >= Status::Complete
    }

    /// `None` unless the event's queue takes times.
    pub fn times(&self) -> Option<&Times> {
        self.times.as_deref()
    }

    /// The failure of a failed event, which counts as reported to the application from now on.
    pub fn report(&self) -> Option<Report> {
        if self.status() != Status::Failed {
            return None;
        }
        let state = lock(&self.state);
        let failure = state.failure.as_ref()?;
        let is_news = failure.reported.fetch_min(REPORTS.fetch_add(1, SeqCst) + 1, SeqCst) == u64::MAX;
        Some(Report { error: failure.error.clone(), inherited: state.inherited, is_news })
    }

    /// Whether nothing is left to wait for or to report.
    pub(crate) fn is_settled(&self) -> bool {
        match self.status() {
            Status::Failed => !lock(&self.state).failure.as_ref().is_some_and(|failure| failure.is_news()),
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
        state.watchers.push(Watcher { status, threads, callback: Box::new(callback) });
        self.watched.store(true, SeqCst);
        self.post_watchers(&mut state);
    }

    /// Makes the event's device start what it holds, for a host that will not wait.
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
            } else if !event.help() {
                // The seat that this thread leaves is free for another.
                self.flush();
                event.flush();
                event.sleep();
            }
        }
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

    /// Returns whether the status moved on.
    fn help(&self) -> bool {
        let before = self.status();
        if let (Some(device), Status::Submitted | Status::Running) = (&self.device, before) {
            device.help(self);
        }
        before >= Status::Complete || spin_until(|| self.status() != before)
    }

    fn sleep(&self) {
        step_aside(|| {
            let mut state = lock(&self.state);
            while !self.is_finished() {
                state.has_sleepers = true;
                state = self.finished.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        });
    }

    fn stamp(&self, moment: Moment) {
        if let Some(times) = &self.times {
            times.stamp(moment);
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
            watcher.threads.post(watcher.callback);
        }
    }

    fn inherit(&self, failure: Option<&Arc<Failure>>, edge: Edge) {
        let Some(failure) = failure else { return };
        let unheard = self.reports_before < failure.reported.load(SeqCst);
        if edge == Edge::Named || (edge == Edge::QueueOrder && unheard) {
            let mut state = lock(&self.state);
            if !state.failure.as_ref().is_some_and(|earlier| earlier.is_news()) {
                (state.failure, state.inherited) = (Some(failure.clone()), true);
            }
        }
    }

    /// Hands the work to the device, now that it may start. Returns false if there is none to run.
    fn dispatch(self: &Arc<Self>) -> bool {
        let (work, failed, _dependencies) = {
            let mut state = lock(&self.state);
            (state.work.take(), state.failure.is_some(), std::mem::take(&mut state.dependencies))
        };
        self.stamp(Moment::Submitted);
        let (Some(device), Some(work), false) = (&self.device, work, failed) else {
            self.stamp(Moment::Started);
            return false;
        };
        device.submit(Task { work, progress: self.clone() });
        // Only now, so that a thread which sees this status finds the task.
        self.advance(Status::Submitted);
        true
    }

    /// Publishes the end, and adds the dependents that have nothing left to wait for to `ready`.
    fn conclude(&self, ready: &mut Events) {
        self.stamp(Moment::Ended);
        let mut state = lock(&self.state);
        let failure = state.failure.clone();
        let status = if failure.is_some() { Status::Failed } else { Status::Complete };
        self.status.store(status as u8, SeqCst);
        self.post_watchers(&mut state);
        let (dependents, has_sleepers) = (std::mem::take(&mut state.dependents), state.has_sleepers);
        drop(state);
        for (dependent, edge) in dependents {
            dependent.inherit(failure.as_ref(), edge);
            if dependent.pending.fetch_sub(1, AcqRel) == 1 && !dependent.dispatch() {
                ready.push(dependent);
            }
        }
        if has_sleepers {
            self.finished.notify_all();
        }
    }
}

impl Progress for Event {
    fn start(&self) {
        self.stamp(Moment::Started);
        self.advance(Status::Running);
    }

    fn finish(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            keel_base::log::line(&error);
            lock(&self.state).failure = Some(Arc::new(Failure { error, reported: AtomicU64::new(u64::MAX) }));
        }
        // A loop, since a chain of markers or of failures can be longer than any stack.
        let mut ready = Events::new();
        self.conclude(&mut ready);
        while let Some(event) = ready.pop() {
            event.conclude(&mut ready);
        }
    }
}
