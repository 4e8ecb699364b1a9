//! Estimates the cycles that a plan takes for each work-item, in order to choose among plans.
//!
//! The code of each loop level is bound by its throughput or by its chains of dependent operations. Wider
//! steps hide the chains, until their values no longer fit in registers.

use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::Bound;
use super::chains::{follows_data, is_slow_arithmetic, is_window, latency, leaps, recurrence};
use super::crossing::Carriage;
use super::graph::Loop;
use super::plan::Plan;
use super::runs::{Route, Run, Runs};
use super::traffic::{LINE_BYTES, Traffic, fills_lines, is_global};
use super::transfer::value_operands;
use crate::instruction::{
    Call, accessed_address, accessed_type, is_division, is_plain_access, is_speculable,
};
use crate::machine::Machine;
use crate::step::Geometry;

/// The rounds that a loop is taken to run.
const ROUNDS: f64 = 16.0;
/// A loop's hint: it runs this percentage of them.
pub const SHARE_OF_ROUNDS: &str = "keel.share";
/// The cycles that it takes to fetch a cache line.
const LINE_CYCLES: f64 = 6.0;
/// Rows that are walked together are this much slower, since the processor fetches them ahead less well.
const INTERLEAVING: f64 = 1.5;
/// So are steps of more than four vectors, whose code crowds the processor's front end.
const BULK: f64 = 1.15;
/// The mean cycles of a branch on data, which the processor often foresees wrongly.
const MISPREDICTION: f64 = 6.0;
/// The cycles of work over which a processor overlaps independent rounds.
const WINDOW: f64 = 40.0;
/// [`Machine::exposed_share`] for scalar code.
const EXPOSED_SHARE: f64 = 0.7;
/// The share of a round's work that cannot overlap the wait for its mask.
const SERIAL_SHARE: f64 = 0.75;
/// The registers that a round needs for its own values, beside those that its loop carries.
const WORKING_REGISTERS: f64 = 4.0;
/// For each register too few. A carried value is loaded and stored in every round, and LLVM spills more than it must.
const CARRIED_SPILL_CYCLES: f64 = 3.0;
/// Vector instructions past which compile time outweighs what several vectors in a step gain.
const SIZE_LIMIT: f64 = 12_000.0;

/// By each region's first block.
pub fn cycles_by_region(plan: &Plan, geometry: Geometry, machine: Machine) -> Vec<f64> {
    let step = plan.step;
    let may_interleave = step.rows > 1 && step.columns * 32 >= machine.vector_bits;
    let byte_cycles = if step.lanes() * 32 > machine.vector_bits { machine.byte_cycles } else { 0.0 };
    let sweep = (may_interleave || byte_cycles > 0.0).then(|| Traffic::new(plan)).filter(|it| it.is_sweep);
    let interleaves = may_interleave && sweep.is_some();
    let least = sweep.map_or(0.0, |it| it.item_bytes as f64 * byte_cycles);
    let is_bulky = step.lanes() * 32 > 4 * machine.vector_bits;
    if is_bulky && !plan.divergence.waiting_exits.is_empty() {
        // Its masks would not stay in registers.
        return vec![f64::INFINITY; plan.structure.graph.len()];
    }
    let factor = if interleaves { INTERLEAVING } else { 1.0 } * if is_bulky { BULK } else { 1.0 };
    let per_step = Estimate::new(plan, machine).per_step().into_iter().enumerate();
    let mut cycles: Vec<_> =
        per_step.map(|(region, cycles)| cycles * steps_per_item(plan, region, geometry)).collect();
    // A sweep has one region.
    cycles[0] = cycles[0].max(least);
    cycles.into_iter().map(|it| it * factor).collect()
}

fn steps_per_item(plan: &Plan, region: usize, geometry: Geometry) -> f64 {
    let step = plan.step;
    // A group of unknown size is taken to have short rows.
    let extents = geometry.extents().unwrap_or([24, 1, 1]);
    let along = extents[step.axes[0]];
    let down = extents[step.axes[1]];
    let steps = |items: u32| f64::from(items.div_ceil(step.columns));
    let across = match plan.structure.bounds.get(&region).filter(|it| it.axis == step.axes[0]) {
        Some(&Bound { items: Some(items), .. }) => steps(items.clamp(1, along.into()) as u32),
        // A row often ends very early, as in a tree of sums.
        Some(_) => {
            [0, 2, 4, 6].map(|halvings| steps(along.div_ceil(1 << halvings))).iter().sum::<f64>() / 4.0
        }
        None => steps(along),
    };
    across * f64::from(down.div_ceil(step.rows)) / f64::from(along * down)
}

