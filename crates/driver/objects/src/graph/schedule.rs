//! The order in which a launch submits a graph's nodes.
//!
//! Child graphs are flattened, and the result is cut into chains. A chain's commands are fused and recorded together.
//! Chains that do not depend on each other may run at once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use keel_core::command::Command;
use keel_core::command::queue::{Mode, Queue, Submission};
use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_core::schedule::event::Event as CoreEvent;
use keel_fuser::Recording;
use keel_platform::root;

use crate::context::wait_for;
use crate::event::{Event, Record};
use crate::graph::memory::GraphAllocation;
use crate::graph::topology::{Conditional, Control, Graph, Node, NodeKind};
use crate::stream::{Kind, Stream};

/// A node with the positions of its dependencies in the same list.
#[derive(Clone)]
pub(crate) struct Placed {
    pub id: usize,
    pub node: Node,
    pub dependencies: Vec<usize>,
    pub is_enabled: bool,
}

/// The graph as it is now, from the oldest node on.
pub(crate) fn snapshot(graph: &Graph) -> Vec<Placed> {
    let duplicate = |placed: Placed| Placed { node: placed.node.duplicate(), ..placed };
    placed_nodes(graph).into_iter().map(duplicate).collect()
}

/// Like [`snapshot`], but child graphs are shared with `graph`.
pub(crate) fn placed_nodes(graph: &Graph) -> Vec<Placed> {
    let vertices = graph.map(Clone::clone);
    let positions: HashMap<usize, usize> =
        vertices.iter().enumerate().map(|(position, it)| (it.id, position)).collect();
    let placed = vertices.into_iter().map(|vertex| Placed {
        id: vertex.id,
        node: vertex.node,
        dependencies: vertex.dependencies.iter().map(|id| positions[id]).collect(),
        is_enabled: true,
    });
    placed.collect()
}

enum Action {
    Replay(Recording),
    RecordEvent(Arc<Event>),
    WaitForEvent(Arc<Event>),
}

#[derive(Default)]
struct Chain {
    /// Earlier chains.
    dependencies: Vec<usize>,
    actions: Vec<Action>,
    has_dependents: bool,
}

#[derive(Default)]
pub(crate) struct Schedule {
    /// Each comes after its dependencies.
    chains: Vec<Chain>,
    /// What a launch allocates and leaves to the application, by address.
    pub left_allocated: BTreeMap<usize, Arc<GraphAllocation>>,
    /// What a launch frees that something else has allocated.
    pub freed: Vec<Arc<GraphAllocation>>,
}

/// A node of the flattened graph. All of its dependencies come before it.
struct Flat {
    node: Node,
    dependencies: Vec<usize>,
}

impl Schedule {
    /// The commands `first` run before all nodes.
    pub fn after(first: Vec<Arc<Command>>, nodes: &[Placed]) -> Result<Self> {
        let mut flat = Vec::new();
        if !first.is_empty() {
            flat.push(Flat {
                node: Node { kind: NodeKind::Empty, commands: first },
                dependencies: Vec::new(),
            });
        }
        flatten(nodes, &[0][..flat.len()], &mut flat)?;
        let mut dependent_counts = vec![0; flat.len()];
        for &dependency in flat.iter().flat_map(|it| &it.dependencies) {
            dependent_counts[dependency] += 1;
        }

        let mut schedule = Self::default();
        let mut chain_of: Vec<usize> = Vec::with_capacity(flat.len());
        let mut pending_commands: Vec<Vec<Arc<Command>>> = Vec::new();
        for Flat { node, dependencies } in flat {
            let index = match dependencies[..] {
                [only] if dependent_counts[only] == 1 => chain_of[only],
                _ => {
                    pending_commands.push(Vec::new());
                    schedule.add_chain(dependencies.iter().map(|&it| chain_of[it]).collect())
                }
            };
            chain_of.push(index);
            let chain = &mut schedule.chains[index];
            let commands = &mut pending_commands[index];
            commands.extend(node.commands);
            match node.kind {
                NodeKind::RecordEvent(event) => chain.push(commands, Some(Action::RecordEvent(event))),
                NodeKind::WaitForEvent(event) => chain.push(commands, Some(Action::WaitForEvent(event))),
                NodeKind::Allocate(allocation) => {
                    schedule.left_allocated.insert(allocation.address, allocation);
                }
                NodeKind::Free(allocation) => schedule.note_free(allocation),
                NodeKind::Conditional(conditional) => {
                    commands.push(Arc::new(conditional_command(&conditional)?))
                }
                _ => {}
            }
        }
        for (chain, commands) in schedule.chains.iter_mut().zip(&mut pending_commands) {
            chain.push(commands, None);
        }
        Ok(schedule)
    }

