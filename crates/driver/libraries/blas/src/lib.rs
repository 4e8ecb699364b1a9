//! BLAS, as the commands of a [`keel_plan::Plan`].
//!
//! Nearly all the arithmetic of level 3 is in [`product`], which on the CPU is the crate `gemm`. The other routines are
//! limited by memory, and run the same kernels on every device.

pub mod factor;
pub mod level1;
pub mod level2;
pub mod level3;
mod native;
pub mod product;

use keel_plan::{Element, Kernels};

static SYSTEMS: Kernels = Kernels { name: "systems.cu", source: include_str!("systems.cu") };

/// T is the type of the operands, and W that of the arithmetic.
fn macros(element: Element) -> [(&'static str, &'static str); 2] {
    [("T", element.in_kernels()), ("W", element.widened().in_kernels())]
}
