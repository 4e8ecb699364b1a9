//! Runs a launch whose work-groups may wait for each other.
//!
//! Work-groups start in order, as on a GPU. A thread parks a group that only polls, starts further ones, and then gives
//! each parked group a time slice, round-robin. A wait therefore ends as long as the groups that it needs can all be
//! resident at once.

use std::mem;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::frame::GroupStatus;
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};

use crate::group_memory::GroupMemory;
use crate::launch::{CpuLaunch, RunContext, Suspended};
use crate::workspace::Workspace;

/// The most groups of one launch that have started and not ended. Each keeps its local and private memory.
pub const RESIDENT_GROUPS: u64 = 1024;

/// Most waits are for a group that another thread is running, and end sooner than this.
const SHORT_WAIT: Duration = Duration::from_micros(100);
/// The longest time slice of a work-group that makes progress.
const TIME_SLICE: Duration = Duration::from_millis(10);
/// A launch that has stalled for so long may be waiting for another command, which then needs a thread.
const OTHER_COMMANDS: Duration = Duration::from_millis(1);
/// See [`GroupStatus::DEADLOCKED`].
const DEADLOCK: Duration = Duration::from_secs(1);
/// A launch that has stalled for this long fails if some of its groups cannot start. The host has had time to end the
/// wait.
const FAILURE: Duration = Duration::from_secs(3);

/// The scheduling state that the threads of one execution share.
#[derive(Default)]
pub struct Residency {
    next_group: AtomicU64,
    grid_arrivals: AtomicU64,
    /// The number of work-groups that threads have parked.
    parked: AtomicU64,
    is_deadlocked: AtomicBool,
    has_failed: AtomicBool,
    progress: Mutex<Progress>,
}

/// Detects that no work-group of the launch makes progress.
#[derive(Default)]
struct Progress {
    threads: u32,
    /// Counts the times that a thread has changed something.
    epoch: u64,
    /// The number of threads that have run each of their groups in this epoch without progress.
    stalled: u32,
    /// The union of those groups' [`GroupStatus::suspension`] bits.
    suspensions: u32,
    stalled_since: Option<Instant>,
}

impl Progress {
    fn advance(&mut self) {
        *self = Self { threads: self.threads, epoch: self.epoch + 1, ..Self::default() };
    }
}

impl Residency {
    /// Runs groups, `grain` at a time, until none is left. Returns how many this thread has started.
    ///
    /// `on_stall` is called repeatedly while the whole launch is stalled.
    pub fn work(
        &self,
        launch: &CpuLaunch,
        grain: u64,
        context: RunContext,
        workspace: &mut Workspace,
        on_stall: &dyn Fn(),
    ) -> Result<u64> {
        let _alarm = context.alarm()?;
        lock(&self.progress).threads += 1;
        let mut worker = Worker {
            shared: self,
            launch,
            context: RunContext { grid_arrivals: Some(&self.grid_arrivals), ..context },
            workspace,
            grain,
            unstarted: 0..0,
            taken: 0,
            waiting: Vec::new(),
            stalled_in: None,
        };
        // A panic is caught here, so that the other threads learn of it too.
        let outcome = keel_core::error::catch_panic(|| worker.work(on_stall)).flatten();
        self.has_failed.fetch_or(outcome.is_err(), Relaxed);
        let mut progress = lock(&self.progress);
        progress.threads -= 1;
        progress.advance();
        outcome.map(|()| worker.taken)
    }
}

/// The scheduling state of one thread.
struct Worker<'a, 'w> {
    shared: &'a Residency,
    launch: &'a CpuLaunch,
    context: RunContext<'a>,
    workspace: &'w mut Workspace,
    grain: u64,
    /// The work-groups that the thread has taken and not started.
    unstarted: Range<u64>,
    taken: u64,
    /// The work-groups that the thread has parked, oldest first.
    waiting: Vec<Waiting<'a>>,
    /// The epoch in which the thread has been counted as stalled.
    stalled_in: Option<u64>,
}

struct Waiting<'a> {
    group: Suspended<'a>,
    memory: GroupMemory,
}

/// The result of one time slice, or of several.
#[derive(Clone, Copy, Default)]
struct Outcome {
    has_ended: bool,
    /// The union of the bits of [`GroupStatus::suspension`].
    suspensions: u32,
}

impl Outcome {
    fn has_advanced(self) -> bool {
        self.has_ended || self.suspensions & GroupStatus::ADVANCED != 0
    }
}

