//! From tokens to the statements of a function's body.

use std::collections::HashMap;

use super::constant::precedence;
use super::lexer::{Located, Token, tokens};
use super::{Constant, Declaration, Instruction, Name, Operand, Statement, StatementKind};
use crate::{Error, Result};

/// The deepest nesting of a constant expression.
const MAX_DEPTH: u32 = 200;
const WARP_SIZE: &str = "WARP_SZ";

pub fn parse(source: &str) -> std::result::Result<Vec<Statement>, Error> {
    Parser::read(source, |parser| parser.statements(false))
}

pub struct Parser<'a> {
    tokens: Vec<Located<'a>>,
    position: usize,
    /// For the latest array that was declared with each name.
    pub element_bytes: HashMap<&'a str, u64>,
}

impl<'a> Parser<'a> {
    /// An error gets the line at which `rule` has stopped.
    pub fn read<T>(
        source: &'a str,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> std::result::Result<T, Error> {
        let mut parser = Parser { tokens: tokens(source)?, position: 0, element_bytes: HashMap::new() };
        rule(&mut parser).map_err(|message| Error { line: parser.current().line, message })
    }

    /// A function's body ends at the brace that closes it, and any other list with the text.
    pub fn statements(&mut self, is_body: bool) -> Result<Vec<Statement>> {
        let (mut statements, mut depth) = (Vec::new(), 0);
        while self.peek() != Token::End {
            let line = self.current().line;
            let Some(kind) = self.statement()? else { continue };
            depth +=
                i32::from(kind == StatementKind::OpenScope) - i32::from(kind == StatementKind::CloseScope);
            if is_body && depth < 0 {
                return Ok(statements);
            }
            statements.push(Statement { line, kind });
        }
        if is_body { self.unexpected("'}'") } else { Ok(statements) }
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        let Token::Word(word) = self.peek() else { return self.unexpected(wanted) };
        self.advance();
        Ok(word)
    }

    /// A constant expression that is a size or a number of things.
    pub fn count(&mut self) -> Result<u64> {
        match self.expression(0, 0)? {
            Constant::Integer { bits, .. } if bits <= i64::MAX as u64 => Ok(bits),
            _ => Err("expected a whole number that is not negative".into()),
        }
    }

    pub fn skip_line(&mut self, line: u32) {
        while self.current().line == line && self.peek() != Token::End {
            self.advance();
        }
    }

    pub fn skip_past(&mut self, symbol: &str) -> Result {
        while self.peek() != Token::Symbol(symbol) && self.peek() != Token::End {
            self.advance();
        }
        self.expect(symbol)
    }

