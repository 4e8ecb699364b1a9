//! The forms of calls that also take or give the data of a graph's edges. Keel orders every edge's nodes fully, which any
//! kind of edge allows.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::Result;
use keel_ffi::{In, Out};
use keel_hip_cuda::{Caller, capture, graphs};

use crate::graph_nodes;
use crate::types::{CUgraphEdgeData, CUgraphNodeParams};

type Data = CUgraphEdgeData;

unsafe fn describe(data: Out<Data>, count: Out<usize>) -> Result {
    let ordinary = Data { from_port: 0, to_port: 0, r#type: 0, reserved: [0; 5] };
    data.write_all(&vec![ordinary; count.as_input().read("the count")?]);
    Ok(())
}

pub unsafe fn all(
    caller: Caller,
    graph: usize,
    from: Out<usize>,
    to: Out<usize>,
    data: Out<Data>,
    count: Out<usize>,
) -> Result {
    graphs::edges(caller, graph, from, to, count).and_then(|()| describe(data, count))
}

pub unsafe fn dependencies(
    caller: Caller,
    node: usize,
    nodes: Out<usize>,
    data: Out<Data>,
    count: Out<usize>,
) -> Result {
    graphs::dependencies(caller, node, nodes, count).and_then(|()| describe(data, count))
}

pub unsafe fn dependents(
    caller: Caller,
    node: usize,
    nodes: Out<usize>,
    data: Out<Data>,
    count: Out<usize>,
) -> Result {
    graphs::dependents(caller, node, nodes, count).and_then(|()| describe(data, count))
}

pub unsafe fn add(
    caller: Caller,
    graph: usize,
    from: In<usize>,
    to: In<usize>,
    _: In<Data>,
    count: usize,
) -> Result {
    graphs::add_edges(caller, graph, from, to, count)
}

pub unsafe fn remove(
    caller: Caller,
    graph: usize,
    from: In<usize>,
    to: In<usize>,
    _: In<Data>,
    count: usize,
) -> Result {
    graphs::remove_edges(caller, graph, from, to, count)
}

pub unsafe fn add_node(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    _: In<Data>,
    count: usize,
    parameters: Out<CUgraphNodeParams>,
) -> Result {
    graph_nodes::add(caller, node, graph, after, count, parameters)
}

pub unsafe fn capture_info(
    caller: Caller,
    stream: usize,
    status: Out<i32>,
    id: Out<u64>,
    graph: Out<usize>,
    dependencies: Out<usize>,
    data: Out<In<Data>>,
    count: Out<usize>,
) -> Result {
    data.write(In::new(0));
    capture::info(caller, stream, status, id, graph, dependencies, count)
}

pub unsafe fn update_capture(
    caller: Caller,
    stream: usize,
    nodes: Out<usize>,
    _: In<Data>,
    count: usize,
    flags: u32,
) -> Result {
    capture::update_dependencies(caller, stream, nodes, count, flags)
}
