//! The container of stored files: a magic word, a version, the payload's length and its BLAKE3 hash, and the
//! payload in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Format {
    pub magic: &'static [u8; 8],
    /// The version that is written. All from 1 on are read.
    pub version: u32,
    /// The format's name in error messages.
    pub noun: &'static str,
}

/// The reason why some bytes are not a valid file of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    Foreign,
    UnknownVersion(u32),
    Truncated { length: usize },
    Damaged,
}

/// The bytes before the payload.
pub const HEADER_BYTES: usize = 8 + 4 + 8 + 32;

pub struct Payload<'a> {
    pub version: u32,
    bytes: &'a [u8],
}

impl Payload<'_> {
    /// `T` must be the frozen type of its version.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, Invalid> {
        postcard::from_bytes(self.bytes).map_err(|_| Invalid::Damaged)
    }
}

/// From version 2 on the checksum covers the version too, so that a damaged version number cannot make a payload
/// read as another version's.
fn checksum_of(version: u32, payload: &[u8]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    if version > 1 {
        hasher.update(&version.to_le_bytes());
    }
    hasher.update(payload).finalize()
}

impl Format {
    pub fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        let payload = postcard::to_stdvec(value).expect("its sequences all know their length");
        let length = (payload.len() as u64).to_le_bytes();
        let checksum = checksum_of(self.version, &payload);
        [self.magic, &self.version.to_le_bytes()[..], &length, checksum.as_bytes(), &payload].concat()
    }

    /// Ignores what follows the payload, since applications pad what they store.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Payload<'a>, Invalid> {
        let truncated = Invalid::Truncated { length: bytes.len() };
        let Some(rest) = bytes.strip_prefix(self.magic) else {
            return Err(if self.magic.starts_with(bytes) { truncated } else { Invalid::Foreign });
        };
        let (version, rest) = rest.split_first_chunk().ok_or(truncated)?;
        let version = u32::from_le_bytes(*version);
        if !(1..=self.version).contains(&version) {
            return Err(Invalid::UnknownVersion(version));
        }
        let (length, rest) = rest.split_first_chunk().ok_or(truncated)?;
        let (checksum, rest) = rest.split_first_chunk::<32>().ok_or(truncated)?;
        let payload = rest.get(..u64::from_le_bytes(*length) as usize).ok_or(truncated)?;
        if checksum_of(version, payload) != *checksum {
            return Err(Invalid::Damaged);
        }
        Ok(Payload { version, bytes: payload })
    }

    pub fn explain(&self, why: Invalid) -> String {
        let Self { noun, version: own, .. } = self;
        match why {
            Invalid::Foreign => format!("the {noun} was not made by Keel"),
            Invalid::UnknownVersion(version) => {
                format!("the {noun} has format version {version}, but this Keel reads up to version {own}")
            }
            Invalid::Truncated { length } => format!("the {noun} is cut short after {length} bytes"),
            Invalid::Damaged => format!("the {noun} is damaged: its checksum does not match"),
        }
    }
}
