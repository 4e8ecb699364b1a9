//! Runs OpenCL C kernels on the CPU and on NVIDIA's GPUs, through [Keel](Device#finding-keel).
//!
//! ```
//! use keel_runtime::Device;
//!
//! let device = Device::best()?;
//! let program = device.build("kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }")?;
//! let values = device.buffer_from(&[1.0f32, 2.0, 3.0])?;
//! // SAFETY: each work-item touches its own element, and there are as many elements as work-items.
//! unsafe { program.kernel("scale")?.launch(values.len(), &[&values, &10.0f32]) }?;
//! assert_eq!(values.read()?, [10.0, 20.0, 30.0]);
//! # Ok::<(), keel_runtime::Error>(())
//! ```
//!
//! All of it is safe but [`Kernel::launch`], since nothing can prove that a kernel keeps to its buffers.
//! A device does its work in the order in which it was given.
#![warn(missing_docs)]

mod argument;
mod buffer;
mod device;
mod driver;
mod error;
mod event;
mod kernel;
mod program;

pub use argument::{Argument, Element, Local};
pub use buffer::Buffer;
pub use device::Device;
pub use error::{Error, Result};
pub use event::Event;
pub use kernel::{Kernel, Range};
pub use program::Program;
