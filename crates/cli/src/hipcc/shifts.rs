//! Shifts by a constant that is the width or more.
//!
//! The first stage gives other shifts a GPU's result, but clang folds `1u << 32` before there is any code. It
//! does warn, so the preprocessed source is compiled again, with each such `a << b` as
//! `a << ::keel::any_count() << b`. That keeps the precedence, and calls the operators of `keel/shifts.h`.

use std::collections::BTreeSet;

/// Makes clang give these warnings and no others.
pub const WARNINGS: [&str; 4] =
    ["-Wno-everything", "-Wshift-count-overflow", "-Wshift-count-negative", "-Wsystem-headers"];
/// Makes their places those in the preprocessed text.
pub const PLACES: [&str; 2] = ["-Xclang", "-fno-diagnostics-use-presumed-location"];

const TAG: &str = "-Wshift-count-";

pub fn are_reported(log: &str) -> bool {
    log.contains(TAG)
}

/// `log` has the warnings for `text`, whose file is called `name`.
pub fn rewrite(text: &[u8], name: &str, log: &str) -> Vec<u8> {
    let places: BTreeSet<_> =
        log.lines().filter(|line| line.contains(TAG)).filter_map(|it| place(it, name)).collect();
    let mut lines: Vec<_> = text.split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect();
    for Place { line, column } in places.into_iter().rev() {
        let Some(line) = lines.get_mut(line) else { continue };
        let operator = match line.get(column..) {
            // What it assigns to is no constant.
            Some([_, _, b'=', ..]) => continue,
            Some([b'<', b'<', ..]) => "<<",
            Some([b'>', b'>', ..]) => ">>",
            _ => continue,
        };
        line.splice(column..column, format!("{operator} ::keel::any_count() ").into_bytes());
    }
    lines.join(&b'\n')
}

/// Both count from zero.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    line: usize,
    column: usize,
}

fn place(message: &str, name: &str) -> Option<Place> {
    let mut numbers = message.strip_prefix(name)?.split(':').skip(1);
    let mut next = || numbers.next()?.parse::<usize>().ok()?.checked_sub(1);
    Some(Place { line: next()?, column: next()? })
}
