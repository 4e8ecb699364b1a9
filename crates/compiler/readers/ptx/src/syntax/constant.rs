//! The operators of constant expressions, which are C's on 64-bit integers and on doubles.

use super::Constant;
use crate::Result;

/// From the loosest binding to the tightest.
const BINARY_OPERATORS: [&str; 10] =
    ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];

pub fn precedence(symbol: &str) -> Option<usize> {
    BINARY_OPERATORS.iter().position(|level| level.split(' ').any(|it| it == symbol))
}

impl Constant {
    pub fn signed(number: i64) -> Self {
        Self::Integer { bits: number as u64, is_signed: true }
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Self::Integer { bits, is_signed: true } => bits as i64 as f64,
            Self::Integer { bits, is_signed: false } => bits as f64,
            Self::Double(number) => number,
            Self::Single(bits) => f32::from_bits(bits).into(),
        }
    }

    pub(super) fn unary(self, operator: &str) -> Result<Self> {
        Ok(match (operator, self) {
            ("+", _) => self,
            ("-", Self::Integer { bits, is_signed }) => {
                Self::Integer { bits: bits.wrapping_neg(), is_signed }
            }
            ("-", Self::Double(number)) => Self::Double(-number),
            ("-", Self::Single(bits)) => Self::Single(bits ^ 1 << 31),
            ("!", Self::Integer { bits, .. }) => Self::signed((bits == 0).into()),
            ("~", Self::Integer { bits, .. }) => Self::Integer { bits: !bits, is_signed: false },
            _ => return Err(format!("'{operator}' needs an integer")),
        })
    }

    pub(super) fn binary(self, operator: &str, other: Self) -> Result<Self> {
        let (
            Self::Integer { bits: x, is_signed: x_is_signed },
            Self::Integer { bits: y, is_signed: y_is_signed },
        ) = (self, other)
        else {
            return real_arithmetic(self.as_f64(), operator, other.as_f64());
        };
        let is_signed = x_is_signed && y_is_signed;
        let order = if is_signed { (x as i64).cmp(&(y as i64)) } else { x.cmp(&y) };
        let truth = |truth: bool| Ok(Self::signed(truth.into()));
        let count = y.min(64) as u32;
        let bits = match operator {
            "/" | "%" if y == 0 => return Err("a constant is divided by zero".into()),
            "+" => x.wrapping_add(y),
            "-" => x.wrapping_sub(y),
            "*" => x.wrapping_mul(y),
            "/" if is_signed => (x as i64).wrapping_div(y as i64) as u64,
            "/" => x / y,
            "%" => x % y,
            "&" => x & y,
            "|" => x | y,
            "^" => x ^ y,
            "<<" => x.unbounded_shl(count),
            ">>" if x_is_signed => (x as i64).unbounded_shr(count) as u64,
            ">>" => x.unbounded_shr(count),
            "&&" => return truth(x != 0 && y != 0),
            "||" => return truth(x != 0 || y != 0),
            "==" => return truth(order.is_eq()),
            "!=" => return truth(order.is_ne()),
            "<" => return truth(order.is_lt()),
            ">" => return truth(order.is_gt()),
            "<=" => return truth(order.is_le()),
            _ => return truth(order.is_ge()),
        };
        Ok(Self::Integer { bits, is_signed })
    }
}

fn real_arithmetic(x: f64, operator: &str, y: f64) -> Result<Constant> {
    Ok(Constant::Double(match operator {
        "+" => x + y,
        "-" => x - y,
        "*" => x * y,
        "/" => x / y,
        _ => return Err(format!("'{operator}' needs integers")),
    }))
}
