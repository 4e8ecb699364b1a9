//! The thread pool that runs tasks. Its threads start when first needed, and sleep when there is nothing to do.
//!
//! There is one worker slot for each compute unit. Workers fill all but one, which is kept for an application thread
//! that assists while it waits. Waking a thread costs more than a small task, so such a task is deferred until its
//! waiter runs it or the queue is flushed. In case neither happens, a deferred-dispatch timer thread ticks every
//! millisecond while tasks arrive. It wakes the workers, or takes the last slot itself.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar};
use std::time::Duration;

use keel_core::device::{Progress, Task};
use keel_core::locks::{self, Mutex, lock};
use keel_core::memory::allocation::Allocations;
use keel_core::threads::{spawn, spin_until};
use keel_sys::threads::Affinity;

use crate::job::{Job, Partition, Share};
use crate::workspace::Workspace;

const TICK: Duration = Duration::from_millis(1);
/// The timer thread goes to sleep after this many ticks without a submission.
const IDLE_TICKS: u64 = 20;
/// While launches wait for each other, this many tasks can run in addition to the worker slots.
const MAX_EXTRA_THREADS: u32 = 128;

pub struct ThreadPool {
    slots: u32,
    /// The affinity of the thread that opened the device. Workers do not inherit theirs, since the thread that starts
    /// one may be pinned.
    affinity: Option<Affinity>,
    allocations: &'static Allocations,
    state: Mutex<State>,
    wake_counter: WakeCounter,
    worker_wakeup: Condvar,
    timer_wakeup: Condvar,
}

/// Counts requests to wake workers. Workers that are still spinning poll it, so it has a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct WakeCounter(AtomicU64);

#[derive(Default)]
struct State {
    deferred: VecDeque<DeferredTask>,
    open: Vec<OpenJob>,
    /// The number of threads of any kind that are running a job.
    busy_slots: u32,
    started: u32,
    /// The number of workers that will look for work without being woken again.
    searching: u32,
    asleep: u32,
    /// The number of sleeping workers that have been notified and have not woken yet.
    pending_wakeups: u32,
    is_adding_thread: bool,
    timer: TimerState,
    tick: u64,
    last_submission: u64,
    /// These are lent to threads that have none of their own, such as the application's.
    spare_workspaces: Vec<Workspace>,
    /// These vectors are reused because, with many threads, they are too large for the blocks that the allocator
    /// recycles.
    spare_shares: Vec<Vec<Share>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum TimerState {
    #[default]
    NotStarted,
    Asleep,
    Ticking,
    /// The timer thread has been asked to dispatch at once, without waiting for a tick.
    Expedited,
}

/// A task that no thread has started.
struct DeferredTask {
    task: Task,
    partition: Partition,
    /// The tick at which the task was submitted.
    since: u64,
}

/// A job that more threads may join.
struct OpenJob {
    job: Arc<Job>,
    free_slots: u32,
    since: u64,
}

/// The job that a thread has taken a slot for.
#[expect(clippy::large_enum_variant, reason = "a small launch must not allocate")]
enum Assignment {
    Alone(Job),
    Shared(Arc<Job>),
}

type Guard = locks::Guard<'static, State>;

impl State {
    /// Takes a slot for the calling thread, with the first job or task that `wanted` accepts.
    fn take(&mut self, wanted: impl Fn(&Task) -> bool) -> Option<Assignment> {
        let Some(open) = self.open.iter_mut().find(|it| it.free_slots > 0 && wanted(&it.job.task)) else {
            return self.take_deferred(wanted);
        };
        open.free_slots -= 1;
        self.busy_slots += 1;
        Some(Assignment::Shared(open.job.clone()))
    }

    /// Like [`Self::take`], but considers only tasks that no thread has started.
    fn take_deferred(&mut self, wanted: impl Fn(&Task) -> bool) -> Option<Assignment> {
        let DeferredTask { task, partition, since } =
            self.deferred.remove(self.deferred.iter().position(|it| wanted(&it.task))?)?;
        self.busy_slots += 1;
        if partition.threads == 1 {
            return Some(Assignment::Alone(Job::new(task, partition, Vec::new())));
        }
        let job = Arc::new(Job::new(task, partition, self.spare_shares.pop().unwrap_or_default()));
        self.open.push(OpenJob { job: job.clone(), free_slots: partition.threads - 1, since });
        Some(Assignment::Shared(job))
    }

