//! Divergence analysis: finds every value's shape, and where lanes diverge and reconverge.
//!
//! The analysis traverses each region in the order in which generated code will run it (partial
//! linearisation, after Moll and Hack, 2018). A path through that code carries the set of targets at which
//! lanes may be waiting, and always continues at the earliest. A uniform branch stays a branch, so it makes
//! two paths. A divergent branch adds both its targets to the same path. When lanes reach a target at which
//! others are waiting, the two sets merge, which makes that block's phis varying.

use std::collections::{BTreeMap, BTreeSet};

use keel_ir::ops::{Collective, Masked, ShuffleMode};
use keel_llvm::{DataLayout, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::acquires::loads_after_acquire;
use super::graph::Graph;
use super::private::PrivateArrays;
use super::regions::{Regions, Target, phi_block};
use super::shape::{Shape, Shapes};
use super::transfer::Transfer;
use crate::input::Input;
use crate::instruction::{Call, Effect, is_plain_access};
use crate::vector_factor::VectorFactor;

/// The set of work-items across which values are compared.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Group,
    SimdGroup {
        vf: VectorFactor,
        private: &'a PrivateArrays,
        /// Values that lanes may have computed at different times.
        mixed: &'a FxHashSet<Value>,
        /// The shapes of a vector form's parameters. A kernel's are all uniform.
        parameters: &'a [Shape],
    },
}

#[derive(Default)]
pub struct Divergence {
    pub shapes: Shapes,
    /// For each loop header, the exits at which some lanes wait while others run further iterations.
    pub waiting_exits: FxHashMap<usize, BTreeSet<Target>>,
    /// Whether lanes may leave one region for different successor regions.
    pub splits: bool,
    /// Whether some lanes may return while others continue in another region.
    pub retires: bool,
    /// For each block that begins with a masked collective, the targets at which other lanes may be waiting
    /// meanwhile.
    pub waiting_elsewhere: FxHashMap<usize, BTreeSet<Target>>,
    mixing_blocks: FxHashSet<usize>,
}

/// Each target at which lanes may be waiting, with the last block that sent some there.
type Waiting = BTreeMap<Target, usize>;

struct Analysis<'a> {
    graph: &'a Graph,
    regions: &'a Regions,
    layout: DataLayout,
    scope: Scope<'a>,
    /// Loads that may give different work-items different values from one address.
    unstable_loads: FxHashSet<Value>,
    result: Divergence,
    changed: bool,
}

impl Divergence {
    pub fn new(graph: &Graph, regions: &Regions, layout: DataLayout, scope: Scope) -> Self {
        let unstable_loads = match scope {
            Scope::Group => loads_after_acquire(graph),
            // All lanes of a SIMD group execute a load at the same time.
            Scope::SimdGroup { .. } => FxHashSet::default(),
        };
        let mut analysis = Analysis {
            graph,
            regions,
            layout,
            scope,
            unstable_loads,
            result: Self::default(),
            changed: true,
        };
        if matches!(scope, Scope::SimdGroup { vf, .. } if vf.lanes() == 1) {
            return analysis.result;
        }
        if let Scope::SimdGroup { parameters, .. } = scope {
            for (parameter, &shape) in graph.blocks[0].function().parameters().into_iter().zip(parameters) {
                analysis.result.shapes.weaken(parameter, shape);
            }
        }
        while std::mem::take(&mut analysis.changed) {
            analysis.update_shapes();
            regions.all().for_each(|region| analysis.traverse(region));
        }
        analysis.result
    }
}

