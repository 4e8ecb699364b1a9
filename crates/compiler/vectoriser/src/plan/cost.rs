//! The cost model, which estimates the cycles that a plan takes for each work-item.
//!
//! Each loop level is bound by throughput or by the latency of its dependency chains. Wider SIMD groups hide
//! latency, until their values no longer fit in registers.

use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Plan;
use super::interleave::{AccessKind, InterleaveGroup, InterleaveGroups, Prediction};
use super::latency::{is_slow_arithmetic, latency, recurrence};
use super::locality::{LARGE_STRIDE, LINE_BYTES, fills_lines};
use crate::analysis::bounds::RowBound;
use crate::analysis::graph::Loop;
use crate::analysis::live_across::SpillKind;
use crate::analysis::objects::is_global;
use crate::analysis::transfer::value_operands;
use crate::instruction::{
    Call, accessed_address, accessed_type, is_division, is_plain_access, is_speculable,
};
use crate::machine::Machine;
use crate::vector_factor::Geometry;

/// The trip count that is assumed for every loop.
const ASSUMED_TRIP_COUNT: f64 = 16.0;
/// The name of a loop hint, whose value scales the assumed trip count as a percentage.
pub const TRIP_COUNT_PERCENT: &str = "keel.share";
/// The cycles that it takes to fetch a cache line.
const LINE_CYCLES: f64 = 6.0;
/// The slowdown when a streaming kernel accesses several rows at once, which the hardware prefetcher follows
/// less well.
const MULTI_ROW_PENALTY: f64 = 1.5;
/// The slowdown of SIMD groups of more than four vectors, whose code strains the processor's front end.
const WIDE_PENALTY: f64 = 1.15;
/// The mean cycles of a data-dependent branch, which is often mispredicted.
const MISPREDICTION: f64 = 6.0;
/// The out-of-order window: the cycles of work over which a processor overlaps independent iterations.
const OUT_OF_ORDER_CYCLES: f64 = 40.0;
/// [`Machine::exposed_share`] for scalar code.
const EXPOSED_SHARE: f64 = 0.7;
/// The fraction of an iteration's work that cannot overlap the wait for its mask.
const SERIAL_SHARE: f64 = 0.75;
/// The registers that an iteration needs for temporaries, in addition to the loop-carried values.
const WORKING_REGISTERS: f64 = 4.0;
/// The cycles for each missing register. A spilled loop-carried value is loaded and stored in every
/// iteration, and LLVM spills more than it must.
const CARRIED_SPILL_CYCLES: f64 = 3.0;
/// Beyond this many vector instructions, compile time outweighs the gain from SIMD groups of several vectors.
const SIZE_LIMIT: f64 = 12_000.0;

/// The cycles of a call, apart from those for its vector arguments.
const CALL_CYCLES: f64 = 8.0;

/// What limits the speed of a plan, or rules it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Throughput,
    Recurrence,
    Latency,
    Memory,
    MaskRegisters,
    CodeSize,
}

impl Bound {
    pub fn description(self) -> &'static str {
        match self {
            Self::Throughput => "bound by throughput",
            Self::Recurrence => "bound by a loop-carried dependency",
            Self::Latency => "bound by the latency of a long dependency chain",
            Self::Memory => "bound by memory",
            Self::MaskRegisters => "the masks of a divergent loop would not stay in registers",
            Self::CodeSize => "the code would take too long to compile",
        }
    }
}

pub struct Cost {
    /// The cycles in each region, indexed by the region's first block.
    pub by_region: Vec<f64>,
    /// That of the costliest loop level.
    pub bound: Bound,
}

