//! A graph as the application builds, queries and edits it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use keel_core::command::Command;
use keel_core::error::{Cause, Error, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{error, require};
use keel_platform::{PerProcess, root};

use crate::device_launch;
use crate::event::Event;
use crate::graph::condition::Condition;
use crate::graph::memory::GraphAllocation;
use crate::graph::user_object::{References, UserObject};
use crate::host_function::{self, Holder, HostFunction};
use crate::kernel::{GridLaunch, Hints};
use crate::pitched::{Copy, Fill};

/// A node's ID is its graph's ID, followed by so many bits of its index there.
const INDEX_BITS: u32 = 24;

#[derive(Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// What it runs, in order.
    pub(crate) commands: Vec<Arc<Command>>,
}

/// With the parameters that the node was made from.
#[derive(Clone)]
pub enum NodeKind {
    Empty,
    Kernel(Arc<KernelNode>),
    Copy(Copy),
    Fill(Fill),
    Host(HostFunction),
    Child(Arc<Graph>),
    Conditional(Conditional),
    /// The commands of one call of a library.
    Library,
    RecordEvent(Arc<Event>),
    WaitForEvent(Arc<Event>),
    Allocate(Arc<GraphAllocation>),
    Free(Arc<GraphAllocation>),
}

pub struct KernelNode {
    pub launch: GridLaunch,
    /// The address of each argument's bytes in `launch`, which a query hands to the application.
    pub argument_addresses: Box<[usize]>,
    pub hints: Hints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The first body runs if the condition is not zero. Otherwise the second one does, if there is one.
    If,
    While,
    /// The body with the condition's number runs, if there is one.
    Switch,
}

#[derive(Clone)]
pub struct Conditional {
    pub control: Control,
    pub(crate) condition: Arc<Condition>,
    pub(crate) bodies: Vec<Arc<Graph>>,
    /// The IDs of the bodies, in an array that the application is lent.
    pub body_ids: Arc<[usize]>,
}

impl Conditional {
    /// Its bodies are empty.
    pub fn new(control: Control, condition: Arc<Condition>, body_count: usize) -> Result<Self> {
        let most = match control {
            Control::If => 2,
            Control::While => 1,
            Control::Switch => 1 << 16,
        };
        require!(
            (1..=most).contains(&body_count),
            Cause::Value,
            "a conditional node of this type has from 1 to {most} bodies, not {body_count}"
        );
        condition.give_to_node()?;
        Ok(Self::of(control, condition, (0..body_count).map(|_| Graph::new()).collect()))
    }

    fn of(control: Control, condition: Arc<Condition>, bodies: Vec<Arc<Graph>>) -> Self {
        Self { control, condition, body_ids: bodies.iter().map(|body| body.id).collect(), bodies }
    }

    pub(crate) fn duplicate(&self) -> Self {
        Self::of(self.control, self.condition.clone(), self.bodies.iter().map(|it| it.duplicate()).collect())
    }
}

impl Node {
    /// `command` must be what `kind` describes.
    pub fn running(kind: NodeKind, command: Command) -> Self {
        Self { kind, commands: vec![Arc::new(command)] }
    }

    /// For a kind that has no command.
    pub fn of(kind: NodeKind) -> Self {
        Self { kind, commands: Vec::new() }
    }

    pub fn kernel(launch: GridLaunch) -> Result<Self> {
        Self::kernel_with_hints(launch, Hints::new())
    }

    pub fn kernel_with_hints(launch: GridLaunch, hints: Hints) -> Result<Self> {
        let command = device_launch::command(&launch)?;
        let arguments = launch.kernel.info().arguments.iter();
        let argument_addresses =
            arguments.map(|argument| launch.arguments.bytes(argument).as_ptr() as usize).collect();
        let node = KernelNode { launch, argument_addresses, hints };
        Ok(Self::running(NodeKind::Kernel(Arc::new(node)), command))
    }

