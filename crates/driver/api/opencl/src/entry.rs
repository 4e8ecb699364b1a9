//! The forms of OpenCL's entry points.
//!
//! What a function returns decides which trailing arguments its stub takes and serves:
//!
//! | Result | Further arguments | The stub returns |
//! |---|---|---|
//! | `()` | none | the code |
//! | [`Info`] | the size, the value and the size needed | the code |
//! | [`Order`] | the wait list and the event | the code |
//! | [`Record`] | the sync-points and the mutable handle | the code |
//! | [`Created`] | `errcode_ret` | the object |
//! | [`Linked`] | `errcode_ret` | the object, even if the link has failed |
//! | [`Bare`] | none | the pointer |

use keel_core::error::Result;
use keel_ffi::Text;
use keel_ffi::stubs::{Protocol, report};
use opencl_sys::*;

use crate::building::Linked;
use crate::command_buffer::Record;
use crate::enqueue::Order;
use crate::errors::{Listener, OpenCl};
use crate::event::Event;
use crate::handle::{Bare, Created, Handle, Object};
use crate::info::Info;
use crate::pointers::{In, Out};

/// A call's first argument, which may lead to a context's callback.
pub trait Subject: Copy {
    fn listener(self) -> Option<Listener> {
        None
    }
}

impl<T: Object> Subject for Handle<T> {
    fn listener(self) -> Option<Listener> {
        self.get().ok()?.listener()
    }
}

impl Subject for u32 {}
impl Subject for usize {}
impl<T: Copy> Subject for In<T> {}
impl Subject for Text {}

/// Any later argument.
pub trait Argument {}

impl<T> Argument for T {}

fn status<T>(call: &str, subject: impl Subject, result: &Result<T>) -> cl_int {
    if let Err(error) = result
        && let Some(listener) = subject.listener()
    {
        listener.tell(&format!("{call}: {error}"));
    }
    OpenCl::status(result)
}

keel_ffi::stubs! {
    protocol: OpenCl, first: Subject, rest: Argument, forms: [
        {
            function: () -> (),
            stub: () -> cl_int,
            serve: |()| Ok(()),
            conclude: |call, subject, result| status(call, subject, &result),
        }
        {
            function: () -> Info,
            stub: (size: usize, value: Out<u8>, needed: Out<usize>) -> cl_int,
            serve: |info| info.send(size, value, needed),
            conclude: |call, subject, result| status(call, subject, &result),
        }
        {
            function: () -> Order<'static>,
            stub: (count: u32, list: In<Handle<Event>>, event: Out<Handle<Event>>) -> cl_int,
            serve: |order| order.submit(count, list, event),
            conclude: |call, subject, result| status(call, subject, &result),
        }
        {
            function: () -> Record,
            stub: (count: u32, list: In<u32>, point: Out<u32>, mutable: Out<usize>) -> cl_int,
            serve: |record| record.append(count, list, point, mutable),
            conclude: |call, subject, result| status(call, subject, &result),
        }
        {
            function: () -> Created,
            stub: (errcode: Out<cl_int>) -> usize,
            serve: |Created(address)| Ok(address),
            conclude: |call, subject, result| {
                errcode.write(status(call, subject, &result));
                result.unwrap_or(0)
            },
        }
        {
            function: () -> Linked,
            stub: (errcode: Out<cl_int>) -> usize,
            serve: |linked| Ok(linked),
            conclude: |call, subject, result| {
                let (program, outcome) = match result {
                    Ok(Linked { program, outcome }) => (program, outcome.inspect_err(|error| report::<OpenCl>(call, error))),
                    Err(error) => (0, Err(error)),
                };
                errcode.write(status(call, subject, &outcome));
                program
            },
        }
        {
            function: () -> Bare,
            stub: () -> usize,
            serve: |Bare(address)| Ok(address),
            conclude: |call, subject, result| {
                status(call, subject, &result);
                result.unwrap_or(0)
            },
        }
    ]
}
