//! The threads that run tasks. They start when first needed, and sleep when there is nothing to do.
//!
//! There is one seat for each compute unit. Workers fill all but one, which is kept for an application's
//! thread that comes to wait. Waking a thread costs more than a small task, so nobody is woken for one:
//! it is held until its waiter runs it or the queue is flushed. If neither happens, the watchman, a thread
//! that looks in every millisecond while there is traffic, calls the workers or takes the last seat.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar};
use std::time::Duration;

use keel_core::device::{Progress, Task};
use keel_core::locks::{self, Mutex, lock};
use keel_core::memory::allocation::Allocations;
use keel_core::threads::{spawn, spin_until};
use keel_sys::threads::Affinity;

use crate::job::{Job, Plan, Share};
use crate::workspace::Workspace;

const TICK: Duration = Duration::from_millis(1);
/// The watchman sleeps after so many ticks without a submission.
const QUIET_TICKS: u64 = 20;
/// So many more tasks than there are seats can run while launches wait for each other.
const MOST_EXTRA_THREADS: u32 = 128;

pub struct Pool {
    seats: u32,
    /// That of the thread which opened the device. A thread that starts a worker may be pinned.
    affinity: Option<Affinity>,
    allocations: &'static Allocations,
    state: Mutex<State>,
    summons: Summons,
    workers: Condvar,
    watchman: Condvar,
}

/// Counts calls for workers. Those that have not gone to sleep yet poll it, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Summons(AtomicU64);

#[derive(Default)]
struct State {
    held: VecDeque<Held>,
    open: Vec<Open>,
    /// Threads of any kind that are at work.
    seated: u32,
    started: u32,
    /// Workers that will look for work without a further call.
    looking: u32,
    asleep: u32,
    /// Sleepers that were called and have not woken yet.
    wakings: u32,
    is_adding_thread: bool,
    watch: Watch,
    tick: u64,
    last_submission: u64,
    /// For the application's threads.
    spare: Vec<Workspace>,
    /// With many threads, a job's list is too long for the blocks that the allocator recycles.
    spare_shares: Vec<Vec<Share>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Watch {
    #[default]
    NotStarted,
    Asleep,
    Ticking,
    /// Asked to take a seat without waiting for a tick.
    Hurried,
}

/// A task that no thread has begun.
struct Held {
    task: Task,
    plan: Plan,
    since: u64,
}

/// A job that more threads may join.
struct Open {
    job: Arc<Job>,
    vacancies: u32,
    since: u64,
}

#[expect(clippy::large_enum_variant, reason = "a small launch is not to allocate")]
enum Turn {
    Alone(Job),
    Shared(Arc<Job>),
}

type Guard = locks::Guard<'static, State>;

impl State {
    /// Seats the calling thread at the first job or task that `wanted` accepts.
    fn take(&mut self, wanted: impl Fn(&Task) -> bool) -> Option<Turn> {
        let Some(open) = self.open.iter_mut().find(|it| it.vacancies > 0 && wanted(&it.job.task)) else {
            return self.take_held(wanted);
        };
        open.vacancies -= 1;
        self.seated += 1;
        Some(Turn::Shared(open.job.clone()))
    }

    /// The same, but only at a task that no thread has begun.
    fn take_held(&mut self, wanted: impl Fn(&Task) -> bool) -> Option<Turn> {
        let Held { task, plan, since } =
            self.held.remove(self.held.iter().position(|it| wanted(&it.task))?)?;
        self.seated += 1;
        if plan.threads == 1 {
            return Some(Turn::Alone(Job::new(task, plan, Vec::new())));
        }
        let job = Arc::new(Job::new(task, plan, self.spare_shares.pop().unwrap_or_default()));
        self.open.push(Open { job: job.clone(), vacancies: plan.threads - 1, since });
        Some(Turn::Shared(job))
    }

    /// Lets no further thread join a job. The last one to leave gets it, to finish it.
    fn leave(&mut self, job: Arc<Job>) -> Option<Job> {
        self.open.retain(|open| !Arc::ptr_eq(&open.job, &job));
        let mut job = Arc::into_inner(job)?;
        self.spare_shares.push(job.release_shares());
        Some(job)
    }

    /// The threads that could be put to work now, of those that were wanted at tick `since` or before.
    fn demand(&self, seats: u32, since: u64) -> u32 {
        let open = self.open.iter().map(|open| (open.vacancies, open.since));
        let held = self.held.iter().take(seats as usize).map(|held| (held.plan.threads, held.since));
        let threads: u32 = open.chain(held).filter(|it| it.1 <= since).map(|it| it.0).sum();
        threads.min(seats.saturating_sub(self.seated))
    }
}

impl Pool {
    pub fn new(seats: u32, allocations: &'static Allocations) -> Self {
        Self {
            seats,
            affinity: Affinity::of_this_thread(),
            allocations,
            state: Mutex::default(),
            summons: Summons::default(),
            workers: Condvar::new(),
            watchman: Condvar::new(),
        }
    }

    /// At most `threads` will work on the task at once.
    pub fn submit(&'static self, task: Task, threads: u32) {
        let plan = Plan::new(task.work.operation(), threads);
        let mut state = lock(&self.state);
        // Several tasks that are ready together can run side by side, however small each is.
        let is_urgent = plan.is_urgent || !state.held.is_empty();
        let since = state.tick;
        state.held.push_back(Held { task, plan, since });
        state.last_submission = since;
        if is_urgent {
            // The caller may still have a seat, which it is about to leave.
            let wanted = state.demand(self.seats + 1, u64::MAX);
            self.summon(&mut state, wanted);
        }
        self.set_watch(&mut state, Watch::Ticking);
    }