struct Estimate<'a> {
    plan: &'a Plan<'a>,
    machine: Machine,
    /// The headers of the loops that neighbours leave at quite different times.
    uneven: FxHashSet<usize>,
}

/// The code of one loop without the loops inside it, or of one region without its loops.
#[derive(Default)]
struct Level {
    weight: f64,
    throughput: f64,
    /// The longest chain, and the longest that a loop carries into its next round.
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
    fn new(plan: &'a Plan<'a>, machine: Machine) -> Self {
        let graph = &plan.structure.graph;
        let waiting =
            graph.loops().into_iter().filter(|it| plan.divergence.waiting_exits.contains_key(&it.header));
        let uneven = waiting.filter(|&it| !plan.ends_evenly(it) && !is_window(graph, it));
        Self { plan, machine, uneven: uneven.map(|it| it.header).collect() }
    }

    fn per_step(&self) -> Vec<f64> {
        let structure = self.plan.structure;
        let graph = &structure.graph;
        let mut levels: Vec<Level> = (0..graph.len()).map(|_| Level::default()).collect();
        // Each value's level, and when it is ready, from that level's start.
        let mut ready: FxHashMap<Value, Ready> = FxHashMap::default();
        let mut size = 0.0;
        let mut gathers = FxHashSet::default();
        let likelihoods = &graph.likelihood;

        for (block, pressure) in self.register_pressure().into_iter().enumerate() {
            let own_loop = graph.loop_of[block].filter(|it| structure.regions.entry[it.header].is_none());
            let key = own_loop.map_or(structure.regions.of_block[block], |it| it.header);
            let level = &mut levels[key];
            let runs = self.plan.runs(block);
            // What is rare within a level is discounted here, and a rare level in its weight.
            let likelihood = likelihoods[block] / likelihoods[key];
            level.weight = level.weight.max(self.weight(graph.loop_of[block]) * likelihoods[key]);
            let scattered = runs.all.iter().filter(|run| run.is_scattered());
            gathers.extend(scattered.flat_map(|run| &run.members).map(|member| member.instruction));
            // The first values to be spilled are the least used, and their loads have units of their own.
            let spilled = (1.0 - f64::from(self.machine.vector_registers) / pressure).max(0.0).powi(2);
            for &instruction in &graph.instructions[block] {
                let registers = self.registers(instruction);
                size += registers;
                let cycles = self.throughput(instruction, &runs) + registers * spilled * 1.3;
                let lines = match own_loop {
                    // Lanes that only wait fetch nothing.
                    Some(around) => self.wasted_lines(instruction, around, &runs) / self.idleness(around),
                    None => self.lines_read_for_writing(instruction, &runs),
                };
                level.throughput += (cycles + lines * LINE_CYCLES) * likelihood;
                let inputs =
                    instruction.operands().filter_map(|it| ready.get(&it)).filter(|it| it.level == key);
                let end = inputs.fold(0.0, |start, it| it.cycle.max(start))
                    + latency(instruction, &gathers) * likelihood;
                ready.insert(instruction, Ready { level: key, cycle: end });
                level.chain = level.chain.max(end);
            }
            if let Some(found) = own_loop.filter(|it| it.latch == block) {
                // The processor cannot foresee the last round of a loop that follows the data.
                level.throughput += if self.is_uneven(found) { 3.0 } else { 0.0 };
                level.throughput += self.lacking_registers(found) * CARRIED_SPILL_CYCLES;
                level.recurrence = recurrence(graph, found, &|it| {
                    latency(it, &gathers) * likelihoods[graph.block_of(it)] / likelihoods[key]
                });
                if self.is_uneven(found) && gathers.iter().any(|&it| found.contains(graph.block_of(it))) {
                    // A gather waits for the mask, and so for the tests that ended the round before.
                    let leaves = |&it: &usize| graph.successors[it].iter().any(|&to| !found.contains(to));
                    let tests = found.blocks().filter(leaves).filter_map(|it| graph.instructions[it].last());
                    let known = tests.filter_map(|it| ready.get(it)).filter(|it| it.level == key);
                    let waits = known.map(|it| it.cycle + SERIAL_SHARE * level.throughput);
                    level.recurrence = waits.fold(level.recurrence, f64::max);
                }
            }
        }
        if size > SIZE_LIMIT && self.plan.step.lanes() * 32 > self.machine.vector_bits {
            return vec![f64::INFINITY; graph.len()];
        }
        let share = if self.plan.step.lanes() == 1 { EXPOSED_SHARE } else { self.machine.exposed_share };
        let cycles = |level: &Level| {
            let exposed = level.chain * (level.throughput / WINDOW).min(1.0).sqrt() * share;
            level.throughput.max(level.recurrence).max(exposed)
        };
        let mut by_region = vec![0.0; graph.len()];
        for (level, &region) in levels.iter().zip(&structure.regions.of_block) {
            by_region[region] += level.weight * cycles(level);
        }
        by_region
    }

