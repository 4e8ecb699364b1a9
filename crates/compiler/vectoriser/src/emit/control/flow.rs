//! Emits the control flow of one region, for one SIMD group.
//!
//! This repeats the traversal of [`crate::analysis::divergence`], now with values. For every target at which
//! lanes may be waiting, a path carries their mask and their incoming values for the target's phis.

use std::collections::BTreeMap;

use keel_llvm::{Block, Value};
use rustc_hash::FxHashMap;

use super::side_exits::ExitingLanes;
use crate::analysis::graph::Loop;
use crate::analysis::regions::{Target, phi_block};
use crate::emit::branches::{expect, if_then};
use crate::emit::context::DebugVariable;
use crate::emit::lanes::{Parts, part_types};
use crate::emit::widener::Widener;
use crate::instruction::{Call, is_speculable};

/// A block without side effects, of up to this many instructions, runs without a test for active lanes.
const UNGUARDED_LIMIT: usize = 12;

#[derive(Clone, Copy)]
struct Active {
    mask: Value,
    may_be_empty: bool,
}

#[derive(Clone)]
struct PendingLanes {
    active: Active,
    /// The last block that sent lanes.
    sender: usize,
    phis: Vec<Parts>,
}

type Waiting = BTreeMap<Target, PendingLanes>;

/// The paths that have jumped to a target's code, each from the end of a block.
struct JoinPoint {
    block: Block,
    paths: Vec<Path>,
}

struct Path {
    from: Block,
    waiting: Waiting,
}

/// The phis at the top of a loop that is being emitted. They still lack their values from the back edge.
struct OpenLoop {
    top: Block,
    iteration: PendingLanes,
    exits: Waiting,
    is_outermost: bool,
}

struct Flow<'a, 'w> {
    widener: &'w mut Widener<'a>,
    region: usize,
    leave: &'w dyn Fn(usize, Value),
    joins: BTreeMap<Target, JoinPoint>,
    open_loops: Vec<OpenLoop>,
    /// The lanes with which each block ran.
    ran_with: FxHashMap<usize, Active>,
    done: Block,
}

/// Emits a region under the widener's mask, which must not be empty. `leave` is called with the lanes that
/// continue in another region. Lanes that return are simply dropped.
pub fn emit_region(widener: &mut Widener, region: usize, leave: &dyn Fn(usize, Value)) {
    let b = widener.b;
    let done = widener.b.new_block();
    for &DebugVariable { variable, pointer } in widener.cx.debug_variables {
        b.store(widener.private_array(variable)[0], pointer, 8).set_volatile(true);
    }
    let active = Active { mask: widener.mask, may_be_empty: false };
    let mut flow = Flow {
        widener,
        region,
        leave,
        joins: BTreeMap::new(),
        open_loops: Vec::new(),
        ran_with: FxHashMap::default(),
        done,
    };
    flow.run_block(region, active, Waiting::new());
    while let Some((target, join)) = flow.joins.pop_first() {
        let mut waiting = flow.merge(join);
        let mut pending = waiting.remove(&target).expect("a path goes to its least target");
        if let Some(active) = flow.known_lanes(target, &waiting) {
            pending.active = active;
        }
        flow.skip_if_empty(target, &mut pending.active, &waiting);
        match target {
            Target::Within { block, back_edge: false } => flow.enter_block(block, pending, waiting),
            Target::Within { back_edge: true, .. } => flow.close_loop(&pending, &waiting),
            Target::Region(next) => {
                flow.leave_for(next, &pending);
                // These lanes have left, and `known_lanes` must not count them among those that remain.
                waiting.insert(Target::Return, flow.no_lanes(Target::Return));
                flow.jump_to_earliest(waiting);
            }
            Target::Return => unreachable!("no code runs for lanes that return"),
        }
    }
    b.move_to_end(done);
    b.set_location(None);
}

