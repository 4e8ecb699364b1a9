//! The control flow of one region, for one step.
//!
//! This is the walk of [`crate::analysis::divergence`] with values: each path carries, for every target
//! at which lanes may be waiting, their mask and what they bring for the target's phis.

use std::collections::BTreeMap;

use keel_llvm::{Block, Value};
use rustc_hash::FxHashMap;

use super::control::{expect, when};
use super::lanes::{Parts, part_types};
use super::side_exits::Departure;
use super::surroundings::DebugVariable;
use super::widener::Widener;
use crate::analysis::graph::Loop;
use crate::analysis::regions::{Target, phi_block};
use crate::instruction::{Call, is_speculable};

/// A block that only computes is run without asking for active lanes, up to this many instructions.
const UNGUARDED_LIMIT: usize = 12;

#[derive(Clone, Copy)]
struct Active {
    mask: Value,
    may_be_empty: bool,
}

#[derive(Clone)]
struct Arrival {
    active: Active,
    /// The last block that sent lanes.
    sender: usize,
    phis: Vec<Parts>,
}

type Waiting = BTreeMap<Target, Arrival>;

/// The paths that have jumped to a target's code, each from the end of a block.
struct Junction {
    block: Block,
    paths: Vec<Path>,
}

struct Path {
    from: Block,
    waiting: Waiting,
}

/// The phis at the top of a loop's code, which wait for the back edge.
struct OpenLoop {
    top: Block,
    round: Arrival,
    exits: Waiting,
    is_outermost: bool,
}

struct Flow<'a, 'w> {
    widener: &'w mut Widener<'a>,
    region: usize,
    leave: &'w dyn Fn(usize, Value),
    junctions: BTreeMap<Target, Junction>,
    open_loops: Vec<OpenLoop>,
    /// The lanes with which each block ran.
    ran_with: FxHashMap<usize, Active>,
    done: Block,
}

/// Runs a region for the widener's mask, which must not be empty. `leave` is told of the lanes that go
/// on to another region; those that return are simply left out.
pub fn emit_region(widener: &mut Widener, region: usize, leave: &dyn Fn(usize, Value)) {
    let b = widener.b;
    let done = widener.b.new_block();
    for &DebugVariable { variable, pointer } in widener.around.shown {
        b.store(widener.private_array(variable)[0], pointer, 8).set_volatile(true);
    }
    let active = Active { mask: widener.mask, may_be_empty: false };
    let mut flow = Flow {
        widener,
        region,
        leave,
        junctions: BTreeMap::new(),
        open_loops: Vec::new(),
        ran_with: FxHashMap::default(),
        done,
    };
    flow.run_block(region, active, Waiting::new());
    while let Some((target, junction)) = flow.junctions.pop_first() {
        let mut waiting = flow.merge(junction);
        let mut arrival = waiting.remove(&target).expect("a path goes to its least target");
        if let Some(active) = flow.known_lanes(target, &waiting) {
            arrival.active = active;
        }
        flow.skip_if_empty(target, &mut arrival.active, &waiting);
        match target {
            Target::Within { block, back_edge: false } => flow.enter_block(block, arrival, waiting),
            Target::Within { back_edge: true, .. } => flow.close_loop(&arrival, &waiting),
            Target::Region(next) => {
                flow.leave_for(next, &arrival);
                // They are gone, and must not be counted among those that remain.
                waiting.insert(Target::Return, flow.nobody(Target::Return));
                flow.go_on(waiting);
            }
            Target::Return => unreachable!("no code runs for lanes that return"),
        }
    }
    b.move_to_end(done);
    b.set_location(None);
}