    /// Returns the launch's last submission to the stream.
    pub fn submit(&self, stream: &Stream, previous: Option<Arc<CoreEvent>>) -> Result<Arc<CoreEvent>> {
        let chains = &self.chains[..];
        if let [Chain { actions, .. }] = chains
            && let [Action::Replay(recording)] = &actions[..]
        {
            return stream.submit(Submission::Replay(&recording.commands()), previous.as_slice());
        }
        let start = stream.submit(Submission::Marker, previous.as_slice())?;
        // The stream's last marker covers this queue for whoever waits for the context.
        let queue = Queue::new(stream.device(), Mode { in_order: false, timed: false });
        let mut ends: Vec<Vec<Arc<CoreEvent>>> = Vec::with_capacity(chains.len());
        let mut exits = Vec::new();
        for chain in chains {
            let mut after: Vec<_> =
                chain.dependencies.iter().flat_map(|&it| ends[it].iter().cloned()).collect();
            if chain.dependencies.is_empty() {
                after.push(start.clone());
            }
            for action in &chain.actions {
                match action {
                    Action::Replay(recording) => {
                        after = vec![queue.submit(Submission::Replay(&recording.commands()), &after)]
                    }
                    Action::RecordEvent(event) => {
                        let marker = queue.submit(
                            if event.is_timed { Submission::Timestamp } else { Submission::Marker },
                            &after,
                        );
                        event.set_record(Record::Submitted(marker.clone()));
                        after = vec![marker];
                    }
                    Action::WaitForEvent(event) => {
                        if let Record::Submitted(awaited) = event.last_record() {
                            after.push(awaited);
                        }
                    }
                }
            }
            if after.len() > 1 && chain.has_dependents {
                after = vec![queue.submit(Submission::Marker, &after)];
            }
            if !chain.has_dependents {
                exits.extend(after.iter().cloned());
            }
            ends.push(after);
        }
        stream.submit(Submission::Marker, &exits)
    }

    fn add_chain(&mut self, dependencies: Vec<usize>) -> usize {
        for &dependency in &dependencies {
            self.chains[dependency].has_dependents = true;
        }
        self.chains.push(Chain { dependencies, ..Chain::default() });
        self.chains.len() - 1
    }

    fn note_free(&mut self, allocation: Arc<GraphAllocation>) {
        if self.left_allocated.remove(&allocation.address).is_none() {
            self.freed.push(allocation);
        }
    }
}

impl Chain {
    /// Takes the commands, which come before `action`.
    fn push(&mut self, commands: &mut Vec<Arc<Command>>, action: Option<Action>) {
        if !commands.is_empty() {
            self.actions.push(Action::Replay(Recording::new(&root().fuser, &std::mem::take(commands))));
        }
        self.actions.extend(action);
    }
}

/// Appends the nodes, with their roots after `entry`. Returns the positions that whatever follows them must wait for.
fn flatten(nodes: &[Placed], entry: &[usize], flat: &mut Vec<Flat>) -> Result<Vec<usize>> {
    let mut dependents = vec![Vec::new(); nodes.len()];
    for (position, placed) in nodes.iter().enumerate() {
        for &dependency in &placed.dependencies {
            dependents[dependency].push(position);
        }
    }
    let mut awaited: Vec<usize> = nodes.iter().map(|placed| placed.dependencies.len()).collect();
    let mut ready: BTreeSet<usize> = (0..nodes.len()).filter(|&position| awaited[position] == 0).collect();
    let mut end_of = vec![0; nodes.len()];
    let mut exits = Vec::new();
    while let Some(position) = ready.pop_first() {
        let placed = &nodes[position];
        let mut dependencies: Vec<usize> = placed.dependencies.iter().map(|&it| end_of[it]).collect();
        if dependencies.is_empty() {
            dependencies = entry.to_vec();
        }
        if let NodeKind::Child(graph) = &placed.node.kind {
            dependencies = flatten(&placed_nodes(graph), &dependencies, flat)?;
        }
        let node = if placed.is_enabled { placed.node.clone() } else { Node::of(NodeKind::Empty) };
        end_of[position] = flat.len();
        flat.push(Flat { node, dependencies });
        if dependents[position].is_empty() {
            exits.push(end_of[position]);
        }
        for &dependent in &dependents[position] {
            awaited[dependent] -= 1;
            if awaited[dependent] == 0 {
                ready.insert(dependent);
            }
        }
    }
    require!(awaited.iter().all(|&count| count == 0), Cause::Value, "the graph's dependencies form a cycle");
    Ok(if nodes.is_empty() { entry.to_vec() } else { exits })
}

/// A command that runs a node's bodies as they are now.
fn conditional_command(node: &Conditional) -> Result<Command> {
    let bodies: Vec<_> = node.bodies.iter().map(|body| schedule_of_body(body)).collect::<Result<_>>()?;
    let (control, condition) = (node.control, node.condition.clone());
    Ok(Command::new(&root().cpu).blocking_on(move || {
        let stream = Stream::new(&condition.context, Kind::NonBlocking);
        let run = |index: usize| match bodies.get(index) {
            Some(body) => wait_for(&[body.submit(&stream, None)?]),
            None => Ok(()),
        };
        let value = || condition.value().load(SeqCst) as usize;
        match control {
            Control::If => run((value() == 0).into()),
            Control::Switch => run(value()),
            Control::While => {
                while value() != 0 {
                    run(0)?;
                }
                Ok(())
            }
        }
    }))
}

fn schedule_of_body(body: &Graph) -> Result<Schedule> {
    let mut is_allowed = true;
    body.visit_nested(&mut |graph| {
        let allowed = graph.map(|vertex| {
            use NodeKind::{Allocate, Free, Host, RecordEvent, WaitForEvent};
            !matches!(vertex.node.kind, Host(_) | RecordEvent(_) | WaitForEvent(_) | Allocate(_) | Free(_))
        });
        is_allowed &= !allowed.contains(&false);
    });
    require!(
        is_allowed,
        Cause::Unsupported,
        "a conditional node's body cannot call the host, use events, allocate or free"
    );
    Schedule::after(Vec::new(), &placed_nodes(body))
}
