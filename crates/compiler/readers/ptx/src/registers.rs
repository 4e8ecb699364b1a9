//! The registers of a function. Each is a private variable, which the optimiser turns into values.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use keel_llvm::{Builder, Type, Value};

use crate::Result;
use crate::syntax::{Declaration, Name, Operand};
use crate::types::PtxType;

const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];
const COLOURS: [&str; 4] = ["r", "g", "b", "a"];

#[derive(Clone, Copy)]
pub enum Register {
    /// It holds an integer of this many bits, whatever type it was declared with.
    Variable { address: Value, bits: u32 },
    /// An input that is never written: an integer, or a generic pointer. A pointer that stays one can be followed
    /// by the vectoriser and by the checks.
    Input(Value),
    /// An input that must be a constant in PTX, and becomes one when its function is inlined.
    Immediate(Value),
}

impl Register {
    pub fn variable(b: &Builder, bits: u32) -> Self {
        Self::Variable { address: b.variable(Type::int(bits), bits.div_ceil(8)), bits }
    }

    pub fn bits(self) -> u32 {
        match self {
            Self::Variable { bits, .. } => bits,
            Self::Input(value) | Self::Immediate(value) if value.ty().is_pointer() => 64,
            Self::Input(value) | Self::Immediate(value) => value.ty().bits(),
        }
    }

    /// Its value, which may be a pointer.
    pub fn load(self, b: &Builder) -> Value {
        match self {
            Self::Variable { address, bits } => b.load(Type::int(bits), address, bits.div_ceil(8)),
            Self::Input(value) | Self::Immediate(value) => value,
        }
    }

    /// `value` must have the register's width.
    pub fn store(self, b: &Builder, value: Value) -> Result {
        let Self::Variable { address, bits } = self else { return Err("an input cannot be written".into()) };
        b.store(value, address, bits.div_ceil(8));
        Ok(())
    }
}

#[derive(Default)]
struct Scope {
    declarations: HashMap<String, Declared>,
    /// A register gets its variable when it is first used, since a directive may declare a great many.
    used: RefCell<HashMap<String, Register>>,
    /// The addresses of the variables in memory.
    variables: HashMap<String, Value>,
}

#[derive(Clone, Copy)]
struct Declared {
    bits: u32,
    components: u32,
    count: Option<u32>,
}

impl Scope {
    fn declaration(&self, identifier: &str) -> Option<Declared> {
        let digits = identifier.trim_end_matches(|it: char| it.is_ascii_digit()).len()..identifier.len();
        // The stem may itself end in digits, as in `%f32<4>`.
        let with_stem = |length| {
            let (stem, number) = identifier.split_at(length);
            let number: u32 = number.parse().ok()?;
            self.declarations.get(stem).filter(|it| it.count.is_some_and(|count| number < count))
        };
        let numbered = || digits.into_iter().find_map(with_stem);
        self.declarations.get(identifier).filter(|it| it.count.is_none()).or_else(numbered).copied()
    }
}

pub struct Registers {
    /// From the function's own scope to the innermost.
    scopes: Vec<Scope>,
    /// The operands of the current `asm` statement, or a function's parameters that are registers, by their names.
    pub operands: HashMap<String, Register>,
    carry: OnceCell<Register>,
    /// In the function of a single instruction, the parameter that holds the flag.
    pub carry_input: Option<Register>,
}

impl Registers {
    pub fn new() -> Self {
        Self {
            scopes: vec![Scope::default()],
            operands: HashMap::new(),
            carry: OnceCell::new(),
            carry_input: None,
        }
    }

    pub fn open_scope(&mut self) {
        self.scopes.push(Scope::default());
    }

    pub fn close_scope(&mut self) -> Result {
        if self.scopes.len() == 1 {
            return Err("'}' closes no scope".into());
        }
        self.scopes.pop();
        Ok(())
    }

    pub fn declare(&mut self, declaration: &Declaration) -> Result {
        let Declaration { name, type_name, components, count } = declaration;
        let ty = PtxType::parse(type_name).filter(|ty| ty.width() >= 8 || type_name == "pred");
        let ty = ty.ok_or_else(|| format!("'.{type_name}' is not a type of registers"))?;
        let scope = self.scopes.last_mut().expect("the function's scope is never closed");
        scope
            .declarations
            .insert(name.clone(), Declared { bits: ty.width(), components: *components, count: *count });
        scope.used.get_mut().retain(|used, _| !used.starts_with(name));
        Ok(())
    }

    pub fn declare_variable(&mut self, name: &str, address: Value) {
        let scope = self.scopes.last_mut().expect("the function's scope is never closed");
        scope.variables.insert(name.into(), address);
    }

    /// For a register that already has its variable.
    pub fn declare_parameter(&mut self, name: &str, address: Value, bits: u32) {
        self.operands.insert(name.into(), Register::Variable { address, bits });
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        self.scopes.iter().rev().find_map(|scope| scope.variables.get(name).copied())
    }

    fn declaration(&self, identifier: &str) -> Option<(&Scope, Declared)> {
        self.scopes.iter().rev().find_map(|scope| Some((scope, scope.declaration(identifier)?)))
    }

    /// The identifier of a vector's component includes its selector, as [`Self::expand_vector`] leaves it.
    pub fn find(&self, b: &Builder, identifier: &str) -> Option<Register> {
        if let Some(&operand) = self.operands.get(identifier) {
            return Some(operand);
        }
        let (scope, declared) = self.declaration(identifier.split('.').next()?)?;
        let mut used = scope.used.borrow_mut();
        Some(*used.entry(identifier.into()).or_insert_with(|| Register::variable(b, declared.bits)))
    }

    /// Turns a vector register into the list of its components, and one component into a name of its own.
    pub fn expand_vector(&self, name: &Name) -> Operand {
        let components = self.declaration(&name.identifier).map_or(1, |(_, it)| it.components as usize);
        let component = |index: usize| Operand::named(&format!("{}.{}", name.identifier, COMPONENTS[index]));
        let is_selected = |&index: &usize| {
            name.selector.as_deref().is_some_and(|it| it == COMPONENTS[index] || it == COLOURS[index])
        };
        match (0..components).find(is_selected) {
            Some(index) if components > 1 => component(index),
            None if components > 1 && name.selector.is_none() => {
                Operand::Vector((0..components).map(component).collect())
            }
            _ => Operand::Name(name.clone()),
        }
    }

    /// The flag of extended-precision arithmetic, for an instruction that reads it.
    pub fn carry_in(&self, b: &Builder) -> Register {
        self.carry_input.unwrap_or_else(|| self.carry_out(b))
    }

    pub fn carry_out(&self, b: &Builder) -> Register {
        *self.carry.get_or_init(|| Register::variable(b, 1))
    }
}
