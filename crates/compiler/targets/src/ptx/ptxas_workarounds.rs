//! Rewrites the PTX text to work around bugs in NVIDIA's assembler, as of ptxas 12 and 13, and in LLVM's back
//! end.

use std::fmt::Write;

pub fn rewrite(ptx: &str) -> String {
    let mut safe = String::with_capacity(ptx.len());
    let has_high_product = ptx.contains("mul.hi.u32") || ptx.contains("mul.hi.s32");
    let mut is_inline = false;
    for line in ptx.lines() {
        if matches!(line.trim(), "// begin inline asm" | "// end inline asm") {
            is_inline = !is_inline;
            continue;
        }
        safe.push_str(
            with_masks(line)
                .or_else(|| rewritten(line, has_high_product))
                .or_else(|| with_half_denormals(line).filter(|_| !is_inline))
                .as_deref()
                .unwrap_or(line),
        );
        safe.push('\n');
    }
    safe
}

fn rewritten(line: &str, has_high_product: bool) -> Option<String> {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let (name, ty) = words.next()?.split_once('.')?;
    let to = words.next()?;
    let operands = [(); 2].map(|()| words.next());
    Some(match (name, ty, operands) {
        // ptxas folds a negation into its user: after a shift instead of before it, or without wrapping.
        ("neg", "s16" | "s32" | "s64", [Some(from), _])
        | ("sub", "s16" | "s32" | "s64", [Some("0"), Some(from)]) => {
            format!("\tnot.b{} {to}, {from}; add.{ty} {to}, {to}, 1;", &ty[1..])
        }
        // ptxas folds a `mul.hi` into the low half of a subtraction, and loses the carry when subtracting 0.
        ("sub", "s64", [Some(from), Some(amount)]) if has_high_product => {
            format!(
                "\t{{ .reg .b64 %sum; not.b64 %sum, {from}; add.s64 %sum, %sum, {amount}; not.b64 {to}, %sum; }}"
            )
        }
        // In 16 bits, `abs` does not wrap, and a comparison with the result of `min` or `max` reads the wrong
        // half.
        ("abs" | "min" | "max", "s16" | "u16", _) => {
            let wide = ty.replace("16", "32");
            let mut text = String::new();
            let mut sources = String::new();
            for (n, operand) in operands.into_iter().flatten().enumerate() {
                _ = write!(text, "mov.b16 %narrow, {operand}; cvt.{wide}.{ty} %wide{n}, %narrow; ");
                _ = write!(sources, ", %wide{n}");
            }
            format!(
                "\t{{ .reg .b16 %narrow; .reg .b32 %wide<2>; {text}{name}.{wide} %wide0{sources}; cvt.u16.u32 {to}, %wide0; }}"
            )
        }
        _ => return None,
    })
}

/// Removes `.ftz` from half-precision instructions. LLVM flushes halves wherever it flushes floats.
fn with_half_denormals(line: &str) -> Option<String> {
    let opcode = line.split_whitespace().next()?;
    let is_half = (opcode.ends_with(".f16") || opcode.ends_with(".f16x2")) && !opcode.starts_with("cvt.");
    (is_half && opcode.contains(".ftz")).then(|| line.replacen(".ftz", "", 1))
}

/// The width of a register, from the name that LLVM gives it.
fn register_bits(operand: &str) -> Option<u32> {
    match operand.trim_end_matches(|it: char| it.is_ascii_digit()) {
        "%rs" => Some(16),
        "%r" => Some(32),
        "%rd" => Some(64),
        _ => None,
    }
}

/// Masks the value of a store that is narrower than its register. If a floating-point instruction wrote that
/// register, ptxas converts its value instead of truncating its bits. With a mask it does not, and it
/// optimises the mask away.
fn with_masks(line: &str) -> Option<String> {
    let opcode = line.split_whitespace().next().filter(|opcode| opcode.starts_with("st."))?;
    let bits: u32 = opcode.rsplit('.').next()?.get(1..)?.parse().ok()?;
    let (target, values) = line.split_once("],")?;
    let mut masks = String::new();
    let mut operands = Vec::new();
    for (n, operand) in values.trim_matches([' ', '\t', '{', '}', ';']).split(", ").enumerate() {
        let Some(wide) = register_bits(operand).filter(|&wide| wide > bits) else {
            operands.push(operand.to_owned());
            continue;
        };
        let mask = (1u64 << bits) - 1;
        _ = write!(masks, ".reg .b{wide} %part{n}; and.b{wide} %part{n}, {operand}, {mask};");
        operands.push(format!("%part{n}"));
    }
    let values =
        if values.contains('{') { format!("{{{}}}", operands.join(", ")) } else { operands.concat() };
    (!masks.is_empty()).then(|| format!("\t{{ {masks}{target}], {values}; }}"))
}
