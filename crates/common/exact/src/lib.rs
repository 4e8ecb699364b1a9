//! Integer arithmetic for analyses that prove something from ranges.
//!
//! A result is the mathematical one, or unknown. It cannot be compared or used before [`Exact::get`], so an
//! overflow always ends as a failed proof.

#![forbid(unsafe_code)]

use std::iter::Sum;
use std::ops::{Add, Mul, Neg, Sub};

/// A 128-bit integer, or the fact that an overflow has occurred.
#[derive(Clone, Copy, Debug)]
pub struct Exact(Option<i128>);

macro_rules! from {
    ($($source:ty)*) => {$(
        impl From<$source> for Exact {
            fn from(number: $source) -> Self {
                Self(Some(number.into()))
            }
        }
    )*};
}

from!(bool i32 u32 i64 u64 i128);

macro_rules! operators {
    ($($Trait:ident $method:ident $checked:ident;)*) => {$(
        impl<T: Into<Exact>> $Trait<T> for Exact {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.combine(other, i128::$checked)
            }
        }
    )*};
}

operators! {
    Add add checked_add;
    Sub sub checked_sub;
    Mul mul checked_mul;
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.and_then(i128::checked_neg))
    }
}

impl Sum for Exact {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(0.into(), Add::add)
    }
}

impl Exact {
    pub fn power_of_two(exponent: u32) -> Self {
        Self(2i128.checked_pow(exponent))
    }

    /// Returns `None` if any intermediate result overflowed, or if the value does not fit in `T`.
    pub fn get<T: TryFrom<i128>>(self) -> Option<T> {
        self.0?.try_into().ok()
    }

    pub fn abs(self) -> Self {
        Self(self.0.and_then(i128::checked_abs))
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        self.combine(other, |left, right| Some(left.min(right)))
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        self.combine(other, |left, right| Some(left.max(right)))
    }

    /// The result is unknown unless the divisor is positive.
    pub fn div_floor(self, divisor: impl Into<Self>) -> Self {
        self.combine(divisor, |left, right| (right > 0).then(|| left.div_euclid(right)))
    }

    /// The result is unknown unless the divisor is positive.
    pub fn div_ceil(self, divisor: impl Into<Self>) -> Self {
        -(-self).div_floor(divisor)
    }

    fn combine(self, other: impl Into<Self>, operation: impl FnOnce(i128, i128) -> Option<i128>) -> Self {
        Self(self.0.zip(other.into().0).and_then(|(left, right)| operation(left, right)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_right_beyond_64_bits() {
        let next = Exact::from(i64::MAX) + 1;
        assert_eq!(next.get::<i64>(), None);
        assert_eq!(next.get(), Some(1u64 << 63));
        assert_eq!(Exact::from(i64::MIN).abs().get(), Some(1u64 << 63));
    }

    #[test]
    fn an_overflow_is_never_forgotten() {
        let lost = Exact::from(u64::MAX) * u64::MAX;
        for result in
            [lost - u64::MAX, -lost, lost.min(0), lost.div_floor(i128::MAX), Exact::power_of_two(127)]
        {
            assert_eq!(result.get::<i128>(), None);
        }
    }

    #[test]
    fn division_rounds_as_it_says() {
        for (dividend, floor, ceiling) in [(7, 3, 4), (-7, -4, -3), (6, 3, 3), (0, 0, 0)] {
            assert_eq!(Exact::from(dividend).div_floor(2).get(), Some(floor));
            assert_eq!(Exact::from(dividend).div_ceil(2).get(), Some(ceiling));
        }
        assert_eq!(Exact::from(1).div_floor(0).get::<i128>(), None);
    }
}