    /// A kernel's attributes are no part of its parameters, and so outlast a change of them.
    pub fn with_attributes_of(self, other: &Self) -> Result<Self> {
        let (NodeKind::Kernel(own), NodeKind::Kernel(other)) = (&self.kind, &other.kind) else {
            return Ok(self);
        };
        let is_cooperative = other.launch.arguments.is_cooperative;
        if own.launch.arguments.is_cooperative == is_cooperative && own.hints == other.hints {
            return Ok(self);
        }
        let mut launch = own.launch.clone();
        launch.arguments.is_cooperative = is_cooperative;
        Self::kernel_with_hints(launch, other.hints.clone())
    }

    pub fn host(host: HostFunction) -> Self {
        Self::running(
            NodeKind::Host(host),
            Command::new(&root().cpu)
                .calling(move || host_function::call(Holder::Graph, || (host.function)(host.data))),
        )
    }

    /// Later changes of `graph` do not reach the node.
    pub fn child(graph: &Graph) -> Self {
        Self::of(NodeKind::Child(graph.duplicate()))
    }

    /// Its command tells fusion that the memory's values no longer matter.
    pub fn free(freed: Arc<GraphAllocation>) -> Self {
        let command =
            freed.allocation().map(|allocation| Arc::new(Command::new(&root().cpu).freeing(allocation)));
        Self { kind: NodeKind::Free(freed), commands: command.into_iter().collect() }
    }

    /// A copy that shares nothing that can be edited.
    pub(crate) fn duplicate(&self) -> Self {
        match &self.kind {
            NodeKind::Child(graph) => Self::child(graph),
            NodeKind::Conditional(conditional) => Self::of(NodeKind::Conditional(conditional.duplicate())),
            _ => self.clone(),
        }
    }

    /// Its child graph, or its bodies.
    pub(crate) fn graphs(&self) -> &[Arc<Graph>] {
        match &self.kind {
            NodeKind::Child(graph) => std::slice::from_ref(graph),
            NodeKind::Conditional(conditional) => &conditional.bodies,
            _ => &[],
        }
    }

    pub(crate) fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }
}

pub struct Graph {
    pub id: usize,
    /// The ID of the graph that it is a duplicate of. Their nodes have the same indices.
    original: Option<usize>,
    vertices: Mutex<Vertices, { rank::BUILDER }>,
    /// Each executable graph that shares its allocations holds a reference to this.
    pub(crate) instances: Arc<()>,
}

#[derive(Clone, Default)]
struct Vertices {
    by_index: BTreeMap<usize, Vertex>,
    /// No index is used again.
    next_index: usize,
    has_memory_nodes: bool,
    conditions: Vec<Arc<Condition>>,
    user_objects: References,
}

/// A node with the IDs of its neighbours.
#[derive(Clone)]
pub struct Vertex {
    pub id: usize,
    pub node: Node,
    pub dependencies: Vec<usize>,
    pub dependents: Vec<usize>,
}

/// Every graph by its ID, whoever owns it.
fn all() -> &'static Mutex<BTreeMap<usize, Weak<Graph>>> {
    static ALL: PerProcess<Mutex<BTreeMap<usize, Weak<Graph>>>> = PerProcess::new();
    ALL.get(Mutex::default)
}

fn index_of(node: usize) -> usize {
    node & ((1 << INDEX_BITS) - 1)
}

fn unknown(node: usize) -> Error {
    error!(Cause::Value, "{node:#x} is no node of the graph")
}

impl Vertices {
    fn get(&mut self, node: usize) -> Result<&mut Vertex> {
        let found = self.by_index.get_mut(&index_of(node));
        found.filter(|vertex| vertex.id == node).ok_or_else(|| unknown(node))
    }

    fn has_edge(&mut self, from: usize, to: usize) -> Result<bool> {
        // One node may have a great many neighbours, but seldom both.
        if self.get(from)?.dependents.len() < self.get(to)?.dependencies.len() {
            Ok(self.get(from)?.dependents.contains(&to))
        } else {
            Ok(self.get(to)?.dependencies.contains(&from))
        }
    }

