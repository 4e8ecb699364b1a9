//! The driver's parameters of a graph's nodes. Some name the context that the node runs in.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::Result;
use keel_ffi::table::c::dim3;
use keel_ffi::{In, Out};
use keel_hip_cuda::byte_copies::Copy3d;
use keel_hip_cuda::contexts::within;
use keel_hip_cuda::nodes::{self, Parameters};
use keel_hip_cuda::structs::KernelNodeParameters;
use keel_hip_cuda::tagged_nodes::{self, TaggedNodeParameters};
use keel_hip_cuda::{Caller, executables};
use keel_objects::graph::topology::{Graph, Node};

use crate::types::*;

macro_rules! convert_kernel_parameters {
    ($Own:ident, |$own:ident| $function:expr, $($field:ident: $value:expr),*) => {
        impl From<$Own> for KernelNodeParameters {
            fn from($own: $Own) -> Self {
                let $Own { sharedMemBytes, kernelParams, extra, .. } = $own;
                let gridDim = dim3([$own.gridDimX, $own.gridDimY, $own.gridDimZ]);
                let blockDim = dim3([$own.blockDimX, $own.blockDimY, $own.blockDimZ]);
                Self { func: $function, gridDim, blockDim, sharedMemBytes, kernelParams, extra }
            }
        }

        impl From<KernelNodeParameters> for $Own {
            fn from(shared: KernelNodeParameters) -> Self {
                let KernelNodeParameters { func, sharedMemBytes, kernelParams, extra, .. } = shared;
                let [gridDimX, gridDimY, gridDimZ] = shared.gridDim.0;
                let [blockDimX, blockDimY, blockDimZ] = shared.blockDim.0;
                Self {
                    func, gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes, kernelParams, extra,
                    $($field: $value),*
                }
            }
        }
    };
}

convert_kernel_parameters!(CUDA_KERNEL_NODE_PARAMS_v1, |own| own.func,);
convert_kernel_parameters!(CUDA_KERNEL_NODE_PARAMS, |own| if own.func == 0 { own.kern } else { own.func }, kern: 0, ctx: 0);

pub unsafe fn add_in<P: Parameters>(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    given: In<P::Given>,
    context: usize,
) -> Result {
    within(context, || nodes::add::<P, _>(caller, node, graph, after, count, given))
}

pub unsafe fn update_in<P: Parameters>(
    caller: Caller,
    executable: usize,
    node: usize,
    given: In<P::Given>,
    context: usize,
) -> Result {
    within(context, || nodes::update::<P, _>(caller, executable, node, given))
}

/// `shared` makes the node if its parameters begin like the runtime's.
unsafe fn node_of(
    caller: Caller,
    given: Out<CUgraphNodeParams>,
    shared: impl FnOnce(&mut TaggedNodeParameters) -> Result<Node>,
) -> Result<Node> {
    let own = given.as_input().read("the node's parameters")?;
    let any = &own.anonymous;
    let context = match own.r#type {
        CU_GRAPH_NODE_TYPE_KERNEL => {
            let context = if any.kernel.func == 0 { any.kernel.ctx } else { 0 };
            return within(context, || KernelNodeParameters::node(caller, any.kernel.into()));
        }
        CU_GRAPH_NODE_TYPE_MEMCPY => {
            return within(any.memcpy.copyCtx, || Copy3d::node(caller, any.memcpy.copyParams));
        }
        CU_GRAPH_NODE_TYPE_MEMSET => any.memset.ctx,
        CU_GRAPH_NODE_TYPE_CONDITIONAL => any.conditional.ctx,
        _ => 0,
    };
    let mut tagged: TaggedNodeParameters = std::mem::transmute(own);
    let node = within(context, || shared(&mut tagged))?;
    if matches!(own.r#type, CU_GRAPH_NODE_TYPE_MEM_ALLOC | CU_GRAPH_NODE_TYPE_CONDITIONAL) {
        given.write(std::mem::transmute::<TaggedNodeParameters, CUgraphNodeParams>(tagged));
    }
    Ok(node)
}

pub unsafe fn add(
    caller: Caller,
    node: Out<usize>,
    graph: usize,
    after: In<usize>,
    count: usize,
    given: Out<CUgraphNodeParams>,
) -> Result {
    nodes::insert(node, graph, after, count, node_of(caller, given, |it| it.new_node(caller))?)
}

pub unsafe fn set(caller: Caller, node: usize, given: Out<CUgraphNodeParams>) -> Result {
    Graph::of_node(node)?.replace(node, node_of(caller, given, |it| it.changeable_node(caller))?)
}

pub unsafe fn update(
    caller: Caller,
    executable: usize,
    node: usize,
    given: Out<CUgraphNodeParams>,
) -> Result {
    executables::named(executable)?.replace(node, node_of(caller, given, |it| it.changeable_node(caller))?)
}

pub fn create_condition(
    caller: Caller,
    handle: Out<usize>,
    graph: usize,
    context: usize,
    default: u32,
    flags: u32,
) -> Result {
    within(context, || tagged_nodes::create_condition(caller, handle, graph, default, flags))
}
