//! The values of a footprint's terms in one launch, as sums of multiples of IDs and of loops' rounds.

use std::array::from_fn;

use keel_abi::fusion::{IntegerType, RangeValue, Term, TermId, Word};
use keel_core::operation::Range;
use smallvec::SmallVec;

/// Every variable counts from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The global ID without its offset, where the next two are in the proportion that makes it.
    Id(usize),
    Group(usize),
    Local(usize),
    Round {
        counter: TermId,
        count: i128,
    },
}

/// `slope` times a number below `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit {
    pub variable: Variable,
    pub slope: i128,
    pub count: i128,
}

/// It wraps at 64 bits.
#[derive(Clone, Debug, Default)]
pub struct Sum {
    pub constant: i64,
    slopes: SmallVec<[(Variable, i64); 4]>,
}

impl Sum {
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
        let (mut sum, other) = (self.clone(), other.map(|it| it.wrapping_mul(factor)));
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

/// No product of a slope and a count may overflow, nor a sum of a few hundred.
const MAX_COUNT: i128 = 1 << 48;

/// One launch's terms, for the work-items whose IDs are below `bounds`.
pub struct Values<'a> {
    range: &'a Range,
    block: &'a [u8],
    bounds: [i128; 3],
    sums: Vec<Option<Sum>>,
}

impl<'a> Values<'a> {
    /// A range has no local size only if its kernel cannot tell. `None` if it is too large to reason about.
    pub fn new(terms: &[Term], range: &'a Range, block: &'a [u8]) -> Option<Self> {
        let bounds = range.global.map(i128::from);
        bounds.iter().all(|&it| it <= MAX_COUNT).then(|| Self::within(terms, range, block, bounds))
    }

    fn within(terms: &[Term], range: &'a Range, block: &'a [u8], bounds: [i128; 3]) -> Self {
        let mut values = Self { range, block, bounds, sums: Vec::new() };
        terms.iter().for_each(|&term| values.sums.push(values.evaluate(term)));
        values
    }

    /// For the work-items that pass the guards, if those tell anything.
    pub fn guarded(&self, terms: &[Term], guards: &[(TermId, TermId)]) -> Option<Self> {
        let mut bounds = self.bounds;
        for (lesser, greater) in guards.iter().filter_map(|it| self.get(it.0).zip(self.get(it.1))) {
            let digits = self.digits(lesser).into_iter().filter(|it| it.slope != 0 && it.count > 1);
            if let ([Digit { variable: Variable::Id(d), slope: slope @ 1.., .. }], Some(limit)) =
                (&digits.collect::<Vec<_>>()[..], greater.as_constant())
                && self.is_exact(lesser)
            {
                let room = i128::from(limit) - i128::from(lesser.constant);
                bounds[*d] = bounds[*d].min((room + slope - 1).div_euclid(*slope).max(1));
            }
        }
        (bounds != self.bounds).then(|| Self::within(terms, self.range, self.block, bounds))
    }

    pub fn get(&self, term: TermId) -> Option<&Sum> {
        self.sums[term].as_ref()
    }

    /// Those of the IDs come first, by dimension, and are there even if their slope is zero.
    pub fn digits(&self, sum: &Sum) -> Vec<Digit> {
        let mut digits = Vec::new();
        for (d, size) in self.group_size().map(i128::from).into_iter().enumerate() {
            let [group, local] = [Variable::Group(d), Variable::Local(d)].map(|it| i128::from(sum.slope(it)));
            let groups = (self.bounds[d] + size - 1) / size;
            let mut push = |variable, slope, count| digits.push(Digit { variable, slope, count });
            if size == 1 {
                push(Variable::Id(d), group, self.bounds[d]);
            } else if group == size * local || groups == 1 {
                push(Variable::Id(d), local, self.bounds[d]);
            } else {
                push(Variable::Group(d), group, groups);
                push(Variable::Local(d), local, size);
            }
        }
        for &(variable, slope) in &sum.slopes {
            if let Variable::Round { count, .. } = variable {
                digits.push(Digit { variable, slope: slope.into(), count });
            }
        }
        digits
    }

    /// The least and the greatest value, if it did not wrap.
    pub fn span(&self, sum: &Sum) -> (i128, i128) {
        let ends = self.digits(sum).into_iter().map(|it| it.slope * (it.count - 1));
        ends.fold((sum.constant.into(), sum.constant.into()), |(low, high), end| {
            (low + end.min(0), high + end.max(0))
        })
    }

