//! Graphs: their lifetimes, their nodes and their edges.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::locks::lock;
use keel_core::{error, require};
use keel_ffi::{Address, Handles, In, Out, Text};
use keel_objects::graph::topology::{Graph, NodeKind};
use keel_objects::kernel::GridLaunch;

use crate::caller::{Caller, check_flags};

/// Those that the application owns.
static GRAPHS: Handles<Graph> = Handles::new("graph");

/// Returns its handle.
pub(crate) fn hand_out(graph: Arc<Graph>) -> usize {
    GRAPHS.add_as(graph.id, graph)
}

/// Fails in CUDA if the graph allocates or frees, since `action` would share or strand its memory.
pub(crate) fn check_no_memory_nodes(caller: Caller, graph: &Graph, action: &str) -> Result {
    require!(
        !(caller.dialect.has_strict_graphs && graph.has_memory_nodes()),
        Cause::Unsupported,
        "a graph with memory nodes cannot {action}"
    );
    Ok(())
}

/// Fails if a kernel of the graph may hold the handle of a condition, which `action` would share.
pub(crate) fn check_no_conditions(graph: &Graph, action: &str) -> Result {
    require!(!graph.has_conditions(), Cause::Unsupported, "a graph with conditional nodes cannot {action}");
    Ok(())
}

pub fn create(_: Caller, graph: Out<usize>, flags: u32) -> Result {
    check_flags(flags, 0)?;
    graph.give("graph", || Ok(hand_out(Graph::new())))
}

pub fn destroy(_: Caller, graph: usize) -> Result {
    Graph::with_id(graph)?;
    GRAPHS
        .remove(graph)
        .map(drop)
        .map_err(|_| error!(Cause::Value, "the graph belongs to a node or to a capture"))
}

pub fn clone(caller: Caller, clone: Out<usize>, graph: usize) -> Result {
    let graph = Graph::with_id(graph)?;
    check_no_memory_nodes(caller, &graph, "be cloned")?;
    check_no_conditions(&graph, "be cloned")?;
    clone.give("the clone", || Ok(hand_out(graph.duplicate())))
}

pub fn find_in_clone(_: Caller, node: Out<usize>, original: usize, clone: usize) -> Result {
    node.give("node", || Graph::with_id(clone)?.duplicate_of(original))
}

/// Answers a call that lists nodes. Without an array it asks for their number. Places that are left over get NULL.
unsafe fn give_lists<const N: usize>(
    arrays: [Out<usize>; N],
    count: Out<usize>,
    rows: &[[usize; N]],
) -> Result {
    let room = count.as_input().read("the count")?;
    if arrays.iter().all(|array| array.is_null()) {
        count.write(rows.len());
        return Ok(());
    }
    require!(arrays.iter().all(|array| !array.is_null()), Cause::Value, "only one of the arrays is NULL");
    for (column, array) in arrays.into_iter().enumerate() {
        let values: Vec<usize> =
            (0..room).map(|index| rows.get(index).map_or(0, |row| row[column])).collect();
        array.write_all(&values);
    }
    count.write(room.min(rows.len()));
    Ok(())
}

unsafe fn give_nodes(array: Out<usize>, count: Out<usize>, nodes: Vec<usize>) -> Result {
    give_lists([array], count, nodes.as_chunks().0)
}

pub unsafe fn nodes(_: Caller, graph: usize, nodes: Out<usize>, count: Out<usize>) -> Result {
    give_nodes(nodes, count, Graph::with_id(graph)?.map(|vertex| vertex.id))
}

pub unsafe fn roots(_: Caller, graph: usize, nodes: Out<usize>, count: Out<usize>) -> Result {
    let roots = Graph::with_id(graph)?.map(|vertex| vertex.dependencies.is_empty().then_some(vertex.id));
    give_nodes(nodes, count, roots.into_iter().flatten().collect())
}

pub unsafe fn edges(_: Caller, graph: usize, from: Out<usize>, to: Out<usize>, count: Out<usize>) -> Result {
    let edges = Graph::with_id(graph)?
        .map(|vertex| vertex.dependencies.iter().map(|&from| [from, vertex.id]).collect::<Vec<_>>());
    give_lists([from, to], count, &edges.concat())
}

pub unsafe fn dependencies(_: Caller, node: usize, nodes: Out<usize>, count: Out<usize>) -> Result {
    give_nodes(nodes, count, Graph::of_node(node)?.inspect(node, |vertex| vertex.dependencies.clone())?)
}

pub unsafe fn dependents(_: Caller, node: usize, nodes: Out<usize>, count: Out<usize>) -> Result {
    give_nodes(nodes, count, Graph::of_node(node)?.inspect(node, |vertex| vertex.dependents.clone())?)
}

