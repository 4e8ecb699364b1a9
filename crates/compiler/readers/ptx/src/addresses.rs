//! State spaces, and addresses in them.
//!
//! An address in the shared space is the low 32 bits of a local pointer, which on a GPU is what the hardware
//! uses. In every other space an address is the generic one, of which a local address may keep only the low 32 bits.

use keel_ir::space;
use keel_llvm::{Builder, Module, Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::registers::Register;
use crate::syntax::Operand;
pub use crate::types::Space;
use crate::types::{Kind, PtxType};

impl Space {
    /// Takes a state space, if the instruction has one of `choices`.
    pub fn take(l: &Lowering, choices: &str) -> Self {
        match l.take_any(choices) {
            None => Self::Generic,
            Some("global" | "const") => Self::Global,
            Some("local" | "param" | "param::entry" | "param::func") => Self::Private,
            Some(_) => Self::Shared,
        }
    }

    pub fn of_variable(variable: Value) -> Self {
        match variable.ty().address_space() {
            space::LOCAL => Self::Shared,
            space::PRIVATE => Self::Private,
            _ => Self::Global,
        }
    }

    pub fn number(self) -> u32 {
        match self {
            Self::Generic => space::GENERIC,
            Self::Global => space::GLOBAL,
            Self::Shared => space::LOCAL,
            Self::Private => space::PRIVATE,
        }
    }
}

pub const ANY_SPACE: &str = "global const local shared shared::cta param param::entry param::func";
pub const SHARED: &str = "shared shared::cta";

pub fn cast(l: &Lowering, pointer: Value, to: Space) -> Value {
    let ty = Type::pointer(to.number());
    if pointer.ty() == ty { pointer } else { l.address_space_cast(pointer, ty) }
}

/// The `i64` address that a pointer has in a state space.
pub fn address_in(l: &Lowering, space: Space, pointer: Value) -> Value {
    match space {
        Space::Shared => l.zext(l.ptrtoint(cast(l, pointer, space), Type::i32()), Type::i64()),
        _ => l.ptrtoint(cast(l, pointer, Space::Generic), Type::i64()),
    }
}

/// The pointer that an address of any width stands for.
pub fn pointer_to(l: &Lowering, space: Space, address: Value) -> Value {
    if space != Space::Shared {
        let may_be_short = l.environment.function.is_some_and(|it| it.has_short_addresses.get());
        let is_short = address.ty().bits() == 32 || may_be_short && l.instruction.has("local");
        let address = if is_short {
            near(l, address_in(l, space, l.variable(Type::i8(), 1)), address)
        } else {
            address
        };
        return cast(l, l.inttoptr(address, Type::pointer(space::GENERIC)), space);
    }
    if l.environment.function.is_some() {
        let address = l.resize(address, Type::i64(), false);
        return l.call_pure(SHARED_POINTER, Type::pointer(space::LOCAL), &[address], true);
    }
    shared_pointer(l.environment.module, l, address)
}

/// In a module of PTX, this function stands for [`shared_pointer`] until [`crate::pointers`] has run.
pub const SHARED_POINTER: &str = "ptx shared pointer";

pub fn shared_pointer(module: &Module, b: &Builder, address: Value) -> Value {
    // Any local variable gives the upper bits. Through an integer, the pointer may lead to any other.
    let known = b.ptrtoint(keel_ir::dynamic_local_memory(module), Type::i64());
    b.inttoptr(near(b, known, address), Type::pointer(space::LOCAL))
}

/// The address nearest to `known` that has the low 32 bits of `address`.
fn near(b: &Builder, known: Value, address: Value) -> Value {
    let distance = b.sub(b.resize(address, Type::i32(), false), b.trunc(known, Type::i32()));
    b.add(known, b.sext(distance, Type::i64()))
}

impl Lowering<'_> {
    /// The pointer that an operand in square brackets stands for.
    pub fn address(&self, index: usize, space: Space) -> Result<Value> {
        let Operand::Address(terms) = self.operand(index)? else {
            return Err(format!("operand {} must be an address in square brackets", index + 1));
        };
        self.sum_of(terms, space)
    }

    fn sum_of(&self, terms: &[Operand], space: Space) -> Result<Value> {
        let base = self.pointer(&terms[0], space)?;
        terms[1..].iter().try_fold(base, |sum, term| Ok(self.offset(sum, self.offset_of(term)?)))
    }

    /// The pointer that a register, a variable's name or a constant stands for.
    pub fn pointer(&self, operand: &Operand, space: Space) -> Result<Value> {
        if let Operand::Address(terms) = operand {
            return self.sum_of(terms, space);
        }
        if let Some(variable) = self.variable_named(operand) {
            if space != Space::Generic && space != Space::of_variable(variable) {
                return Err(format!("'{operand}' lies in another state space"));
            }
            return Ok(cast(self, variable, space));
        }
        let mut bits = 64;
        if let Operand::Name(name) = operand {
            match self.register(name)? {
                Register::Input(pointer) if pointer.ty().is_pointer() && space != Space::Shared => {
                    return Ok(cast(self, pointer, space));
                }
                register
                    if space == Space::Shared || self.instruction.has("local") && space == Space::Private =>
                {
                    bits = register.bits().clamp(32, 64)
                }
                _ => {}
            }
        }
        Ok(pointer_to(self, space, self.value_of(operand, PtxType::scalar(Kind::Unsigned, bits))?))
    }

    fn offset_of(&self, term: &Operand) -> Result<Value> {
        if let Operand::Name(name) = term
            && !matches!(self.register(name)?, Register::Immediate(_))
        {
            return Err("the offset of an address must be a constant".into());
        }
        self.value_of(term, PtxType::scalar(Kind::Signed, 64))
    }

    /// The variable or the function that an operand names, unless a register has that name.
    pub fn variable_named(&self, operand: &Operand) -> Option<Value> {
        let Operand::Name(name) = operand else { return None };
        let of_module = || match self.environment.function {
            Some(function) => function.symbols.get(&name.identifier).copied(),
            None => self.environment.module.global(&name.identifier),
        };
        self.register(name).is_err().then(|| self.registers.variable(&name.identifier).or_else(of_module))?
    }
}
