//! A flag that the host and commands set and clear, and that either can wait for.
//!
//! A wait samples the flag when it reaches the front of its queue. If the event that will have set the flag by then is
//! already known, the wait becomes an ordinary edge of the graph, which an assisting thread and a GPU can follow.
//! Otherwise the wait becomes a gate (see [`Event::gate`]), which the latch opens.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::command::queue::{Queue, join};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::event::{Event, ReadyList};

/// Counts the waits that may need a future call to end them. While one exists, a future call may also clear a flag,
/// without a race, before an earlier wait samples it. No wait's outcome is predictable then.
static UNRESOLVED_WAITS: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct Latch(Mutex<State, { rank::MEMORY }>);

#[derive(Default)]
struct State {
    /// The event that set the flag, if it is set.
    setter: Option<Arc<Event>>,
    /// The changes that have not been applied yet, in submission order.
    pending: VecDeque<Change>,
    pending_clears: usize,
    /// The gates that have reached the front of their queues and wait for the flag.
    parked: Vec<Arc<Event>>,
    /// The parked gate that all waiting host threads share.
    for_host: Option<Arc<Event>>,
    /// The gates to open once the lock is released.
    to_open: Vec<Opening>,
}

struct Opening {
    gate: Arc<Event>,
    setter: Arc<Event>,
}

struct Change {
    event: Arc<Event>,
    sets: bool,
    /// Whether a completion hook applies the change at once. A single change that no gate waits for is applied lazily.
    is_watched: bool,
}

impl State {
    fn apply(&mut self, setter: Option<Arc<Event>>) {
        if let Some(setter) = &setter {
            self.for_host = None;
            self.to_open.extend(self.parked.drain(..).map(|gate| Opening { gate, setter: setter.clone() }));
        }
        self.setter = setter;
    }

    fn apply_pending(&mut self, position: Option<usize>) {
        if let Some(Change { event, sets, .. }) = position.and_then(|it| self.pending.remove(it)) {
            self.pending_clears -= usize::from(!sets);
            self.apply(sets.then_some(event));
        }
    }

    /// Applies the unwatched change if its event has ended. A change can be unwatched only if it is the only one.
    fn catch_up(&mut self) {
        if self.pending.front().is_some_and(|change| !change.is_watched && change.event.is_finished()) {
            self.apply_pending(Some(0));
        }
    }

    fn park(&mut self, gate: Arc<Event>) {
        match &self.setter {
            Some(setter) => self.to_open.push(Opening { gate, setter: setter.clone() }),
            None => self.parked.push(gate),
        }
    }

    /// Returns the event that will satisfy a wait, provided that no later call interferes.
    fn predicted_setter(&self) -> Option<Arc<Event>> {
        if self.pending_clears > 0 {
            return None;
        }
        if self.setter.is_none() && self.pending.len() == 1 {
            return Some(self.pending[0].event.clone());
        }
        self.setter.clone()
    }
}

impl Latch {
    /// Brings the state up to date, runs `action` on it, and then opens the gates that this has released.
    fn with<T>(self: &Arc<Self>, ready: &mut ReadyList, action: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.0);
        state.catch_up();
        let result = action(&mut state);
        if state.pending.len() > 1 || !state.parked.is_empty() {
            self.watch_changes(&mut state);
        }
        let to_open = std::mem::take(&mut state.to_open);
        drop(state);
        for Opening { gate, setter } in to_open {
            gate.open_after(&setter, ready);
        }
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

    /// Returns the event that set the flag, if it is set. Otherwise flushes the device whose work may set it.
    pub fn poll(self: &Arc<Self>) -> Option<Arc<Event>> {
        let setter = || self.update(|state| state.setter.clone());
        let setter = match setter() {
            Some(setter) => setter,
            None if self.flush_next_change() => setter()?,
            None => return None,
        };
        // The flag is set a moment before the event's status.
        setter.wait();
        Some(setter)
    }

    /// Returns whether any change is pending.
    fn flush_next_change(self: &Arc<Self>) -> bool {
        let next = self.update(|state| Some(state.pending.front()?.event.clone()));
        let Some(event) = next else { return false };
        event.flush();
        true
    }

    /// Returns an event that ends when the flag is set, and fails if the event that set it failed.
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

    /// Like [`Self::awaited_by_host`], but for the next submission to an in-order queue, which samples the flag once
    /// the earlier submissions have ended.
    pub fn awaited_by(self: &Arc<Self>, queue: &Queue) -> Arc<Event> {
        let predicted_setter = self.update(|state| state.predicted_setter());
        if let Some(event) = &predicted_setter
            && UNRESOLVED_WAITS.load(SeqCst) == 0
        {
            return event.clone();
        }
        let gate = Event::gate();
        let earlier_work = join(&queue.outstanding());
        if predicted_setter.is_none() {
            UNRESOLVED_WAITS.fetch_add(1, SeqCst);
            gate.on_completion(|_| {
                UNRESOLVED_WAITS.fetch_sub(1, SeqCst);
            });
        }
        let latch = self.clone();
        let parked = gate.clone();
        if !earlier_work.on_completion(move |ready| latch.with(ready, |state| state.park(parked))) {
            self.update(|state| state.park(gate.clone()));
        }
        gate
    }
}