    pub fn current(&self) -> Located<'a> {
        self.tokens[self.position]
    }

    pub fn peek(&self) -> Token<'a> {
        self.current().token
    }

    pub fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.position + 1).map_or(Token::End, |it| it.token)
    }

    pub fn advance(&mut self) {
        self.position = (self.position + 1).min(self.tokens.len() - 1);
    }

    pub fn accept(&mut self, symbol: &str) -> bool {
        let is_there = self.peek() == Token::Symbol(symbol);
        if is_there {
            self.advance();
        }
        is_there
    }

    pub fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let Located { token, text, .. } = self.current();
        let quote = if token == Token::End { "" } else { "'" };
        Err(format!("expected {wanted}, but found {quote}{text}{quote}"))
    }

    pub fn expect(&mut self, symbol: &str) -> Result {
        if self.accept(symbol) { Ok(()) } else { self.unexpected(&format!("'{symbol}'")) }
    }

    /// A word, joined with the modifiers that follow it after white space.
    pub fn dotted_word(&mut self, wanted: &str) -> Result<String> {
        let Token::Word(first) = self.peek() else { return self.unexpected(wanted) };
        let mut word = first.to_string();
        self.advance();
        while let Token::Word(next) = self.peek()
            && next.starts_with('.')
        {
            word += next;
            self.advance();
        }
        Ok(word)
    }

    /// Returns `None` for a statement that has no effect.
    fn statement(&mut self) -> Result<Option<StatementKind>> {
        if self.accept(";") {
            return Ok(None);
        }
        if self.accept("{") {
            return Ok(Some(StatementKind::OpenScope));
        }
        if self.accept("}") {
            return Ok(Some(StatementKind::CloseScope));
        }
        match (self.peek(), self.peek_second()) {
            (Token::Word(directive), _) if directive.starts_with('.') => self.directive(),
            (Token::Word(label), Token::Symbol(":")) => {
                self.advance();
                self.advance();
                self.after_label(label)
            }
            _ => self.instruction().map(|it| Some(StatementKind::Instruction(it))),
        }
    }

    /// A label may name a directive in place of a statement.
    fn after_label(&mut self, label: &str) -> Result<Option<StatementKind>> {
        match self.peek() {
            // An indirect call's own operands say all that these do.
            Token::Word(".callprototype" | ".calltargets") => self.skip_past(";").map(|()| None),
            Token::Word(".branchtargets") => {
                self.advance();
                let targets = self.list(|parser| parser.word("a label").map(String::from), ";")?;
                Ok(Some(StatementKind::Targets(label.into(), targets)))
            }
            _ => Ok(Some(StatementKind::Label(label.into()))),
        }
    }

    fn directive(&mut self) -> Result<Option<StatementKind>> {
        let line = self.current().line;
        if self.is_at_variable() {
            return self.variables().map(|it| Some(StatementKind::Variables(it)));
        }
        let word = self.dotted_word("a directive")?;
        let parts: Vec<&str> = word.split('.').skip(1).collect();
        match parts[..] {
            ["reg", type_name] => self.registers(type_name, 1).map(Some),
            ["reg", "v2", type_name] => self.registers(type_name, 2).map(Some),
            ["reg", "v4", type_name] => self.registers(type_name, 4).map(Some),
            ["pragma"] => self.skip_past(";").map(|()| None),
            // These end with their line.
            ["loc"] => {
                let [file, first, column] =
                    [self.small_number()?, self.small_number()?, self.small_number()?];
                self.skip_line(line);
                Ok(Some(StatementKind::Place { file, line: first, column }))
            }
            ["file"] => {
                self.skip_line(line);
                Ok(None)
            }
            _ => Err(format!("the directive '{word}' is not supported here")),
        }
    }

    pub fn small_number(&mut self) -> Result<u32> {
        let Token::Number(Constant::Integer { bits, .. }) = self.peek() else {
            return self.unexpected("a number");
        };
        self.advance();
        u32::try_from(bits).map_err(|_| format!("{bits} is too large"))
    }

    fn registers(&mut self, type_name: &str, components: u32) -> Result<StatementKind> {
        let declare = |parser: &mut Self| {
            let name = parser.word("a register's name")?;
            let mut count = None;
            if parser.accept("<") {
                count = Some(parser.small_number()?);
                parser.expect(">")?;
            }
            Ok(Declaration { name: name.into(), type_name: type_name.into(), components, count })
        };
        self.list(declare, ";").map(StatementKind::Registers)
    }

    /// One or more items with commas between them, and then `end`.
    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>, end: &str) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        self.expect(end)?;
        Ok(items)
    }

    fn instruction(&mut self) -> Result<Instruction> {
        let guard = if self.accept("@") { Some(self.scalar()?) } else { None };
        let name = self.dotted_word("an instruction")?;
        let operand = if name.starts_with("call") { Self::operand_of_call } else { Self::operand };
        let operands = if self.accept(";") { Vec::new() } else { self.list(operand, ";")? };
        Ok(Instruction { guard, name, operands })
    }

    fn operand_of_call(&mut self) -> Result<Operand> {
        if !self.accept("(") {
            return self.scalar();
        }
        Ok(Operand::List(if self.accept(")") { Vec::new() } else { self.list(Self::scalar, ")")? }))
    }

    fn operand(&mut self) -> Result<Operand> {
        if self.accept("{") {
            return self.list(Self::scalar, "}").map(Operand::Vector);
        }
        if self.accept("[") {
            return self.address();
        }
        let first = self.scalar()?;
        if let Operand::Name(name) = &first
            && let Some(&size) = self.element_bytes.get(&*name.identifier)
            && self.accept("[")
        {
            let bytes = self.count()?.wrapping_mul(size);
            self.expect("]")?;
            return Ok(Operand::Address(vec![first, Operand::Constant(Constant::signed(bytes as i64))]));
        }
        // A variable's address may have an offset, with no brackets around them.
        if matches!(first, Operand::Name(_)) && self.accept("+") {
            return Ok(Operand::Address(vec![first, self.scalar()?]));
        }
        if self.accept("|") { Ok(Operand::Pair(Box::new([first, self.scalar()?]))) } else { Ok(first) }
    }

    fn address(&mut self) -> Result<Operand> {
        let mut terms = vec![self.scalar()?];
        while self.accept("+") || self.peek() == Token::Symbol("-") {
            terms.push(self.scalar()?);
        }
        self.expect("]")?;
        Ok(Operand::Address(terms))
    }

    /// A name, a constant expression or the sink.
    fn scalar(&mut self) -> Result<Operand> {
        let is_name = |token| matches!(token, Token::Word(word) if word != WARP_SIZE);
        let precedes_name = is_name(self.peek_second());
        let is_inverted = precedes_name && self.accept("!");
        let is_negated = precedes_name && !is_inverted && self.accept("-");
        let word = match self.peek() {
            Token::Word(word) if is_name(self.peek()) => word,
            _ => return self.expression(0, 0).map(Operand::Constant),
        };
        self.advance();
        if word == "_" {
            return Ok(Operand::Sink);
        }
        let (identifier, selector) =
            word.split_once('.').map_or((word, None), |(name, rest)| (name, Some(rest.into())));
        Ok(Operand::Name(Name { identifier: identifier.into(), selector, is_inverted, is_negated }))
    }

    /// Precedence climbing over the operators that bind at least as tightly as `least`.
    pub fn expression(&mut self, least: usize, depth: u32) -> Result<Constant> {
        let mut value = self.factor(depth)?;
        while let Token::Symbol(operator) = self.peek()
            && let Some(level) = precedence(operator).filter(|&level| level >= least)
        {
            self.advance();
            value = value.binary(operator, self.expression(level + 1, depth + 1)?)?;
        }
        if least == 0 && self.accept("?") {
            let if_true = self.expression(0, depth + 1)?;
            self.expect(":")?;
            let if_false = self.expression(0, depth + 1)?;
            value = if value.as_f64() == 0.0 { if_false } else { if_true };
        }
        Ok(value)
    }

    fn factor(&mut self, depth: u32) -> Result<Constant> {
        if depth > MAX_DEPTH {
            return Err(format!("an expression is nested more than {MAX_DEPTH} deep"));
        }
        let token = self.peek();
        if !matches!(
            token,
            Token::Number(_) | Token::Word(WARP_SIZE) | Token::Symbol("(" | "+" | "-" | "!" | "~")
        ) {
            return self.unexpected("an operand");
        }
        self.advance();
        match (token, self.peek()) {
            (Token::Number(number), _) => Ok(number),
            (Token::Symbol("("), Token::Word(cast @ (".s64" | ".u64"))) => {
                self.advance();
                self.expect(")")?;
                match self.factor(depth + 1)? {
                    Constant::Integer { bits, .. } => {
                        Ok(Constant::Integer { bits, is_signed: cast == ".s64" })
                    }
                    _ => Err("a cast needs an integer".into()),
                }
            }
            (Token::Symbol("("), _) => {
                let value = self.expression(0, depth + 1)?;
                self.expect(")").map(|()| value)
            }
            (Token::Symbol(operator), _) => self.factor(depth + 1)?.unary(operator),
            _ => Ok(Constant::signed(32)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(source: &str) -> String {
        match &parse(source).unwrap()[..] {
            [Statement { kind: StatementKind::Instruction(instruction), .. }] => instruction.to_string(),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn operands_and_constants_have_their_values() {
        assert_eq!(
            text_of("ld .global.L1::no_allocate.v2.u32 {a,_},[p-4*2];"),
            "ld.global.L1::no_allocate.v2.u32 {a, _}, [p+-8];"
        );
        assert_eq!(
            text_of("lop3.b32 d|p, !a, -b.h1, (0xF0 & 0xCC) | 0b1010 << 1;"),
            "lop3.b32 d|p, !a, -b.h1, 212;"
        );
        assert_eq!(text_of("x 010, 1 < 2 ? WARP_SZ : 0, -1U >> 63, -1 >> 63; // no more"), "x 8, 32, 1, -1;");
        assert_eq!(text_of("x -0f3F800000, 1.5e+1 /* 15 */ * 2;"), "x 0fBF800000, 0d403E000000000000;");
    }

    #[test]
    fn an_error_has_its_line() {
        let error = parse("mov.u32 a, b;\r\n/* two\nlines */ add.u32 a, ;").unwrap_err();
        assert_eq!((error.line, &*error.message), (3, "expected an operand, but found ';'"));
        assert_eq!(parse("// one\r// two\r\nadd.u32 a, ;").unwrap_err().line, 3);
        assert!(parse(&format!("x {}1;", "(".repeat(100_000))).unwrap_err().message.contains("nested"));
    }
}
