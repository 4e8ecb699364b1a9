//! What users store: a magic word, a version, the payload's length and its BLAKE3 hash, and the payload in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Format {
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// What messages call it.
    pub noun: &'static str,
}

/// Why some bytes do not have a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invalid {
    Foreign,
    UnknownVersion(u32),
    Truncated { length: usize },
    Damaged,
}

impl Format {
    pub fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        let payload = postcard::to_stdvec(value).expect("its sequences all know their length");
        let (version, length) = (self.version.to_le_bytes(), (payload.len() as u64).to_le_bytes());
        [self.magic, &version[..], &length, blake3::hash(&payload).as_bytes(), &payload].concat()
    }

    /// Ignores what follows the payload, since applications pad what they store.
    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Invalid> {
        let truncated = Invalid::Truncated { length: bytes.len() };
        let Some(rest) = bytes.strip_prefix(self.magic) else {
            return Err(if self.magic.starts_with(bytes) { truncated } else { Invalid::Foreign });
        };
        let (version, rest) = rest.split_first_chunk().ok_or(truncated)?;
        let version = u32::from_le_bytes(*version);
        if version != self.version {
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

    pub fn explain(&self, why: Invalid) -> String {
        let Self { noun, version: own, .. } = self;
        match why {
            Invalid::Foreign => format!("the {noun} was not made by Keel"),
            Invalid::UnknownVersion(version) => {
                format!("the {noun} has format version {version}, but this Keel reads version {own}")
            }
            Invalid::Truncated { length } => format!("the {noun} is cut short after {length} bytes"),
            Invalid::Damaged => format!("the {noun} is damaged: its checksum does not match"),
        }
    }
}
