//! A kernel's failed assertion, of the kind that ends the process.

use std::io::Write;
use std::sync::Mutex;

use keel_abi::frame::FaultRecord;

use crate::error::{Cause, Error};
use crate::threads::lock;

/// In the words of SYCL's runtimes. `text_at` reads a string from the device.
pub fn describe(fault: &FaultRecord, text_at: impl Fn(u64) -> String) -> Error {
    let [expression, file, function] = [fault.expression, fault.file, fault.function].map(text_at);
    let [global, local] = [fault.global_id, fault.local_id].map(|[x, y, z]| format!("[{x},{y},{z}]"));
    let line = fault.line;
    let message = format!(
        "{file}:{line}: {function}: global id: {global}, local id: {local} Assertion `{expression}` failed."
    );
    Error::new(Cause::Assertion, message)
}

pub fn abort(failure: &Error) -> ! {
    // Never unlocked, so that no second message is cut short by the first one's abort.
    static FIRST: Mutex<()> = Mutex::new(());
    let _first = lock(&FIRST);
    _ = std::io::stderr().write_all(format!("{failure}\n").as_bytes());
    std::process::abort()
}
