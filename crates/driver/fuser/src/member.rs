//! A launch that could be part of a fused kernel, with all its memory accesses.

#![deny(clippy::arithmetic_side_effects)]

use std::ops::Range;
use std::sync::Arc;

use keel_abi::fusion::{AccessKind, Footprint, MemoryAccess, Word};
use keel_abi::program::KernelInfo;
use keel_core::command::{Command, Launched};
use keel_core::program::kernel_of;
use keel_exact::Exact;

use crate::affine::{Values, read};
use crate::footprint::{Pattern, ResolvedAccess};
use crate::fuser::Fuser;

const EVERYWHERE: Range<i64> = i64::MIN..i64::MAX;

pub struct Member {
    pub command: Arc<Command>,
    pub footprint: Arc<Footprint>,
    /// There is one for each of the footprint's accesses.
    pub accesses: Vec<ResolvedAccess>,
}

pub fn pointer_word(access: &MemoryAccess) -> Word {
    Word { offset: access.pointer, bytes: 8 }
}

impl Member {
    pub fn new(fuser: &Fuser, command: &Arc<Command>) -> Option<Self> {
        let launch = command.launched()?;
        let footprint = fuser.footprint(&launch.program.module, launch.kernel)?;
        let all = Values::new(&footprint.terms, &launch.range, &launch.arguments);
        let resolved = |access: &MemoryAccess| {
            let pointer = read(&launch.arguments, pointer_word(access))?;
            let guarded = all.guarded(&footprint.terms, &access.guards);
            let (extent, pattern) = locate(access, pointer, guarded.as_ref().unwrap_or(&all)).unzip();
            let extent = extent.or_else(|| object_at(fuser, command, pointer)).unwrap_or(EVERYWHERE);
            // Even a work-item's own store need not show in constant memory.
            let pattern = pattern.filter(|_| access.kind != AccessKind::Constant);
            Some(ResolvedAccess { pointer, kind: access.kind, extent, pattern })
        };
        let accesses = footprint.accesses.iter().map(resolved).collect::<Option<_>>()?;
        Some(Self { command: command.clone(), footprint, accesses })
    }

    pub fn launch(&self) -> &Launched {
        self.command.launched().expect("a member is a launch")
    }

    pub fn kernel(&self) -> &KernelInfo {
        kernel_of(&self.launch().program.module, self.launch().kernel)
    }

    pub fn may_conflict_across_items(&self, other: &Self) -> bool {
        self.accesses
            .iter()
            .any(|own| other.accesses.iter().any(|theirs| own.may_conflict_across_items(theirs)))
    }
}

/// Returns `None` unless every address fits in an `i64`, so that different values are different bytes.
fn locate(access: &MemoryAccess, pointer: u64, values: &Values) -> Option<(Range<i64>, Pattern)> {
    let offset = values.get(access.offset)?;
    let interval = values.interval(offset)?;
    let pointer = Exact::from(pointer);
    let extent = (pointer + interval.low).get()?..(pointer + interval.high + access.bytes).get()?;
    let start = (pointer + offset.constant).get()?;
    Some((extent, Pattern { start, affine_terms: values.affine_terms(offset), bytes: access.bytes }))
}

/// Returns the object that starts at a pointer. Any other pointer may have been moved out of its own object.
fn object_at(fuser: &Fuser, command: &Command, pointer: u64) -> Option<Range<i64>> {
    let address = pointer as usize;
    let buffer = command.memories().filter(|it| it.1 == address).map(|it| it.0.size()).max();
    let allocation =
        || fuser.runtime.allocations.find(address).filter(|it| it.address == address).map(|it| it.size);
    let size = buffer.or_else(allocation)? as u64;
    let start = Exact::from(pointer);
    Some(start.get()?..(start + size).get()?)
}
