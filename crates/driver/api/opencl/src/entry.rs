//! Makes the C stub of an entry point. The stub stops panics, and reports the cause of a refusal.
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
//! | [`Bare`] | none | the pointer |

use keel_core::error::contain;
use keel_ffi::conjure;
use opencl_sys::*;

use crate::command_buffer::Record;
use crate::enqueue::Order;
use crate::event::Event;
use crate::handle::{Bare, Created, Handle, Object};
use crate::info::Info;
use crate::pointers::{In, Out};
use crate::refusal::{Listener, Refusal, Result};

/// A type that stands for a call's name.
pub trait Name {
    const NAME: &'static str;
}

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

fn guard<T>(name: &'static str, subject: impl Subject, call: impl FnOnce() -> Result<T>) -> Result<T> {
    let _traced = keel_base::trace::call(name);
    let result = contain(call).unwrap_or_else(|panic| Err(panic.into()));
    result.inspect_err(|refusal| report(name, refusal, subject.listener()))
}

#[cold]
fn report(name: &str, refusal: &Refusal, listener: Option<Listener>) {
    keel_base::refusals::report(name, &refusal.message, refusal.code, is_probe(name, refusal));
    listener.inspect(|listener| listener.tell(&format!("{name}: {}", refusal.message)));
}

/// Whether a right program may make this call to learn the answer.
fn is_probe(name: &str, refusal: &Refusal) -> bool {
    const ANSWERS: [cl_int; 4] = [
        CL_DEVICE_NOT_FOUND,
        CL_PROFILING_INFO_NOT_AVAILABLE,
        CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
        CL_INVALID_OPERATION,
    ];
    let is_query = name.starts_with("clGet") || name == "clCreateContextFromType";
    is_query && (ANSWERS.contains(&refusal.code) || refusal.message.starts_with("param_name"))
}

fn code(result: Result) -> cl_int {
    result.map_or_else(|refusal| refusal.code, |()| CL_SUCCESS)
}

fn object(result: Result<usize>, errcode: Out<cl_int>) -> usize {
    errcode.write(result.as_ref().map_or_else(|refusal| refusal.code, |_| CL_SUCCESS));
    result.unwrap_or_else(|refusal| refusal.object)
}

pub trait Entry<Arguments, Value> {
    /// The address of the C function.
    fn stub<N: Name>(self) -> usize;
}

macro_rules! stub {
    (
        [$($argument:ident: $Argument:ident)*] $Value:ty, ($($further:ident: $Further:ty),*) -> $Return:ty,
        |$value:pat_param| $serve:expr, |$result:ident| $conclude:expr
    ) => {
        impl<F, S: Subject, $($Argument),*> Entry<(S, $($Argument),*), $Value> for F
        where
            F: Fn(S, $($Argument),*) -> Result<$Value> + Copy,
        {
            fn stub<N: Name>(self) -> usize {
                extern "C" fn stub<N: Name, F, S: Subject, $($Argument),*>(
                    subject: S, $($argument: $Argument,)* $($further: $Further),*
                ) -> $Return
                where
                    F: Fn(S, $($Argument),*) -> Result<$Value> + Copy,
                {
                    let $result = guard(N::NAME, subject, || {
                        let $value = conjure::<F>()(subject, $($argument),*)?;
                        $serve
                    });
                    $conclude
                }
                stub::<N, F, S, $($Argument),*> as *const () as usize
            }
        }
    };
}

/// Every kind of stub, for these arguments after the first and for each shorter list.
macro_rules! stubs {
    (@ $all:tt) => {
        stub!($all (), () -> cl_int, |()| Ok(()), |result| code(result));
        stub!($all Info, (size: usize, value: Out<u8>, needed: Out<usize>) -> cl_int,
            |info| info.send(size, value, needed), |result| code(result));
        stub!($all Order<'static>, (count: u32, list: In<Handle<Event>>, event: Out<Handle<Event>>) -> cl_int,
            |order| order.submit(count, list, event), |result| code(result));
        stub!($all Record, (count: u32, list: In<u32>, point: Out<u32>, mutable: Out<usize>) -> cl_int,
            |record| record.append(count, list, point, mutable), |result| code(result));
        stub!($all Created, (errcode: Out<cl_int>) -> usize,
            |Created(address)| Ok(address), |result| object(result, errcode));
        stub!($all Bare, () -> usize, |Bare(address)| Ok(address), |result| result.unwrap_or(0));
    };
    () => { stubs!(@ []); };
    ($first:ident: $First:ident $($rest:tt)*) => {
        stubs!(@ [$first: $First $($rest)*]);
        stubs!($($rest)*);
    };
}

stubs!(a: A b: B c: C d: D e: E g: G h: H i: I j: J k: K l: L);
