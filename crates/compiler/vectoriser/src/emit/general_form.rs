//! The general form of a kernel, as seen from the fast form that has side exits to it.

use keel_llvm::{Builder, Type, Value};
use rustc_hash::FxHashMap;

use super::storage::Storage;
use crate::analysis::liveness::Liveness;
use crate::plan::Plan;

/// What the fast form needs to know about the general form.
pub struct GeneralForm<'a> {
    pub plan: &'a Plan<'a>,
    pub storage: &'a Storage,
    pub liveness: Liveness,
    /// This is always empty, since nothing on the stack outlives a suspension.
    pub variables: FxHashMap<Value, Value>,
    /// A stack variable that says whether a SIMD group of this work-group has taken a side exit.
    pub is_needed: Value,
}

impl<'a> GeneralForm<'a> {
    pub fn new(b: &Builder, plan: &'a Plan<'a>, storage: &'a Storage) -> Self {
        Self {
            plan,
            storage,
            liveness: Liveness::new(plan.structure),
            variables: FxHashMap::default(),
            is_needed: b.variable(Type::bool(), 1),
        }
    }

    pub fn is_needed(&self, b: &Builder) -> Value {
        b.load(Type::bool(), self.is_needed, 1)
    }
}
