//! Times launches for their search. A short one is one sample. A longer one runs in slices, so that the search can
//! compare codes on it and change them midway.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::time::{Duration, Instant};

use keel_core::device::search::{Facts, Runner, Sample, Turn};
use keel_core::error::Result;

use crate::launch::{CpuLaunch, RunContext};
use crate::search::{Candidate, Search};
use crate::workspace::Workspace;

/// A slice in a trial should take this long, to hide the cost of timing it.
const TRIAL_SLICE: Duration = Duration::from_micros(300);
/// Otherwise a slice only lets the search see that time has passed.
const SLICE: Duration = Duration::from_millis(4);
/// A thread's part in a launch must take this long to be sliced in a trial. Shorter slices would mostly measure the
/// refilling of caches and predictors after a change of code.
const SLICED_NANOS: f32 = 3e6;
/// A launch that may take longer than this is sliced as long as its search goes on.
const LONG_NANOS: f32 = 50e6;

/// What a search has chosen for one launch.
pub struct LaunchChoice {
    turn: Turn<Candidate>,
    /// Whether each thread should use a [`Measurer`].
    pub is_sliced: bool,
    /// The totals of the threads that have finished.
    nanos: AtomicU64,
    groups: AtomicU64,
}

impl LaunchChoice {
    pub fn new(launch: &CpuLaunch, search: &Search, facts: Facts, threads: u32, slot: usize) -> Self {
        let nanos = launch.group_nanos() * launch.groups() as f32;
        let is_short = nanos < SLICED_NANOS * threads as f32 && nanos <= LONG_NANOS;
        let runner = if is_short {
            Runner::Queue { class: launch.groups().max(1).ilog2() }
        } else {
            Runner::Thread(slot)
        };
        let turn = search.next_turn(runner, facts);
        let is_sliced = !is_short && (turn.sample.is_some() || (nanos > LONG_NANOS && !search.is_over()));
        Self { turn, is_sliced, nanos: 0.into(), groups: 0.into() }
    }

    pub fn code(&self) -> Option<&Candidate> {
        self.turn.code.as_ref().map(|it| &it.code)
    }

    pub fn is_sample(&self) -> bool {
        self.turn.sample.is_some()
    }

    /// Takes one thread's part in a launch that is not sliced.
    pub fn add_time(&self, search: &Search, time: Duration, groups: u64, all_groups: u64) {
        let Some(sample) = self.turn.sample.as_ref().filter(|_| groups > 0) else { return };
        self.nanos.fetch_add(time.as_nanos() as u64, Relaxed);
        if self.groups.fetch_add(groups, AcqRel) + groups == all_groups {
            search.add_sample(sample, all_groups, Duration::from_nanos(self.nanos.load(Relaxed)));
        }
    }
}

/// One thread's part in a launch.
pub struct Measurer<'a> {
    launch: &'a CpuLaunch,
    search: &'a Arc<Search>,
    facts: Facts<'a>,
    group_nanos: f32,
    /// The length of the first half of the open pair.
    paired_groups: u64,
}

impl<'a> Measurer<'a> {
    pub fn new(launch: &'a CpuLaunch, search: &'a Arc<Search>, facts: Facts<'a>) -> Self {
        Self { launch, search, facts, group_nanos: launch.group_nanos(), paired_groups: 0 }
    }

    pub fn run(
        &mut self,
        mut groups: Range<u64>,
        context: RunContext,
        workspace: &mut Workspace,
    ) -> Result<()> {
        while !groups.is_empty() {
            let mut turn = self.search.next_turn(Runner::Thread(workspace.slot), self.facts);
            let left = groups.end - groups.start;
            let fitting = |time: Duration| ((time.as_nanos() as f32 / self.group_nanos) as u64).max(1);
            let length = match &turn.sample {
                Some(sample) if sample.is_first_of_pair || self.paired_groups == 0 => {
                    fitting(TRIAL_SLICE).min(left.div_ceil(2))
                }
                Some(_) => self.paired_groups,
                None => fitting(SLICE),
            };
            // The last chunks of a launch are tiny.
            let is_too_short = |it: &Sample<_>| it.is_first_of_pair && length < fitting(TRIAL_SLICE / 4);
            turn.sample.take_if(|it| is_too_short(it));
            let unit = turn
                .sample
                .as_ref()
                .map_or(1, |it| it.challenger.code.groups_at_once)
                .max(self.search.subject.groups_at_once());
            let length = length.next_multiple_of(unit.into()).min(left);
            let start = Instant::now();
            let context = RunContext { candidate: turn.code.as_ref().map(|it| &it.code), ..context };
            self.launch.run(groups.start..groups.start + length, context, workspace)?;
            let time = start.elapsed();
            groups.start += length;
            // The first groups may have had little to do, so a slice grows only step by step.
            let least = self.group_nanos.min(SLICE.as_nanos() as f32) / 8.0;
            self.group_nanos = (time.as_nanos() as f32 / length as f32).max(least);
            self.paired_groups = length;
            if let Some(sample) = turn.sample.filter(|_| groups.start <= self.launch.sub_grids[0].groups()) {
                self.search.add_sample(&sample, length, time);
            }
            self.search.add_run_time(time, self.facts);
        }
        Ok(())
    }
}
