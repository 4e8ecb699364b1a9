//! What the C entry points of all front ends share.
//!
//! Only C can make an [`In`] or an [`Out`], so holding one stands for the caller's promise that it is what the API
//! documents. Each front end turns [`Null`] and [`Unknown`] into codes of its own.

mod handles;
mod pointers;

pub use handles::{Handles, Unknown, new_handle};
pub use pointers::{In, Null, Out};

/// The one value of a function item's type, by which a generic C stub calls that function.
pub fn conjure<F: Copy>() -> F {
    const { assert!(size_of::<F>() == 0, "an entry point is a function item") };
    // SAFETY: the type has no bytes, and a stub is only made from a value of it.
    unsafe { std::mem::zeroed() }
}
