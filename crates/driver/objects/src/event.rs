//! An event of CUDA or HIP. It stands for the place at which it was last recorded.

use std::sync::Arc;

use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::Event as CoreEvent;

use crate::interprocess::SharedEvent;

pub struct Event {
    pub id: usize,
    /// The ID of the context that it was made in.
    pub context: usize,
    pub is_timed: bool,
    /// Other processes may record it, and wait for it.
    pub shared: Option<Arc<SharedEvent>>,
    record: Mutex<Record, { rank::OWNER }>,
}

#[derive(Clone)]
pub enum Record {
    Never,
    Submitted(Arc<CoreEvent>),
    /// After these nodes of the capture with this ID.
    Captured {
        capture: usize,
        nodes: Vec<usize>,
    },
}

impl Event {
    pub fn new(context: usize, is_timed: bool) -> Self {
        Self { id: new_id(), context, is_timed, shared: None, record: Mutex::new(Record::Never) }
    }

    pub fn between_processes(context: usize, shared: Arc<SharedEvent>) -> Self {
        Self { shared: Some(shared), ..Self::new(context, false) }
    }

    pub fn last_record(&self) -> Record {
        match &self.shared {
            Some(shared) => shared.pending().map_or(Record::Never, Record::Submitted),
            None => lock(&self.record).clone(),
        }
    }

    /// Whether it was last recorded outside a capture, and the work before that point has ended.
    pub fn has_completed(&self) -> bool {
        matches!(self.last_record(), Record::Submitted(submission) if submission.is_finished())
    }

    pub(crate) fn set_record(&self, record: Record) {
        *lock(&self.record) = record;
    }
}
