//! One run of a task, cut into parts: a kernel's groups, or stretches of a transfer.
//!
//! Each thread has a contiguous share of the parts, the same from one job to the next, so it finds its
//! data in its own cache. It takes them in shrinking chunks, and then takes from the others' shares.

use std::any::Any;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use keel_base::settings;
use keel_checker::{CheckedLaunch, Session};
use keel_core::device::Task;
use keel_core::device::operation::{Operation, merged};
use keel_core::device::print;
use keel_core::error::{Error, Result, contain};
use keel_core::memory::allocation::Allocations;

use crate::launch::{Launch, Run, deadline, print_buffer};
use crate::residency::Residency;
use crate::transfer;
use crate::workspace::Workspace;

/// A job that takes longer than this repays the waking of other threads.
const URGENT_NANOS: f32 = 20_000.0;
/// A chunk should take at least this long, to hide the cost of getting it.
const CHUNK_NANOS: f32 = 2_000.0;

#[derive(Clone, Copy)]
pub struct Plan {
    parts: u64,
    /// The fewest parts in a chunk.
    grain: u64,
    /// The most threads that can work at once.
    pub threads: u32,
    pub is_urgent: bool,
}

impl Plan {
    pub fn new(operation: &Operation, threads: u32) -> Self {
        let (parts, part_nanos, threads) = match operation {
            Operation::Launch(launch) => {
                let launch = own(&**launch);
                let parts = if launch.is_indivisible() { 1 } else { launch.groups() };
                (parts, launch.group_nanos(), threads.min(launch.max_threads))
            }
            Operation::Copy { extent, .. } | Operation::Fill { extent, .. } => {
                (transfer::parts(*extent), 5_000.0, threads)
            }
            Operation::Call(_) | Operation::Nothing | Operation::Prefetch { .. } => (1, 0.0, 1),
        };
        if parts == 1 {
            return Self { parts, grain: 1, threads: 1, is_urgent: false };
        }
        let threads = parts.min(threads.into());
        // The guess may be far too low, so there are always chunks left for other threads.
        let grain = ((CHUNK_NANOS / part_nanos) as u64).min(parts / threads / 2).max(1);
        Self { parts, grain, threads: threads as u32, is_urgent: parts as f32 * part_nanos > URGENT_NANOS }
    }
}

fn own(launch: &(dyn Any + Send + Sync)) -> &Launch {
    launch.downcast_ref().expect("a device runs only the launches that it prepared")
}

#[repr(align(128))]
pub struct Share {
    next: AtomicU64,
    end: u64,
}

impl Share {
    fn take(&self, grain: u64) -> Option<Range<u64>> {
        let after = |next: u64| (next + ((self.end - next) / 4).max(grain)).min(self.end);
        let start =
            self.next.fetch_update(Relaxed, Relaxed, |next| (next < self.end).then(|| after(next))).ok()?;
        Some(start..after(start))
    }
}

pub struct Job {
    pub task: Task,
    plan: Plan,
    /// Empty if one thread does it all.
    shares: Vec<Share>,
    print: OnceLock<Result<print::Buffer>>,
    deadline: OnceLock<Option<Instant>>,
    session: OnceLock<Box<Session>>,
    residency: OnceLock<Box<Residency>>,
    failure: OnceLock<Error>,
}

impl Job {
    /// `shares` is an empty list, whose memory is used again.
    pub fn new(task: Task, plan: Plan, mut shares: Vec<Share>) -> Self {
        let count = if plan.threads > 1 { u128::from(plan.threads) } else { 0 };
        let bound = |index: u128| (u128::from(plan.parts) * index / count) as u64;
        shares.extend((0..count).map(|index| Share { next: bound(index).into(), end: bound(index + 1) }));
        let (print, deadline, session, residency, failure) = Default::default();
        Self { task, plan, shares, print, deadline, session, residency, failure }
    }

