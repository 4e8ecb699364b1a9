//! Index analysis: how each value depends on the lane, the work-group, the loop's iteration and loaded data.
//!
//! [`super::shape`] holds what is proved of the lanes. This analysis adds predictions, which either guide a
//! choice that changes no result or are tested at run time. Only [`Index::rise`] is a proof.

pub mod address;
pub mod pattern;
pub mod step;

use keel_llvm::{DataLayout, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::step::Step;
use super::graph::{Graph, Loop};
use super::induction::{increment_of, next_of, start_of};
use super::shape::Shapes;
use crate::input::Input;
use crate::instruction::{is_division, is_speculable};

/// Facts flow along back edges this many times. Any that are still missing only make a prediction worse.
const PASSES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index {
    /// The change from one lane of a row to the next.
    pub lane: Step,
    /// The change from one iteration of the value's innermost loop to the next.
    pub iteration: Step,
    pub rise: Option<Rise>,
    pub sources: Sources,
}

/// The proof that a value never falls along one axis of the work-group, and is the same along the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rise {
    pub axis: usize,
    /// The readings of the value for which that holds.
    pub signed: bool,
    pub unsigned: bool,
}

/// What a value is computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// The work-group's ID, also through a load's address.
    pub group: bool,
    /// An ID or a phi, by arithmetic alone. So the value may be a position in an array.
    pub position: bool,
    /// Anything but IDs, arguments and induction variables.
    pub data: bool,
    /// A load that differs among the lanes.
    pub varying_load: bool,
    /// A load at the same loop level, by arithmetic alone.
    pub fresh_load: bool,
    /// Something that differs among the lanes and is no coordinate.
    pub opaque: bool,
}

pub struct Indices(FxHashMap<Value, Index>);

const INVARIANT: Index = Index {
    lane: Step::ZERO,
    iteration: Step::ZERO,
    rise: None,
    sources: Sources {
        group: false,
        position: false,
        data: false,
        varying_load: false,
        fresh_load: false,
        opaque: false,
    },
};

impl Indices {
    /// The lanes are those across which `shapes` compares values.
    pub fn new(graph: &Graph, shapes: &Shapes, layout: DataLayout) -> Self {
        let mut analysis = Analysis {
            graph,
            shapes,
            layout,
            known: Self(FxHashMap::default()),
            drifting: FxHashSet::default(),
        };
        for parameter in graph.blocks[0].function().parameters() {
            let shape = shapes.of(parameter);
            let varies = !shape.is_uniform();
            let sources = Sources { group: varies, position: varies, opaque: varies, ..Sources::default() };
            let lane = shape.stride.map_or(Step::Unknown, Step::Constant);
            analysis.known.0.insert(parameter, Index { lane, sources, ..INVARIANT });
        }
        let loops = graph.loops();
        for _ in 0..if loops.is_empty() { 1 } else { PASSES } {
            if !(analysis.sweep() | analysis.find_drifting_phis(&loops)) {
                break;
            }
        }
        analysis.known
    }

    pub fn of(&self, value: Value) -> Index {
        self.0.get(&value).copied().unwrap_or(INVARIANT)
    }

    /// The change of a value from one iteration of `the_loop` to the next.
    pub fn per_iteration(&self, graph: &Graph, the_loop: Loop, value: Value) -> Step {
        if !graph.is_inside(value, the_loop) {
            Step::ZERO
        } else if graph.loop_of[graph.block_of(value)] == Some(the_loop) {
            self.of(value).iteration
        } else {
            Step::Unknown
        }
    }
}

struct Analysis<'a> {
    graph: &'a Graph,
    shapes: &'a Shapes,
    layout: DataLayout,
    known: Indices,
    /// The header phis whose lanes start equal, and then go their own ways.
    drifting: FxHashSet<Value>,
}