    /// Closes a job to further threads. Returns it to the last thread that leaves, which must finish it.
    fn leave(&mut self, job: Arc<Job>) -> Option<Job> {
        self.open.retain(|open| !Arc::ptr_eq(&open.job, &job));
        let mut job = Arc::into_inner(job)?;
        self.spare_shares.push(job.release_shares());
        Some(job)
    }

    /// Returns how many threads could be put to work now, on tasks that were submitted at tick `since` or before.
    fn demand(&self, slots: u32, since: u64) -> u32 {
        let open = self.open.iter().filter(|it| it.since <= since).map(|it| it.free_slots);
        let first_deferred = self.deferred.iter().take(slots as usize);
        let deferred = first_deferred.filter(|it| it.since <= since).map(|it| it.partition.threads);
        let threads: u32 = open.chain(deferred).sum();
        threads.min(slots.saturating_sub(self.busy_slots))
    }
}

impl ThreadPool {
    pub fn new(slots: u32, allocations: &'static Allocations) -> Self {
        Self {
            slots,
            affinity: Affinity::of_this_thread(),
            allocations,
            state: Mutex::default(),
            wake_counter: WakeCounter::default(),
            worker_wakeup: Condvar::new(),
            timer_wakeup: Condvar::new(),
        }
    }

    /// Queues a task, on which at most `threads` threads will work at once.
    pub fn submit(&'static self, task: Task, threads: u32) {
        let partition = Partition::new(task.work.operation(), threads);
        let mut state = lock(&self.state);
        // Several tasks that are ready together can run side by side, however small each is.
        let is_urgent = partition.is_urgent || !state.deferred.is_empty();
        let since = state.tick;
        state.deferred.push_back(DeferredTask { task, partition, since });
        state.last_submission = since;
        if is_urgent {
            // The caller may still occupy a slot, which it is about to release.
            let wanted = state.demand(self.slots + 1, u64::MAX);
            self.wake_workers(&mut state, wanted);
        }
        self.set_timer(&mut state, TimerState::Ticking);
    }

    pub fn flush(&'static self) {
        let mut state = lock(&self.state);
        let wanted = state.demand(self.slots, u64::MAX);
        if self.wake_workers(&mut state, wanted) < wanted {
            self.set_timer(&mut state, TimerState::Expedited);
        }
    }

    pub fn assist(&'static self, awaited: &dyn Progress) {
        let mut state = lock(&self.state);
        if let Some(assignment) = state.take(|task| task.is(awaited)) {
            self.work_with_spare(state, assignment);
        }
    }

    /// Runs one assignment on a thread that has no workspace of its own.
    fn work_with_spare(&'static self, mut state: Guard, assignment: Assignment) {
        let mut workspace = state.spare_workspaces.pop().unwrap_or_default();
        let mut state = self.work(state, assignment, 0, &mut workspace);
        state.spare_workspaces.push(workspace);
        if !state.deferred.is_empty() || !state.open.is_empty() {
            self.set_timer(&mut state, TimerState::Ticking);
        }
    }

    /// Runs an assignment with the lock released, and then releases the slot.
    fn work(
        &'static self,
        state: Guard,
        assignment: Assignment,
        slot: usize,
        workspace: &mut Workspace,
    ) -> Guard {
        drop(state);
        workspace.slot = slot;
        let on_stall = || self.add_thread_for_deferred_task();
        match assignment {
            Assignment::Alone(job) => {
                job.work(slot, workspace, self.allocations, &on_stall);
                job.finish();
            }
            Assignment::Shared(job) => {
                job.work(slot, workspace, self.allocations, &on_stall);
                let ended = lock(&self.state).leave(job);
                if let Some(job) = ended {
                    job.finish();
                }
            }
        }
        let mut state = lock(&self.state);
        state.busy_slots -= 1;
        state
    }

