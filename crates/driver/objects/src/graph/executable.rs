//! An executable graph: a snapshot of a graph, which can be launched and whose parameters can be changed.

use std::sync::Arc;

use keel_core::command::queue::{Mode, Queue, Submission, join};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::Event as CoreEvent;
use keel_core::{error, require};

use crate::event::Record;
use crate::graph::schedule::{Action, Chain, Placed, Schedule, placed_nodes, snapshot};
use crate::graph::topology::{Graph, Node, NodeKind};
use crate::stream::Stream;

pub struct Executable {
    /// The front end's own.
    pub flags: u64,
    /// A launch may allocate memory again that an earlier one has left allocated.
    frees_on_launch: bool,
    _instance: Arc<()>,
    state: Mutex<State, { rank::BUILDER }>,
}

struct State {
    /// In the order of their IDs, which are those of the graph that was instantiated.
    nodes: Vec<Placed>,
    /// The IDs that the same nodes have in the graph of the last update.
    updated_ids: Vec<usize>,
    /// Made anew at the first launch after a change.
    schedule: Option<Arc<Schedule>>,
    last_launch: Option<LastLaunch>,
}

struct LastLaunch {
    stream: usize,
    end: Arc<CoreEvent>,
}

/// Why a graph cannot lend its parameters to an executable one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    NodeCount,
    Dependencies { node: usize },
    Kind { node: usize },
}

impl From<Mismatch> for Error {
    fn from(mismatch: Mismatch) -> Self {
        let difference = match mismatch {
            Mismatch::NodeCount => "it has another number of nodes".into(),
            Mismatch::Dependencies { node } => format!("its node {node:#x} has other dependencies"),
            Mismatch::Kind { node } => format!("its node {node:#x} is of another type"),
        };
        error!(Cause::GraphUpdate, "the graph differs from the one that was instantiated: {difference}")
    }
}

impl State {
    fn placed(&mut self, node: usize) -> Result<&mut Placed> {
        let position = self.nodes.binary_search_by_key(&node, |placed| placed.id);
        let position = position.or_else(|_| self.updated_ids.binary_search(&node));
        let position = position
            .map_err(|_| error!(Cause::Value, "{node:#x} is no node of the graph that was instantiated"))?;
        Ok(&mut self.nodes[position])
    }
}

impl Executable {
    pub fn new(graph: &Graph, flags: u64, frees_on_launch: bool) -> Result<Self> {
        let nodes = snapshot(graph);
        let schedule = Some(Arc::new(Schedule::new(&nodes)?));
        let state = State { nodes, updated_ids: Vec::new(), schedule, last_launch: None };
        Ok(Self { flags, frees_on_launch, _instance: graph.instances.clone(), state: Mutex::new(state) })
    }

    /// Gives a node other parameters, for the launches that follow. Its kind cannot change.
    pub fn replace(&self, node: usize, new: Node) -> Result {
        let old = lock(&self.state).placed(node)?.node.clone();
        require!(old.is_same_kind(&new), Cause::Value, "node {node:#x} is of another type");
        require!(compare_children(&old, &new).is_ok(), Cause::Value, "the child graph has another topology");
        let mut state = lock(&self.state);
        let placed = state.placed(node)?;
        placed.node = new;
        state.schedule = None;
        Ok(())
    }

    /// A disabled node does nothing, and keeps its place.
    pub fn set_enabled(&self, node: usize, is_enabled: bool) -> Result {
        let mut state = lock(&self.state);
        let placed = state.placed(node)?;
        require!(
            matches!(placed.node.kind, NodeKind::Kernel(_) | NodeKind::Copy(_) | NodeKind::Fill(_)),
            Cause::Value,
            "node {node:#x} is no kernel, copy or fill"
        );
        placed.is_enabled = is_enabled;
        state.schedule = None;
        Ok(())
    }

    pub fn is_enabled(&self, node: usize) -> Result<bool> {
        Ok(lock(&self.state).placed(node)?.is_enabled)
    }

    /// Takes the parameters of a graph of the same shape. Nodes are paired in the order in which they were made.
    pub fn update(&self, graph: &Graph) -> std::result::Result<(), Mismatch> {
        let new = snapshot(graph);
        // Child graphs have locks of the same rank, so this one is not held meanwhile.
        let old = lock(&self.state).nodes.clone();
        compare(&old, &new)?;
        let mut state = lock(&self.state);
        state.updated_ids = new.iter().map(|placed| placed.id).collect();
        for (old, new) in state.nodes.iter_mut().zip(new) {
            old.node = new.node;
        }
        state.schedule = None;
        Ok(())
    }

