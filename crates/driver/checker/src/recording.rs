//! One launch, with all that it needs and what it gave. Any change to these types needs a new version.

use keel_abi::program::{ArgumentKind, KernelInfo, Module};
use keel_build::container::{Format, Invalid};
use keel_build::{Origin, binary};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { magic: b"KEELCAPT", version: 1, noun: "recording" };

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

impl Block {
    pub fn has(&self, address: usize) -> bool {
        address.checked_sub(self.address).is_some_and(|offset| offset <= self.before.len())
    }
}

/// A recording, and whether its launch ran to its end.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub recording: Recording,
    pub is_complete: bool,
}

impl Stored {
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(self)
    }

    /// Also gives the kernel. The error names the cause.
    pub fn decode(bytes: &[u8]) -> Result<(Self, KernelInfo), String> {
        let stored: Self = FORMAT.decode(bytes).map_err(|why: Invalid| FORMAT.explain(why))?;
        let Module { kernels, .. } =
            binary::decode(&stored.recording.binary).map_err(|why| why.to_string())?;
        let kernel = kernels.into_iter().find(|it| it.name == stored.recording.kernel);
        let kernel = kernel.filter(|it| stored.recording.fits(it));
        Ok((stored, kernel.ok_or("the recording is damaged: its parts do not fit together")?))
    }
}

impl Recording {
    fn fits(&self, kernel: &KernelInfo) -> bool {
        let holds = |block: usize, offset: usize, size: Option<usize>| {
            let end = size.and_then(|size| size.checked_add(offset));
            self.blocks.get(block).zip(end).is_some_and(|(block, end)| end <= block.before.len())
        };
        let fits = |(argument, declared): (&Argument, &keel_abi::program::Argument)| match *argument {
            Argument::Buffer { block, offset, size, .. } => holds(block, offset, Some(size)),
            Argument::Image { block, offset, extent: [_, rows, slices], pitches: [row, slice], .. } => {
                let size = row.checked_mul(rows).zip(slice.checked_mul(slices.saturating_sub(1)));
                let is_image = matches!(declared.kind, ArgumentKind::Image { .. });
                is_image && row > 0 && holds(block, offset, size.and_then(|(a, b)| a.checked_add(b)))
            }
            Argument::Pointer(address) => {
                address == 0 || self.blocks.iter().any(|it| it.is_addressed && it.has(address))
            }
            Argument::Value(_) => declared.kind == ArgumentKind::Value,
            Argument::Local(_) | Argument::Sampler(_) => true,
        };
        (1..=3).contains(&self.dimensions)
            && self.arguments.len() == kernel.arguments.len()
            && self.arguments.iter().zip(&kernel.arguments).all(fits)
            && self
                .blocks
                .iter()
                .all(|it| it.after.as_ref().is_none_or(|after| after.len() == it.before.len()))
    }
}
