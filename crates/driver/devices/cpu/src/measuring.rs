//! Runs a launch's work-groups in short timed slices, so that its search can compare codes and change them midway.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use keel_core::device::search::{Facts, Runner};
use keel_core::error::Result;

use crate::launch::{CpuLaunch, RunContext};
use crate::search::Search;
use crate::workspace::Workspace;

/// A slice in a trial should take this long, to hide the cost of timing it.
const TRIAL_SLICE: Duration = Duration::from_micros(300);
/// Otherwise a slice only lets the search see that time has passed.
const SLICE: Duration = Duration::from_millis(4);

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
            let turn = self.search.next_turn(Runner::Thread(workspace.slot), self.facts);
            let left = groups.end - groups.start;
            let fitting = |time: Duration| ((time.as_nanos() as f32 / self.group_nanos) as u64).max(1);
            let length = match &turn.sample {
                Some(sample) if sample.is_first_of_pair || self.paired_groups == 0 => {
                    fitting(TRIAL_SLICE).min(left.div_ceil(2))
                }
                Some(_) => self.paired_groups,
                None => fitting(SLICE),
            };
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
