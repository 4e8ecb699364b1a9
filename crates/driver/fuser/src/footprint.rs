//! The dependence test, which decides whether two accesses can touch the same byte from different work-items.

#![deny(clippy::arithmetic_side_effects)]

use std::cmp::Reverse;
use std::ops::Range;

use keel_abi::fusion::AccessKind;
use keel_exact::Exact;

use crate::affine::{AffineTerm, Variable};

/// One load or store of a launch, with the values of the arguments filled in.
#[derive(Clone, Debug)]
pub struct ResolvedAccess {
    /// The value of the pointer argument that the access is based on.
    pub pointer: u64,
    pub kind: AccessKind,
    /// The access stays inside these addresses.
    pub extent: Range<i64>,
    pub pattern: Option<Pattern>,
}

/// An access of `bytes` bytes at the address `start` plus the affine terms.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub start: i64,
    pub affine_terms: Vec<AffineTerm>,
    pub bytes: u64,
}

impl ResolvedAccess {
    /// Returns whether the accesses may overlap while one of them writes, so that their order matters.
    pub fn may_conflict(&self, other: &Self) -> bool {
        [self.kind, other.kind].contains(&AccessKind::Write)
            && self.extent.start < other.extent.end
            && other.extent.start < self.extent.end
    }

    /// Returns whether the accesses may conflict when two different work-items make them.
    pub fn may_conflict_across_items(&self, other: &Self) -> bool {
        let patterns = self.pattern.as_ref().zip(other.pattern.as_ref());
        self.may_conflict(other)
            && !patterns.is_some_and(|(own, theirs)| own.overlaps_only_within_item(theirs))
    }
}

/// One term of the distance between two addresses: a positive slope times a number from `low` to `high`.
struct DistanceTerm {
    slope: u64,
    low: Exact,
    high: Exact,
    /// Whether the number is the difference between two work-items' IDs.
    is_id: bool,
}

impl DistanceTerm {
    fn new(slope: i64, low: Exact, high: Exact, is_id: bool) -> Self {
        let (low, high) = if slope < 0 { (-high, -low) } else { (low, high) };
        Self { slope: slope.unsigned_abs(), low, high, is_id }
    }
}

impl AffineTerm {
    fn last(&self) -> Exact {
        Exact::from(self.count) - 1
    }
}

impl Pattern {
    fn overlaps_only_within_item(&self, other: &Self) -> bool {
        self.solve(other) == Some(true)
    }

    /// Solves "the accesses share a byte" like a mixed-radix number, from the largest slope down. The range of the
    /// smaller terms must force each term to one value, and each ID's term to zero.
    fn solve(&self, other: &Self) -> Option<bool> {
        let mut distance_terms = self.distance_terms(other)?;
        distance_terms.sort_by_key(|term| Reverse(term.slope));
        let mut distance = Exact::from(self.start) - other.start;
        let mut rest = &distance_terms[..];
        let mut is_same_item = true;
        while let [term, smaller @ ..] = rest {
            if is_same_item && !rest.iter().any(|it| it.is_id) {
                break;
            }
            let low = distance + smaller.iter().map(|it| it.low * it.slope).sum::<Exact>() - other.bytes + 1;
            let high = distance + smaller.iter().map(|it| it.high * it.slope).sum::<Exact>() + self.bytes - 1;
            let least: i128 = term.low.max((-high).div_ceil(term.slope)).get()?;
            let most: i128 = term.high.min((-low).div_floor(term.slope)).get()?;
            if least != most {
                return Some(least > most);
            }
            is_same_item &= !term.is_id || least == 0;
            distance = distance + Exact::from(term.slope) * least;
            rest = smaller;
        }
        Some(is_same_item)
    }

    /// Returns `None` unless both patterns have the same non-zero slope for every ID that varies.
    fn distance_terms(&self, other: &Self) -> Option<Vec<DistanceTerm>> {
        let is_id = |term: &&AffineTerm| !matches!(term.variable, Variable::Iteration { .. });
        let mut distance_terms = Vec::new();
        for (own, theirs) in
            self.affine_terms.iter().filter(is_id).zip(other.affine_terms.iter().filter(is_id))
        {
            let is_fixed = own.count == 1 && theirs.count == 1;
            if own.variable != theirs.variable || (!is_fixed && (own.slope != theirs.slope || own.slope == 0))
            {
                return None;
            }
            if !is_fixed {
                distance_terms.push(DistanceTerm::new(own.slope, -theirs.last(), own.last(), true));
            }
        }
        for (pattern, sign) in [(self, 1), (other, -1)] {
            for iteration in pattern.affine_terms.iter().filter(|it| !is_id(it) && it.slope != 0) {
                let end = iteration.last() * sign;
                let term = DistanceTerm::new(iteration.slope, end.min(0), end.max(0), false);
                match distance_terms.iter_mut().find(|it| !it.is_id && it.slope == term.slope) {
                    Some(like) => {
                        like.low = like.low + term.low;
                        like.high = like.high + term.high;
                    }
                    None => distance_terms.push(term),
                }
            }
        }
        Some(distance_terms)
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
        for term in &pattern.affine_terms {
            let moved = |(address, mut item): (i64, [i64; 2]), number| {
                if let Variable::Id(d) = term.variable {
                    item[d] = number;
                }
                (address + term.slope * number, item)
            };
            touched = touched
                .into_iter()
                .flat_map(|it| (0..term.count as i64).map(move |n| moved(it, n)))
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
                let variables =
                    [Variable::Id(0), Variable::Id(1), Variable::Iteration { induction: 0, count: 0 }];
                let term = |(variable, slope): (_, i64)| AffineTerm {
                    variable,
                    slope: slope + i64::from(random.u8(..20) == 0),
                    count: random.u64(1..4),
                };
                let affine_terms = variables.into_iter().zip(slopes).map(term).collect();
                Pattern {
                    start: random.choice([0, 0, 0, 1, 2, 12]).unwrap(),
                    affine_terms,
                    bytes: random.u64(1..3),
                }
            });
            if one.overlaps_only_within_item(&other) {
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
