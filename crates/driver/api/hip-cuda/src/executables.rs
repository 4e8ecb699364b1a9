//! Executable graphs.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{Handles, Out};
use keel_objects::graph::executable::{Executable, Mismatch};
use keel_objects::graph::topology::Graph;

use crate::caller::Caller;
use crate::graphs::{check_no_conditions, check_no_memory_nodes};
use crate::structs::{InstantiateParameters, UpdateResultInfo};

static EXECUTABLES: Handles<Executable> = Handles::new("executable graph");

pub fn named(handle: usize) -> Result<Arc<Executable>> {
    EXECUTABLES.get(handle).map_err(|error| error.with_cause(Cause::Value))
}

pub fn instantiate(caller: Caller, executable: Out<usize>, graph: usize, flags: u64) -> Result {
    const FREES_ON_LAUNCH: u64 = 1;
    const UPLOADS: u64 = 2;
    const USES_PRIORITIES: u64 = 8;
    let unknown = flags & !(FREES_ON_LAUNCH | UPLOADS | USES_PRIORITIES);
    require!(
        unknown == 0,
        Cause::Unsupported,
        "flags {unknown:#x} are unknown, or ask for launches from a kernel"
    );
    caller.device()?;
    let frees_on_launch = flags & FREES_ON_LAUNCH != 0 || !caller.dialect.has_strict_graphs;
    let graph = Graph::with_id(graph)?;
    if graph.is_instantiated() {
        check_no_memory_nodes(caller, &graph, "have two executable graphs at once")?;
        check_no_conditions(&graph, "have two executable graphs at once")?;
    }
    executable.give("the executable graph", || {
        Ok(EXECUTABLES.add(Arc::new(Executable::new(&graph, flags, frees_on_launch)?)))
    })
}

/// An error's message is not put in the log, but where that of any call is.
pub fn instantiate_with_log(
    caller: Caller,
    executable: Out<usize>,
    graph: usize,
    error_node: Out<usize>,
    log: Out<u8>,
    log_bytes: usize,
) -> Result {
    error_node.write(0);
    if log_bytes > 0 {
        log.write(0);
    }
    instantiate(caller, executable, graph, 0)
}

pub fn instantiate_with_parameters(
    caller: Caller,
    executable: Out<usize>,
    graph: usize,
    parameters: Out<InstantiateParameters>,
) -> Result {
    let given = parameters.as_input().read("the parameters")?;
    let outcome = instantiate(caller, executable, graph, given.flags);
    parameters.write(InstantiateParameters { errNode_out: 0, result_out: outcome.is_err().into(), ..given });
    outcome
}

/// A launch in flight goes on.
pub fn destroy(_: Caller, executable: usize) -> Result {
    named(executable)?;
    EXECUTABLES.remove(executable).map(drop)
}

pub fn flags(_: Caller, executable: usize, flags: Out<u64>) -> Result {
    flags.give("flags", || Ok(named(executable)?.flags))
}

pub fn launch(caller: Caller, executable: usize, stream: usize) -> Result {
    named(executable)?.launch(&*caller.stream(stream)?)
}

/// Instantiating has done all that a launch needs.
pub fn upload(caller: Caller, executable: usize, stream: usize) -> Result {
    named(executable)?;
    caller.stream(stream).map(drop)
}

fn try_update(caller: Caller, executable: usize, graph: usize, info: &mut UpdateResultInfo) -> Result {
    const TOPOLOGY_CHANGED: i32 = 2;
    const NODE_TYPE_CHANGED: i32 = 3;
    let executable = named(executable)?;
    let graph = Graph::with_id(graph)?;
    let Err(mismatch) = executable.update(&graph) else { return Ok(()) };
    if !caller.dialect.has_strict_graphs {
        return executable.reinstantiate(&graph);
    }
    (info.result, info.errorNode) = match mismatch {
        Mismatch::NodeCount => (TOPOLOGY_CHANGED, 0),
        Mismatch::Dependencies { node } => (TOPOLOGY_CHANGED, node),
        Mismatch::Kind { node } => (NODE_TYPE_CHANGED, node),
    };
    Err(mismatch.into())
}

fn update_and_describe(
    caller: Caller,
    executable: usize,
    graph: usize,
    describe: impl FnOnce(UpdateResultInfo),
) -> Result {
    const OTHER_ERROR: i32 = 1;
    let mut info = UpdateResultInfo { result: OTHER_ERROR, ..UpdateResultInfo::default() };
    let outcome = try_update(caller, executable, graph, &mut info);
    describe(if outcome.is_ok() { UpdateResultInfo::default() } else { info });
    outcome
}

pub fn update(caller: Caller, executable: usize, graph: usize, info: Out<UpdateResultInfo>) -> Result {
    update_and_describe(caller, executable, graph, |described| info.write(described))
}

pub fn update_with_two_results(
    caller: Caller,
    executable: usize,
    graph: usize,
    error_node: Out<usize>,
    result: Out<i32>,
) -> Result {
    update_and_describe(caller, executable, graph, |described| {
        error_node.write(described.errorNode);
        result.write(described.result);
    })
}

pub fn set_enabled(_: Caller, executable: usize, node: usize, is_enabled: u32) -> Result {
    named(executable)?.set_enabled(node, is_enabled != 0)
}

pub fn is_enabled(_: Caller, executable: usize, node: usize, is_enabled: Out<u32>) -> Result {
    is_enabled.give("the answer", || Ok(named(executable)?.is_enabled(node)?.into()))
}
