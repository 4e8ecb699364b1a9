//! A flag that the host and commands set and clear, and that either can wait for.
//!
//! A wait looks at the flag when its turn comes. Where it is plain already what it will see, the wait is an
//! ordinary edge of the graph, which a helping thread and a GPU can follow. Otherwise it is a gate.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::command::queue::{Queue, join};
use crate::locks::{Mutex, lock, rank};
use crate::schedule::event::{Event, Ready};

/// Waits that a later call may be needed to end. While there is one, a later call may also clear a flag
/// before an earlier wait's turn, without a race. So nothing is plain.
static OPEN_ENDED: AtomicUsize = AtomicUsize::new(0);

#[derive(Default)]
pub struct Latch(Mutex<State, { rank::MEMORY }>);

#[derive(Default)]
struct State {
    /// What set the flag, if it is set.
    setter: Option<Arc<Event>>,
    /// In the order of their submission.
    coming: VecDeque<Change>,
    coming_clears: usize,
    /// Gates whose turn has come.
    parked: Vec<Arc<Event>>,
    /// The one among them that the host's threads share.
    for_host: Option<Arc<Event>>,
    /// Gates that are due to open, once the lock is released.
    freed: Vec<(Arc<Event>, Arc<Event>)>,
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
            self.freed.extend(self.parked.drain(..).map(|gate| (gate, setter.clone())));
        }
        self.setter = setter;
    }

    fn carry_out(&mut self, position: Option<usize>) {
        if let Some(Change { event, sets, .. }) = position.and_then(|it| self.coming.remove(it)) {
            self.coming_clears -= usize::from(!sets);
            self.apply(sets.then_some(event));
        }
    }

    /// Only a lone change can be unwatched.
    fn catch_up(&mut self) {
        if self.coming.front().is_some_and(|change| !change.is_watched && change.event.is_finished()) {
            self.carry_out(Some(0));
        }
    }

    fn park(&mut self, gate: Arc<Event>) {
        match &self.setter {
            Some(setter) => self.freed.push((gate, setter.clone())),
            None => self.parked.push(gate),
        }
    }

    /// The event that a wait comes to, if no later call interferes.
    fn foreseen(&self) -> Option<Arc<Event>> {
        let lone = || self.coming.front().filter(|_| self.coming.len() == 1).map(|it| it.event.clone());
        self.setter.clone().or_else(lone).filter(|_| self.coming_clears == 0)
    }
}

impl Latch {
    /// Runs `action` on the state as it is now, and then opens what is due.
    fn with<T>(self: &Arc<Self>, ready: &mut Ready, action: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.0);
        state.catch_up();
        let result = action(&mut state);
        if state.coming.len() > 1 || !state.parked.is_empty() {
            self.watch_changes(&mut state);
        }
        let freed = std::mem::take(&mut state.freed);
        drop(state);
        freed.into_iter().for_each(|(gate, setter)| gate.open_after(&setter, ready));
        result
    }

    fn watch_changes(self: &Arc<Self>, state: &mut State) {
        let mut position = state.coming.partition_point(|change| change.is_watched);
        while let Some(change) = state.coming.get_mut(position) {
            let latch = self.clone();
            let address = Arc::as_ptr(&change.event) as usize;
            let is_it = move |it: &Change| Arc::as_ptr(&it.event) as usize == address;
            change.is_watched = change.event.react(move |ready| {
                latch.with(ready, |state| state.carry_out(state.coming.iter().position(is_it)));
            });
            if change.is_watched { position += 1 } else { state.carry_out(Some(position)) }
        }
    }

    fn now<T>(self: &Arc<Self>, action: impl FnOnce(&mut State) -> T) -> T {
        let mut ready = Ready::default();
        let result = self.with(&mut ready, action);
        ready.dispatch();
        result
    }

    pub fn set(self: &Arc<Self>) {
        let setter = join(&[]);
        self.now(|state| state.apply(Some(setter)));
    }

    pub fn clear(self: &Arc<Self>) {
        self.now(|state| state.apply(None));
    }

    /// Sets or clears the flag when the event ends, even if it fails.
    pub fn change_after(self: &Arc<Self>, event: Arc<Event>, sets: bool) {
        self.now(|state| {
            state.coming_clears += usize::from(!sets);
            state.coming.push_back(Change { event, sets, is_watched: false });
        });
    }

    /// What set the flag, if it is set. If not, devices are asked to get on with what may set it.
    pub fn poll(self: &Arc<Self>) -> Option<Arc<Event>> {
        let setter = || self.now(|state| state.setter.clone());
        // The flag is set a moment before the event's status.
        setter().or_else(|| self.hurry().and_then(|()| setter())).inspect(|setter| setter.wait())
    }

    fn hurry(self: &Arc<Self>) -> Option<()> {
        self.now(|state| Some(state.coming.front()?.event.clone())).map(|event| event.flush())
    }

    /// An event that ends when the flag is set, and fails if what set it did.
    pub fn awaited_by_host(self: &Arc<Self>) -> Arc<Event> {
        let is_plain = OPEN_ENDED.load(SeqCst) == 0;
        let known = self.now(|state| state.setter.clone().or_else(|| state.foreseen().filter(|_| is_plain)));
        known.unwrap_or_else(|| {
            self.hurry();
            self.now(|state| {
                let gate = || state.parked.push_mut(Event::gate()).clone();
                state.setter.clone().unwrap_or_else(|| state.for_host.get_or_insert_with(gate).clone())
            })
        })
    }

    /// The same for the next submission to an in-order queue, which looks at the flag once the earlier ones have ended.
    pub fn awaited_by(self: &Arc<Self>, queue: &Queue) -> Arc<Event> {
        let foreseen = self.now(|state| state.foreseen());
        if let Some(event) = foreseen.as_ref().filter(|_| OPEN_ENDED.load(SeqCst) == 0) {
            return event.clone();
        }
        let gate = Event::gate();
        let turn = join(&queue.outstanding());
        if foreseen.is_none() {
            OPEN_ENDED.fetch_add(1, SeqCst);
            gate.react(|_| _ = OPEN_ENDED.fetch_sub(1, SeqCst));
        }
        let latch = self.clone();
        let parked = gate.clone();
        if !turn.react(move |ready| latch.with(ready, |state| state.park(parked))) {
            self.now(|state| state.park(gate.clone()));
        }
        gate
    }
}
