//! Works round faults of NVIDIA's assembler, as of ptxas 12 and 13, in the text that it will read.

use std::fmt::Write;

pub fn respell(ptx: &str) -> String {
    let mut safe = String::with_capacity(ptx.len());
    for line in ptx.lines() {
        safe.push_str(with_masks(line).or_else(|| with_wrapping(line)).as_deref().unwrap_or(line));
        safe.push('\n');
    }
    safe
}

/// ptxas negates a 16-bit number in 32 bits, and forgets that -32768 wraps. In these forms it remembers.
fn with_wrapping(line: &str) -> Option<String> {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    Some(match [(); 4].map(|()| words.next()) {
        [Some("neg.s16"), Some(to), Some(from), _] | [Some("sub.s16"), Some(to), Some("0"), Some(from)] => {
            format!("\tmul.lo.s16 {to}, {from}, -1;")
        }
        [Some("abs.s16"), Some(to), Some(from), _] => {
            format!(
                "\t{{ .reg .b32 %wide; cvt.s32.s16 %wide, {from}; abs.s32 %wide, %wide; cvt.u16.u32 {to}, %wide; }}"
            )
        }
        _ => return None,
    })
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

/// A store may take its bits from a wider register. If a floating-point instruction wrote that register,
/// ptxas converts its value instead of cutting its bits. After a mask it does not, and drops the mask.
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
