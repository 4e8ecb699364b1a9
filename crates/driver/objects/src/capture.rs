//! Stream capture: the graph under construction, and the calls that a capture prohibits.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use keel_core::error::{CaptureError, Error, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{bail, error, require};
use keel_platform::PerProcess;

use crate::graph::memory::GraphAllocation;
use crate::graph::topology::{Graph, Node, NodeKind};
use crate::work_spaces::WorkSpaces;

/// Whose calls a capture prohibits, and which captures a thread's calls heed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Global,
    ThreadLocal,
    Relaxed,
}

thread_local! {
    static THREAD_MODE: Cell<Mode> = const { Cell::new(Mode::Global) };
    static THREAD_ID: Cell<usize> = const { Cell::new(0) };
}

/// Returns the calling thread's earlier mode.
pub fn exchange_thread_mode(mode: Mode) -> Mode {
    THREAD_MODE.replace(mode)
}

fn thread_id() -> usize {
    if THREAD_ID.get() == 0 {
        THREAD_ID.set(new_id());
    }
    THREAD_ID.get()
}

/// What a capture knows of a stream.
#[derive(Clone, Copy)]
pub(crate) struct Participant {
    pub stream: usize,
    pub context: usize,
    /// The context's legacy stream synchronises with it.
    pub is_blocking: bool,
}

struct Member {
    participant: Participant,
    /// The nodes that the stream's next node depends on.
    frontier: BTreeSet<usize>,
    /// What the stream has freed, and so can allocate again, by size and address.
    freed: BTreeMap<(usize, usize), Arc<GraphAllocation>>,
    work_spaces: Arc<WorkSpaces>,
}

pub struct Capture {
    pub id: usize,
    pub graph: Arc<Graph>,
    /// The application has given it the graph, and so owns that already.
    pub has_given_graph: bool,
    mode: Mode,
    thread: usize,
    origin: usize,
    has_ended: AtomicBool,
    /// The error that has invalidated it.
    invalidation: Mutex<Option<Error>>,
    /// By their streams' IDs.
    members: Mutex<BTreeMap<usize, Member>, { rank::OWNER }>,
    /// The addresses of what it has allocated and not freed.
    allocated: Mutex<BTreeSet<usize>>,
}

#[derive(Default)]
struct Active {
    /// Nearly every call asks, and nearly always there is none.
    count: AtomicUsize,
    captures: Mutex<Vec<Arc<Capture>>>,
}

fn registry() -> &'static Active {
    static ACTIVE: PerProcess<Active> = PerProcess::new();
    ACTIVE.get(Active::default)
}

fn active() -> Vec<Arc<Capture>> {
    let Active { count, captures } = registry();
    if count.load(SeqCst) == 0 { Vec::new() } else { lock(captures).clone() }
}

/// Fails if any capture matches, and invalidates all that do.
fn prohibit(matches: impl Fn(&Capture) -> bool, error: impl Fn() -> Error) -> Result {
    let mut outcome = Ok(());
    for capture in active().iter().filter(|capture| matches(capture)) {
        outcome = Err(capture.invalidate(error()));
    }
    outcome
}

/// For a call that is not captured although a graph may depend on it, such as an allocation or a wait.
pub fn check_unsafe_call() -> Result {
    let heeds = |capture: &Capture| match (THREAD_MODE.get(), capture.mode) {
        (Mode::Relaxed, _) | (_, Mode::Relaxed) => false,
        (Mode::Global, Mode::Global) => true,
        _ => capture.thread == thread_id(),
    };
    prohibit(heeds, || {
        error!(CaptureError::Unsupported, "this call is not allowed during a capture that is not relaxed")
    })
}

/// For a wait for all of a context's work, which cannot include what is being captured.
pub(crate) fn check_context_wait(context: usize) -> Result {
    prohibit(
        |capture| capture.has_member(|it| it.context == context),
        || error!(CaptureError::Unsupported, "a stream of the device is being captured"),
    )
}