    /// Runs parts until none is left or one has failed. `seat` picks the share to begin with.
    ///
    /// `on_stall` is called while a launch waits for something outside itself.
    pub fn work(
        &self,
        seat: usize,
        workspace: &mut Workspace,
        allocations: &'static Allocations,
        on_stall: &dyn Fn(),
    ) {
        self.task.progress.start();
        let outcome = contain(|| {
            if let Operation::Launch(launch) = self.task.work.operation()
                && let launch = own(&**launch)
                && launch.waits_for_groups()
                && !launch.is_indivisible()
            {
                let start = Instant::now();
                let run = self.run_of(launch, allocations)?;
                let residency = self.residency.get_or_init(Box::default);
                let done = residency.work(launch, self.plan.grain, run, workspace, on_stall)?;
                launch.note_speed(done, start.elapsed());
                return Ok(());
            }
            if self.shares.is_empty() {
                return self.run(0..self.plan.parts, workspace, allocations);
            }
            let (start, mut done) = (Instant::now(), 0);
            let (before, after) = self.shares.split_at(seat % self.shares.len());
            for share in after.iter().chain(before) {
                while let Some(parts) = share.take(self.plan.grain).filter(|_| self.failure.get().is_none()) {
                    done += parts.end - parts.start;
                    self.run(parts, workspace, allocations)?;
                }
            }
            if let Operation::Launch(launch) = self.task.work.operation() {
                own(&**launch).note_speed(done, start.elapsed());
            }
            Ok(())
        });
        if let Err(error) = outcome.flatten() {
            self.failure.get_or_init(|| error);
        }
        workspace.memory.trim();
        self.task.leave();
    }

    fn run(
        &self,
        parts: Range<u64>,
        workspace: &mut Workspace,
        allocations: &'static Allocations,
    ) -> Result<()> {
        let operation = self.task.work.operation();
        if let Operation::Copy { to, extent, .. } | Operation::Fill { to, extent, .. } = operation
            && parts.start == 0
            && settings::get().check.is_some()
        {
            let [bytes, rows, slices] = merged(*extent, &[*to]);
            (0..rows * slices)
                .map(|row| to.row(row, rows))
                .for_each(|it| allocations.note_written(it..it + bytes));
        }
        match operation {
            Operation::Launch(launch) => {
                let launch = own(&**launch);
                let run = self.run_of(launch, allocations)?;
                return if launch.is_indivisible() {
                    launch.run_whole(run, workspace)
                } else {
                    launch.run(parts, run, workspace)
                };
            }
            // SAFETY: the task's work keeps its places valid.
            Operation::Copy { from, to, extent } => unsafe { transfer::copy(*from, *to, *extent, parts) },
            // SAFETY: as above.
            Operation::Fill { to, extent, pattern } => unsafe {
                transfer::fill(*to, *extent, pattern, parts)
            },
            Operation::Call(function) => function()?,
            Operation::Nothing | Operation::Prefetch { .. } => {}
        }
        Ok(())
    }

    fn run_of(&self, launch: &Launch, allocations: &'static Allocations) -> Result<Run<'_>> {
        let print = launch.print_bytes.map(|bytes| self.print.get_or_init(|| print_buffer(bytes)).as_ref());
        let open = |subject: &Arc<CheckedLaunch>| Box::new(Session::new(subject.clone(), allocations));
        Ok(Run {
            allocations,
            print: print.transpose().map_err(Error::clone)?,
            deadline: settings::get().kernel_seconds.and_then(|_| *self.deadline.get_or_init(deadline)),
            session: launch.subject.as_ref().map(|it| &**self.session.get_or_init(|| open(it))),
            grid_arrivals: None,
        })
    }

    /// Empties the list of shares and gives it up, once no thread works on the job.
    pub fn release_shares(&mut self) -> Vec<Share> {
        self.shares.clear();
        std::mem::take(&mut self.shares)
    }

    /// To be called by the last thread that worked on the job, with no lock held.
    pub fn finish(self) {
        self.task.rejoin();
        let printed =
            self.print.into_inner().and_then(Result::ok).map(|buffer| contain(|| buffer.write_out()));
        self.task.finish(self.failure.into_inner().map_or(printed.unwrap_or(Ok(())), Err));
    }
}
