//! The calls that take the parameters of any type of node in one union. Only these can make a conditional node.

#![allow(non_snake_case, reason = "the names are the APIs'")]
#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::bail;
use keel_core::error::{Cause, Result};
use keel_ffi::{In, Out};
use keel_objects::graph::condition::Condition;
use keel_objects::graph::memory::GraphAllocation;
use keel_objects::graph::topology::{Conditional, Control, Graph, Node, NodeKind};

use crate::caller::{Caller, check_flags};
use crate::nodes::{Child, Parameters, RecordEvent, WaitForEvent, insert};
use crate::structs::{
    AllocationNodeParameters, CopyParameters, FillNodeParameters, HostNodeParameters, KernelNodeParameters,
};
use crate::{executables, pools};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CopyNodeParameters {
    pub flags: i32,
    pub reserved: [i32; 3],
    pub copyParams: CopyParameters,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ChildNodeParameters {
    pub graph: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct EventNodeParameters {
    pub event: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct FreeNodeParameters {
    pub dptr: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ConditionalNodeParameters {
    pub handle: usize,
    pub r#type: i32,
    pub size: u32,
    pub phGraph_out: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union AnyNodeParameters {
    pub reserved1: [i64; 29],
    pub kernel: KernelNodeParameters,
    pub memcpy: CopyNodeParameters,
    pub memset: FillNodeParameters,
    pub host: HostNodeParameters,
    pub graph: ChildNodeParameters,
    pub eventWait: EventNodeParameters,
    pub eventRecord: EventNodeParameters,
    pub alloc: AllocationNodeParameters,
    pub free: FreeNodeParameters,
    pub conditional: ConditionalNodeParameters,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TaggedNodeParameters {
    pub r#type: i32,
    pub reserved0: [i32; 3],
    pub anonymous: AnyNodeParameters,
    pub reserved2: i64,
}

impl TaggedNodeParameters {
    /// For the types whose parameters can be changed later.
    pub unsafe fn changeable_node(&self, caller: Caller) -> Result<Node> {
        let any = &self.anonymous;
        match self.r#type {
            0 => KernelNodeParameters::node(caller, any.kernel),
            1 => CopyParameters::node(caller, any.memcpy.copyParams),
            2 => FillNodeParameters::node(caller, any.memset),
            3 => HostNodeParameters::node(caller, any.host),
            4 => Child::node(caller, any.graph.graph),
            6 => WaitForEvent::node(caller, any.eventWait.event),
            7 => RecordEvent::node(caller, any.eventRecord.event),
            other => bail!(Cause::Value, "this call does not take a node of type {other}"),
        }
    }

    /// Writes an allocation's address, or a conditional node's bodies, into `self`.
    pub unsafe fn new_node(&mut self, caller: Caller) -> Result<Node> {
        let any = &mut self.anonymous;
        let kind = match self.r#type {
            5 => NodeKind::Empty,
            10 => {
                let device = pools::read_properties(caller, &any.alloc.poolProps)?;
                let allocation = device.primary.allocate_for_graph(any.alloc.bytesize)?;
                any.alloc.dptr = allocation.address;
                NodeKind::Allocate(allocation)
            }
            11 => return Ok(Node::free(GraphAllocation::starting_at(any.free.dptr)?)),
            13 => {
                let ConditionalNodeParameters { handle, r#type, size, .. } = any.conditional;
                let Some(&control) = [Control::If, Control::While, Control::Switch].get(r#type as usize)
                else {
                    bail!(Cause::Value, "{type} is no type of a conditional node")
                };
                let conditional = Conditional::new(control, Condition::with_handle(handle)?, size as usize)?;
                any.conditional.phGraph_out = conditional.body_ids.as_ptr() as usize;
                NodeKind::Conditional(conditional)
            }
            _ => return self.changeable_node(caller),
        };
        Ok(Node::of(kind))
    }
}

pub unsafe fn add(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    parameters: Out<TaggedNodeParameters>,
) -> Result {
    let mut given = parameters.as_input().read("the node's parameters")?;
    insert(node, graph, after, count, given.new_node(caller)?)?;
    parameters.write(given);
    Ok(())
}

pub unsafe fn set(caller: Caller, node: usize, given: In<TaggedNodeParameters>) -> Result {
    Graph::of_node(node)?.replace(node, given.read("the node's parameters")?.changeable_node(caller)?)
}

pub unsafe fn update(
    caller: Caller,
    executable: usize,
    node: usize,
    given: In<TaggedNodeParameters>,
) -> Result {
    executables::named(executable)?
        .replace(node, given.read("the node's parameters")?.changeable_node(caller)?)
}

pub fn create_condition(
    caller: Caller,
    handle: Out<usize>,
    graph: usize,
    default: u32,
    flags: u32,
) -> Result {
    const ASSIGNS_DEFAULT: u32 = 1;
    check_flags(flags, ASSIGNS_DEFAULT)?;
    let graph = Graph::with_id(graph)?;
    handle.give("the handle", || {
        let condition = Condition::new(&caller.device()?.primary.context, (flags != 0).then_some(default))?;
        graph.add_condition(condition.clone());
        Ok(condition.handle())
    })
}
