//! The buffer into which a kernel's `printf` calls write, for the host to format afterwards.
//!
//! A [`Header`] is followed by records, one a call. A record is its size as a `u64`, then items: the
//! format, and each argument. An item is a `u64` [`tag`], then its bytes, padded to a multiple of eight.
//! Strings are copied, so the host follows no pointer. A size of zero ends a buffer that filled up.

/// The characters that may stand between a percent sign and its conversion: flags, width, precision, vector size
/// and length.
///
/// A kernel must know which pointers are strings. So that it and the host agree on any format, valid or not, each `*`
/// among these takes an argument, and so does the next byte if it is one of [`LETTERS`].
pub const MODIFIERS: &[u8] = b"-+ #'0123456789.*vhljztL";
pub const LETTERS: &[u8] = b"diouxXcspnfFeEgGaA";

/// The start of [`crate::frame::Frame::print`], aligned to eight bytes. The rest needs no initialisation.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// This is zero at the launch. Each call adds its record's size atomically, and writes only if the record fits.
    pub claimed: u64,
    /// The bytes that follow the header, a multiple of eight.
    pub capacity: u64,
}

#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    /// An integer or a pointer. A scalar is at least four bytes wide, by C's promotions.
    Integer = 0,
    /// Half, single or double precision.
    Float = 1,
    /// The bytes of a string, without its terminator, and no more than its precision.
    Text = 2,
}

/// Returns an item's tag without its number of elements, which goes in the upper 32 bits.
pub fn tag(kind: ItemKind, element_bytes: u8) -> u64 {
    kind as u64 | u64::from(element_bytes) << 8
}

/// A scalar, a vector or a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// The size of an element is 1, 2, 4 or 8.
    pub element_bytes: usize,
    /// The elements, in little-endian order.
    pub bytes: &'a [u8],
}

/// The items of each record. `written` is what follows the header, up to `claimed` or `capacity`,
/// whichever is less. A damaged record, as a faulting kernel leaves, is cut short.
pub fn records(mut written: &[u8]) -> impl Iterator<Item = Vec<Item<'_>>> {
    std::iter::from_fn(move || {
        let size = usize::try_from(u64::from_le_bytes(*written.first_chunk()?)).ok()?;
        let mut rest = written.get(8..size)?;
        written = &written[size..];
        Some(std::iter::from_fn(|| take_item(&mut rest)).collect())
    })
}

fn take_item<'a>(rest: &mut &'a [u8]) -> Option<Item<'a>> {
    let (&[kind, element_bytes, _, _, count @ ..], after) = rest.split_first_chunk::<8>()?;
    let kind = *[ItemKind::Integer, ItemKind::Float, ItemKind::Text].get(usize::from(kind))?;
    let element_bytes = matches!(element_bytes, 1 | 2 | 4 | 8).then_some(usize::from(element_bytes))?;
    let length = element_bytes * u32::from_le_bytes(count) as usize;
    *rest = after.get(length.next_multiple_of(8)..)?;
    Some(Item { kind, element_bytes, bytes: &after[..length] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_records_up_to_the_end_mark() {
        let text = tag(ItemKind::Text, 1) | 2 << 32;
        let shorts = tag(ItemKind::Integer, 2) | 3 << 32;
        let words = [40, text, u64::from_le_bytes(*b"hi??????"), shorts, 0x0003_0002_0001, 0, 16, text];
        let written: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let format = Item { kind: ItemKind::Text, element_bytes: 1, bytes: b"hi" };
        let vector = Item { kind: ItemKind::Integer, element_bytes: 2, bytes: &[1, 0, 2, 0, 3, 0] };
        assert_eq!(records(&written).collect::<Vec<_>>(), [[format, vector]]);
        assert_eq!(records(&written[..39]).count(), 0);
    }
}
