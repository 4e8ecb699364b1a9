//! cuBLAS, cuBLASLt, cuFFT, cuRAND and cuSPARSE, and their twins in HIP.
//!
//! HIP's libraries copy CUDA's call for call, with other prefixes and numbers. So one table declares both: see [`twins`].
//! A row checks its arguments, and hands them to a crate in `driver/libraries`.

#![allow(non_camel_case_types, reason = "the names are C's")]
#![allow(clippy::upper_case_acronyms, reason = "so are those of the enums' variants")]

mod arguments;
mod blas;
mod call;
mod data_types;
mod fft;
mod lt;
mod objects;
mod operands;
mod random;
mod results;
mod sparse;
pub mod twins;

use twins::Twins;

/// Each comes after those whose types it uses.
pub static ALL: [&Twins; 6] =
    [&data_types::TWINS, &blas::TWINS, &lt::TWINS, &fft::TWINS, &random::TWINS, &sparse::TWINS];

/// What every table uses.
mod prelude {
    pub use keel_core::error::{Cause, Result};
    pub use keel_core::{bail, error, require};
    pub use keel_ffi::table::c::*;
    pub use keel_plan::{Element, Matrix, Plan, Scalar};

    pub use crate::arguments::{Gives, Int, Stream, Unchecked};
    pub use crate::call::{Call, Enumeration, Library};
    pub use crate::data_types::DataType;
    pub(crate) use crate::objects::{Nullable, Object, object};
    pub use crate::operands::{Pointer, R, Reads, ReadsEach, T, Writes, WritesEach, sizes};
    pub use crate::twins::Twins;
    pub(crate) use crate::twins::{calls, types};
}
