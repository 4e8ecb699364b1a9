//! Version 1 of the recording. Released: these types never change.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// A program binary.
    #[serde(with = "serde_bytes")]
    pub binary: Vec<u8>,
    /// The source that other drivers build, if the program came from one source.
    pub origin: Option<Origin>,
    pub kernel: String,
    pub dimensions: u32,
    pub offset: [u64; 3],
    pub global: [u64; 3],
    pub local: [u32; 3],
    pub arguments: Vec<Argument>,
    pub blocks: Vec<Block>,
    /// The program's variables that no longer have their first values.
    pub variables: Vec<(String, serde_bytes::ByteBuf)>,
}

#[derive(Serialize, Deserialize)]
pub enum Argument {
    Value(serde_bytes::ByteBuf),
    Local(usize),
    Buffer {
        block: usize,
        offset: usize,
        size: usize,
        is_read_only: bool,
    },
    /// A pointer that is null, or points into a block.
    Pointer(usize),
    /// An image. `format` has OpenCL's numbers for the channel order and type.
    Image {
        block: usize,
        offset: usize,
        format: [u32; 2],
        extent: [usize; 3],
        pitches: [usize; 2],
    },
    /// The bits of [`keel_abi::image::Sampler`].
    Sampler(u64),
}

/// A whole allocation.
#[derive(Serialize, Deserialize)]
pub struct Block {
    pub address: usize,
    /// Whether pointers refer to the block. If so, any aligned word that points into it is assumed to be a pointer.
    pub is_addressed: bool,
    #[serde(with = "serde_bytes")]
    pub before: Vec<u8>,
    /// This is `None` if the launch changed nothing here, or failed.
    pub after: Option<serde_bytes::ByteBuf>,
}

/// A recording, and whether its launch ran to its end.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub recording: Recording,
    pub is_complete: bool,
}

/// What a module was built from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    #[serde(with = "serde_bytes")]
    pub text: Vec<u8>,
    /// This is `None` unless the text is SPIR-V.
    pub specialisations: Option<Vec<(u32, u64)>>,
    pub options: Vec<u8>,
}
