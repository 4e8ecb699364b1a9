//! The logs of builds and links.

use std::sync::Arc;

use keel_core::error::Result;
use keel_ffi::{Handles, Out};

use crate::Handle;
use crate::structure::give_text;

static LOGS: Handles<String> = Handles::new("build log");

/// Runs `work`, and gives its log to the application if that has asked for one, even after a failure.
pub fn with_build_log<T>(log: Out<Handle>, work: impl FnOnce(&mut String) -> Result<T>) -> Result<T> {
    let mut text = String::new();
    let result = work(&mut text);
    if !log.is_null() {
        if let Err(error) = &result {
            text += &format!("{}\n", error.message);
        }
        log.write(LOGS.add(Arc::new(text)));
    }
    result
}

pub fn destroy(log: Handle) -> Result {
    LOGS.remove(log).map(drop)
}

pub fn text(log: Handle, size: Out<usize>, buffer: Out<u8>) -> Result {
    give_text(size, buffer, &LOGS.get(log)?)
}
