//! The program binary: a build's first stage alone, so that it loads on any machine.
//!
//! The magic word, the format's version, the payload's length and its BLAKE3 hash come first. The payload is
//! a [`Module`] in postcard's encoding, so any change to that type needs a new version.

use std::fmt;

use keel_abi::program::Module;

const MAGIC: &[u8; 8] = b"KEELPROG";
const VERSION: u32 = 1;

/// Why some bytes are not a program binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    Foreign,
    UnknownVersion(u32),
    Truncated { length: usize },
    Damaged,
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Foreign => write!(formatter, "the binary was not made by Keel"),
            Self::UnknownVersion(version) => {
                write!(
                    formatter,
                    "the binary has format version {version}, but this Keel reads version {VERSION}"
                )
            }
            Self::Truncated { length } => write!(formatter, "the binary is cut short after {length} bytes"),
            Self::Damaged => write!(formatter, "the binary is damaged: its checksum does not match"),
        }
    }
}

impl std::error::Error for Invalid {}

pub fn encode(module: &Module) -> Vec<u8> {
    let payload = postcard::to_stdvec(module).expect("a module's sequences all know their length");
    let length = payload.len() as u64;
    [MAGIC, &VERSION.to_le_bytes()[..], &length.to_le_bytes(), blake3::hash(&payload).as_bytes(), &payload]
        .concat()
}

/// The bytes before the payload.
pub const HEADER_BYTES: usize = 8 + 4 + 8 + 32;

/// The whole length of the binary that begins with this header.
pub fn length(header: &[u8; HEADER_BYTES]) -> Result<usize, Invalid> {
    match decode(header) {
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

/// Ignores what follows the payload, since applications pad what they store.
pub fn decode(binary: &[u8]) -> Result<Module, Invalid> {
    let truncated = Invalid::Truncated { length: binary.len() };
    let Some(rest) = binary.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(binary) { truncated } else { Invalid::Foreign });
    };
    let (version, rest) = rest.split_first_chunk().ok_or(truncated)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(Invalid::UnknownVersion(version));
    }
    let (length, rest) = rest.split_first_chunk().ok_or(truncated)?;
    let (checksum, rest) = rest.split_first_chunk::<32>().ok_or(truncated)?;
    let payload = rest.get(..u64::from_le_bytes(*length) as usize).ok_or(truncated)?;
    if blake3::hash(payload) != *checksum {
        return Err(Invalid::Damaged);
    }
    postcard::from_bytes(payload).map_err(|_| Invalid::Damaged)
}
