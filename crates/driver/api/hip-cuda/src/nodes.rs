//! The parameters of a graph's nodes: adding a node, reading it, and changing it in a graph or an executable one.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::{Cause, Result};
use keel_core::{bail, error};
use keel_ffi::table::c::dim3;
use keel_ffi::{Address, In, Out};
use keel_objects::graph::memory::GraphAllocation;
use keel_objects::graph::topology::{Graph, Node, NodeKind};
use keel_objects::pitched::Copy as PitchedCopy;

use crate::caller::Caller;
use crate::events::EVENTS;
use crate::launch::{Configuration, Values, describe_launch};
use crate::structs::{
    AllocationNodeParameters, CopyParameters, FillNodeParameters, HostNodeParameters, KernelNodeParameters,
};
use crate::{copies, executables, pools, streams};

/// What a node of one type is made from.
pub trait Parameters: Sized {
    /// What the application passes and gets back: a structure, or a handle.
    type Given: Copy;

    /// The node runs on the current device.
    unsafe fn node(caller: Caller, given: Self::Given) -> Result<Node>;

    /// `None` for a node of another type.
    fn of(kind: &NodeKind) -> Option<Self::Given>;
}

impl Parameters for KernelNodeParameters {
    type Given = Self;

    unsafe fn node(caller: Caller, given: Self) -> Result<Node> {
        let configuration = Configuration::new(given.gridDim, given.blockDim, given.sharedMemBytes as usize);
        let values = Values::choose(In::new(given.kernelParams), In::new(given.extra))?;
        Node::kernel(describe_launch(caller, caller.device()?, given.func, configuration, values)?)
    }

    fn of(kind: &NodeKind) -> Option<Self> {
        let NodeKind::Kernel(node) = kind else { return None };
        Some(Self {
            func: node.launch.function_handle,
            gridDim: dim3(node.launch.grid),
            blockDim: dim3(node.launch.block),
            sharedMemBytes: node.launch.arguments.dynamic_local_bytes() as u32,
            kernelParams: if node.argument_addresses.is_empty() {
                0
            } else {
                node.argument_addresses.as_ptr() as usize
            },
            extra: 0,
        })
    }
}

pub(crate) unsafe fn copy_node(caller: Caller, copy: PitchedCopy) -> Result<Node> {
    let command = copy.prepare(caller.device()?.primary.device())?.command;
    Ok(Node::running(NodeKind::Copy(copy), command))
}

impl Parameters for CopyParameters {
    type Given = Self;

    unsafe fn node(caller: Caller, given: Self) -> Result<Node> {
        copy_node(caller, given.read()?)
    }

    fn of(kind: &NodeKind) -> Option<Self> {
        if let NodeKind::Copy(copy) = kind { Some(Self::describing(copy)) } else { None }
    }
}

impl Parameters for FillNodeParameters {
    type Given = Self;

    unsafe fn node(caller: Caller, given: Self) -> Result<Node> {
        let fill = given.read();
        Ok(Node::running(NodeKind::Fill(fill), fill.command(caller.device()?.primary.device())?))
    }

    fn of(kind: &NodeKind) -> Option<Self> {
        if let NodeKind::Fill(fill) = kind { Self::describing(fill) } else { None }
    }
}

impl Parameters for HostNodeParameters {
    type Given = Self;