impl Cost {
    /// For each work-item of a kernel.
    pub fn new(plan: &Plan, geometry: Geometry, machine: Machine) -> Self {
        let vf = plan.vf;
        let ruled_out = |bound| Self { by_region: vec![f64::INFINITY; plan.structure.graph.len()], bound };
        let is_wide = vf.lanes() * 32 > machine.vector_bits;
        let is_very_wide = vf.lanes() * 32 > 4 * machine.vector_bits;
        let plans = || plan.forms.iter().chain([plan]);
        if is_very_wide && plans().any(|it| !it.divergence.waiting_exits.is_empty()) {
            return ruled_out(Bound::MaskRegisters);
        }
        if is_wide && plans().map(|it| Estimate::new(it, machine, &[]).size()).sum::<f64>() > SIZE_LIMIT {
            return ruled_out(Bound::CodeSize);
        }
        let mut form_cycles = vec![0.0; plan.forms.len()];
        for (index, form) in plan.forms.iter().enumerate().rev() {
            form_cycles[index] = Estimate::new(form, machine, &form_cycles).per_simd_group().by_region[0];
        }
        let mut cost = Estimate::new(plan, machine, &form_cycles).per_simd_group();
        for (region, cycles) in cost.by_region.iter_mut().enumerate() {
            *cycles *= simd_groups_per_item(plan, region, geometry);
        }
        let streams = plan.traffic.is_streaming;
        let least =
            if streams && is_wide { plan.traffic.item_bytes as f64 * machine.byte_cycles } else { 0.0 };
        // A streaming kernel has only one region.
        if least > cost.by_region[0] {
            (cost.by_region[0], cost.bound) = (least, Bound::Memory);
        }
        let streams_several_rows = streams && vf.rows > 1 && vf.columns * 32 >= machine.vector_bits;
        let factor = if streams_several_rows { MULTI_ROW_PENALTY } else { 1.0 }
            * if is_very_wide { WIDE_PENALTY } else { 1.0 };
        cost.by_region.iter_mut().for_each(|cycles| *cycles *= factor);
        cost
    }
}

fn simd_groups_per_item(plan: &Plan, region: usize, geometry: Geometry) -> f64 {
    let vf = plan.vf;
    // A work-group of unknown size is assumed to have short rows.
    let extents = geometry.extents().unwrap_or([24, 1, 1]);
    let along = extents[vf.axes[0]];
    let down = extents[vf.axes[1]];
    let simd_groups = |items: u32| f64::from(items.div_ceil(vf.columns));
    let across = match plan.structure.bounds.get(&region).filter(|it| it.axis == vf.axes[0]) {
        Some(&RowBound { items: Some(items), .. }) => simd_groups(items.clamp(1, along.into()) as u32),
        // The active part of a row is often very short, as in a tree reduction.
        Some(_) => {
            [0, 2, 4, 6].map(|halvings| simd_groups(along.div_ceil(1 << halvings))).iter().sum::<f64>() / 4.0
        }
        None => simd_groups(along),
    };
    across * f64::from(down.div_ceil(vf.rows)) / f64::from(along * down)
}

struct Estimate<'a> {
    plan: &'a Plan<'a>,
    machine: Machine,
    /// The headers of the loops whose trip counts differ widely between neighbouring work-items.
    divergent: FxHashSet<usize>,
    /// The headers of the loops that a lane repeats if its atomic has collided with another lane's.
    contended: FxHashSet<usize>,
    /// The cycles of each of the kernel's vector forms.
    form_cycles: &'a [f64],
}

/// The code of one loop without the loops inside it, or of one region without its loops.
#[derive(Default)]
struct LoopLevel {
    weight: f64,
    throughput: f64,
    /// The latency of the critical path, and that of the longest loop-carried recurrence.
    chain: f64,
    recurrence: f64,
}

struct Ready {
    /// The first block of the value's loop level.
    level: usize,
    /// The cycles from the start of that level.
    cycle: f64,
}

