//! The program binary: a build's first stage alone, so that it loads on any machine.

mod convert;
mod v1;
mod v2;

use std::fmt;

use keel_abi::program::Module;

use crate::container::Format;
pub use crate::container::{HEADER_BYTES, Invalid};

const FORMAT: Format = Format { magic: b"KEELPROG", version: 2, noun: "binary" };

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&FORMAT.explain(*self))
    }
}

impl std::error::Error for Invalid {}

pub fn encode(module: &Module) -> Vec<u8> {
    FORMAT.encode(&v2::Module::from(module.clone()))
}

/// The whole length of the binary that begins with this header.
pub fn length(header: &[u8; HEADER_BYTES]) -> Result<usize, Invalid> {
    match FORMAT.open(header) {
        Err(Invalid::Truncated { .. }) | Ok(_) => {
            let payload = u64::from_le_bytes(*header[12..].first_chunk().expect("the header has a length"));
            (payload as usize)
                .checked_add(HEADER_BYTES)
                .filter(|&it| it <= isize::MAX as usize)
                .ok_or(Invalid::Damaged)
        }
        Err(why) => Err(why),
    }
}

pub fn decode(binary: &[u8]) -> Result<Module, Invalid> {
    let payload = FORMAT.open(binary)?;
    let latest: v2::Module = match payload.version {
        1 => payload.decode::<v1::Module>()?.into(),
        _ => payload.decode()?,
    };
    Ok(latest.into())
}
