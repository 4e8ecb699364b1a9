//! One execution of a task, divided into parts: a kernel's work-groups, or byte ranges of a transfer.
//!
//! Each thread has a contiguous share of the parts, the same from one job to the next, so it finds its data in its own
//! cache. It takes them in shrinking chunks (guided self-scheduling), and then steals from the other shares.

use std::any::Any;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use keel_abi::choices::ArgumentField;
use keel_abi::partial_sums::PartialSums;
use keel_base::settings;
use keel_checker::{CheckedLaunch, Session};
use keel_core::device::operation::{Operation, merged};
use keel_core::device::print;
use keel_core::device::search::Facts;
use keel_core::device::{Task, aliasing};
use keel_core::error::{Error, Result, catch_panic};
use keel_core::memory::allocation::Allocations;

use crate::launch::{CpuLaunch, RunContext, deadline};
use crate::launch_check::run_whole;
use crate::measuring::{LaunchChoice, Measurer};
use crate::partial_sums;
use crate::print_buffer::print_buffer;
use crate::residency::Residency;
use crate::transfer;
use crate::workspace::Workspace;

/// A job that takes longer than this is worth waking other threads for.
const URGENT_NANOS: f32 = 20_000.0;
/// A chunk should take at least this long, to hide the cost of getting it.
const CHUNK_NANOS: f32 = 2_000.0;

/// A tiny launch is timed only to notice when it has grown. A prime keeps this out of step with a cycle of kernels.
const TINY_LAUNCHES_PER_TIMING: u32 = 31;

/// How a task is divided among threads.
#[derive(Clone, Copy)]
pub struct Partition {
    parts: u64,
    /// The work-groups in a part of a launch.
    groups_in_part: u64,
    /// The fewest parts in a chunk.
    grain: u64,
    /// The most threads that can work at once.
    pub threads: u32,
    pub is_urgent: bool,
}

impl Partition {
    pub fn new(operation: &Operation, threads: u32) -> Self {
        let mut groups_in_part = 1;
        let (parts, part_nanos, threads) = match operation {
            Operation::Launch(launch) => {
                let launch = as_cpu_launch(&**launch);
                groups_in_part = launch.groups_at_once();
                let parts =
                    if launch.is_indivisible() { 1 } else { launch.groups().div_ceil(groups_in_part) };
                (parts, launch.group_nanos() * groups_in_part as f32, threads.min(launch.max_threads))
            }
            Operation::Copy { extent, .. } | Operation::Fill { extent, .. } => {
                (transfer::parts(*extent), 5_000.0, threads)
            }
            Operation::Parallel { parts, .. } => (*parts, URGENT_NANOS, threads),
            Operation::Call(_)
            | Operation::BlockingCall(_)
            | Operation::Nothing
            | Operation::Prefetch { .. } => (1, 0.0, 1),
        };
        if parts == 1 {
            return Self { parts, groups_in_part, grain: 1, threads: 1, is_urgent: false };
        }
        let threads = parts.min(threads.into());
        // The estimate may be far too low, so always leave chunks for other threads.
        let grain = ((CHUNK_NANOS / part_nanos) as u64).min(parts / threads / 2).max(1);
        Self {
            parts,
            groups_in_part,
            grain,
            threads: threads as u32,
            is_urgent: parts as f32 * part_nanos > URGENT_NANOS,
        }
    }
}

fn as_cpu_launch(launch: &(dyn Any + Send + Sync)) -> &CpuLaunch {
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
    partition: Partition,
    /// This is empty if a single thread does the whole job.
    shares: Vec<Share>,
    print: OnceLock<Result<print::Buffer>>,
    deadline: OnceLock<Option<Instant>>,
    session: OnceLock<Box<Session>>,
    residency: OnceLock<Box<Residency>>,
    /// What the launch's search has chosen for it.
    choice: OnceLock<LaunchChoice>,
    has_distinct_buffers: OnceLock<bool>,
    partial_sums: OnceLock<Box<PartialSums>>,
    failure: OnceLock<Error>,
}

