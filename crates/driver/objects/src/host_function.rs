//! A host function holds up its stream until it returns, so it cannot wait for that stream.

use std::cell::Cell;

use keel_core::error::{Cause, Result};
use keel_core::require;

#[derive(Clone, Copy)]
pub struct HostFunction {
    pub function: extern "C" fn(usize),
    pub data: usize,
}

/// The work that waits for a running host function.
#[derive(Clone, Copy)]
pub(crate) enum Holder {
    Stream {
        context: usize,
        stream: usize,
    },
    /// A launch of a graph, in a stream that the node does not know.
    Graph,
}

thread_local! {
    static RUNNING: Cell<Option<Holder>> = const { Cell::new(None) };
}

pub(crate) fn call(holder: Holder, function: impl FnOnce()) {
    let outer = RUNNING.replace(Some(holder));
    function();
    RUNNING.set(outer);
}

/// Fails in a host function that a wait for all of the context's work would deadlock with.
pub(crate) fn check_context_wait(awaited: usize) -> Result {
    let is_held = match RUNNING.get() {
        None => false,
        Some(Holder::Stream { context, .. }) => context == awaited,
        Some(Holder::Graph) => true,
    };
    require!(!is_held, Cause::NotPermitted, "a host function cannot wait for its own device");
    Ok(())
}

pub(crate) fn check_stream_wait(awaited: usize) -> Result {
    let is_held = matches!(RUNNING.get(), Some(Holder::Stream { stream, .. }) if stream == awaited);
    require!(!is_held, Cause::NotPermitted, "a host function cannot wait for its own stream");
    Ok(())
}
