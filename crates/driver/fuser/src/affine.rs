//! Evaluates a footprint's terms for one launch, as affine sums of IDs and loop iterations.
//!
//! An [`AffineSum`] wraps as the kernel's integers do, and so has no order. All reasoning about order starts from
//! an [`Interval`], and goes on in [`Exact`] numbers.

#![deny(clippy::arithmetic_side_effects)]

use std::array::from_fn;

use keel_abi::fusion::{Guard, InductionVariable, IntegerType, RangeValue, Term, TermId, Word};
use keel_core::device::operation::Range;
use keel_exact::Exact;
use smallvec::SmallVec;

/// Every variable counts from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The global ID without its offset. It replaces the next two where their slopes combine into it.
    Id(usize),
    Group(usize),
    Local(usize),
    Iteration {
        induction: TermId,
        count: u64,
    },
}

/// One term of an affine sum: `slope` times a variable that is below `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AffineTerm {
    pub variable: Variable,
    pub slope: i64,
    pub count: u64,
}

/// A constant plus multiples of variables. It wraps at 64 bits.
#[derive(Clone, Debug, Default)]
pub struct AffineSum {
    pub constant: i64,
    slopes: SmallVec<[(Variable, i64); 4]>,
}

impl AffineSum {
    fn of(constant: i64, slopes: &[(Variable, i64)]) -> Self {
        Self { constant, slopes: slopes.into() }
    }

    fn as_constant(&self) -> Option<i64> {
        self.slopes.iter().all(|it| it.1 == 0).then_some(self.constant)
    }

    fn slope(&self, variable: Variable) -> i64 {
        self.slopes.iter().find(|it| it.0 == variable).map_or(0, |it| it.1)
    }

    fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self {
            constant: change(self.constant),
            slopes: self.slopes.iter().map(|it| (it.0, change(it.1))).collect(),
        }
    }

    fn plus(&self, factor: i64, other: &Self) -> Self {
        let mut sum = self.clone();
        let other = other.map(|it| it.wrapping_mul(factor));
        sum.constant = sum.constant.wrapping_add(other.constant);
        for (variable, slope) in other.slopes {
            match sum.slopes.iter_mut().find(|it| it.0 == variable) {
                Some(own) => own.1 = own.1.wrapping_add(slope),
                None => sum.slopes.push((variable, slope)),
            }
        }
        sum
    }
}

/// The least and the greatest value of a sum that does not wrap as an `i64`.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    fn fits(self, ty: IntegerType) -> bool {
        let is_kept = |end: i64| extend(end, ty) == end && (ty.signed || end >= 0);
        is_kept(self.low) && is_kept(self.high)
    }
}

/// One launch's terms, for the work-items whose IDs are below `bounds`.
pub struct Values<'a> {
    range: &'a Range,
    block: &'a [u8],
    bounds: [u64; 3],
    sums: Vec<Option<AffineSum>>,
}

impl<'a> Values<'a> {
    /// A range lacks a local size only if its kernel does not depend on one.
    pub fn new(terms: &[Term], range: &'a Range, block: &'a [u8]) -> Self {
        Self::within(terms, range, block, range.global)
    }

    fn within(terms: &[Term], range: &'a Range, block: &'a [u8], bounds: [u64; 3]) -> Self {
        let mut values = Self { range, block, bounds, sums: Vec::new() };
        for &term in terms {
            values.sums.push(values.evaluate(term));
        }
        values
    }

    /// Returns the values for the work-items that pass the guards, or `None` if the guards tighten no bound.
    pub fn guarded(&self, terms: &[Term], guards: &[Guard]) -> Option<Self> {
        let mut bounds = self.bounds;
        for (dimension, bound) in guards.iter().filter_map(|&guard| self.bound_of(guard)) {
            bounds[dimension] = bounds[dimension].min(bound);
        }
        (bounds != self.bounds).then(|| Self::within(terms, self.range, self.block, bounds))
    }

    /// Returns the dimension whose ID a guard tests, and an exclusive upper bound on the IDs that pass.
    fn bound_of(&self, Guard { lesser, limit }: Guard) -> Option<(usize, u64)> {
        let lesser = self.get(lesser)?;
        let mut affine_terms = self.affine_terms(lesser);
        affine_terms.retain(|it| it.slope != 0 && it.count > 1);
        let [AffineTerm { variable: Variable::Id(dimension), slope: slope @ 1.., .. }] = affine_terms[..]
        else {
            return None;
        };
        let end = Exact::from(self.get(limit.term)?.as_constant()?) + limit.is_inclusive;
        let bound = (end - self.interval(lesser)?.low).div_ceil(slope).max(1);
        Some((dimension, bound.get()?))
    }

    pub fn get(&self, term: TermId) -> Option<&AffineSum> {
        self.sums[term].as_ref()
    }

    /// Returns a sum's terms. Those of the IDs come first, by dimension, and are present even if their slope is
    /// zero.
    pub fn affine_terms(&self, sum: &AffineSum) -> Vec<AffineTerm> {
        let mut affine_terms = Vec::new();
        for (d, size) in self.group_size().into_iter().enumerate() {
            let group = sum.slope(Variable::Group(d));
            let local = sum.slope(Variable::Local(d));
            let groups = self.bounds[d].div_ceil(size);
            let mut push = |variable, slope, count| affine_terms.push(AffineTerm { variable, slope, count });
            if size == 1 {
                push(Variable::Id(d), group, self.bounds[d]);
            } else if (Exact::from(size) * local).get() == Some(group) || groups == 1 {
                push(Variable::Id(d), local, self.bounds[d]);
            } else {
                push(Variable::Group(d), group, groups);
                push(Variable::Local(d), local, size);
            }
        }
        for &(variable, slope) in &sum.slopes {
            if let Variable::Iteration { count, .. } = variable {
                affine_terms.push(AffineTerm { variable, slope, count });
            }
        }
        affine_terms
    }

