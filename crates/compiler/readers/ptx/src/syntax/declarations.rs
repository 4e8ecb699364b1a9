//! What lies outside the bodies of functions: a module's directives, its variables, and the heads of its functions.

use std::collections::HashMap;

use super::lexer::Token;
use super::parser::Parser;
use super::{Constant, Statement};
use crate::types::{PtxType, Space};
use crate::{Error, Result};

const LINKAGES: [&str; 4] = ["visible", "extern", "weak", "common"];
const SPACES: [&str; 5] = ["global", "const", "shared", "local", "param"];
const MOST_BYTES: u64 = 1 << 40;
const MOST_DIMENSIONS: usize = 32;

/// A module.
#[derive(Debug, Default)]
pub struct Unit {
    /// As ten times the major compute capability and the minor one.
    pub architecture: Option<u32>,
    pub files: HashMap<u32, String>,
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// Each name with that of the function which it stands for.
    pub aliases: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Linkage {
    #[default]
    Internal,
    Visible,
    /// Another module defines it.
    Extern,
    Weak,
    Common,
}

/// A variable in memory, or a function's parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub line: u32,
    pub name: String,
    /// `reg` for a parameter that is a register.
    pub space: String,
    pub linkage: Linkage,
    pub element: PtxType,
    pub length: u64,
    /// Whether it is a vector or an array.
    pub is_aggregate: bool,
    pub alignment: u32,
    /// The state space that a kernel's parameter is declared to point into.
    pub points_to: Option<Space>,
    /// By the elements' indices. The others are zero.
    pub initial: Vec<(u64, Initial)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Initial {
    Number(Constant),
    /// That of a variable or a function. With `byte`, the element is only that byte of it.
    Address {
        name: String,
        offset: i64,
        byte: Option<u32>,
    },
}

#[derive(Debug)]
pub struct Function {
    pub line: u32,
    pub name: String,
    pub is_kernel: bool,
    pub linkage: Linkage,
    pub results: Vec<Variable>,
    pub parameters: Vec<Variable>,
    pub most_threads: Option<u64>,
    pub required_block: Option<[u32; 3]>,
    pub body: Option<Vec<Statement>>,
}

impl Variable {
    pub fn element_bytes(&self) -> u64 {
        self.element.width().div_ceil(8).into()
    }

    pub fn bytes(&self) -> u64 {
        self.element_bytes() * self.length
    }
}

pub fn parse_unit(source: &str) -> std::result::Result<Unit, Error> {
    Parser::read(source, |parser| {
        if parser.peek() != Token::Word(".version") {
            return parser.unexpected("'.version', with which PTX starts");
        }
        let mut unit = Unit::default();
        while parser.peek() != Token::End {
            parser.declaration(&mut unit)?;
        }
        Ok(unit)
    })
}

/// The words that precede a name.
#[derive(Default)]
struct Specifiers<'a> {
    words: Vec<&'a str>,
    alignment: Option<u32>,
}

impl Specifiers<'_> {
    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn linkage(&self) -> Linkage {
        match LINKAGES.into_iter().find(|it| self.has(it)) {
            None => Linkage::Internal,
            Some("visible") => Linkage::Visible,
            Some("extern") => Linkage::Extern,
            Some("common") => Linkage::Common,
            Some(_) => Linkage::Weak,
        }
    }
}

impl<'a> Parser<'a> {
    fn declaration(&mut self, unit: &mut Unit) -> Result {
        let line = self.current().line;
        match self.peek() {
            Token::Symbol(";") => self.advance(),
            Token::Word(".version") => {
                self.advance();
                self.expression(0, 0)?;
            }
            Token::Word(".target") => {
                self.advance();
                let target = self.word("an architecture")?;
                unit.architecture = target.trim_matches(|it: char| !it.is_ascii_digit()).parse().ok();
                while self.accept(",") {
                    // From compute capability 1.3 on, none changes a result.
                    self.word("an option")?;
                }
            }
            Token::Word(".address_size") => {
                self.advance();
                if self.small_number()? != 64 {
                    return Err("addresses must have 64 bits".into());
                }
            }
            Token::Word(".file") => {
                self.advance();
                let number = self.small_number()?;
                let mut path = Vec::new();
                while self.peek() == Token::Text {
                    path.push(self.current().text.trim_matches('"'));
                    self.advance();
                }
                unit.files.insert(number, path.join("/"));
                self.skip_line(line);
            }
            Token::Word(".section") => self.skip_past("}")?,
            Token::Word(".pragma") => self.skip_past(";")?,
            Token::Word(".alias") => {
                self.advance();
                let [alias, function] = self.list(|it| it.word("a function's name"), ";")?[..] else {
                    return Err("'.alias' takes two names".into());
                };
                unit.aliases.push((alias.into(), function.into()));
            }
            _ => {
                let specifiers = self.specifiers()?;
                if specifiers.has("entry") || specifiers.has("func") {
                    unit.functions.push(self.function(&specifiers)?);
                } else {
                    unit.variables.extend(self.list(|it| it.variable(&specifiers), ";")?);
                }
            }
        }
        Ok(())
    }

