//! Formats the records that a kernel's `printf` calls wrote.

use std::ffi::CString;

use keel_abi::print::{Header, Item, ItemKind, LETTERS, MODIFIERS, records};
use keel_sys::stdio::{self, Value};

use crate::device::Storage;

/// A conversion with a larger width or precision than this counts as malformed.
const MAX_FIELD: usize = 1 << 20;

/// The text that one launch can print. A record holds its format and tags too, so buffers are larger.
pub const TEXT_BYTES: usize = 1 << 20;

/// Returns the buffer size that `text_bytes` of output need, which is at least the device's `usual_bytes`.
pub fn buffer_bytes(text_bytes: usize, usual_bytes: usize) -> usize {
    text_bytes.saturating_mul(8).max(usual_bytes)
}

/// Where the work-items of one run write their records.
pub struct Buffer {
    storage: Box<dyn Storage>,
    capacity: usize,
}

impl Buffer {
    /// # Safety
    /// The storage must be on the host, aligned, and have `size` bytes.
    pub unsafe fn new(storage: Box<dyn Storage>, size: usize) -> Self {
        let capacity = size - size_of::<Header>();
        // SAFETY: the caller's promise.
        unsafe { (storage.address() as *mut Header).write(Header { claimed: 0, capacity: capacity as u64 }) };
        Self { storage, capacity }
    }

    /// Returns the address to put into [`keel_abi::frame::Frame::print`].
    pub fn address(&self) -> *mut u8 {
        self.storage.address() as *mut u8
    }

    /// Prints the records to standard output. No kernel that has this buffer may still be running.
    pub fn write_out(self) {
        let header = self.address().cast::<Header>();
        // SAFETY: `new` wrote the header.
        let claimed = unsafe { (*header).claimed } as usize;
        if claimed > self.capacity {
            keel_base::log::line("a kernel's printf calls filled their buffer, and the rest were dropped");
        }
        // SAFETY: the capacity follows the header.
        let written = unsafe { std::slice::from_raw_parts(header.add(1).cast(), claimed.min(self.capacity)) };
        if !written.is_empty() {
            stdio::write(&format(written));
        }
    }
}

fn format(written: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    // A comma already separates a vector's elements, so it must not be the decimal point.
    stdio::in_c_locale(|| {
        for items in records(written) {
            if let [format @ Item { kind: ItemKind::Text, .. }, arguments @ ..] = &items[..] {
                format_record(format.bytes, arguments, &mut text);
            }
        }
    });
    text
}

/// A conversion that is malformed, or whose argument is missing or of another kind, is printed verbatim. The later
/// conversions keep their arguments.
fn format_record(mut format: &[u8], mut arguments: &[Item], text: &mut Vec<u8>) {
    while let Some(start) = format.iter().position(|&byte| byte == b'%') {
        text.extend(&format[..start]);
        let mut rest = &format[start + 1..];
        let modifiers = take(&mut rest, MODIFIERS);
        let letter = rest.split_off_first().copied().unwrap_or(0);
        let wanted =
            modifiers.iter().filter(|&&it| it == b'*').count() + usize::from(LETTERS.contains(&letter));
        let own = arguments.get(..wanted);
        arguments = arguments.get(wanted..).unwrap_or_default();
        if letter == b'%' {
            text.push(b'%');
        } else if let Some((item, stars)) =
            own.and_then(<[Item]>::split_last).filter(|_| LETTERS.contains(&letter))
            && let Some(converted) = Conversion::parse(modifiers, letter, stars).and_then(|it| it.apply(item))
        {
            text.extend(converted);
        } else {
            text.extend(&format[start..format.len() - rest.len()]);
        }
        format = rest;
    }
    text.extend(format);
}

struct Conversion {
    /// The flags, the width and the precision, which mean what they do in C. Each `*` has been replaced.
    style: Vec<u8>,
    elements: usize,
    /// The size that `hh` or `h` narrows an integer to.
    max_bytes: usize,
    letter: u8,
}

fn take<'a>(text: &mut &'a [u8], accepted: &[u8]) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| accepted.contains(byte)).count());
    *text = rest;
    taken
}

fn take_number(text: &mut &[u8]) -> Option<usize> {
    let digits = take(text, b"0123456789");
    digits
        .iter()
        .try_fold(0, |sum, digit| Some(sum * 10 + usize::from(digit - b'0')).filter(|&n| n <= MAX_FIELD))
}

/// Parses a width or a precision: digits, or the `int` that a `*` takes from `stars`.
fn take_field(text: &mut &[u8], stars: &mut &[Item]) -> Option<i32> {
    let Some(rest) = text.strip_prefix(b"*") else { return Some(take_number(text)? as i32) };
    *text = rest;
    let item = stars.split_off_first().filter(|it| it.kind == ItemKind::Integer)?;
    let bytes = item.bytes.get(..item.element_bytes.min(4))?;
    let unused = 64 - 8 * bytes.len();
    Some(((bits_of(bytes) << unused) as i64 >> unused) as i32).filter(|&field| field <= MAX_FIELD as i32)
}

fn bits_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

