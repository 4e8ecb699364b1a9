//! Spells out the table of a library that has two sets of names.

use keel_ffi::table::{Alias, Call, Constant, Enum, Parameter, Table};
use keel_libraries::twins::{Element, Row, Twins};

/// Tables refer to static text, and this program ends soon.
fn kept(text: String) -> &'static str {
    text.leak()
}

struct Spelling {
    library: &'static Twins,
    vendor: usize,
}

impl Spelling {
    fn prefix(&self) -> &'static str {
        self.library.types.prefixes[self.vendor]
    }

    /// C's name for a type that the library declares or uses.
    fn declared(&self, name: &str) -> Option<String> {
        let declares = |library: &&&Twins| {
            let types = library.types;
            types.enums.iter().any(|it| it[0].name == name) || types.aliases.iter().any(|it| it.name == name)
        };
        let types = [self.library].iter().chain(self.library.uses).find(declares)?.types;
        // In Rust, `Result` is taken.
        Some(format!("{}{}_t", types.prefixes[self.vendor], name.replace("Outcome", "Result")))
    }

    /// As an ordinary table has it. `element` is the type `T`.
    fn ty(&self, ty: &str, element: Element, is_wide: bool) -> String {
        if let Some((wrapper, rest)) = ty.split_once('<') {
            let inside =
                self.ty(rest.trim_end().strip_suffix('>').expect("it is closed").trim(), element, is_wide);
            return match wrapper.trim() {
                "In" | "Reads" => format!("In<{inside}>"),
                "Out" | "Writes" | "Gives" | "PointerTo" => format!("Out<{inside}>"),
                "ReadsEach" => format!("In<In<{inside}>>"),
                "WritesEach" => format!("In<Out<{inside}>>"),
                _ => inside,
            };
        }
        let of = |element| match element {
            Element::F16 => "struct __half",
            Element::F32 => "float",
            Element::F64 => "double",
            Element::C32 => "float2",
            _ => "double2",
        };
        match ty {
            "T" => of(element).into(),
            "R" => of(element.real()).into(),
            "Int" => if is_wide { "long" } else { "int" }.into(),
            "Stream" => ["cudaStream_t", "hipStream_t"][self.vendor].into(),
            _ => self.declared(ty).unwrap_or_else(|| ty.into()),
        }
    }

    /// Each form of the row, with the name that programs write for it.
    fn calls(&self, row: &Row, status: &'static str) -> Vec<(Call, String)> {
        let precisions = if row.precisions.is_empty() { &[("", Element::I8)] } else { row.precisions };
        let suffix = if self.vendor == 0 { row.suffix } else { "" };
        let endings = &["", "_64"][..1 + usize::from(row.has_wide_form)];
        let form = |&(letters, element): &(&str, Element), ending: &str| {
            let ty = |ty| kept(self.ty(ty, element, !ending.is_empty()));
            let stem = format!("{}{letters}{}", self.prefix(), row.name);
            let call = Call {
                area: row.area,
                name: kept(format!("{stem}{suffix}{ending}")),
                per_thread_suffix: None,
                parameters: Vec::leak(
                    row.parameters.iter().map(|it| Parameter { ty: ty(it.ty), ..*it }).collect(),
                ),
                result: row.result.map_or(status, ty),
            };
            (call, format!("{stem}{ending}"))
        };
        precisions
            .iter()
            .flat_map(|precision| endings.iter().map(move |ending| form(precision, ending)))
            .collect()
    }
}

pub fn table(library: &'static Twins, vendor: usize) -> Table {
    let spelling = Spelling { library, vendor };
    let named = |name: &str| kept(spelling.declared(name).unwrap_or_default());
    let status = named(library.status);
    let rows = library.calls.iter().flat_map(|calls| calls.rows);
    let (calls, written): (Vec<_>, Vec<_>) = rows.flat_map(|row| spelling.calls(row, status)).unzip();
    let renamed = calls.iter().zip(written).filter(|(call, written)| call.name != written);
    let alias = |it: &Alias| {
        let text =
            it.text.replace("Status", status).replace('@', spelling.prefix()).replace('$', named(it.name));
        Alias { name: named(it.name), text: kept(text), size: it.size }
    };
    let unsupported = library.calls.iter().flat_map(|calls| calls.unsupported);
    Table {
        name: library.names[vendor],
        status,
        per_thread_macro: "",
        constants: Vec::leak(
            renamed.map(|(call, written)| Constant { name: kept(written), text: call.name }).collect(),
        ),
        enums: Vec::leak(
            library
                .types
                .enums
                .iter()
                .map(|it| Enum { name: named(it[vendor].name), ..it[vendor] })
                .collect(),
        ),
        aliases: Vec::leak(library.types.aliases.iter().map(alias).collect()),
        structs: &[],
        calls: calls.leak(),
        unsupported: Vec::leak(
            unsupported.map(|name| kept(format!("{}{name}", spelling.prefix()))).collect(),
        ),
    }
}
