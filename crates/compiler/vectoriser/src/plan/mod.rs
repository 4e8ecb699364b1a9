//! A plan holds the facts and all decisions from which a function is emitted at one vectorisation factor.

mod calls;
pub mod choice;
mod code_size;
pub mod cost;
pub mod interleave;
mod latency;
pub mod locality;

use keel_abi::passes::Pass;
use keel_llvm::{AtomicOp, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::interleave::InterleaveGroups;
use self::locality::Traffic;
use crate::analysis::divergence::{Divergence, Scope};
use crate::analysis::exits::Exits;
use crate::analysis::graph::Loop;
use crate::analysis::indices::Indices;
use crate::analysis::live_across::SpillKind;
use crate::analysis::objects::is_local;
use crate::analysis::regions::{Entry, SuspensionPoints};
use crate::analysis::shape::Shape;
use crate::analysis::structure::{Schedule, Structure};
use crate::instruction::Call;
use crate::vector_factor::VectorFactor;

pub struct Plan<'a> {
    pub structure: &'a Structure,
    pub vf: VectorFactor,
    pub divergence: Divergence,
    pub indices: Indices,
    pub exits: Exits,
    /// The loads and stores of each block.
    pub accesses: Vec<InterleaveGroups>,
    /// For each block, whether its emulated gathers and scatters are calls.
    pub shares_scattered: Vec<bool>,
    /// Only a kernel has any.
    pub traffic: Traffic,
    /// The index in the kernel's `forms` of what each call calls. A call that is missing calls the scalar function.
    pub calls: FxHashMap<Value, usize>,
    /// For a kernel, the vector forms of all its functions. Each comes before those that it calls.
    pub forms: Vec<Plan<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(kernel: &'a Structure, vf: VectorFactor) -> Self {
        let mut plan = Self::of_function(kernel, vf, &[]);
        plan.traffic = Traffic::new(&plan);
        calls::add_forms(&mut plan);
        plan
    }

    fn of_function(structure: &'a Structure, vf: VectorFactor, parameters: &[Shape]) -> Self {
        let Structure { layout, graph, regions, schedule, live_across, private, .. } = structure;
        let is_mixed = |value: &Value| *schedule == Schedule::Independent && live_across.is_stored(*value);
        let mut mixed: FxHashSet<Value> = live_across.values.iter().copied().filter(is_mixed).collect();
        mixed.extend(regions.entry.iter().filter_map(|entry| match entry {
            Some(Entry::Collective(call) | Entry::Masked(call)) => Some(*call),
            _ => None,
        }));
        let divergence = Divergence::new(
            graph,
            regions,
            *layout,
            Scope::SimdGroup { vf, private, mixed: &mixed, parameters },
        );
        let exits = match structure.suspension_points {
            SuspensionPoints::Barriers => {
                Exits::new(graph, regions, &divergence, *schedule == Schedule::Independent)
            }
            SuspensionPoints::None | SuspensionPoints::All => Exits::default(),
        };
        let mut plan = Self {
            structure,
            vf,
            indices: Indices::new(graph, &divergence.shapes, *layout),
            divergence,
            exits,
            accesses: Vec::new(),
            shares_scattered: Vec::new(),
            traffic: Traffic::default(),
            calls: FxHashMap::default(),
            forms: Vec::new(),
        };
        let mut accesses: Vec<_> =
            (0..graph.len()).map(|block| InterleaveGroups::new(&plan, block)).collect();
        for group in accesses.iter_mut().flat_map(|block| &mut block.all) {
            group.prefetch = locality::prefetch_for(group, &plan);
        }
        plan.accesses = accesses;
        plan.shares_scattered = code_size::blocks_that_share(&plan);
        plan
    }

    pub fn shape(&self, value: Value) -> Shape {
        self.divergence.shapes.of(value)
    }

    pub fn region_of(&self, instruction: Value) -> usize {
        self.structure.regions.of_block[self.structure.graph.block_of(instruction)]
    }

    /// Whether generated code has a value in a block that it dominates, although the kernel may not use it there.
    pub fn has_value(&self, value: Value, block: usize) -> bool {
        !value.is_instruction()
            || self.region_of(value) == self.structure.regions.of_block[block]
            || self.structure.live_across.spill_kind(value).is_some()
    }

    /// The same for an instruction's operands.
    fn has_operands(&self, value: Value, block: usize) -> bool {
        let Structure { regions, live_across, coalesced_slots, .. } = self.structure;
        // A phi's coalesced slot may already hold its next value.
        let reads_slot =
            || value.operands().any(|it| it.is_phi() && coalesced_slots.values().any(|&old| old == it));
        (self.region_of(value) == regions.of_block[block] && !reads_slot())
            || live_across.spill_kind(value) == Some(SpillKind::Rematerialised)
    }

    /// Whether an instruction is an atomic whose lanes are combined, since they may collide or be neighbours.
    pub fn combines_collisions(&self, atomic: Value) -> bool {
        use AtomicOp::*;
        if !atomic.is(Opcode::LLVMAtomicRMW) {
            return false;
        }
        let may_collide = !is_local(atomic.operand(0))
            && self.shape(atomic.operand(0)).stride.is_none_or(|stride| stride == 0);
        (may_collide || self.widens_exchange(atomic))
            && self.structure.passes.has(Pass::CombineAtomics)
            && match atomic.atomic_op() {
                LLVMAtomicRMWBinOpFAdd => atomic.ty().is_scalar(),
                // A minimum or a maximum seldom changes memory, and then takes no lock.
                LLVMAtomicRMWBinOpAdd
                | LLVMAtomicRMWBinOpSub
                | LLVMAtomicRMWBinOpAnd
                | LLVMAtomicRMWBinOpOr
                | LLVMAtomicRMWBinOpXor => !atomic.is_used(),
                _ => false,
            }
    }

    /// Whether an instruction needs a compare-and-swap, and its lanes probably update consecutive elements.
    pub fn widens_exchange(&self, atomic: Value) -> bool {
        let pointer = match Call::of(atomic) {
            Some(Call::Update) => atomic.operand(1),
            None if atomic.is(Opcode::LLVMAtomicRMW)
                && atomic.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpFAdd =>
            {
                atomic.operand(0)
            }
            _ => return false,
        };
        let ty = atomic.ty();
        self.structure.passes.has(Pass::WidenAtomics)
            && self.vf.columns > 1
            && !is_local(pointer)
            && (ty.is_int() || ty.is_float())
            && matches!(ty.bits(), 32 | 64)
            && self.indices.of(pointer).lane.likely() == Some((ty.bits() / 8).into())
    }

    /// Whether neighbouring work-items leave a loop in nearly the same iteration, as when they stride through
    /// an array.
    pub fn has_even_trip_counts(&self, the_loop: Loop) -> bool {
        self.structure.graph.exit_conditions(the_loop).filter(|&it| self.shape(it).is_varying()).all(|it| {
            it.is(Opcode::LLVMICmp) && it.operands().all(|operand| !self.shape(operand).is_varying())
        })
    }
}
