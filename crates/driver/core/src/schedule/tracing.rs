//! A command's entry in the record of `keel trace`.

use std::sync::Arc;

use keel_base::trace::{self, Activity, Kind};

use crate::device::Device;
use crate::device::operation::{Operation, Range};
use crate::schedule::timing::{Moment, Times};

pub(crate) struct Traced {
    /// Only the last command of a library's call has one, and is recorded.
    name: Option<String>,
    device: String,
    queue: Option<u32>,
    kind: Kind,
    /// The trace has its own timestamps, since the commands of a replay share those that the application sees.
    pub times: Arc<Times>,
}

impl Traced {
    /// Describes an implicit copy between devices.
    #[cold]
    pub fn migration(device: &dyn Device, copy: &Operation) -> Option<Box<Self>> {
        let mut traced = Self::new(device, copy, None, None)?;
        traced.name = Some("copy between devices".into());
        Some(traced)
    }

    /// Returns `None` for a no-op.
    #[cold]
    pub fn new(
        device: &dyn Device,
        operation: &Operation,
        kernel: Option<(&str, Range)>,
        queue: Option<u32>,
    ) -> Option<Box<Self>> {
        let transfer = |verb: &str, bytes: usize| {
            let name = trace::current_call().map_or_else(|| verb.into(), |call| format!("{verb} for {call}"));
            (name, Kind::Transfer { bytes: bytes as u64 })
        };
        let (name, kind) = match operation {
            Operation::Nothing | Operation::BlockingCall(_) => return None,
            Operation::Copy { extent, .. } => transfer("copy", extent.iter().product()),
            Operation::Fill { extent, .. } => transfer("fill", extent.iter().product()),
            Operation::Prefetch { range, .. } => transfer("prefetch", range.len()),
            Operation::Call(_) | Operation::Parallel { .. } => ("host function".into(), Kind::HostFunction),
            Operation::Launch(_) => {
                let (name, Range { global, local, .. }) = kernel?;
                (name.into(), Kind::Kernel { global, local })
            }
        };
        let device = device.properties().name.clone();
        Some(Box::new(Self { name: Some(name), device, queue, kind, times: Arc::default() }))
    }

    #[cold]
    pub fn of_library(
        device: &dyn Device,
        name: Option<&str>,
        times: Arc<Times>,
        queue: Option<u32>,
    ) -> Box<Self> {
        let device = device.properties().name.clone();
        Box::new(Self { name: name.map(String::from), device, queue, kind: Kind::Library, times })
    }

    /// Writes the entry. Call this when the command has ended.
    #[cold]
    pub fn record(&self) {
        let Some(name) = self.name.clone() else { return };
        let [queued, start, end] =
            [Moment::Queued, Moment::Started, Moment::Ended].map(|it| self.times.get(it));
        let command =
            trace::Command { device: self.device.clone(), queue: self.queue, queued, kind: self.kind };
        trace::record(name, Activity::Command(command), start, end);
    }
}
