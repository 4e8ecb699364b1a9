//! Finds where two arrays differ by more than rounding allows.

use keel_abi::program::KernelInfo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Exact {
        bytes: usize,
        is_signed: bool,
    },
    Half,
    Float,
    Double,
    /// The element is a struct, or has a type that the module does not name.
    Unknown,
}

pub struct Difference {
    offset: usize,
    /// The size of an element.
    bytes: usize,
    got: String,
    pub wanted: String,
}

impl Difference {
    /// Returns text that follows the kernel's name. The array begins `start` bytes into what was compared.
    pub fn description(&self, array: &str, start: usize) -> String {
        let element = (self.offset as isize - start as isize) / self.bytes as isize;
        format!("gives {} in element {element} of {array}", self.got)
    }
}

/// Names an array by the argument that points into it, or else by its address.
pub fn name_of(kernel: &KernelInfo, argument: Option<usize>, address: usize) -> String {
    match argument {
        Some(index) => format!("argument {index} ({})", kernel.arguments[index].name.escape_debug()),
        None => format!("the allocation at {address:#x}"),
    }
}

/// `type_name` is that of a pointer to the elements, or empty. Both sides have one length.
pub fn first_difference(type_name: &str, got: &[u8], wanted: &[u8]) -> Option<Difference> {
    if got == wanted {
        return None;
    }
    let vector = type_name.trim_end_matches(['*', ' ']);
    let element = Element::named(vector.trim_end_matches(|it: char| it.is_ascii_digit()));
    let bytes = element.bytes();
    // After cancellation, a sum's error is relative to its terms. The median of the other elements estimates their
    // size.
    let typical = |element: Element| {
        let sizes = wanted
            .chunks_exact(element.bytes())
            .map(|it| element.number(it).abs())
            .filter(|it| it.is_finite());
        let mut sizes: Vec<_> = sizes.step_by(1 + wanted.len() / 65536).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.get(sizes.len() / 2).copied().unwrap_or(0.0)
    };
    let scale = if element == Element::Unknown { 0.0 } else { typical(element) };
    let agree = |element: Element, offset: usize| {
        let part = offset / element.bytes() * element.bytes();
        let both = got.get(part..part + element.bytes()).zip(wanted.get(part..part + element.bytes()));
        both.is_some_and(|(a, b)| a == b || element.is_close(element.number(a), element.number(b), scale))
    };
    let is_padding = |offset: usize| vector.ends_with('3') && offset / bytes % 4 == 3;
    let may_be_rounding = |offset| match element {
        Element::Unknown => agree(Element::Float, offset) || agree(Element::Double, offset),
        element => agree(element, offset),
    };
    let first =
        (0..got.len()).find(|&it| got[it] != wanted[it] && !is_padding(it) && !may_be_rounding(it))?;
    let offset = first / bytes * bytes;
    let [got, wanted] = [got, wanted].map(|all| element.text(&all[offset..all.len().min(offset + bytes)]));
    Some(Difference { offset, bytes, got, wanted })
}

fn bits(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |above, &byte| above << 8 | u64::from(byte))
}

impl Element {
    fn named(name: &str) -> Self {
        let exact = |bytes| Self::Exact { bytes, is_signed: !name.starts_with('u') };
        match name.trim_start_matches("unsigned ").trim_start_matches('u') {
            "char" => exact(1),
            "short" => exact(2),
            "int" => exact(4),
            "long" => exact(8),
            "half" => Self::Half,
            "float" => Self::Float,
            "double" => Self::Double,
            _ => Self::Unknown,
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Exact { bytes, .. } => bytes,
            Self::Half => 2,
            Self::Float | Self::Unknown => 4,
            Self::Double => 8,
        }
    }

    fn number(self, bytes: &[u8]) -> f64 {
        match self {
            Self::Half => half::f16::from_bits(bits(bytes) as u16).into(),
            Self::Float => f32::from_bits(bits(bytes) as u32).into(),
            Self::Double => f64::from_bits(bits(bytes)),
            Self::Exact { .. } | Self::Unknown => 0.0,
        }
    }

    /// Small integers look like subnormal numbers, so two subnormals count as close only if the array's scale is
    /// normal.
    fn is_close(self, a: f64, b: f64, scale: f64) -> bool {
        let (share, least) = match self {
            Self::Half => (1e-2, 0.0),
            Self::Float => (1e-4, f32::MIN_POSITIVE.into()),
            Self::Double => (1e-10, f64::MIN_POSITIVE),
            Self::Exact { .. } | Self::Unknown => return false,
        };
        let size = a.abs().max(b.abs()).max(scale);
        (a.is_nan() && b.is_nan()) || (size.is_finite() && size >= least && (a - b).abs() <= share * size)
    }

    fn text(self, bytes: &[u8]) -> String {
        let spare = 64 - 8 * bytes.len();
        match self {
            Self::Exact { is_signed: true, .. } => ((bits(bytes) << spare) as i64 >> spare).to_string(),
            Self::Exact { .. } => bits(bytes).to_string(),
            Self::Half | Self::Float => format!("{:?}", self.number(bytes) as f32),
            Self::Double => format!("{:?}", self.number(bytes)),
            Self::Unknown => format!("{:#010x}", bits(bytes)),
        }
    }
}