impl Job {
    /// `shares` is an empty vector whose allocation is reused.
    pub fn new(task: Task, partition: Partition, mut shares: Vec<Share>) -> Self {
        let count = if partition.threads > 1 { u128::from(partition.threads) } else { 0 };
        let bound = |index: u128| (u128::from(partition.parts) * index / count) as u64;
        shares.extend((0..count).map(|index| Share { next: bound(index).into(), end: bound(index + 1) }));
        Self {
            task,
            partition,
            shares,
            print: OnceLock::new(),
            deadline: OnceLock::new(),
            session: OnceLock::new(),
            residency: OnceLock::new(),
            choice: OnceLock::new(),
            has_distinct_buffers: OnceLock::new(),
            partial_sums: OnceLock::new(),
            failure: OnceLock::new(),
        }
    }

    /// Runs parts until none is left or one has failed. `slot` picks the share to begin with.
    ///
    /// `on_stall` is called while a launch waits for something outside itself.
    pub fn work(
        &self,
        slot: usize,
        workspace: &mut Workspace,
        allocations: &'static Allocations,
        on_stall: &dyn Fn(),
    ) {
        self.task.progress.start();
        let outcome = catch_panic(|| match self.task.work.operation() {
            Operation::Launch(launch) => {
                self.launch(as_cpu_launch(&**launch), slot, workspace, allocations, on_stall)
            }
            operation => self.for_each_chunk(slot, |parts| run_parts(operation, parts, allocations)),
        });
        if let (Some(_), Operation::Launch(launch)) = (self.partial_sums.get(), self.task.work.operation()) {
            // SAFETY: the task's work keeps the buffers valid.
            unsafe { workspace.copies.merge(&as_cpu_launch(&**launch).sums().buffers) };
        }
        if let Err(error) = outcome.flatten() {
            self.failure.get_or_init(|| error);
        }
        workspace.memory.trim();
        self.task.annotate_release();
    }

    fn for_each_chunk(&self, slot: usize, mut run: impl FnMut(Range<u64>) -> Result<()>) -> Result<()> {
        if self.shares.is_empty() {
            return run(0..self.partition.parts);
        }
        let (before, after) = self.shares.split_at(slot % self.shares.len());
        for share in after.iter().chain(before) {
            while let Some(parts) = share.take(self.partition.grain)
                && self.failure.get().is_none()
            {
                run(parts)?;
            }
        }
        Ok(())
    }

    fn launch(
        &self,
        launch: &CpuLaunch,
        slot: usize,
        workspace: &mut Workspace,
        allocations: &'static Allocations,
        on_stall: &dyn Fn(),
    ) -> Result<()> {
        let mut context = self.run_context(launch, allocations)?;
        if launch.is_indivisible() {
            return run_whole(launch, context, workspace);
        }
        if launch.waits_for_groups() {
            let start = Instant::now();
            let residency = self.residency.get_or_init(Box::default);
            let done = residency.work(launch, self.partition.grain, context, workspace, on_stall)?;
            launch.record_speed(done, start.elapsed());
            return Ok(());
        }
        let are_distinct = |buffers: &[ArgumentField]| {
            let pointers = buffers.iter().map(|field| field.read(launch.arguments()) as usize);
            *self
                .has_distinct_buffers
                .get_or_init(|| aliasing::are_distinct(pointers, &*self.task.work, allocations))
        };
        let facts = Facts { arguments: launch.arguments(), are_distinct: &are_distinct, suits: &|_| true };
        let all_groups = launch.groups();
        let mut measurer = None;
        if let Some(search) = launch.search() {
            let choice = self.choice.get_or_init(|| {
                LaunchChoice::new(launch, search, facts, self.partition.threads, workspace.slot)
            });
            context.candidate = choice.code();
            measurer = choice.is_sliced.then(|| Measurer::new(launch, search, facts));
        }
        if !launch.sums().buffers.is_empty() {
            let nanos = launch.group_nanos() * all_groups as f32 / self.partition.threads as f32;
            let choose = || {
                partial_sums::choose(launch.sums(), launch.arguments(), nanos, &*self.task.work, allocations)
            };
            workspace.copies.open(self.partial_sums.get_or_init(|| Box::new(choose())));
        }
        // Reading the clock would be a noticeable part of the smallest launches.
        let is_searched = launch.search().is_some_and(|search| !search.is_over());
        workspace.launches = (workspace.launches + 1) % TINY_LAUNCHES_PER_TIMING;
        let is_timed = all_groups > 1
            || self.choice.get().is_some_and(LaunchChoice::is_sample)
            || (is_searched && (launch.group_nanos() > CHUNK_NANOS || workspace.launches == 0));
        let start = is_timed.then(Instant::now);
        let mut done = 0;
        self.for_each_chunk(slot, |parts| {
            let [first, end] =
                [parts.start, parts.end].map(|part| (part * self.partition.groups_in_part).min(all_groups));
            done += end - first;
            match &mut measurer {
                Some(measurer) => measurer.run(first..end, context, workspace),
                None => launch.run(first..end, context, workspace),
            }
        })?;
        if let Some(time) = start.map(|start| start.elapsed()) {
            launch.record_speed(done, time);
            if let Some((search, choice)) =
                launch.search().zip(self.choice.get()).filter(|_| measurer.is_none())
            {
                choice.add_time(search, time, done, all_groups);
                search.add_run_time(time, facts);
            }
        }
        Ok(())
    }

