//! Conditional nodes, whose bodies run as a kernel decides.
//!
//! A condition is a word of pinned host memory, and its handle is that word's address. So a kernel on any device sets
//! it with one store, and the host reads it between the launches of the bodies.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use keel_core::command::Command;
use keel_core::device::Purpose;
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::Allocation;
use keel_core::{error, require};
use keel_platform::{PerProcess, root};

use crate::context::{Context, wait_for};
use crate::graph::schedule::{Schedule, placed_nodes};
use crate::graph::topology::{Graph, NodeKind};
use crate::memory::{Allocate, allocation_at};
use crate::stream::{Kind, Stream};

pub struct Condition {
    context: Arc<Context>,
    word: Arc<Allocation>,
    /// What each launch of the outermost graph sets it to first.
    default: Option<u32>,
    has_node: AtomicBool,
}

fn by_handle() -> &'static Mutex<BTreeMap<usize, Weak<Condition>>> {
    static ALL: PerProcess<Mutex<BTreeMap<usize, Weak<Condition>>>> = PerProcess::new();
    ALL.get(Mutex::default)
}

impl Condition {
    pub fn new(context: &Arc<Context>, default: Option<u32>) -> Result<Arc<Self>> {
        let address = context.allocate(Allocate {
            size: size_of::<u32>(),
            alignment: 0,
            purpose: Purpose::Host,
            device: context.devices().first(),
            may_exceed_limit: false,
            device_handle: 0,
            flags: 0,
        })?;
        let word = context.allocation_starting_at(address)?;
        let condition = Arc::new(Self { context: context.clone(), word, default, has_node: false.into() });
        condition.value().store(0, SeqCst);
        lock(by_handle()).insert(address, Arc::downgrade(&condition));
        Ok(condition)
    }

    pub fn with_handle(handle: usize) -> Result<Arc<Self>> {
        let found = lock(by_handle()).get(&handle).and_then(Weak::upgrade);
        found.ok_or_else(|| error!(Cause::Value, "{handle:#x} is no handle of a condition"))
    }

    pub fn handle(&self) -> usize {
        self.word.address
    }

    pub(crate) fn has_node(&self) -> bool {
        self.has_node.load(SeqCst)
    }

    fn value(&self) -> &AtomicU32 {
        // SAFETY: the allocation is the host's, and lasts as long as `self`.
        unsafe { AtomicU32::from_ptr(self.word.address as *mut u32) }
    }

    /// A command that gives it its default, if it has one.
    pub(crate) fn initialiser(self: Arc<Self>) -> Option<Command> {
        let default = self.default?;
        Some(Command::new(&root().cpu).calling(move || self.value().store(default, SeqCst)))
    }
}

impl Drop for Condition {
    fn drop(&mut self) {
        lock(by_handle()).remove(&self.handle());
        // A reset of the device may have ended the allocation already.
        if allocation_at(self.handle()).is_some_and(|it| Arc::ptr_eq(&it, &self.word)) {
            _ = self.context.free(self.handle());
        }
    }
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
        require!(!condition.has_node.swap(true, SeqCst), Cause::Value, "another node has the same condition");
        Ok(Self::of(control, condition, (0..body_count).map(|_| Graph::new()).collect()))
    }

    fn of(control: Control, condition: Arc<Condition>, bodies: Vec<Arc<Graph>>) -> Self {
        Self { control, condition, body_ids: bodies.iter().map(|body| body.id).collect(), bodies }
    }

    pub(crate) fn duplicate(&self) -> Self {
        Self::of(self.control, self.condition.clone(), self.bodies.iter().map(|it| it.duplicate()).collect())
    }

    /// A command that runs the bodies as they are now.
    pub(crate) fn command(&self) -> Result<Command> {
        let bodies: Vec<_> = self.bodies.iter().map(|body| schedule_of_body(body)).collect::<Result<_>>()?;
        let (control, condition) = (self.control, self.condition.clone());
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