/// Ends every capture that one of the context's streams takes part in.
pub(crate) fn abandon_all(context: usize) {
    for capture in active() {
        if capture.has_member(|it| it.context == context) {
            capture.abandon();
        }
    }
}

fn blocks_legacy_stream(capture: &Capture, context: usize) -> bool {
    capture.has_member(|it| it.context == context && it.is_blocking)
}

fn implicit_dependency() -> Error {
    error!(CaptureError::Implicit, "the legacy stream would wait for a stream that is being captured")
}

pub(crate) fn check_legacy_stream(context: usize) -> Result {
    prohibit(|capture| blocks_legacy_stream(capture, context), implicit_dependency)
}

/// The same for a query, which invalidates nothing.
pub(crate) fn query_legacy_stream(context: usize) -> Result {
    let is_blocked = active().iter().any(|capture| blocks_legacy_stream(capture, context));
    if is_blocked { Err(implicit_dependency()) } else { Ok(()) }
}

impl Capture {
    pub(crate) fn begin(origin: Participant, given: Option<Arc<Graph>>, mode: Mode) -> Arc<Self> {
        let capture = Arc::new(Self {
            id: new_id(),
            has_given_graph: given.is_some(),
            graph: given.unwrap_or_else(Graph::new),
            mode,
            thread: thread_id(),
            origin: origin.stream,
            has_ended: AtomicBool::new(false),
            invalidation: Mutex::default(),
            members: Mutex::default(),
            allocated: Mutex::default(),
        });
        capture.join(origin);
        lock(&registry().captures).push(capture.clone());
        registry().count.fetch_add(1, SeqCst);
        capture
    }

    /// `None` once it has ended.
    pub(crate) fn with_id(id: usize) -> Option<Arc<Self>> {
        active().into_iter().find(|capture| capture.id == id)
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended.load(SeqCst)
    }

    pub(crate) fn began_in(&self, stream: usize) -> bool {
        self.origin == stream
    }

    fn has_member(&self, matches: impl Fn(&Participant) -> bool) -> bool {
        lock(&self.members).values().any(|member| matches(&member.participant))
    }

    pub(crate) fn join(&self, participant: Participant) {
        let member = Member {
            participant,
            frontier: BTreeSet::new(),
            freed: BTreeMap::new(),
            work_spaces: Arc::default(),
        };
        lock(&self.members).insert(participant.stream, member);
    }

    /// Returns the error, for the call that caused it.
    pub(crate) fn invalidate(&self, error: Error) -> Error {
        lock(&self.invalidation).get_or_insert_with(|| error.clone());
        error
    }

    pub fn check_valid(&self) -> Result {
        match &*lock(&self.invalidation) {
            Some(cause) => {
                bail!(CaptureError::Invalidated, "an earlier call has invalidated the capture: {cause}")
            }
            None => Ok(()),
        }
    }

    /// The nodes that the stream's next node depends on.
    pub fn frontier(&self, stream: usize) -> Vec<usize> {
        lock(&self.members)
            .get(&stream)
            .map(|member| member.frontier.iter().copied().collect())
            .unwrap_or_default()
    }

    pub(crate) fn work_spaces(&self, stream: usize) -> Arc<WorkSpaces> {
        lock(&self.members).get(&stream).map(|member| member.work_spaces.clone()).unwrap_or_default()
    }

    /// With `keeps_earlier`, the nodes are added to the stream's frontier. Otherwise they replace it.
    pub fn set_frontier(&self, stream: usize, nodes: &[usize], keeps_earlier: bool) -> Result {
        self.check_valid()?;
        for &node in nodes {
            self.graph.inspect(node, |_| ())?;
        }
        if let Some(member) = lock(&self.members).get_mut(&stream) {
            if !keeps_earlier {
                member.frontier.clear();
                // What follows may no longer come after the frees, or after the libraries' calls.
                member.freed.clear();
                member.work_spaces = Arc::default();
            }
            member.frontier.extend(nodes);
        }
        Ok(())
    }