    /// Returns `None` if the sum may wrap.
    pub fn interval(&self, sum: &AffineSum) -> Option<Interval> {
        let mut low = Exact::from(sum.constant);
        let mut high = low;
        for term in self.affine_terms(sum) {
            let end = (Exact::from(term.count) - 1) * term.slope;
            low = low + end.min(0);
            high = high + end.max(0);
        }
        Some(Interval { low: low.get()?, high: high.get()? })
    }

    fn group_size(&self) -> [u64; 3] {
        from_fn(|d| self.range.local.map_or(1, |size| size[d].into()))
    }

    fn evaluate(&self, term: Term) -> Option<AffineSum> {
        Some(match term {
            Term::Unknown => return None,
            Term::Number(number) => AffineSum::of(number, &[]),
            Term::Argument(word) => AffineSum::of(read(self.block, word)? as i64, &[]),
            Term::Range(value, dimension) => self.of_range(value, dimension)?,
            Term::Add(left, right) => self.get(left)?.plus(1, self.get(right)?),
            Term::Subtract(left, right) => self.get(left)?.plus(-1, self.get(right)?),
            Term::Multiply(left, right) => {
                let left = self.get(left)?;
                let right = self.get(right)?;
                let (factor, sum) =
                    left.as_constant().map(|it| (it, right)).or(right.as_constant().map(|it| (it, left)))?;
                sum.map(|it| it.wrapping_mul(factor))
            }
            Term::Divide(left, right) => AffineSum::of(
                self.get(left)?.as_constant()?.checked_div(self.get(right)?.as_constant()?)?,
                &[],
            ),
            Term::Extend(term, ty) => {
                let sum = self.get(term)?;
                let mut extended = sum.map(|it| extend(it, IntegerType { signed: true, ..ty }));
                extended.constant = extend(sum.constant, ty);
                if !self.interval(&extended)?.fits(ty) {
                    return None;
                }
                extended
            }
            Term::ShiftRight(term, bits) => {
                let sum = self.get(term)?;
                if sum.slopes.iter().any(|(_, slope)| slope.trailing_zeros() < bits) {
                    return None;
                }
                sum.map(|it| it >> bits)
            }
            Term::InductionVariable(induction) => self.of_induction_variable(induction)?,
        })
    }

    fn of_induction_variable(&self, induction: InductionVariable) -> Option<AffineSum> {
        let start = self.get(induction.start)?;
        let limit = self.get(induction.limit.term)?;
        let step = self.get(induction.step)?.as_constant().filter(|&step| step > 0)?;
        let starts = self.interval(start)?;
        let limits = self.interval(limit)?;
        // Each value but the first is below the limit plus this.
        let overshoot =
            Exact::from(if induction.tests_next { 0 } else { step }) + induction.limit.is_inclusive;

        // The step that ends the loop must not wrap either, or the loop would go on.
        let greatest = (overshoot + limits.high - 1).max(starts.high) + step;
        if !(Interval { low: starts.low, high: greatest.get()? }).fits(induction.ty) {
            return None;
        }
        // The difference of the sums is tighter where both move with an ID, but it is the true one only if that fits.
        (Exact::from(limits.low) - starts.high).get::<i64>()?;
        (Exact::from(limits.high) - starts.low).get::<i64>()?;
        let distance = self.interval(&limit.plus(-1, start))?.high;
        let count = (overshoot + distance).div_ceil(step).max(1).get()?;
        Some(
            start.plus(
                1,
                &AffineSum::of(0, &[(Variable::Iteration { induction: self.sums.len(), count }, step)]),
            ),
        )
    }

    fn of_range(&self, value: RangeValue, d: usize) -> Option<AffineSum> {
        let size = self.group_size()[d];
        let global = self.range.global[d];
        let offset = self.range.offset[d] as i64;
        let number = |number: u64| AffineSum::of(number as i64, &[]);
        Some(match value {
            RangeValue::GlobalId => {
                AffineSum::of(offset, &[(Variable::Group(d), size as i64), (Variable::Local(d), 1)])
            }
            RangeValue::LocalId => AffineSum::of(0, &[(Variable::Local(d), 1)]),
            RangeValue::GroupId => AffineSum::of(0, &[(Variable::Group(d), 1)]),
            RangeValue::GlobalOffset => AffineSum::of(offset, &[]),
            RangeValue::GlobalSize => number(global),
            RangeValue::LocalSize => global.is_multiple_of(size).then(|| number(size))?,
            RangeValue::EnqueuedLocalSize => number(size),
            RangeValue::NumGroups => number(global.div_ceil(size)),
        })
    }
}

fn extend(number: i64, IntegerType { bits, signed }: IntegerType) -> i64 {
    let spare = i64::BITS.saturating_sub(bits);
    if signed { number << spare >> spare } else { ((number as u64) << spare >> spare) as i64 }
}

pub fn read(block: &[u8], Word { offset, bytes }: Word) -> Option<u64> {
    let mut word = [0; 8];
    word[..bytes as usize].copy_from_slice(block.get(offset as usize..)?.get(..bytes as usize)?);
    Some(u64::from_le_bytes(word))
}
