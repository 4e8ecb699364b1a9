//! A recording holds one launch, with all its inputs and its results. Other crates use the latest version's types.

mod v1;

use keel_abi::program::{ArgumentKind, KernelInfo, Module};
pub use v1::{Argument, Block, Origin, Recording, Stored};

use crate::binary;
use crate::container::Format;

const FORMAT: Format = Format { magic: b"KEELCAPT", version: 1, noun: "recording" };

impl Block {
    pub fn has(&self, address: usize) -> bool {
        address.checked_sub(self.address).is_some_and(|offset| offset <= self.before.len())
    }
}

impl Stored {
    pub fn encode(&self) -> Vec<u8> {
        FORMAT.encode(self)
    }

    /// Returns the recording and the description of its kernel, or an error message.
    pub fn decode(bytes: &[u8]) -> Result<(Self, KernelInfo), String> {
        let stored: Self =
            FORMAT.open(bytes).and_then(|it| it.decode()).map_err(|why| FORMAT.explain(why))?;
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
