//! Command queues. A queue only adds ordering edges to the event graph: it has no thread and stores no commands.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use keel_sys::races;
use smallvec::SmallVec;

use crate::command::Command;
use crate::device::{Device, Progress};
use crate::error::{Result, catch_panic};
use crate::locks::{Mutex, lock, rank};
use crate::program::kernel_of;
use crate::schedule::callbacks::Callbacks;
use crate::schedule::event::{Edge, Event, Status};
use crate::schedule::timing::Times;
use crate::schedule::tracing::Traced;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub in_order: bool,
    pub timed: bool,
}

/// What one submission does.
pub enum Submission<'a> {
    Run(Arc<Command>),
    /// Runs the commands one after another, under one event.
    Replay(&'a [Arc<Command>]),
    /// Waits for the events named, or for all earlier submissions if none is.
    Marker,
    /// A marker that all later submissions wait for.
    Barrier,
    /// A marker that records timestamps, even if the queue is not timed.
    Timestamp,
}

pub struct Queue {
    device: Arc<dyn Device>,
    state: Mutex<State, { rank::QUEUE }>,
    set: Weak<QueueSet>,
}

/// Tracks which of its queues have unfinished work or an unreported failure, so that idle queues are never visited. The
/// set keeps such a queue alive after its owner has dropped it.
#[derive(Default)]
pub struct QueueSet {
    active: Mutex<Vec<Arc<Queue>>, { rank::OWNER }>,
    /// A queue adds itself here while it holds its own lock, because the lock order forbids taking `active` then.
    entering: Mutex<Vec<Arc<Queue>>>,
    /// The total length of both lists.
    length: AtomicUsize,
    length_after_pruning: AtomicUsize,
}

impl QueueSet {
    pub fn new_queue(self: &Arc<Self>, device: &Arc<dyn Device>, mode: Mode) -> Arc<Queue> {
        // Otherwise a program that never waits for the set would keep every queue that it has used.
        if self.length.load(SeqCst) > 2 * self.length_after_pruning.load(Relaxed) + 16 {
            self.active();
        }
        Arc::new(Queue { set: Arc::downgrade(self), ..Queue::unlisted(device, mode) })
    }

    /// Returns the queues that have unfinished work, or a failure that has not been reported.
    pub fn active(&self) -> SmallVec<[Arc<Queue>; 2]> {
        if self.length.load(SeqCst) == 0 {
            races::acquire(self);
            return SmallVec::new();
        }
        let mut active = lock(&self.active);
        active.append(&mut lock(&self.entering));
        let before = active.len();
        active.retain(|queue| !queue.leave_set_if_settled());
        // For race detectors: another thread that waits for the set will not see the queues that have left.
        races::release(self);
        races::acquire(self);
        self.length.fetch_sub(before - active.len(), SeqCst);
        self.length_after_pruning.store(active.len(), Relaxed);
        active.iter().cloned().collect()
    }

    /// Adds [`Queue::outstanding`] of every queue.
    pub fn add_outstanding(&self, events: &mut impl Extend<Arc<Event>>) {
        for queue in self.active() {
            events.extend(queue.outstanding());
        }
    }
}

struct State {
    /// The queue's number in a trace.
    number: u32,
    mode: Mode,
    /// The empty command that a marker runs, so that it keeps its position on a device that orders its own tasks.
    nothing: Arc<Command>,
    /// Every new submission waits for this event: the last submission of an in-order queue, or else the last barrier.
    fence: Option<Arc<Event>>,
    /// Submissions that the fence does not cover.
    unfenced: Vec<Arc<Event>>,
    /// The number of submissions since [`Queue::take_recent`].
    recent: usize,
    /// Whether its set lists it.
    is_listed: bool,
}

impl Queue {
    /// Makes a queue that belongs to no set.
    pub fn new(device: &Arc<dyn Device>, mode: Mode) -> Arc<Self> {
        Arc::new(Self::unlisted(device, mode))
    }