impl Flow<'_, '_> {
    fn enter_block(&mut self, block: usize, mut pending: PendingLanes, mut waiting: Waiting) {
        let structure = self.widener.plan.structure;
        self.widener.forget_reloaded();
        if let Some(the_loop) = structure.regions.loop_from(&structure.graph, block) {
            pending = self.open_loop(the_loop, pending, &mut waiting);
        }
        self.widener.mask = pending.active.mask;
        for (phi, parts) in structure.graph.phis(block).zip(&pending.phis) {
            self.widener.define(phi, parts, self.widener.shape(phi));
        }
        self.run_block(block, pending.active, waiting);
    }

    fn run_block(&mut self, block: usize, active: Active, mut waiting: Waiting) {
        let b = self.widener.b;
        let lanes = self.widener.lanes;
        let structure = self.widener.plan.structure;
        self.ran_with.insert(block, active);
        if self.widener.plan.exits.begins(block) {
            self.side_exit(block, active.mask, &waiting);
        }
        self.widener.emit_body(block);
        b.set_location(structure.graph.instructions[block].last().and_then(|end| end.location()));
        let successors = &structure.graph.successors[block];
        match structure.graph.condition(block) {
            None => {
                self.send(block, successors.first().copied(), active, &mut waiting);
                self.jump_to_earliest(waiting);
            }
            Some(condition) if self.widener.shape(condition).is_uniform() => {
                let sides = [b.new_block(), b.new_block()];
                let branch = b.branch(self.widener.scalar(condition), sides[0], sides[1]);
                if let Some(rare) = successors.iter().position(|&it| structure.graph.is_rare(it)) {
                    expect(branch, rare == 1);
                }
                for (side, &successor) in sides.into_iter().zip(successors) {
                    b.move_to_end(side);
                    self.widener.forget_reloaded();
                    let mut waiting = waiting.clone();
                    self.send(block, Some(successor), active, &mut waiting);
                    self.jump_to_earliest(waiting);
                }
            }
            Some(condition) => {
                let taken = self.widener.all_lanes(condition);
                if let Some((side, all_stay)) = self.likely_side(block, condition, active) {
                    let together = b.new_block();
                    let apart = b.new_block();
                    expect(b.branch(all_stay, together, apart), true);
                    b.move_to_end(together);
                    let mut waiting = waiting.clone();
                    self.send(block, Some(successors[side]), active, &mut waiting);
                    self.jump_to_earliest(waiting);
                    b.move_to_end(apart);
                }
                for (wanted, &successor) in [taken, b.not(taken)].into_iter().zip(successors) {
                    let active = Active { mask: lanes.narrow_mask(active.mask, wanted), may_be_empty: true };
                    self.send(block, Some(successor), active, &mut waiting);
                }
                self.jump_to_earliest(waiting);
            }
        }
    }

    fn leave_for(&mut self, region: usize, pending: &PendingLanes) {
        self.widener.mask = pending.active.mask;
        let phis = self.widener.plan.structure.graph.phis(region);
        phis.zip(&pending.phis).for_each(|(phi, parts)| self.widener.spill(phi, parts));
        (self.leave)(region, pending.active.mask);
    }

