//! The entries of a command list, their submission, and the optimisation of a closed list.

use std::collections::HashSet;
use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::{Queue, Submission};
use keel_core::error::Result;
use keel_core::schedule::event::{self, Status};
use keel_fuser::Recording;
use keel_platform::root;
use smallvec::SmallVec;

use crate::event::Event;

pub type Events = SmallVec<[Arc<Event>; 2]>;

/// A host function for work that depends on values known only when the entry runs. It receives the marker that
/// completed at that point, which has timestamps.
pub type DeferredHostAction = Arc<dyn Fn(&event::Event) -> Result<()> + Send + Sync>;

#[derive(Clone)]
pub enum Action {
    NoOp,
    Run(Arc<Command>),
    Replay(Arc<Recording>),
    Reset(Arc<Event>),
    Deferred(DeferredHostAction),
}

#[derive(Clone)]
pub struct Entry {
    pub waits: Events,
    pub action: Action,
    pub signals: Events,
}

impl Entry {
    /// Returns an entry that waits for no event and signals none.
    pub fn of(action: Action) -> Self {
        Self { waits: Events::new(), action, signals: Events::new() }
    }

    pub fn submit(&self, queue: &Arc<Queue>) -> Arc<event::Event> {
        let after: SmallVec<[_; 2]> = self.waits.iter().map(|it| it.latch.awaited_by(queue)).collect();
        let times = self.is_timed().then(Arc::default);
        let end = match &self.action {
            Action::NoOp | Action::Reset(_) => queue.submit_timed(Submission::Marker, &after, times),
            Action::Run(command) => queue.submit_timed(Submission::Run(command.clone()), &after, times),
            Action::Replay(recording) => {
                queue.submit_timed(Submission::Replay(&recording.commands()), &after, times)
            }
            Action::Deferred(function) => {
                let function = function.clone();
                let call = move |marker: &event::Event| {
                    if marker.status() == Status::Failed { Ok(()) } else { function(marker) }
                };
                queue.call(&after, Some(Arc::default()), &root().runtime.callbacks, call)
            }
        };
        if let Action::Reset(event) = &self.action {
            event.latch.change_after(end.clone(), false);
        }
        for event in &self.signals {
            event.latch.change_after(end.clone(), true);
        }
        end
    }

    fn is_timed(&self) -> bool {
        self.signals.iter().any(|event| event.is_timed)
    }

    /// Returns the entry's command, if it may be fused with others.
    fn fusible(&self) -> Option<&Arc<Command>> {
        match &self.action {
            Action::Run(command) if !self.is_timed() => Some(command),
            _ => None,
        }
    }
}

/// Returns equivalent entries, in which consecutive commands have become recordings that can be fused.
pub fn optimise(mut entries: Vec<Entry>) -> Vec<Entry> {
    drop_redundant_waits(&mut entries);
    entries.retain(|it| !(matches!(it.action, Action::NoOp) && it.waits.is_empty() && it.signals.is_empty()));
    let mut optimised = Vec::new();
    let mut rest = entries.into_iter().peekable();
    while let Some(first) = rest.next() {
        let can_lead = first.fusible().is_some();
        let follows = |it: &Entry| can_lead && it.fusible().is_some() && it.waits.is_empty();
        let run: Vec<_> = [first].into_iter().chain(std::iter::from_fn(|| rest.next_if(follows))).collect();
        if run.len() == 1 { optimised.extend(run) } else { record(run, &mut optimised) }
    }
    optimised
}

/// Commands run in order, so none need wait for what an earlier one of the list has signalled.
fn drop_redundant_waits(entries: &mut [Entry]) {
    let mut signalled = HashSet::new();
    for entry in entries {
        if entry.waits.iter().any(|it| !signalled.contains(&Arc::as_ptr(it))) {
            // While it waits for another list, that one may reset anything.
            signalled.clear();
        } else {
            entry.waits.clear();
        }
        if let Action::Reset(event) = &entry.action {
            signalled.remove(&Arc::as_ptr(event));
        }
        signalled.extend(entry.signals.iter().map(Arc::as_ptr));
    }
}

/// Turns consecutive commands into recordings. A signal is delayed to the end of its fused chain, and no further.
fn record(run: Vec<Entry>, optimised: &mut Vec<Entry>) {
    let commands: Vec<_> = run.iter().filter_map(Entry::fusible).cloned().collect();
    let has_inner_signals = run.iter().rev().skip(1).any(|it| !it.signals.is_empty());
    let lengths =
        if has_inner_signals { Recording::chain_lengths(&root().fuser, &commands) } else { vec![run.len()] };
    let mut start = 0;
    let mut end = 0;
    for length in lengths {
        let signals: Events = run[end..end + length].iter().flat_map(|it| it.signals.clone()).collect();
        end += length;
        if !signals.is_empty() || end == run.len() {
            let action = Action::Replay(Arc::new(Recording::new(&root().fuser, &commands[start..end])));
            optimised.push(Entry { waits: run[start].waits.clone(), action, signals });
            start = end;
        }
    }
}
