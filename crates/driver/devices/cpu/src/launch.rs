//! A kernel that is ready to run over an ND-range, and the calls of its generated code.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::frame::{FaultRecord, Frame, GroupStatus};
use keel_abi::partial_sums::{NO_PARTIAL_SUMS, Sums};
use keel_base::findings::{Finding, Kind};
use keel_base::settings::{self, Check};
use keel_checker::{CheckedLaunch, Checker, Session};
use keel_core::device::fault::StickyFault;
use keel_core::device::grouping::position;
use keel_core::device::{fault, print};
use keel_core::error::{Cause, Error, Fault, Result};
use keel_core::memory::allocation::Allocations;
use keel_formats::recording::Origin;
use keel_sys::kernels::{Alarm, Interruption};
use keel_sys::loader::Library;
use keel_sys::pages;
use smallvec::SmallVec;

use crate::code::Code;
use crate::entries::Entries;
use crate::search::{Candidate, Search};
use crate::workspace::{Crash, Workspace};

/// A box of work-groups that all have the same size, with the code for that size.
pub struct SubGrid {
    pub code: Arc<Code>,
    pub size: [u32; 3],
    pub first_group: [u64; 3],
    pub group_count: [u64; 3],
    pub scratch_bytes: usize,
}

impl SubGrid {
    pub fn groups(&self) -> u64 {
        self.group_count.iter().product()
    }
}

/// A work-group whose work-items wait at different program points. Its state is in the memory in which it last ran.
pub struct Suspended<'a> {
    /// The group's linear index, counted through all sub-grids.
    pub number: u64,
    sub_grid: &'a SubGrid,
    entries: &'a Entries,
    scratch_bytes: usize,
    checker: Option<Box<Checker<'a>>>,
}

pub struct CpuLaunch {
    pub range: keel_core::device::operation::Range,
    pub group_size: [u32; 3],
    /// The sub-grid of full work-groups comes first, and the remainders at the edges follow.
    pub sub_grids: SmallVec<[SubGrid; 1]>,
    /// The argument block lies `arguments_at` bytes in, and the image descriptors follow it.
    pub bytes: Box<[u8]>,
    pub arguments_at: usize,
    pub globals: usize,
    pub dynamic_local_bytes: u32,
    pub compute_units: u16,
    pub is_cooperative: bool,
    /// The most text that the launch may print, if the kernel prints.
    pub print_bytes: Option<usize>,
    /// The number of threads whose scratch memory fits in the machine.
    pub max_threads: u32,
    /// The number of work-groups that may be resident at once, if they wait for each other.
    pub max_resident: u64,
    /// The most scratch memory that one thread may have.
    pub max_scratch_bytes: u64,
    /// The size above which the kernel uses non-temporal stores.
    pub cached_bytes: u64,
    /// This is present only if kernels are checked.
    pub checked: Option<Arc<CheckedLaunch>>,
    pub launch_check: Option<Box<LaunchCheck>>,
}

/// A check that applies to a launch as a whole. [`crate::launch_check`] runs it.
pub enum LaunchCheck {
    Compare {
        reference: Box<CpuLaunch>,
    },
    /// The launch is captured for replay, with what its program was built from, if that is known.
    Capture(Option<Origin>),
}

/// The state that the threads of one execution share.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub allocations: &'static Allocations,
    pub print: Option<&'a print::Buffer>,
    pub deadline: Option<Instant>,
    pub session: Option<&'a Session>,
    /// A fault there ends a launch that waits, since it may be waiting for the kernel that failed.
    pub sticky_fault: Option<&'a StickyFault>,
    /// This is present only if work-groups wait for each other.
    pub grid_arrivals: Option<&'a AtomicU64>,
    /// What runs the full work-groups in place of their first code.
    pub candidate: Option<&'a Candidate>,
}

impl RunContext<'_> {
    /// Stops the calling thread's kernel at the deadline, if there is one.
    pub fn alarm(self) -> Result<Option<Alarm>> {
        let to_error =
            |error| Error::new(Cause::Resources, format!("cannot set a kernel's time limit: {error}"));
        self.deadline.map(Alarm::set).transpose().map_err(to_error)
    }
}

/// One call of generated code, which runs the work-groups `status.group..end`.
struct Call<'a, 'session> {
    sub_grid: &'a SubGrid,
    function: &'a Library,
    scratch_bytes: usize,
    status: GroupStatus,
    end: u64,
    checker: Option<&'a mut Checker<'session>>,
}

/// Returns the time by which a kernel that starts now must have ended.
pub fn deadline() -> Option<Instant> {
    settings::get().kernel_seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds.into()))
}

impl CpuLaunch {
    pub fn groups(&self) -> u64 {
        self.sub_grids.iter().map(SubGrid::groups).sum()
    }

    pub fn arguments(&self) -> &[u8] {
        &self.bytes[self.arguments_at..]
    }

    pub fn search(&self) -> Option<&Arc<Search>> {
        self.sub_grids[0].code.search.as_ref().filter(|_| self.checked.is_none())
    }