    fn connect(&mut self, from: usize, to: usize) -> Result {
        require!(from != to, Cause::Value, "node {from:#x} cannot depend on itself");
        require!(!self.has_edge(from, to)?, Cause::Value, "node {to:#x} depends on node {from:#x} already");
        self.get(from)?.dependents.push(to);
        self.get(to)?.dependencies.push(from);
        Ok(())
    }

    fn disconnect(&mut self, from: usize, to: usize) -> Result {
        require!(self.has_edge(from, to)?, Cause::Value, "node {to:#x} does not depend on node {from:#x}");
        self.get(from)?.dependents.retain(|&it| it != to);
        self.get(to)?.dependencies.retain(|&it| it != from);
        Ok(())
    }

    /// Applies `change` to every edge, or after an error to none.
    fn change_edges(&mut self, from: &[usize], to: &[usize], change: EdgeChange, undo: EdgeChange) -> Result {
        for (done, (&earlier, &later)) in from.iter().zip(to).enumerate() {
            if let Err(error) = change(self, earlier, later) {
                for (&earlier, &later) in from.iter().zip(to).take(done) {
                    undo(self, earlier, later)?;
                }
                return Err(error);
            }
        }
        Ok(())
    }
}

type EdgeChange = fn(&mut Vertices, usize, usize) -> Result;

impl Graph {
    pub fn new() -> Arc<Self> {
        Self::register(new_id(), None, Vertices::default())
    }

    fn register(id: usize, original: Option<usize>, vertices: Vertices) -> Arc<Self> {
        let graph =
            Arc::new(Self { id, original, vertices: Mutex::new(vertices), instances: Arc::default() });
        lock(all()).insert(id, Arc::downgrade(&graph));
        graph
    }

    /// It may be a child graph, or one that is being captured.
    pub fn with_id(id: usize) -> Result<Arc<Self>> {
        let found = lock(all()).get(&id).and_then(Weak::upgrade);
        found.ok_or_else(|| error!(Cause::Value, "{id:#x} is no graph, or one that was destroyed"))
    }

    pub fn of_node(node: usize) -> Result<Arc<Self>> {
        Self::with_id(node >> INDEX_BITS)
            .map_err(|_| error!(Cause::Value, "{node:#x} is no node, or one whose graph was destroyed"))
    }

    pub fn duplicate(&self) -> Arc<Self> {
        let mut vertices = lock(&self.vertices).clone();
        let id = new_id();
        for vertex in vertices.by_index.values_mut() {
            vertex.node = vertex.node.duplicate();
            for node in vertex.dependencies.iter_mut().chain(&mut vertex.dependents).chain([&mut vertex.id]) {
                *node = id << INDEX_BITS | index_of(*node);
            }
        }
        Self::register(id, Some(self.id), vertices)
    }

    /// This graph's copy of a node of the graph that it is a duplicate of.
    pub fn duplicate_of(&self, node: usize) -> Result<usize> {
        require!(
            self.original == Some(node >> INDEX_BITS),
            Cause::Value,
            "the graph is no clone of the node's graph"
        );
        Ok(lock(&self.vertices).get(self.id << INDEX_BITS | index_of(node))?.id)
    }

    /// Returns the node's ID.
    pub fn add(&self, node: Node, dependencies: &[usize]) -> Result<usize> {
        let mut vertices = lock(&self.vertices);
        let index = vertices.next_index;
        require!(index < 1 << INDEX_BITS, Cause::Memory, "a graph can have at most 2^{INDEX_BITS} nodes");
        let id = self.id << INDEX_BITS | index;
        let is_memory_node = matches!(node.kind, NodeKind::Allocate(_) | NodeKind::Free(_));
        vertices
            .by_index
            .insert(index, Vertex { id, node, dependencies: Vec::new(), dependents: Vec::new() });
        let to = vec![id; dependencies.len()];
        if let Err(error) = vertices.change_edges(dependencies, &to, Vertices::connect, Vertices::disconnect)
        {
            vertices.by_index.remove(&index);
            return Err(error);
        }
        vertices.next_index += 1;
        vertices.has_memory_nodes |= is_memory_node;
        Ok(id)
    }

