//! Version 1 of the recording. Released: these types never change.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Recording {
    /// A program binary.
    #[serde(with = "serde_bytes")]
    pub binary: Vec<u8>,
    /// What other drivers build, if the program came from one source.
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
    /// Null, or into a block.
    Pointer(usize),
    /// With OpenCL's numbers for the channels' order and type.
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
    /// Any aligned word that points into it is taken to be a pointer.
    pub is_addressed: bool,
    #[serde(with = "serde_bytes")]
    pub before: Vec<u8>,
    /// `None` if the launch changed nothing here, or did not end well.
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
    /// `None` unless the text is SPIR-V.
    pub specialisations: Option<Vec<(u32, u64)>>,
    pub options: Vec<u8>,
}
