//! Shifts by a constant that is the width or more.
//!
//! The first stage gives other shifts a GPU's result, but clang folds `1u << 32` before there is any code. It does
//! warn, so the preprocessed source is compiled again, with each such shift split into several by at most 31.

use std::collections::BTreeSet;

/// Makes clang give these warnings and no others.
pub const WARNINGS: [&str; 4] =
    ["-Wno-everything", "-Wshift-count-overflow", "-Wshift-count-negative", "-Wsystem-headers"];
/// Makes them give the places of the operator and its count in the preprocessed text.
pub const PLACES: [&str; 3] =
    ["-Xclang", "-fno-diagnostics-use-presumed-location", "-fdiagnostics-print-source-range-info"];

const TAG: &str = "-Wshift-count-";

pub fn are_reported(log: &str) -> bool {
    log.contains(TAG)
}

/// `log` has the warnings for `text`, whose file is called `name`.
pub fn rewrite(text: &[u8], name: &str, log: &str) -> Vec<u8> {
    let ends = text.iter().enumerate().filter(|&(_, &byte)| byte == b'\n').map(|(at, _)| at + 1);
    let line_starts: Vec<_> = [0].into_iter().chain(ends).collect();
    let warnings = log.lines().filter(|line| line.contains(TAG));
    let shifts: BTreeSet<_> =
        warnings.filter_map(|it| Shift::parse(it.strip_prefix(name)?, &line_starts)).collect();

    let mut rewritten = Vec::new();
    let mut copied = 0;
    // A shift inside another's count is left alone.
    for Shift { operator, end } in shifts {
        let Some((sign, count)) = text.get(operator..end).and_then(|it| it.split_at_checked(2)) else {
            continue;
        };
        // What `<<=` assigns to is no constant.
        if operator < copied || !matches!(sign, b"<<" | b">>") || count.starts_with(b"=") {
            continue;
        }
        rewritten.extend(&text[copied..operator]);
        let count = format!("unsigned({})", String::from_utf8_lossy(count));
        for done in [0, 31, 62] {
            let part = format!("({count} <= {done} ? 0 : {count} - {done} < 31 ? {count} - {done} : 31)");
            rewritten.extend([sign, part.as_bytes()].concat());
        }
        copied = end;
    }
    rewritten.extend(&text[copied..]);
    rewritten
}

/// Offsets in the text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Shift {
    operator: usize,
    /// Of its count.
    end: usize,
}

impl Shift {
    /// From a message such as `:7:12:{7:15-7:17}: warning`.
    fn parse(message: &str, line_starts: &[usize]) -> Option<Self> {
        let offset = |place: &str| {
            let mut numbers =
                place.trim_matches(':').split(':').map(|it| it.parse::<usize>().ok()?.checked_sub(1));
            Some(line_starts.get(numbers.next()??)? + numbers.next()??)
        };
        let (operator, ranges) = message.split_once('{')?;
        let (_, end) = ranges.split_once('}')?.0.split_once('-')?;
        Some(Self { operator: offset(operator)?, end: offset(end)? })
    }
}
