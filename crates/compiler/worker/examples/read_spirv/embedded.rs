//! Finds the SPIR-V modules in a file, which records nowhere how long they are.

use spirv::{MAGIC_NUMBER, Op};

const HEADER_WORDS: usize = 5;

pub fn modules(file: &[u8]) -> Vec<Vec<u32>> {
    let starts = (0..file.len()).filter(|&at| file[at..].starts_with(&MAGIC_NUMBER.to_le_bytes()));
    starts.filter_map(|start| module_at(file[start..].as_chunks().0)).collect()
}

/// Reads the module that starts here. It ends with the last function in an unbroken sequence of instructions
/// or, if it has no function, at the first unknown instruction.
fn module_at(words: &[[u8; 4]]) -> Option<Vec<u32>> {
    let word = |at: usize| words.get(at).map(|&bytes| u32::from_le_bytes(bytes));
    let mut at = HEADER_WORDS;
    let mut end = None;
    let mut unknown = None;
    word(at).filter(|&first| first == 2 << 16 | Op::Capability as u32)?;
    while let Some(first) = word(at).filter(|&first| first >> 16 > 0 && first != MAGIC_NUMBER) {
        let op = Op::from_u32(first & 0xFFFF);
        if end == Some(at) && !matches!(op, Some(Op::Function | Op::Line | Op::NoLine)) {
            break;
        }
        unknown = unknown.or(op.is_none().then_some(at));
        at += first as usize >> 16;
        if op == Some(Op::FunctionEnd) {
            end = Some(at);
        }
    }
    (0..end.or(unknown).unwrap_or(at)).map(word).collect()
}
