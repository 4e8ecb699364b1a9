//! CLBlast's C interface. The library is opened at its first use, and never closed.

use std::sync::LazyLock;

use keel_core::error::{Cause, Error, Result};
use libloading::Library;

pub const COLUMN_MAJOR: i32 = 102;

pub fn transposition(transposes: bool) -> i32 {
    111 + i32::from(transposes)
}

/// `f32` or `f64`.
pub trait Real: Copy + Into<f64> {
    const LETTER: char;
    fn from_f64(value: f64) -> Self;
}

impl Real for f32 {
    const LETTER: char = 'S';

    fn from_f64(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const LETTER: char = 'D';

    fn from_f64(value: f64) -> Self {
        value
    }
}

pub fn open() -> Result<&'static Library> {
    // SAFETY: the library's constructors have no preconditions.
    static LIBRARY: LazyLock<std::result::Result<Library, libloading::Error>> =
        LazyLock::new(|| unsafe { Library::new("libclblast.so.1") });
    let missing = |cause| {
        Error::new(Cause::Resources, format!("BLAS needs CLBlast, which is in Debian's libclblast1: {cause}"))
    };
    LIBRARY.as_ref().map_err(missing)
}

/// # Safety
/// `F` must be the routine's type.
pub unsafe fn routine<F: Copy>(name: &str) -> Result<F> {
    // SAFETY: the caller guarantees that `F` is the routine's type.
    let found = unsafe { open()?.get::<F>(name.as_bytes()) };
    found
        .map(|it| *it)
        .map_err(|cause| Error::new(Cause::Resources, format!("this CLBlast is too old: {cause}")))
}

pub fn outcome(name: &str, status: i32) -> Result<()> {
    const CANNOT_ALLOCATE: i32 = -4;
    let cause = if status == CANNOT_ALLOCATE { Cause::Memory } else { Cause::Resources };
    if status != 0 {
        return Err(Error::new(cause, format!("{name} returned {status}, and KEEL_LOG=1 shows why")));
    }
    Ok(())
}

/// `enqueue!(T, interop, "name", argument: type, ...)` calls a routine in the precision of `T`.
macro_rules! enqueue {
    ($real:ty, $interop:expr, $name:literal, $($value:expr => $type:ty),*) => {{
        let name = format!("CLBlast{}{}", <$real>::LETTER, $name);
        let queue = $interop.queue();
        // SAFETY: each use gives the types of CLBlast's header, and CLBlast checks the values.
        let status = unsafe {
            $crate::clblast::routine::<unsafe extern "C" fn($($type,)* &usize, usize) -> i32>(&name)?($($value,)* &queue, 0)
        };
        $crate::clblast::outcome(&name, status)
    }};
}

pub(crate) use enqueue;
