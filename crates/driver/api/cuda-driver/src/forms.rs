//! Calls that differ from the runtime's only in the form of their arguments.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{Address, Out};
use keel_hip_cuda::{Caller, contexts, executables, memory, nodes};

use crate::types::{CUDA_GRAPH_INSTANTIATE_PARAMS, CUctxCreateParams};

pub fn create_context_with_affinity(
    caller: Caller,
    context: Out<usize>,
    _: Address,
    count: i32,
    flags: u32,
    device: i32,
) -> Result {
    require!(count == 0, Cause::Unsupported, "a context cannot be limited to some multiprocessors");
    contexts::create(caller, context, flags, device)
}

pub fn create_context_with_parameters(
    caller: Caller,
    context: Out<usize>,
    given: Out<CUctxCreateParams>,
    flags: u32,
    device: i32,
) -> Result {
    let given = given.as_input().get();
    require!(
        given.is_none_or(|it| it.cigParams == 0),
        Cause::Unsupported,
        "a context cannot be shared with a graphics API"
    );
    create_context_with_affinity(
        caller,
        context,
        Address::default(),
        given.map_or(0, |it| it.numExecAffinityParams),
        flags,
        device,
    )
}

pub fn allocate_pitched(
    caller: Caller,
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
    element_bytes: u32,
) -> Result {
    require!(
        matches!(element_bytes, 4 | 8 | 16),
        Cause::Value,
        "an element has {element_bytes} bytes, and must have 4, 8 or 16"
    );
    memory::allocate_2d(caller, pointer, pitch, width, height)
}

pub unsafe fn freed_by_node(caller: Caller, node: usize, pointer: Out<usize>) -> Result {
    nodes::get_free(caller, node, pointer.into())
}

pub fn instantiate(
    caller: Caller,
    executable: Out<usize>,
    graph: usize,
    parameters: Out<CUDA_GRAPH_INSTANTIATE_PARAMS>,
) -> Result {
    let given = parameters.as_input().read("the parameters")?;
    let outcome = executables::instantiate(caller, executable, graph, given.flags);
    parameters.write(CUDA_GRAPH_INSTANTIATE_PARAMS {
        hErrNode_out: 0,
        result_out: outcome.is_err().into(),
        ..given
    });
    outcome
}
