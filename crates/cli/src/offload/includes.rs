//! Whether a `.cu` file includes one of HIP's headers, which makes it HIP.

use std::path::Path;

/// Other headers of HIP's include one of the first.
const HIP_HEADERS: [&str; 7] =
    ["hip/", "hipblas/", "hipblas.h", "hipblaslt/", "hipfft/", "hiprand/", "hipsparse/"];

/// `text` is the output of `clang -E -dI`. The headers in the `own` folders build CUDA on HIP, and do not count.
pub fn names_hip_header(text: &[u8], own: &[&Path]) -> bool {
    let own: Vec<_> =
        own.iter().map(|folder| escaped(folder.join("").as_os_str().as_encoded_bytes())).collect();
    let mut is_own = false;
    for line in text.split(|&byte| byte == b'\n') {
        if let Some(file) = marked_file(line) {
            is_own = own.iter().any(|folder| file.starts_with(folder));
        } else if let Some([_quote, name @ ..]) = line.strip_prefix(b"#include ") {
            let is_hips = HIP_HEADERS.iter().any(|start| name.starts_with(start.as_bytes()));
            if is_hips && !is_own {
                return true;
            }
        }
    }
    false
}

/// What follows the first quotation mark of a line marker, such as `# 12 "app.cu" 2`.
fn marked_file(line: &[u8]) -> Option<&[u8]> {
    let rest = line.strip_prefix(b"# ")?;
    rest.splitn(2, |&byte| byte == b'"').nth(1)
}

/// As clang writes a path in a line marker.
fn escaped(path: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for &byte in path {
        match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => text.push(byte),
            b'"' | b'\\' | b'\t' | b'\n' => text.extend(byte.escape_ascii()),
            _ => text.extend(format!("\\{byte:03o}").bytes()),
        }
    }
    text
}
