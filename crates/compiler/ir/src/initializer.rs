//! Turns a variable's initializer into bytes and relocations.

use std::collections::HashMap;

use keel_llvm::{DataLayout, Opcode, Value};

#[derive(Default)]
pub struct InitialData {
    /// The bytes, without trailing zeros.
    pub bytes: Vec<u8>,
    pub relocations: Vec<u64>,
}

impl InitialData {
    /// `offsets` gives each variable's offset in the block. The error is the constant that cannot be stored.
    pub fn of(variable: Value, layout: DataLayout, offsets: &HashMap<Value, u64>) -> Result<Self, Value> {
        let mut writer = Writer { layout, offsets, image: Self::default() };
        writer.write(variable.initializer().ok_or(variable)?, 0)?;
        let mut image = writer.image;
        image.bytes.truncate(image.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        // The driver applies relocations to whole words, so the last one must not be truncated.
        let words_end = image.relocations.last().map_or(0, |&last| last as usize + 8);
        image.bytes.resize(image.bytes.len().max(words_end), 0);
        Ok(image)
    }
}

struct Writer<'a> {
    layout: DataLayout,
    offsets: &'a HashMap<Value, u64>,
    image: InitialData,
}

/// A number plus a multiple of the block's address.
#[derive(Clone, Copy)]
struct Sum {
    number: u64,
    blocks: i32,
}

impl Writer<'_> {
    fn write(&mut self, constant: Value, offset: u64) -> Result<(), Value> {
        let ty = constant.ty();
        if constant.is_zero() || constant.is_undefined() {
            return Ok(());
        }
        if let Some(data) = constant.as_raw_data() {
            self.put(offset, &data);
        } else if ty.is_scalar() {
            let sum = self.evaluate(constant)?;
            let size = self.layout.store_size(ty) as usize;
            match (sum.blocks, size) {
                (0, ..=8) => {}
                (1, 8) => self.image.relocations.push(offset),
                _ => return Err(constant),
            }
            self.put(offset, &sum.number.to_le_bytes()[..size]);
        } else {
            for index in 0..ty.count() as u32 {
                let member = constant.constant_member(index).ok_or(constant)?;
                self.write(member, offset + self.layout.member_offset(ty, index))?;
            }
        }
        Ok(())
    }

    fn put(&mut self, offset: u64, bytes: &[u8]) {
        self.image.bytes.resize(offset as usize, 0);
        self.image.bytes.extend_from_slice(bytes);
    }

    fn evaluate(&self, constant: Value) -> Result<Sum, Value> {
        if let Some(&number) = self.offsets.get(&constant) {
            return Ok(Sum { number, blocks: 1 });
        }
        if let Some(number) =
            constant.as_u64().or(constant.as_float_bits()).or(constant.is_zero().then_some(0))
        {
            return Ok(Sum { number, blocks: 0 });
        }
        let opcode = constant.opcode().ok_or(constant)?;
        let first = self.evaluate(constant.operand(0))?;
        let second = match opcode {
            Opcode::LLVMAddrSpaceCast | Opcode::LLVMBitCast | Opcode::LLVMPtrToInt | Opcode::LLVMIntToPtr => {
                return Ok(first);
            }
            Opcode::LLVMTrunc if first.blocks == 0 => return Ok(first),
            Opcode::LLVMGetElementPtr => {
                Sum { number: self.displacement(constant).ok_or(constant)?, blocks: 0 }
            }
            Opcode::LLVMAdd => self.evaluate(constant.operand(1))?,
            Opcode::LLVMSub => {
                let Sum { number, blocks } = self.evaluate(constant.operand(1))?;
                Sum { number: number.wrapping_neg(), blocks: -blocks }
            }
            _ => return Err(constant),
        };
        Ok(Sum { number: first.number.wrapping_add(second.number), blocks: first.blocks + second.blocks })
    }

    /// The bytes that a constant `getelementptr` adds to its base.
    fn displacement(&self, address: Value) -> Option<u64> {
        let mut ty = address.indexed_type().array(0);
        let mut bytes = 0u64;
        for index in address.operands().skip(1) {
            let index = index.as_i64()?;
            bytes = bytes.wrapping_add(if ty.is_struct() {
                self.layout.member_offset(ty, index as u32)
            } else {
                self.layout.size(ty.element()).wrapping_mul(index as u64)
            });
            ty = ty.member(index as u32);
        }
        Some(bytes)
    }
}
