//! `keel check --compare` runs the unoptimised reference first, and undoes its writes. Its results are then
//! compared with those of the real run.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use keel_abi::check::Action;
use keel_base::findings::{Finding, Kind};
use keel_core::device::RegionKind;
use keel_core::locks::lock;

use crate::difference::{first_difference, name_of};
use crate::session::{CheckedLaunch, Session, TrackedMemory};

/// The contents of each piece of memory that the reference may have written, after its run.
pub struct ReferenceResult(Vec<(Arc<TrackedMemory>, Box<[u8]>)>);

impl Session {
    /// Saves the images that the kernel writes. Call it before the reference runs, since the hooks never see
    /// images.
    pub fn save_images(&self) {
        for region in &self.launch.regions {
            if let RegionKind::Image { address, is_written: true, .. } = region.kind {
                self.target(address..address + region.size, true);
            }
        }
    }

    /// Restores memory after the reference has run, and returns its results.
    pub fn undo(&self) -> ReferenceResult {
        let targets: Vec<_> =
            lock(&self.targets).values().filter(|it| it.before.is_some()).cloned().collect();
        let outcome =
            ReferenceResult(targets.into_iter().map(|it| (it.clone(), it.contents().into())).collect());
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

    /// Reports the first difference from the reference. Call it after the real run.
    pub fn compare(&self, reference: &ReferenceResult) {
        let launch = &*self.launch;
        let kernel = &self.launch.check_metadata.kernel;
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
            .map(|(target, wanted)| (argument_in(launch, target), target, wanted))
            .collect();
        outputs.sort_by_key(|(argument, ..)| argument.map_or(usize::MAX, |it| it.0));
        for (argument, target, wanted) in outputs {
            let type_name = argument.map_or("", |(index, _)| &launch.kernel().arguments[index].type_name);
            let Some(difference) = first_difference(type_name, target.contents(), wanted) else { continue };
            let name = name_of(launch.kernel(), argument.map(|it| it.0), target.bytes.start);
            let description = difference.description(&name, argument.map_or(0, |it| it.1));
            let found =
                format!("kernel {kernel} {description}, and its reference gives {}", difference.wanted);
            let follows_order = |action| matches!(action, Action::Access(it) if it.is_atomic && it.reads);
            return match launch.check_metadata.sites.iter().any(|site| follows_order(site.action)) {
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

/// Returns the first argument that is stored through and points into `target`, and its offset there.
fn argument_in(launch: &CheckedLaunch, target: &TrackedMemory) -> Option<(usize, usize)> {
    let offset = |&root: &u64| {
        let pointer = launch.pointer(root as usize).filter(|it| target.bytes.contains(it))?;
        Some((root as usize, pointer - target.bytes.start))
    };
    launch.check_metadata.written.iter().filter_map(offset).min()
}
