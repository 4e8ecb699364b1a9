//! Beginning, ending and asking about a stream's capture.

use std::cell::RefCell;
use std::collections::BTreeMap;

use keel_core::error::{Cause, Result};
use keel_core::{bail, error};
use keel_ffi::{Address, In, Out};
use keel_objects::capture::{self, Capture, Mode};
use keel_objects::graph::topology::Graph;
use keel_sys::PerThread;

use crate::caller::{Caller, check_flags, no_thread_storage};
use crate::graphs;

const MODES: [Mode; 3] = [Mode::Global, Mode::ThreadLocal, Mode::Relaxed];

/// By their streams' IDs, the lists of dependencies that the application has been lent.
static LENT_LISTS: PerThread<RefCell<BTreeMap<usize, Vec<usize>>>> = PerThread::new();

fn mode_numbered(number: i32) -> Result<Mode> {
    match usize::try_from(number).ok().and_then(|index| MODES.get(index)) {
        Some(&mode) => Ok(mode),
        None => bail!(Cause::Value, "mode {number} is not a capture's"),
    }
}

pub fn begin(caller: Caller, stream: usize, mode: i32) -> Result {
    caller.stream(stream)?.begin_capture(None, &[], mode_numbered(mode)?)
}

/// Every edge is an ordinary one, so the data of the edges changes nothing.
pub unsafe fn begin_in_graph(
    caller: Caller,
    stream: usize,
    graph: usize,
    after: In<usize>,
    _edge_data: Address,
    count: usize,
    mode: i32,
) -> Result {
    // SAFETY: the caller's promise.
    let after = unsafe { after.slice(count, "the list of dependencies") }?;
    caller.stream(stream)?.begin_capture(Some(Graph::with_id(graph)?), after, mode_numbered(mode)?)
}

pub fn end(caller: Caller, stream: usize, graph: Out<usize>) -> Result {
    let stream = caller.stream(stream)?;
    graph.write(0);
    LENT_LISTS.with(|lists| lists.borrow_mut().remove(&stream.id));
    let was_given = stream.capture().is_some_and(|capture| capture.has_given_graph);
    let captured = stream.end_capture()?;
    if was_given {
        graph.write(captured.id);
    } else if !graph.is_null() {
        graph.write(graphs::hand_out(captured));
    }
    Ok(())
}

pub fn exchange_thread_mode(_: Caller, mode: Out<i32>) -> Result {
    let earlier = capture::exchange_thread_mode(mode_numbered(mode.as_input().read("mode")?)?);
    mode.write(earlier as i32);
    Ok(())
}

fn status_of(capture: Option<&Capture>) -> i32 {
    const ACTIVE: i32 = 1;
    const INVALIDATED: i32 = 2;
    capture.map_or(0, |capture| if capture.check_valid().is_ok() { ACTIVE } else { INVALIDATED })
}

pub fn status(caller: Caller, stream: usize, status: Out<i32>) -> Result {
    status.give("status", || Ok(status_of(caller.stream(stream)?.query_capture()?.as_deref())))
}

pub fn status_and_id(caller: Caller, stream: usize, status: Out<i32>, id: Out<u64>) -> Result {
    info(caller, stream, status, id, Out::NULL, Out::NULL, Out::NULL)
}

/// The list of dependencies lasts until the next such call on the stream.
pub fn info(
    caller: Caller,
    stream: usize,
    status: Out<i32>,
    id: Out<u64>,
    graph: Out<usize>,
    dependencies: Out<usize>,
    count: Out<usize>,
) -> Result {
    let stream = caller.stream(stream)?;
    let capture = stream.query_capture()?;
    status.required("status")?.write(status_of(capture.as_deref()));
    let Some(capture) = capture else { return Ok(()) };
    id.write(capture.id as u64);
    graph.write(capture.graph.id);
    let frontier = capture.frontier(stream.id);
    count.write(frontier.len());
    if !dependencies.is_null() {
        dependencies.write(frontier.as_ptr() as usize);
        LENT_LISTS
            .with(|lists| lists.borrow_mut().insert(stream.id, frontier))
            .ok_or_else(no_thread_storage)?;
    }
    Ok(())
}

pub unsafe fn update_dependencies(
    caller: Caller,
    stream: usize,
    nodes: Out<usize>,
    count: usize,
    flags: u32,
) -> Result {
    const REPLACE: u32 = 1;
    check_flags(flags, REPLACE)?;
    let stream = caller.stream(stream)?;
    let capture = stream.capture().ok_or_else(|| error!(Cause::State, "the stream is not being captured"))?;
    let nodes = nodes.as_input();
    // SAFETY: the caller's promise.
    capture.set_frontier(
        stream.id,
        unsafe { nodes.slice(count, "the list of dependencies") }?,
        flags != REPLACE,
    )
}
