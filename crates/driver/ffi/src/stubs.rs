//! The C stub of an entry point. It traces the call, stops panics, and reports the cause of an error.
//!
//! An entry point is an ordinary function that returns a [`Result`]. Every stub runs it through [`guard`]. An API whose
//! calls a loader asks for makes its stubs with [`crate::stubs!`], and one that exports them with [`crate::table!`].

use keel_core::error::{Cause, Error, Result, catch_panic};

/// How an API tells the application of an error.
pub trait Protocol {
    fn code(cause: Cause) -> i32;

    /// Whether a correct program may make this call just to learn the answer. `keel check` does not report those.
    fn is_probe(_call: &str, _error: &Error) -> bool {
        false
    }

    /// Zero stands for success in every API.
    fn status<T>(result: &Result<T>) -> i32 {
        result.as_ref().map_or_else(|error| Self::code(error.cause), |_| 0)
    }
}

pub fn guard<P: Protocol, T>(name: &'static str, call: impl FnOnce() -> Result<T>) -> Result<T> {
    let _traced = keel_base::trace::call(name);
    catch_panic(call).flatten().inspect_err(|error| report::<P>(name, error))
}

#[cold]
pub fn report<P: Protocol>(name: &str, error: &Error) {
    if error.cause != Cause::NotReady {
        keel_base::call_errors::report(name, &error.message, P::code(error.cause), P::is_probe(name, error));
    }
}

/// A type that stands for a call's name.
pub trait Name {
    const NAME: &'static str;
}

/// The one value of a function item's type, by which a generic C stub calls that function.
///
/// # Safety
/// A value of `F` must have existed.
pub unsafe fn conjure<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0, "an entry point is a function item") };
    // SAFETY: the type has no bytes, and the caller vouches that it has a value.
    unsafe { std::mem::zeroed() }
}

/// `name!(clFinish)` is a [`Name`].
#[macro_export]
macro_rules! name {
    ($name:ident) => {{
        struct Call;
        impl $crate::stubs::Name for Call {
            const NAME: &'static str = stringify!($name);
        }
        Call
    }};
}

/// Declares the trait `Entry`, whose `stub` gives the address of a C function for an entry point of any of these forms.
///
/// An entry point has a first argument that is a `First`, and then up to eleven that are each a `Rest`. A form says what it
/// takes after those and what it returns, which further arguments its C function takes, what is done with its value
/// under the guard, and what the C function returns.
#[macro_export]
macro_rules! stubs {
    (protocol: $Protocol:ty, first: $First:ident, rest: $Rest:ident, forms: [$($form:tt)*]) => {
        pub trait Entry<Arguments, Value> {
            fn stub<N: $crate::stubs::Name>(self, name: N) -> usize;
        }

        $($crate::stubs!(@lists ($Protocol, $First, $Rest) $form a: A b: B c: C d: D e: E g: G h: H i: I j: J k: K l: L);)*
    };
    (@lists $api:tt $form:tt) => {
        $crate::stubs!(@one $api $form);
    };
    (@lists $api:tt $form:tt $argument:ident: $Argument:ident $($others:tt)*) => {
        $crate::stubs!(@one $api $form $argument: $Argument $($others)*);
        $crate::stubs!(@lists $api $form $($others)*);
    };
    (@one ($Protocol:ty, $First:ident, $Rest:ident) {
        function: ($($Last:ty = $last:expr)?) -> $Value:ty,
        stub: ($($further:ident: $Further:ty),*) -> $Return:ty,
        serve: |$value:pat_param| $serve:expr,
        conclude: |$name:pat_param, $first:pat_param, $result:ident| $conclude:expr $(,)?
    } $($argument:ident: $Argument:ident)*) => {
        impl<F, S: $First, $($Argument: $Rest),*> Entry<(S, $($Argument,)* $($Last,)?), $Value> for F
        where
            F: Fn(S, $($Argument,)* $($Last)?) -> ::keel_core::error::Result<$Value> + Copy,
        {
            fn stub<N: $crate::stubs::Name>(self, _: N) -> usize {
                extern "C" fn stub<N: $crate::stubs::Name, F, S: $First, $($Argument),*>(
                    first: S, $($argument: $Argument,)* $($further: $Further),*
                ) -> $Return
                where
                    F: Fn(S, $($Argument,)* $($Last)?) -> ::keel_core::error::Result<$Value> + Copy,
                {
                    // SAFETY: this stub was made from a value of `F`.
                    let function = unsafe { $crate::stubs::conjure::<F>() };
                    let $result = $crate::stubs::guard::<$Protocol, _>(N::NAME, || {
                        let $value = function(first, $($argument,)* $($last)?)?;
                        $serve
                    });
                    let $name = N::NAME;
                    let $first = first;
                    $conclude
                }
                stub::<N, F, S, $($Argument),*> as *const () as usize
            }
        }
    };
}
