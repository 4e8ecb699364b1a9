//! Follows an address in local memory through integer arithmetic, as inline PTX computes its addresses.

use keel_ir::space;
use keel_llvm::{Opcode, Value};

/// This bounds the time for one address, since an expression may share its parts.
const MOST_STEPS: u32 = 200;

/// How often an expression adds each variable's address, and each phi that is being followed.
type Counts = Vec<(Value, i32)>;

/// The variable in local memory that an `inttoptr` points into, if the integer adds its address once and no other's.
pub fn variable_behind(pointer: Value) -> Option<Value> {
    match (Walk { steps: 0, open_phis: Vec::new() }).counts(pointer)?[..] {
        [(variable, 1)] => Some(variable),
        _ => None,
    }
}

struct Walk {
    steps: u32,
    open_phis: Vec<Value>,
}

impl Walk {
    fn counts(&mut self, value: Value) -> Option<Counts> {
        use Opcode::*;
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return None;
        }
        let is_variable = value.is_global_variable() && value.ty().address_space() == space::LOCAL;
        if is_variable || self.open_phis.contains(&value) {
            return Some(vec![(value, 1)]);
        }
        match value.opcode() {
            Some(
                LLVMIntToPtr | LLVMPtrToInt | LLVMTrunc | LLVMZExt | LLVMSExt | LLVMFreeze
                | LLVMAddrSpaceCast | LLVMGetElementPtr,
            ) => self.counts(value.operand(0)),
            // The logical operators align an address, or permute the banks.
            Some(opcode @ (LLVMAdd | LLVMSub | LLVMAnd | LLVMOr | LLVMXor)) => {
                let is_low_part =
                    opcode == LLVMAnd && value.operand(1).as_i64().is_some_and(|mask| mask >= 0);
                let mut sum =
                    self.counts(value.operand(0)).map(|it| if is_low_part { Vec::new() } else { it })?;
                for (term, count) in self.counts(value.operand(1))? {
                    let count = if opcode == LLVMSub { -count } else { count };
                    match sum.iter_mut().find(|it| it.0 == term) {
                        Some(known) => known.1 += count,
                        None => sum.push((term, count)),
                    }
                }
                sum.retain(|it| it.1 != 0);
                Some(sum)
            }
            Some(LLVMSelect) => self.common(value, value.operands().skip(1)),
            Some(LLVMPHI) => self.common(value, value.operands()),
            _ => Some(Vec::new()),
        }
    }

    /// What all of a choice's alternatives have, apart from those that only advance the choice itself.
    fn common(&mut self, choice: Value, alternatives: impl Iterator<Item = Value>) -> Option<Counts> {
        self.open_phis.push(choice);
        let all: Option<Vec<_>> = alternatives.map(|it| self.counts(it)).collect();
        self.open_phis.pop();
        let mut others = all?.into_iter().filter(|counts| counts[..] != [(choice, 1)]);
        let first = others.next().unwrap_or_default();
        others.all(|it| it == first).then_some(first)
    }
}
