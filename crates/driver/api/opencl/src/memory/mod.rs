//! Buffers, images, samplers and shared virtual memory, with their commands.

pub mod buffer;
pub mod buffer_commands;
pub mod image;
pub mod image_commands;
pub mod image_format;
pub mod map_commands;
pub mod mapped_region;
pub mod mem_object;
pub mod sampler;
pub mod svm;
pub mod usm;