impl Analysis<'_> {
    /// Returns whether anything has changed.
    fn sweep(&mut self) -> bool {
        let mut changed = false;
        for (block, instructions) in self.graph.instructions.iter().enumerate() {
            for &value in instructions.iter().filter(|it| !it.ty().is_void()) {
                let mut index = Index { sources: self.sources(value, block), ..INVARIANT };
                if value.ty().is_int() || value.ty().is_pointer() {
                    index.lane = self.lane_step(value, block);
                    index.iteration = self.iteration_step(value, block);
                    index.rise = self.rise(value);
                } else {
                    (index.lane, index.iteration) = (Step::Unknown, Step::Unknown);
                }
                changed |= self.known.0.insert(value, index) != Some(index);
            }
        }
        changed
    }

    fn find_drifting_phis(&mut self, loops: &[Loop]) -> bool {
        let before = self.drifting.len();
        for &the_loop in loops {
            let drifts = |&phi: &Value| {
                self.known.of(phi).lane == Step::ZERO
                    && self.known.of(next_of(self.graph, the_loop, phi)).lane != Step::ZERO
            };
            let found: Vec<_> = self.graph.phis(the_loop.header).filter(drifts).collect();
            self.drifting.extend(found);
        }
        self.drifting.len() > before
    }

    /// The loop whose header has this phi.
    fn loop_of_phi(&self, value: Value, block: usize) -> Option<Loop> {
        self.graph.loop_of[block].filter(|it| it.header == block && value.is_phi())
    }

    fn lane_step(&self, value: Value, block: usize) -> Step {
        let step = |it| self.known.of(it).lane;
        if let Some(stride) = self.shapes.of(value).stride {
            return Step::Constant(stride);
        }
        if let Some(the_loop) = self.loop_of_phi(value, block) {
            let drifts = self.drifting.contains(&value);
            return if drifts { Step::Unknown } else { step(start_of(self.graph, the_loop, value)) };
        }
        if value.is_phi() {
            let first = value.operands().map(step).find(|it| it.likely().is_some());
            let is_kept = |&first: &Step| first != Step::ZERO || value.operands().all(|it| step(it) == first);
            return first.filter(is_kept).unwrap_or(Step::Unknown);
        }
        match Step::of(value, self.layout, &step) {
            // Unlike the factor in `x * increment`, the one in `row * n + column` is unlikely to be 1.
            Step::Scaled { .. } if self.adds_position(value) => Step::Far,
            step => step,
        }
    }

    /// Whether a sum has an addend that is a position, and is the same in all lanes.
    fn adds_position(&self, value: Value) -> bool {
        let is_position = |it| self.known.of(it).lane == Step::ZERO && self.known.of(it).sources.position;
        matches!(value.opcode(), Some(Opcode::LLVMAdd | Opcode::LLVMOr | Opcode::LLVMGetElementPtr))
            && value.operands().any(is_position)
    }

    fn iteration_step(&self, value: Value, block: usize) -> Step {
        let Some(the_loop) = self.graph.loop_of[block] else { return Step::ZERO };
        let step = |it| self.known.per_iteration(self.graph, the_loop, it);
        if self.loop_of_phi(value, block).is_some() {
            let increment = increment_of(self.graph, the_loop, value);
            return increment.map_or(Step::Unknown, |increment| Step::Constant(1).scaled_by(increment));
        }
        if is_speculable(value) || is_division(value) {
            Step::of(value, self.layout, &step)
        } else {
            Step::Unknown
        }
    }

    fn rise(&self, value: Value) -> Option<Rise> {
        use Opcode::*;
        if let Some(Input::Coordinate(axis)) = Input::of(value) {
            return Some(Rise { axis, signed: true, unsigned: true });
        }
        let opcode = value.opcode().filter(|_| !value.is_phi())?;
        let mut operands = value.operands().filter(|&it| !self.shapes.of(it).is_uniform());
        let operand = operands.next().filter(|_| operands.next().is_none())?;
        let Rise { axis, signed, unsigned } = self.known.of(operand).rise?;
        let is_first = operand == value.operand(0);
        let is_positive = || is_first && value.operand(1).as_i64() > Some(0);
        let (signed, unsigned) = match opcode {
            LLVMAdd => (signed && value.has_nsw(), unsigned && value.has_nuw()),
            LLVMMul | LLVMShl if is_positive() => (signed && value.has_nsw(), unsigned && value.has_nuw()),
            LLVMOr if value.is_disjoint() && is_positive() => (signed, unsigned),
            LLVMLShr | LLVMUDiv if is_positive() => (false, unsigned),
            LLVMZExt => (unsigned, unsigned),
            LLVMSExt => (signed, false),
            _ => return None,
        };
        (signed || unsigned).then_some(Rise { axis, signed, unsigned })
    }

    fn sources(&self, value: Value, block: usize) -> Sources {
        let graph = self.graph;
        let input = Input::of(value);
        let is_arithmetic = is_speculable(value) || is_division(value);
        let is_load = value.is(Opcode::LLVMLoad);
        let is_induction =
            self.loop_of_phi(value, block).is_some_and(|it| increment_of(graph, it, value).is_some());
        let mut sources = Sources {
            group: matches!(input, Some(Input::GroupId(_))),
            position: value.is_phi() || matches!(input, Some(Input::GroupId(_) | Input::Coordinate(_))),
            data: !(is_arithmetic || is_induction) || value.ty().is_float(),
            varying_load: is_load,
            fresh_load: is_load,
            opaque: !is_speculable(value) || value.is(Opcode::LLVMAlloca),
        };
        for operand in value.operands() {
            let inherited = self.known.of(operand).sources;
            sources.group |= inherited.group;
            sources.position |= inherited.position && is_arithmetic;
            sources.data |= inherited.data;
            sources.varying_load |= inherited.varying_load;
            sources.fresh_load |= inherited.fresh_load
                && is_arithmetic
                && graph.loop_of[graph.block_of(operand)] == graph.loop_of[block];
            sources.opaque |= inherited.opaque;
        }
        let shape = self.shapes.of(value);
        sources.varying_load &= shape.is_varying();
        sources.opaque &= !shape.is_uniform();
        sources
    }
}
