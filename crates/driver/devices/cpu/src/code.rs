//! One variant of a kernel: its machine code, from the compiler or the cache, loaded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32};

use keel_abi::check::CheckMetadata;
use keel_abi::choices::Choices;
use keel_abi::partial_sums::Sums;
use keel_abi::program::KernelInfo;
use keel_abi::variant::{EntryKind, KnownArgument, Mode, Variant};
use keel_base::settings::{self, When};
use keel_core::error::Result;
use keel_sys::machine;

use crate::entries::Entries;
use crate::search::{Candidates, Search};
use crate::source::CodeSource;

/// The properties of a launch that a variant is specialised for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Assumptions {
    pub local_size: Option<[u32; 3]>,
    pub plain_range: bool,
    pub has_many_groups: bool,
    pub known_arguments: Vec<KnownArgument>,
    pub mode: Mode,
}

/// A loaded variant. It is cache-line aligned for the same reason as [`keel_core::program::Program`].
#[repr(align(64))]
pub struct Code {
    pub name: String,
    pub entries: Entries,
    pub check_metadata: Arc<CheckMetadata>,
    /// The time that one work-item took in the last launch, as the bits of an `f32`. It is infinite before the first.
    pub item_nanos: AtomicU32,
    /// Whether a work-item may poll memory that another work-group writes.
    pub waits_for_groups: bool,
    /// Whether a launch has stalled until some lanes were allowed to run ahead of their sub-group. Later launches then
    /// allow that at once.
    pub waits_for_own_lanes: AtomicBool,
    /// Whether a work-group has reached [`keel_abi::frame::GroupStatus::MOST_HELD_PASSES`]. Later ones then start at
    /// that limit.
    pub has_reached_hold_limit: AtomicBool,
    pub groups_at_once: u32,
    pub sums: Sums,
    /// This is present only if other code might be faster.
    pub search: Option<Arc<Search>>,
}

impl Code {
    pub fn load(source: &CodeSource, kernel: &KernelInfo, assumptions: Assumptions) -> Result<Code> {
        let Assumptions { local_size, plain_range, has_many_groups, known_arguments, mode } = assumptions;
        let variant = Variant {
            kernel: kernel.name.clone(),
            target: source.target,
            local_size,
            plain_range,
            has_many_groups,
            known_arguments,
            width: settings::get().width,
            mode: if mode == Mode::Plain && machine::is_traced() { Mode::Debugged } else { mode },
            entry: EntryKind::Start,
            passes: Default::default(),
            // Without a search, nothing would replace quick code.
            choices: Choices { is_hot: settings::get().search == When::Never, ..Choices::default() },
        };
        let (entries, code) = Entries::load(source, &variant)?;
        for (_, remark) in code.remarks.iter().enumerate().filter(|(n, it)| *n == 0 || it.is_slow) {
            keel_base::log::line(format_args!(
                "kernel {}: {remark}",
                keel_base::names::demangle(&kernel.name)
            ));
        }
        Ok(Self {
            groups_at_once: code.groups_at_once,
            search: Candidates::search(source, &variant, &code),
            name: kernel.name.clone(),
            entries,
            sums: code.sums,
            check_metadata: Arc::new(code.check_metadata),
            item_nanos: f32::INFINITY.to_bits().into(),
            waits_for_groups: code.waits_for_groups,
            waits_for_own_lanes: AtomicBool::new(false),
            has_reached_hold_limit: AtomicBool::new(false),
        })
    }
}
