//! Finds a function of the driver API by its name without a version.

use std::ffi::CString;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{Out, Text};
use keel_hip_cuda::Caller;

const FOUND: i32 = 0;
const NOT_FOUND: i32 = 1;
const PER_THREAD_STREAM: u64 = 2;

/// The first version of CUDA in which each of these names means its second form. Any other has had its latest form
/// since before CUDA 11, which introduced this lookup.
const SECOND_FORMS: [(&str, u32); 2] = [("cuGetProcAddress", 12000), ("cuStreamGetCtx", 12050)];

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
    let is_too_early = SECOND_FORMS.iter().any(|&(known, since)| known == name && version < since);
    let forms: &[_] = if is_too_early { &[""] } else { &["_v2", ""] };
    let streams: &[_] = if flags == PER_THREAD_STREAM { &["_ptsz", "_ptds", ""] } else { &[""] };
    let symbols = forms.iter().flat_map(|form| streams.iter().map(move |stream| [*form, *stream].concat()));
    let is_drivers = name.strip_prefix("cu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let found = symbols
        .filter(|_| is_drivers)
        .find_map(|ending| keel_sys::libraries::own_symbol(&CString::new(format!("{name}{ending}")).ok()?));
    status.write(if found.is_some() { FOUND } else { NOT_FOUND });
    function.give("the function's pointer", || Ok(found.unwrap_or(0)))
}
