//! Results that a routine computes on the device, and gives to the host.

use std::sync::Arc;

use keel_core::device::{Device, Purpose, is_same};
use keel_plan::{Scratch, download, upload};

use crate::prelude::*;

/// The room for each result. Only the last may be longer than this.
const SLOT_BYTES: usize = 16;
/// The most that a routine takes from the host and gives back.
const ALL_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Constant,
    Updated,
}

/// Device memory for results on their way to the host. A handle keeps it from call to call.
#[derive(Clone, Default)]
pub struct Staging(Option<(Arc<dyn Device>, Arc<Scratch>)>);

impl Staging {
    /// Gives the routine places on the device for these host pointers, with their counts of elements. Then it waits, and
    /// writes the results to the host, except for the constant ones. `inputs` are the positions of those that are read.
    pub fn run<const N: usize>(
        self,
        call: Call,
        stream: usize,
        results: [(Pointer, usize); N],
        inputs: &[(usize, Access)],
        add_commands: impl FnOnce(&mut Plan, [Pointer; N]) -> Result,
    ) -> Result<Self> {
        for (result, _) in &results {
            require!(result.address != 0, Cause::NullPointer, "{} is NULL", result.name);
        }
        let own = call.caller.stream(stream)?;
        own.check_not_captured()?;
        let memory = match self.0 {
            Some((device, memory)) if is_same(&device, own.device()) => memory,
            _ => Scratch::new(own.device(), ALL_BYTES, Purpose::Device)?,
        };
        let places: [Pointer; N] = std::array::from_fn(|n| {
            Pointer::new(results[n].0.name, results[n].0.element, memory.address() + SLOT_BYTES * n)
        });
        for &(n, _) in inputs {
            upload(places[n].address, &results[n].0.read_on_host(results[n].1)?)?;
        }
        call.run(stream, |plan| add_commands(plan, places))?;
        call.wait_for(stream)?;
        for (n, (result, count)) in results.into_iter().enumerate() {
            if !inputs.contains(&(n, Access::Constant)) {
                result.write_on_host(&download(places[n].address, count * result.element.bytes())?)?;
            }
        }
        Ok(Self(Some((own.device().clone(), memory))))
    }
}
