//! The conditions of conditional nodes, which kernels set.
//!
//! A condition is a word of pinned host memory, and its handle is that word's address. So a kernel on any device sets
//! it with one store, and the host reads it between the launches of the bodies.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use keel_core::command::Command;
use keel_core::device::Purpose;
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::Allocation;
use keel_core::{error, require};
use keel_platform::{PerProcess, root};

use crate::context::Context;
use crate::memory::{Allocate, allocation_at};

pub struct Condition {
    pub(crate) context: Arc<Context>,
    word: Arc<Allocation>,
    /// What each launch of the outermost graph sets it to first.
    default: Option<u32>,
    has_node: AtomicBool,
}

fn by_handle() -> &'static Mutex<BTreeMap<usize, Weak<Condition>>> {
    static ALL: PerProcess<Mutex<BTreeMap<usize, Weak<Condition>>>> = PerProcess::new();
    ALL.get(Mutex::default)
}

impl Condition {
    pub fn new(context: &Arc<Context>, default: Option<u32>) -> Result<Arc<Self>> {
        let address = context.allocate(Allocate {
            size: size_of::<u32>(),
            alignment: 0,
            purpose: Purpose::Host,
            device: context.devices().first(),
            may_exceed_limit: false,
            device_handle: 0,
            flags: 0,
        })?;
        let word = context.allocation_starting_at(address)?;
        let condition = Arc::new(Self { context: context.clone(), word, default, has_node: false.into() });
        condition.value().store(0, SeqCst);
        lock(by_handle()).insert(address, Arc::downgrade(&condition));
        Ok(condition)
    }

    pub fn with_handle(handle: usize) -> Result<Arc<Self>> {
        let found = lock(by_handle()).get(&handle).and_then(Weak::upgrade);
        found.ok_or_else(|| error!(Cause::Value, "{handle:#x} is no handle of a condition"))
    }

    pub fn handle(&self) -> usize {
        self.word.address
    }

    /// Fails if a node has it already.
    pub(crate) fn give_to_node(&self) -> Result {
        require!(!self.has_node.swap(true, SeqCst), Cause::Value, "another node has the same condition");
        Ok(())
    }

    pub(crate) fn has_node(&self) -> bool {
        self.has_node.load(SeqCst)
    }

    pub(crate) fn value(&self) -> &AtomicU32 {
        // SAFETY: the allocation is the host's, and lasts as long as `self`.
        unsafe { AtomicU32::from_ptr(self.word.address as *mut u32) }
    }

    /// A command that gives it its default, if it has one.
    pub(crate) fn initialiser(self: Arc<Self>) -> Option<Command> {
        let default = self.default?;
        Some(Command::new(&root().cpu).calling(move || self.value().store(default, SeqCst)))
    }
}

impl Drop for Condition {
    fn drop(&mut self) {
        lock(by_handle()).remove(&self.handle());
        // A reset of the device may have ended the allocation already.
        if allocation_at(self.handle()).is_some_and(|it| Arc::ptr_eq(&it, &self.word)) {
            _ = self.context.free(self.handle());
        }
    }
}
