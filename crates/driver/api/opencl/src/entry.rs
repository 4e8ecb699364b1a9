//! The forms of OpenCL's entry points.
//!
//! A function's return type decides which trailing arguments its stub takes and handles:
//!
//! | Result | Further arguments | The stub returns |
//! |---|---|---|
//! | `()` | none | the code |
//! | [`Info`] | the size, the value and the size needed | the code |
//! | [`PendingCommand`] | the wait list and the event | the code |
//! | [`CommandToRecord`] | the sync-points and the mutable handle | the code |
//! | [`Created`] | `errcode_ret` | the object |
//! | [`Linked`] | `errcode_ret` | the object, even if the link has failed |
//! | [`BarePointer`] | none | the pointer |

use keel_core::error::Result;
use keel_ffi::Text;
use keel_ffi::stubs::{Protocol, report};
use opencl_sys::*;

use crate::command_buffers::command_buffer::CommandToRecord;
use crate::common::errors::{ErrorCallback, OpenCl};
use crate::common::handle::{BarePointer, Created, Handle, Object};
use crate::common::info::Info;
use crate::common::pointers::{In, Out};
use crate::programs::building::Linked;
use crate::queues::enqueue::PendingCommand;
use crate::queues::event::Event;

/// A call's first argument, through which the stub may find the context's error callback.
pub trait FirstArgument: Copy {
    fn error_callback(self) -> Option<ErrorCallback> {
        None
    }
}

impl<T: Object> FirstArgument for Handle<T> {
    fn error_callback(self) -> Option<ErrorCallback> {
        self.get().ok()?.error_callback()
    }
}

impl FirstArgument for u32 {}
impl FirstArgument for usize {}
impl<T: Copy> FirstArgument for In<T> {}
impl FirstArgument for Text {}

/// Any later argument.
pub trait Argument {}

impl<T> Argument for T {}

fn status<T>(call: &str, first_argument: impl FirstArgument, result: &Result<T>) -> cl_int {
    if let Err(error) = result
        && let Some(error_callback) = first_argument.error_callback()
    {
        error_callback.call(&format!("{call}: {error}"));
    }
    OpenCl::status(result)
}

keel_ffi::stubs! {
    protocol: OpenCl, first: FirstArgument, rest: Argument, forms: [
        {
            function: () -> (),
            stub: () -> cl_int,
            serve: |()| Ok(()),
            conclude: |call, first_argument, result| status(call, first_argument, &result),
        }
        {
            function: () -> Info,
            stub: (size: usize, value: Out<u8>, needed: Out<usize>) -> cl_int,
            serve: |info| info.send(size, value, needed),
            conclude: |call, first_argument, result| status(call, first_argument, &result),
        }
        {
            function: () -> PendingCommand<'static>,
            stub: (count: u32, list: In<Handle<Event>>, event: Out<Handle<Event>>) -> cl_int,
            serve: |pending| pending.submit(count, list, event),
            conclude: |call, first_argument, result| status(call, first_argument, &result),
        }
        {
            function: () -> CommandToRecord,
            stub: (count: u32, list: In<u32>, point: Out<u32>, mutable: Out<usize>) -> cl_int,
            serve: |record| record.append(count, list, point, mutable),
            conclude: |call, first_argument, result| status(call, first_argument, &result),
        }
        {
            function: () -> Created,
            stub: (errcode: Out<cl_int>) -> usize,
            serve: |Created(address)| Ok(address),
            conclude: |call, first_argument, result| {
                errcode.write(status(call, first_argument, &result));
                result.unwrap_or(0)
            },
        }
        {
            function: () -> Linked,
            stub: (errcode: Out<cl_int>) -> usize,
            serve: |linked| Ok(linked),
            conclude: |call, first_argument, result| {
                let (program, outcome) = match result {
                    Ok(Linked { program, outcome }) => {
                        if let Err(error) = &outcome {
                            report::<OpenCl>(call, error);
                        }
                        (program, outcome)
                    }
                    Err(error) => (0, Err(error)),
                };
                errcode.write(status(call, first_argument, &outcome));
                program
            },
        }
        {
            function: () -> BarePointer,
            stub: () -> usize,
            serve: |BarePointer(address)| Ok(address),
            conclude: |call, first_argument, result| {
                status(call, first_argument, &result);
                result.unwrap_or(0)
            },
        }
    ]
}
