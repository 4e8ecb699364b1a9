//! The attributes of launches, streams and kernel nodes.

#![allow(non_snake_case, reason = "the names are the APIs'")]

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::locks::lock;
use keel_core::{bail, require};
use keel_ffi::table::c::dim3;
use keel_ffi::{Address, In, Out};
use keel_objects::graph::topology::{Graph, KernelNode, Node, NodeKind};

use crate::caller::Caller;
use crate::launch::{Configuration, Values, submit};

const IGNORE: i32 = 0;
const ACCESS_POLICY_WINDOW: i32 = 1;
const COOPERATIVE: i32 = 2;
const SYNCHRONISATION_POLICY: i32 = 3;
const CLUSTER_DIMENSION: i32 = 4;
const CLUSTER_SCHEDULING: i32 = 5;
const PROGRAMMATIC_SERIALISATION: i32 = 6;
const PRIORITY: i32 = 8;
const SYNC_DOMAIN_MAP: i32 = 9;
const SYNC_DOMAIN: i32 = 10;
const SHARED_CARVEOUT: i32 = 14;

/// These are about speed, and change no result.
const STREAM_HINTS: [i32; 4] = [ACCESS_POLICY_WINDOW, SYNCHRONISATION_POLICY, SYNC_DOMAIN_MAP, SYNC_DOMAIN];
const LAUNCH_HINTS: [i32; 5] =
    [IGNORE, CLUSTER_SCHEDULING, PROGRAMMATIC_SERIALISATION, PRIORITY, SHARED_CARVEOUT];

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AccessPolicyWindow {
    pub base_ptr: usize,
    pub num_bytes: usize,
    pub hitRatio: f32,
    pub hitProp: i32,
    pub missProp: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ClusterDimensions {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SyncDomainMap {
    pub default_: u8,
    pub remote: u8,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union AttributeValue {
    pub pad: [u8; 64],
    pub accessPolicyWindow: AccessPolicyWindow,
    pub cooperative: i32,
    pub syncPolicy: i32,
    pub clusterDim: ClusterDimensions,
    pub clusterSchedulingPolicyPreference: i32,
    pub programmaticStreamSerializationAllowed: i32,
    pub priority: i32,
    pub memSyncDomainMap: SyncDomainMap,
    pub memSyncDomain: i32,
    pub sharedMemCarveout: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Attribute {
    pub id: i32,
    pub val: AttributeValue,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct LaunchConfiguration {
    pub gridDim: dim3,
    pub blockDim: dim3,
    pub dynamicSmemBytes: usize,
    pub stream: usize,
    pub attrs: usize,
    pub numAttrs: u32,
}

/// Fails for an attribute of a launch that would change its result.
///
/// # Safety
/// The member of `value` that `id` names must be set.
unsafe fn check_is_hint(id: i32, value: AttributeValue) -> Result {
    if id == CLUSTER_DIMENSION {
        // SAFETY: the caller's promise.
        let ClusterDimensions { x, y, z } = unsafe { value.clusterDim };
        require!(x.max(y).max(z) <= 1, Cause::Unsupported, "clusters need compute capability 9.0");
    } else if !STREAM_HINTS.contains(&id) && !LAUNCH_HINTS.contains(&id) {
        bail!(Cause::Unsupported, "a launch cannot have attribute {id}");
    }
    Ok(())
}

pub unsafe fn launch(
    caller: Caller,
    given: In<LaunchConfiguration>,
    function: Address,
    values: Out<usize>,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { launch_with(caller, given.read("the configuration")?, function, values, Out::NULL) }
}

pub unsafe fn launch_with(
    caller: Caller,
    given: LaunchConfiguration,
    function: Address,
    values: Out<usize>,
    extra: Out<usize>,
) -> Result {
    let mut configuration = Configuration::new(given.gridDim, given.blockDim, given.dynamicSmemBytes);
    // SAFETY: the caller's promise. An attribute's ID says which member of its value is set.
    unsafe {
        for &Attribute { id, val } in
            In::<Attribute>::new(given.attrs).slice(given.numAttrs as usize, "attrs")?
        {
            match id {
                COOPERATIVE => configuration.is_cooperative = val.cooperative != 0,
                _ => check_is_hint(id, val)?,
            }
        }
        submit(
            caller,
            function.get(),
            configuration,
            Values::choose(values.as_input().cast(), extra.as_input())?,
            given.stream,
        )
    }
}

fn check_of_streams(id: i32) -> Result {
    require!(STREAM_HINTS.contains(&id) || id == PRIORITY, Cause::Value, "a stream has no attribute {id}");
    Ok(())
}

pub fn set_of_stream(caller: Caller, stream: usize, id: i32, value: In<AttributeValue>) -> Result {
    check_of_streams(id)?;
    // SAFETY: the bytes are only copied back to the application.
    let bytes = unsafe { value.read("value")?.pad };
    let stream = caller.stream(stream)?;
    // All streams have one priority.
    if id != PRIORITY {
        lock(&stream.hints).insert(id, bytes);
    }
    Ok(())
}

pub fn of_stream(caller: Caller, stream: usize, id: i32, value: Out<AttributeValue>) -> Result {
    check_of_streams(id)?;
    let pad = lock(&caller.stream(stream)?.hints).get(&id).copied().unwrap_or([0; 64]);
    value.give("value", || Ok(AttributeValue { pad }))
}

pub fn copy_of_stream(caller: Caller, to: usize, from: usize) -> Result {
    let hints = lock(&caller.stream(from)?.hints).clone();
    *lock(&caller.stream(to)?.hints) = hints;
    Ok(())
}

fn kernel_node(node: usize) -> Result<Arc<KernelNode>> {
    match Graph::of_node(node)?.inspect(node, |vertex| vertex.node.kind.clone())? {
        NodeKind::Kernel(kernel) => Ok(kernel),
        _ => bail!(Cause::Value, "node {node:#x} is no kernel"),
    }
}

pub unsafe fn set_of_node(_: Caller, node: usize, id: i32, value: In<AttributeValue>) -> Result {
    let (old, value) = (kernel_node(node)?, value.read("value")?);
    let (mut launch, mut hints) = (old.launch.clone(), old.hints.clone());
    // SAFETY: the caller's promise. A hint's bytes are only copied back to the application.
    unsafe {
        if id == COOPERATIVE {
            launch.arguments.is_cooperative = value.cooperative != 0;
        } else {
            check_is_hint(id, value)?;
            hints.insert(id, value.pad);
        }
    }
    Graph::of_node(node)?.replace_with_attributes(node, Node::kernel_with_hints(launch, hints)?)
}

pub fn of_node(_: Caller, node: usize, id: i32, value: Out<AttributeValue>) -> Result {
    let kernel = kernel_node(node)?;
    let mut answer = AttributeValue { pad: kernel.hints.get(&id).copied().unwrap_or([0; 64]) };
    if id == COOPERATIVE {
        answer.cooperative = kernel.launch.arguments.is_cooperative.into();
    } else {
        // SAFETY: all bytes are set.
        unsafe { check_is_hint(id, answer) }?;
    }
    value.give("value", || Ok(answer))
}

pub fn copy_of_node(_: Caller, to: usize, from: usize) -> Result {
    let (mut launch, from) = (kernel_node(to)?.launch.clone(), kernel_node(from)?);
    launch.arguments.is_cooperative = from.launch.arguments.is_cooperative;
    Graph::of_node(to)?.replace_with_attributes(to, Node::kernel_with_hints(launch, from.hints.clone())?)
}