    fn run_context(&self, launch: &CpuLaunch, allocations: &'static Allocations) -> Result<RunContext<'_>> {
        let print = launch.print_bytes.map(|bytes| self.print.get_or_init(|| print_buffer(bytes)).as_ref());
        let open = |checked: &Arc<CheckedLaunch>| Box::new(Session::new(checked.clone(), allocations));
        Ok(RunContext {
            allocations,
            print: print.transpose().map_err(Error::clone)?,
            deadline: settings::get().kernel_seconds.and_then(|_| *self.deadline.get_or_init(deadline)),
            session: launch.checked.as_ref().map(|it| &**self.session.get_or_init(|| open(it))),
            sticky_fault: self.task.work.sticky_fault(),
            grid_arrivals: None,
            candidate: None,
        })
    }

    /// Takes the emptied vector of shares for reuse, once no thread works on the job.
    pub fn release_shares(&mut self) -> Vec<Share> {
        self.shares.clear();
        std::mem::take(&mut self.shares)
    }

    /// Ends the job. The last thread that worked on it calls this, with no lock held.
    pub fn finish(self) {
        self.task.annotate_acquire();
        let printed = match self.print.into_inner() {
            Some(Ok(buffer)) => catch_panic(|| buffer.write_out()),
            _ => Ok(()),
        };
        self.task.finish(self.failure.into_inner().map_or(printed, Err));
    }
}

/// Runs some parts of an operation that is no launch.
fn run_parts(operation: &Operation, parts: Range<u64>, allocations: &Allocations) -> Result<()> {
    if let Operation::Copy { to, extent, .. } | Operation::Fill { to, extent, .. } = operation
        && parts.start == 0
        && settings::get().check.is_some()
    {
        let [bytes, rows, slices] = merged(*extent, &[*to]);
        for row in 0..rows * slices {
            let start = to.row(row, rows);
            allocations.note_written(start..start + bytes);
        }
    }
    match operation {
        // SAFETY: the task's work keeps both boxes valid.
        Operation::Copy { from, to, extent } => unsafe { transfer::copy(*from, *to, *extent, parts) },
        // SAFETY: the task's work keeps the box valid.
        Operation::Fill { to, extent, pattern } => unsafe { transfer::fill(*to, *extent, pattern, parts) },
        Operation::Call(function) | Operation::BlockingCall(function) => function()?,
        Operation::Parallel { run, .. } => parts.into_iter().try_for_each(run)?,
        Operation::Launch(_) | Operation::Nothing | Operation::Prefetch { .. } => {}
    }
    Ok(())
}
