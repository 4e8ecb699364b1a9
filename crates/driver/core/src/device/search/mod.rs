//! Measured choice: a hot kernel gets candidates, one at a time, and keeps the fastest.
//!
//! A candidate is compiled in the background. It then takes turns with the best code so far, on different parts of
//! the application's own work. The cache keeps the progress, so that short runs add up.

mod state;
mod steps;
mod trial;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::choices::{Alternatives, Choices};
use keel_base::settings::{self, When};
use keel_base::{log, names, trace};

pub use self::state::{Candidate, Progress};
use self::state::{Phase, State};
pub use self::steps::Facts;
use self::steps::{Step, steps_for};
use self::trial::{Side, Trial, Verdict};
use crate::error::Result;
use crate::locks::{Guard, Mutex, lock, rank};
use crate::threads;

/// The run time between two looks at the state.
const REVIEW_NANOS: u64 = 5_000_000;
/// The run time between two saves of the progress.
const SAVE_NANOS: u64 = 100_000_000;

/// One variant of a kernel on some device.
pub trait Subject: Send + Sync + 'static {
    type Code: Send + Sync;

    /// A candidate must take less than this share of the best code's time.
    const WINNING_RATIO: f64;
    /// The share of a candidate's compile time that counts as the search's cost.
    const COMPILE_SHARE: f64;

    fn kernel(&self) -> &str;
    fn compile(&self, choices: &Choices, is_in_background: bool) -> Result<(Self::Code, Alternatives)>;
    fn recall(&self) -> Option<Progress>;
    fn remember(&self, progress: &Progress);

    /// This code is now the best.
    fn adopt(&self, _code: &Self::Code) {}
}

pub struct Search<S: Subject> {
    pub subject: S,
    /// Whether there is a winner or a challenger. If not, a launch needs no lock.
    has_candidates: AtomicBool,
    /// Whether nothing can change any more.
    is_over: AtomicBool,
    unreviewed_nanos: AtomicU64,
    state: Mutex<State<S::Code>, { rank::LIST }>,
}

/// Who runs the next turn.
#[derive(Clone, Copy)]
pub enum Runner {
    /// This thread, which reports the time before it asks again.
    Thread(usize),
    /// A queue, whose times come later. Only launches of one class are compared.
    Queue { class: u32 },
}

/// The code for some work. `None` stands for the variant's first code.
pub struct Turn<Code> {
    pub code: Option<Arc<Candidate<Code>>>,
    /// This is present only in a trial.
    pub sample: Option<Sample<Code>>,
}

pub struct Sample<Code> {
    pub challenger: Arc<Candidate<Code>>,
    runner: usize,
    side: Side,
    /// Whether the thread's next turn completes its pair.
    pub is_first_of_pair: bool,
}

impl<S: Subject> Search<S> {
    /// `first` and `alternatives` are those of the variant's first code.
    pub fn new(
        subject: S,
        first: &Choices,
        alternatives: &Alternatives,
        compile_time: Duration,
    ) -> Option<Arc<Self>> {
        let steps = steps_for(alternatives);
        if steps.is_empty() || settings::get().search == When::Never {
            return None;
        }
        let recalled = (settings::get().search == When::Hot).then(|| subject.recall());
        let progress = recalled.flatten().unwrap_or_else(|| Progress {
            alternatives: alternatives.clone(),
            steps,
            best: first.clone(),
            general: first.clone(),
            run_nanos: 0,
            spent_nanos: 0,
            compile_nanos: Self::cost(compile_time),
        });
        let known = |choices: &Choices| {
            (choices != first).then(|| compile(&subject, choices, false)).flatten().map(|it| it.0)
        };
        let best = known(&progress.best);
        let general = if progress.general == progress.best { best.clone() } else { known(&progress.general) };
        let search = Self {
            subject,
            has_candidates: false.into(),
            is_over: false.into(),
            unreviewed_nanos: 0.into(),
            state: Mutex::new(State::new(progress, best, general)),
        };
        search.publish(&lock(&search.state));
        Some(Arc::new(search))
    }

