//! Has a C compiler compare the headers' layouts with those of the Rust types that the calls read and write.

use std::io::Write;
use std::process::{Command, Stdio};

use keel_ffi::table::{ANONYMOUS, Table};

use crate::types::identifier;
use crate::{TABLES, repository};

fn assertions(table: &Table) -> Vec<String> {
    let mut conditions = Vec::new();
    for enumeration in table.enums {
        conditions.push(format!("sizeof({}) == 4", enumeration.name));
    }
    // An alias without a size is an incomplete type.
    for alias in table.aliases.iter().filter(|alias| alias.size > 0) {
        conditions.push(format!("sizeof({}) == {}", alias.name, alias.size));
    }
    for structure in table.structs {
        let name = structure.name;
        conditions.push(format!(
            "sizeof({name}) == {} && _Alignof({name}) == {}",
            structure.size, structure.alignment
        ));
        for field in structure.fields.iter().filter(|field| field.name != ANONYMOUS) {
            conditions.push(format!("offsetof({name}, {}) == {}", identifier(field.name), field.offset));
        }
    }
    conditions
}

#[test]
fn c_and_rust_agree_on_every_layout() {
    let mut source = String::from("#include <stddef.h>\n");
    for table in TABLES.iter() {
        source += &format!("#include <keel/api/{}.h>\n", table.name);
        for condition in assertions(table) {
            source += &format!("_Static_assert({condition}, \"{condition}\");\n");
        }
    }
    assert!(source.lines().count() > 400);
    let mut compiler = Command::new("cc")
        .args(["-x", "c", "-std=c11", "-Wall", "-Werror", "-fsyntax-only", "-", "-I"])
        .arg(repository().join("include"))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    compiler.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    assert!(compiler.wait().unwrap().success());
}
