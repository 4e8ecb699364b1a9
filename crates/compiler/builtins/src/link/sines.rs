//! The sine and the cosine of one angle, which share nearly all their work.

use keel_llvm::{AttributePlace, Builder, Module, Type, Value};

/// If a module calls both, replaces each by its half of `sincos`, which gives the same bits. Returns whether
/// it did.
///
/// The caller must then eliminate common calls before inlining them, since their branches would hide that
/// they are equal.
pub fn pair_sines(module: &Module) -> bool {
    let mut has_paired = false;
    for (prefix, ty) in ["", "cuda_"].into_iter().flat_map(|it| [(it, Type::f32()), (it, Type::f64())]) {
        let name = |function: &str| format!("keel.math.{prefix}{function}.f{}", ty.bits());
        let calls = ["sin", "cos"].map(|it| module.function(&name(it)).map(Value::users).unwrap_or_default());
        if calls.iter().any(Vec::is_empty) {
            continue;
        }
        for (half, call) in (0..).zip(calls).flat_map(|(half, all)| all.into_iter().map(move |it| (half, it)))
        {
            let b = Builder::before(call);
            let (sincos, _) = b.declare(&name("sincos"), ty.vector(2), &[ty]);
            sincos.add_attribute(AttributePlace::Function, "memory", 0);
            call.replace_uses_with(b.extract_element(b.call(sincos, &call.arguments()), Value::i64(half)));
            call.erase();
        }
        has_paired = true;
    }
    has_paired
}
