//! The words of one instruction, by position.

use crate::error::{Result, invalid};

pub type Id = u32;

#[derive(Clone, Copy, Debug)]
pub struct Operands<'a>(pub &'a [u32]);

impl<'a> Operands<'a> {
    pub fn word(self, index: usize) -> Result<u32> {
        self.optional(index).ok_or_else(|| invalid!("it has too few operands"))
    }

    pub fn optional(self, index: usize) -> Option<u32> {
        self.0.get(index).copied()
    }

    /// The operands from `index` on, if there are any.
    pub fn from(self, index: usize) -> Self {
        Self(self.0.get(index..).unwrap_or_default())
    }

    /// The string that begins at `index`, and the operands after it.
    pub fn text(self, index: usize) -> Result<(String, Self)> {
        let rest = self.from(index);
        let bytes: Vec<u8> =
            rest.0.iter().flat_map(|word| word.to_le_bytes()).take_while(|&it| it != 0).collect();
        let after = rest.0.get(bytes.len() / 4 + 1..).ok_or_else(|| invalid!("a string has no end"))?;
        Ok((String::from_utf8_lossy(&bytes).into_owned(), Self(after)))
    }
}