    pub fn flush(&'static self) {
        let mut state = lock(&self.state);
        let wanted = state.demand(self.seats, u64::MAX);
        if self.summon(&mut state, wanted) < wanted {
            self.set_watch(&mut state, Watch::Hurried);
        }
    }

    pub fn help(&'static self, awaited: &dyn Progress) {
        let mut state = lock(&self.state);
        if let Some(turn) = state.take(|task| task.is(awaited)) {
            self.work_with_spare(state, turn);
        }
    }

    /// For a thread that has no workspace of its own, and takes only one turn.
    fn work_with_spare(&'static self, mut state: Guard, turn: Turn) {
        let mut workspace = state.spare.pop().unwrap_or_default();
        let mut state = self.work(state, turn, 0, &mut workspace);
        state.spare.push(workspace);
        if !state.held.is_empty() || !state.open.is_empty() {
            self.set_watch(&mut state, Watch::Ticking);
        }
    }

    /// Takes a turn with the lock released, and leaves the seat.
    fn work(&'static self, state: Guard, turn: Turn, seat: usize, workspace: &mut Workspace) -> Guard {
        drop(state);
        let on_stall = || self.add_thread_for_held_task();
        match turn {
            Turn::Alone(job) => {
                job.work(seat, workspace, self.allocations, &on_stall);
                job.finish();
            }
            Turn::Shared(job) => {
                job.work(seat, workspace, self.allocations, &on_stall);
                let ended = lock(&self.state).leave(job);
                if let Some(job) = ended {
                    job.finish();
                }
            }
        }
        let mut state = lock(&self.state);
        state.seated -= 1;
        state
    }

    /// A launch that has stalled keeps its threads, and may be waiting for a task that has none.
    fn add_thread_for_held_task(&'static self) {
        let mut state = lock(&self.state);
        let has_room = (self.seats..self.seats + MOST_EXTRA_THREADS).contains(&state.seated);
        if state.held.is_empty() || !has_room || state.is_adding_thread {
            return;
        }
        state.is_adding_thread = self.start("keel-worker", || {
            let mut state = lock(&self.state);
            state.is_adding_thread = false;
            if let Some(turn) = state.take_held(|_| true) {
                self.work_with_spare(state, turn);
            }
        });
    }

    /// Works for as long as there is work and a seat.
    fn drain(&'static self, mut state: Guard, seat: usize, workspace: &mut Workspace) -> Guard {
        while state.seated < self.seats
            && let Some(turn) = state.take(|_| true)
        {
            state = self.work(state, turn, seat, workspace);
        }
        state
    }

    /// Sees to it that up to `wanted` workers look for work. Returns how many will.
    fn summon(&'static self, state: &mut State, wanted: u32) -> u32 {
        if wanted == 0 {
            return 0;
        }
        self.summons.0.fetch_add(1, Relaxed);
        let woken = wanted.saturating_sub(state.looking).min(state.asleep);
        state.asleep -= woken;
        state.wakings += woken;
        state.looking += woken;
        match woken {
            0 => {}
            _ if state.asleep == 0 => self.workers.notify_all(),
            _ => (0..woken).for_each(|_| self.workers.notify_one()),
        }
        while state.looking < wanted && state.started + 1 < self.seats {
            let seat = state.started as usize + 1;
            if !self.start("keel-worker", move || self.serve(seat)) {
                break;
            }
            state.started += 1;
            state.looking += 1;
        }
        state.looking
    }

    fn start(&'static self, name: &str, body: impl FnOnce() + Send + 'static) -> bool {
        spawn(name, move || {
            self.affinity.inspect(Affinity::adopt);
            body();
        })
    }

    fn serve(&'static self, seat: usize) {
        let mut workspace = Workspace::default();
        let mut state = lock(&self.state);
        loop {
            state.looking -= 1;
            state = self.drain(state, seat, &mut workspace);
            state.looking += 1;
            let heard = self.summons.0.load(Relaxed);
            let is_called = || self.summons.0.load(Relaxed) != heard;
            drop(state);
            spin_until(is_called);
            state = lock(&self.state);
            if !is_called() {
                state.looking -= 1;
                state.asleep += 1;
                state = state.wait_while(&self.workers, |it| it.wakings == 0);
                state.wakings -= 1;
            }
        }
    }

    fn set_watch(&'static self, state: &mut State, watch: Watch) {
        match state.watch {
            Watch::NotStarted if !self.start("keel-watchman", || self.keep_watch()) => return,
            Watch::NotStarted => {}
            Watch::Hurried => return,
            Watch::Ticking if watch == Watch::Ticking => return,
            Watch::Ticking | Watch::Asleep => self.watchman.notify_one(),
        }
        state.watch = watch;
    }

    fn keep_watch(&'static self) {
        let mut workspace = Workspace::default();
        let mut state = lock(&self.state);
        loop {
            state = state.wait_while(&self.watchman, |it| it.watch == Watch::Asleep);
            state = state.nap_while(&self.watchman, TICK, |it| it.watch == Watch::Ticking);
            // What came during this nap may have come an instant ago, with its waiter on the way.
            let overdue =
                if state.watch == Watch::Hurried { Some(u64::MAX) } else { state.tick.checked_sub(1) };
            state.watch = Watch::Ticking;
            state.tick += 1;
            let wanted = overdue.map_or(0, |since| state.demand(self.seats, since));
            if self.summon(&mut state, wanted) < wanted {
                state = self.drain(state, 0, &mut workspace);
            }
            // With every seat taken a tick would only disturb. Whoever leaves one sees to what is left.
            let is_quiet =
                state.tick - state.last_submission > QUIET_TICKS && state.demand(self.seats, u64::MAX) == 0;
            if state.watch == Watch::Ticking && (is_quiet || state.seated >= self.seats) {
                state.watch = Watch::Asleep;
            }
        }
    }
}
