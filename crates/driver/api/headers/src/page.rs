//! The page in the docs that lists every call.

use keel_ffi::table::Table;

const INTRODUCTION: &str = "# Calls of HIP and CUDA

Each of these is a function that `libkeel.so` exports. One that is marked \\* is also exported with the ending `_spt` in HIP, and
`_ptds` or `_ptsz` in CUDA, for [the per-thread default stream](hip.md#the-runtime). This page is generated from the APIs' tables.
";

pub fn calls(tables: &[&Table]) -> String {
    let mut text = INTRODUCTION.to_owned();
    for table in tables {
        text += &format!("\n## {}\n\n| Area | Calls |\n|---|---|\n", table.name);
        for area in table.calls.chunk_by(|one, next| one.area == next.area) {
            let entry = |call: &keel_ffi::table::Call| {
                format!("`{}`{}", call.name, if call.per_thread_suffix.is_some() { "\\*" } else { "" })
            };
            let mut names: Vec<_> = area.iter().map(entry).collect();
            names.sort();
            text += &format!("| {} | {} |\n", area[0].area, names.join(", "));
        }
        if !table.unsupported.is_empty() {
            text += &format!(
                "| Not supported: each fails, and logs its name | `{}` |\n",
                table.unsupported.join("`, `")
            );
        }
    }
    text
}