    fn weight(&self, innermost: Option<Loop>) -> f64 {
        let graph = &self.plan.structure.graph;
        let loops = std::iter::successors(innermost, |&inner| graph.outer(inner)).take(6);

        loops
            .map(|it| {
                let share = graph.instructions[it.latch]
                    .last()
                    .and_then(|end| end.loop_hint(SHARE_OF_ROUNDS)?.as_u64());

                ROUNDS * share.unwrap_or(100) as f64 / 100.0 * self.idleness(it)
            })
            .product()
    }

    fn lacking_registers(&self, found: Loop) -> f64 {
        let carried: f64 = self.plan.structure.graph.phis(found.header).map(|it| self.registers(it)).sum();
        (carried + WORKING_REGISTERS - f64::from(self.machine.vector_registers)).max(0.0)
    }

    /// A step runs a loop until its last lane has left.
    fn idleness(&self, found: Loop) -> f64 {
        if self.is_uneven(found) { 1.0 + 0.3 * f64::from(self.plan.step.lanes()).log2() } else { 1.0 }
    }

    fn is_uneven(&self, found: Loop) -> bool {
        self.uneven.contains(&found.header)
    }

    /// The part of its cache lines that an access leaves unused, if the loop's next round is elsewhere.
    fn wasted_lines(&self, access: Value, around: Loop, runs: &Runs) -> f64 {
        let address = accessed_address(access).filter(|&it| is_plain_access(access) && is_global(it));
        if !address.is_some_and(|it| leaps(&self.plan.structure.graph, around, it, 6)) {
            return 0.0;
        }
        let unused = |bytes: f64| (1.0 - bytes / f64::from(LINE_BYTES)).max(0.0);
        let rows = self.rows(address.is_some_and(|it| self.plan.shape(it).by_row));
        let bytes = self.plan.structure.layout.size(accessed_type(access)) as f64;
        match runs.of(access) {
            Some(run) if run.leader != access => 0.0,
            Some(run) if run.is_scattered() => rows * self.lanes(false),
            Some(run) => rows * unused(bytes * run.members.len() as f64 * self.lanes(false)),
            None => rows * unused(bytes),
        }
    }

    /// Only a store of whole cache lines can do without their old contents.
    fn lines_read_for_writing(&self, access: Value, runs: &Runs) -> f64 {
        let is_store = access.is(Opcode::LLVMStore) && accessed_address(access).is_some_and(is_global);
        if !is_store || runs.of(access).is_some_and(|run| fills_lines(run, self.plan.step.columns)) {
            return 0.0;
        }
        self.lanes(true) * self.plan.structure.layout.size(accessed_type(access)) as f64
            / f64::from(LINE_BYTES)
    }

    fn lanes(&self, by_row: bool) -> f64 {
        f64::from(self.plan.step.columns * if by_row { self.plan.step.rows } else { 1 })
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
        if ty.is_vector() && self.plan.step.lanes() == 1 {
            self.vectors(ty.count() as f64, ty.bits())
        } else if shape.is_varying() {
            let bits = if ty.is_scalar() && ty.bits() > 1 { ty.bits() } else { 32 };
            self.vectors(self.lanes(shape.by_row), bits)
        } else {
            0.0
        }
    }

