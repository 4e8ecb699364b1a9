//! Forms a block's loads and stores into interleave groups, and chooses how each group accesses memory.
//!
//! An interleave group is one work-item's accesses to neighbouring elements, such as the four of a `float4`.
//! When the lanes' elements are adjacent in memory, the accesses are coalesced into wide ones and
//! (de)interleaved by shuffles.

use keel_abi::passes::Pass;
use keel_exact::Exact;
use keel_ir::space;
use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::Plan;
use crate::analysis::indices::address::{Address, AddressSplitter, Term};
use crate::analysis::indices::pattern::{Pattern, run_length};
use crate::analysis::indices::step::Step;
use crate::analysis::shape::checked_stride;
use crate::instruction::{Call, Effect, accessed_address, accessed_type, is_plain_access, is_speculable};

/// The most elements that an interleave group spans.
const MAX_SPAN: i64 = 16;
/// A window with up to this many bytes for each lane is faster than a gather, however few of them are used.
const SPARSE_WINDOW_BYTES: u32 = 10;

#[derive(Clone, Debug)]
pub enum AccessKind {
    /// The lanes' addresses are this many bytes apart.
    Strided(i64),
    /// Generated code tests a prediction, and falls back on a gather or a scatter.
    Speculated(Prediction),
    Scattered,
}

#[derive(Clone, Debug)]
pub enum Prediction {
    /// The addresses are this many bytes apart.
    Stride(i64),
    /// The lanes load from a short window, in the same pattern in every SIMD group.
    Window(Window),
    /// Each aligned run of this many lanes accesses consecutive memory.
    Runs(u32),
    /// The address's only varying part is equal in all lanes. It is invariant in the loop, as `kind` is in
    /// `table[kind * n + i]`, so LLVM hoists the test.
    Uniform(Value),
}