impl Analysis<'_> {
    fn update_shapes(&mut self) {
        for (block, instructions) in self.graph.instructions.iter().enumerate() {
            for &instruction in instructions.iter().filter(|it| !it.ty().is_void()) {
                let shape = self.shape(instruction, block);
                self.changed |= self.result.shapes.weaken(instruction, shape);
            }
        }
    }

    fn shape(&self, instruction: Value, block: usize) -> Shape {
        let shapes = &self.result.shapes;
        let (vf, private) = match self.scope {
            Scope::Group => (None, None),
            Scope::SimdGroup { vf, mixed, .. } if mixed.contains(&instruction) => {
                return Shape::varying(vf.rows > 1);
            }
            Scope::SimdGroup { vf, private, .. } => (Some(vf), Some(private)),
        };
        let varying = Shape::varying(vf.is_some_and(|vf| vf.rows > 1));
        let computed = || {
            let columns = vf.map_or(1, |vf| vf.columns);
            Transfer { shapes, layout: self.layout, columns }.apply(instruction).1
        };
        match instruction.opcode() {
            Some(Opcode::LLVMPHI) if self.result.mixing_blocks.contains(&block) => varying,
            Some(Opcode::LLVMPHI) => {
                let defined = instruction.operands().filter(|value| !value.is_undefined());
                defined.filter_map(|value| shapes.known(value)).reduce(Shape::join).unwrap_or(Shape::UNIFORM)
            }
            Some(Opcode::LLVMAlloca) => match private.map(|private| private.array(instruction)) {
                None => varying,
                Some(array) if array.granule.is_some() => Shape::UNIFORM,
                Some(array) => {
                    Shape { stride: Some(array.size as i64), signed: true, unsigned: true, ..varying }
                }
            },
            Some(Opcode::LLVMLoad)
                if is_plain_access(instruction) && !self.unstable_loads.contains(&instruction) =>
            {
                let address = shapes.of(instruction.operand(0));
                if private.is_some_and(|private| private.accessed(instruction).is_some()) {
                    varying
                } else if address.is_row_uniform() {
                    Shape { by_row: address.by_row, ..Shape::UNIFORM }
                } else {
                    Shape::varying(address.by_row)
                }
            }
            Some(Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => varying,
            _ => match (Call::of(instruction), vf) {
                (None | Some(Call::Pure), _) => computed(),
                (Some(Call::Function), _)
                    if is_uniform_call(instruction, shapes, private)
                        && !self.unstable_loads.contains(&instruction) =>
                {
                    Shape::UNIFORM
                }
                (Some(Call::Input(Input::Coordinate(axis))), Some(vf)) => coordinate_shape(axis, vf),
                (Some(Call::Input(Input::Coordinate(_))), None) => varying,
                (Some(Call::Input(_)), _) => {
                    Shape { unsigned: instruction.ty().bits() == 32, ..Shape::UNIFORM }
                }
                (Some(Call::Collective(collective)), Some(vf))
                    if has_uniform_result(collective, instruction, vf, shapes) =>
                {
                    Shape::UNIFORM
                }
                (Some(Call::Masked(masked)), Some(vf))
                    if masked_has_uniform_result(masked, instruction, vf, shapes) =>
                {
                    Shape::UNIFORM
                }
                _ => varying,
            },
        }
    }

    fn traverse(&mut self, region: usize) {
        let mut paths = BTreeMap::new();
        join_path(&mut paths, Waiting::from([(Target::block(region), region)]));
        while let Some((target, mut waiting)) = paths.pop_first() {
            waiting.remove(&target);
            // The target may turn out to have no lanes, and be skipped.
            join_path(&mut paths, waiting.clone());
            match target {
                Target::Within { block, back_edge: false } => self.run_block(block, waiting, &mut paths),
                Target::Within { block, back_edge: true } => {
                    let header = self.graph.loop_of[block].expect("a latch is in its loop").header;
                    for (&exit, _) in waiting.iter().filter(|&(_, &sender)| sender >= header) {
                        self.changed |= self.result.waiting_exits.entry(header).or_default().insert(exit);
                    }
                }
                Target::Region(_) => {
                    self.result.splits |= waiting.keys().any(|other| matches!(other, Target::Region(_)));
                    self.result.retires |= waiting.contains_key(&Target::Return);
                }
                Target::Return => {}
            }
        }
    }

    fn run_block(&mut self, block: usize, mut waiting: Waiting, paths: &mut BTreeMap<Target, Waiting>) {
        for &exit in self.result.waiting_exits.get(&block).into_iter().flatten() {
            waiting.insert(exit, block - 1);
        }
        if matches!(Call::of(self.graph.instructions[block][0]), Some(Call::Masked(_))) {
            self.result.waiting_elsewhere.entry(block).or_default().extend(waiting.keys());
        }
        let successors = &self.graph.successors[block];
        let target = |n: usize| self.regions.target(self.graph, block, successors[n]);
        let ways = match self.graph.condition(block) {
            _ if successors.is_empty() => vec![vec![Target::Return]],
            None => vec![vec![target(0)]],
            Some(condition) if self.result.shapes.of(condition).is_uniform() => {
                vec![vec![target(0)], vec![target(1)]]
            }
            Some(_) => vec![vec![target(0), target(1)]],
        };
        for targets in ways {
            let mut waiting = waiting.clone();
            for target in targets {
                if waiting.insert(target, block).is_some()
                    && !matches!(target, Target::Within { back_edge: true, .. })
                    && let Some(mixing) = phi_block(self.graph, target)
                {
                    self.changed |= self.result.mixing_blocks.insert(mixing);
                }
            }
            join_path(paths, waiting);
        }
    }
}

/// Advances a path to its earliest target, and merges it with the other paths that go there.
fn join_path(paths: &mut BTreeMap<Target, Waiting>, waiting: Waiting) {
    if let Some(&next) = waiting.keys().next() {
        let merged = paths.entry(next).or_default();
        for (target, sender) in waiting {
            let last = merged.entry(target).or_insert(sender);
            *last = sender.max(*last);
        }
    }
}

/// Whether one call of the scalar function serves all lanes.
pub fn is_uniform_call(call: Value, shapes: &Shapes, private: Option<&PrivateArrays>) -> bool {
    let is_shared =
        |it| shapes.of(it).is_uniform() && private.is_none_or(|private| private.interleaved(it).is_none());
    Effect::of(call) != Effect::Writes && call.arguments().into_iter().all(is_shared)
}

fn coordinate_shape(axis: usize, vf: VectorFactor) -> Shape {
    let row_uniform = Shape { unsigned: true, ..Shape::UNIFORM };
    if axis == vf.axes[0] {
        Shape { stride: Some(1), zeros: vf.columns.trailing_zeros(), ..row_uniform }
    } else {
        Shape { by_row: axis == vf.axes[1] && vf.rows > 1, ..row_uniform }
    }
}

/// Whether a collective gives the same result to all lanes.
fn has_uniform_result(collective: Collective, call: Value, vf: VectorFactor, shapes: &Shapes) -> bool {
    match collective {
        Collective::Ballot | Collective::ActiveMask => true,
        Collective::Shuffle => shapes.of(call.operand(1)).is_uniform(),
        Collective::Reduce(_) => call.operand(1).as_u64().is_some_and(|n| n == 0 || n >= vf.lanes().into()),
        _ => false,
    }
}

fn masked_has_uniform_result(masked: Masked, call: Value, vf: VectorFactor, shapes: &Shapes) -> bool {
    match masked {
        Masked::Ballot | Masked::Reduce(_) => shapes.of(call.operand(0)).is_uniform(),
        Masked::Shuffle(ShuffleMode::Index) => {
            shapes.of(call.operand(2)).is_uniform() && call.operand(3).as_u64() == Some(vf.lanes().into())
        }
        Masked::Barrier | Masked::Shuffle(_) | Masked::Match => false,
    }
}
