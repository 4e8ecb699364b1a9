//! A launch that could be part of a fused kernel, with all that it touches.

#![deny(clippy::arithmetic_side_effects)]

use std::ops::Range;
use std::sync::Arc;

use keel_abi::fusion::{Footprint, Reach, ReachKind, Word};
use keel_abi::program::KernelInfo;
use keel_core::command::{Command, Launched};
use keel_core::program::kernel_of;
use keel_exact::Exact;

use crate::affine::{Values, read};
use crate::fuser::Fuser;
use crate::touch::{Pattern, Touch};

const EVERYWHERE: Range<i64> = i64::MIN..i64::MAX;

pub struct Member {
    pub command: Arc<Command>,
    pub footprint: Arc<Footprint>,
    /// One for each of the footprint's reaches.
    pub touches: Vec<Touch>,
}

pub fn pointer_word(reach: &Reach) -> Word {
    Word { offset: reach.pointer, bytes: 8 }
}

impl Member {
    pub fn new(fuser: &Fuser, command: &Arc<Command>) -> Option<Self> {
        let launch = command.launched()?;
        let footprint = fuser.footprint(&launch.program.module, launch.kernel)?;
        let all = Values::new(&footprint.terms, &launch.range, &launch.arguments);
        let touch = |reach: &Reach| {
            let pointer = read(&launch.arguments, pointer_word(reach))?;
            let guarded = all.guarded(&footprint.terms, &reach.guards);
            let (extent, pattern) = locate(reach, pointer, guarded.as_ref().unwrap_or(&all)).unzip();
            let extent = extent.or_else(|| object_at(fuser, command, pointer)).unwrap_or(EVERYWHERE);
            // Even a work-item's own store need not show in constant memory.
            let pattern = pattern.filter(|_| reach.kind != ReachKind::Constant);
            Some(Touch { pointer, kind: reach.kind, extent, pattern })
        };
        let touches = footprint.reaches.iter().map(touch).collect::<Option<_>>()?;
        Some(Self { command: command.clone(), footprint, touches })
    }

    pub fn launch(&self) -> &Launched {
        self.command.launched().expect("a member is a launch")
    }

    pub fn kernel(&self) -> &KernelInfo {
        kernel_of(&self.launch().program.module, self.launch().kernel)
    }

    pub fn may_cross(&self, other: &Self) -> bool {
        self.touches.iter().any(|own| other.touches.iter().any(|theirs| own.may_cross(theirs)))
    }
}

/// `None` unless every address fits in an `i64`, where two that differ are different bytes.
fn locate(reach: &Reach, pointer: u64, values: &Values) -> Option<(Range<i64>, Pattern)> {
    let offset = values.get(reach.offset)?;
    let span = values.span(offset)?;
    let pointer = Exact::from(pointer);
    let extent = (pointer + span.low).get()?..(pointer + span.high + reach.bytes).get()?;
    let start = (pointer + offset.constant).get()?;
    Some((extent, Pattern { start, digits: values.digits(offset), bytes: reach.bytes }))
}

/// The object that a pointer is the start of. Any other may have been moved out of its own object.
fn object_at(fuser: &Fuser, command: &Command, pointer: u64) -> Option<Range<i64>> {
    let address = pointer as usize;
    let buffer = command.memories().filter(|it| it.1 == address).map(|it| it.0.size()).max();
    let allocation =
        || fuser.runtime.allocations.find(address).filter(|it| it.address == address).map(|it| it.size);
    let size = buffer.or_else(allocation)? as u64;
    let start = Exact::from(pointer);
    Some(start.get()?..(start + size).get()?)
}
