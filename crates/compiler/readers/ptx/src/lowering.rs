//! One instruction while it is lowered: its modifiers, its operands, and where its code goes.
//!
//! Every value is an integer of its type's width, and a predicate is an `i1`.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use keel_builtins::emit::Emitter;
use keel_llvm::{Module, Type, Value};

use crate::context::FunctionContext;
use crate::registers::{Register, Registers};
use crate::syntax::{Constant, Instruction, Name, Operand};
use crate::types::{Kind, PREDICATE, PtxType, U32};
use crate::{Result, special};

/// What the lowering of an instruction depends on, beyond the instruction.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub module: &'a Module,
    /// Some instruction of the module arrives at a barrier without waiting.
    pub has_split_barriers: bool,
    /// This is present only in a module of PTX.
    pub function: Option<&'a FunctionContext<'a>>,
}

pub struct Lowering<'a> {
    emitter: &'a Emitter<'a>,
    pub environment: Environment<'a>,
    pub registers: &'a Registers,
    pub instruction: &'a Instruction,
    /// The modifiers that have not been taken yet.
    modifiers: RefCell<Vec<&'a str>>,
    /// One more than the highest index of an operand that has been used.
    used_operands: Cell<usize>,
}

impl<'a> Deref for Lowering<'a> {
    type Target = Emitter<'a>;

    fn deref(&self) -> &Emitter<'a> {
        self.emitter
    }
}

impl<'a> Lowering<'a> {
    pub fn new(
        emitter: &'a Emitter<'a>,
        environment: Environment<'a>,
        registers: &'a Registers,
        instruction: &'a Instruction,
    ) -> Self {
        let modifiers = RefCell::new(instruction.modifiers().collect());
        Self { emitter, environment, registers, instruction, modifiers, used_operands: Cell::new(0) }
    }

    /// Fails if a modifier or an operand has been left over.
    pub fn finish(self) -> Result {
        if let Some(modifier) = self.modifiers.borrow().first() {
            return Err(format!("the modifier '.{modifier}' is not supported here"));
        }
        let count = self.used_operands.get();
        if self.instruction.operands.len() > count {
            return Err(format!("it takes {count} operands"));
        }
        Ok(())
    }

    /// Takes the first modifier that `read` accepts.
    pub fn take_with<T>(&self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let mut modifiers = self.modifiers.borrow_mut();
        let (index, value) =
            modifiers.iter().enumerate().find_map(|(index, &it)| Some((index, read(it)?)))?;
        modifiers.remove(index);
        Some(value)
    }