    pub fn remove(&self, node: usize) -> Result {
        let mut vertices = lock(&self.vertices);
        let Vertex { dependencies, dependents, .. } = vertices.get(node)?.clone();
        for earlier in dependencies {
            vertices.get(earlier)?.dependents.retain(|&it| it != node);
        }
        for later in dependents {
            vertices.get(later)?.dependencies.retain(|&it| it != node);
        }
        vertices.by_index.remove(&index_of(node));
        Ok(())
    }

    /// Whether a node that allocates or frees has been added.
    pub fn has_memory_nodes(&self) -> bool {
        lock(&self.vertices).has_memory_nodes
    }

    pub fn is_instantiated(&self) -> bool {
        Arc::strong_count(&self.instances) > 1
    }

    /// Each node of `to` gets the one at the same place of `from` as a dependency.
    pub fn connect(&self, from: &[usize], to: &[usize]) -> Result {
        lock(&self.vertices).change_edges(from, to, Vertices::connect, Vertices::disconnect)
    }

    pub fn disconnect(&self, from: &[usize], to: &[usize]) -> Result {
        lock(&self.vertices).change_edges(from, to, Vertices::disconnect, Vertices::connect)
    }

    /// Gives a node other parameters. Its kind cannot change.
    pub fn replace(&self, node: usize, new: Node) -> Result {
        let old = self.inspect(node, |vertex| vertex.node.clone())?;
        self.replace_with_attributes(node, new.with_attributes_of(&old)?)
    }

    pub fn replace_with_attributes(&self, node: usize, new: Node) -> Result {
        let mut vertices = lock(&self.vertices);
        let old = &mut vertices.get(node)?.node;
        require!(old.is_same_kind(&new), Cause::Value, "node {node:#x} is of another type");
        *old = new;
        Ok(())
    }

    pub fn inspect<T>(&self, node: usize, read: impl FnOnce(&Vertex) -> T) -> Result<T> {
        Ok(read(lock(&self.vertices).get(node)?))
    }

    /// What `read` gives for each node, from the oldest on.
    pub fn map<T>(&self, read: impl FnMut(&Vertex) -> T) -> Vec<T> {
        lock(&self.vertices).by_index.values().map(read).collect()
    }

    /// Visits this graph, and the child graphs and bodies in it at any depth.
    pub(crate) fn visit_nested(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        for graph in self.map(|vertex| vertex.node.graphs().to_vec()).concat() {
            graph.visit_nested(visit);
        }
    }

    pub fn add_condition(&self, condition: Arc<Condition>) {
        lock(&self.vertices).conditions.push(condition);
    }

    /// With those of the graphs in it.
    pub(crate) fn conditions(&self) -> Vec<Arc<Condition>> {
        let mut conditions = Vec::new();
        self.visit_nested(&mut |graph| conditions.extend(lock(&graph.vertices).conditions.iter().cloned()));
        conditions
    }

    pub fn has_conditions(&self) -> bool {
        !lock(&self.vertices).conditions.is_empty()
    }

    pub fn change_user_objects<T>(&self, change: impl FnOnce(&mut References) -> T) -> T {
        change(&mut lock(&self.vertices).user_objects)
    }

    /// With those of the graphs in it.
    pub(crate) fn user_objects(&self) -> Vec<Arc<UserObject>> {
        let mut objects = Vec::new();
        self.visit_nested(&mut |graph| objects.extend(lock(&graph.vertices).user_objects.objects()));
        objects
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        lock(all()).remove(&self.id);
    }
}
