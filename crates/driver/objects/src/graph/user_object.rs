//! The application's own resources, whose lifetimes graphs can extend.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::{error, require};
use keel_platform::root;

use crate::host_function::HostFunction;

pub struct UserObject {
    pub id: usize,
    destructor: HostFunction,
}

impl UserObject {
    pub fn new(destructor: HostFunction) -> Arc<Self> {
        Arc::new(Self { id: new_id(), destructor })
    }
}

impl Drop for UserObject {
    fn drop(&mut self) {
        let HostFunction { function, data } = self.destructor;
        root().runtime.callbacks.post(Box::new(move || function(data)));
    }
}

/// The counted references of one owner: the application, or a graph.
#[derive(Clone, Default)]
pub struct References(BTreeMap<usize, (Arc<UserObject>, u64)>);

impl References {
    pub fn get(&self, id: usize) -> Result<Arc<UserObject>> {
        let found = self.0.get(&id).map(|(object, _)| object.clone());
        found.ok_or_else(|| error!(Cause::Value, "{id:#x} is no user object that this owner refers to"))
    }

    pub fn add(&mut self, object: Arc<UserObject>, count: u32) {
        self.0.entry(object.id).or_insert((object, 0)).1 += u64::from(count);
    }

    /// Returns the object, so that the caller can drop it when it holds no lock.
    pub fn remove(&mut self, id: usize, count: u32) -> Result<Arc<UserObject>> {
        let object = self.get(id)?;
        let held = self.0[&id].1;
        require!(
            held >= count.into(),
            Cause::Value,
            "the owner has {held} references to release, not {count}"
        );
        match held - u64::from(count) {
            0 => self.0.remove(&id),
            left => self.0.insert(id, (object.clone(), left)),
        };
        Ok(object)
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = Arc<UserObject>> {
        self.0.values().map(|(object, _)| object.clone())
    }
}