impl<'a> Estimate<'a> {
    fn new(plan: &'a Plan<'a>, machine: Machine, form_cycles: &'a [f64]) -> Self {
        let graph = &plan.structure.graph;
        let depends_on_data = |it| graph.exit_conditions(it).any(|test| plan.indices.of(test).sources.data);
        let mut loops = graph.loops();
        loops.retain(|&it| {
            plan.divergence.waiting_exits.contains_key(&it.header)
                && !plan.has_even_trip_counts(it)
                && depends_on_data(it)
        });
        let collides = |it: Value| {
            matches!(it.opcode(), Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg))
                && it.is_used()
                && plan.shape(it.operand(0)).stride.is_none_or(|_| {
                    it.is(Opcode::LLVMAtomicCmpXchg) && plan.shape(it.operand(0)).is_row_uniform()
                })
        };
        let is_contended = |it: &&Loop| {
            it.blocks()
                .filter(|&block| graph.loop_of[block] == Some(**it))
                .any(|block| graph.body(block).iter().any(|&it| collides(it)))
        };
        let contended = loops.iter().filter(is_contended).map(|it| it.header).collect();
        Self { plan, machine, divergent: loops.iter().map(|it| it.header).collect(), contended, form_cycles }
    }

    /// The number of vector instructions.
    fn size(&self) -> f64 {
        self.plan.structure.graph.instructions.iter().flatten().map(|&it| self.registers(it)).sum()
    }

    fn per_simd_group(&self) -> Cost {
        let structure = self.plan.structure;
        let graph = &structure.graph;
        let mut levels: Vec<LoopLevel> = (0..graph.len()).map(|_| LoopLevel::default()).collect();
        // When each value is ready.
        let mut ready: FxHashMap<Value, Ready> = FxHashMap::default();
        let mut gathers = FxHashSet::default();
        let likelihoods = &graph.likelihood;

        for (block, pressure) in self.register_pressure().into_iter().enumerate() {
            let own_loop = graph.loop_of[block].filter(|it| structure.regions.entry[it.header].is_none());
            let key = own_loop.map_or(structure.regions.of_block[block], |it| it.header);
            let level = &mut levels[key];
            let groups = &self.plan.accesses[block];
            // A block that is rare within its level is discounted here. A rare level is discounted through
            // its weight.
            let likelihood = likelihoods[block] / likelihoods[key];
            level.weight = level.weight.max(self.weight(graph.loop_of[block]) * likelihoods[key]);
            let scattered = groups.all.iter().filter(|group| group.is_scattered());
            gathers.extend(scattered.flat_map(|group| &group.members).map(|member| member.instruction));
            // The least used values are spilled first, and reloads run on execution units of their own.
            let spilled = (1.0 - f64::from(self.machine.vector_registers) / pressure).max(0.0).powi(2);
            for &instruction in &graph.instructions[block] {
                let registers = self.registers(instruction);
                let cycles = self.throughput(instruction, groups) + registers * spilled * 1.3;
                let lines = match own_loop {
                    // Inactive lanes fetch nothing.
                    Some(enclosing) => {
                        self.wasted_lines(instruction, enclosing, groups) / self.divergence_factor(enclosing)
                    }
                    None => self.lines_read_for_writing(instruction, groups),
                };
                level.throughput += (cycles + lines * LINE_CYCLES) * likelihood;
                let inputs =
                    instruction.operands().filter_map(|it| ready.get(&it)).filter(|it| it.level == key);
                let end = inputs.fold(0.0, |start, it| it.cycle.max(start))
                    + latency(instruction, &gathers) * likelihood;
                ready.insert(instruction, Ready { level: key, cycle: end });
                level.chain = level.chain.max(end);
            }
            if let Some(the_loop) = own_loop.filter(|it| it.latch == block) {
                // The exit of a data-dependent loop is mispredicted.
                level.throughput += if self.is_divergent(the_loop) { 3.0 } else { 0.0 };
                level.throughput += self.lacking_registers(the_loop) * CARRIED_SPILL_CYCLES;
                level.recurrence = recurrence(graph, the_loop, &|it| {
                    latency(it, &gathers) * likelihoods[graph.block_of(it)] / likelihoods[key]
                });
                if self.is_divergent(the_loop)
                    && gathers.iter().any(|&it| the_loop.contains(graph.block_of(it)))
                {
                    // A gather waits for its mask, and hence for the exit tests of the previous iteration.
                    let leaves = |&it: &usize| graph.successors[it].iter().any(|&to| !the_loop.contains(to));
                    let tests =
                        the_loop.blocks().filter(leaves).filter_map(|it| graph.instructions[it].last());
                    let known = tests.filter_map(|it| ready.get(it)).filter(|it| it.level == key);
                    let waits = known.map(|it| it.cycle + SERIAL_SHARE * level.throughput);
                    level.recurrence = waits.fold(level.recurrence, f64::max);
                }
            }
        }
        let share = if self.plan.vf.lanes() == 1 { EXPOSED_SHARE } else { self.machine.exposed_share };
        let cycles = |level: &LoopLevel| {
            let exposed = level.chain * (level.throughput / OUT_OF_ORDER_CYCLES).min(1.0).sqrt() * share;
            let terms = [
                (exposed, Bound::Latency),
                (level.recurrence, Bound::Recurrence),
                (level.throughput, Bound::Throughput),
            ];
            terms.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are terms")
        };
        let mut cost = Cost { by_region: vec![0.0; graph.len()], bound: Bound::Throughput };
        let mut most = 0.0;
        for (level, &region) in levels.iter().zip(&structure.regions.of_block) {
            let (cycles, bound) = cycles(level);
            cost.by_region[region] += level.weight * cycles;
            if level.weight * cycles > most {
                (most, cost.bound) = (level.weight * cycles, bound);
            }
        }
        cost
    }

    fn weight(&self, innermost: Option<Loop>) -> f64 {
        let graph = &self.plan.structure.graph;
        let loops = std::iter::successors(innermost, |&inner| graph.outer(inner)).take(6);

        loops
            .map(|it| {
                let share = graph.instructions[it.latch]
                    .last()
                    .and_then(|end| end.loop_hint(TRIP_COUNT_PERCENT)?.as_u64());

                ASSUMED_TRIP_COUNT * share.unwrap_or(100) as f64 / 100.0 * self.divergence_factor(it)
            })
            .product()
    }

    fn lacking_registers(&self, the_loop: Loop) -> f64 {
        let carried: f64 = self.plan.structure.graph.phis(the_loop.header).map(|it| self.registers(it)).sum();
        (carried + WORKING_REGISTERS - f64::from(self.machine.vector_registers)).max(0.0)
    }

    /// The factor by which divergence lengthens a loop, since a SIMD group runs it until the last lane has
    /// left.
    fn divergence_factor(&self, the_loop: Loop) -> f64 {
        let lanes = f64::from(self.plan.vf.lanes());
        if self.contended.contains(&the_loop.header) {
            1.0 + 0.5 * lanes
        } else if self.is_divergent(the_loop) {
            // A lane that stays long in a loop tends to stay long in those inside it too.
            let graph = &self.plan.structure.graph;
            let mut outer = std::iter::successors(graph.outer(the_loop), |&it| graph.outer(it));
            (1.0 + 0.3 * lanes.log2()).powf(if outer.any(|it| self.is_divergent(it)) { 0.5 } else { 1.0 })
        } else {
            1.0
        }
    }

    fn is_divergent(&self, the_loop: Loop) -> bool {
        self.divergent.contains(&the_loop.header)
    }

    /// The cache lines' worth of bytes that an access fetches but does not use, if the next iteration
    /// accesses other lines.
    fn wasted_lines(&self, access: Value, enclosing: Loop, groups: &InterleaveGroups) -> f64 {
        let address = accessed_address(access).filter(|&it| is_plain_access(access) && is_global(it));
        let step = |it| self.plan.indices.per_iteration(&self.plan.structure.graph, enclosing, it);
        if !address.is_some_and(|it| step(it).is_at_least(LARGE_STRIDE)) {
            return 0.0;
        }
        let unused = |bytes: f64| (1.0 - bytes / f64::from(LINE_BYTES)).max(0.0);
        let rows = self.rows(address.is_some_and(|it| self.plan.shape(it).by_row));
        let bytes = self.plan.structure.layout.size(accessed_type(access)) as f64;
        match groups.of(access) {
            Some(group) if group.leader != access => 0.0,
            Some(group) if group.is_scattered() => rows * self.lanes(false),
            Some(group) => rows * unused(bytes * group.members.len() as f64 * self.lanes(false)),
            None => rows * unused(bytes),
        }
    }

    /// The cache lines that a store must read first. Only a store of whole lines avoids that.
    fn lines_read_for_writing(&self, access: Value, groups: &InterleaveGroups) -> f64 {
        let is_store = access.is(Opcode::LLVMStore) && accessed_address(access).is_some_and(is_global);
        if !is_store || groups.of(access).is_some_and(|group| fills_lines(group, self.plan.vf.columns)) {
            return 0.0;
        }
        self.lanes(true) * self.plan.structure.layout.size(accessed_type(access)) as f64
            / f64::from(LINE_BYTES)
    }

    fn lanes(&self, by_row: bool) -> f64 {
        f64::from(self.plan.vf.columns * if by_row { self.plan.vf.rows } else { 1 })
    }

    fn rows(&self, by_row: bool) -> f64 {
        self.lanes(by_row) / self.lanes(false)
    }

    fn vectors(&self, lanes: f64, bits: u32) -> f64 {
        (lanes * f64::from(bits) / f64::from(self.machine.vector_bits)).ceil()
    }

    /// The vector registers that a value fills.
    fn registers(&self, value: Value) -> f64 {
        let ty = value.ty();
        let shape = self.plan.shape(value);
        if ty.is_vector() && self.plan.vf.lanes() == 1 {
            self.vectors(ty.count() as f64, ty.bits())
        } else if shape.is_varying() {
            let bits = if ty.is_scalar() && ty.bits() > 1 { ty.bits() } else { 32 };
            self.vectors(self.lanes(shape.by_row), bits)
        } else {
            0.0
        }
    }

    fn throughput(&self, instruction: Value, groups: &InterleaveGroups) -> f64 {
        let plan = self.plan;
        let shape = self.plan.shape(instruction);
        let every_lane = f64::from(plan.vf.lanes());
        let registers = self.registers(instruction);
        let spill_cycles = match plan.structure.live_across.spill_kind(instruction) {
            Some(SpillKind::Spilled) => 1.5 * registers.max(1.0),
            _ => 0.0,
        };
        let is_slow = is_slow_arithmetic(instruction);
        let own = if let Some(group) = groups.of(instruction) {
            if group.leader == instruction { self.group_cycles(group) } else { 0.0 }
        } else if plan.structure.private.accessed(instruction).is_some() {
            let is_uniform = accessed_address(instruction).is_some_and(|it| plan.shape(it).is_uniform());
            if is_uniform { self.vectors(every_lane, 32) } else { every_lane * 1.5 }
        } else if is_plain_access(instruction) {
            // A row-uniform value is broadcast as part of its load.
            self.rows(shape.by_row) * if instruction.is(Opcode::LLVMStore) { 1.0 } else { 0.5 }
        } else if instruction.is_phi()
            || Call::of(instruction).is_some_and(|call| matches!(call, Call::Input(_)) || call.is_marker())
        {
            0.0
        } else if let Some(&form) = plan.calls.get(&instruction) {
            let arguments: f64 = instruction.arguments().into_iter().map(|it| self.registers(it)).sum();
            self.form_cycles[form] + CALL_CYCLES + arguments + registers
        } else if Call::of(instruction) == Some(Call::Function) {
            // The scalar function is called once.
            let callee = instruction.called_value();
            CALL_CYCLES + 0.4 * callee.instructions().len() as f64
        } else if let Some(condition) = instruction.condition() {
            let graph = &plan.structure.graph;
            let loop_of = |it| graph.loop_of[graph.block_of(it)];
            let is_unpredictable = || {
                plan.indices.of(condition).sources.fresh_load && loop_of(condition) == loop_of(instruction)
            };
            match plan.shape(condition).is_uniform() {
                _ if every_lane == 1.0 && is_unpredictable() => MISPREDICTION,
                true => 0.5,
                false => 1.0 + self.vectors(every_lane, 32),
            }
        } else if instruction.is(Opcode::LLVMGetElementPtr) || instruction.is(Opcode::LLVMBr) {
            0.1
        } else if shape.is_varying() && (is_speculable(instruction) || is_division(instruction)) {
            let per_row = value_operands(instruction)
                .into_iter()
                .map(|it| plan.shape(it))
                .filter(|it| it.by_row && !it.is_varying());
            let broadcasts = if self.lanes(false) * 32.0 < f64::from(self.machine.vector_bits) {
                per_row.count() as f64 * 0.2
            } else {
                0.0
            };
            if is_slow {
                self.lanes(shape.by_row) * self.machine.division_cycles
            } else {
                registers * (self.machine.operation_cycles + broadcasts)
            }
        } else if is_speculable(instruction) || is_division(instruction) {
            self.rows(shape.by_row)
                * registers.max(1.0)
                * if is_slow {
                    4.0
                } else if instruction.ty().element().is_float() {
                    0.5
                } else {
                    0.3
                }
        } else if accessed_address(instruction).is_some() || instruction.is_call() {
            every_lane * if every_lane > 1.0 { 3.0 } else { 2.0 }
        } else {
            0.0
        };
        own + spill_cycles
    }

    fn group_cycles(&self, group: &InterleaveGroup) -> f64 {
        let is_store = group.leader.is(Opcode::LLVMStore);
        let by_row = is_store || self.plan.shape(group.leader).by_row;
        let lanes = self.lanes(by_row);
        let members = group.members.len() as f64;
        // Speculation costs a run-time test, and sometimes fails.
        let guard_cycles = if matches!(group.kind, AccessKind::Strided(_)) { 0.0 } else { 1.0 + 0.1 * lanes };
        let is_native = group.element_bytes >= 4 && self.machine.gathers && !is_store;
        let each = if is_native { 1.0 } else { 0.5 + 2.2 * self.machine.operation_cycles };
        let scattered = lanes * (each + 0.4 * (members - 1.0));
        match group.kind {
            AccessKind::Scattered => scattered,
            // The lanes are taken to agree half of the time.
            AccessKind::Speculated(Prediction::Uniform(_)) => (scattered + members) / 2.0,
            AccessKind::Speculated(Prediction::Runs(length)) => {
                let vectors = members * self.vectors(lanes, 8 * group.element_bytes);
                2.0 * lanes / f64::from(length) + members * vectors + guard_cycles
            }
            AccessKind::Speculated(Prediction::Window(ref window)) => {
                let moves = self.vectors(window.length.into(), 8 * group.element_bytes);
                let shuffles = members * self.vectors(lanes, 8 * group.element_bytes) * moves.min(2.0);
                self.rows(by_row) * moves * 0.6 + shuffles + guard_cycles
            }
            AccessKind::Strided(stride) | AccessKind::Speculated(Prediction::Stride(stride)) => {
                let pitch = (stride.unsigned_abs() / u64::from(group.element_bytes)).max(1) as f64;
                let moves =
                    self.rows(by_row) * self.vectors(self.lanes(false) * pitch, 8 * group.element_bytes);
                let shuffles = members * self.vectors(lanes, 8 * group.element_bytes) * (pitch - 1.0);
                moves * if is_store { 1.0 } else { 0.6 } + shuffles + guard_cycles
            }
        }
    }

    /// The most vector registers that are live at once in each block.
    fn register_pressure(&self) -> Vec<f64> {
        let graph = &self.plan.structure.graph;
        let mut ends = Vec::new();
        let mut positions = FxHashMap::default();
        for instructions in &graph.instructions {
            for &instruction in instructions {
                positions.insert(instruction, positions.len());
            }
            ends.push(positions.len());
        }
        let mut changes = vec![0.0; positions.len() + 1];
        for (block, instructions) in graph.instructions.iter().enumerate() {
            for &value in instructions.iter().filter(|&&it| self.registers(it) > 0.0) {
                let last_use = |user: Value| {
                    let user_block = graph.position(user.block())?;
                    if self.plan.region_of(user) != self.plan.region_of(value) {
                        return None;
                    }
                    // A loop-invariant or loop-carried value is live until the loop's end.
                    let enclosing = graph.loop_of[user_block]
                        .filter(|it| !it.contains(block) || (user.is_phi() && it.header == user_block));
                    Some(enclosing.map_or(positions[&user], |it| ends[it.latch]))
                };
                let end = value.users().into_iter().filter_map(last_use).max().unwrap_or(0);
                changes[positions[&value]] += self.registers(value);
                changes[end.max(positions[&value] + 1)] -= self.registers(value);
            }
        }
        let mut live = 0.0;
        let mut start = 0;
        let peak = |&end: &usize| {
            let range = std::mem::replace(&mut start, end)..end;
            changes[range].iter().fold(1.0, |peak: f64, change| {
                live += change;
                peak.max(live)
            })
        };
        ends.iter().map(peak).collect()
    }
}
