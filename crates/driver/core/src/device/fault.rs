//! Decodes a kernel's fault record, and handles the effects of a fault beyond the failure of its command.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use keel_abi::frame::{FaultRecord, WAITING_STACK_BYTES};

use crate::error::{Cause, Error, Fault, Result};
use crate::locks::{Mutex, lock};

/// Fails if a work-item has written the record. `text_at` reads a string from the device.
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
            Err(Error::new(Fault::IllegalAddress, message))
        }
        _ => Err(Error::new(Fault::Trap, format!("kernel {kernel} trapped in work-item {id:?}"))),
    }
}

/// Formats a failed assertion as SYCL's runtimes do.
fn describe_assertion(fault: &FaultRecord, text_at: impl Fn(u64) -> String) -> Error {
    let [expression, file, function] = [fault.expression, fault.file, fault.function].map(text_at);
    let [global, local] = [fault.global_id, fault.local_id].map(|[x, y, z]| format!("[{x},{y},{z}]"));
    let line = fault.line;
    let message = format!(
        "{file}:{line}: {function}: global id: {global}, local id: {local} Assertion `{expression}` failed."
    );
    Error::new(Fault::Assertion, message)
}

/// Keeps the first fault of a context's kernels, for an API in which such a fault fails all later calls.
#[derive(Default)]
pub struct StickyFault {
    is_set: AtomicBool,
    first: Mutex<Option<Error>>,
}

impl StickyFault {
    pub fn check(&self) -> Result {
        if !self.is_set.load(SeqCst) {
            return Ok(());
        }
        lock(&self.first).clone().map_or(Ok(()), Err)
    }

    pub fn clear(&self) {
        let mut first = lock(&self.first);
        *first = None;
        self.is_set.store(false, SeqCst);
    }

    fn record(&self, fault: &Error) {
        let mut first = lock(&self.first);
        first.get_or_insert_with(|| fault.clone());
        self.is_set.store(true, SeqCst);
    }
}

/// Records a fault in `sticky`, and prints a failed assertion. Without `sticky`, an assertion ends the process, as in
/// SYCL and HIP.
pub(crate) fn handle(failure: &Error, sticky: Option<&StickyFault>) {
    let Cause::Fault(fault) = failure.cause else { return };
    if fault == Fault::Assertion {
        // The lock keeps one thread's abort from cutting another thread's message short.
        static PRINTING: Mutex<()> = Mutex::new(());
        let _printing = lock(&PRINTING);
        _ = std::io::stderr().write_all(format!("{failure}\n").as_bytes());
        if sticky.is_none() {
            std::process::abort();
        }
    }
    if let Some(sticky) = sticky {
        sticky.record(failure);
    }
}
