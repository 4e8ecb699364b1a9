//! The emitter, with the helpers and the control flow that all operations share.

use std::ops::Deref;

use keel_ir::ops::Op;
use keel_llvm::{AttributePlace, Block, Builder, IntPredicate, Module, Type, Value};

/// How to read an integer, which LLVM's types do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// Returns `signed` or `unsigned`, according to this sign.
    pub fn choose<T>(self, signed: T, unsigned: T) -> T {
        if self == Self::Signed { signed } else { unsigned }
    }
}

/// The integer type of the same shape and width.
pub fn integer_like(ty: Type) -> Type {
    ty.with_element(Type::int(ty.bits()))
}

/// A builder that inserts before one instruction, and gives new ones its debug location.
///
/// Operations with control flow split the block, which rebuilds the phis of its successors.
pub struct Emitter<'a> {
    pub(super) module: &'a Module,
    builder: Builder,
    anchor: Value,
}

/// A block that has been split for control flow to be inserted.
struct Gap {
    /// A builder at the end of the first half, which has no terminator yet.
    builder: Builder,
    /// A new, empty block.
    inner: Block,
    /// The second half.
    tail: Block,
}

impl Deref for Emitter<'_> {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        &self.builder
    }
}

impl Clone for Emitter<'_> {
    fn clone(&self) -> Self {
        Self::before(self.module, self.anchor)
    }
}

impl<'a> Emitter<'a> {
    pub fn before(module: &'a Module, anchor: Value) -> Self {
        Self { module, builder: Builder::before(anchor), anchor }
    }

    pub fn op(&self, op: Op, arguments: &[Value]) -> Value {
        op.emit(self, arguments)
    }

    /// Calls `keel.{name}`, a library operation that may touch memory.
    pub(crate) fn library_call(&self, name: &str, result: Type, arguments: &[Value]) -> Value {
        let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        let (function, _) = self.declare(&format!("keel.{name}"), result, &parameters);
        function.add_attribute(AttributePlace::Function, "nounwind", 0);
        function.add_attribute(AttributePlace::Function, "willreturn", 0);
        self.call(function, arguments)
    }

    /// Calls a library operation whose result depends on its arguments alone.
    pub(crate) fn pure_call(&self, name: &str, result: Type, arguments: &[Value]) -> Value {
        let call = self.library_call(name, result, arguments);
        call.called_value().add_attribute(AttributePlace::Function, "memory", 0);
        call
    }

    /// Calls an intrinsic that is overloaded on the type of its first argument.
    pub fn elementwise(&self, name: &str, arguments: &[Value]) -> Value {
        self.intrinsic(name, &[arguments[0].ty()], arguments)
    }

    /// Extracts an element of a vector. A scalar is returned unchanged.
    pub fn element(&self, value: Value, index: u64) -> Value {
        if value.ty().is_vector() { self.extract_element(value, Value::i64(index as i64)) } else { value }
    }

    pub fn elements(&self, value: Value) -> Vec<Value> {
        (0..value.ty().count()).map(|index| self.element(value, index)).collect()
    }

    /// Builds a vector of these scalars. A single scalar is returned unchanged.
    pub fn gather(&self, elements: &[Value]) -> Value {
        if let [only] = elements { *only } else { self.pack(elements) }
    }

    /// Broadcasts a scalar to the length of `like`. A vector is returned unchanged.
    pub fn spread(&self, value: Value, like: Type) -> Value {
        if like.is_vector() && !value.ty().is_vector() {
            self.splat(value, like.count() as u32)
        } else {
            value
        }
    }

    /// Applies a scalar operation to each element of the first argument. Scalars among the other arguments
    /// are broadcast.
    pub fn per_element(&self, arguments: &[Value], operation: impl Fn(&[Value]) -> Value) -> Value {
        let at = |index| arguments.iter().map(|&argument| self.element(argument, index)).collect::<Vec<_>>();
        self.gather(&(0..arguments[0].ty().count()).map(|index| operation(&at(index))).collect::<Vec<_>>())
    }

    pub fn bits_of(&self, value: Value) -> Value {
        self.bitcast(value, integer_like(value.ty()))
    }

    pub fn equal(&self, left: Value, right: Value) -> Value {
        self.icmp(IntPredicate::LLVMIntEQ, left, right)
    }

    pub fn less(&self, sign: Sign, left: Value, right: Value) -> Value {
        self.icmp(sign.choose(IntPredicate::LLVMIntSLT, IntPredicate::LLVMIntULT), left, right)
    }

    pub fn is_not_zero(&self, integer: Value) -> Value {
        self.icmp(IntPredicate::LLVMIntNE, integer, Value::zero(integer.ty()))
    }

    /// Whether the top bit of an integer or a float is set.
    pub fn top_bit(&self, value: Value) -> Value {
        self.less(Sign::Signed, self.bits_of(value), Value::zero(integer_like(value.ty())))
    }

    /// Splits the block here, leaving an empty block between the halves.
    fn open_gap(&self) -> Gap {
        let head = self.anchor.block();
        let inner = self.new_block();
        let tail = Block::split_before(self.anchor);
        head.terminator().expect("splitting adds a jump").erase();
        self.move_before(self.anchor);
        let builder = Builder::at_end(head);
        builder.set_location(self.anchor.location());
        Gap { builder, inner, tail }
    }

    /// Emits code that runs only if `condition` holds.
    pub fn when(&self, condition: Value, body: impl FnOnce(&Self)) {
        let Gap { builder, inner, tail } = self.open_gap();
        builder.branch(condition, inner, tail);
        builder.move_to_end(inner);
        body(&Self::before(self.module, builder.jump(tail)));
    }

    /// Emits a loop that runs once, and again while its body gives true. State belongs in variables.
    pub fn repeat_while(&self, body: impl FnOnce(&Self) -> Value) {
        let Gap { builder, inner, tail } = self.open_gap();
        builder.jump(inner);
        builder.move_to_end(inner);
        let latch = builder.branch(Value::bool(false), inner, tail);
        latch.set_operand(0, body(&Self::before(self.module, latch)));
    }

    /// Emits `for (index = start; index < end; index += step) body(index)`, with an unsigned comparison.
    pub fn count(&self, start: Value, end: Value, step: Value, body: impl FnOnce(&Self, Value)) {
        let counter = self.variable(start.ty(), 8);
        self.store(start, counter, 8);
        self.when(self.less(Sign::Unsigned, start, end), |e| {
            e.repeat_while(|e| {
                let index = e.load(start.ty(), counter, 8);
                body(e, index);
                let next = e.add(index, step);
                e.store(next, counter, 8);
                e.less(Sign::Unsigned, next, end)
            });
        });
    }
}