    fn throughput(&self, instruction: Value, runs: &Runs) -> f64 {
        let plan = self.plan;
        let shape = self.plan.shape(instruction);
        let every_lane = f64::from(plan.step.lanes());
        let registers = self.registers(instruction);
        let crossing = match plan.structure.crossing.carriage(instruction) {
            Some(Carriage::Saved) => 1.5 * registers.max(1.0),
            _ => 0.0,
        };
        let is_slow = is_slow_arithmetic(instruction);
        let own = if let Some(run) = runs.of(instruction) {
            if run.leader == instruction { self.run_cycles(run) } else { 0.0 }
        } else if plan.structure.private.interleaved(instruction).is_some() {
            let is_uniform = accessed_address(instruction).is_some_and(|it| plan.shape(it).is_uniform());
            if is_uniform { self.vectors(every_lane, 32) } else { every_lane * 1.5 }
        } else if is_plain_access(instruction) {
            // A row's value is spread over its lanes as it is loaded.
            self.rows(shape.by_row) * if instruction.is(Opcode::LLVMStore) { 1.0 } else { 0.5 }
        } else if instruction.is_phi()
            || Call::of(instruction).is_some_and(|call| matches!(call, Call::Input(_)) || call.is_marker())
        {
            0.0
        } else if let Some(condition) = instruction.condition() {
            match plan.shape(condition).is_uniform() {
                _ if every_lane == 1.0 && follows_data(&plan.structure.graph, instruction, condition, 6) => {
                    MISPREDICTION
                }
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
            let spreading = if self.lanes(false) * 32.0 < f64::from(self.machine.vector_bits) {
                per_row.count() as f64 * 0.2
            } else {
                0.0
            };
            if is_slow {
                self.lanes(shape.by_row) * self.machine.division_cycles
            } else {
                registers * (self.machine.operation_cycles + spreading)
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
        own + crossing
    }

    fn run_cycles(&self, run: &Run) -> f64 {
        let is_store = run.leader.is(Opcode::LLVMStore);
        let by_row = is_store || self.plan.shape(run.leader).by_row;
        let lanes = self.lanes(by_row);
        let members = run.members.len() as f64;
        // A guess costs a test, and is sometimes wrong.
        let doubt = if matches!(run.route, Route::Strided(_)) { 0.0 } else { 1.0 + 0.1 * lanes };
        match run.route {
            Route::Scattered => {
                let is_native = run.element_bytes >= 4
                    && if is_store { self.machine.scatters } else { self.machine.gathers };
                let each =
                    if is_native && !is_store { 1.0 } else { 0.5 + 2.2 * self.machine.operation_cycles };
                lanes * (each + 0.4 * (members - 1.0))
            }
            Route::Patterned(ref stretch) => {
                let moves = self.vectors(stretch.length.into(), 8 * run.element_bytes);
                let shuffles = members * self.vectors(lanes, 8 * run.element_bytes) * moves.min(2.0);
                self.rows(by_row) * moves * 0.6 + shuffles + doubt
            }
            Route::Strided(stride) | Route::Guessed(stride) => {
                let pitch = (stride.unsigned_abs() / u64::from(run.element_bytes)).max(1) as f64;
                let moves =
                    self.rows(by_row) * self.vectors(self.lanes(false) * pitch, 8 * run.element_bytes);
                let shuffles = members * self.vectors(lanes, 8 * run.element_bytes) * (pitch - 1.0);
                moves * if is_store { 1.0 } else { 0.6 } + shuffles + doubt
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
                    let place = graph.position(user.block())?;
                    if self.plan.region_of(user) != self.plan.region_of(value) {
                        return None;
                    }
                    // What a loop reads from outside, or hands to its next round, lives to the loop's end.
                    let around = graph.loop_of[place]
                        .filter(|it| !it.contains(block) || (user.is_phi() && it.header == place));
                    Some(around.map_or(positions[&user], |it| ends[it.latch]))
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