    /// Takes the first modifier that is among `choices`, which spaces separate.
    pub fn take_any(&self, choices: &str) -> Option<&'a str> {
        self.take_with(|modifier| choices.split(' ').any(|it| it == modifier).then_some(modifier))
    }

    pub fn take(&self, modifier: &str) -> bool {
        self.take_any(modifier).is_some()
    }

    pub fn take_one_of(&self, choices: &str) -> Result<&'a str> {
        self.take_any(choices)
            .ok_or_else(|| format!("it needs one of the modifiers .{}", choices.replace(' ', " .")))
    }

    pub fn take_type(&self, choices: &str) -> Result<PtxType> {
        Ok(PtxType::parse(self.take_one_of(choices)?).expect("the choices are types"))
    }

    /// Takes `.v2` or `.v4`. Without either the length is 1.
    pub fn take_vector_length(&self) -> usize {
        self.take_any("v2 v4").map_or(1, |it| if it == "v2" { 2 } else { 4 })
    }

    /// One element of a packed integer, extended to `to` by the sign of its type.
    pub fn extended_element(&self, packed: Value, ty: PtxType, index: u32, to: Type) -> Value {
        self.resize(self.packed_element(packed, ty.bits, index), to, ty.is_signed())
    }

    pub fn operand_count(&self) -> usize {
        self.instruction.operands.len()
    }

    pub fn used_operands_up_to(&self, count: usize) {
        self.used_operands.set(self.used_operands.get().max(count));
    }

    pub fn operand(&self, index: usize) -> Result<&'a Operand> {
        self.used_operands_up_to(index + 1);
        self.instruction
            .operands
            .get(index)
            .ok_or_else(|| format!("it needs more than {} operands", self.operand_count()))
    }

    /// The elements of a vector operand. A scalar is a vector of one.
    pub fn elements_of(&self, index: usize, count: usize) -> Result<&'a [Operand]> {
        let elements = match self.operand(index)? {
            Operand::Vector(elements) => elements,
            scalar => std::slice::from_ref(scalar),
        };
        if elements.len() != count {
            return Err(format!(
                "operand {} has {} elements, and must have {count}",
                index + 1,
                elements.len()
            ));
        }
        Ok(elements)
    }

    /// A destination that may be followed by a second one.
    pub fn pair(&self, index: usize) -> Result<[&'a Operand; 2]> {
        Ok(match self.operand(index)? {
            Operand::Pair(pair) => pair.each_ref(),
            single => [single, &Operand::Sink],
        })
    }

    pub fn register(&self, name: &Name) -> Result<Register> {
        let what = if name.identifier.starts_with('%') {
            "declared, or a special register that Keel has"
        } else {
            "declared"
        };
        self.registers
            .find(self, &name.identifier)
            .ok_or_else(|| format!("'{}' is not {what}", name.identifier))
    }

    pub fn read(&self, index: usize, ty: PtxType) -> Result<Value> {
        self.value_of(self.operand(index)?, ty)
    }

    pub fn read_u32(&self, index: usize) -> Result<Value> {
        self.read(index, U32)
    }

    /// The `N` operands that follow the destination.
    pub fn sources<const N: usize>(&self, ty: PtxType) -> Result<[Value; N]> {
        let values = (1..=N).map(|index| self.read(index, ty)).collect::<Result<Vec<_>>>()?;
        Ok(values.try_into().expect("there are N"))
    }

    pub fn read_vector(&self, index: usize, ty: PtxType, count: usize) -> Result<Vec<Value>> {
        self.elements_of(index, count)?.iter().map(|element| self.value_of(element, ty)).collect()
    }

    pub fn value_of(&self, operand: &Operand, ty: PtxType) -> Result<Value> {
        match operand {
            Operand::Constant(constant) => constant_bits(*constant, ty),
            Operand::Name(name)
                if self.register(name).is_err()
                    && ty != PREDICATE
                    && let Some(value) = special::read(self, name) =>
            {
                Ok(self.resize(value, ty.storage(), false))
            }
            Operand::Name(name) if name.selector.is_none() && !name.is_negated => {
                self.whole_register(name, ty)
            }
            _ => Err(format!("'{operand}' cannot be a source here")),
        }
    }

    /// A register's value, without regard to its selector and its sign. A wider register gives its low bits.
    pub fn whole_register(&self, name: &Name, ty: PtxType) -> Result<Value> {
        let register = self.register(name)?;
        let is_immediate = matches!(register, Register::Immediate(_));
        if !is_immediate {
            check_width(name, register, ty)?;
        }
        let mut value = register.load(self);
        if value.ty().is_pointer() {
            value = self.ptrtoint(value, Type::i64());
        }
        let value = self.resize(value, ty.storage(), is_immediate);
        match (name.is_inverted, ty == PREDICATE) {
            (false, _) => Ok(value),
            (true, true) => Ok(self.not(value)),
            (true, false) => Err("only a predicate can follow '!'".into()),
        }
    }

    /// Writes the first operand.
    pub fn write(&self, value: Value, ty: PtxType) -> Result {
        self.assign(self.operand(0)?, value, ty)
    }

    pub fn write_vector(&self, values: &[Value], ty: PtxType) -> Result {
        let destinations = self.elements_of(0, values.len())?;
        destinations
            .iter()
            .zip(values)
            .try_for_each(|(destination, &value)| self.assign(destination, value, ty))
    }

    /// A wider register gets the value extended by its type's sign.
    pub fn assign(&self, destination: &Operand, value: Value, ty: PtxType) -> Result {
        match destination {
            Operand::Sink => Ok(()),
            Operand::Name(name @ Name { selector: None, is_inverted: false, is_negated: false, .. }) => {
                self.assign_whole(name, value, ty)
            }
            _ => Err(format!("'{destination}' cannot be a destination here")),
        }
    }

    pub fn assign_whole(&self, name: &Name, value: Value, ty: PtxType) -> Result {
        let register = self.register(name)?;
        check_width(name, register, ty)?;
        register.store(self, self.resize(value, Type::int(register.bits()), ty.is_signed()))
    }
}

fn check_width(name: &Name, register: Register, ty: PtxType) -> Result {
    let name = name.identifier.replace('$', "%");
    match (register.bits(), ty.width()) {
        (1, 1) => Ok(()),
        (1, _) => Err(format!("'{name}' is a predicate, and must be a number")),
        (_, 1) => Err(format!("'{name}' must be a predicate")),
        (has, needs) if has < needs => Err(format!("'{name}' has {has} bits, and must have {needs}")),
        _ => Ok(()),
    }
}

pub fn constant_bits(constant: Constant, ty: PtxType) -> Result<Value> {
    let is_real = ty.is_float() || ty.kind == Kind::Bits;
    let bits = match (constant, ty.width()) {
        (Constant::Integer { bits, .. }, 1) => (bits != 0).into(),
        (Constant::Integer { bits, .. }, _) if ty.kind != Kind::Float || ty.bits == 16 => bits,
        (Constant::Single(bits), 32) if is_real => bits.into(),
        (_, 32) if is_real && ty.count == 1 => (constant.as_f64() as f32).to_bits().into(),
        (_, 64) if is_real => constant.as_f64().to_bits(),
        _ => return Err("a constant in floating point cannot have this operand's type".into()),
    };
    Ok(Value::int(ty.storage(), bits as i64))
}