    /// Oversubscribes the pool: a stalled launch keeps its threads, and may be waiting for a task that has none.
    fn add_thread_for_deferred_task(&'static self) {
        let mut state = lock(&self.state);
        let has_room = (self.slots..self.slots + MAX_EXTRA_THREADS).contains(&state.busy_slots);
        if state.deferred.is_empty() || !has_room || state.is_adding_thread {
            return;
        }
        state.is_adding_thread = self.start("keel-worker", || {
            let mut state = lock(&self.state);
            state.is_adding_thread = false;
            if let Some(assignment) = state.take_deferred(|_| true) {
                self.work_with_spare(state, assignment);
            }
        });
    }

    /// Runs jobs for as long as there is work and a free slot.
    fn drain(&'static self, mut state: Guard, slot: usize, workspace: &mut Workspace) -> Guard {
        while state.busy_slots < self.slots
            && let Some(assignment) = state.take(|_| true)
        {
            state = self.work(state, assignment, slot, workspace);
        }
        state
    }

    /// Wakes or starts workers until up to `wanted` are looking for work. Returns how many are.
    fn wake_workers(&'static self, state: &mut State, wanted: u32) -> u32 {
        if wanted == 0 {
            return 0;
        }
        self.wake_counter.0.fetch_add(1, Relaxed);
        let woken = wanted.saturating_sub(state.searching).min(state.asleep);
        state.asleep -= woken;
        state.pending_wakeups += woken;
        state.searching += woken;
        match woken {
            0 => {}
            _ if state.asleep == 0 => self.worker_wakeup.notify_all(),
            _ => (0..woken).for_each(|_| self.worker_wakeup.notify_one()),
        }
        while state.searching < wanted && state.started + 1 < self.slots {
            let slot = state.started as usize + 1;
            if !self.start("keel-worker", move || self.worker_loop(slot)) {
                break;
            }
            state.started += 1;
            state.searching += 1;
        }
        state.searching
    }

    fn start(&'static self, name: &str, body: impl FnOnce() + Send + 'static) -> bool {
        spawn(name, move || {
            if let Some(affinity) = &self.affinity {
                affinity.adopt();
            }
            body();
        })
    }

    fn worker_loop(&'static self, slot: usize) {
        let mut workspace = Workspace::default();
        let mut state = lock(&self.state);
        loop {
            state.searching -= 1;
            state = self.drain(state, slot, &mut workspace);
            state.searching += 1;
            let seen = self.wake_counter.0.load(Relaxed);
            let is_woken = || self.wake_counter.0.load(Relaxed) != seen;
            drop(state);
            spin_until(is_woken);
            state = lock(&self.state);
            if !is_woken() {
                state.searching -= 1;
                state.asleep += 1;
                state = state.wait_while(&self.worker_wakeup, |it| it.pending_wakeups == 0);
                state.pending_wakeups -= 1;
            }
        }
    }

    fn set_timer(&'static self, state: &mut State, timer: TimerState) {
        match state.timer {
            TimerState::NotStarted if !self.start("keel-timer", || self.timer_loop()) => return,
            TimerState::NotStarted => {}
            TimerState::Expedited => return,
            TimerState::Ticking if timer == TimerState::Ticking => return,
            TimerState::Ticking | TimerState::Asleep => self.timer_wakeup.notify_one(),
        }
        state.timer = timer;
    }

    fn timer_loop(&'static self) {
        let mut workspace = Workspace::default();
        let mut state = lock(&self.state);
        loop {
            state = state.wait_while(&self.timer_wakeup, |it| it.timer == TimerState::Asleep);
            state = state.wait_timeout_while(&self.timer_wakeup, TICK, |it| it.timer == TimerState::Ticking);
            // A task from the current tick may have arrived an instant ago, with its waiter on the way, so it is not
            // overdue.
            let overdue =
                if state.timer == TimerState::Expedited { Some(u64::MAX) } else { state.tick.checked_sub(1) };
            state.timer = TimerState::Ticking;
            state.tick += 1;
            let wanted = overdue.map_or(0, |since| state.demand(self.slots, since));
            if self.wake_workers(&mut state, wanted) < wanted {
                state = self.drain(state, 0, &mut workspace);
            }
            // With every slot busy, ticks would only disturb. The thread that releases a slot handles the remaining
            // work.
            let is_idle =
                state.tick - state.last_submission > IDLE_TICKS && state.demand(self.slots, u64::MAX) == 0;
            if state.timer == TimerState::Ticking && (is_idle || state.busy_slots >= self.slots) {
                state.timer = TimerState::Asleep;
            }
        }
    }
}
