//! The C header of a table, and the list from which `toolkits/forwarders.c` makes its forwarders.

use keel_ffi::table::{ANONYMOUS, Alias, Call, Enum, Field, Struct, Table};

use crate::types::{declaration, named};

const NOTICE: &str = "/* Made by keel-headers from the API's table. Do not edit. */\n// clang-format off\n";

pub fn declarations(table: &Table) -> String {
    let mut text = format!("{NOTICE}#pragma once\n\n#include \"../vector_types.h\"\n");
    let sections: [String; 5] = [
        table.constants.iter().map(|it| format!("#define {} {}\n", it.name, it.text)).collect(),
        table.enums.iter().map(enumeration).collect(),
        table.aliases.iter().map(alias).collect(),
        table.structs.iter().map(|it| structure(table, it)).collect(),
        functions(table),
    ];
    for section in sections.iter().filter(|section| !section.is_empty()) {
        text += &format!("\n{section}");
    }
    text
}

fn enumeration(Enum { name, variants }: &Enum) -> String {
    let lines: String =
        variants.iter().map(|it| format!("    {} = {},\n", it.name.to_string_lossy(), it.value)).collect();
    format!("typedef enum {name} {{\n{lines}}} {name};\n")
}

fn alias(Alias { name, text, .. }: &Alias) -> String {
    let has_name = text.contains('(') || text.ends_with(']') && text.contains(name);
    format!("typedef {};\n", if has_name { text.to_string() } else { named(text, name) })
}

fn structure(table: &Table, Struct { keyword, name, fields, .. }: &Struct) -> String {
    format!("typedef {keyword} {name} {{\n{}}} {name};\n", members(table, fields, "    "))
}

fn members(table: &Table, fields: &[Field], indent: &str) -> String {
    let member = |field: &Field| match table.structs.iter().find(|it| it.name == field.ty) {
        Some(Struct { keyword, fields, .. }) if field.name == ANONYMOUS => {
            format!("{indent}{keyword} {{\n{}{indent}}};\n", members(table, fields, &indent.repeat(2)))
        }
        _ => format!("{indent}{};\n", declaration(field.ty, field.name)),
    };
    fields.iter().map(member).collect()
}

fn parameters(call: &Call, has_defaults: bool) -> String {
    let mut declared = Vec::new();
    for parameter in call.parameters {
        let plain = declaration(parameter.ty, parameter.name);
        declared.push(match parameter.default {
            Some(default) if has_defaults => format!("{plain} KEEL_DEFAULT({default})"),
            _ => plain,
        });
    }
    if declared.is_empty() { "void".into() } else { declared.join(", ") }
}

/// Whether a macro gives the call's name to a later form of it. Only programs that look it up by name reach it.
fn is_superseded(table: &Table, name: &str) -> bool {
    table.constants.iter().any(|constant| constant.name == name)
}

fn functions(table: &Table) -> String {
    let has_variants = !table.per_thread_macro.is_empty();
    let mut text = String::new();
    if table.calls.is_empty() {
        return text;
    }
    if has_variants {
        text += &format!(
            "#ifdef {}\n#define KEEL_PER_THREAD(symbol) __asm__(#symbol)\n#else\n#define KEEL_PER_THREAD(symbol)\n#endif\n\n",
            table.per_thread_macro
        );
    }
    if table.calls.iter().flat_map(|call| call.parameters).any(|parameter| parameter.ty.contains("__half")) {
        text += "struct __half;\n\n";
    }
    text += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    for area in table.calls.chunk_by(|one, next| one.area == next.area) {
        text += &format!("\n/* {} */\n", area[0].area);
        for call in area.iter().filter(|call| !is_superseded(table, call.name)) {
            let label =
                call.per_thread_suffix.map(|suffix| format!(" KEEL_PER_THREAD({}{suffix})", call.name));
            text += &format!(
                "{}({}){};\n",
                declaration(call.result, call.name),
                parameters(call, true),
                label.unwrap_or_default()
            );
        }
    }
    if !table.unsupported.is_empty() {
        text += "\n/* Keel lacks these. Each takes any arguments, and fails. */\n";
        let status = table.status;
        let declared = table.unsupported.iter().filter(|name| !is_superseded(table, name));
        text.extend(declared.map(|name| format!("{status} {name}(KEEL_ANY_ARGUMENTS);\n")));
    }
    text += "\n#ifdef __cplusplus\n}\n#endif\n";
    if has_variants {
        text += "#undef KEEL_PER_THREAD\n";
    }
    text
}

/// Those of its symbols that `libkeel.so` exports.
pub fn symbols(call: &Call) -> impl Iterator<Item = String> {
    [Some(""), call.per_thread_suffix].into_iter().flatten().map(|suffix| format!("{}{suffix}", call.name))
}

pub fn forwarders(tables: &[&Table]) -> String {
    let mut text = NOTICE.to_owned();
    text.extend(tables.iter().map(|table| format!("#include <keel/api/{}.h>\n", table.name)));
    for table in tables {
        text += &format!("\n#ifdef KEEL_FORWARDS_{}\n", table.name);
        for call in table.calls {
            if is_superseded(table, call.name) {
                text += &format!("#undef {}\n", call.name);
            }
            let result = crate::types::spelling(call.result);
            let arguments: Vec<_> = call.parameters.iter().map(|parameter| parameter.name).collect();
            let signature = format!("({}), ({})", parameters(call, false), arguments.join(", "));
            text.extend(
                symbols(call).map(|symbol| format!("KEEL_FORWARD({result}, {symbol}, {signature})\n")),
            );
        }
        for name in table.unsupported {
            if is_superseded(table, name) {
                text += &format!("#undef {name}\n");
            }
            text += &format!("KEEL_FORWARD({}, {name}, (void), ())\n", table.status);
        }
        text += "#endif\n";
    }
    text
}
