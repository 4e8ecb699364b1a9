//! Arithmetic for which a GPU has a quicker form than LLVM chooses.

use keel_ir::dots::{self, Dot};
use keel_llvm::{Builder, FloatPredicate, Module, Opcode, Type, Value};
use keel_shim::significant_bits;

/// LLVM's `afn` flag, for which the back end has an even faster form.
const APPROXIMATE: u32 = 1 << 6;

/// Where the source allows a quotient an error of 2.5 ulp, uses a sequence with an error of 2 ulp and a third
/// of the instructions.
pub fn approximate_divisions(module: &Module) {
    let is_loose = |it: &Value| {
        let is_single = it.is(Opcode::LLVMFDiv) && it.ty().element() == Type::f32();
        is_single && it.metadata("fpmath").is_some() && it.fast_math() & APPROXIMATE == 0
    };
    let divisions: Vec<_> =
        module.functions().into_iter().flat_map(Value::instructions).filter(is_loose).collect();
    for division in divisions {
        replace_by_elements(division, [0, 1].map(|n| division.operand(n)), divide);
    }
}

pub fn select_dot_products(module: &Module) {
    dots::lower_all(module, |b, dot, operands| {
        let [x, y] = dot.signs().map(|is_signed| if is_signed { 's' } else { 'u' });
        match dot {
            Dot::BFloat => dot.expand(b, operands, true),
            _ => b.intrinsic(&format!("llvm.nvvm.idp4a.{x}.{y}"), &[], &operands),
        }
    });
}

/// Stands for an exact square root while the code is optimised.
const PINNED_ROOT: &str = "keel.square_root.";

/// Keeps LLVM from computing an exact square root before the test that guards it. That of a negative number takes a
/// slow path.
pub fn pin_square_roots(module: &Module) {
    let calls = module
        .functions()
        .into_iter()
        .filter(|it| it.name().starts_with("llvm.sqrt."))
        .flat_map(Value::users);
    for root in calls.filter(|it| it.fast_math() & APPROXIMATE == 0).collect::<Vec<_>>() {
        let (b, ty) = (Builder::before(root), root.ty());
        root.replace_uses_with(b.call_pure(&format!("{PINNED_ROOT}{ty}"), ty, &root.arguments(), false));
        root.erase();
    }
}

pub fn restore_square_roots(module: &Module) {
    for pinned in module.functions().into_iter().filter(|it| it.name().starts_with(PINNED_ROOT)) {
        for root in pinned.users() {
            root.replace_uses_with(Builder::before(root).intrinsic(
                "llvm.sqrt",
                &[root.ty()],
                &root.arguments(),
            ));
            root.erase();
        }
        pinned.erase();
    }
}

/// Multiplies in one instruction where the factors of a 64-bit product fit in 32 bits. The back end sees that only if
/// they are extended in the same block, and a whole product takes three.
pub fn select_wide_products(module: &Module) {
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    let products = instructions.filter(|it| it.is(Opcode::LLVMMul) && it.ty() == Type::i64());
    let with_sign = |product: Value| {
        let fits =
            |&is_signed: &bool| product.operands().all(|it| significant_bits(module, it, is_signed) <= 32);
        Some((product, [false, true].into_iter().find(fits)?))
    };
    // All are found first, since nothing is known of the result of inline assembly.
    for (product, is_signed) in products.filter_map(with_sign).collect::<Vec<_>>() {
        let b = Builder::before(product);
        let factors: Vec<_> = product.operands().map(|it| b.trunc(it, Type::i32())).collect();
        let text = format!("mul.wide.{}32 $0, $1, $2;", if is_signed { 's' } else { 'u' });
        product.replace_uses_with(b.pure_assembly(&text, "=l,r,r", Type::i64(), &factors));
        product.erase();
    }
}

/// Replaces an instruction by scalar code, for each of its elements if it is a vector.
pub fn replace_by_elements<const N: usize>(
    instruction: Value,
    operands: [Value; N],
    scalar: impl Fn(&Builder, [Value; N]) -> Value,
) {
    let b = Builder::before(instruction);
    let result = if instruction.ty().is_vector() {
        let lane = |n| scalar(&b, operands.map(|it| element(&b, it, n)));
        b.pack(&(0..instruction.ty().count() as i32).map(lane).collect::<Vec<_>>())
    } else {
        scalar(&b, operands)
    };
    instruction.replace_uses_with(result);
    instruction.erase();
}

/// Extracts an element. It looks through a splat, so that all its elements are seen to be the same value.
fn element(b: &Builder, vector: Value, index: i32) -> Value {
    let is_repeat =
        vector.is(Opcode::LLVMShuffleVector) && vector.shuffle_mask().iter().all(|&pick| pick <= 0);
    b.extract_element(vector, Value::i32(if is_repeat { 0 } else { index }))
}

/// Emits the expansion of `div.full`, so that quotients can share the work on their divisor, or hoist it out
/// of a loop. Scaling by a power of two keeps the divisor and its reciprocal normal.
fn divide(b: &Builder, [dividend, divisor]: [Value; 2]) -> Value {
    let power = |exponent| Value::float(Type::f32(), 2f64.powi(exponent));
    let known = divisor.as_f64().map(|number| Value::float(Type::f32(), number.abs()));
    let size = known.unwrap_or_else(|| b.intrinsic("llvm.fabs", &[Type::f32()], &[divisor]));
    let if_not_large = b.select(b.fcmp(FloatPredicate::LLVMRealOLT, size, power(-126)), power(24), power(0));
    let scale = b.select(b.fcmp(FloatPredicate::LLVMRealOGT, size, power(126)), power(-2), if_not_large);
    let scaled = b.fmul(divisor, scale);
    let reciprocal = if scaled.is_constant() {
        b.fdiv(power(0), scaled)
    } else {
        b.intrinsic("llvm.nvvm.rcp.approx.ftz.f", &[], &[scaled])
    };
    b.fmul(b.fmul(dividend, scale), reciprocal)
}
