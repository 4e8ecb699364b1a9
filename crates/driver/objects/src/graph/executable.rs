//! An executable graph: a snapshot of a graph, which can be launched and whose parameters can be changed.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::join;
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::{Event as CoreEvent, Status};
use keel_core::{error, require};
use keel_platform::root;

use crate::graph::schedule::{Placed, Schedule, placed_nodes, snapshot};
use crate::graph::topology::{Graph, Node, NodeKind};
use crate::graph::user_object::UserObject;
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
    attached: Attached,
}

/// What it takes from a graph apart from the nodes.
struct Attached {
    /// They give the conditions their defaults.
    initialisers: Vec<Arc<Command>>,
    user_objects: Vec<Arc<UserObject>>,
}

impl Attached {
    fn of(graph: &Graph) -> Self {
        let initialisers = graph.conditions().into_iter().filter_map(|it| it.initialiser().map(Arc::new));
        Self { initialisers: initialisers.collect(), user_objects: graph.user_objects() }
    }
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
        require!(
            graph.conditions().iter().all(|condition| condition.has_node()),
            Cause::Value,
            "no conditional node uses one of the graph's conditional handles"
        );
        let (nodes, attached) = (snapshot(graph), Attached::of(graph));
        let schedule = Some(Arc::new(Schedule::after(attached.initialisers.clone(), &nodes)?));
        let state = State { nodes, updated_ids: Vec::new(), schedule, last_launch: None, attached };
        Ok(Self { flags, frees_on_launch, _instance: graph.instances.clone(), state: Mutex::new(state) })
    }

    /// Gives a node other parameters, for the launches that follow. Its kind cannot change.
    pub fn replace(&self, node: usize, new: Node) -> Result {
        let old = lock(&self.state).placed(node)?.node.clone();
        require!(old.is_same_kind(&new), Cause::Value, "node {node:#x} is of another type");
        require!(compare_children(&old, &new).is_ok(), Cause::Value, "the child graph has another topology");
        let new = new.with_attributes_of(&old)?;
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
        let attached = Attached::of(graph);
        let mut state = lock(&self.state);
        state.attached = attached;
        state.updated_ids = new.iter().map(|placed| placed.id).collect();
        for (old, new) in state.nodes.iter_mut().zip(new) {
            old.node = new.node;
        }
        state.schedule = None;
        Ok(())
    }

    /// Becomes a snapshot of a graph of any shape.
    pub fn reinstantiate(&self, graph: &Graph) -> Result {
        let (nodes, attached) = (snapshot(graph), Attached::of(graph));
        let schedule = Arc::new(Schedule::after(attached.initialisers.clone(), &nodes)?);
        let mut state = lock(&self.state);
        state.attached = attached;
        state.nodes = nodes;
        state.updated_ids.clear();
        state.schedule = Some(schedule);
        Ok(())
    }

    /// It starts after the stream's earlier work, and after this graph's previous launch.
    pub fn launch(&self, stream: &Stream) -> Result {
        if stream.capture().is_some() {
            return stream.enqueue(Node::of(NodeKind::Child(self.as_graph()?))).map(drop);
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
        let end = schedule.submit(stream, previous)?;
        if !state.attached.user_objects.is_empty() {
            let in_use = state.attached.user_objects.clone();
            end.watch(Status::Complete, &root().runtime.callbacks, move || drop(in_use));
        }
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
        let state = lock(&self.state);
        let (initialisers, nodes) = (state.attached.initialisers.clone(), state.nodes.clone());
        drop(state);
        let schedule = Arc::new(Schedule::after(initialisers, &nodes)?);
        lock(&self.state).schedule = Some(schedule);
        Ok(())
    }

    fn as_graph(&self) -> Result<Arc<Graph>> {
        let state = lock(&self.state);
        let (nodes, user_objects) = (state.nodes.clone(), state.attached.user_objects.clone());
        drop(state);
        let graph = Graph::new();
        for object in user_objects {
            graph.change_user_objects(|references| references.add(object, 1));
        }
        let mut ids = Vec::new();
        for placed in &nodes {
            require!(
                !matches!(placed.node.kind, NodeKind::Conditional(_)),
                Cause::Unsupported,
                "the launch of a graph with conditional nodes cannot be captured"
            );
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
    if old.graphs().len() != new.graphs().len() {
        return Err(Mismatch::NodeCount);
    }
    let mut pairs = old.graphs().iter().zip(new.graphs());
    pairs.try_for_each(|(old, new)| compare(&placed_nodes(old), &placed_nodes(new)))
}
