//! One call of a library: whose names it came by, and its place in a stream.

use std::fmt::{Debug, Display};
use std::marker::PhantomData;

use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_hip_cuda::{Api, Caller, Dialect, last_error, streams};
use keel_plan::{Element, Plan};

/// A value that a call gives to C.
pub trait Output {
    type Raw: Copy + Default;

    fn encode(self, vendor: usize) -> Self::Raw;
}

pub trait Enumeration: Copy + Debug + PartialEq + 'static {
    /// In CUDA and in HIP. Of two variants with one number, the first counts.
    const NUMBERS: &[(Self, [i32; 2])];
    const NAMES: &[Enum; 2];

    fn number(self, vendor: usize) -> i32 {
        Self::NUMBERS.iter().find(|it| it.0 == self).expect("each is listed").1[vendor]
    }

    fn numbered(number: i32, vendor: usize, name: impl Display) -> Result<Self> {
        let found = Self::NUMBERS.iter().find(|it| it.1[vendor] == number);
        found.map(|it| it.0).ok_or_else(|| error!(Cause::Enumeration, "{name} is {number}, which is unknown"))
    }
}

/// A library is known by its enum of statuses.
pub trait Library: Enumeration {
    fn of(cause: Cause) -> Self;
}

struct Named<L, const VENDOR: usize>(PhantomData<L>);

impl<L: Library, const VENDOR: usize> keel_hip_cuda::Library for Named<L, VENDOR> {}

impl<L: Library, const VENDOR: usize> Protocol for Named<L, VENDOR> {
    fn code(cause: Cause) -> i32 {
        L::of(cause).number(VENDOR)
    }
}

impl<L: Library, const VENDOR: usize> Api for Named<L, VENDOR> {
    fn dialect() -> &'static Dialect {
        [&keel_cuda_runtime::dialect::DIALECT, &keel_hip::dialect::DIALECT][VENDOR]
    }

    fn statuses() -> &'static Enum {
        &L::NAMES[VENDOR]
    }
}

#[derive(Clone, Copy)]
pub struct Call {
    pub caller: Caller,
    pub name: &'static str,
    /// 0 for CUDA, and 1 for HIP.
    pub vendor: usize,
    /// The type `T` in its row.
    pub element: Element,
    pub is_wide: bool,
}

type Body<V> = unsafe fn(Call, &[u64]) -> Result<V>;

/// Returns the status.
///
/// # Safety
/// The words must be valid arguments for the body.
#[inline(never)]
pub unsafe fn run<L: Library, const VENDOR: usize>(
    name: &'static str,
    element: Element,
    is_wide: bool,
    body: Body<()>,
    words: &[u64],
) -> i32 {
    // SAFETY: the caller's promise.
    last_error::run_library::<Named<L, VENDOR>>(name, false, |caller| unsafe {
        body(Call { caller, name, vendor: VENDOR, element, is_wide }, words)
    })
}

/// For a call that has no status. Its failure is logged, and gives zero.
///
/// # Safety
/// As for [`run`].
pub unsafe fn evaluate<L: Library, const VENDOR: usize, V: Output>(
    name: &'static str,
    element: Element,
    is_wide: bool,
    body: Body<V>,
    words: &[u64],
) -> V::Raw {
    let mut value = None;
    last_error::run_library::<Named<L, VENDOR>>(name, false, |caller| {
        // SAFETY: the caller's promise.
        value = Some(unsafe { body(Call { caller, name, vendor: VENDOR, element, is_wide }, words) }?);
        Ok(())
    });
    value.map_or_else(Default::default, |it| it.encode(VENDOR))
}

pub fn unsupported(call: Call, _: &[u64]) -> Result {
    keel_ffi::table::unsupported(call.name)
}

impl Call {
    /// Fails unless there is a device to work on.
    pub fn start(self) -> Result {
        self.caller.context().map(drop).map_err(|error| error.with_cause(Cause::Library))
    }

    /// Adds the commands to the stream, or to its capture.
    pub fn run(self, stream: usize, add_commands: impl FnOnce(&mut Plan) -> Result) -> Result {
        let stream = self.caller.stream(stream)?;
        let mut plan = Plan::for_stream(&stream);
        add_commands(&mut plan)?;
        let commands = plan.into_commands(self.name);
        if commands.is_empty() { Ok(()) } else { stream.run_all(commands) }
    }

    /// For a result that the host gets. It fails in a capture.
    pub fn wait_for(self, stream: usize) -> Result {
        streams::synchronise(self.caller, stream)
    }

    pub fn status_name<L: Library>(self, status: i32) -> usize {
        [last_error::name::<Named<L, 0>>, last_error::name::<Named<L, 1>>][self.vendor](status)
    }

    /// If it is the thread's latest status, its cause follows the name.
    pub fn status_text<L: Library>(self, status: i32) -> usize {
        [last_error::name_with_cause::<Named<L, 0>>, last_error::name_with_cause::<Named<L, 1>>][self.vendor](
            status,
        )
    }
}

/// The part of a version that a `libraryPropertyType` names.
pub fn version_part(version: [i32; 3], part: i32) -> Result<i32> {
    version
        .get(part as usize)
        .copied()
        .ok_or_else(|| error!(Cause::Enumeration, "property {part} is unknown"))
}