impl<'a> Worker<'a, '_> {
    fn work(&mut self, on_stall: &dyn Fn()) -> Result<()> {
        while !self.shared.has_failed.load(Relaxed) {
            if self.waiting.is_empty() {
                if !self.start_groups()? {
                    break;
                }
                continue;
            }
            if let Some(sticky_fault) = self.context.sticky_fault {
                sticky_fault.check()?;
            }
            let epoch = lock(&self.shared.progress).epoch;
            let mut outcome = self.resume_all()?;
            // Doubling the number of parked groups keeps the wasted time slices linear in the number of groups. Groups
            // start even while others advance, since polling can look like progress.
            let wanted = if outcome.has_ended {
                0
            } else if outcome.has_advanced() {
                1
            } else {
                self.waiting.len()
            };
            for _ in 0..wanted {
                if !(self.has_room() && self.start_groups()?) {
                    break;
                }
                outcome.suspensions |= GroupStatus::ADVANCED;
            }
            if outcome.has_advanced() {
                lock(&self.shared.progress).advance();
            } else {
                self.stall(epoch, outcome.suspensions, on_stall)?;
            }
        }
        Ok(())
    }

    fn has_unstarted_groups(&self) -> bool {
        !self.unstarted.is_empty() || self.shared.next_group.load(Relaxed) < self.launch.groups()
    }

    /// Whether there is another group, and it can be resident beside those that wait.
    fn has_room(&mut self) -> bool {
        let scratch_bytes =
            self.launch.sub_grids.iter().map(|sub_grid| sub_grid.scratch_bytes).max().unwrap_or(0);
        self.has_unstarted_groups()
            && self.shared.parked.load(Relaxed) < self.launch.max_resident
            && self.workspace.memory.local().is_ok()
            && self.workspace.memory.scratch(scratch_bytes).is_ok()
    }

    /// Runs new groups until one must be parked or the current chunk has ended. Returns false if no group is left.
    fn start_groups(&mut self) -> Result<bool> {
        if self.unstarted.is_empty() {
            let total = self.launch.groups();
            let end_of = |first: u64| first.saturating_add(self.grain).min(total);
            let take = |first: u64| (first < total).then(|| end_of(first));
            let Ok(first) = self.shared.next_group.fetch_update(Relaxed, Relaxed, take) else {
                return Ok(false);
            };
            self.unstarted = first..end_of(first);
            self.taken += self.unstarted.end - first;
        }
        let Some(mut group) = self.launch.start(self.unstarted.clone(), self.context, self.workspace)? else {
            self.unstarted.start = self.unstarted.end;
            return Ok(true);
        };
        self.unstarted.start = group.number + 1;
        let max_wait = if self.waiting.is_empty() { SHORT_WAIT } else { Duration::ZERO };
        if !self.run_time_slice(&mut group, max_wait)?.has_ended {
            self.waiting.push(Waiting { group, memory: mem::take(&mut self.workspace.memory) });
            self.shared.parked.fetch_add(1, Relaxed);
            lock(&self.shared.progress).advance();
        }
        Ok(true)
    }

    fn resume_all(&mut self) -> Result<Outcome> {
        let mut all = Outcome::default();
        for mut waiting in mem::take(&mut self.waiting) {
            mem::swap(&mut self.workspace.memory, &mut waiting.memory);
            let outcome = self.run_time_slice(&mut waiting.group, Duration::ZERO)?;
            all.suspensions |= outcome.suspensions;
            if outcome.has_ended {
                all.has_ended = true;
                self.shared.parked.fetch_sub(1, Relaxed);
            } else {
                mem::swap(&mut self.workspace.memory, &mut waiting.memory);
                self.waiting.push(waiting);
            }
        }
        Ok(all)
    }

    /// Resumes a group until it has ended, has used its time slice, or has waited for longer than `max_wait`.
    fn run_time_slice(&mut self, group: &mut Suspended<'a>, max_wait: Duration) -> Result<Outcome> {
        let start = Instant::now();
        let mut last_advance = start;
        let mut outcome = Outcome::default();
        loop {
            let suspension = self.launch.resume(group, self.launch_stall(), self.context, self.workspace)?;
            outcome.has_ended = suspension == 0;
            outcome.suspensions |= suspension;
            let now = Instant::now();
            if suspension & GroupStatus::ADVANCED != 0 {
                last_advance = now;
            }
            if outcome.has_ended || now - last_advance > max_wait || now - start > TIME_SLICE {
                return Ok(outcome);
            }
        }
    }

    fn launch_stall(&self) -> u32 {
        if self.shared.is_deadlocked.load(Relaxed) {
            GroupStatus::DEADLOCKED
        } else if self.launch.sub_grids[0].code.waits_for_own_lanes.load(Relaxed) {
            GroupStatus::STALLED
        } else {
            0
        }
    }

    /// Handles a stall: none of this thread's groups has made progress since `epoch` began, and it can start no other.
    fn stall(&mut self, epoch: u64, suspensions: u32, on_stall: &dyn Fn()) -> Result<()> {
        let mut progress = lock(&self.shared.progress);
        if progress.epoch != epoch {
            return Ok(());
        }
        progress.suspensions |= suspensions;
        if self.stalled_in.replace(epoch) != Some(epoch) {
            progress.stalled += 1;
        }
        if progress.stalled < progress.threads {
            drop(progress);
            std::thread::yield_now();
            return Ok(());
        }
        let length = progress.stalled_since.get_or_insert_with(Instant::now).elapsed();
        let suspensions = progress.suspensions;
        drop(progress);

        let code = &self.launch.sub_grids[0].code;
        let is_idle = suspensions & GroupStatus::BUSY == 0;
        if suspensions & GroupStatus::HELD != 0 {
            code.waits_for_own_lanes.store(true, Relaxed);
        }
        if length > DEADLOCK {
            self.shared.is_deadlocked.store(true, Relaxed);
        }
        if length > FAILURE && is_idle && self.has_unstarted_groups() {
            let resident = self.shared.parked.load(Relaxed);
            let message = format!(
                "kernel {} waits for work-groups that cannot start: {resident} of its {} work-groups are all \
                 waiting, and no more can be resident at once",
                code.name,
                self.launch.groups()
            );
            return Err(Error::new(Cause::Resources, message));
        }
        if length > OTHER_COMMANDS {
            on_stall();
            if is_idle {
                std::thread::sleep(SHORT_WAIT);
            }
        }
        Ok(())
    }
}
