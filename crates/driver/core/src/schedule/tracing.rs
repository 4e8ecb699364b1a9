//! A command's entry in the record of `keel trace`.

use keel_base::trace::{self, Activity, Kind};

use crate::device::Device;
use crate::device::operation::{Operation, Range};
use crate::schedule::timing::{Moment, Times};

pub(crate) struct Traced {
    name: String,
    device: String,
    queue: Option<u32>,
    kind: Kind,
    /// The trace has its own timestamps, since the commands of a replay share those that the application sees.
    pub times: Times,
}

impl Traced {
    /// Describes an implicit copy between devices.
    #[cold]
    pub fn migration(device: &dyn Device, copy: &Operation) -> Option<Box<Self>> {
        let mut traced = Self::new(device, copy, None, None)?;
        traced.name = "copy between devices".into();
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
            Operation::Call(_) => ("host function".into(), Kind::HostFunction),
            Operation::Launch(_) => {
                let (name, Range { global, local, .. }) = kernel?;
                (name.into(), Kind::Kernel { global, local })
            }
        };
        let device = device.properties().name.clone();
        let times = Times::default();
        Some(Box::new(Self { name, device, queue, kind, times }))
    }

    /// Writes the entry. Call this when the command has ended.
    #[cold]
    pub fn record(&self) {
        let [queued, start, end] =
            [Moment::Queued, Moment::Started, Moment::Ended].map(|it| self.times.get(it));
        let command =
            trace::Command { device: self.device.clone(), queue: self.queue, queued, kind: self.kind };
        trace::record(self.name.clone(), Activity::Command(command), start, end);
    }
}
