//! Which candidates a search tries, in which order, and what it knows of the launches' arguments.

use std::collections::VecDeque;

use keel_abi::choices::{Adjustment, Alternatives, ArgumentField, Choices};
use serde::{Deserialize, Serialize};

/// A value that has lasted this long, or for half of the kernel's run time, is taken to be constant.
const STABLE_NANOS: u64 = 200_000_000;

/// One change to the best code so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// Replaces quick code, and needs no trial.
    Optimise,
    /// Assumes all that has held of the recent launches.
    Specialise,
    /// Assumes only that the buffers are distinct, since constants can also harm.
    SeparateBuffers,
    Adjust(Adjustment),
}

/// The most promising first.
pub fn steps_for(alternatives: &Alternatives) -> VecDeque<Step> {
    if alternatives.is_quick {
        return [Step::Optimise].into();
    }
    let has_buffers = !alternatives.buffers.is_empty();
    let specialise = (has_buffers || !alternatives.integers.is_empty()).then_some(Step::Specialise);
    let mut steps: VecDeque<_> = alternatives.adjustments.iter().copied().map(Step::Adjust).collect();
    if let Some(step) = specialise {
        let gains_more = matches!(steps.front(), Some(Step::Adjust(Adjustment::Factor(_))));
        steps.insert(gains_more.into(), step);
    }
    steps.extend((has_buffers && !alternatives.integers.is_empty()).then_some(Step::SeparateBuffers));
    steps
}

impl Step {
    /// Returns `None` if it would change nothing.
    pub fn apply(self, best: &Choices, history: &History) -> Option<Choices> {
        let mut choices = best.clone();
        match self {
            Self::Optimise => choices.is_hot = true,
            Self::Specialise => {
                choices.constants = history.constants();
                choices.has_distinct_buffers = history.has_distinct_buffers();
            }
            Self::SeparateBuffers => choices.has_distinct_buffers |= history.has_distinct_buffers(),
            Self::Adjust(adjustment) => choices.adjust(adjustment),
        }
        (choices != *best).then_some(choices)
    }
}

/// What a launch can tell a search.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub arguments: &'a [u8],
    /// Whether the buffers that these arguments point to are distinct.
    pub are_distinct: &'a dyn Fn(&[ArgumentField]) -> bool,
    /// Whether the launch meets the device's own conditions for some choices.
    pub suits: &'a dyn Fn(&Choices) -> bool,
}

impl Facts<'_> {
    pub fn allow(&self, choices: &Choices, buffers: &[ArgumentField]) -> bool {
        choices.constants.iter().all(|&(field, value)| field.read(self.arguments) == value)
            && (!choices.has_distinct_buffers || (self.are_distinct)(buffers))
            && (self.suits)(choices)
    }
}

/// For how long each fact has held, in the kernel's own run time.
#[derive(Default)]
pub struct History {
    nanos: u64,
    integers: Vec<Lasting>,
    distinct_nanos: u64,
}

struct Lasting {
    field: ArgumentField,
    value: u64,
    nanos: u64,
}

impl History {
    pub fn add(&mut self, alternatives: &Alternatives, facts: Facts, nanos: u64) {
        self.nanos += nanos;
        if self.integers.is_empty() {
            self.integers.extend(alternatives.integers.iter().map(|&field| Lasting {
                field,
                value: 0,
                nanos: 0,
            }));
        }
        for Lasting { field, value, nanos: lasted } in &mut self.integers {
            let is_same = std::mem::replace(value, field.read(facts.arguments)) == *value;
            *lasted = if is_same { *lasted + nanos } else { nanos };
        }
        let are_distinct = !alternatives.buffers.is_empty() && (facts.are_distinct)(&alternatives.buffers);
        self.distinct_nanos = if are_distinct { self.distinct_nanos + nanos } else { 0 };
    }

    fn is_stable(&self, nanos: u64) -> bool {
        nanos > STABLE_NANOS.min(self.nanos / 2)
    }

    fn constants(&self) -> Vec<(ArgumentField, u64)> {
        self.integers.iter().filter(|it| self.is_stable(it.nanos)).map(|it| (it.field, it.value)).collect()
    }

    fn has_distinct_buffers(&self) -> bool {
        self.is_stable(self.distinct_nanos)
    }
}
