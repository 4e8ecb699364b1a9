//! The references that the application and its graphs hold to user objects.

use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::require;
use keel_ffi::{Address, Out};
use keel_objects::graph::topology::Graph;
use keel_objects::graph::user_object::{References, UserObject};
use keel_platform::PerProcess;

use crate::caller::{Caller, check_flags};
use crate::streams::host_function;
use crate::structs::HostFunction;

fn of_application() -> &'static Mutex<References> {
    static REFERENCES: PerProcess<Mutex<References>> = PerProcess::new();
    REFERENCES.get(Mutex::default)
}

fn check_count(count: u32) -> Result {
    require!(
        count as i32 > 0,
        Cause::Value,
        "the count of references is {count}, and must be from 1 to 2^31 - 1"
    );
    Ok(())
}

pub fn create(
    _: Caller,
    object: Out<usize>,
    data: Address,
    destructor: HostFunction,
    count: u32,
    flags: u32,
) -> Result {
    const NO_DESTRUCTOR_SYNC: u32 = 1;
    require!(
        flags == NO_DESTRUCTOR_SYNC,
        Cause::Value,
        "the flags must say that nothing waits for the destructor"
    );
    check_count(count)?;
    object.give("object", || {
        let new = UserObject::new(host_function(destructor, data.get())?);
        lock(of_application()).add(new.clone(), count);
        Ok(new.id)
    })
}

pub fn retain(_: Caller, object: usize, count: u32) -> Result {
    check_count(count)?;
    let mut references = lock(of_application());
    references.get(object).map(|object| references.add(object, count))
}

pub fn release(_: Caller, object: usize, count: u32) -> Result {
    check_count(count)?;
    let released = lock(of_application()).remove(object, count);
    released.map(drop)
}

pub fn retain_in_graph(_: Caller, graph: usize, object: usize, count: u32, flags: u32) -> Result {
    const MOVE: u32 = 1;
    check_flags(flags, MOVE)?;
    check_count(count)?;
    let graph = Graph::with_id(graph)?;
    let object = lock(of_application()).remove(object, if flags == MOVE { count } else { 0 })?;
    graph.change_user_objects(|references| references.add(object, count));
    Ok(())
}

pub fn release_in_graph(_: Caller, graph: usize, object: usize, count: u32) -> Result {
    check_count(count)?;
    Graph::with_id(graph)?.change_user_objects(|references| references.remove(object, count)).map(drop)
}
