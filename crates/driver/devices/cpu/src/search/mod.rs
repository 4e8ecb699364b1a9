//! Measured choice: a hot kernel gets candidates, one at a time, and keeps the fastest.
//!
//! A candidate is compiled in the background. It then takes turns with the best code so far, on different work-groups
//! of the application's own launches. The cache keeps the progress, so that short runs add up.

mod steps;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use keel_abi::variant::{Alternatives, Choices, Code, Scratch, Variant};
use keel_base::settings::{self, When};
use keel_base::{log, names, trace};
use keel_core::device::trial::{Side, Trial, Verdict};
use keel_core::locks::{Guard, Mutex, lock, rank};
use keel_core::threads;
use keel_sys::loader::Library;
use serde::{Deserialize, Serialize};

pub use self::steps::Facts;
use self::steps::{History, Step, describe, steps_for};
use crate::source::CodeSource;

/// The kernel must have run this many times as long as its search has cost, with the next candidate.
const RUN_PER_SEARCH: u64 = 10;
/// The run time between two looks at the state.
const REVIEW_NANOS: u64 = 5_000_000;
/// The run time between two saves of the progress.
const SAVE_NANOS: u64 = 100_000_000;

pub struct Search {
    source: CodeSource,
    variant: Variant,
    /// Whether there is a winner or a challenger. If not, a launch needs no lock.
    has_candidates: AtomicBool,
    /// Whether nothing can change any more.
    is_over: AtomicBool,
    /// That of the best code.
    groups_at_once: AtomicU32,
    unreviewed_nanos: AtomicU64,
    state: Mutex<State, { rank::LIST }>,
}

pub struct Candidate {
    choices: Choices,
    pub library: Library,
    pub scratch: Scratch,
    pub groups_at_once: u32,
}

/// What the cache keeps.
#[derive(Clone, Serialize, Deserialize)]
struct Progress {
    alternatives: Alternatives,
    steps: VecDeque<Step>,
    best: Choices,
    /// The best that assumes nothing.
    general: Choices,
    run_nanos: u64,
    spent_nanos: u64,
    /// What the next candidate is expected to cost.
    compile_nanos: u64,
}

struct State {
    progress: Progress,
    /// `None` stands for the variant's first code.
    best: Option<Arc<Candidate>>,
    general: Option<Arc<Candidate>>,
    phase: Phase,
    history: History,
    /// The run time in which launches have broken the assumptions of the best code or of the challenger, less that
    /// in which they have kept them.
    missed_nanos: u64,
    saved_at: u64,
}

enum Phase {
    Waiting,
    Compiling,
    Trying { challenger: Arc<Candidate>, trial: Trial, start: u64 },
}

/// The code for some work-groups. `None` stands for the variant's first code.
#[derive(Clone, Default)]
pub struct Turn {
    pub code: Option<Arc<Candidate>>,
    /// This is present only in a trial.
    pub sample: Option<Sample>,
}

#[derive(Clone)]
pub struct Sample {
    challenger: Arc<Candidate>,
    side: Side,
    /// Whether the next turn completes its pair.
    pub is_first_of_pair: bool,
}

impl Sample {
    pub fn groups_at_once(&self) -> u32 {
        self.challenger.groups_at_once
    }
}

