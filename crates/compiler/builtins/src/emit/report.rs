//! What a kernel tells the host: faults and printed records.

use std::mem::offset_of;

use keel_abi::frame::FaultRecord;
use keel_abi::print::{Header, ItemKind, tag};
use keel_ir::ops::{Op, Range, Resource};
use keel_llvm::AtomicOp::LLVMAtomicRMWBinOpAdd as Add;
use keel_llvm::Ordering::LLVMAtomicOrderingMonotonic as Relaxed;
use keel_llvm::{Opcode, Type, Value};

use super::emitter::{Emitter, Sign};

/// The text that a pointer to the start of a constant string gives, without its terminator.
pub fn literal_text(pointer: Value) -> Option<Vec<u8>> {
    if pointer.is(Opcode::LLVMAddrSpaceCast) {
        return literal_text(pointer.operand(0));
    }
    let mut bytes = pointer.is_global_variable().then(|| pointer.initializer())??.as_bytes()?;
    bytes.truncate(bytes.iter().position(|&byte| byte == 0)?);
    pointer.is_read_only().then_some(bytes)
}

/// Something to print.
#[derive(Clone, Copy)]
pub enum Printed {
    /// A scalar, a vector or a pointer.
    Number(Value),
    /// A pointer to a string.
    Text(Value),
}

/// An assertion that failed: three pointers to strings that outlive the launch, and an `i32`.
#[derive(Clone, Copy)]
pub struct Assertion {
    pub expression: Value,
    pub file: Value,
    pub line: Value,
    pub function: Value,
}

impl Emitter<'_> {
    fn field(&self, base: Value, offset: usize) -> Value {
        self.offset(base, Value::i64(offset as i64))
    }

    pub fn trap(&self) {
        self.fault(FaultRecord::TRAP, &[]);
    }

    pub fn fail_assertion(&self, Assertion { expression, file, line, function }: Assertion) {
        let details = [
            (offset_of!(FaultRecord, expression), expression),
            (offset_of!(FaultRecord, file), file),
            (offset_of!(FaultRecord, line), line),
            (offset_of!(FaultRecord, function), function),
        ];
        self.fault(FaultRecord::ASSERTION, &details);
    }

    /// Names this work-item in the launch's fault record, if it is the first, and ends it.
    fn fault(&self, kind: u32, details: &[(usize, Value)]) {
        let record = self.op(Op::Resource(Resource::FaultRecord), &[]);
        let claim = self.field(record, offset_of!(FaultRecord, kind));
        let outcome = self.compare_exchange(claim, Value::i32(0), Value::i32(kind as i32), Relaxed, Relaxed);
        self.when(self.extract_value(outcome, 1), |e| {
            details.iter().for_each(|&(offset, value)| _ = e.store(value, e.field(record, offset), 4));
            let (global, local) = (offset_of!(FaultRecord, global_id), offset_of!(FaultRecord, local_id));
            for (start, range) in [(global, Range::GlobalId), (local, Range::LocalId)] {
                for (dimension, id) in e.ranges(range).into_iter().enumerate() {
                    e.store(id, e.field(record, start + 8 * dimension), 8);
                }
            }
        });
        self.op(Op::Exit, &[]);
    }

    fn text_length(&self, text: Value) -> Value {
        if let Some(known) = literal_text(text) {
            return Value::i64(known.len() as i64);
        }
        let length = self.variable(Type::i64(), 8);
        self.store(Value::i64(-1), length, 8);
        self.repeat_while(|e| {
            let next = e.add(e.load(Type::i64(), length, 8), Value::i64(1));
            e.store(next, length, 8);
            e.is_not_zero(e.load(Type::i8(), e.offset(text, next), 1))
        });
        self.load(Type::i64(), length, 8)
    }

    /// An item's tag, and the bytes that follow the tag.
    fn describe(&self, item: Printed) -> (Value, Value) {
        let (kind, element_bytes, count) = match item {
            Printed::Text(text) => (ItemKind::Text, 1, self.text_length(text)),
            Printed::Number(number) => {
                let ty = number.ty();
                let kind = if ty.element().is_float() { ItemKind::Float } else { ItemKind::Integer };
                (kind, ty.bits() / 8, Value::i64(ty.count() as i64))
            }
        };
        let word =
            self.or(Value::i64(tag(kind, element_bytes as u8) as i64), self.shl(count, Value::i64(32)));
        (word, self.mul(count, Value::i64(element_bytes.into())))
    }

    /// Writes one record of [`keel_abi::print`]: a format, then its arguments. Gives whether it fitted.
    pub fn print(&self, items: &[Printed]) -> Value {
        let mut size = Value::i64(8);
        let mut placed = Vec::new();
        for &item in items {
            let (word, bytes) = self.describe(item);
            placed.push((item, size, word, bytes));
            size = self.add(size, self.and(self.add(bytes, Value::i64(8 + 7)), Value::i64(-8)));
        }
        let header = self.op(Op::Resource(Resource::PrintBuffer), &[]);
        let capacity = self.load(Type::i64(), self.field(header, offset_of!(Header, capacity)), 8);
        let start = self.atomic_rmw(Add, self.field(header, offset_of!(Header, claimed)), size, Relaxed);
        let record = self.offset(self.field(header, size_of::<Header>()), start);
        let fits = self.not(self.less(Sign::Unsigned, capacity, self.add(start, size)));
        self.when(self.less(Sign::Unsigned, start, capacity), |e| {
            e.store(e.select(fits, size, Value::i64(0)), record, 8);
        });
        self.when(fits, |e| {
            for (item, offset, word, bytes) in placed {
                let at = e.offset(record, offset);
                e.store(word, at, 8);
                e.write_item(item, e.field(at, 8), bytes);
            }
        });
        fits
    }

    fn write_item(&self, item: Printed, to: Value, bytes: Value) {
        match item {
            Printed::Number(pointer) if pointer.ty().is_pointer() => {
                self.store(self.ptrtoint(pointer, Type::i64()), to, 8);
            }
            Printed::Number(number) => _ = self.store(number, to, 8),
            Printed::Text(text) => self.count(Value::i64(0), bytes, Value::i64(1), |e, index| {
                e.store(e.load(Type::i8(), e.offset(text, index), 1), e.offset(to, index), 1);
            }),
        }
    }
}