    /// Emits a side exit. All lanes take it together, including the waiting ones, so the masks in the code
    /// that follows stay valid.
    fn side_exit(&mut self, block: usize, mask: Value, waiting: &Waiting) {
        let b = self.widener.b;
        let plan = self.widener.plan;
        let graph = &plan.structure.graph;
        let call = graph.instructions[block][0];
        let is_taken = if Call::of(call) == Some(Call::Yield) {
            let header =
                graph.loop_of[block].and_then(|it| plan.structure.regions.loop_from(graph, it.header));
            self.widener.all_stall(call, header.map(|it| self.ran_with[&it.header].mask))
        } else {
            let joining = waiting.iter().filter(|&(&target, _)| plan.exits.may_join(graph, target));
            self.widener.lacks_members(call, joining.map(|(_, pending)| pending.active.mask))
        };
        let [exit, usual] = [(); 2].map(|()| b.new_block());
        b.branch(is_taken, exit, usual).set_weights([1, 1 << 20]);

        b.move_to_end(exit);
        let mut all_exiting = vec![ExitingLanes { block, mask, phis: Vec::new() }];
        for (&target, pending) in waiting {
            if let Target::Within { block, back_edge } = target {
                assert!(!back_edge, "lanes come to a back edge last");
                all_exiting.push(ExitingLanes {
                    block,
                    mask: pending.active.mask,
                    phis: pending.phis.clone(),
                });
            }
        }
        self.widener.transfer(&all_exiting);
        for (&target, pending) in waiting {
            if let Target::Region(next) = target {
                if_then(b, self.widener.lanes.any(pending.active.mask), || self.leave_for(next, pending));
            }
        }
        b.jump(self.done);
        b.move_to_end(usual);
        self.widener.mask = mask;
    }

    /// The side that all lanes usually take, and a test of whether they all do. In that case no blending is
    /// needed.
    fn likely_side(&mut self, block: usize, condition: Value, active: Active) -> Option<(usize, Value)> {
        let b = self.widener.b;
        let lanes = self.widener.lanes;
        let plan = self.widener.plan;
        let graph = &plan.structure.graph;
        let regions = &plan.structure.regions;
        if let Some(rare) = graph.successors[block].iter().position(|&it| graph.is_rare(it)) {
            return Some((1 - rare, self.widener.holds_in_all_lanes(condition, rare == 1, self.region)?));
        }
        let enclosing = regions
            .loop_from(graph, graph.loop_of[block]?.header)
            .filter(|&it| plan.has_even_trip_counts(it))?;
        let stays = [0, 1].map(|side| enclosing.contains(graph.successors[block][side]));
        if stays[0] == stays[1] {
            return None;
        }
        let side = usize::from(stays[1]);
        let all_stay =
            self.widener.holds_in_all_lanes(condition, side == 0, self.region).unwrap_or_else(|| {
                let taken = self.widener.all_lanes(condition);
                b.not(lanes.any(lanes.narrow_mask(active.mask, if side == 0 { b.not(taken) } else { taken })))
            });
        Some((side, all_stay))
    }

    /// Adds lanes to those that wait for the successor `to`, or with `None` for the kernel's end.
    fn send(&mut self, from: usize, to: Option<usize>, active: Active, waiting: &mut Waiting) {
        let b = self.widener.b;
        let lanes = self.widener.lanes;
        let structure = self.widener.plan.structure;
        let target = to.map_or(Target::Return, |to| structure.regions.target(&structure.graph, from, to));
        if target == Target::Return {
            self.widener.keep_result(from, to, active.mask);
        }
        let earlier = waiting.remove(&target);
        let mut pending = PendingLanes { active, sender: from, phis: Vec::new() };
        for (n, phi) in self.phis(target).into_iter().enumerate() {
            let incoming =
                phi.incoming().into_iter().find(|&(_, block)| block == structure.graph.blocks[from]);
            let value = incoming.expect("a phi has a value for each edge").0;
            let shape = self.widener.shape(phi);
            let mut parts = self.widener.parts_as(value, shape);
            if let Some(earlier) = &earlier {
                assert_eq!(shape, lanes.any_shape(), "lanes mix at {phi}");
                parts[0] = lanes.blend(active.mask, parts[0], earlier.phis[n][0], phi.ty());
            }
            pending.phis.push(parts);
        }
        if let Some(PendingLanes { active: earlier, .. }) = earlier {
            let may_be_empty = earlier.may_be_empty && active.may_be_empty;
            pending.active = Active { mask: b.or(earlier.mask, active.mask), may_be_empty };
        }
        waiting.insert(target, pending);
    }