    fn is_exact(&self, sum: &Sum) -> bool {
        fits(self.span(sum), IntegerType { bits: 64, signed: true })
    }

    fn group_size(&self) -> [u64; 3] {
        from_fn(|d| self.range.local.map_or(1, |size| size[d].into()))
    }

    fn evaluate(&self, term: Term) -> Option<Sum> {
        Some(match term {
            Term::Unknown => return None,
            Term::Number(number) => Sum::of(number, &[]),
            Term::Argument(word) => Sum::of(read(self.block, word)? as i64, &[]),
            Term::Range(value, dimension) => self.of_range(value, dimension)?,
            Term::Add(left, right) => self.get(left)?.plus(1, self.get(right)?),
            Term::Subtract(left, right) => self.get(left)?.plus(-1, self.get(right)?),
            Term::Multiply(left, right) => {
                let (left, right) = (self.get(left)?, self.get(right)?);
                let (factor, sum) =
                    left.as_constant().map(|it| (it, right)).or(right.as_constant().map(|it| (it, left)))?;
                sum.map(|it| it.wrapping_mul(factor))
            }
            Term::Divide(left, right) => {
                Sum::of(self.get(left)?.as_constant()?.checked_div(self.get(right)?.as_constant()?)?, &[])
            }
            Term::Extend(term, ty) => {
                let (sum, spare) = (self.get(term)?, 64 - ty.bits);
                let mut extended = sum.map(|it| it << spare >> spare);
                if !ty.signed {
                    extended.constant = ((sum.constant as u64) << spare >> spare) as i64;
                }
                fits(self.span(&extended), ty).then_some(extended)?
            }
            Term::ShiftRight(term, bits) => {
                let sum = self.get(term)?;
                sum.slopes.iter().all(|it| it.1.trailing_zeros() >= bits).then(|| sum.map(|it| it >> bits))?
            }
            Term::Counter { start, step, limit, ty } => {
                let (start, limit) = (self.get(start)?, self.get(limit)?);
                let step = self.get(step)?.as_constant().filter(|&step| step > 0)?;
                let (distance, stride) = (limit.plus(-1, start), i128::from(step));
                let count = ((self.span(&distance).1 + stride - 1) / stride).max(1);
                let last = self.span(start).1.max(self.span(limit).1 - 1) + stride;
                // Far from the ends of 64 bits, neither the limit nor the distance has wrapped.
                let is_small = |sum| fits(self.span(sum), IntegerType { bits: 62, signed: true });
                let round = Sum::of(0, &[(Variable::Round { counter: self.sums.len(), count }, step)]);
                let holds = is_small(start) && is_small(limit) && fits((0, last), ty) && count <= MAX_COUNT;
                holds.then(|| start.plus(1, &round))?
            }
        })
    }

    fn of_range(&self, value: RangeValue, d: usize) -> Option<Sum> {
        let (size, global, offset) =
            (self.group_size()[d], self.range.global[d], self.range.offset[d] as i64);
        let number = |number: u64| Sum::of(number as i64, &[]);
        Some(match value {
            RangeValue::GlobalId => {
                Sum::of(offset, &[(Variable::Group(d), size as i64), (Variable::Local(d), 1)])
            }
            RangeValue::LocalId => Sum::of(0, &[(Variable::Local(d), 1)]),
            RangeValue::GroupId => Sum::of(0, &[(Variable::Group(d), 1)]),
            RangeValue::GlobalOffset => Sum::of(offset, &[]),
            RangeValue::GlobalSize => number(global),
            RangeValue::LocalSize => global.is_multiple_of(size).then(|| number(size))?,
            RangeValue::EnqueuedLocalSize => number(size),
            RangeValue::NumGroups => number(global.div_ceil(size)),
        })
    }
}

/// An unsigned number must fit in an `i64` too.
fn fits((low, high): (i128, i128), IntegerType { bits, signed }: IntegerType) -> bool {
    let end = 1i128 << (bits - u32::from(signed)).min(63);
    low >= if signed { -end } else { 0 } && high < end
}

pub fn read(block: &[u8], Word { offset, bytes }: Word) -> Option<u64> {
    let mut word = [0; 8];
    word[..bytes as usize].copy_from_slice(block.get(offset as usize..)?.get(..bytes as usize)?);
    Some(u64::from_le_bytes(word))
}
