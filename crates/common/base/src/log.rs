//! The log, which is silent unless `KEEL_LOG` asks for it.

use std::fmt::Display;
use std::io::Write;

/// Writes one line to stderr, in one piece so that threads do not interleave.
pub fn line(message: impl Display) {
    if crate::settings::get().log {
        // The host may have closed stderr, which is no reason to fail its call.
        let _ = std::io::stderr().write_all(format!("keel: {message}\n").as_bytes());
    }
}
