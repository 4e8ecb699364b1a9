//! What a kernel's fault record says: a trap, or a failed assertion of the kind that ends the process.

use std::io::Write;

use keel_abi::frame::{FaultRecord, WAITING_STACK_BYTES};

use crate::error::{Cause, Error, Result};
use crate::locks::{Mutex, lock};

/// Fails if the record has been claimed. `text_at` reads a string from the device.
pub fn check(
    fault: &FaultRecord,
    kernel: &str,
    dimensions: u32,
    text_at: impl Fn(u64) -> String,
) -> Result<()> {
    let id = &fault.global_id[..dimensions as usize];
    match fault.kind {
        0 => Ok(()),
        FaultRecord::ASSERTION => Err(describe_assertion(fault, text_at)),
        FaultRecord::STACK_OVERFLOW => {
            let kib = WAITING_STACK_BYTES >> 10;
            let message =
                format!("kernel {kernel} overflowed its stack, which has {kib} KiB for calls that may wait");
            Err(Error::new(Cause::Fault, message))
        }
        _ => Err(Error::new(Cause::Fault, format!("kernel {kernel} trapped in work-item {id:?}"))),
    }
}

/// In the words of SYCL's runtimes.
fn describe_assertion(fault: &FaultRecord, text_at: impl Fn(u64) -> String) -> Error {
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
