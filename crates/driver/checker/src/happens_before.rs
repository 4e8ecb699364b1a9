//! The happens-before relation between two memory accesses.
//!
//! Barriers are tracked exactly, and atomics conservatively. A work-item that has written an atomic may have
//! released all its earlier accesses, and one that has used an atomic's value may have acquired them. So a correct
//! program gets no false report.

use std::collections::{HashMap, HashSet};

use keel_abi::check::{Access, Action, CheckMetadata, SITE_BITS};
use keel_abi::program::MAX_GROUP_SIZE;
use keel_core::locks::{Mutex, lock};

const ITEM_BITS: u32 = MAX_GROUP_SIZE.ilog2();
const UNKNOWN_SITE: u64 = (1 << SITE_BITS) - 1;

/// What each work-group of a launch has done that others can synchronise with.
#[derive(Default)]
pub struct Releases {
    /// The work-groups that have written an atomic.
    by_atomics: Mutex<HashSet<u64>>,
    /// Each work-group's count of barriers at each of its arrivals at the grid's barrier.
    by_grid_barriers: Mutex<HashMap<u64, Vec<u64>>>,
}

/// Packs an access into a 64-bit record. From the top, it holds the work-group counted from 1, the count of
/// barriers, the work-item and the site.
#[derive(Clone, Copy)]
pub struct RecordLayout {
    group_shift: u32,
}

impl RecordLayout {
    pub fn new(groups: u64) -> Self {
        Self { group_shift: groups.leading_zeros().max(SITE_BITS + ITEM_BITS) }
    }

    fn last_phase(self) -> u64 {
        (1 << (self.group_shift - SITE_BITS - ITEM_BITS)) - 1
    }

    pub fn record(self, group: u64, phase: u64, item: u64, site: u64) -> u64 {
        let place = (phase.min(self.last_phase()) << ITEM_BITS | item) << SITE_BITS | site.min(UNKNOWN_SITE);
        (group + 1) << self.group_shift | place
    }

    /// For the empty record, this returns a number that no work-group has.
    pub fn group(self, record: u64) -> u64 {
        (record >> self.group_shift).wrapping_sub(1)
    }

    fn phase(self, record: u64) -> u64 {
        record >> (SITE_BITS + ITEM_BITS) & self.last_phase()
    }
}

pub fn item(record: u64) -> u64 {
    record >> SITE_BITS & u64::from(MAX_GROUP_SIZE - 1)
}

pub fn site(record: u64) -> u64 {
    record & UNKNOWN_SITE
}

/// The synchronisation that a work-item of the running work-group has performed.
#[derive(Clone, Copy, Default)]
pub struct SyncState {
    pub has_released: bool,
    pub has_acquired: bool,
    /// One more than the work-item's count of work-group barriers when it last reached a sub-group barrier.
    pub sub_group_phase: u64,
}

pub struct HappensBefore<'a> {
    pub layout: RecordLayout,
    pub check_metadata: &'a CheckMetadata,
    pub releases: &'a Releases,
    pub sub_group_size: u64,
    /// The union of the states of the work-group's work-items.
    pub group: SyncState,
    pub items: Vec<SyncState>,
}

impl HappensBefore<'_> {
    pub fn note_atomic(&mut self, record: u64, access: Access) {
        if access.writes && !self.group.has_released {
            lock(&self.releases.by_atomics).insert(self.layout.group(record));
        }
        for state in [&mut self.group, &mut self.items[item(record) as usize]] {
            state.has_released |= access.writes;
            state.has_acquired |= access.reads;
        }
    }

    pub fn note_sub_group_barrier(&mut self, record: u64) {
        self.items[item(record) as usize].sub_group_phase = self.layout.phase(record) + 1;
    }

    pub fn note_grid_barrier(&mut self, record: u64) {
        if item(record) == 0 {
            let mut arrivals = lock(&self.releases.by_grid_barriers);
            arrivals.entry(self.layout.group(record)).or_default().push(self.layout.phase(record));
        }
    }

    /// Whether a barrier of the grid lies between the accesses of two work-groups.
    fn are_apart_in_grid(&self, earlier: u64, now: u64) -> bool {
        let arrivals = lock(&self.releases.by_grid_barriers);
        let [Some(theirs), Some(mine)] = [earlier, now].map(|it| arrivals.get(&self.layout.group(it))) else {
            return false;
        };
        let passed = |phases: &[u64], record| phases.partition_point(|&it| it < self.layout.phase(record));
        self.layout.phase(now) == self.layout.last_phase() || passed(theirs, earlier) < passed(mine, now)
    }

    /// A work-item that has reached a sub-group barrier may have shared what any of that sub-group has released or
    /// acquired, as when one lane arrives at a barrier for all.
    fn shared_state(&self, item: u64, phase: u64) -> SyncState {
        let own = self.items[item as usize];
        let sub_group =
            self.items.chunks(self.sub_group_size as usize).nth((item / self.sub_group_size) as usize);
        let partners =
            sub_group.into_iter().flatten().filter(|it| it.sub_group_phase.min(own.sub_group_phase) > phase);
        partners.fold(own, |all, it| SyncState {
            has_released: all.has_released || it.has_released,
            has_acquired: all.has_acquired || it.has_acquired,
            ..all
        })
    }

    /// Returns whether the earlier record is empty, is the same work-item's, or precedes a barrier of the same
    /// work-group.
    #[inline(always)]
    pub fn is_trivially_before(&self, earlier: u64, now: u64, is_local: bool) -> bool {
        match self.layout.group(earlier) == self.layout.group(now) {
            true => item(earlier) == item(now) || self.layout.phase(earlier) != self.layout.phase(now),
            false => is_local || earlier == 0,
        }
    }

    /// Decides whether two accesses race, given that they are not trivially ordered and that one of them writes.
    pub fn is_race(&self, earlier: u64, now: u64, access: Access) -> bool {
        let known =
            self.check_metadata.sites.get(site(earlier) as usize).filter(|_| site(earlier) != UNKNOWN_SITE);
        let Some(Action::Access(other)) = known.map(|it| it.action) else { return false };
        if access.is_atomic && other.is_atomic {
            return false;
        }
        if self.layout.group(earlier) != self.layout.group(now) {
            let has_released = || lock(&self.releases.by_atomics).contains(&self.layout.group(earlier));
            return !((self.group.has_acquired && has_released()) || self.are_apart_in_grid(earlier, now));
        }
        let phase = self.layout.phase(now);
        let [theirs, mine] = [earlier, now].map(|it| self.shared_state(item(it), phase));
        let is_same_sub_group = item(earlier) / self.sub_group_size == item(now) / self.sub_group_size;
        let are_synchronised =
            access.is_warp_synchronous || other.is_warp_synchronous || theirs.sub_group_phase > phase;
        !(phase == self.layout.last_phase()
            || (is_same_sub_group && are_synchronised)
            || (theirs.has_released && mine.has_acquired))
    }
}