impl Search {
    pub fn new(source: &CodeSource, variant: &Variant, code: &Code) -> Option<Arc<Self>> {
        let steps = steps_for(&code.alternatives);
        if steps.is_empty() || settings::get().search == When::Never {
            return None;
        }
        let recalled =
            (settings::get().search == When::Hot).then(|| source.builder.recall(&source.module, variant));
        let progress = recalled.flatten().unwrap_or_else(|| Progress {
            alternatives: code.alternatives.clone(),
            steps,
            best: variant.choices.clone(),
            general: variant.choices.clone(),
            run_nanos: 0,
            spent_nanos: 0,
            compile_nanos: 30_000_000 + 2_000 * code.library.len() as u64,
        });
        let known = |choices: &Choices| {
            if *choices == variant.choices { None } else { compile(source, variant, choices).map(|it| it.0) }
        };
        let best = known(&progress.best);
        let general = if progress.general == progress.best { best.clone() } else { known(&progress.general) };
        let saved_at = progress.run_nanos;
        let state = State {
            progress,
            best,
            general,
            phase: Phase::Waiting,
            history: History::default(),
            missed_nanos: 0,
            saved_at,
        };
        let search = Self {
            source: source.clone(),
            variant: variant.clone(),
            has_candidates: false.into(),
            is_over: false.into(),
            groups_at_once: code.groups_at_once.into(),
            unreviewed_nanos: 0.into(),
            state: Mutex::new(state),
        };
        search.publish(&lock(&search.state));
        Some(Arc::new(search))
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn groups_at_once(&self) -> u32 {
        self.groups_at_once.load(Relaxed)
    }

    /// `runner` names the calling thread.
    pub fn next_turn(&self, runner: usize, facts: Facts) -> Turn {
        if !self.has_candidates.load(Relaxed) {
            return Turn::default();
        }
        let State { progress, best, general, phase, .. } = &mut *lock(&self.state);
        let allows = |it: &Arc<Candidate>| facts.allow(&it.choices, &progress.alternatives.buffers);
        let incumbent = if best.as_ref().is_none_or(allows) { best.clone() } else { general.clone() };
        match phase {
            Phase::Trying { challenger, trial, .. } if allows(challenger) => {
                let side = trial.next_side(runner);
                let code = if side == Side::Challenger { Some(challenger.clone()) } else { incumbent };
                let is_first_of_pair = !trial.has_open_pair(runner);
                Turn { code, sample: Some(Sample { challenger: challenger.clone(), side, is_first_of_pair }) }
            }
            _ => Turn { code: incumbent, sample: None },
        }
    }

    pub fn add_sample(&self, runner: usize, sample: &Sample, groups: u64, time: Duration) {
        let mut state = lock(&self.state);
        let Phase::Trying { challenger, trial, start } = &mut state.phase else { return };
        if !Arc::ptr_eq(challenger, &sample.challenger) {
            return;
        }
        let Some(Verdict { winner, ratio, lost_nanos }) =
            trial.add(runner, sample.side, time.as_nanos() as f64, groups)
        else {
            return;
        };
        let (challenger, start) = (challenger.clone(), *start);
        state.progress.spent_nanos += lost_nanos as u64;
        state.end_step((winner == Side::Challenger).then(|| challenger.clone()));
        self.save(state);
        let outcome = if winner == Side::Challenger { "kept" } else { "dropped" };
        self.report(start, format!("{}: {ratio:.2} of the time, {outcome}", describe(&challenger.choices)));
    }

    /// Counts the time that a thread has run the kernel, and starts the next candidate once that has paid for it.
    pub fn add_run_time(self: &Arc<Self>, time: Duration, facts: Facts) {
        let nanos = time.as_nanos() as u64;
        if self.is_over() || self.unreviewed_nanos.fetch_add(nanos, Relaxed) + nanos < REVIEW_NANOS {
            return;
        }
        let mut state = lock(&self.state);
        state.review(self.unreviewed_nanos.swap(0, Relaxed), facts);
        let next = state.affordable_choices();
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
        let mut state = lock(&self.state);
        state.review(REVIEW_NANOS, Facts { arguments, are_distinct: &|_| true });
        state.progress.run_nanos = u64::MAX / 2;
        let next = state.affordable_choices();
        drop(state);
        if let Some(choices) = next {
            self.try_next(&choices, true);
        }
    }

    fn try_next(&self, choices: &Choices, is_forced: bool) {
        let (start, clock) = (keel_sys::clock::now(), Instant::now());
        let compiled = compile(&self.source, &self.variant, choices);
        let nanos = clock.elapsed().as_nanos() as u64;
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
                self.report(start, format!("{}: kept", describe(choices)));
            }
            Some((challenger, _)) => {
                state.phase = Phase::Trying { challenger, trial: Trial::default(), start };
                state.missed_nanos = 0;
                self.publish(&state);
            }
            None => {
                state.end_step(None);
                self.save(state);
            }
        }
    }

    fn publish(&self, state: &State) {
        let has_steps = !state.progress.steps.is_empty();
        self.has_candidates
            .store(state.best.is_some() || matches!(state.phase, Phase::Trying { .. }), Relaxed);
        self.is_over.store(!has_steps && state.progress.best == state.progress.general, Relaxed);
        if let Some(best) = &state.best {
            self.groups_at_once.store(best.groups_at_once, Relaxed);
        }
    }

    fn save(&self, mut state: Guard<State>) {
        self.publish(&state);
        state.saved_at = state.progress.run_nanos;
        let progress = state.progress.clone();
        drop(state);
        if settings::get().search == When::Hot {
            self.source.builder.remember(&self.source.module, &self.variant, &progress);
        }
    }

    fn report(&self, start: u64, outcome: String) {
        let text = format!("{}: {outcome}", names::demangle(&self.variant.kernel));
        log::line(format_args!("search for kernel {text}"));
        if trace::is_on() {
            trace::record(text, trace::Activity::Search, start, keel_sys::clock::now());
        }
    }
}