    fn unlisted(device: &Arc<dyn Device>, mode: Mode) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let state = State {
            number: MADE.fetch_add(1, Relaxed) + 1,
            mode,
            nothing: Arc::new(Command::new(device)),
            fence: None,
            unfenced: Vec::new(),
            recent: 0,
            is_listed: false,
        };
        Self { device: device.clone(), state: Mutex::new(state), set: Weak::new() }
    }

    fn enter_set(self: &Arc<Self>, state: &mut State) {
        if !state.is_listed
            && let Some(set) = self.set.upgrade()
        {
            set.length.fetch_add(1, SeqCst);
            lock(&set.entering).push(self.clone());
        }
        state.is_listed = true;
    }

    fn leave_set_if_settled(&self) -> bool {
        let mut state = lock(&self.state);
        // Looking at every submission of a busy queue would make many frees among them quadratic.
        while state.unfenced.pop_if(|last| last.is_settled()).is_some() {}
        races::release(&*state);
        races::acquire(&*state);
        state.is_listed =
            !state.unfenced.is_empty() || state.fence.as_ref().is_some_and(|it| !it.is_settled());
        !state.is_listed
    }

    pub fn mode(&self) -> Mode {
        lock(&self.state).mode
    }

    /// Later submissions wait for all earlier ones, whichever the new order is.
    pub fn set_mode(self: &Arc<Self>, mode: Mode) {
        let mut state = lock(&self.state);
        self.enter_set(&mut state);
        state.submit(Submission::Barrier, &[], None);
        state.mode = mode;
    }

    pub fn submit(self: &Arc<Self>, submission: Submission, after: &[Arc<Event>]) -> Arc<Event> {
        self.submit_timed(submission, after, None)
    }

    /// With `times`, the submission records timestamps even if the queue is not timed.
    pub fn submit_timed(
        self: &Arc<Self>,
        submission: Submission,
        after: &[Arc<Event>],
        times: Option<Arc<Times>>,
    ) -> Arc<Event> {
        let mut state = lock(&self.state);
        self.enter_set(&mut state);
        let event = state.submit(submission, after, times);
        drop(state);
        self.device.poll();
        event
    }

    /// Calls `function` on one of `threads` when its dependencies have ended, and blocks an in-order queue until it
    /// returns. The function receives a marker that ended at that point, and may wait for commands outside this queue.
    pub fn call(
        self: &Arc<Self>,
        after: &[Arc<Event>],
        times: Option<Arc<Times>>,
        threads: &'static Callbacks,
        function: impl FnOnce(&Event) -> Result<()> + Send + 'static,
    ) -> Arc<Event> {
        let start = self.submit_timed(Submission::Marker, after, times.clone());
        let done = Event::gate();
        let end = self.submit_timed(Submission::Marker, std::slice::from_ref(&done), times);
        let marker = start.clone();
        let device = self.device.clone();
        start.watch(Status::Complete, threads, move || {
            done.finish(catch_panic(|| races::checked(|| function(&marker))).flatten());
            device.flush();
        });
        start.flush();
        end
    }

    /// Returns events that cover all submissions that have not finished, or whose failure has not been reported.
    pub fn outstanding(&self) -> SmallVec<[Arc<Event>; 1]> {
        let mut state = lock(&self.state);
        state.prune();
        races::acquire(&*state);
        state.fence.iter().filter(|fence| !fence.is_settled()).chain(&state.unfenced).cloned().collect()
    }

    /// Adds unfinished events that cover the submissions since the last call, in time proportional to their number.
    pub(crate) fn take_recent(&self, events: &mut Vec<Arc<Event>>) {
        let mut state = lock(&self.state);
        let recent = std::mem::take(&mut state.recent);
        if recent > 0 {
            let latest = state.unfenced.iter().rev().take(recent);
            events.extend(state.fence.iter().chain(latest).filter(|event| !event.is_finished()).cloned());
        }
    }
}

impl State {
    fn prune(&mut self) {
        let before = self.unfenced.len();
        self.unfenced.retain(|event| !event.is_settled());
        // For race detectors: another thread that waits for the queue will not see the events that are gone.
        if self.unfenced.len() < before {
            races::release(self);
        }
    }

    fn submit(
        &mut self,
        submission: Submission,
        after: &[Arc<Event>],
        times: Option<Arc<Times>>,
    ) -> Arc<Event> {
        let times = times
            .or_else(|| (self.mode.timed || matches!(submission, Submission::Timestamp)).then(Arc::default));
        let is_barrier = matches!(submission, Submission::Barrier);
        let joins = after.is_empty()
            && matches!(submission, Submission::Marker | Submission::Barrier | Submission::Timestamp);
        if joins && !self.mode.in_order {
            races::acquire(self);
        }
        self.recent += 1;
        let earlier = self.fence.iter().chain(if joins { &self.unfenced[..] } else { &[] });
        let edges = earlier.map(|it| (it, Edge::QueueOrder)).chain(after.iter().map(|it| (it, Edge::Named)));
        let queue = Some(self.number);
        let event = match submission {
            Submission::Run(command) => run(command, edges, times, queue),
            Submission::Marker | Submission::Barrier | Submission::Timestamp | Submission::Replay([]) => {
                run(self.nothing.clone(), edges, times, queue)
            }
            Submission::Replay([first, rest @ ..]) => {
                rest.iter().fold(run(first.clone(), edges, times.clone(), queue), |last, command| {
                    run(command.clone(), [(&last, Edge::Named)].into_iter(), times.clone(), queue)
                })
            }
        };
        if joins {
            self.unfenced.clear();
        }
        if self.mode.in_order || is_barrier {
            self.fence = Some(event.clone());
        } else {
            // Pruning only when the list would grow keeps the cost of a submission constant.
            if self.unfenced.len() == self.unfenced.capacity() {
                self.prune();
                self.unfenced.reserve(self.unfenced.len());
            }
            self.unfenced.push(event.clone());
        }
        event
    }
}

/// Runs a command outside any queue, and waits for it.
pub fn run_now(command: Command) -> Result<()> {
    let event = run(Arc::new(command), std::iter::empty(), None, None);
    event.wait();
    event.report().map_or(Ok(()), |report| Err(report.error))
}

/// Returns an event outside any queue that finishes when all of `events` have. It inherits no failure.
pub fn join(events: &[Arc<Event>]) -> Arc<Event> {
    Event::submit(None, events.iter().map(|event| (event, Edge::Timing)), None, None)
}

fn run<'a>(
    command: Arc<Command>,
    edges: impl DoubleEndedIterator<Item = (&'a Arc<Event>, Edge)>,
    times: Option<Arc<Times>>,
    queue: Option<u32>,
) -> Arc<Event> {
    let trace = || {
        if let Some((name, times)) = command.step.as_ref().map(|step| step.trace()) {
            return Some(Traced::of_library(&*command.device, name, times, queue));
        }
        let kernel = command.launched().map(|it| (&*kernel_of(&it.program.module, it.kernel).name, it.range));
        Traced::new(&*command.device, &command.operation, kernel, queue)
    };
    let traced = if keel_base::trace::is_on() { trace() } else { None };
    Event::submit(Some((command.device.clone(), command)), edges, times, traced)
}