impl Flow<'_, '_> {
    fn enter_block(&mut self, block: usize, mut arrival: Arrival, mut waiting: Waiting) {
        let structure = self.widener.plan.structure;
        self.widener.forget_fetched();
        if let Some(found) = structure.regions.loop_from(&structure.graph, block) {
            arrival = self.open_loop(found, arrival, &mut waiting);
        }
        self.widener.mask = arrival.active.mask;
        for (phi, parts) in structure.graph.phis(block).zip(&arrival.phis) {
            self.widener.define(phi, parts, self.widener.shape(phi));
        }
        self.run_block(block, arrival.active, waiting);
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
                self.go_on(waiting);
            }
            Some(condition) if self.widener.shape(condition).is_uniform() => {
                let sides = [b.new_block(), b.new_block()];
                let branch = b.branch(self.widener.scalar(condition), sides[0], sides[1]);
                if let Some(rare) = successors.iter().position(|&it| structure.graph.is_rare(it)) {
                    expect(branch, rare == 1);
                }
                for (side, &successor) in sides.into_iter().zip(successors) {
                    b.move_to_end(side);
                    self.widener.forget_fetched();
                    let mut waiting = waiting.clone();
                    self.send(block, Some(successor), active, &mut waiting);
                    self.go_on(waiting);
                }
            }
            Some(condition) => {
                let taken = self.widener.all_lanes(condition);
                if let Some((side, all_stay)) = self.usual_side(block, condition, active) {
                    let together = b.new_block();
                    let apart = b.new_block();
                    expect(b.branch(all_stay, together, apart), true);
                    b.move_to_end(together);
                    let mut waiting = waiting.clone();
                    self.send(block, Some(successors[side]), active, &mut waiting);
                    self.go_on(waiting);
                    b.move_to_end(apart);
                }
                for (wanted, &successor) in [taken, b.not(taken)].into_iter().zip(successors) {
                    let active = Active { mask: lanes.narrow_mask(active.mask, wanted), may_be_empty: true };
                    self.send(block, Some(successor), active, &mut waiting);
                }
                self.go_on(waiting);
            }
        }
    }

    fn leave_for(&mut self, region: usize, arrival: &Arrival) {
        self.widener.mask = arrival.active.mask;
        let phis = self.widener.plan.structure.graph.phis(region);
        phis.zip(&arrival.phis).for_each(|(phi, parts)| self.widener.save(phi, parts));
        (self.leave)(region, arrival.active.mask);
    }

    /// All lanes leave together, the waiting ones too. So the code that follows still knows its masks.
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
            self.widener.lacks_members(call, joining.map(|(_, arrival)| arrival.active.mask))
        };
        let [exit, usual] = [(); 2].map(|()| b.new_block());
        b.branch(is_taken, exit, usual).set_weights([1, 1 << 20]);

        b.move_to_end(exit);
        let mut departures = vec![Departure { block, mask, phis: Vec::new() }];
        for (&target, arrival) in waiting {
            if let Target::Within { block, back_edge } = target {
                assert!(!back_edge, "lanes come to a back edge last");
                departures.push(Departure { block, mask: arrival.active.mask, phis: arrival.phis.clone() });
            }
        }
        self.widener.hand_over(&departures);
        for (&target, arrival) in waiting {
            if let Target::Region(next) = target {
                when(b, self.widener.lanes.any(arrival.active.mask), || self.leave_for(next, arrival));
            }
        }
        b.jump(self.done);
        b.move_to_end(usual);
        self.widener.mask = mask;
    }

    /// The side that all lanes usually take, and whether they do now. Nothing need then be blended.
    fn usual_side(&mut self, block: usize, condition: Value, active: Active) -> Option<(usize, Value)> {
        let b = self.widener.b;
        let lanes = self.widener.lanes;
        let plan = self.widener.plan;
        let graph = &plan.structure.graph;
        let regions = &plan.structure.regions;
        if let Some(rare) = graph.successors[block].iter().position(|&it| graph.is_rare(it)) {
            return Some((1 - rare, self.widener.holds_throughout(condition, rare == 1, self.region)?));
        }
        let around =
            regions.loop_from(graph, graph.loop_of[block]?.header).filter(|&it| plan.ends_evenly(it))?;
        let stays = [0, 1].map(|side| around.contains(graph.successors[block][side]));
        if stays[0] == stays[1] {
            return None;
        }
        let side = usize::from(stays[1]);
        let all_stay =
            self.widener.holds_throughout(condition, side == 0, self.region).unwrap_or_else(|| {
                let taken = self.widener.all_lanes(condition);
                b.not(lanes.any(lanes.narrow_mask(active.mask, if side == 0 { b.not(taken) } else { taken })))
            });
        Some((side, all_stay))
    }

    /// Adds lanes to those that wait for a successor, or with `None` for the kernel's end.
    fn send(&mut self, from: usize, to: Option<usize>, active: Active, waiting: &mut Waiting) {
        let b = self.widener.b;
        let lanes = self.widener.lanes;
        let structure = self.widener.plan.structure;
        let target = to.map_or(Target::Return, |to| structure.regions.target(&structure.graph, from, to));
        let earlier = waiting.remove(&target);
        let mut arrival = Arrival { active, sender: from, phis: Vec::new() };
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
            arrival.phis.push(parts);
        }
        if let Some(Arrival { active: earlier, .. }) = earlier {
            let may_be_empty = earlier.may_be_empty && active.may_be_empty;
            arrival.active = Active { mask: b.or(earlier.mask, active.mask), may_be_empty };
        }
        waiting.insert(target, arrival);
    }

    /// Jumps to the least target.
    fn go_on(&mut self, waiting: Waiting) {
        let b = self.widener.b;
        match waiting.keys().next() {
            None | Some(Target::Return) => {
                b.jump(self.done);
            }
            Some(&target) => {
                let junction = self
                    .junctions
                    .entry(target)
                    .or_insert_with(|| Junction { block: b.new_block(), paths: Vec::new() });
                junction.paths.push(Path { from: b.jump(junction.block).block(), waiting });
            }
        }
    }

    fn merge(&self, Junction { block, mut paths }: Junction) -> Waiting {
        let b = self.widener.b;
        b.move_to_end(block);
        if paths.len() == 1 {
            return paths.remove(0).waiting;
        }
        let mut merged: Waiting =
            paths.iter().flat_map(|path| path.waiting.keys()).map(|&it| (it, self.nobody(it))).collect();
        for (target, arrival) in &mut merged {
            let nobody = arrival.clone();
            let arrivals: Vec<_> =
                paths.iter().map(|path| path.waiting.get(target).unwrap_or(&nobody)).collect();
            let choose = |pick: &dyn Fn(&Arrival) -> Value| {
                let first = pick(arrivals[0]);
                if arrivals.iter().all(|arrival| pick(arrival) == first) {
                    return first;
                }
                let phi = b.phi(first.ty());
                arrivals
                    .iter()
                    .zip(&paths)
                    .for_each(|(arrival, path)| phi.add_incoming(pick(arrival), path.from));
                phi
            };
            let may_be_empty = arrivals.iter().any(|arrival| arrival.active.may_be_empty);
            arrival.active = Active { mask: choose(&|it| it.active.mask), may_be_empty };
            arrival.sender = arrivals.iter().map(|arrival| arrival.sender).max().unwrap_or(0);
            for (n, parts) in arrival.phis.iter_mut().enumerate() {
                parts.iter_mut().enumerate().for_each(|(k, part)| *part = choose(&|it| it.phis[n][k]));
            }
        }
        merged
    }

    /// Lanes are never lost. So if none that ran a dominator waits elsewhere, they are all here.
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
        if others.values().any(|arrival| arrival.sender >= dominator) {
            return None;
        }
        self.ran_with.get(&dominator).copied()
    }

    fn skip_if_empty(&mut self, target: Target, active: &mut Active, waiting: &Waiting) {
        if !active.may_be_empty
            || matches!(target, Target::Within { block, back_edge: false } if self.is_harmless(block))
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
        self.go_on(waiting.clone());
        b.move_to_end(run);
        active.may_be_empty = false;
    }

    /// Whether running a block with no lanes is safe, and cheaper than a test.
    fn is_harmless(&self, block: usize) -> bool {
        let structure = self.widener.plan.structure;
        let graph = &structure.graph;
        let body = structure.graph.body(block);
        let is_unsaved = |value: Value| !structure.crossing.is_stored(value);
        // Code for rare values may make denormals of the usual ones, and each costs a hundred cycles.
        body.len() <= UNGUARDED_LIMIT
            && !graph.is_rare(block)
            && graph.phis(block).all(is_unsaved)
            && body.iter().all(|&it| is_speculable(it) && is_unsaved(it))
            && graph.condition(block).is_none_or(|condition| !self.widener.shape(condition).is_uniform())
            && structure.regions.loop_from(graph, block).is_none()
    }

    fn open_loop(&mut self, found: Loop, arrival: Arrival, waiting: &mut Waiting) -> Arrival {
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
        for &exit in self.widener.plan.divergence.waiting_exits.get(&found.header).into_iter().flatten() {
            let earlier = waiting.remove(&exit).unwrap_or_else(|| self.nobody(exit));
            let active = Active { mask: carry(earlier.active.mask), may_be_empty: true };
            exits.insert(exit, Arrival { active, sender: found.header - 1, phis: carry_phis(&earlier.phis) });
        }
        waiting.extend(exits.clone());
        let mask = if exits.is_empty() { arrival.active.mask } else { carry(arrival.active.mask) };
        let round = Arrival {
            active: Active { mask, may_be_empty: false },
            phis: carry_phis(&arrival.phis),
            ..arrival
        };
        self.open_loops.push(OpenLoop { top, round: round.clone(), exits, is_outermost });
        round
    }

    fn close_loop(&mut self, arrival: &Arrival, waiting: &Waiting) {
        let OpenLoop { top, round, exits, is_outermost } =
            self.open_loops.pop().expect("a back edge has a loop");
        let from = self.widener.b.jump(top).block();
        let feed_phis = |phis: &Arrival, values: &Arrival| {
            let pairs = phis.phis.iter().flatten().zip(values.phis.iter().flatten());
            pairs.for_each(|(phi, &value)| phi.add_incoming(value, from));
        };
        feed_phis(&round, arrival);
        if !exits.is_empty() {
            round.active.mask.add_incoming(arrival.active.mask, from);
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

    fn nobody(&self, target: Target) -> Arrival {
        let step = self.widener.plan.step;
        let unknown = |phi: Value| {
            part_types(step, self.widener.shape(phi), phi.ty()).into_iter().map(Value::poison).collect()
        };
        let active = Active { mask: Value::zero(self.widener.mask.ty()), may_be_empty: true };
        Arrival { active, sender: 0, phis: self.phis(target).into_iter().map(unknown).collect() }
    }
}
