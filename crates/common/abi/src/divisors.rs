//! Divisors that depend on a launch alone. The driver computes their reciprocals, so that a kernel only multiplies.
//!
//! The method is Granlund and Montgomery's, "Division by invariant integers using multiplication" (1994).

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::choices::ArgumentField;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Divisor {
    /// Operands precede their users, and the last node is the divisor.
    pub nodes: Vec<Node>,
    pub is_signed: bool,
}

/// An integer of at most 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub bits: u32,
    pub operation: Operation,
}

/// An operand is the index of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Constant(u64),
    Argument(ArgumentField),
    /// The size of the block, or the number of blocks, in a dimension.
    BlockSize(usize),
    BlockCount(usize),
    /// Truncates or extends.
    Resize {
        from: usize,
        is_signed: bool,
    },
    Binary {
        operator: Operator,
        operands: [usize; 2],
        is_signed: bool,
    },
    Select([usize; 3]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Minimum,
    Maximum,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
}

/// What a kernel gets for a divisor. With `high` for the upper half of a product, the quotient of `n` is:
///
/// - unsigned: `t = high(multiplier, n)`, and then `(t + (n - t >> first)) >> second`;
/// - signed: `t = n + high(multiplier, n) >> first`, and then `(t + (n < 0)) * second`, which is 1 or -1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Reciprocal {
    pub multiplier: u64,
    pub first: i32,
    pub second: i32,
}

impl Operator {
    /// The compiler has dealt with a division by zero and an excessive shift, so their results are not used.
    fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::And => left & right,
            Self::Or => left | right,
            Self::Xor => left ^ right,
            Self::ShiftLeft => left.wrapping_shl(right as u32),
            Self::ShiftRight => left.wrapping_shr(right as u32),
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
        }
    }
}

fn extended(value: i128, bits: u32, is_signed: bool) -> i128 {
    if is_signed { value << (128 - bits) >> (128 - bits) } else { value & ((1 << bits) - 1) }
}

impl Divisor {
    pub fn reciprocal(&self, arguments: &[u8], block: [u32; 3], grid: [u32; 3]) -> Reciprocal {
        let mut values: SmallVec<[i128; 16]> = SmallVec::new();
        for node in &self.nodes {
            let read = |n: usize, is_signed| extended(values[n], self.nodes[n].bits, is_signed);
            let value = match node.operation {
                Operation::Constant(bits) => bits.into(),
                Operation::Argument(field) => field.read(arguments).into(),
                Operation::BlockSize(dimension) => block[dimension].into(),
                Operation::BlockCount(dimension) => grid[dimension].into(),
                Operation::Resize { from, is_signed } => read(from, is_signed),
                Operation::Binary { operator, operands: [left, right], is_signed } => {
                    operator.apply(read(left, is_signed), read(right, is_signed))
                }
                Operation::Select([condition, yes, no]) => {
                    values[if read(condition, false) == 1 { yes } else { no }]
                }
            };
            values.push(value);
        }
        let (&value, node) = values.last().zip(self.nodes.last()).expect("a divisor has a node");
        Reciprocal::of(extended(value, node.bits, self.is_signed), node.bits, self.is_signed)
    }
}

impl Reciprocal {
    fn of(divisor: i128, bits: u32, is_signed: bool) -> Self {
        let size = divisor.unsigned_abs().max(1);
        let logarithm = size.next_power_of_two().ilog2();
        let shift = logarithm.saturating_sub(1);
        if is_signed {
            let multiplier = ((1 << (bits + shift)) / size + 1) as u64;
            Self { multiplier, first: shift as i32, second: if divisor < 0 { -1 } else { 1 } }
        } else {
            let multiplier = ((((1 << logarithm) - size) << bits) / size + 1) as u64;
            Self { multiplier, first: logarithm.min(1) as i32, second: shift as i32 }
        }
    }

    pub fn words(self) -> [u64; 2] {
        [self.multiplier, u64::from(self.first as u32) | u64::from(self.second as u32) << 32]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quotient(n: i128, divisor: i128, bits: u32, is_signed: bool) -> i128 {
        let Reciprocal { multiplier, first, second } = Reciprocal::of(divisor, bits, is_signed);
        let multiplier = extended(multiplier.into(), bits, is_signed);
        if is_signed {
            let sum = extended(n + ((multiplier * n) >> bits), bits, true);
            ((sum >> first) + i128::from(n < 0)) * i128::from(second)
        } else {
            let high = ((multiplier as u128 * n as u128) >> bits) as i128;
            (high + ((n - high) >> first)) >> second
        }
    }

    #[test]
    fn a_reciprocal_gives_the_quotient() {
        let near_powers = (0..=64).flat_map(|n| [-1, 0, 1].map(|step| (1i128 << n) + step));
        let scattered = (1..200i128).map(|n| (n * 0x9E37_79B9_7F4A_7C15) >> (n % 64));
        let numbers: Vec<_> = near_powers.chain(scattered).flat_map(|n| [n, -n]).collect();
        for (bits, is_signed) in [(32, false), (32, true), (64, false), (64, true)] {
            let typed = || numbers.iter().map(move |&n| extended(n, bits, is_signed));
            for divisor in typed().filter(|&it| it != 0) {
                for n in typed() {
                    let [got, want] = [quotient(n, divisor, bits, is_signed), n / divisor];
                    assert_eq!(extended(got, bits, false), extended(want, bits, false), "{n} / {divisor}");
                }
            }
        }
    }

    #[test]
    fn a_divisor_wraps_as_its_type_does() {
        let argument = Operation::Argument(ArgumentField { offset: 4, bytes: 4 });
        let product = Operation::Binary { operator: Operator::Multiply, operands: [0, 1], is_signed: false };
        let nodes =
            [argument, Operation::BlockSize(1), product].map(|operation| Node { bits: 32, operation });
        let divisor = Divisor { nodes: nodes.into(), is_signed: true };
        let got = divisor.reciprocal(&(-7i64 << 32).to_le_bytes(), [1, 3, 1], [1; 3]);
        assert_eq!(got.words(), Reciprocal::of(-21, 32, true).words());
    }
}
