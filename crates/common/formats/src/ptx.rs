//! PTX that ends in the program binary which it was made from.
//!
//! The binary loads sooner than the text, and has what only Keel's driver can run. It lies in comments, after a hash of
//! the text, so that text which has been edited is read as it stands.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

const HEADING: &str = "// Keel's program binary, for the text above with the hash ";
/// The bytes of a line. A multiple of three needs no padding.
const LINE_BYTES: usize = 96;

pub fn with_binary(text: &str, binary: &[u8]) -> String {
    let lines: String =
        binary.chunks(LINE_BYTES).map(|part| format!("// {}\n", STANDARD.encode(part))).collect();
    format!("{text}{HEADING}{}\n{lines}", hash_of(text))
}

/// Line endings and a byte order mark do not count.
fn hash_of(text: &str) -> String {
    blake3::hash(text.trim_start_matches('\u{FEFF}').replace('\r', "").as_bytes()).to_string()
}

pub fn binary_in(ptx: &[u8]) -> Option<Vec<u8>> {
    let (text, rest) = str::from_utf8(ptx).ok()?.split_once(HEADING)?;
    let mut lines = rest.trim_end_matches('\0').trim_end().lines();
    lines.next().filter(|&hash| hash == hash_of(text))?;
    STANDARD.decode(lines.map(|line| line.strip_prefix("// ")).collect::<Option<String>>()?).ok()
}
