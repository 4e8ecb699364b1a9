//! `keel check --compare`: the reference runs first, and is undone. What it left is compared with the real run.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use keel_abi::check::Action;
use keel_base::findings::{Finding, Kind};
use keel_core::device::RegionKind;
use keel_core::threads::lock;

use crate::session::{Session, Subject, Target};

/// What the reference left in each target that it may have written.
pub struct Outcome(Vec<(Arc<Target>, Box<[u8]>)>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Exact {
        bytes: usize,
        is_signed: bool,
    },
    Half,
    Float,
    Double,
    /// Of a struct, or of a type that the module does not name.
    Unknown,
}

impl Session {
    /// Comes before the reference's run, which does not look images up.
    pub fn save_images(&self) {
        for region in &self.subject.regions {
            if let RegionKind::Image { address, is_written: true } = region.kind {
                self.target(address..address + region.size, true);
            }
        }
    }

    /// Comes after the reference's run.
    pub fn undo(&self) -> Outcome {
        let targets: Vec<_> =
            lock(&self.targets).values().filter(|it| it.before.is_some()).cloned().collect();
        let outcome = Outcome(targets.into_iter().map(|it| (it.clone(), it.contents().into())).collect());
        for (target, left) in &outcome.0 {
            let pairs = target.before.iter().flatten().zip(left).enumerate();
            // Other commands may be using the bytes that the kernel left alone.
            for (offset, (&old, _)) in pairs.filter(|(_, (old, new))| old != new) {
                // SAFETY: the byte lies in the target, and the kernel has just written it.
                unsafe { ((target.bytes.start + offset) as *mut u8).write(old) };
            }
        }
        outcome
    }

    /// Comes after the real run.
    pub fn compare(&self, reference: &Outcome) {
        let (subject, kernel) = (&*self.subject, &self.subject.kernel().name);
        let report = |kind, allocation, message| {
            Finding { kernel: Some(kernel.clone()), allocation, ..Finding::new(kind, message) }.report();
        };
        if self.is_incomplete.load(Relaxed) {
            let message =
                format!("kernel {kernel} was not compared: it writes to memory that Keel did not allocate");
            return report(Kind::NotCompared, None, message);
        }
        let mut outputs: Vec<_> = reference
            .0
            .iter()
            .map(|(target, wanted)| (argument_in(subject, target), target, wanted))
            .collect();
        outputs.sort_by_key(|(argument, ..)| argument.map_or(usize::MAX, |it| it.0));
        for (argument, target, wanted) in outputs {
            let described = argument.map(|(index, _)| (index, &subject.kernel().arguments[index]));
            let type_name = described.map_or("", |(_, it)| &it.type_name);
            let Some(Difference { offset, bytes, got, wanted }) =
                first_difference(type_name, target.contents(), wanted)
            else {
                continue;
            };
            let name = described.map_or_else(
                || format!("the allocation at {:#x}", target.bytes.start),
                |(index, it)| format!("argument {index} ({})", it.name),
            );
            let element = (offset as isize - argument.map_or(0, |it| it.1) as isize) / bytes as isize;
            let found = format!(
                "kernel {kernel} gives {got} in element {element} of {name}, and its reference gives {wanted}"
            );
            let follows_order = |action| matches!(action, Action::Access(it) if it.is_atomic && it.reads);
            return match subject.legend.sites.iter().any(|site| follows_order(site.action)) {
                true => report(
                    Kind::NotCompared,
                    Some(name),
                    format!("{found}. It uses atomics' values, so both may be right."),
                ),
                false => {
                    let advice = "Unless it has a race or other undefined behaviour, the fault is Keel's.";
                    report(Kind::Difference, Some(name), format!("{found}. {advice}"));
                }
            };
        }
    }
}

/// The first argument that is stored through and points into a target, and its offset there.
fn argument_in(subject: &Subject, target: &Target) -> Option<(usize, usize)> {
    let offset = |&root: &u64| {
        let pointer = subject.pointer(root as usize).filter(|it| target.bytes.contains(it))?;
        Some((root as usize, pointer - target.bytes.start))
    };
    subject.legend.written.iter().filter_map(offset).min()
}

struct Difference {
    offset: usize,
    /// Of an element.
    bytes: usize,
    got: String,
    wanted: String,
}

fn first_difference(type_name: &str, got: &[u8], wanted: &[u8]) -> Option<Difference> {
    if got == wanted {
        return None;
    }
    let vector = type_name.trim_end_matches(['*', ' ']);
    let element = Element::named(vector.trim_end_matches(|it: char| it.is_ascii_digit()));
    let bytes = element.bytes();
    // A sum that cancels is uncertain by a share of its terms, for which the other elements stand.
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

    /// Small integers look like denormal numbers, so those are close only beside others that are not.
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
