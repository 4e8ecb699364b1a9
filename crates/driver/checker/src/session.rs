//! The state that all threads share during one run of a checked launch.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use keel_abi::check::{ANYWHERE, CheckMetadata};
use keel_abi::program::{KernelInfo, Module};
use keel_base::settings::Check;
use keel_core::device::Region;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::{Allocation, Allocations};
use keel_core::memory::written::Written;
use keel_core::program::kernel_of;

use crate::happens_before::Releases;
use crate::shadow::Shadow;

/// Nothing but Keel's own memory lies this close to an allocation of Keel's.
pub const NEAR: usize = 32 << 10;

/// A launch that is to be checked.
pub struct CheckedLaunch {
    pub check: Check,
    pub module: Arc<Module>,
    pub kernel: usize,
    pub check_metadata: Arc<CheckMetadata>,
    /// The address of the module's variables.
    pub globals: usize,
    pub arguments: Box<[u8]>,
    pub regions: Vec<Region>,
    pub range: keel_core::device::operation::Range,
    pub group_size: [u32; 3],
}

impl CheckedLaunch {
    pub fn kernel(&self) -> &KernelInfo {
        kernel_of(&self.module, self.kernel)
    }

    pub(crate) fn group_counts(&self) -> [u64; 3] {
        std::array::from_fn(|n| self.range.global[n].div_ceil(self.group_size[n].into()))
    }

    /// The value of an argument that is a pointer.
    pub(crate) fn pointer(&self, argument: usize) -> Option<usize> {
        let bytes = &self.arguments[self.kernel().arguments.get(argument)?.offset as usize..];
        bytes.first_chunk().copied().map(usize::from_le_bytes)
    }

    fn may_write(&self, bytes: &Range<usize>) -> bool {
        // A pointer may be passed with an offset that the kernel takes back.
        let near = bytes.start.saturating_sub(NEAR)..=bytes.end + NEAR;
        let reaches = |&root: &u64| {
            root == ANYWHERE || self.pointer(root as usize).is_some_and(|it| near.contains(&it))
        };
        self.check_metadata.written.iter().any(reaches)
    }
}

pub struct Session {
    pub(crate) launch: Arc<CheckedLaunch>,
    pub(crate) allocations: &'static Allocations,
    /// The tracked memory, keyed by start address.
    pub(crate) targets: Mutex<BTreeMap<usize, Arc<TrackedMemory>>, { rank::LIST }>,
    pub(crate) releases: Releases,
    /// Whether the reference skipped a store to memory that could not be saved and restored.
    pub(crate) is_incomplete: AtomicBool,
}

/// Global memory that the kernel has a pointer into: an allocation, or a buffer in the application's memory.
pub struct TrackedMemory {
    pub bytes: Range<usize>,
    allocation: Option<Arc<Allocation>>,
    pub may_be_written: bool,
    has_uninitialised_bytes: bool,
    shadow: OnceLock<Option<Shadow>>,
    /// The contents before the launch, which are kept only for a comparison.
    pub before: Option<Box<[u8]>>,
}

impl Session {
    pub fn new(launch: Arc<CheckedLaunch>, allocations: &'static Allocations) -> Self {
        Self {
            launch,
            allocations,
            targets: Mutex::default(),
            releases: Releases::default(),
            is_incomplete: AtomicBool::new(false),
        }
    }

    /// Returns the whole allocation or buffer that some valid bytes lie in.
    pub(crate) fn target(&self, part: Range<usize>, is_written: bool) -> Arc<TrackedMemory> {
        let allocation = self.allocations.find(part.start).filter(|it| it.contains(part.start, part.len()));
        let bytes = allocation.as_ref().map_or(part, |it| it.address..it.address + it.size);
        let mut targets = lock(&self.targets);
        if let Some(known) = targets.get(&bytes.start).filter(|it| it.bytes.end >= bytes.end) {
            return known.clone();
        }
        let may_be_written = is_written || self.launch.may_write(&bytes);
        let has_uninitialised_bytes =
            allocation.as_ref().and_then(|it| it.written.as_ref()).is_some_and(|it| !it.is_complete());
        let mut target = TrackedMemory {
            bytes,
            allocation,
            may_be_written,
            has_uninitialised_bytes,
            shadow: OnceLock::new(),
            before: None,
        };
        if self.launch.check == Check::Compare && may_be_written {
            target.before = Some(target.contents().into());
        }
        let target = Arc::new(target);
        targets.insert(target.bytes.start, target.clone());
        target
    }
}

impl TrackedMemory {
    pub fn contents(&self) -> &[u8] {
        // SAFETY: the launch or this target keeps the bytes alive, and no kernel runs while they are compared.
        unsafe { std::slice::from_raw_parts(self.bytes.start as *const u8, self.bytes.len()) }
    }

    /// Returns the map of initialised bytes, or `None` if all were initialised when the launch first reached this
    /// memory.
    pub fn written(&self) -> Option<&Written> {
        if !self.has_uninitialised_bytes {
            return None;
        }
        self.allocation.as_ref()?.written.as_ref()
    }

    /// Returns `None` if no work-item can write here, so that none can race.
    pub fn shadow(&self) -> Option<&Shadow> {
        self.shadow
            .get_or_init(|| if self.may_be_written { Shadow::new(self.bytes.clone()) } else { None })
            .as_ref()
    }
}