    fn cost(compile_time: Duration) -> u64 {
        compile_time.mul_f64(S::COMPILE_SHARE).as_nanos() as u64
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn next_turn(&self, runner: Runner, facts: Facts) -> Turn<S::Code> {
        if !self.has_candidates.load(Relaxed) {
            return Turn { code: None, sample: None };
        }
        let State { progress, best, general, phase, .. } = &mut *lock(&self.state);
        let allows = |it: &Arc<Candidate<S::Code>>| facts.allow(&it.choices, &progress.alternatives.buffers);
        let incumbent =
            if best.as_ref().is_none_or(allows) { best.clone() } else { general.clone().filter(allows) };
        if let Phase::Trying { challenger, trial, .. } = phase
            && allows(challenger)
            && let Some((runner, side)) = match runner {
                Runner::Thread(number) => Some((number, trial.next_side(number))),
                Runner::Queue { class } => trial.next_queued(class),
            }
        {
            let code = if side == Side::Challenger { Some(challenger.clone()) } else { incumbent };
            let is_first_of_pair = !trial.has_open_pair(runner);
            let sample = Sample { challenger: challenger.clone(), runner, side, is_first_of_pair };
            return Turn { code, sample: Some(sample) };
        }
        Turn { code: incumbent, sample: None }
    }

    /// Takes the time of some units of work.
    pub fn add_sample(&self, sample: &Sample<S::Code>, units: u64, time: Duration) {
        let mut state = lock(&self.state);
        let Phase::Trying { challenger, trial, start } = &mut state.phase else { return };
        if !Arc::ptr_eq(challenger, &sample.challenger) {
            return;
        }
        let Some(Verdict { winner, ratio, lost_nanos }) =
            trial.add(sample.runner, sample.side, time.as_nanos() as f64, units)
        else {
            return;
        };
        let (challenger, start) = (challenger.clone(), *start);
        state.progress.spent_nanos += lost_nanos as u64;
        state.end_step((winner == Side::Challenger).then(|| challenger.clone()));
        self.save(state);
        let outcome = if winner == Side::Challenger { "kept" } else { "dropped" };
        self.report(start, format!("{}: {ratio:.2} of the time, {outcome}", challenger.choices));
    }

    /// Counts time in which the kernel has run, and starts the next candidate once that has paid for it.
    pub fn add_run_time(self: &Arc<Self>, time: Duration, facts: Facts) {
        let nanos = time.as_nanos() as u64;
        if self.is_over() || self.unreviewed_nanos.fetch_add(nanos, Relaxed) + nanos < REVIEW_NANOS {
            return;
        }
        let mut state = lock(&self.state);
        state.review(self.unreviewed_nanos.swap(0, Relaxed), facts);
        let next = state.affordable_choices(facts);
        if next.is_some() {
            state.phase = Phase::Compiling;
        }
        if !state.progress.steps.is_empty() && state.progress.run_nanos > state.saved_at + SAVE_NANOS {
            self.save(state);
        } else {
            self.publish(&state);
            drop(state);
        }
        if let Some(choices) = next {
            let this = self.clone();
            if !threads::spawn("keel-search", move || this.try_next(&choices, false)) {
                lock(&self.state).phase = Phase::Waiting;
            }
        }
    }

    /// Makes the next candidate the best, at once and untimed.
    pub fn force_next(&self, arguments: &[u8]) {
        let facts = Facts { arguments, are_distinct: &|_| true, suits: &|_| true };
        let mut state = lock(&self.state);
        state.review(REVIEW_NANOS, facts);
        state.progress.run_nanos = u64::MAX / 2;
        let next = state.affordable_choices(facts);
        drop(state);
        if let Some(choices) = next {
            self.try_next(&choices, true);
        }
    }

    fn try_next(&self, choices: &Choices, is_forced: bool) {
        let (start, clock) = (keel_sys::clock::now(), Instant::now());
        let compiled = compile(&self.subject, choices, !is_forced);
        let nanos = Self::cost(clock.elapsed());
        let mut state = lock(&self.state);
        let optimises = state.progress.steps.front() == Some(&Step::Optimise);
        state.progress.compile_nanos = state.progress.compile_nanos.max(nanos);
        state.progress.spent_nanos += nanos;
        match compiled {
            Some((candidate, alternatives)) if optimises || is_forced => {
                state.end_step(Some(candidate));
                if optimises {
                    state.progress.steps = steps_for(&alternatives);
                    state.progress.alternatives = alternatives;
                }
                self.save(state);
                self.report(start, format!("{choices}: kept"));
            }
            Some((challenger, _)) => {
                state.phase = Phase::Trying { challenger, trial: Trial::new(S::WINNING_RATIO), start };
                state.missed_nanos = 0;
                self.publish(&state);
            }
            None => {
                state.end_step(None);
                self.save(state);
            }
        }
    }

    fn publish(&self, state: &State<S::Code>) {
        let has_steps = !state.progress.steps.is_empty();
        self.has_candidates
            .store(state.best.is_some() || matches!(state.phase, Phase::Trying { .. }), Relaxed);
        self.is_over.store(!has_steps && state.progress.best == state.progress.general, Relaxed);
        if let Some(best) = &state.best {
            self.subject.adopt(&best.code);
        }
    }

    fn save(&self, mut state: Guard<State<S::Code>>) {
        self.publish(&state);
        state.saved_at = state.progress.run_nanos;
        let progress = state.progress.clone();
        drop(state);
        if settings::get().search == When::Hot {
            self.subject.remember(&progress);
        }
    }

    fn report(&self, start: u64, outcome: String) {
        let text = format!("{}: {outcome}", names::demangle(self.subject.kernel()));
        log::line(format_args!("search for kernel {text}"));
        if trace::is_on() {
            trace::record(text, trace::Activity::Search, start, keel_sys::clock::now());
        }
    }
}

/// A candidate that fails to compile is only a lost opportunity.
fn compile<S: Subject>(
    subject: &S,
    choices: &Choices,
    is_in_background: bool,
) -> Option<(Arc<Candidate<S::Code>>, Alternatives)> {
    let compiled = subject.compile(choices, is_in_background);
    let (code, alternatives) =
        compiled.inspect_err(|error| log::line(format_args!("a candidate is dropped: {error}"))).ok()?;
    Some((Arc::new(Candidate { choices: choices.clone(), code }), alternatives))
}
