//! Casts from floating point to integers, with the semantics of NVIDIA's GPUs.
//!
//! They are LLVM's saturating casts, except that a NaN gives only the top bit if either type has 64 bits. The
//! portable module expresses that with a `select`, and each target recognises the pattern before optimising.

use keel_llvm::FloatPredicate::LLVMRealUNO;
use keel_llvm::{Builder, Module, Opcode, Type, Value};

/// A call of `llvm.fptosi.sat` or `llvm.fptoui.sat`.
#[derive(Clone, Copy)]
pub struct SaturatingCast {
    pub call: Value,
    pub is_signed: bool,
    /// The `select` that gives [`top_bit`] for a NaN, if nothing else uses the call.
    pub nan_select: Option<Value>,
}

impl SaturatingCast {
    /// Emits a cast from single or double precision to 32 or 64 bits.
    pub fn emit(b: &Builder, operand: Value, to: Type, is_signed: bool) -> Value {
        let name = if is_signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
        let call = b.intrinsic(name, &[to, operand.ty()], &[operand]);
        if nan_gives_zero(operand.ty(), to) {
            return call;
        }
        b.select(b.fcmp(LLVMRealUNO, operand, operand), top_bit(to), call)
    }

    pub fn all(module: &Module) -> Vec<Self> {
        let mut casts = Vec::new();
        for function in module.functions() {
            let name = function.name();
            let is_signed = name.starts_with("llvm.fptosi.sat.");
            if is_signed || name.starts_with("llvm.fptoui.sat.") {
                let describe = |call| Self { call, is_signed, nan_select: nan_select(call) };
                casts.extend(function.users().into_iter().map(describe));
            }
        }
        casts
    }

    pub fn operand(self) -> Value {
        self.call.operand(0)
    }

    /// Whether the call and its `select` together match a GPU's instruction exactly, including for a NaN.
    pub fn is_whole_instruction(self) -> bool {
        nan_gives_zero(self.operand().ty(), self.call.ty()) == self.nan_select.is_none()
    }

    /// Replaces only the call.
    pub fn replace_call(self, result: Value) {
        self.call.replace_uses_with(result);
        self.call.erase();
    }

    /// Replaces the call and its `select`.
    pub fn replace_whole(self, result: Value) {
        if let Some(choice) = self.nan_select {
            choice.replace_uses_with(result);
            choice.erase();
        }
        self.replace_call(result);
    }
}

fn nan_gives_zero(from: Type, to: Type) -> bool {
    from.bits() < 64 && to.bits() < 64
}

fn top_bit(ty: Type) -> Value {
    Value::int(ty, 1 << (ty.bits().min(64) - 1))
}

fn nan_select(call: Value) -> Option<Value> {
    let [choice] = call.users()[..] else { return None };
    if !choice.is(Opcode::LLVMSelect) || choice.operand(1) != top_bit(call.ty()) {
        return None;
    }
    let test = choice.operand(0);
    let tests_for_nan = test.is(Opcode::LLVMFCmp)
        && test.float_predicate() == LLVMRealUNO
        && test.operands().all(|it| it == call.operand(0));
    tests_for_nan.then_some(choice)
}