impl State {
    fn review(&mut self, nanos: u64, facts: Facts) {
        let progress = &mut self.progress;
        progress.run_nanos += nanos;
        self.history.add(&progress.alternatives, facts, nanos);
        let assumed = if let Phase::Trying { challenger, .. } = &self.phase {
            &challenger.choices
        } else {
            &progress.best
        };
        let is_kept = facts.allow(assumed, &progress.alternatives.buffers);
        self.missed_nanos =
            if is_kept { self.missed_nanos.saturating_sub(nanos) } else { self.missed_nanos + nanos };
        if self.missed_nanos > RUN_PER_SEARCH * progress.compile_nanos
            && !matches!(self.phase, Phase::Compiling)
        {
            // The arguments have changed for good.
            (self.best, progress.best) = (self.general.clone(), progress.general.clone());
            progress.steps.retain(|&step| step != Step::Specialise);
            progress.steps.push_front(Step::Specialise);
            (self.phase, self.missed_nanos) = (Phase::Waiting, 0);
        }
    }

    fn affordable_choices(&mut self) -> Option<Choices> {
        let Progress { steps, best, run_nanos, spent_nanos, compile_nanos, .. } = &mut self.progress;
        while let Some(&step) = steps.front().filter(|_| matches!(self.phase, Phase::Waiting)) {
            // Quick code is several times slower, so replacing it pays much sooner.
            let share = if step == Step::Optimise { 1 } else { RUN_PER_SEARCH };
            if *run_nanos < share * (*spent_nanos + *compile_nanos) {
                break;
            }
            if let Some(choices) = step.apply(best, &self.history) {
                return Some(choices);
            }
            steps.pop_front();
        }
        None
    }

    fn end_step(&mut self, winner: Option<Arc<Candidate>>) {
        self.progress.steps.pop_front();
        self.phase = Phase::Waiting;
        let Some(winner) = winner else { return };
        if winner.choices.constants.is_empty() && !winner.choices.has_distinct_buffers {
            (self.general, self.progress.general) = (Some(winner.clone()), winner.choices.clone());
        }
        self.progress.best = winner.choices.clone();
        self.best = Some(winner);
    }
}

/// A candidate that fails to compile is only a lost opportunity.
fn compile(
    source: &CodeSource,
    variant: &Variant,
    choices: &Choices,
) -> Option<(Arc<Candidate>, Alternatives)> {
    let generated = source.generate(&Variant { choices: choices.clone(), ..variant.clone() });
    let (code, library) =
        generated.inspect_err(|error| log::line(format_args!("a candidate is dropped: {error}"))).ok()?;
    let Code { scratch, groups_at_once, alternatives, polls, .. } = code;
    // A suspended work-group could only be resumed in the variant's first code.
    (!polls).then(|| {
        (Arc::new(Candidate { choices: choices.clone(), library, scratch, groups_at_once }), alternatives)
    })
}
