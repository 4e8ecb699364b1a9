//! Chooses the code for one execution of a launch, and tells the launch's search how long it took.

use std::sync::Arc;
use std::time::Duration;

use keel_abi::choices::{ArgumentField, Choices, Table};
use keel_abi::ptx::table_bytes;
use keel_base::settings::{self, When};
use keel_core::device::grouping::GroupBox;
use keel_core::device::search::{Facts, Runner, Sample};
use keel_core::device::{Work, aliasing};
use keel_core::memory::allocation::Allocations;
use smallvec::SmallVec;

use crate::api::Handle;
use crate::code::Code;
use crate::launch::{GpuLaunch, Substitute, TableCopy};
use crate::policy;
use crate::search::Search;

/// With fewer blocks, a GPU would be partly idle.
const FEW_BLOCKS: u64 = 256;

/// One execution of a launch whose kernel has a search.
pub struct Execution {
    search: Arc<Search>,
    pub substitute: Option<Substitute>,
    sample: Option<Sample<Arc<Code>>>,
    launches: u32,
}

/// A launch, and what is known of its memory.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub launch: &'a GpuLaunch,
    pub work: &'a dyn Work,
    pub allocations: &'a Allocations,
}

impl Situation<'_> {
    fn with_facts<T>(self, act: impl FnOnce(Facts) -> T) -> T {
        let arguments = &self.launch.arguments[..];
        let are_distinct = |buffers: &[ArgumentField]| {
            let pointers = buffers.iter().map(|field| field.read(arguments) as usize);
            aliasing::are_distinct(pointers, self.work, self.allocations)
        };
        let suits = |choices: &Choices| self.groups(choices).is_some() && self.copies(choices, 0).is_some();
        act(Facts { arguments, are_distinct: &are_distinct, suits: &suits })
    }

    /// The launch's work-groups as these choices divide it, unless they do not suit its range.
    fn groups(self, choices: &Choices) -> Option<GroupBox> {
        let own = self.launch.grids[0].groups;
        let groups = choices
            .gpu
            .block
            .map_or(Some(own), |size| policy::covering_grid(self.launch.range.global, size))?;
        let Some(per_block) = choices.gpu.groups_per_block.map(u64::from) else { return Some(groups) };
        let fills =
            groups.count.iter().product::<u64>() >= FEW_BLOCKS * per_block && groups.count[0] >= per_block;
        (groups.count[0] < 1 << 30 && (fills || settings::get().search == When::Always)).then_some(groups)
    }

    /// The copies to the constant bank at this address, unless a table is too large or of unknown size.
    fn copies(self, choices: &Choices, bank: usize) -> Option<SmallVec<[TableCopy; 2]>> {
        let tables = &choices.gpu.tables;
        let copy = |(index, table): (usize, &Table)| {
            let (from, bytes) = match *table {
                Table::Variables => (self.launch.globals, self.launch.module.globals.size as usize),
                Table::Constant(field) | Table::Buffer(field) => {
                    let pointer = field.read(&self.launch.arguments) as usize;
                    let reach = aliasing::reach(pointer, self.work, self.allocations)?;
                    (reach.start == pointer).then_some((pointer, reach.len()))?
                }
            };
            let room = table_bytes(tables.len());
            (bytes <= room).then_some(TableCopy { from, to: bank + index * room, bytes })
        };
        tables.iter().enumerate().map(copy).collect()
    }

    fn substitute(self, choices: &Choices, code: &Arc<Code>, stream: Handle) -> Option<Substitute> {
        if code.function.allowed_shared_bytes() < self.launch.shared_bytes {
            return None;
        }
        let (bank, _bank_token) = match &code.bank {
            Some(bank) => (bank.address, Some(bank.claim(stream)?)),
            None => (0, None),
        };
        Some(Substitute {
            code: code.clone(),
            groups: self.groups(choices)?,
            groups_per_block: choices.gpu.groups_per_block.unwrap_or(1),
            copies: self.copies(choices, bank)?,
            _bank_token,
        })
    }

    fn items(self) -> u64 {
        self.launch.range.global.iter().product()
    }
}

impl Execution {
    /// Returns `None` if the launch runs its first code, untimed.
    pub fn begin(situation: Situation, stream: Handle) -> Option<Box<Self>> {
        let search = situation.launch.search.as_ref()?;
        let runner = Runner::Queue { class: situation.items().max(1).ilog2() };
        let turn = situation.with_facts(|facts| search.next_turn(runner, facts));
        let launches = if search.is_over() { 0 } else { search.subject.sampler.count() };
        let substitute = turn.code.and_then(|it| situation.substitute(&it.choices, &it.code, stream));
        (substitute.is_some() || turn.sample.is_some() || launches > 0)
            .then(|| Box::new(Self { search: search.clone(), substitute, sample: turn.sample, launches }))
    }

    pub fn is_timed(&self) -> bool {
        self.sample.is_some() || self.launches > 0
    }

    pub fn end(&self, situation: Situation, time: Duration) {
        if let Some(sample) = &self.sample {
            self.search.add_sample(sample, situation.items(), time);
        }
        if self.launches > 0 {
            let total = self.search.subject.sampler.estimate(time) * self.launches;
            situation.with_facts(|facts| self.search.add_run_time(total, facts));
        }
    }
}
