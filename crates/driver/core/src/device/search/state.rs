//! How far a search has come, and what it can afford to try next.

use std::collections::VecDeque;
use std::sync::Arc;

use keel_abi::choices::{Alternatives, Choices};
use serde::{Deserialize, Serialize};

use super::steps::{Facts, History, Step};
use super::trial::Trial;

/// The kernel must have run this many times as long as its search has cost, with the next candidate.
const RUN_PER_SEARCH: u64 = 10;

pub struct Candidate<Code> {
    pub choices: Choices,
    pub code: Code,
}

/// What the cache keeps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    pub(super) alternatives: Alternatives,
    pub(super) steps: VecDeque<Step>,
    pub(super) best: Choices,
    /// The best that assumes nothing of the arguments.
    pub(super) general: Choices,
    pub(super) run_nanos: u64,
    pub(super) spent_nanos: u64,
    /// What the next candidate is expected to cost.
    pub(super) compile_nanos: u64,
}

pub struct State<Code> {
    pub progress: Progress,
    /// `None` stands for the variant's first code.
    pub best: Option<Arc<Candidate<Code>>>,
    pub general: Option<Arc<Candidate<Code>>>,
    pub phase: Phase<Code>,
    history: History,
    /// The run time in which launches have broken the assumptions of the best code or of the challenger, less that
    /// in which they have kept them.
    pub missed_nanos: u64,
    pub saved_at: u64,
}

pub enum Phase<Code> {
    Waiting,
    Compiling,
    Trying { challenger: Arc<Candidate<Code>>, trial: Trial, start: u64 },
}

impl<Code> State<Code> {
    pub fn new(
        progress: Progress,
        best: Option<Arc<Candidate<Code>>>,
        general: Option<Arc<Candidate<Code>>>,
    ) -> Self {
        let saved_at = progress.run_nanos;
        let history = History::default();
        Self { progress, best, general, phase: Phase::Waiting, history, missed_nanos: 0, saved_at }
    }

    pub fn review(&mut self, nanos: u64, facts: Facts) {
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

    /// Skips the steps that would change nothing, or that the launch could not use.
    pub fn affordable_choices(&mut self, facts: Facts) -> Option<Choices> {
        let Progress { alternatives, steps, best, run_nanos, spent_nanos, compile_nanos, .. } =
            &mut self.progress;
        while let Some(&step) = steps.front().filter(|_| matches!(self.phase, Phase::Waiting)) {
            // Quick code is several times slower, so replacing it pays much sooner.
            let share = if step == Step::Optimise { 1 } else { RUN_PER_SEARCH };
            if *run_nanos < share * (*spent_nanos + *compile_nanos) {
                break;
            }
            let is_possible = |it: &Choices| {
                let newly_distinct = it.has_distinct_buffers && !best.has_distinct_buffers;
                (facts.suits)(it) && (!newly_distinct || (facts.are_distinct)(&alternatives.buffers))
            };
            if let Some(choices) = step.apply(best, &self.history).filter(is_possible) {
                return Some(choices);
            }
            steps.pop_front();
        }
        None
    }

    pub fn end_step(&mut self, winner: Option<Arc<Candidate<Code>>>) {
        self.progress.steps.pop_front();
        self.phase = Phase::Waiting;
        let Some(winner) = winner else { return };
        if !winner.choices.has_assumptions() {
            (self.general, self.progress.general) = (Some(winner.clone()), winner.choices.clone());
        }
        self.progress.best = winner.choices.clone();
        self.best = Some(winner);
    }
}
