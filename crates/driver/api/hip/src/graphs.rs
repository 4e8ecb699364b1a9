//! Graphs, built or captured. An executable one runs its nodes one after another, in an order that they allow.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use keel_core::command::Command;
use keel_core::locks::{Mutex, lock, rank};
use keel_ffi::{Handles, In, Out, new_handle};
use keel_fuser::Recording;
use keel_platform::root;

use crate::refusal::{Result, refusal, require};
use crate::streams::Stream;

static GRAPHS: Handles<Mutex<Graph, { rank::DRAFT }>> = Handles::new("graph");
static EXECUTABLES: Handles<Mutex<Executable, { rank::DRAFT }>> = Handles::new("executable graph");

struct Executable {
    graph: Graph,
    /// Made anew at the first launch after a change.
    recording: Option<Recording>,
}

impl Executable {
    fn of(graph: usize) -> Result<Self> {
        let mut made = Self { graph: lock(&*GRAPHS.get(graph)?).clone(), recording: None };
        made.commands().map(|_| made)
    }

    fn commands(&mut self) -> Result<Arc<[Arc<Command>]>> {
        let record = || self.graph.commands().map(|commands| Recording::new(&root().fuser, &commands));
        let recording = self.recording.take().map_or_else(record, Ok)?;
        Ok(self.recording.insert(recording).commands())
    }
}

/// Nodes by their handles, and so from the oldest on.
#[derive(Clone, Default)]
struct Graph(BTreeMap<usize, Node>);

#[derive(Clone, Default)]
struct Node {
    commands: Vec<Arc<Command>>,
    successors: Vec<usize>,
}

impl Graph {
    fn check(&self, nodes: &[usize]) -> Result {
        let stranger = nodes.iter().find(|node| !self.0.contains_key(node));
        stranger.map_or(Ok(()), |node| Err(refusal!(InvalidValue, "{node:#x} is no node of the graph")))
    }

    fn connect(&mut self, from: usize, to: usize) {
        self.0.entry(from).or_default().successors.push(to);
    }

    fn add(&mut self, commands: Vec<Arc<Command>>, after: &[usize]) -> usize {
        let node = new_handle();
        self.0.insert(node, Node { commands, successors: Vec::new() });
        after.iter().for_each(|&earlier| self.connect(earlier, node));
        node
    }

    fn commands(&self) -> Result<Vec<Arc<Command>>> {
        let mut awaited: BTreeMap<usize, usize> = BTreeMap::new();
        self.0
            .values()
            .flat_map(|node| &node.successors)
            .for_each(|&next| *awaited.entry(next).or_default() += 1);
        let mut ready: BTreeSet<usize> =
            self.0.keys().copied().filter(|it| !awaited.contains_key(it)).collect();
        let mut commands = Vec::new();
        while let Some(node) = ready.pop_first() {
            commands.extend_from_slice(&self.0[&node].commands);
            for next in &self.0[&node].successors {
                let count = awaited.get_mut(next).expect("it was counted");
                *count -= 1;
                ready.extend((*count == 0).then_some(next));
            }
        }
        require!(
            awaited.values().all(|&count| count == 0),
            InvalidValue,
            "the graph's dependencies form a circle"
        );
        Ok(commands)
    }
}

pub fn begin_capture(stream: usize, mode: u32) -> Result {
    let stream = Stream::named(stream)?;
    require!(mode <= 2, InvalidValue, "mode {mode} is not a capture's");
    require!(!stream.is_null(), StreamCaptureUnsupported, "the null stream cannot be captured");
    require!(stream.active_capture().is_none(), IllegalState, "the stream is being captured already");
    *lock(&stream.capture) = Some((Arc::new(Mutex::new(Some(Vec::new()))), true));
    Ok(())
}

pub fn end_capture(stream: usize, graph: Out<usize>) -> Result {
    let stream = Stream::named(stream)?;
    let capture =
        stream.active_capture().ok_or_else(|| refusal!(IllegalState, "the stream is not being captured"))?;
    let began_here = lock(&stream.capture).as_ref().is_some_and(|it| it.1);
    require!(began_here, StreamCaptureUnmatched, "the capture began in another stream");
    graph.give("graph", || {
        let (mut made, mut last) = (Graph::default(), None);
        for command in lock(&capture).take().unwrap_or_default() {
            last = Some(made.add(vec![command], last.as_slice()));
        }
        Ok(GRAPHS.add(Arc::new(Mutex::new(made))))
    })
}

pub fn is_capturing(stream: usize, status: Out<u32>) -> Result {
    status.give("status", || Ok(Stream::named(stream)?.active_capture().is_some().into()))
}

pub fn create(graph: Out<usize>, flags: u32) -> Result {
    require!(flags == 0, InvalidValue, "flags is {flags:#x}, and must be 0");
    graph.give("graph", || Ok(GRAPHS.add(Arc::default())))
}

pub fn destroy(graph: usize) -> Result {
    Ok(GRAPHS.remove(graph).map(drop)?)
}

pub fn add_child(node: Out<usize>, graph: usize, after: In<usize>, count: usize, child: usize) -> Result {
    let (graph, commands) = (GRAPHS.get(graph)?, lock(&*GRAPHS.get(child)?).commands()?);
    let (mut graph, after) = (lock(&graph), after.slice(count, "the list of dependencies")?);
    graph.check(after)?;
    node.give("node", || Ok(graph.add(commands, after)))
}

pub fn add_dependencies(graph: usize, from: In<usize>, to: In<usize>, count: usize) -> Result {
    let (graph, from, to) = (GRAPHS.get(graph)?, from.slice(count, "from")?, to.slice(count, "to")?);
    let mut graph = lock(&graph);
    graph.check(from).and(graph.check(to))?;
    from.iter().zip(to).for_each(|(&from, &to)| graph.connect(from, to));
    Ok(())
}

pub fn nodes(graph: usize, nodes: Out<usize>, count: Out<usize>) -> Result {
    let mut all: Vec<_> = lock(&*GRAPHS.get(graph)?).0.keys().copied().collect();
    if !nodes.is_null() {
        all.truncate(count.as_input().read("count")?);
    }
    nodes.write_all(&all);
    count.give("count", || Ok(all.len()))
}

pub fn instantiate(executable: Out<usize>, graph: usize, _flags: u64) -> Result {
    executable.give("executable", || Ok(EXECUTABLES.add(Arc::new(Mutex::new(Executable::of(graph)?)))))
}

/// Makes a node of the graph that was instantiated do what `child` does.
pub fn set_node(executable: usize, node: usize, child: usize) -> Result {
    let (executable, commands) = (EXECUTABLES.get(executable)?, lock(&*GRAPHS.get(child)?).commands()?);
    let mut executable = lock(&executable);
    executable.graph.check(&[node])?;
    executable.graph.0.entry(node).or_default().commands = commands;
    executable.recording = None;
    Ok(())
}

/// The new graph may have any shape.
pub fn update(executable: usize, graph: usize) -> Result {
    *lock(&*EXECUTABLES.get(executable)?) = Executable::of(graph)?;
    Ok(())
}

pub fn launch(executable: usize, stream: usize) -> Result {
    let commands = lock(&*EXECUTABLES.get(executable)?).commands()?;
    Stream::named(stream)?.run(&commands).map(drop)
}

pub fn destroy_executable(executable: usize) -> Result {
    Ok(EXECUTABLES.remove(executable).map(drop)?)
}
