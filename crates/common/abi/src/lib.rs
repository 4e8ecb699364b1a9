//! The types that the driver and the compiler share.
//!
//! [`program`] describes the result of a build's first stage, and is stored in program binaries.
//! [`variant`] describes the second stage. [`frame`] and [`image`] are read by generated code.
//! [`messages`] cross a [`keel_sys::channel`] between the two processes.

#![forbid(unsafe_code)]

pub mod check;
pub mod choices;
pub mod divisors;
pub mod files;
pub mod frame;
pub mod fusion;
pub mod image;
pub mod language;
pub mod messages;
pub mod partial_sums;
pub mod passes;
pub mod print;
pub mod program;
pub mod ptx;
pub mod variant;
pub mod vector_factor;

/// A hash of this crate's source and of the channel's. A driver and a compiler work together only if theirs are equal.
pub const BUILD_ID: u64 = {
    let sources: [&[u8]; 12] = [
        include_bytes!("../../sys/src/channel.rs"),
        include_bytes!("check.rs"),
        include_bytes!("files.rs"),
        include_bytes!("frame.rs"),
        include_bytes!("fusion.rs"),
        include_bytes!("image.rs"),
        include_bytes!("language.rs"),
        include_bytes!("messages.rs"),
        include_bytes!("print.rs"),
        include_bytes!("program.rs"),
        include_bytes!("ptx.rs"),
        include_bytes!("variant.rs"),
    ];
    // The hash is FNV-1a, which is simple enough to run at compile time.
    let mut hash = 0xCBF2_9CE4_8422_2325_u64;
    let mut remaining = sources.as_slice();
    while let [source, later @ ..] = remaining {
        let mut bytes = *source;
        while let [byte, rest @ ..] = bytes {
            hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01B3);
            bytes = rest;
        }
        remaining = later;
    }
    hash
};