    /// Jumps to the earliest target.
    fn jump_to_earliest(&mut self, waiting: Waiting) {
        let b = self.widener.b;
        match waiting.keys().next() {
            None | Some(Target::Return) => {
                b.jump(self.done);
            }
            Some(&target) => {
                let join = self
                    .joins
                    .entry(target)
                    .or_insert_with(|| JoinPoint { block: b.new_block(), paths: Vec::new() });
                join.paths.push(Path { from: b.jump(join.block).block(), waiting });
            }
        }
    }

    fn merge(&self, JoinPoint { block, mut paths }: JoinPoint) -> Waiting {
        let b = self.widener.b;
        b.move_to_end(block);
        if paths.len() == 1 {
            return paths.remove(0).waiting;
        }
        let mut merged: Waiting =
            paths.iter().flat_map(|path| path.waiting.keys()).map(|&it| (it, self.no_lanes(it))).collect();
        for (target, pending) in &mut merged {
            let no_lanes = pending.clone();
            let incoming: Vec<_> =
                paths.iter().map(|path| path.waiting.get(target).unwrap_or(&no_lanes)).collect();
            let choose = |pick: &dyn Fn(&PendingLanes) -> Value| {
                let first = pick(incoming[0]);
                if incoming.iter().all(|pending| pick(pending) == first) {
                    return first;
                }
                let phi = b.phi(first.ty());
                incoming
                    .iter()
                    .zip(&paths)
                    .for_each(|(pending, path)| phi.add_incoming(pick(pending), path.from));
                phi
            };
            let may_be_empty = incoming.iter().any(|pending| pending.active.may_be_empty);
            pending.active = Active { mask: choose(&|it| it.active.mask), may_be_empty };
            pending.sender = incoming.iter().map(|pending| pending.sender).max().unwrap_or(0);
            for (n, parts) in pending.phis.iter_mut().enumerate() {
                parts.iter_mut().enumerate().for_each(|(k, part)| *part = choose(&|it| it.phis[n][k]));
            }
        }
        merged
    }

    /// The mask at a target, if it equals an earlier one. Lanes are never lost, so if no lane that ran a
    /// dominator is waiting elsewhere, they have all arrived here.
    fn known_lanes(&self, target: Target, others: &Waiting) -> Option<Active> {
        let structure = self.widener.plan.structure;
        let graph = &structure.graph;
        let regions = &structure.regions;
        if others.is_empty() {
            return Some(self.ran_with[&self.region]);
        }
        let dominator = match target {
            Target::Within { block, back_edge: true } => graph.loop_of[block]?.header,
            Target::Within { block, .. } => {
                let is_left = |above| regions.loop_from(graph, above).is_some_and(|it| !it.contains(block));
                let above = graph.parent[block];
                if is_left(above) { graph.parent[above] } else { above }
            }
            _ => return None,
        };
        if others.values().any(|pending| pending.sender >= dominator) {
            return None;
        }
        self.ran_with.get(&dominator).copied()
    }

    fn skip_if_empty(&mut self, target: Target, active: &mut Active, waiting: &Waiting) {
        if !active.may_be_empty
            || matches!(target, Target::Within { block, back_edge: false } if self.is_cheap_to_speculate(block))
        {
            return;
        }
        let b = self.widener.b;
        let run = b.new_block();
        let skip = b.new_block();
        let branch = b.branch(self.widener.lanes.any(active.mask), run, skip);
        let graph = &self.widener.plan.structure.graph;
        if matches!(target, Target::Within { block, back_edge: false } if graph.is_rare(block)) {
            expect(branch, false);
        }
        b.move_to_end(skip);
        self.jump_to_earliest(waiting.clone());
        b.move_to_end(run);
        active.may_be_empty = false;
    }

