//! Finds the text of a line, whose number in debug information follows the source's `#line` directives.
//!
//! No preprocessor runs here, so a directive under `#if` may or may not apply. An ambiguous line is not quoted.

/// Nothing is quoted if the conditional directives allow more numberings than this.
const MAX_NUMBERINGS: usize = 64;

/// One way in which the compiler may have numbered the lines from some point on.
#[derive(Clone, PartialEq, Eq)]
struct Numbering {
    /// The file is `None` until a directive names one.
    file: Option<String>,
    /// The difference between a line's number and its index.
    shift: i64,
}

/// Returns the line of `source` that the compiler called `line` of `file`.
///
/// `is_own_name` says that `file` is the name of the source itself. That is also assumed if no directive names
/// `file`.
pub fn quote<'a>(source: &'a str, is_own_name: bool, file: &str, line: u32) -> Option<&'a str> {
    let mut numberings = vec![Numbering { file: None, shift: 1 }];
    let mut unnamed = Vec::new();
    let mut named = Vec::new();
    let mut is_named = false;
    let mut depth = 0u32;
    let mut lexer = Lexer::default();
    for (index, text) in (0..).zip(source.trim_start_matches('\u{feff}').split('\n').flat_map(lines_within)) {
        for numbering in numberings.iter().filter(|it| index + it.shift == i64::from(line)) {
            match &numbering.file {
                None => unnamed.push(text),
                Some(name) if is_same_file(name, file) => named.push(text),
                Some(_) => {}
            }
        }
        let Some(code) = lexer.read(text) else { continue };
        let Some(directive) = code.trim().strip_prefix('#').map(str::trim_start) else { continue };
        let word = directive.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or_default();
        let operands = match word {
            "if" | "ifdef" | "ifndef" => {
                depth += 1;
                continue;
            }
            "endif" => {
                depth = depth.saturating_sub(1);
                continue;
            }
            "line" => &directive[word.len()..],
            // This is a line marker as a preprocessor writes it: `# 12 "file" 2`.
            _ if word.starts_with(|it: char| it.is_ascii_digit()) => directive,
            _ => continue,
        };
        let (number, name) = parse_operands(operands.trim_start())?;
        is_named |= name.as_ref().is_some_and(|name| is_same_file(name, file));
        let before = std::mem::take(&mut numberings);
        let renumbered = before
            .iter()
            .map(|it| Numbering { file: name.clone().or(it.file.clone()), shift: number - index - 1 });
        for numbering in renumbered.chain(before.iter().filter(|_| depth > 0).cloned()) {
            if !numberings.contains(&numbering) {
                numberings.push(numbering);
            }
        }
        if numberings.len() > MAX_NUMBERINGS {
            return None;
        }
    }
    if is_own_name || !is_named {
        named.extend(unnamed);
    }
    // No finding is about an empty line or a directive.
    named.retain(|text| !text.trim().is_empty() && !text.trim_start().starts_with('#'));
    named.first().copied().filter(|first| named.iter().all(|it| it == first))
}

/// Clang takes a carriage return alone for a line's end too.
fn lines_within(text: &str) -> impl Iterator<Item = &str> {
    text.strip_suffix('\r').unwrap_or(text).split('\r')
}

fn is_same_file(one: &str, other: &str) -> bool {
    one.trim_start_matches("./") == other.trim_start_matches("./")
}

/// Returns a directive's line number and file name, or `None` if they come from a macro.
fn parse_operands(operands: &str) -> Option<(i64, Option<String>)> {
    let (number, rest) = operands.split_once(char::is_whitespace).unwrap_or((operands, ""));
    let number = number.parse::<u32>().ok()?.into();
    if rest.trim().is_empty() {
        return Some((number, None));
    }
    let (name, _) = rest.trim().strip_prefix('"')?.rsplit_once('"')?;
    Some((number, Some(name.replace("\\\\", "\\").replace("\\\"", "\""))))
}

/// Tracks comments and literals, inside which `#` starts no directive.
#[derive(Default)]
struct Lexer {
    /// The terminator of the comment or raw string that is open.
    awaited: Option<String>,
    /// Lines that ended in a backslash.
    continued: String,
}

impl Lexer {
    /// Returns the line without its comments and raw strings, or `None` if it continues on the next line.
    fn read(&mut self, text: &str) -> Option<String> {
        if let Some(start) = text.strip_suffix('\\') {
            self.continued.push_str(start);
            return None;
        }
        let whole = std::mem::take(&mut self.continued) + text;
        let mut rest = whole.as_str();
        let mut code = String::new();
        loop {
            if let Some(end) = &self.awaited {
                let Some((_, after)) = rest.split_once(end) else { break };
                rest = after;
                self.awaited = None;
            }
            if rest.starts_with("//") {
                break;
            } else if let Some(after) = rest.strip_prefix("/*") {
                self.awaited = Some("*/".into());
                code.push(' ');
                rest = after;
            } else if let Some((delimiter, after)) =
                rest.strip_prefix("R\"").and_then(|it| it.split_once('('))
            {
                self.awaited = Some(format!("){delimiter}\""));
                code.push_str("\"\"");
                rest = after;
            } else {
                let Some(length) = token_length(rest) else { break };
                code.push_str(&rest[..length]);
                rest = &rest[length..];
            }
        }
        Some(code)
    }
}

/// Returns the length of the literal that starts here and ends in this line, or else of one character.
fn token_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, first) = characters.next()?;
    while let ('"' | '\'', Some((position, character))) = (first, characters.next()) {
        if character == first {
            return Some(position + 1);
        } else if character == '\\' {
            characters.next();
        }
    }
    Some(first.len_utf8())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_by_the_number_that_directives_give_it() {
        for (source, file, line) in [
            ("a\r\nb\rfound", "own", 3),
            ("found\n#line 100\nb", "own", 1),
            ("a\n  #  line 100 // why\nb\nfound", "own", 101),
            ("a\n#line 1 \"x\"\nb\n#line 1 \"y\"\nfound", "y", 1),
            ("# 7 \"C:\\\\x\" 2\na\n#line 20\nfound", "C:\\x", 20),
            ("#line \\\n5\nfound", "own", 5),
            ("/*\n#line 1\n*/\nfound\nb", "own", 4),
            ("s = R\"x(\n#line 1\n)x\";\nfound\nb", "own", 4),
            ("s = \"/*\"; c = '\"';\n#line 9\nfound", "own", 9),
            ("#ifndef GUARD\n#line 1 \"x\"\nfound\n#endif", "x", 1),
            ("#if 0\n#line 50\n#endif\nfound", "own", 4),
        ] {
            assert_eq!(quote(source, file == "own", file, line), Some("found"), "{source}");
        }
    }

    #[test]
    fn an_ambiguous_line_is_not_quoted() {
        for (source, line) in [
            ("a\n#line 1\nb", 1),
            ("a\n#line 1 \"own\"\nb", 1),
            ("#if X\n#line 4\n#endif\na\nb\nc", 5),
            ("#line NUMBER\na\nb", 2),
            ("a", 2),
        ] {
            assert_eq!(quote(source, true, "own", line), None, "{source}");
        }
    }
}
