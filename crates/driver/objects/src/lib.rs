//! The object layer. Every rule that more than one API has is written here, once.
//!
//! An API crate checks its own enums and structures, calls this crate, and maps the error to its own code. The layer has
//! the shape of CUDA's driver API, which is the most explicit of them.
//!
//! | Module | Decides |
//! |---|---|
//! | [`context`] | Which queues a wait covers, and when freed memory may be reused |
//! | [`memory`] | Which device makes an allocation, its limits, and pinning |
//! | [`placement`] | Where a buffer or an image lies at first |
//! | [`transfer`], [`pitched`] | Whether a copy stays inside its allocations, and which device does it |
//! | [`module`], [`kernel`] | Whether a device can run a module, and whether a launch fits |
//! | [`stream`], [`event`], [`capture`] | The order of CUDA's and HIP's work |
//! | [`pool`], [`graph`], [`array`], [`texture`] | Their other objects |
//! | `device_launch` | When and in which order the launches of a kernel run |
//! | [`interprocess`] | Memory and events that processes share |
//! | [`virtual_memory`] | Reserved ranges, and what is mapped into them |
//! | [`primary`] | What a device has once in those two APIs |

pub mod array;
pub mod capture;
pub mod context;
mod device_launch;
pub mod event;
pub mod graph;
pub mod host_function;
pub mod interprocess;
pub mod kernel;
pub mod limits;
pub mod memory;
pub mod module;
pub mod pitched;
pub mod placement;
pub mod pool;
pub mod primary;
pub mod stream;
pub mod texture;
pub mod transfer;
pub mod virtual_memory;
pub mod work_spaces;