    pub fn is_at_variable(&self) -> bool {
        let Token::Word(word) = self.peek() else { return false };
        word.split('.').nth(1).is_some_and(|first| SPACES.contains(&first) || LINKAGES.contains(&first))
    }

    pub fn variables(&mut self) -> Result<Vec<Variable>> {
        let specifiers = self.specifiers()?;
        self.list(|parser| parser.variable(&specifiers), ";")
    }

    fn specifiers(&mut self) -> Result<Specifiers<'a>> {
        let mut found = Specifiers::default();
        while let Token::Word(word) = self.peek()
            && let Some(parts) = word.strip_prefix('.')
        {
            self.advance();
            found.words.extend(parts.split('.'));
            if word.ends_with(".align") {
                let bytes = self.small_number()?;
                if !bytes.is_power_of_two() {
                    return Err(format!("the alignment {bytes} is no power of two"));
                }
                // After `.ptr`, it is that of what the parameter points to.
                found.alignment = if found.has("ptr") { found.alignment } else { Some(bytes) };
            } else if word.ends_with(".attribute") {
                self.skip_past(")")?;
                found.words.push("managed");
            }
        }
        if found.words.is_empty() { self.unexpected("a directive") } else { Ok(found) }
    }

    fn variable(&mut self, specifiers: &Specifiers) -> Result<Variable> {
        let Specifiers { words, alignment } = specifiers;
        if let Some(kind) =
            ["texref", "samplerref", "surfref", "tex", "managed"].iter().find(|it| specifiers.has(it))
        {
            return Err(format!("variables that are '.{kind}' are not supported"));
        }
        let space = words.iter().find(|it| SPACES.contains(it) || **it == "reg");
        let space = space.ok_or_else(|| format!("the directive '.{}' is not supported", words.join(".")))?;
        let element = words.iter().find_map(|it| PtxType::parse(it)).ok_or("a variable needs a type")?;
        let components = words.iter().find_map(|it| it.strip_prefix('v')?.parse::<u8>().ok());
        let (line, name) = (self.current().line, self.word("a name")?);

        let mut sizes = Vec::new();
        while self.accept("[") {
            sizes.push(if self.peek() == Token::Symbol("]") { 0 } else { self.count()? });
            self.expect("]")?;
        }
        sizes.extend(components.map(u64::from));
        let elements = |sizes: &[u64]| sizes.iter().fold(1u64, |all, &it| all.saturating_mul(it));
        let too_large =
            || format!("'{name}' has more than 2^40 elements, or more than {MOST_DIMENSIONS} dimensions");
        if sizes.len() > MOST_DIMENSIONS || sizes.iter().any(|&it| it > MOST_BYTES) {
            return Err(too_large());
        }
        let mut initial = Vec::new();
        if self.accept("=") {
            let rows = self.initialiser(&sizes, 0, &mut initial)?;
            if let Some(first @ 0) = sizes.first_mut() {
                *first = rows;
            }
        }
        let length = Some(elements(&sizes)).filter(|&it| it <= MOST_BYTES).ok_or_else(too_large)?;
        let natural = element.width().div_ceil(8) * u32::from(components.unwrap_or(1));
        self.element_bytes.insert(name, natural.into());
        let pointee = if specifiers.has("shared") { Space::Shared } else { Space::Global };
        Ok(Variable {
            line,
            name: name.into(),
            space: (*space).into(),
            linkage: specifiers.linkage(),
            element,
            length,
            is_aggregate: !sizes.is_empty(),
            alignment: alignment.unwrap_or(natural.next_power_of_two()),
            points_to: (specifiers.has("ptr") && !specifiers.has("local")).then_some(pointee),
            initial,
        })
    }

    /// Reads the values of an array whose first element has the index `start`, and returns the number of its rows.
    fn initialiser(&mut self, sizes: &[u64], start: u64, values: &mut Vec<(u64, Initial)>) -> Result<u64> {
        let Some((&size, inner)) = sizes.split_first() else {
            values.push((start, self.initial()?));
            return Ok(1);
        };
        self.expect("{")?;
        let row = inner.iter().fold(1u64, |all, &it| all.saturating_mul(it));
        let mut rows = 0u64;
        while !self.accept("}") {
            if rows > 0 {
                self.expect(",")?;
            }
            if (size > 0 && rows == size) || row == 0 {
                return Err("there are more values than elements".into());
            }
            self.initialiser(inner, start.saturating_add(rows.saturating_mul(row)), values)?;
            rows += 1;
        }
        Ok(rows)
    }

    fn initial(&mut self) -> Result<Initial> {
        if let (Token::Number(Constant::Integer { bits: mask, .. }), Token::Symbol("(")) =
            (self.peek(), self.peek_second())
        {
            let byte = (0..8).find(|n| mask == 0xFF << (8 * n)).ok_or("a mask must select one byte")?;
            self.advance();
            self.advance();
            let masked = match self.plain_initial()? {
                Initial::Address { name, offset, .. } => Initial::Address { name, offset, byte: Some(byte) },
                Initial::Number(Constant::Integer { bits, .. }) => {
                    Initial::Number(Constant::Integer { bits: (bits & mask) >> (8 * byte), is_signed: false })
                }
                Initial::Number(_) => return Err("a mask needs an integer".into()),
            };
            return self.expect(")").map(|()| masked);
        }
        self.plain_initial()
    }

    fn plain_initial(&mut self) -> Result<Initial> {
        let Token::Word(mut name) = self.peek() else { return self.expression(0, 0).map(Initial::Number) };
        self.advance();
        // An address in global or constant memory is the generic one.
        if name == "generic" && self.accept("(") {
            name = self.word("a variable's name")?;
            self.expect(")")?;
        }
        let offset = match self.peek() {
            Token::Symbol("+" | "-") => match self.expression(0, 0)? {
                Constant::Integer { bits, .. } => bits as i64,
                _ => return Err("an offset must be an integer".into()),
            },
            _ => 0,
        };
        Ok(Initial::Address { name: name.into(), offset, byte: None })
    }

    fn parameters(&mut self) -> Result<Vec<Variable>> {
        if !self.accept("(") || self.accept(")") {
            return Ok(Vec::new());
        }
        self.list(|parser| parser.specifiers().and_then(|it| parser.variable(&it)), ")")
    }

    fn function(&mut self, specifiers: &Specifiers) -> Result<Function> {
        let results = self.parameters()?;
        let mut function = Function {
            line: self.current().line,
            name: self.word("a function's name")?.into(),
            is_kernel: specifiers.has("entry"),
            linkage: specifiers.linkage(),
            results,
            parameters: self.parameters()?,
            most_threads: None,
            required_block: None,
            body: None,
        };
        while let Token::Word(directive) = self.peek() {
            self.advance();
            let mut numbers = Vec::new();
            while matches!(self.peek(), Token::Number(_)) || (!numbers.is_empty() && self.accept(",")) {
                numbers.push(self.small_number()?);
            }
            let block = [0, 1, 2].map(|d| numbers.get(d).copied().unwrap_or(1));
            match directive {
                ".maxntid" => {
                    function.most_threads =
                        Some(block.iter().fold(1u64, |all, &it| all.saturating_mul(it.into())))
                }
                ".reqntid" => function.required_block = Some(block),
                ".pragma" => self.skip_past(";")?,
                // These only tune NVIDIA's assembler.
                ".maxnreg" | ".minnctapersm" | ".maxnctapersm" | ".noreturn" => {}
                _ => return Err(format!("the directive '{directive}' is not supported")),
            }
        }
        if !self.accept(";") {
            self.expect("{")?;
            function.body = Some(self.statements(true)?);
        }
        Ok(function)
    }
}
