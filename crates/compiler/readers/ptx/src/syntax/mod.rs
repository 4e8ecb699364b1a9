//! PTX's statements, and their text.

mod constant;
mod declarations;
mod lexer;
mod parser;

use std::fmt;

pub use declarations::{Function, Initial, Linkage, Unit, Variable, parse_unit};
pub use parser::parse;

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub line: u32,
    pub kind: StatementKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StatementKind {
    OpenScope,
    CloseScope,
    Label(String),
    Registers(Vec<Declaration>),
    Variables(Vec<Variable>),
    /// From `.loc`: where the statements that follow come from.
    Place {
        file: u32,
        line: u32,
        column: u32,
    },
    /// The labels of `.branchtargets`, with the label that names the list.
    Targets(String, Vec<String>),
    Instruction(Instruction),
}

/// One name of a `.reg` directive.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: String,
    pub type_name: String,
    /// 2 or 4 for a vector, and otherwise 1.
    pub components: u32,
    /// `name<count>` declares `name0` and so on.
    pub count: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// A predicate, which may be negated.
    pub guard: Option<Operand>,
    /// The opcode with its modifiers, as in `add.cc.u32`.
    pub name: String,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Name(Name),
    Constant(Constant),
    Vector(Vec<Operand>),
    /// The sum of its terms, in square brackets.
    Address(Vec<Operand>),
    /// The results or the arguments of a call, in parentheses.
    List(Vec<Operand>),
    /// Two destinations, as in `d|p`.
    Pair(Box<[Operand; 2]>),
    /// `_`, a destination whose value is dropped.
    Sink,
}

/// A register, a special register, a variable or a label.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub identifier: String,
    /// What follows a full stop, such as `x` or `b0`.
    pub selector: Option<String>,
    /// It follows `!`.
    pub is_inverted: bool,
    /// It follows `-`.
    pub is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Integer {
        bits: u64,
        is_signed: bool,
    },
    Double(f64),
    /// The exact bits of a float, written as `0f...`.
    Single(u32),
}

impl Instruction {
    pub fn opcode(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &str> {
        self.name.split('.').skip(1)
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers().any(|it| it == modifier)
    }

    pub fn reads_carry(&self) -> bool {
        matches!(self.opcode(), "addc" | "subc" | "madc")
    }

    pub fn writes_carry(&self) -> bool {
        self.has("cc")
    }

    /// The operand that it writes to, if it has one.
    pub fn destination(&self) -> Option<&Operand> {
        let only_reads = match self.opcode() {
            "bar" | "barrier" => !self.has("red"),
            "bra" | "brx" | "cp" | "nanosleep" | "pmevent" => true,
            _ => false,
        };
        self.operands.first().filter(|first| !only_reads && !matches!(first, Operand::Address(_)))
    }
}

impl Operand {
    pub fn named(identifier: &str) -> Self {
        Self::Name(Name { identifier: identifier.into(), ..Name::default() })
    }

    fn parts(&self) -> &[Operand] {
        match self {
            Self::Vector(parts) | Self::Address(parts) | Self::List(parts) => parts,
            Self::Pair(parts) => &parts[..],
            _ => &[],
        }
    }

    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Name(name) => vec![name],
            _ => self.parts().iter().flat_map(Self::names).collect(),
        }
    }

    /// A copy in which each name has been replaced.
    pub fn with_names(&self, replace: &mut impl FnMut(&Name) -> Operand) -> Self {
        let mut all = |parts: &[Operand]| parts.iter().map(|it| it.with_names(replace)).collect();
        match self {
            Self::Name(name) => replace(name),
            Self::Vector(parts) => Self::Vector(all(parts)),
            Self::Address(parts) => Self::Address(all(parts)),
            Self::List(parts) => Self::List(all(parts)),
            Self::Pair(parts) => Self::Pair(Box::new(parts.each_ref().map(|it| it.with_names(replace)))),
            Self::Constant(_) | Self::Sink => self.clone(),
        }
    }
}

fn joined(operands: &[Operand], separator: &str) -> String {
    operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(separator)
}

/// Without its guard.
impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {};", self.name, joined(&self.operands, ", "))
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Constant(Constant::Integer { bits, .. }) => write!(f, "{}", *bits as i64),
            Self::Constant(Constant::Double(number)) => write!(f, "0d{:016X}", number.to_bits()),
            Self::Constant(Constant::Single(bits)) => write!(f, "0f{bits:08X}"),
            Self::Vector(parts) => write!(f, "{{{}}}", joined(parts, ", ")),
            Self::Address(terms) => write!(f, "[{}]", joined(terms, "+")),
            Self::List(parts) => write!(f, "({})", joined(parts, ", ")),
            Self::Pair(parts) => f.write_str(&joined(&parts[..], "|")),
            Self::Sink => f.write_str("_"),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let inversion = if self.is_inverted { "!" } else { "" };
        let sign = if self.is_negated { "-" } else { "" };
        write!(f, "{inversion}{sign}{}", self.identifier)?;
        self.selector.as_ref().map_or(Ok(()), |selector| write!(f, ".{selector}"))
    }
}