    unsafe fn node(_: Caller, given: Self) -> Result<Node> {
        Ok(Node::host(streams::host_function(given.r#fn, given.userData)?))
    }

    fn of(kind: &NodeKind) -> Option<Self> {
        if let NodeKind::Host(host) = kind {
            Some(Self { r#fn: Some(host.function), userData: host.data })
        } else {
            None
        }
    }
}

pub struct Child;

impl Parameters for Child {
    type Given = usize;

    unsafe fn node(caller: Caller, graph: usize) -> Result<Node> {
        let graph = Graph::with_id(graph)?;
        crate::graphs::check_no_memory_nodes(caller, &graph, "be a child graph")?;
        crate::graphs::check_no_conditions(&graph, "be a child graph")?;
        Ok(Node::child(&graph))
    }

    fn of(kind: &NodeKind) -> Option<usize> {
        if let NodeKind::Child(graph) = kind { Some(graph.id) } else { None }
    }
}

pub struct RecordEvent;

impl Parameters for RecordEvent {
    type Given = usize;

    unsafe fn node(_: Caller, event: usize) -> Result<Node> {
        Ok(Node::of(NodeKind::RecordEvent(EVENTS.get(event)?)))
    }

    fn of(kind: &NodeKind) -> Option<usize> {
        if let NodeKind::RecordEvent(event) = kind { Some(event.id) } else { None }
    }
}

pub struct WaitForEvent;

impl Parameters for WaitForEvent {
    type Given = usize;

    unsafe fn node(_: Caller, event: usize) -> Result<Node> {
        Ok(Node::of(NodeKind::WaitForEvent(EVENTS.get(event)?)))
    }

    fn of(kind: &NodeKind) -> Option<usize> {
        if let NodeKind::WaitForEvent(event) = kind { Some(event.id) } else { None }
    }
}

pub unsafe fn insert(node: Out<usize>, graph: usize, after: In<usize>, count: usize, new: Node) -> Result {
    node.give("node", || Graph::with_id(graph)?.add(new, after.slice(count, "the list of dependencies")?))
}

fn read<T>(node: usize, describe: impl FnOnce(&NodeKind) -> Option<T>) -> Result<T> {
    Graph::of_node(node)?.inspect(node, |vertex| match (describe(&vertex.node.kind), &vertex.node.kind) {
        (Some(parameters), _) => Ok(parameters),
        (None, NodeKind::Library) => {
            bail!(Cause::Unsupported, "node {node:#x} is a library's call, and has no parameters")
        }
        (None, _) => Err(error!(
            Cause::Value,
            "node {node:#x} is of another type, or its parameters have another form"
        )),
    })?
}

pub unsafe fn add_empty(_: Caller, node: Out<usize>, graph: usize, after: In<usize>, count: usize) -> Result {
    insert(node, graph, after, count, Node::of(NodeKind::Empty))
}

pub unsafe fn add_by_handle<P: Parameters>(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    given: P::Given,
) -> Result {
    insert(node, graph, after, count, P::node(caller, given)?)
}

pub unsafe fn add<P: Parameters, Own: Copy + Into<P::Given>>(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    given: In<Own>,
) -> Result {
    add_by_handle::<P>(caller, node, graph, after, count, given.read("the node's parameters")?.into())
}

pub fn get<P: Parameters, Own: Copy + From<P::Given>>(
    _: Caller,
    node: usize,
    parameters: Out<Own>,
) -> Result {
    parameters.give("the result's pointer", || read(node, P::of).map(Own::from))
}

pub unsafe fn set_by_handle<P: Parameters>(caller: Caller, node: usize, given: P::Given) -> Result {
    Graph::of_node(node)?.replace(node, P::node(caller, given)?)
}

pub unsafe fn set<P: Parameters, Own: Copy + Into<P::Given>>(
    caller: Caller,
    node: usize,
    given: In<Own>,
) -> Result {
    set_by_handle::<P>(caller, node, given.read("the node's parameters")?.into())
}

pub unsafe fn update_by_handle<P: Parameters>(
    caller: Caller,
    executable: usize,
    node: usize,
    given: P::Given,
) -> Result {
    executables::named(executable)?.replace(node, P::node(caller, given)?)
}

pub unsafe fn update<P: Parameters, Own: Copy + Into<P::Given>>(
    caller: Caller,
    executable: usize,
    node: usize,
    given: In<Own>,
) -> Result {
    update_by_handle::<P>(caller, executable, node, given.read("the node's parameters")?.into())
}

pub unsafe fn add_copy_1d(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    to: Address,
    from: Address,
    size: usize,
    kind: i32,
) -> Result {
    insert(node, graph, after, count, copy_node(caller, copies::linear(to, from, size, kind)?)?)
}

pub unsafe fn set_copy_1d(
    caller: Caller,
    node: usize,
    to: Address,
    from: Address,
    size: usize,
    kind: i32,
) -> Result {
    Graph::of_node(node)?.replace(node, copy_node(caller, copies::linear(to, from, size, kind)?)?)
}

pub unsafe fn update_copy_1d(
    caller: Caller,
    executable: usize,
    node: usize,
    to: Address,
    from: Address,
    size: usize,
    kind: i32,
) -> Result {
    executables::named(executable)?.replace(node, copy_node(caller, copies::linear(to, from, size, kind)?)?)
}

pub unsafe fn add_copy_to_symbol(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    insert(
        node,
        graph,
        after,
        count,
        copy_node(caller, copies::into_symbol(caller, symbol, from, size, offset, kind)?)?,
    )
}

pub unsafe fn add_copy_from_symbol(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    insert(
        node,
        graph,
        after,
        count,
        copy_node(caller, copies::out_of_symbol(caller, to, symbol, size, offset, kind)?)?,
    )
}

pub unsafe fn set_copy_to_symbol(
    caller: Caller,
    node: usize,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    let copy = copies::into_symbol(caller, symbol, from, size, offset, kind)?;
    Graph::of_node(node)?.replace(node, copy_node(caller, copy)?)
}

pub unsafe fn set_copy_from_symbol(
    caller: Caller,
    node: usize,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    let copy = copies::out_of_symbol(caller, to, symbol, size, offset, kind)?;
    Graph::of_node(node)?.replace(node, copy_node(caller, copy)?)
}

pub unsafe fn update_copy_to_symbol(
    caller: Caller,
    executable: usize,
    node: usize,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    let copy = copies::into_symbol(caller, symbol, from, size, offset, kind)?;
    executables::named(executable)?.replace(node, copy_node(caller, copy)?)
}

pub unsafe fn update_copy_from_symbol(
    caller: Caller,
    executable: usize,
    node: usize,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    let copy = copies::out_of_symbol(caller, to, symbol, size, offset, kind)?;
    executables::named(executable)?.replace(node, copy_node(caller, copy)?)
}

/// It writes the address into the parameters.
pub unsafe fn add_allocation(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    parameters: Out<AllocationNodeParameters>,
) -> Result {
    let given = parameters.as_input().read("the node's parameters")?;
    let allocation =
        pools::read_properties(caller, &given.poolProps)?.primary.allocate_for_graph(given.bytesize)?;
    let address = allocation.address;
    insert(node, graph, after, count, Node::of(NodeKind::Allocate(allocation)))?;
    parameters.write(AllocationNodeParameters { dptr: address, ..given });
    Ok(())
}

pub fn get_allocation(caller: Caller, node: usize, parameters: Out<AllocationNodeParameters>) -> Result {
    let allocation =
        read(node, |kind| if let NodeKind::Allocate(it) = kind { Some(it.clone()) } else { None })?;
    let ordinal = crate::memory::owner_of(allocation.address).and_then(|device| caller.ordinal_of(device));
    let described = AllocationNodeParameters {
        poolProps: pools::properties_of(ordinal.unwrap_or(0)),
        accessDescs: 0,
        accessDescCount: 0,
        bytesize: allocation.size,
        dptr: allocation.address,
    };
    parameters.give("the result's pointer", || Ok(described))
}

pub unsafe fn add_free(
    _: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    pointer: Address,
) -> Result {
    insert(node, graph, after, count, Node::free(GraphAllocation::starting_at(pointer.get())?))
}

pub unsafe fn get_free(_: Caller, node: usize, result: Address) -> Result {
    let address = read(node, |kind| if let NodeKind::Free(it) = kind { Some(it.address) } else { None })?;
    Out::new(result.get()).give("the result's pointer", || Ok(address))
}