impl AccessKind {
    /// The bytes between the lanes' addresses, whether proved or predicted.
    pub fn stride(&self) -> Option<i64> {
        match *self {
            Self::Strided(bytes) | Self::Speculated(Prediction::Stride(bytes)) => Some(bytes),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Prefetch {
    /// A load in a grid-stride loop moves by `increment * scale` bytes, and fetches for a later iteration.
    LaterIteration { increment: Value, scale: i64 },
    /// The access moves down the columns of an array, as `a[i * n + id]` does, so the next SIMD group needs the
    /// adjacent cache lines.
    NextSimdGroup,
    /// Each work-group loads windows from its own rows of records. It takes them in an order that the hardware
    /// prefetcher does not follow, so it fetches for the work-groups after it.
    LaterGroups,
}

/// The contiguous elements from which a row of lanes loads.
#[derive(Clone, Debug)]
pub struct Window {
    pub pattern: Pattern,
    /// The index in the window of each column's first element.
    pub starts: Vec<u32>,
    pub length: u32,
}

impl Window {
    /// Returns `None` if a gather would be faster.
    fn new(pattern: Pattern, group: &InterleaveGroup) -> Option<Self> {
        let distances = pattern.distances(group.element_bytes)?;
        let lowest = distances.iter().min()?;
        let starts: Vec<_> = distances.iter().map(|distance| (distance - lowest) as u32).collect();
        let window = Self { pattern, length: starts.iter().max()? + group.span(), starts };
        let is_short = window.length * group.element_bytes <= SPARSE_WINDOW_BYTES * distances.len() as u32;
        (window.is_dense(group) || is_short && group.element_bytes > 1).then_some(window)
    }

    /// Whether it is at most twice as long as the number of elements that the lanes load from it.
    pub fn is_dense(&self, group: &InterleaveGroup) -> bool {
        self.length as usize <= 2 * self.starts.len() * group.members.len()
    }
}

#[derive(Clone, Debug)]
pub struct InterleaveGroup {
    /// The access at which the whole group is emitted: its first load or its last store.
    pub leader: Value,
    /// The leader's address.
    pub address: Address,
    /// The group's accesses, from the lowest address to the highest.
    pub members: Vec<Member>,
    pub element_bytes: u32,
    pub kind: AccessKind,
    pub prefetch: Option<Prefetch>,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub instruction: Value,
    /// The distance in elements from the group's lowest member.
    pub slot: u32,
}

impl InterleaveGroup {
    pub fn is_scattered(&self) -> bool {
        matches!(self.kind, AccessKind::Scattered)
    }

    /// The leader's distance in elements from the lowest member.
    pub fn leader_slot(&self) -> u32 {
        self.members
            .iter()
            .find(|member| member.instruction == self.leader)
            .expect("the leader is a member")
            .slot
    }

    /// The bytes from the leader to a slot.
    pub fn offset_of(&self, slot: u32) -> i64 {
        (i64::from(slot) - i64::from(self.leader_slot())) * i64::from(self.element_bytes)
    }

    /// Most predictions of a stride fail only at an edge, but one that takes a factor for 1 may always fail.
    pub fn may_often_scatter(&self, plan: &Plan) -> bool {
        match self.kind {
            AccessKind::Strided(_) => false,
            AccessKind::Speculated(Prediction::Stride(_)) => accessed_address(self.leader)
                .is_some_and(|pointer| !matches!(plan.indices.of(pointer).lane, Step::Constant(_))),
            AccessKind::Speculated(_) | AccessKind::Scattered => true,
        }
    }

    /// The number of elements from the lowest member to the highest, inclusive.
    pub fn span(&self) -> u32 {
        self.members.iter().map(|member| member.slot + 1).max().unwrap_or(0)
    }
}

/// The interleave groups of one block. An access that is in none either needs no vector memory operation, or
/// has no vector form.
#[derive(Default)]
pub struct InterleaveGroups {
    /// An atomic is in no group, but its address is decomposed in the same way.
    pub atomic_addresses: FxHashMap<Value, Address>,
    pub all: Vec<InterleaveGroup>,
    index: FxHashMap<Value, usize>,
}

/// The key of the accesses that may be grouped: their addresses differ by a constant, and nothing between
/// them could observe a reordering.
#[derive(PartialEq, Eq, Hash)]
struct CandidateKey {
    base: Value,
    terms: Vec<Term>,
    element_bytes: u32,
    is_store: bool,
    epoch: usize,
}

/// Divides one address space's accesses into epochs, within which they may be reordered. Loads are hoisted to
/// their group's first, and may pass only other loads. Stores are sunk to their group's last, and may pass
/// only stores with the same base and terms.
#[derive(Default)]
struct EpochTracker {
    epoch: usize,
    open_stores: Option<StoreTarget>,
}

/// What a store writes, apart from a constant offset.
#[derive(Clone, PartialEq)]
struct StoreTarget {
    base: Value,
    terms: Vec<Term>,
    bits: u32,
}

/// An access that has yet to be put in a group.
#[derive(Clone)]
struct Candidate {
    instruction: Value,
    address: Address,
}

impl EpochTracker {
    fn record(&mut self, stores: &Option<StoreTarget>, is_load: bool) {
        if *stores != self.open_stores || (stores.is_none() && !is_load) {
            self.epoch += 1;
        }
        self.open_stores.clone_from(stores);
    }
}

/// An index for each address space that aliases no other, or `None` for a pointer that could be in any.
fn separate_space(pointer: Value) -> Option<usize> {
    [space::GLOBAL, space::LOCAL, space::CONSTANT].iter().position(|&it| it == pointer.ty().address_space())
}

impl InterleaveGroups {
    pub fn new(plan: &Plan, block: usize) -> Self {
        if plan.vf.lanes() == 1 {
            return Self::default();
        }
        let structure = plan.structure;
        let is_available = &|value| plan.has_operands(value, block);
        let splitter =
            &AddressSplitter { shapes: &plan.divergence.shapes, layout: structure.layout, is_available };
        let touches_memory = |&&it: &&Value| {
            let is_pure_call = Call::of(it) == Some(Call::Function) && Effect::of(it) == Effect::None;
            !is_speculable(it) && !is_pure_call && structure.private.accessed(it).is_none()
        };
        let mut candidate_sets: Vec<Vec<Candidate>> = Vec::new();
        let mut positions = FxHashMap::default();
        let mut trackers: [EpochTracker; 3] = Default::default();
        let mut groups = Self::default();
        for &access in structure.graph.body(block).iter().filter(touches_memory) {
            if access.is(Opcode::LLVMAtomicRMW) && !plan.shape(access.operand(0)).is_uniform() {
                groups.atomic_addresses.insert(access, splitter.split(access.operand(0)));
            }
            let is_store = access.is(Opcode::LLVMStore);
            let split = if is_vector_access(access, splitter) { accessed_address(access) } else { None };
            let address = split.map(|pointer| splitter.split(pointer));
            let stores = match &address {
                Some(address) if is_store => Some(StoreTarget {
                    base: address.base,
                    terms: address.terms.clone(),
                    bits: accessed_type(access).bits(),
                }),
                _ => None,
            };
            let own_space = if is_plain_access(access) {
                accessed_address(access).and_then(separate_space)
            } else {
                None
            };
            let affected = own_space.map_or(0..trackers.len(), |n| n..n + 1);
            let is_load = !is_store && is_plain_access(access);
            trackers[affected.clone()].iter_mut().for_each(|tracker| tracker.record(&stores, is_load));
            let epoch = trackers[affected].iter().map(|tracker| tracker.epoch).sum();
            if let Some(address) = address {
                let base = address.base;
                let terms = address.terms.clone();
                let element_bytes = accessed_type(access).bits() / 8;
                let position = *positions
                    .entry(CandidateKey { base, terms, element_bytes, is_store, epoch })
                    .or_insert(candidate_sets.len());
                candidate_sets.resize(candidate_sets.len().max(position + 1), Vec::new());
                candidate_sets[position].push(Candidate { instruction: access, address });
            }
        }
        candidate_sets.iter().for_each(|candidates| groups.add_candidates(candidates, plan));
        groups
    }

    pub fn of(&self, access: Value) -> Option<&InterleaveGroup> {
        self.index.get(&access).map(|&n| &self.all[n])
    }

    fn add_candidates(&mut self, candidates: &[Candidate], plan: &Plan) {
        let passes = plan.structure.passes;
        let Candidate { instruction: first, address } = &candidates[0];
        let is_store = first.is(Opcode::LLVMStore);
        let element = i64::from(accessed_type(*first).bits() / 8);
        let pointer = accessed_address(*first).expect("an access has an address");
        let kind =
            plan.shape(pointer).stride.map_or_else(|| classify(pointer, address, plan), AccessKind::Strided);
        let may_be_patterned =
            matches!(kind, AccessKind::Scattered) && !is_store && passes.has(Pass::SpeculatePattern);
        let pattern = may_be_patterned
            .then(|| Pattern::of(address, &plan.divergence.shapes, &plan.indices, plan.vf.columns))
            .flatten();
        let pitch = kind
            .stride()
            .filter(|bytes| bytes % element == 0)
            .map_or(MAX_SPAN, |bytes| (bytes / element).abs());
        let mut sorted: Vec<usize> = (0..candidates.len()).collect();
        sorted.sort_by_key(|&n| candidates[n].address.constant);
        // This is the upward distance from one address to the other. Addresses wrap, so the lowest follows
        // the highest.
        let distance =
            |a: usize, b: usize| candidates[b].address.constant.wrapping_sub(candidates[a].address.constant);
        let mut neighbours = sorted.iter().zip(sorted.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        // Stores that overlap must keep their order.
        let overlaps = is_store && neighbours.any(|(&a, &b)| (0..element).contains(&distance(a, b)));
        let max_distance =
            if overlaps || !passes.has(Pass::GroupAccesses) { 0 } else { pitch.min(MAX_SPAN) * element };
        let may_have_runs =
            matches!(kind, AccessKind::Scattered) && pattern.is_none() && candidates.len() > 1;
        let has_own_runs = may_have_runs && runs_of(address, element, plan).is_some();
        let mut rest = sorted.as_slice();
        while let [lowest, later @ ..] = rest {
            let belongs = |&&n: &&usize| {
                (0..max_distance).contains(&distance(*lowest, n)) && distance(*lowest, n) % element == 0
            };
            // Runs of lanes leave no room for other members, and are much cheaper than a gather of them all.
            let count = if has_own_runs { 1 } else { 1 + later.iter().take_while(belongs).count() };
            let (chosen, others) = rest.split_at(count);
            let leader = *if is_store { chosen.iter().max() } else { chosen.iter().min() }
                .expect("an interleave group has a member");
            let members: Vec<_> = chosen
                .iter()
                .map(|&n| Member {
                    instruction: candidates[n].instruction,
                    slot: (distance(*lowest, n) / element) as u32,
                })
                .collect();
            let is_dense =
                |bytes: i64| bytes % element == 0 && pitch <= MAX_SPAN && pitch <= 4 * members.len() as i64;
            let is_scattered =
                kind.stride().is_some_and(|bytes| !is_dense(bytes) || (bytes == 0 && is_store));
            let kind = if is_scattered { AccessKind::Scattered } else { kind.clone() };
            self.index.extend(members.iter().map(|member| (member.instruction, self.all.len())));
            let Candidate { instruction: leader, address } = candidates[leader].clone();
            let mut group = InterleaveGroup {
                leader,
                address,
                members,
                element_bytes: element as u32,
                kind,
                prefetch: None,
            };
            let (window, runs) = (pattern.clone().and_then(|it| Window::new(it, &group)), runs(&group, plan));
            if let Some(window) = window.filter(|it| it.is_dense(&group) || runs.is_none()) {
                group.kind = AccessKind::Speculated(Prediction::Window(window));
            } else if let Some(length) = runs {
                group.kind = AccessKind::Speculated(Prediction::Runs(length));
            } else if group.is_scattered()
                && !is_store
                && let Some(part) = invariant_varying_part(&group, plan)
            {
                group.kind = AccessKind::Speculated(Prediction::Uniform(part));
            }
            self.all.push(group);
            rest = others;
        }
    }
}

fn is_vector_access(access: Value, splitter: &AddressSplitter) -> bool {
    is_plain_access(access)
        && accessed_type(access).is_scalar()
        && [8, 16, 32, 64].contains(&accessed_type(access).bits())
        && accessed_address(access).is_some_and(|pointer| !splitter.shapes.of(pointer).is_row_uniform())
}

#[deny(clippy::arithmetic_side_effects)]
fn classify(pointer: Value, address: &Address, plan: &Plan) -> AccessKind {
    let shapes = &plan.divergence.shapes;
    let total = |of_term: &dyn Fn(&Term) -> Option<i64>| {
        let scaled = |term: &Term| Some(Exact::from(of_term(term)?) * term.scale);
        let of_terms = address.terms.iter().map(scaled).sum::<Option<Exact>>()?;
        checked_stride(of_terms + shapes.of(address.base).stride?)
    };
    let proved = |term: &Term| {
        let shape = shapes.of(term.value);
        if shape.survives_extension(term.signed) { shape.stride } else { None }
    };
    let predicted = |term: &Term| {
        plan.indices.of(term.value).lane.likely().filter(|stride| stride.unsigned_abs() < 1 << 20)
    };
    match (total(&proved), total(&predicted)) {
        (Some(bytes), _) => AccessKind::Strided(bytes),
        (None, Some(bytes))
            if plan.indices.of(pointer).lane != Step::Far
                && plan.structure.passes.has(Pass::SpeculateStride) =>
        {
            AccessKind::Speculated(Prediction::Stride(bytes))
        }
        (None, _) => AccessKind::Scattered,
    }
}

/// The length of the runs in which a gather or a scatter can be made, if that is worth a test.
fn runs(group: &InterleaveGroup, plan: &Plan) -> Option<u32> {
    let span = group.span();
    let is_dense = group.members.iter().map(|it| it.slot).eq(0..span) && span.is_power_of_two();
    let has_stride = accessed_address(group.leader).is_some_and(|it| plan.shape(it).stride.is_some());
    if !group.is_scattered() || !is_dense || has_stride {
        return None;
    }
    runs_of(&group.address, (span * group.element_bytes).into(), plan)
}

fn runs_of(address: &Address, bytes: i64, plan: &Plan) -> Option<u32> {
    const SHORTEST: u32 = 4;
    let length = run_length(address, bytes, &plan.divergence.shapes, &plan.indices, plan.vf.columns);
    length.filter(|&it| it >= SHORTEST && plan.structure.passes.has(Pass::SpeculateRuns))
}

/// The only non-uniform part of an address, if it depends on loaded data, is invariant in the loop, and all lanes
/// leave that loop together.
fn invariant_varying_part(group: &InterleaveGroup, plan: &Plan) -> Option<Value> {
    let graph = &plan.structure.graph;
    let address = &group.address;
    let enclosing = graph.loop_of[graph.block_of(group.leader)]?;
    let mut parts = address
        .terms
        .iter()
        .map(|term| term.value)
        .chain([address.base])
        .filter(|&it| !plan.shape(it).is_uniform());
    let part = parts.next().filter(|_| parts.next().is_none())?;
    let is_invariant =
        !graph.is_inside(part, enclosing) && !plan.divergence.waiting_exits.contains_key(&enclosing.header);
    let is_loaded = plan.indices.of(part).sources.varying_load;
    (is_invariant && is_loaded && plan.structure.passes.has(Pass::SpeculateUniform)).then_some(part)
}
