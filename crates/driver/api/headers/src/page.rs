//! The page in the docs that lists every call.

use keel_ffi::table::Table;

const INTRODUCTION: &str = "# Calls of HIP and CUDA

Each of these is a function that `libkeel.so` exports. One that is marked \\* is also exported with the ending `_spt` in HIP, and
`_ptds` or `_ptsz` in CUDA, for [the per-thread default stream](hip.md#the-runtime). This page is generated from the APIs' tables.

Each call of [a library](libraries.md) also has HIP's name, with `hip` for `cu` and no `_v2`. Those of BLAS that take sizes also
have the ending `_64`, for sizes of 64 bits, except for the factorisations, `tpttr` and `trttp`.
";

pub fn calls(tables: &[&Table]) -> String {
    let mut text = INTRODUCTION.to_owned();
    let is_listed = |table: &&&Table| {
        !table.calls.is_empty() && !keel_libraries::ALL.iter().any(|it| it.names[1] == table.name)
    };
    for table in tables.iter().filter(is_listed) {
        text += &format!("\n## {}\n\n| Area | Calls |\n|---|---|\n", table.name);
        for area in table.calls.chunk_by(|one, next| one.area == next.area) {
            let entry = |call: &keel_ffi::table::Call| {
                format!("`{}`{}", call.name, if call.per_thread_suffix.is_some() { "\\*" } else { "" })
            };
            let mut names: Vec<_> =
                area.iter().filter(|call| !call.name.ends_with("_64")).map(entry).collect();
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