impl Conversion {
    fn parse(mut modifiers: &[u8], letter: u8, mut stars: &[Item]) -> Option<Self> {
        let rest = &mut modifiers;
        let mut style = take(rest, b"-+ #'0").to_vec();
        // A negative width prints with a minus sign, which is the flag that it stands for.
        let width = take_field(rest, &mut stars).filter(|it| it.unsigned_abs() as usize <= MAX_FIELD)?;
        if width != 0 {
            style.extend(width.to_string().bytes());
        }
        if let Some(after) = rest.strip_prefix(b".") {
            *rest = after;
            let precision = take_field(rest, &mut stars)?;
            if precision >= 0 {
                style.extend(format!(".{precision}").bytes());
            }
        }
        let elements = if take(rest, b"v").is_empty() { 1 } else { take_number(rest)? };
        let max_bytes = match *rest {
            b"hh" => 1,
            b"h" => 2,
            // No language has wide strings in kernels.
            b"l" if letter == b's' => return None,
            // An item has its own size.
            b"" | b"hl" | b"l" | b"ll" | b"j" | b"z" | b"t" | b"L" => 8,
            _ => return None,
        };
        Some(Self { style, elements, max_bytes, letter })
    }

    fn apply(&self, item: &Item) -> Option<Vec<u8>> {
        if item.kind == ItemKind::Text {
            let string = CString::new(item.bytes).ok()?;
            return if self.letter == b's' { self.print("", Value::Text(&string)) } else { None };
        }
        let elements = item.bytes.chunks_exact(item.element_bytes).take(self.elements);
        let texts: Option<Vec<_>> = elements.map(|bytes| self.element(item.kind, bytes)).collect();
        Some(texts?.join(&b','))
    }

    fn element(&self, kind: ItemKind, bytes: &[u8]) -> Option<Vec<u8>> {
        let bits = bits_of(bytes);
        let unused = 64 - 8 * bytes.len().min(self.max_bytes);
        match (kind, self.letter) {
            (ItemKind::Integer, b'd' | b'i') => {
                self.print("l", Value::Word((bits << unused) as i64 >> unused))
            }
            (ItemKind::Integer, b'o' | b'u' | b'x' | b'X') => {
                self.print("l", Value::Word((bits << unused >> unused) as i64))
            }
            (ItemKind::Integer, b'c' | b'p') => self.print("", Value::Word(bits as i64)),
            (ItemKind::Integer, b's') if bits == 0 => self.print("", Value::Text(c"(null)")),
            (ItemKind::Float, letter) if b"fega".contains(&letter.to_ascii_lowercase()) => {
                let value = match bytes.len() {
                    2 => half::f16::from_bits(bits as u16).to_f64(),
                    4 => f32::from_bits(bits as u32).into(),
                    _ => f64::from_bits(bits),
                };
                self.print("", Value::Float(value))
            }
            _ => None,
        }
    }

    fn print(&self, length: &str, value: Value) -> Option<Vec<u8>> {
        let format =
            CString::new([b"%", &self.style[..], length.as_bytes(), &[self.letter]].concat()).ok()?;
        // SAFETY: the format holds one conversion, for which the callers chose the value's type.
        unsafe { stdio::format(&format, value) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(format: &str, kind: ItemKind, element_bytes: usize, bytes: &[u8]) -> String {
        let mut text = Vec::new();
        format_record(format.as_bytes(), &[Item { kind, element_bytes, bytes }], &mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn conversions_follow_opencl_c() {
        use ItemKind::*;
        assert_eq!(printed("%+05d%%", Integer, 4, &(-7i32).to_le_bytes()), "-0007%");
        assert_eq!(printed("%hhx", Integer, 4, &(-1i32).to_le_bytes()), "ff");
        assert_eq!(printed("%zu", Integer, 8, &u64::MAX.to_le_bytes()), "18446744073709551615");
        assert_eq!(printed("<%2v3hhd>", Integer, 1, &[1, 255, 3, 9]), "< 1,-1, 3>");
        assert_eq!(printed("%.1v2hf", Float, 2, &[0x00, 0x3E, 0x00, 0xC0]), "1.5,-2.0");
        assert_eq!(printed("%-5.3s|", Text, 1, b"abcdef"), "abc  |");
        assert_eq!(printed("%100c", Integer, 4, b"x\0\0\0"), format!("{:>100}", "x"));
    }

    fn with_ints(format: &str, numbers: &[i32]) -> String {
        let bytes: Vec<_> = numbers.iter().map(|number| number.to_le_bytes()).collect();
        let items: Vec<_> =
            bytes.iter().map(|bytes| Item { kind: ItemKind::Integer, element_bytes: 4, bytes }).collect();
        let mut text = Vec::new();
        format_record(format.as_bytes(), &items, &mut text);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn a_conversion_that_fails_leaves_the_later_ones_their_arguments() {
        assert_eq!(with_ints("%n %lhd %*f %y %d", &[1, 2, 3, 4, 5]), "%n %lhd %*f %y 5");
        assert_eq!(with_ints("%*d %*d %d", &[i32::MIN, 1, i32::MAX, 2, 3]), "%*d %*d 3");
        assert_eq!(with_ints("%*.*d %d", &[1, 2]), "%*.*d %d");
    }

    #[test]
    fn what_cannot_be_converted_stands() {
        for format in ["%s", "%n", "%f", "%", "%99999999999d"] {
            assert_eq!(printed(format, ItemKind::Integer, 4, &[1, 0, 0, 0]), format);
        }
        assert_eq!(printed("%d %d", ItemKind::Integer, 4, &[1, 0, 0, 0]), "1 %d");
    }
}