    pub fn sums(&self) -> &Sums {
        &self.sub_grids[0].code.sums
    }

    /// The number of work-groups that should stay together, since they fill a vector.
    pub fn groups_at_once(&self) -> u64 {
        self.search()
            .map_or(self.sub_grids[0].code.groups_at_once, |search| search.subject.groups_at_once())
            .into()
    }

    fn group_items(&self) -> f32 {
        self.group_size.iter().product::<u32>() as f32
    }

    /// Estimates the time of one work-group, from the last launch of the same code.
    pub fn group_nanos(&self) -> f32 {
        f32::from_bits(self.sub_grids[0].code.item_nanos.load(Relaxed)) * self.group_items()
    }

    pub fn record_speed(&self, groups: u64, time: Duration) {
        if groups == 0 {
            return;
        }
        let item_nanos = time.as_nanos() as f32 / (groups as f32 * self.group_items());
        self.sub_grids[0].code.item_nanos.store(item_nanos.to_bits(), Relaxed);
    }

    /// Whether a work-group may wait for another, so that the launch must run through [`crate::residency`].
    pub fn waits_for_groups(&self) -> bool {
        self.sub_grids.iter().any(|sub_grid| sub_grid.code.waits_for_groups)
    }

    /// Runs some of the work-groups, which are numbered through all sub-grids. None may wait for another.
    pub fn run(&self, mut groups: Range<u64>, context: RunContext, workspace: &mut Workspace) -> Result<()> {
        let _alarm = context.alarm()?;
        while let Some(mut suspended) = self.start(groups.clone(), context, workspace)? {
            while self.resume(&mut suspended, 0, context, workspace)? != 0 {}
            groups.start = suspended.number + 1;
        }
        Ok(())
    }