pub unsafe fn add_edges(_: Caller, graph: usize, from: In<usize>, to: In<usize>, count: usize) -> Result {
    Graph::with_id(graph)?.connect(from.slice(count, "from")?, to.slice(count, "to")?)
}

pub unsafe fn remove_edges(
    caller: Caller,
    graph: usize,
    from: In<usize>,
    to: In<usize>,
    count: usize,
) -> Result {
    let graph = Graph::with_id(graph)?;
    check_no_memory_nodes(caller, &graph, "lose an edge")?;
    graph.disconnect(from.slice(count, "from")?, to.slice(count, "to")?)
}

pub fn destroy_node(caller: Caller, node: usize) -> Result {
    let graph = Graph::of_node(node)?;
    check_no_memory_nodes(caller, &graph, "lose a node")?;
    graph.remove(node)
}

pub fn node_type(_: Caller, node: usize, kind: Out<i32>) -> Result {
    let number = Graph::of_node(node)?.inspect(node, |vertex| match vertex.node.kind {
        NodeKind::Kernel(_) | NodeKind::Library => 0,
        NodeKind::Copy(_) => 1,
        NodeKind::Fill(_) => 2,
        NodeKind::Host(_) => 3,
        NodeKind::Child(_) => 4,
        NodeKind::Empty => 5,
        NodeKind::WaitForEvent(_) => 6,
        NodeKind::RecordEvent(_) => 7,
        NodeKind::Allocate(_) => 10,
        NodeKind::Free(_) => 11,
        NodeKind::Conditional(_) => 13,
    })?;
    kind.give("the type", || Ok(number))
}

/// Writes the nodes and the edges in Graphviz's language. The flags ask for details, and all are given.
pub fn print_dot(_: Caller, graph: usize, path: Text, _flags: u32) -> Result {
    let path = keel_sys::files::path(path.required("path")?);
    let lines = Graph::with_id(graph)?.map(|vertex| {
        let label = match &vertex.node.kind {
            NodeKind::Kernel(node) => {
                let GridLaunch { kernel, grid, block, .. } = &node.launch;
                // Programs search for the mangled name, which is all that NVIDIA's runtime prints.
                let name = &kernel.info().name;
                format!("{}<<<{grid:?}, {block:?}>>>\n{name}", keel_base::names::demangle(name))
            }
            NodeKind::Empty => "EMPTY".into(),
            NodeKind::Copy(_) => "MEMCPY".into(),
            NodeKind::Fill(_) => "MEMSET".into(),
            NodeKind::Host(_) => "HOST".into(),
            NodeKind::Child(_) => "CHILD GRAPH".into(),
            NodeKind::Conditional(node) => format!("CONDITIONAL, {:?}", node.control),
            NodeKind::Library => "LIBRARY CALL".into(),
            NodeKind::RecordEvent(_) => "EVENT RECORD".into(),
            NodeKind::WaitForEvent(_) => "EVENT WAIT".into(),
            NodeKind::Allocate(memory) => format!("MEM ALLOC, {} bytes", memory.size),
            NodeKind::Free(_) => "MEM FREE".into(),
        };
        let edges: String =
            vertex.dependents.iter().map(|to| format!("  {} -> {to};\n", vertex.id)).collect();
        format!("  {} [label={label:?}];\n{edges}", vertex.id)
    });
    std::fs::write(path, format!("digraph dot {{\n{}}}\n", lines.concat()))
        .map_err(|cause| error!(Cause::File, "cannot write {}: {cause}", path.display()))
}

/// A graph's memory is reserved while it is in use, so the two figures are the same.
pub unsafe fn memory_attribute(caller: Caller, ordinal: i32, attribute: i32, value: Address) -> Result {
    let usage = *lock(&caller.numbered(ordinal)?.primary.context.graph_memory);
    require!((0..4).contains(&attribute), Cause::Value, "attribute {attribute} is unknown");
    Out::new(value.required("value")?).write(if attribute % 2 == 0 { usage.current } else { usage.high });
    Ok(())
}

pub unsafe fn set_memory_attribute(caller: Caller, ordinal: i32, attribute: i32, value: Address) -> Result {
    let is_reset = matches!(attribute, 1 | 3) && In::<u64>::new(value.get()).read("value")? == 0;
    require!(is_reset, Cause::Value, "only a high-water mark can be set, and only to zero");
    let mut usage = lock(&caller.numbered(ordinal)?.primary.context.graph_memory);
    usage.high = usage.current;
    Ok(())
}

pub fn trim_memory(caller: Caller, ordinal: i32) -> Result {
    caller.numbered(ordinal).map(drop)
}
