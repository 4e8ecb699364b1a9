//! Whether the bytes that one load or store touches can be touched by another work-item.

#![deny(clippy::arithmetic_side_effects)]

use std::cmp::Reverse;
use std::ops::Range;

use keel_abi::fusion::ReachKind;
use keel_exact::Exact;

use crate::affine::{Digit, Variable};

/// One load or store of a launch.
#[derive(Clone, Debug)]
pub struct Touch {
    /// The argument that it starts from.
    pub pointer: u64,
    pub kind: ReachKind,
    /// It stays inside these addresses.
    pub extent: Range<i64>,
    pub pattern: Option<Pattern>,
}

/// So many bytes at `start` plus the digits.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub start: i64,
    pub digits: Vec<Digit>,
    pub bytes: u64,
}

impl Touch {
    /// Whether the order of the two may matter.
    pub fn may_clash(&self, other: &Self) -> bool {
        [self.kind, other.kind].contains(&ReachKind::Write)
            && self.extent.start < other.extent.end
            && other.extent.start < self.extent.end
    }

    /// Whether it may matter between two different work-items.
    pub fn may_cross(&self, other: &Self) -> bool {
        let patterns = self.pattern.as_ref().zip(other.pattern.as_ref());
        self.may_clash(other) && !patterns.is_some_and(|(own, theirs)| own.meets_only_itself(theirs))
    }
}

/// A part of the distance between two addresses: a positive slope times a number from `low` to `high`.
struct Step {
    slope: u64,
    low: Exact,
    high: Exact,
    /// The number is the difference between two work-items' IDs.
    is_id: bool,
}

impl Step {
    fn new(slope: i64, low: Exact, high: Exact, is_id: bool) -> Self {
        let (low, high) = if slope < 0 { (-high, -low) } else { (low, high) };
        Self { slope: slope.unsigned_abs(), low, high, is_id }
    }
}

impl Digit {
    fn last(&self) -> Exact {
        Exact::from(self.count) - 1
    }
}

impl Pattern {
    fn meets_only_itself(&self, other: &Self) -> bool {
        self.solve(other) == Some(true)
    }

    /// Solves "both have a byte in common" as a number in a mixed radix, from the largest step down. Each step
    /// must be forced to one value by the room that the smaller ones leave, and an ID's to zero.
    fn solve(&self, other: &Self) -> Option<bool> {
        let mut steps = self.steps(other)?;
        steps.sort_by_key(|step| Reverse(step.slope));
        let mut distance = Exact::from(self.start) - other.start;
        let mut rest = &steps[..];
        let mut is_same_item = true;
        while let [step, smaller @ ..] = rest {
            if is_same_item && !rest.iter().any(|it| it.is_id) {
                break;
            }
            let low = distance + smaller.iter().map(|it| it.low * it.slope).sum::<Exact>() - other.bytes + 1;
            let high = distance + smaller.iter().map(|it| it.high * it.slope).sum::<Exact>() + self.bytes - 1;
            let least: i128 = step.low.max((-high).div_ceil(step.slope)).get()?;
            let most: i128 = step.high.min((-low).div_floor(step.slope)).get()?;
            if least != most {
                return Some(least > most);
            }
            is_same_item &= !step.is_id || least == 0;
            distance = distance + Exact::from(step.slope) * least;
            rest = smaller;
        }
        Some(is_same_item)
    }

    /// `None` unless both move alike with every ID that varies.
    fn steps(&self, other: &Self) -> Option<Vec<Step>> {
        let is_id = |digit: &&Digit| !matches!(digit.variable, Variable::Round { .. });
        let mut steps = Vec::new();
        for (own, theirs) in self.digits.iter().filter(is_id).zip(other.digits.iter().filter(is_id)) {
            let is_fixed = own.count == 1 && theirs.count == 1;
            if own.variable != theirs.variable || (!is_fixed && (own.slope != theirs.slope || own.slope == 0))
            {
                return None;
            }
            steps.extend((!is_fixed).then(|| Step::new(own.slope, -theirs.last(), own.last(), true)));
        }
        for (pattern, sign) in [(self, 1), (other, -1)] {
            for round in pattern.digits.iter().filter(|it| !is_id(it) && it.slope != 0) {
                let end = round.last() * sign;
                let step = Step::new(round.slope, end.min(0), end.max(0), false);
                match steps.iter_mut().find(|it| !it.is_id && it.slope == step.slope) {
                    Some(like) => {
                        like.low = like.low + step.low;
                        like.high = like.high + step.high;
                    }
                    None => steps.push(step),
                }
            }
        }
        Some(steps)
    }
}

#[cfg(test)]
#[expect(clippy::arithmetic_side_effects, reason = "the numbers are small")]
mod tests {
    use super::*;

    /// Each byte, with the work-item that touches it.
    fn bytes(pattern: &Pattern) -> Vec<(i64, [i64; 2])> {
        let mut touched: Vec<_> =
            (0..pattern.bytes as i64).map(|byte| (pattern.start + byte, [0; 2])).collect();
        for digit in &pattern.digits {
            let moved = |(address, mut item): (i64, [i64; 2]), number| {
                if let Variable::Id(d) = digit.variable {
                    item[d] = number;
                }
                (address + digit.slope * number, item)
            };
            touched = touched
                .into_iter()
                .flat_map(|it| (0..digit.count as i64).map(move |n| moved(it, n)))
                .collect();
        }
        touched
    }

    #[test]
    fn a_proof_agrees_with_a_comparison_of_every_byte() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut proofs_with_common_bytes = 0;
        for _ in 0..20_000 {
            let slopes = [(); 3].map(|()| random.choice([-12, -2, 0, 1, 2, 3, 4, 8, 12, 24, 48]).unwrap());
            let [one, other] = [(); 2].map(|()| {
                let variables = [Variable::Id(0), Variable::Id(1), Variable::Round { counter: 0, count: 0 }];
                let digit = |(variable, slope): (_, i64)| Digit {
                    variable,
                    slope: slope + i64::from(random.u8(..20) == 0),
                    count: random.u64(1..4),
                };
                let digits = variables.into_iter().zip(slopes).map(digit).collect();
                Pattern {
                    start: random.choice([0, 0, 0, 1, 2, 12]).unwrap(),
                    digits,
                    bytes: random.u64(1..3),
                }
            });
            if one.meets_only_itself(&other) {
                let own = bytes(&one);
                let theirs = bytes(&other);
                let common: Vec<_> = own
                    .iter()
                    .flat_map(|a| theirs.iter().filter(|b| a.0 == b.0).map(|b| a.1 == b.1))
                    .collect();
                assert!(common.iter().all(|&is_same_item| is_same_item), "{one:?} {other:?}");
                proofs_with_common_bytes += usize::from(!common.is_empty());
            }
        }
        assert!(proofs_with_common_bytes > 2000, "{proofs_with_common_bytes}");
    }
}
