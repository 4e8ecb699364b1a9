//! A launch with its own copy of the kernel's state, from which a list's action can be made again after a change.

use std::sync::Arc;

use keel_core::device::operation::Range;
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::{error, require};
use keel_objects::kernel::check_group_size;

use crate::errors::Code;
use crate::kernel::{Kernel, LaunchState};
use crate::list_entry::Action;

/// `ze_group_count_t`
pub type GroupCount = [u32; 3];

#[derive(Clone)]
pub struct RecordedLaunch {
    pub kernel: Arc<Kernel>,
    pub state: LaunchState,
    pub groups: GroupCount,
    pub is_cooperative: bool,
}

/// Returns `None` if there are no work-groups.
pub fn range(launch_state: &LaunchState, groups: GroupCount) -> Result<Option<Range>> {
    if groups.contains(&0) {
        return Ok(None);
    }
    let size = launch_state.group_size;
    let too_many =
        || error!(Code::InvalidArgument, "{groups:?} groups of {size:?} are 2^63 work-items or more");
    Range::of_groups(groups, size, launch_state.offset).ok_or_else(too_many).map(Some)
}

impl RecordedLaunch {
    pub fn new(kernel: Arc<Kernel>, groups: GroupCount, is_cooperative: bool) -> Self {
        let state = lock(&kernel.launch_state).clone();
        Self { kernel, state, groups, is_cooperative }
    }

    pub fn action(&self) -> Result<Action> {
        let Self { kernel, state, groups, .. } = self;
        let Some(range) = range(state, *groups)? else { return Ok(Action::NoOp) };
        let program = &kernel.program;
        check_group_size(program.device.properties(), kernel.info(), &state.group_size.map(u64::from))?;
        if self.is_cooperative {
            // The query's answer is only a suggestion.
            let limit = kernel.resident_groups(state)?.max(program.executable.suspendable_groups());
            require!(
                groups.iter().fold(1, |total: u32, &count| total.saturating_mul(count)) <= limit,
                Code::InvalidArgument,
                "{groups:?} groups are to cooperate, and the limit is {limit}"
            );
        }
        Ok(Action::Run(Arc::new(state.arguments.launch(program.clone(), kernel.index, range)?)))
    }
}
