//! Splits an options string into words.

/// Double quotes protect spaces, and are removed. So do single quotes around a whole word or an `-I`'s
/// folder; elsewhere they are plain characters, as in `-DLETTER='a'`. A backslash escapes only a double
/// quote, a space or a backslash.
pub fn split(options: &[u8]) -> Result<Vec<Vec<u8>>, String> {
    let mut words = Vec::new();
    let mut bytes = options.iter().copied().peekable();
    loop {
        while bytes.next_if(u8::is_ascii_whitespace).is_some() {}
        if bytes.peek().is_none() {
            return Ok(words);
        }
        let mut word = Vec::new();
        let mut quote = None;
        while let Some(byte) = bytes.next_if(|byte| quote.is_some() || !byte.is_ascii_whitespace()) {
            match (byte, quote) {
                (0, _) => return Err("the options hold a NUL character".into()),
                (b'\\', None | Some(b'"')) => {
                    word.push(bytes.next_if(|next| b"\" \\".contains(next)).unwrap_or(byte))
                }
                (b'"', None) => quote = Some(byte),
                (b'\'', None) if matches!(&word[..], b"" | b"-I") => quote = Some(byte),
                _ if quote == Some(byte) => quote = None,
                _ => word.push(byte),
            }
        }
        if quote.is_some() {
            return Err(format!(
                "a quotation mark is not closed in the option '{}'",
                String::from_utf8_lossy(&word)
            ));
        }
        words.push(word);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_escapes_group_words() {
        let cases: [(&str, &[&str]); 7] = [
            (" \t-w\r\n-g ", &["-w", "-g"]),
            (r#"-I "My Kernels (größe)" -I"a b""#, &["-I", "My Kernels (größe)", "-Ia b"]),
            (r"-I 'a b' -I'c d' -I e\ f", &["-I", "a b", "-Ic d", "-I", "e f"]),
            (r#"-DTYPE="unsigned int" -DNONE="""#, &["-DTYPE=unsigned int", "-DNONE="]),
            (r#"-DTEXT=\"a\n\" "-DMORE=\"b c\"""#, &[r#"-DTEXT="a\n""#, r#"-DMORE="b c""#]),
            ("-DLETTER='a' -I /home/o'brien", &["-DLETTER='a'", "-I", "/home/o'brien"]),
            (r#"-I "" -I "a\\""#, &["-I", "", "-I", r"a\"]),
        ];
        for (options, words) in cases {
            let expected: Vec<_> = words.iter().map(|word| word.as_bytes()).collect();
            assert_eq!(split(options.as_bytes()).unwrap(), expected, "{options}");
        }
        assert_eq!(split(br#"-I "a b"#).unwrap_err(), "a quotation mark is not closed in the option 'a b'");
    }
}
