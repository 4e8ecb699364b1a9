//! Finds a function of the driver API by its name without a version.

use std::ffi::CString;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{Out, Text};
use keel_hip_cuda::Caller;

const FOUND: i32 = 0;
const NOT_FOUND: i32 = 1;
const PER_THREAD_STREAM: u64 = 2;

/// The version of CUDA from which a name means a later form. Any other name has had its second form, if it has one, since
/// before CUDA 11.3, which introduced this lookup.
const LATER_FORMS: [(u32, &str, &str); 8] = [
    (12050, "_v4", "cuCtxCreate"),
    (12050, "_v2", "cuStreamGetCtx"),
    (12030, "_v3", "cuStreamGetCaptureInfo"),
    (
        12030,
        "_v2",
        "cuStreamUpdateCaptureDependencies cuGraphGetEdges cuGraphAddDependencies cuGraphRemoveDependencies \
         cuGraphNodeGetDependencies cuGraphNodeGetDependentNodes cuGraphAddNode",
    ),
    (12020, "_v2", "cuMemAdvise cuMemPrefetchAsync"),
    (
        12000,
        "_v2",
        "cuGetProcAddress cuGraphAddKernelNode cuGraphKernelNodeGetParams cuGraphKernelNodeSetParams \
         cuGraphExecKernelNodeSetParams cuGraphExecUpdate",
    ),
    (11040, "_v3", "cuCtxCreate"),
    (11040, "_v2", "cuDeviceGetUuid"),
];

pub fn find(caller: Caller, name: Text, function: Out<usize>, flags: u64, status: Out<i32>) -> Result {
    find_by_version(caller, name, function, caller.dialect.version as u32, flags, status)
}

/// A name that is unknown is no error.
pub fn find_by_version(
    caller: Caller,
    name: Text,
    function: Out<usize>,
    version: u32,
    flags: u64,
    status: Out<i32>,
) -> Result {
    let own = caller.dialect.version as u32;
    require!(version <= own, Cause::Value, "version is {version}, and the driver's is {own}");
    require!(flags <= PER_THREAD_STREAM, Cause::Value, "flags is {flags:#x}, which is unknown");
    let name = String::from_utf8_lossy(name.required("name")?);
    let later = || LATER_FORMS.iter().filter(|(.., names)| names.split(' ').any(|known| known == name));
    let forms = match later().find(|&&(since, ..)| since <= version) {
        Some(&(_, ending, _)) => vec![ending],
        None if later().any(|&(_, ending, _)| ending == "_v2") => vec![""],
        None => vec!["_v2", ""],
    };
    let streams: &[_] = if flags == PER_THREAD_STREAM { &["_ptsz", "_ptds", ""] } else { &[""] };
    let symbols = forms.iter().flat_map(|form| streams.iter().map(move |stream| [*form, *stream].concat()));
    let is_drivers = name.strip_prefix("cu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let found = symbols
        .filter(|_| is_drivers)
        .find_map(|ending| keel_sys::libraries::own_symbol(&CString::new(format!("{name}{ending}")).ok()?));
    status.write(if found.is_some() { FOUND } else { NOT_FOUND });
    function.give("the function's pointer", || Ok(found.unwrap_or(0)))
}
