//! The binary form of SPIR-V: a header, and instructions made of words.
//!
//! The driver checks this much itself, so that it can reject a malformed module as soon as it receives one.
//! Nothing here trusts a count or a bound in the module.

#![forbid(unsafe_code)]

pub mod support;

use std::collections::HashMap;
use std::fmt;

use spirv::{Decoration, MAGIC_NUMBER, Op};

/// Keel reads SPIR-V from 1.0 up to this minor version.
pub const LATEST_MINOR_VERSION: u32 = 6;

const HEADER_WORDS: usize = 5;

/// What is wrong with a module, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidModule {
    /// The offset in words from the module's start.
    pub offset: usize,
    pub cause: String,
}

impl fmt::Display for InvalidModule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the SPIR-V module is not valid at word {}: {}", self.offset, self.cause)
    }
}

fn invalid<T>(offset: usize, cause: impl Into<String>) -> Result<T, InvalidModule> {
    Err(InvalidModule { offset, cause: cause.into() })
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    pub offset: usize,
    pub opcode: u16,
    pub operands: &'a [u32],
}

impl Instruction<'_> {
    /// Returns `None` for an opcode that is newer than Keel.
    pub fn op(&self) -> Option<Op> {
        Op::from_u32(self.opcode.into())
    }

    pub fn name(&self) -> String {
        self.op().map_or_else(|| format!("opcode {}", self.opcode), |op| format!("Op{op:?}"))
    }
}

/// The value of a specialisation constant, from the bytes in which the host holds it.
pub fn constant_bits(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// Whether a file begins as SPIR-V does, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

/// A module with a valid header, and with no truncated instruction or function.
pub struct Binary {
    words: Vec<u32>,
}

impl Binary {
    pub fn parse(bytes: &[u8]) -> Result<Self, InvalidModule> {
        if !is_spirv(bytes) {
            return invalid(0, format!("it does not begin with the magic number {MAGIC_NUMBER:#010x}"));
        }
        let read = if bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) {
            u32::from_le_bytes
        } else {
            u32::from_be_bytes
        };
        let (whole, rest) = bytes.as_chunks();
        let binary = Self { words: whole.iter().copied().map(read).collect() };
        if whole.len() < HEADER_WORDS {
            return invalid(whole.len(), "it ends within its header");
        }
        if !rest.is_empty() {
            return invalid(whole.len(), format!("it ends within a word, after {} bytes", bytes.len()));
        }
        let [_, minor, major, _] = binary.words[1].to_le_bytes();
        if major != 1 || u32::from(minor) > LATEST_MINOR_VERSION {
            return invalid(
                1,
                format!("its version is {major}.{minor}, and Keel reads 1.0 to 1.{LATEST_MINOR_VERSION}"),
            );
        }
        binary.check_instructions()?;
        Ok(binary)
    }

    fn check_instructions(&self) -> Result<(), InvalidModule> {
        let mut end = HEADER_WORDS;
        let mut open_function = None;
        let mut has_model = false;
        for instruction in self.instructions() {
            end = instruction.offset + 1 + instruction.operands.len();
            match (instruction.op(), open_function) {
                (Some(Op::MemoryModel), _) => has_model = true,
                (Some(Op::Function), None) => open_function = Some(instruction.offset),
                (Some(Op::Function), Some(_)) => {
                    return invalid(instruction.offset, "a function begins in another");
                }
                (Some(Op::FunctionEnd), None) => return invalid(instruction.offset, "no function has begun"),
                (Some(Op::FunctionEnd), Some(_)) => open_function = None,
                _ => {}
            }
        }
        match (self.words.get(end).map(|first| first >> 16), open_function) {
            (Some(0), _) => invalid(end, "an instruction has a word count of 0"),
            (Some(count), _) => invalid(
                end,
                format!("an instruction has {count} words, but only {} are left", self.words.len() - end),
            ),
            (None, Some(start)) => {
                invalid(end, format!("it ends within the function that begins at word {start}"))
            }
            (None, None) if !has_model => invalid(end, "it ends without an OpMemoryModel"),
            (None, None) => Ok(()),
        }
    }

    /// Every ID is below this.
    pub fn bound(&self) -> u32 {
        self.words[3]
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut offset = HEADER_WORDS;
        std::iter::from_fn(move || {
            let first = *self.words.get(offset)?;
            let end = offset + (first >> 16) as usize;
            let operands = self.words.get(offset + 1..end)?;
            Some(Instruction { offset: std::mem::replace(&mut offset, end), opcode: first as u16, operands })
        })
    }

    /// Whether the module declares the capability for function pointers.
    pub fn calls_through_pointers(&self) -> bool {
        let mut declared = self.instructions().take_while(|it| it.op() == Some(Op::Capability));
        declared.any(|it| it.operands == [spirv::Capability::FunctionPointersINTEL as u32])
    }

    /// The size in bytes of each specialisation constant, by its `SpecId`. A boolean has one byte.
    pub fn specialisation_sizes(&self) -> HashMap<u32, usize> {
        let mut numbers = HashMap::new();
        let mut type_sizes = HashMap::new();
        let mut sizes = HashMap::new();
        for instruction in self.instructions().take_while(|it| it.op() != Some(Op::Function)) {
            match (instruction.op(), instruction.operands) {
                (Some(Op::Decorate), &[id, decoration, number])
                    if decoration == Decoration::SpecId as u32 =>
                {
                    numbers.insert(id, number);
                }
                (Some(Op::GroupDecorate), [group, ids @ ..]) if let Some(&number) = numbers.get(group) => {
                    numbers.extend(ids.iter().map(|&id| (id, number)));
                }
                (Some(Op::TypeBool), &[id]) => {
                    type_sizes.insert(id, 1);
                }
                (Some(Op::TypeInt | Op::TypeFloat), &[id, bits, ..]) => {
                    type_sizes.insert(id, bits.div_ceil(8) as usize);
                }
                (Some(Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse), [ty, id, ..]) => {
                    sizes.extend(numbers.get(id).copied().zip(type_sizes.get(ty).copied()));
                }
                _ => {}
            }
        }
        sizes
    }
}