    /// Makes the stream's next node depend on these too, and leaves out the edges that others directly imply.
    pub(crate) fn wait_for(&self, stream: usize, nodes: &[usize]) -> Result {
        // A node may have a great many dependents, of which the stream's own is nearly always among the latest.
        const SEARCHED_DEPENDENTS: usize = 16;
        self.set_frontier(stream, nodes, true)?;
        for &node in nodes {
            let (dependencies, dependents) = self.graph.inspect(node, |vertex| {
                let latest: Vec<_> =
                    vertex.dependents.iter().rev().take(SEARCHED_DEPENDENTS).copied().collect();
                (vertex.dependencies.clone(), latest)
            })?;
            if let Some(Member { frontier, .. }) = lock(&self.members).get_mut(&stream) {
                for dependency in dependencies {
                    frontier.remove(&dependency);
                }
                if dependents.iter().any(|dependent| frontier.contains(dependent)) {
                    frontier.remove(&node);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn add(&self, stream: usize, node: Node) -> Result {
        self.check_valid()?;
        let id = self.graph.add(node, &self.frontier(stream))?;
        if let Some(member) = lock(&self.members).get_mut(&stream) {
            member.frontier = BTreeSet::from([id]);
        }
        Ok(())
    }

    pub(crate) fn add_allocation(&self, stream: usize, allocation: Arc<GraphAllocation>) -> Result {
        lock(&self.allocated).insert(allocation.address);
        self.add(stream, Node::of(NodeKind::Allocate(allocation)))
    }

    pub(crate) fn add_free(&self, stream: usize, allocation: Arc<GraphAllocation>) -> Result {
        self.add(stream, Node::free(allocation.clone()))?;
        // Memory of another graph is that graph's to allocate again.
        let is_own = lock(&self.allocated).remove(&allocation.address);
        if is_own && let Some(member) = lock(&self.members).get_mut(&stream) {
            member.freed.insert((allocation.size, allocation.address), allocation);
        }
        Ok(())
    }

    /// The smallest allocation of at least this size that the stream has freed in this capture.
    pub(crate) fn reuse_freed(&self, stream: usize, size: usize) -> Option<Arc<GraphAllocation>> {
        let mut members = lock(&self.members);
        let freed = &mut members.get_mut(&stream)?.freed;
        let best = *freed.range((size, 0)..).next()?.0;
        freed.remove(&best)
    }

    /// All streams leave the capture, even if it has failed. If `stream` may not end it, they stay.
    pub(crate) fn end(&self, stream: usize) -> Result<Arc<Graph>> {
        if !self.began_in(stream) {
            return Err(
                self.invalidate(error!(CaptureError::Unmatched, "the capture began in another stream"))
            );
        }
        let is_own_thread = self.mode == Mode::Relaxed || self.thread == thread_id();
        self.abandon();
        let members = std::mem::take(&mut *lock(&self.members));
        require!(
            is_own_thread,
            CaptureError::WrongThread,
            "the capture began in another thread, and is not relaxed"
        );
        self.check_valid()?;
        let awaited = self.ancestors(members.get(&stream).into_iter().flat_map(|origin| &origin.frontier));
        require!(
            members.values().flat_map(|member| &member.frontier).all(|node| awaited.contains(node)),
            CaptureError::Unjoined,
            "the stream that began the capture does not wait for all work of the other streams"
        );
        Ok(self.graph.clone())
    }

    /// With the nodes themselves.
    fn ancestors<'a>(&self, nodes: impl Iterator<Item = &'a usize>) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut unvisited: Vec<usize> = nodes.copied().collect();
        while let Some(node) = unvisited.pop() {
            if found.insert(node) {
                _ = self.graph.inspect(node, |vertex| unvisited.extend(&vertex.dependencies));
            }
        }
        found
    }

    pub(crate) fn abandon(&self) {
        if !self.has_ended.swap(true, SeqCst) {
            lock(&registry().captures).retain(|capture| capture.id != self.id);
            registry().count.fetch_sub(1, SeqCst);
        }
    }
}
