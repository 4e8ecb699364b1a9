//! A flag that the host and commands set and clear, and that either can wait for.
//!
//! A wait looks at the flag when its turn comes. Where it is plain already what it will see, the wait is an
//! ordinary edge of the graph, which a helping thread and a GPU can follow. Otherwise it is a gate.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::command::queue::{Queue, join};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::event::{Event, ReadyList};

/// Waits that a later call may be needed to end. While there is one, a later call may also clear a flag
/// before an earlier wait's turn, without a race. So nothing is plain.
static UNRESOLVED_WAITS: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct Latch(Mutex<State, { rank::MEMORY }>);

#[derive(Default)]
struct State {
    /// What set the flag, if it is set.
    setter: Option<Arc<Event>>,
    /// In the order of their submission.
    pending: VecDeque<Change>,
    pending_clears: usize,
    /// Gates whose turn has come.
    parked: Vec<Arc<Event>>,
    /// The one among them that the host's threads share.
    for_host: Option<Arc<Event>>,
    /// Gates that are due to open, once the lock is released.
    to_open: Vec<(Arc<Event>, Arc<Event>)>,
}

struct Change {
    event: Arc<Event>,
    sets: bool,
    /// Its end is noticed at once. A lone change that no gate waits for can be noticed later.
    is_watched: bool,
}

impl State {
    fn apply(&mut self, setter: Option<Arc<Event>>) {
        if let Some(setter) = &setter {
            self.for_host = None;
            self.to_open.extend(self.parked.drain(..).map(|gate| (gate, setter.clone())));
        }
        self.setter = setter;
    }

    fn apply_pending(&mut self, position: Option<usize>) {
        if let Some(Change { event, sets, .. }) = position.and_then(|it| self.pending.remove(it)) {
            self.pending_clears -= usize::from(!sets);
            self.apply(sets.then_some(event));
        }
    }

    /// Only a lone change can be unwatched.
    fn catch_up(&mut self) {
        if self.pending.front().is_some_and(|change| !change.is_watched && change.event.is_finished()) {
            self.apply_pending(Some(0));
        }
    }

    fn park(&mut self, gate: Arc<Event>) {
        match &self.setter {
            Some(setter) => self.to_open.push((gate, setter.clone())),
            None => self.parked.push(gate),
        }
    }

    /// The event that a wait comes to, if no later call interferes.
    fn predicted_setter(&self) -> Option<Arc<Event>> {
        let lone = || self.pending.front().filter(|_| self.pending.len() == 1).map(|it| it.event.clone());
        self.setter.clone().or_else(lone).filter(|_| self.pending_clears == 0)
    }
}

impl Latch {
    /// Runs `action` on the state as it is now, and then opens what is due.
    fn with<T>(self: &Arc<Self>, ready: &mut ReadyList, action: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.0);
        state.catch_up();
        let result = action(&mut state);
        if state.pending.len() > 1 || !state.parked.is_empty() {
            self.watch_changes(&mut state);
        }
        let to_open = std::mem::take(&mut state.to_open);
        drop(state);
        to_open.into_iter().for_each(|(gate, setter)| gate.open_after(&setter, ready));
        result
    }

    fn watch_changes(self: &Arc<Self>, state: &mut State) {
        let mut position = state.pending.partition_point(|change| change.is_watched);
        while let Some(change) = state.pending.get_mut(position) {
            let latch = self.clone();
            let address = Arc::as_ptr(&change.event) as usize;
            let is_this_change = move |it: &Change| Arc::as_ptr(&it.event) as usize == address;
            change.is_watched = change.event.on_completion(move |ready| {
                latch.with(ready, |state| state.apply_pending(state.pending.iter().position(is_this_change)));
            });
            if change.is_watched { position += 1 } else { state.apply_pending(Some(position)) }
        }
    }

    fn update<T>(self: &Arc<Self>, action: impl FnOnce(&mut State) -> T) -> T {
        let mut ready = ReadyList::default();
        let result = self.with(&mut ready, action);
        ready.dispatch();
        result
    }

    pub fn set(self: &Arc<Self>) {
        let setter = join(&[]);
        self.update(|state| state.apply(Some(setter)));
    }

    pub fn clear(self: &Arc<Self>) {
        self.update(|state| state.apply(None));
    }

    /// Sets or clears the flag when the event ends, even if it fails.
    pub fn change_after(self: &Arc<Self>, event: Arc<Event>, sets: bool) {
        self.update(|state| {
            state.pending_clears += usize::from(!sets);
            state.pending.push_back(Change { event, sets, is_watched: false });
        });
    }

    /// What set the flag, if it is set. If not, devices are asked to get on with what may set it.
    pub fn poll(self: &Arc<Self>) -> Option<Arc<Event>> {
        let setter = || self.update(|state| state.setter.clone());
        // The flag is set a moment before the event's status.
        setter().or_else(|| self.flush_next_change().and_then(|()| setter())).inspect(|setter| setter.wait())
    }

    fn flush_next_change(self: &Arc<Self>) -> Option<()> {
        self.update(|state| Some(state.pending.front()?.event.clone())).map(|event| event.flush())
    }

    /// An event that ends when the flag is set, and fails if what set it did.
    pub fn awaited_by_host(self: &Arc<Self>) -> Arc<Event> {
        let is_predictable = UNRESOLVED_WAITS.load(SeqCst) == 0;
        let known = self.update(|state| {
            state.setter.clone().or_else(|| state.predicted_setter().filter(|_| is_predictable))
        });
        known.unwrap_or_else(|| {
            self.flush_next_change();
            self.update(|state| {
                let gate = || state.parked.push_mut(Event::gate()).clone();
                state.setter.clone().unwrap_or_else(|| state.for_host.get_or_insert_with(gate).clone())
            })
        })
    }

    /// The same for the next submission to an in-order queue, which looks at the flag once the earlier ones have ended.
    pub fn awaited_by(self: &Arc<Self>, queue: &Queue) -> Arc<Event> {
        let predicted_setter = self.update(|state| state.predicted_setter());
        if let Some(event) = predicted_setter.as_ref().filter(|_| UNRESOLVED_WAITS.load(SeqCst) == 0) {
            return event.clone();
        }
        let gate = Event::gate();
        let earlier_work = join(&queue.outstanding());
        if predicted_setter.is_none() {
            UNRESOLVED_WAITS.fetch_add(1, SeqCst);
            gate.on_completion(|_| _ = UNRESOLVED_WAITS.fetch_sub(1, SeqCst));
        }
        let latch = self.clone();
        let parked = gate.clone();
        if !earlier_work.on_completion(move |ready| latch.with(ready, |state| state.park(parked))) {
            self.update(|state| state.park(gate.clone()));
        }
        gate
    }
}
