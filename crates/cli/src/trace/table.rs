//! The summary table, which adds up the time of each kernel, transfer and build.

use std::collections::BTreeMap;
use std::time::Duration;

use indicatif::HumanBytes;
use keel_base::findings::printable;
use keel_base::trace::{Activity, Kind, Span};
use serde_json::{Value, json};

use crate::terminal::BOLD;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Kernel,
    Library,
    Transfer,
    HostFunction,
    Build,
    Search,
    Range,
}

pub struct Row<'a> {
    section: Section,
    name: String,
    device: Option<&'a str>,
    count: u32,
    nanoseconds: u64,
    bytes: u64,
}

impl Section {
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Kernel { .. } => Self::Kernel,
            Kind::Library => Self::Library,
            Kind::Transfer { .. } => Self::Transfer,
            Kind::HostFunction => Self::HostFunction,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Kernel => "kernel",
            Self::Library => "library",
            Self::Search => "search",
            Self::Transfer => "transfer",
            Self::HostFunction => "host",
            Self::Build => "build",
            Self::Range => "range",
        }
    }
}

/// Returns the rows sorted by section, and within a section by descending time.
pub fn rows(spans: &[Span]) -> Vec<Row<'_>> {
    let mut rows = BTreeMap::new();
    for span in spans {
        let (section, device, is_cached, bytes) = match &span.activity {
            Activity::Call { .. } => continue,
            Activity::Build { is_cached, .. } => (Section::Build, None, *is_cached, 0),
            Activity::Search => (Section::Search, None, false, 0),
            Activity::Range { .. } => (Section::Range, None, false, 0),
            Activity::Command(it) => {
                let bytes = if let Kind::Transfer { bytes } = it.kind { bytes } else { 0 };
                (Section::of(it.kind), Some(&*it.device), false, bytes)
            }
        };
        let row = rows.entry((section, &span.name, device, is_cached)).or_insert_with(|| {
            let name = format!("{}{}", span.name, if is_cached { ", from the cache" } else { "" });
            Row { section, name, device, count: 0, nanoseconds: 0, bytes: 0 }
        });
        row.count += 1;
        row.nanoseconds += span.end.saturating_sub(span.start);
        row.bytes += bytes;
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| (row.section, std::cmp::Reverse(row.nanoseconds)));
    rows
}

pub fn as_json(rows: &[Row]) -> Value {
    let row = |Row { section, name, device, count, nanoseconds, bytes }: &Row| json!({"kind": section.word(), "name": name, "device": device, "count": count, "nanoseconds": nanoseconds, "bytes": bytes});
    rows.iter().map(row).collect()
}

/// Names come last, since a template's can be any length.
pub fn as_text(rows: &[Row]) -> String {
    let mut devices = rows.iter().filter_map(|row| row.device);
    let has_several = devices.next().is_some_and(|first| devices.any(|it| it != first));
    let mut text = format!("{BOLD}{:8} {:>8} {:>10} {:>10}  Name{BOLD:#}", "Kind", "Count", "Total", "Mean");
    for Row { section, name, device, count, nanoseconds, bytes } in rows {
        let total = Duration::from_nanos(*nanoseconds);
        text += &format!(
            "\n{:8} {count:8} {total:>10.2?} {:>10.2?}  {}",
            section.word(),
            total / *count,
            printable(name)
        );
        if has_several && let Some(device) = device {
            text += &format!(", on {device}");
        }
        if *bytes > 0 {
            text += &format!(", {} at {:.1} GB/s", HumanBytes(*bytes), *bytes as f64 / *nanoseconds as f64);
        }
    }
    text
}
