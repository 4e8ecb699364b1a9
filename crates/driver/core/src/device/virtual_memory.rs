//! Ranges of addresses and physical memory that a program joins itself.

use std::any::Any;
use std::os::fd::{BorrowedFd, OwnedFd};

use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    None,
    Read,
    ReadWrite,
}

/// It is freed when it has been dropped and is no longer mapped.
pub trait PhysicalMemory: Any + Send + Sync {
    /// The descriptor by which another process imports it.
    fn export(&self) -> Result<OwnedFd>;
}

/// A reserved range. Nothing may be mapped in it when it is dropped. The caller checks that each range is inside it.
pub trait AddressRange: Send + Sync {
    fn address(&self) -> usize;

    /// The memory is the same device's. It cannot be accessed yet. `offset` is zero unless [`Self::maps_parts`].
    fn map(&self, address: usize, size: usize, memory: &dyn PhysicalMemory, offset: usize) -> Result;

    /// Whether a mapping may start inside its memory, and its pages may be protected and unmapped separately.
    fn maps_parts(&self) -> bool {
        false
    }

    fn protect(&self, address: usize, size: usize, protection: Protection) -> Result;

    fn unmap(&self, address: usize, size: usize) -> Result;
}

/// Every address and size is a multiple of [`GRANULARITY`].
pub trait VirtualMemory {
    /// `hint` is an address that is preferred, or zero.
    fn reserve(&self, size: usize, alignment: usize, hint: usize) -> Result<Box<dyn AddressRange>>;

    fn create(&self, size: usize, is_shared: bool) -> Result<Box<dyn PhysicalMemory>>;

    fn import(&self, descriptor: BorrowedFd) -> Result<Box<dyn PhysicalMemory>>;
}

/// That of NVIDIA's GPUs, which programs assume.
pub const GRANULARITY: usize = 2 << 20;
