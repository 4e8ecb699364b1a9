//! Works round a fault of NVIDIA's assembler, in the text that it will read.
//!
//! A store may take its bits from a wider register. If a floating-point instruction wrote that register,
//! ptxas 12 and 13 convert its value instead of cutting its bits. After a mask they do not, and drop the mask.

use std::fmt::Write;

pub fn mask_narrow_stores(ptx: &str) -> String {
    let mut masked = String::with_capacity(ptx.len());
    for line in ptx.lines() {
        masked.push_str(&with_masks(line).unwrap_or_else(|| line.into()));
        masked.push('\n');
    }
    masked
}

/// As LLVM names them.
fn register_bits(operand: &str) -> Option<u32> {
    match operand.trim_end_matches(|it: char| it.is_ascii_digit()) {
        "%rs" => Some(16),
        "%r" => Some(32),
        "%rd" => Some(64),
        _ => None,
    }
}

/// `None` unless the line stores a part of a register.
fn with_masks(line: &str) -> Option<String> {
    let opcode = line.split_whitespace().next().filter(|opcode| opcode.starts_with("st."))?;
    let bits: u32 = opcode.rsplit('.').next()?.get(1..)?.parse().ok()?;
    let (target, values) = line.split_once("],")?;
    let (mut masks, mut operands) = (String::new(), Vec::new());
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