    /// Becomes a snapshot of a graph of any shape.
    pub fn reinstantiate(&self, graph: &Graph) -> Result {
        let nodes = snapshot(graph);
        let schedule = Arc::new(Schedule::new(&nodes)?);
        let mut state = lock(&self.state);
        state.nodes = nodes;
        state.updated_ids.clear();
        state.schedule = Some(schedule);
        Ok(())
    }

    /// It starts after the stream's earlier work, and after this graph's previous launch.
    pub fn launch(&self, stream: &Stream) -> Result {
        if stream.capture().is_some() {
            let nodes = lock(&self.state).nodes.clone();
            return stream.enqueue(Node::of(NodeKind::Child(as_graph(nodes)?))).map(drop);
        }
        let (mut state, schedule) = loop {
            let state = lock(&self.state);
            if let Some(schedule) = state.schedule.clone() {
                break (state, schedule);
            }
            drop(state);
            self.make_schedule()?;
        };
        if let Some(live) = schedule.left_allocated.values().find(|it| !self.frees_on_launch && it.is_live())
        {
            let address = live.address;
            return Err(error!(
                Cause::Value,
                "the graph's allocation at {address:#x} has not been freed since its last launch"
            ));
        }
        if let Some(dead) = schedule.freed.iter().find(|it| !self.frees_on_launch && !it.is_live()) {
            let address = dead.address;
            return Err(error!(
                Cause::Value,
                "the graph frees the allocation at {address:#x}, which is not allocated"
            ));
        }
        // A failure of the previous launch is its own stream's to report.
        let previous = state.last_launch.as_ref().filter(|last| last.stream != stream.id);
        let previous = previous.map(|last| join(std::slice::from_ref(&last.end)));
        let end = submit(&schedule.chains, stream, previous)?;
        state.last_launch = Some(LastLaunch { stream: stream.id, end });
        for allocation in &schedule.freed {
            allocation.set_live(false);
        }
        for allocation in schedule.left_allocated.values() {
            allocation.set_live(true);
        }
        Ok(())
    }

    /// Child graphs have locks of the same rank, so this one is not held meanwhile.
    fn make_schedule(&self) -> Result {
        let nodes = lock(&self.state).nodes.clone();
        let schedule = Arc::new(Schedule::new(&nodes)?);
        lock(&self.state).schedule = Some(schedule);
        Ok(())
    }
}

/// Fails unless the two have the same topology, in their child graphs too.
fn compare(old: &[Placed], new: &[Placed]) -> std::result::Result<(), Mismatch> {
    if new.len() != old.len() {
        return Err(Mismatch::NodeCount);
    }
    for (old, new) in old.iter().zip(new) {
        if !old.node.is_same_kind(&new.node) {
            return Err(Mismatch::Kind { node: new.id });
        }
        if old.dependencies != new.dependencies || compare_children(&old.node, &new.node).is_err() {
            return Err(Mismatch::Dependencies { node: new.id });
        }
    }
    Ok(())
}

fn compare_children(old: &Node, new: &Node) -> std::result::Result<(), Mismatch> {
    match (&old.kind, &new.kind) {
        (NodeKind::Child(old), NodeKind::Child(new)) => compare(&placed_nodes(old), &placed_nodes(new)),
        _ => Ok(()),
    }
}

fn as_graph(nodes: Vec<Placed>) -> Result<Arc<Graph>> {
    let graph = Graph::new();
    let mut ids = Vec::new();
    for placed in &nodes {
        let node = if placed.is_enabled { placed.node.duplicate() } else { Node::of(NodeKind::Empty) };
        ids.push(graph.add(node, &[])?);
    }
    for (placed, &id) in nodes.iter().zip(&ids) {
        for &dependency in &placed.dependencies {
            graph.connect(&[ids[dependency]], &[id])?;
        }
    }
    Ok(graph)
}

/// Returns the launch's last submission to the stream.
fn submit(chains: &[Chain], stream: &Stream, previous: Option<Arc<CoreEvent>>) -> Result<Arc<CoreEvent>> {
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
        let mut after: Vec<_> = chain.dependencies.iter().flat_map(|&it| ends[it].iter().cloned()).collect();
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
