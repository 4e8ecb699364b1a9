//! The platform, its devices, and contexts.

pub mod capabilities;
pub mod context;
pub mod device;
pub mod device_info;
pub mod platform;