    /// Runs groups in order, until one is suspended.
    pub fn start<'a>(
        &'a self,
        groups: Range<u64>,
        context: RunContext<'a>,
        workspace: &mut Workspace,
    ) -> Result<Option<Suspended<'a>>> {
        let mut first_of_sub_grid = 0;
        for sub_grid in &self.sub_grids {
            let before = first_of_sub_grid;
            first_of_sub_grid += sub_grid.groups();
            let mut own =
                groups.start.saturating_sub(before)..groups.end.min(first_of_sub_grid).saturating_sub(before);
            if own.is_empty() {
                continue;
            }
            let mut checker = None;
            if let Some(session) = context.session {
                let local = workspace.memory.local().map_err(|error| no_memory(sub_grid, &error))?;
                checker = Some(Box::new(Checker::new(
                    session,
                    local as usize,
                    sub_grid.first_group,
                    sub_grid.group_count,
                )));
            }
            let scratch_bytes = |entries: &Entries| entries.scratch.bytes(sub_grid.size.map(u64::from));
            let (entries, scratch_bytes) = match context.candidate.filter(|_| before == 0) {
                Some(it) if scratch_bytes(&it.entries) <= self.max_scratch_bytes => {
                    (&it.entries, scratch_bytes(&it.entries) as usize)
                }
                _ => (&sub_grid.code.entries, sub_grid.scratch_bytes),
            };
            let function = &entries.start;
            let is_one_by_one = checker.is_some() && settings::get().check == Some(Check::All);
            while !own.is_empty() {
                let end = if is_one_by_one { own.start + 1 } else { own.end };
                if let Some(checker) = &mut checker {
                    checker.reset_group_state();
                }
                let status = GroupStatus { group: own.start, ..GroupStatus::default() };
                let call =
                    Call { sub_grid, function, scratch_bytes, status, end, checker: checker.as_deref_mut() };
                let status = self.call(call, context, workspace)?;
                if status.suspension != 0 {
                    let number = before + status.group;
                    return Ok(Some(Suspended { number, sub_grid, entries, scratch_bytes, checker }));
                }
                own.start = end;
            }
        }
        Ok(None)
    }

    /// Resumes a work-group whose memory is in the workspace. `launch_stall` is as in [`GroupStatus`]. The result is
    /// [`GroupStatus::suspension`], which is zero once the group has ended.
    pub fn resume<'a>(
        &self,
        suspended: &mut Suspended<'a>,
        launch_stall: u32,
        context: RunContext<'a>,
        workspace: &mut Workspace,
    ) -> Result<u32> {
        let sub_grid = suspended.sub_grid;
        let mut status = GroupStatus { suspension: 0, launch_stall, ..workspace.memory.status() };
        if sub_grid.code.has_reached_hold_limit.load(Relaxed) {
            status.held_passes = GroupStatus::MOST_HELD_PASSES;
        }
        // A group that keeps coming back here may spend too little time in its code for the alarm to find it there.
        if context.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(self.explain(
                sub_grid,
                status.group,
                Crash::Interrupted(Interruption::Timeout),
                context.allocations,
            ));
        }
        let function = suspended.entries.resume()?;
        let call = Call {
            sub_grid,
            function,
            scratch_bytes: suspended.scratch_bytes,
            status,
            end: status.group + 1,
            checker: suspended.checker.as_deref_mut(),
        };
        let status = self.call(call, context, workspace)?;
        if status.held_passes == GroupStatus::MOST_HELD_PASSES {
            sub_grid.code.has_reached_hold_limit.store(true, Relaxed);
        }
        Ok(status.suspension)
    }

    fn call(&self, call: Call, context: RunContext, workspace: &mut Workspace) -> Result<GroupStatus> {
        let Call { sub_grid, function, scratch_bytes, status, end, checker } = call;
        // The edges have the highest IDs.
        let last = &self.sub_grids[self.sub_grids.len() - 1];
        let fault = UnsafeCell::new(FaultRecord::default());
        // The code for an edge has numbered its sums by itself.
        let is_first = std::ptr::eq(sub_grid, &self.sub_grids[0]);
        let partial_sums = if is_first { workspace.copies.sums() } else { &NO_PARTIAL_SUMS };
        let frame = Frame {
            arguments: self.arguments().as_ptr(),
            globals: self.globals as *mut u8,
            fault: fault.get(),
            print: context.print.map_or(std::ptr::null_mut(), print::Buffer::address),
            work_dim: self.range.dimensions,
            is_cooperative: self.is_cooperative.into(),
            global_offset: self.range.offset,
            global_size: self.range.global,
            enqueued_local_size: self.group_size.map(u64::from),
            num_groups: std::array::from_fn(|d| last.first_group[d] + last.group_count[d]),
            local_size: sub_grid.size.map(u64::from),
            first_group: sub_grid.first_group,
            group_count: sub_grid.group_count,
            cached_bytes: self.cached_bytes,
            checker: checker.map_or(std::ptr::null_mut(), Checker::hooks),
            grid_arrivals: context.grid_arrivals.map_or(std::ptr::null_mut(), AtomicU64::as_ptr),
            partial_sums,
            dynamic_local_bytes: self.dynamic_local_bytes,
            compute_unit: (workspace.slot % usize::from(self.compute_units)) as u16,
            compute_units: self.compute_units,
        };
        workspace.memory.set_status(status).map_err(|error| no_memory(sub_grid, &error))?;
        // SAFETY: the sub-grid's code was made for this range and these arguments, and the checker stays where it is.
        let outcome = unsafe { workspace.run(function, &frame, scratch_bytes, status.group..end) };
        fault::check(&fault.into_inner(), &sub_grid.code.name, self.range.dimensions, text_at)?;
        let status = workspace.memory.status();
        outcome.map_err(|crash| self.explain(sub_grid, status.group, crash, context.allocations))?;
        Ok(status)
    }

    /// Whether all groups must be run in one call.
    pub fn is_indivisible(&self) -> bool {
        self.launch_check.is_some()
    }

    fn explain(&self, sub_grid: &SubGrid, group: u64, crash: Crash, allocations: &Allocations) -> Error {
        let kernel = &sub_grid.code.name;
        let place = position(group, sub_grid.group_count);
        let fault = match crash {
            Crash::Interrupted(Interruption::Timeout) => Fault::Timeout,
            Crash::Interrupted(Interruption::Signal(_)) => Fault::Trap,
            _ => Fault::IllegalAddress,
        };
        let what = match crash {
            Crash::NoMemory(error) => return no_memory(sub_grid, &error),
            Crash::Interrupted(Interruption::StackOverflow) => "overflowed its stack".into(),
            Crash::Interrupted(Interruption::BadAccess(Some(address))) => {
                format!("touched address {address:#x}, {}", allocations.describe(address))
            }
            Crash::Interrupted(Interruption::BadAccess(None)) => "used a wild or misaligned address".into(),
            Crash::Interrupted(Interruption::Signal(signal)) => format!("was stopped by signal {signal}"),
            Crash::Interrupted(Interruption::Timeout) => {
                "ran longer than KEEL_KERNEL_SECONDS allows, and was stopped".into()
            }
        };
        let group: Vec<_> =
            (0..self.range.dimensions as usize).map(|n| sub_grid.first_group[n] + place[n]).collect();
        let others =
            if self.groups_at_once() > 1 { " or in one of those that ran together with it" } else { "" };
        let message = format!("kernel {kernel} {what}, in work-group {group:?}{others}");
        if settings::get().check.is_some() {
            Finding { kernel: Some(kernel.clone()), ..Finding::new(Kind::Fault, message.clone()) }.report();
        }
        Error::new(fault, message)
    }
}

fn no_memory(sub_grid: &SubGrid, error: &std::io::Error) -> Error {
    Error::new(Cause::Resources, format!("kernel {} got no private memory: {error}", sub_grid.code.name))
}

/// Reads a kernel's string through the operating system, since its address may be invalid.
fn text_at(address: u64) -> String {
    let mut bytes = [0; 4096];
    let room = bytes.len() - 1;
    match pages::read_checked(address, &mut bytes[..room]) {
        Ok(_) => CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned(),
        Err(_) => "?".into(),
    }
}