    /// Whether running a block with an empty mask is safe, and cheaper than a test.
    fn is_cheap_to_speculate(&self, block: usize) -> bool {
        let structure = self.widener.plan.structure;
        let graph = &structure.graph;
        let body = structure.graph.body(block);
        let is_unspilled = |value: Value| !structure.live_across.is_stored(value);
        // Code meant for rare values may produce denormals from ordinary ones, and each costs a hundred
        // cycles.
        body.len() <= UNGUARDED_LIMIT
            && !graph.is_rare(block)
            && graph.phis(block).all(is_unspilled)
            && body.iter().all(|&it| is_speculable(it) && is_unspilled(it))
            && graph.condition(block).is_none_or(|condition| !self.widener.shape(condition).is_uniform())
            && structure.regions.loop_from(graph, block).is_none()
    }

    fn open_loop(&mut self, the_loop: Loop, pending: PendingLanes, waiting: &mut Waiting) -> PendingLanes {
        let b = self.widener.b;
        let before = b.block();
        let top = b.new_block();
        let jump = b.jump(top);
        b.move_to_end(top);
        let is_outermost = self.widener.before_loop.is_none();
        self.widener.before_loop.get_or_insert(jump);

        let carry = |value: Value| {
            let phi = b.phi(value.ty());
            phi.add_incoming(value, before);
            phi
        };
        let carry_phis =
            |phis: &[Parts]| phis.iter().map(|parts| parts.iter().copied().map(carry).collect()).collect();
        let mut exits = Waiting::new();
        for &exit in self.widener.plan.divergence.waiting_exits.get(&the_loop.header).into_iter().flatten() {
            let earlier = waiting.remove(&exit).unwrap_or_else(|| self.no_lanes(exit));
            let active = Active { mask: carry(earlier.active.mask), may_be_empty: true };
            exits.insert(
                exit,
                PendingLanes { active, sender: the_loop.header - 1, phis: carry_phis(&earlier.phis) },
            );
        }
        waiting.extend(exits.clone());
        let mask = if exits.is_empty() { pending.active.mask } else { carry(pending.active.mask) };
        let iteration = PendingLanes {
            active: Active { mask, may_be_empty: false },
            phis: carry_phis(&pending.phis),
            ..pending
        };
        self.open_loops.push(OpenLoop { top, iteration: iteration.clone(), exits, is_outermost });
        iteration
    }

    fn close_loop(&mut self, pending: &PendingLanes, waiting: &Waiting) {
        let OpenLoop { top, iteration, exits, is_outermost } =
            self.open_loops.pop().expect("a back edge has a loop");
        let from = self.widener.b.jump(top).block();
        let feed_phis = |phis: &PendingLanes, values: &PendingLanes| {
            let pairs = phis.phis.iter().flatten().zip(values.phis.iter().flatten());
            pairs.for_each(|(phi, &value)| phi.add_incoming(value, from));
        };
        feed_phis(&iteration, pending);
        if !exits.is_empty() {
            iteration.active.mask.add_incoming(pending.active.mask, from);
        }
        for (exit, phis) in &exits {
            phis.active.mask.add_incoming(waiting[exit].active.mask, from);
            feed_phis(phis, &waiting[exit]);
        }
        if is_outermost {
            self.widener.before_loop = None;
        }
    }

    fn phis(&self, target: Target) -> Vec<Value> {
        let graph = &self.widener.plan.structure.graph;
        phi_block(graph, target).into_iter().flat_map(|block| graph.phis(block)).collect()
    }

    fn no_lanes(&self, target: Target) -> PendingLanes {
        let vf = self.widener.plan.vf;
        let unknown = |phi: Value| {
            part_types(vf, self.widener.shape(phi), phi.ty()).into_iter().map(Value::poison).collect()
        };
        let active = Active { mask: Value::zero(self.widener.mask.ty()), may_be_empty: true };
        PendingLanes { active, sender: 0, phis: self.phis(target).into_iter().map(unknown).collect() }
    }
}
