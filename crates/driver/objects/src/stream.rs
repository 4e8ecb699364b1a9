//! A stream of CUDA or HIP: an in-order queue with the legacy stream's rules, whose work can be captured.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use keel_core::command::Command;
use keel_core::command::queue::{Queue, Submission};
use keel_core::device::Device;
use keel_core::error::{CaptureError, Cause, Error, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::Event as CoreEvent;
use keel_core::schedule::timing::Moment;
use keel_core::{bail, error, require};
use keel_platform::root;
use smallvec::SmallVec;

use crate::capture::{self, Capture, Participant};
use crate::context::{Context, IN_ORDER, query, wait_for};
use crate::device_launch;
use crate::event::{Event, Record};
use crate::graph::topology::{Graph, Node, NodeKind};
use crate::host_function::{self, Holder, HostFunction};
use crate::kernel::{GridLaunch, Hints};
use crate::work_spaces::WorkSpaces;

type CoreEvents = SmallVec<[Arc<CoreEvent>; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its work waits for the earlier work of all blocking streams of its context, and theirs for its own.
    Legacy,
    Blocking,
    NonBlocking,
}

pub struct Stream {
    pub id: usize,
    pub context: Arc<Context>,
    pub kind: Kind,
    pub hints: Mutex<Hints>,
    queue: Arc<Queue>,
    work_spaces: Arc<WorkSpaces>,
    /// Spares a launch the lock.
    may_be_captured: AtomicBool,
    capture: Mutex<Option<Arc<Capture>>, { rank::RECORDING }>,
    /// Held from the submission of a free until its pool has it, so that pools get a stream's frees in its order.
    pub(crate) freeing: Mutex<(), { rank::BUILDER }>,
}

impl Stream {
    /// It is on the context's first device.
    pub fn new(context: &Arc<Context>, kind: Kind) -> Self {
        let device = &context.devices()[0];
        let queue = match kind {
            Kind::Legacy => context.legacy_queue().clone(),
            Kind::Blocking => context.blocking_queues.new_queue(device, IN_ORDER),
            Kind::NonBlocking => context.new_queue(device, IN_ORDER),
        };
        Self {
            id: new_id(),
            context: context.clone(),
            kind,
            hints: Mutex::default(),
            queue,
            work_spaces: Arc::default(),
            may_be_captured: AtomicBool::new(false),
            capture: Mutex::default(),
            freeing: Mutex::default(),
        }
    }

    pub fn device(&self) -> &Arc<dyn Device> {
        &self.context.devices()[0]
    }

    /// The capture that it takes part in, which may have been invalidated.
    pub fn capture(&self) -> Option<Arc<Capture>> {
        if !self.may_be_captured.load(SeqCst) {
            return None;
        }
        let mut capture = lock(&self.capture);
        let _ended = capture.take_if(|capture| capture.has_ended());
        self.may_be_captured.store(capture.is_some(), SeqCst);
        capture.clone()
    }

    /// The same for the application. The legacy stream has no answer while it would wait for a captured stream.
    pub fn query_capture(&self) -> Result<Option<Arc<Capture>>> {
        if self.kind == Kind::Legacy {
            capture::query_legacy_stream(self.context.id())?;
        }
        Ok(self.capture())
    }

    fn participant(&self) -> Participant {
        Participant { stream: self.id, context: self.context.id(), is_blocking: self.kind == Kind::Blocking }
    }

    fn enter(&self, capture: Arc<Capture>) {
        let _ended = lock(&self.capture).replace(capture);
        self.may_be_captured.store(true, SeqCst);
    }

    /// The stream's work is added to `graph`, after the nodes `after`, or else to a new graph.
    pub fn begin_capture(&self, graph: Option<Arc<Graph>>, after: &[usize], mode: capture::Mode) -> Result {
        require!(
            self.kind != Kind::Legacy,
            CaptureError::Unsupported,
            "the legacy stream cannot be captured"
        );
        require!(self.capture().is_none(), Cause::State, "the stream is being captured already");
        if let Some(graph) = &graph {
            after.iter().try_for_each(|&node| graph.inspect(node, |_| ()))?;
        }
        let capture = Capture::begin(self.participant(), graph, mode);
        self.enter(capture.clone());
        capture.set_frontier(self.id, after, false)
    }

    pub fn end_capture(&self) -> Result<Arc<Graph>> {
        let capture =
            self.capture().ok_or_else(|| error!(Cause::State, "the stream is not being captured"))?;
        let graph = capture.end(self.id);
        // So that the stream does not keep the graph alive.
        self.capture();
        graph
    }

    /// Fails, and invalidates the capture, for a call that needs the stream's work to run.
    pub fn check_not_captured(&self) -> Result {
        if let Some(capture) = self.capture() {
            capture.check_valid()?;
            return Err(capture.invalidate(error!(CaptureError::Unsupported, "the stream is being captured")));
        }
        if self.kind == Kind::Legacy { capture::check_legacy_stream(self.context.id()) } else { Ok(()) }
    }

    /// What new work waits for in other streams.
    fn implicit_dependencies(&self) -> CoreEvents {
        let mut events = CoreEvents::new();
        match self.kind {
            Kind::Legacy => self.context.blocking_queues.add_outstanding(&mut events),
            Kind::Blocking => events.extend(self.context.legacy_queue().outstanding()),
            Kind::NonBlocking => {}
        }
        events
    }

    /// Fails if the stream is being captured.
    pub fn submit(&self, step: Submission, after: &[Arc<CoreEvent>]) -> Result<Arc<CoreEvent>> {
        self.check_not_captured()?;
        let mut dependencies = self.implicit_dependencies();
        dependencies.extend(after.iter().cloned());
        Ok(self.queue.submit(step, &dependencies))
    }

    /// Runs a node's commands, or captures the node. Then there is no submission.
    pub(crate) fn enqueue(&self, node: Node) -> Result<Option<Arc<CoreEvent>>> {
        match self.capture() {
            Some(capture) => capture.add(self.id, node).map(|()| None),
            None => self.submit(Submission::Replay(&node.commands), &[]).map(Some),
        }
    }

    /// The same for one command. `kind` is asked for only in a capture.
    pub fn run(&self, command: Command, kind: impl FnOnce() -> NodeKind) -> Result<Option<Arc<CoreEvent>>> {
        match self.capture() {
            Some(capture) => capture.add(self.id, Node::running(kind(), command)).map(|()| None),
            None => self.submit(Submission::Run(Arc::new(command)), &[]).map(Some),
        }
    }

    /// What the next call of a library may reuse. A graph may run at any time, so a capture has its own.
    pub fn work_spaces(&self) -> Arc<WorkSpaces> {
        self.capture().map_or_else(|| self.work_spaces.clone(), |capture| capture.work_spaces(self.id))
    }

    /// The commands of one call of a library.
    pub fn run_all(&self, commands: Vec<Arc<Command>>) -> Result {
        self.enqueue(Node { kind: NodeKind::Library, commands }).map(drop)
    }

    pub fn launch(&self, launch: GridLaunch) -> Result {
        match self.capture() {
            Some(capture) => capture.add(self.id, Node::kernel(launch)?),
            None => self.submit(Submission::Run(Arc::new(device_launch::command(&launch)?)), &[]).map(drop),
        }
    }

    /// Calls `function` on another thread when its turn comes, and holds the stream until it returns. It gets the
    /// failure of the earlier work, if there is one.
    pub fn add_callback(&self, function: impl FnOnce(Option<Error>) + Send + 'static) -> Result {
        self.check_not_captured()?;
        let holder = Holder::Stream { context: self.context.id(), stream: self.id };
        self.queue.call(&self.implicit_dependencies(), None, &root().runtime.callbacks, move |turn| {
            host_function::call(holder, || function(turn.failure()));
            Ok(())
        });
        Ok(())
    }

    /// The function is not called if earlier work has failed.
    pub fn launch_host_function(&self, host: HostFunction) -> Result {
        if let Some(capture) = self.capture() {
            return capture.add(self.id, Node::host(host));
        }
        self.add_callback(move |failure| {
            if failure.is_none() {
                (host.function)(host.data);
            }
        })
    }

    /// In a capture, `as_node` has each launch of the graph record the event. Otherwise it only joins streams.
    pub fn record(&self, event: &Arc<Event>, as_node: bool) -> Result {
        if let Some(shared) = &event.shared {
            self.check_not_captured()?;
            let complete = shared.record();
            return self.add_callback(|_| complete());
        }
        match self.capture() {
            Some(capture) if as_node => {
                return capture.add(self.id, Node::of(NodeKind::RecordEvent(event.clone())));
            }
            Some(capture) => {
                capture.check_valid()?;
                event.set_record(Record::Captured { capture: capture.id, nodes: capture.frontier(self.id) });
            }
            None => {
                let step = if event.is_timed { Submission::Timestamp } else { Submission::Marker };
                event.set_record(Record::Submitted(self.submit(step, &[])?));
            }
        }
        Ok(())
    }

    /// A stream that waits for a captured event joins that capture. `as_node` is as for [`Stream::record`].
    pub fn wait_for(&self, event: &Arc<Event>, as_node: bool) -> Result {
        match (event.last_record(), self.capture()) {
            (_, Some(own)) if as_node => own.add(self.id, Node::of(NodeKind::WaitForEvent(event.clone()))),
            (Record::Never, _) => Ok(()),
            (Record::Submitted(submission), None) => self.submit(Submission::Marker, &[submission]).map(drop),
            (Record::Submitted(_), Some(own)) => Err(own.invalidate(error!(
                CaptureError::Isolation,
                "the stream is being captured, and the event was recorded outside the capture"
            ))),
            (Record::Captured { capture, nodes }, own) => self.wait_for_captured(capture, &nodes, own),
        }
    }

    fn wait_for_captured(&self, capture: usize, nodes: &[usize], own: Option<Arc<Capture>>) -> Result {
        let Some(theirs) = Capture::with_id(capture) else {
            bail!(Cause::Value, "the event was last recorded in a capture that has ended");
        };
        theirs.check_valid()?;
        match own {
            Some(own) if own.id != theirs.id => {
                let error = error!(CaptureError::Merge, "the event was recorded in another capture");
                return Err(own.invalidate(theirs.invalidate(error)));
            }
            Some(_) => {}
            None if self.kind == Kind::Legacy => {
                return Err(theirs
                    .invalidate(error!(CaptureError::Implicit, "the legacy stream cannot join a capture")));
            }
            None => {
                theirs.join(self.participant());
                self.enter(theirs.clone());
            }
        }
        theirs.wait_for(self.id, nodes)
    }

    fn outstanding(&self) -> Result<CoreEvents> {
        self.check_not_captured()?;
        let mut events =
            if self.kind == Kind::Legacy { self.implicit_dependencies() } else { CoreEvents::new() };
        events.extend(self.queue.outstanding());
        Ok(events)
    }

    pub fn synchronise(&self) -> Result {
        host_function::check_stream_wait(self.id)?;
        wait_for(&self.outstanding()?)
    }

    pub fn query(&self) -> Result {
        query(&self.outstanding()?)
    }
}

/// Its work goes on. A capture that began in it could never end.
impl Drop for Stream {
    fn drop(&mut self) {
        if let Some(capture) = self.capture().filter(|capture| capture.began_in(self.id)) {
            capture.abandon();
        }
    }
}

/// What a wait for the event waits for: nothing if it was never recorded.
pub fn submission_of(event: &Event) -> Result<Option<Arc<CoreEvent>>> {
    match event.last_record() {
        Record::Never => Ok(None),
        Record::Submitted(submission) => Ok(Some(submission)),
        Record::Captured { capture, .. } => Err(match Capture::with_id(capture) {
            Some(capture) => capture
                .invalidate(error!(CaptureError::CapturedEvent, "the event was last recorded in a capture")),
            None => error!(Cause::Value, "the event was last recorded in a capture that has ended"),
        }),
    }
}

/// In nanoseconds. Fails unless both events have completed.
pub fn elapsed_time(start: &Event, end: &Event) -> Result<i64> {
    let mut submissions = Vec::new();
    for (event, name) in [(start, "start"), (end, "end")] {
        require!(event.is_timed, Cause::Handle, "{name} was created with timing disabled");
        submissions
            .push(submission_of(event)?.ok_or_else(|| error!(Cause::Handle, "{name} was never recorded"))?);
    }
    query(&submissions)?;
    let time = |index: usize| submissions[index].times().map_or(0, |times| times.get(Moment::Ended)) as i64;
    Ok(time(1) - time(0))
}
