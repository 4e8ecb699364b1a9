//! What a kernel tells the host: faults and printed records.

use std::mem::offset_of;

use keel_abi::frame::FaultRecord;
use keel_abi::print::{Header, ItemKind, tag};
use keel_ir::ops::{Op, Range, Resource};
use keel_llvm::AtomicOp::LLVMAtomicRMWBinOpAdd as Add;
use keel_llvm::Ordering::LLVMAtomicOrderingMonotonic as Relaxed;
use keel_llvm::{Opcode, Type, Value};

use super::emitter::{Emitter, Sign};

/// The text of a constant string, without its terminator, if `pointer` points to the start of one.
pub fn literal_text(pointer: Value) -> Option<Vec<u8>> {
    if pointer.is(Opcode::LLVMAddrSpaceCast) {
        return literal_text(pointer.operand(0));
    }
    if !pointer.is_global_variable() {
        return None;
    }
    let mut bytes = pointer.initializer()?.as_bytes()?;
    bytes.truncate(bytes.iter().position(|&byte| byte == 0)?);
    pointer.is_read_only().then_some(bytes)
}

/// Something to print.
#[derive(Clone, Copy)]
pub enum Printed {
    /// A scalar, a vector or a pointer.
    Number(Value),
    /// A pointer to a string, of which at most `limit` bytes are read. `limit` is an `i64`. If it is negative
    /// or the pointer is null, the address is printed.
    Text { pointer: Value, limit: Value },
}

/// An item of a record, with its size.
struct Measured {
    item: Printed,
    is_text: Value,
    tag: Value,
    /// The number of bytes that follow the tag.
    bytes: Value,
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

    /// Ends this work-item. If it is the first to fault, it also fills in the launch's fault record.
    fn fault(&self, kind: u32, details: &[(usize, Value)]) {
        let record = self.op(Op::Resource(Resource::FaultRecord), &[]);
        let claim = self.field(record, offset_of!(FaultRecord, kind));
        let outcome = self.compare_exchange(claim, Value::i32(0), Value::i32(kind as i32), Relaxed, Relaxed);
        self.when(self.extract_value(outcome, 1), |e| {
            for &(offset, value) in details {
                e.store(value, e.field(record, offset), 4);
            }
            let global = offset_of!(FaultRecord, global_id);
            let local = offset_of!(FaultRecord, local_id);
            for (start, range) in [(global, Range::GlobalId), (local, Range::LocalId)] {
                for (dimension, id) in e.ranges(range).into_iter().enumerate() {
                    e.store(id, e.field(record, start + 8 * dimension), 8);
                }
            }
        });
        self.op(Op::Exit, &[]);
    }

    /// A string with a precision need not be terminated, so no byte from `limit` on is read.
    fn text_length(&self, text: Value, limit: Value) -> Value {
        let length = self.variable(Type::i64(), 8);
        self.store(Value::i64(0), length, 8);
        self.when(self.is_not_zero(limit), |e| {
            e.repeat_while(|e| {
                let index = e.load(Type::i64(), length, 8);
                let continues = e.is_not_zero(e.load(Type::i8(), e.offset(text, index), 1));
                let next = e.add(index, e.zext(continues, Type::i64()));
                e.store(next, length, 8);
                e.and(continues, e.less(Sign::Unsigned, next, limit))
            });
        });
        self.load(Type::i64(), length, 8)
    }

    fn measure(&self, item: Printed) -> Measured {
        let tag_of = |kind, element_bytes: u32, count| {
            self.or(Value::i64(tag(kind, element_bytes as u8) as i64), self.shl(count, Value::i64(32)))
        };
        match item {
            Printed::Number(number) => {
                let ty = number.ty();
                let kind = if ty.element().is_float() { ItemKind::Float } else { ItemKind::Integer };
                let tag = tag_of(kind, ty.bits() / 8, Value::i64(ty.count() as i64));
                let bytes = Value::i64(ty.count() as i64 * i64::from(ty.bits() / 8));
                Measured { item, is_text: Value::bool(false), tag, bytes }
            }
            Printed::Text { pointer, limit } => {
                if let Some((text, limit @ 0..)) = literal_text(pointer).zip(limit.as_i64()) {
                    let bytes = Value::i64(limit.min(text.len() as i64));
                    return Measured {
                        item,
                        is_text: Value::bool(true),
                        tag: tag_of(ItemKind::Text, 1, bytes),
                        bytes,
                    };
                }
                let address = self.measure(Printed::Number(pointer));
                let is_text = self.and(self.is_not_zero(pointer), self.not(self.top_bit(limit)));
                let length = self.text_length(pointer, self.select(is_text, limit, Value::i64(0)));
                let tag = self.select(is_text, tag_of(ItemKind::Text, 1, length), address.tag);
                Measured { item, is_text, tag, bytes: self.select(is_text, length, address.bytes) }
            }
        }
    }

    /// Writes one record of [`keel_abi::print`]: a format, then its arguments. Returns whether it fitted.
    pub fn print(&self, items: &[Printed]) -> Value {
        let mut size = Value::i64(8);
        let mut placed = Vec::new();
        for &item in items {
            let measured = self.measure(item);
            let bytes = measured.bytes;
            placed.push((measured, size));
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
            for (measured, offset) in placed {
                let at = e.offset(record, offset);
                e.store(measured.tag, at, 8);
                e.write_item(&measured, e.field(at, 8));
            }
        });
        fits
    }

    fn write_item(&self, measured: &Measured, to: Value) {
        let write_address = |e: &Self, pointer| {
            e.store(e.ptrtoint(pointer, Type::i64()), to, 8);
        };
        match measured.item {
            Printed::Number(pointer) if pointer.ty().is_pointer() => write_address(self, pointer),
            Printed::Number(number) => {
                self.store(number, to, 8);
            }
            Printed::Text { pointer, .. } => {
                if measured.is_text != Value::bool(true) {
                    self.when(self.not(measured.is_text), |e| write_address(e, pointer));
                }
                let length = self.select(measured.is_text, measured.bytes, Value::i64(0));
                self.count(Value::i64(0), length, Value::i64(1), |e, index| {
                    e.store(e.load(Type::i8(), e.offset(pointer, index), 1), e.offset(to, index), 1);
                });
            }
        }
    }
}
