//! What the commands of one call of a library share.

use std::any::Any;
use std::sync::Arc;

use crate::command::Command;
use crate::locks::{Mutex, lock};
use crate::schedule::timing::Times;

struct LibraryCall {
    name: &'static str,
    commands: usize,
    /// For the trace: those of the submission that is under way.
    times: Mutex<Arc<Times>>,
    _scratch: Box<dyn Any + Send + Sync>,
}

pub(crate) struct Step {
    call: Arc<LibraryCall>,
    index: usize,
}

/// Makes the commands keep their scratch memory alive, and appear as one in a trace.
pub fn join(
    name: &'static str,
    commands: Vec<Command>,
    scratch: impl Any + Send + Sync,
) -> Vec<Arc<Command>> {
    let call = Arc::new(LibraryCall {
        name,
        commands: commands.len(),
        times: Mutex::default(),
        _scratch: Box::new(scratch),
    });
    let step =
        |(index, command)| Arc::new(Command { step: Some(Step { call: call.clone(), index }), ..command });
    commands.into_iter().enumerate().map(step).collect()
}

impl Step {
    /// The call's name if this is its last step, and its times. The steps must be submitted in their order.
    pub fn trace(&self) -> (Option<&'static str>, Arc<Times>) {
        let mut times = lock(&self.call.times);
        if self.index == 0 {
            *times = Arc::default();
        }
        ((self.index + 1 == self.call.commands).then_some(self.call.name), times.clone())
    }
}
