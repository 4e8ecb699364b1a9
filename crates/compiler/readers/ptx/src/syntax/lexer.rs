//! From text to tokens.

use super::Constant;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// An identifier, an opcode or a directive, with all that is joined to it by full stops.
    Word(&'a str),
    Number(Constant),
    Text,
    Symbol(&'a str),
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub token: Token<'a>,
    pub text: &'a str,
    pub line: u32,
}

/// The longer ones come first.
const SYMBOLS: &str = "<< >> <= >= == != && || { } [ ] ( ) < > , ; : @ ! | & ^ ~ + - * / % ? =";

/// The last token is [`Token::End`].
pub fn tokens(source: &str) -> std::result::Result<Vec<Located<'_>>, Error> {
    let mut tokens = Vec::new();
    let mut line = 1;
    let mut rest = source;
    while !rest.is_empty() {
        let (token, length) = next(rest).map_err(|message| Error { line, message })?;
        let (text, after) = rest.split_at(length);
        tokens.extend(token.map(|token| Located { token, text, line }));
        let is_lone_return = |&(at, _): &(usize, &str)| !rest[at..].starts_with("\r\n");
        line += (text.matches('\n').count() + text.match_indices('\r').filter(is_lone_return).count()) as u32;
        rest = after;
    }
    let line = tokens.last().map_or(line, |last| last.line);
    tokens.push(Located { token: Token::End, text: "the end", line });
    Ok(tokens)
}

/// Returns the token at the start of `text`, or none for white space or a comment, and its length.
fn next(text: &str) -> Result<(Option<Token<'_>>, usize)> {
    let bytes = text.as_bytes();
    let starts_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    Ok(match bytes {
        [first, ..] if first.is_ascii_whitespace() => (None, 1),
        [b'/', b'/', ..] => (None, text.find(['\r', '\n']).unwrap_or(text.len())),
        [b'/', b'*', ..] => (None, text[2..].find("*/").ok_or("a comment has no end")? + 4),
        [b'"', ..] => (Some(Token::Text), text[1..].find('"').ok_or("a string has no end")? + 2),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let digits = &text[..number_length(bytes)];
            let number = number(digits).ok_or_else(|| format!("'{digits}' is not a number"))?;
            (Some(Token::Number(number)), digits.len())
        }
        _ if starts_word(&bytes[0]) || b"%.".contains(&bytes[0]) && bytes.get(1).is_some_and(starts_word) => {
            let length = word_length(bytes);
            (Some(Token::Word(&text[..length])), length)
        }
        _ => {
            let symbol = SYMBOLS.split(' ').find(|symbol| text.starts_with(symbol));
            let symbol = symbol
                .ok_or_else(|| format!("{:?} cannot occur here", text.chars().next().unwrap_or_default()))?;
            (Some(Token::Symbol(symbol)), symbol.len())
        }
    })
}

fn word_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match &bytes[length..] {
            [b':', b':', ..] => length += 2,
            [byte, ..] if byte.is_ascii_alphanumeric() || b"_$.".contains(byte) => length += 1,
            _ => return length,
        }
    }
}

fn number_length(bytes: &[u8]) -> usize {
    let is_decimal = !matches!(bytes, [b'0', b'x' | b'X' | b'f' | b'F' | b'd' | b'D', ..]);
    let continues = |&at: &usize| {
        let is_exponent_sign = is_decimal && b"+-".contains(&bytes[at]) && b"eE".contains(&bytes[at - 1]);
        bytes[at].is_ascii_alphanumeric() || bytes[at] == b'.' || is_exponent_sign
    };
    1 + (1..bytes.len()).take_while(continues).count()
}

fn number(text: &str) -> Option<Constant> {
    let text = text.to_ascii_lowercase();
    let exact = |prefix: &str, digits: usize| {
        text.strip_prefix(prefix)
            .filter(|it| it.len() == digits)
            .and_then(|it| u64::from_str_radix(it, 16).ok())
    };
    if let Some(bits) = exact("0f", 8) {
        return Some(Constant::Single(bits as u32));
    }
    if let Some(bits) = exact("0d", 16) {
        return Some(Constant::Double(f64::from_bits(bits)));
    }
    if !text.starts_with("0x") && text.contains(['.', 'e']) {
        return text.parse().ok().map(Constant::Double);
    }
    let digits = text.strip_suffix('u').unwrap_or(&text);
    let (radix, magnitude) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, &digits[1..]),
        _ => (10, digits),
    };
    let bits = u64::from_str_radix(magnitude, radix).ok()?;
    Some(Constant::Integer { bits, is_signed: digits == text && bits <= i64::MAX as u64 })
}
