//! Functions that a module expects of its driver.

use keel_builtins::emit::{Assertion, Emitter};
use keel_llvm::{Builder, Type, Value};

use crate::operands::Operands;
use crate::sections::Function;
use crate::table::Table;

/// DPC++ defines this function with a body that only records the failure, and relies on the driver to replace
/// it.
const ASSERT: &str = "__devicelib_assert_fail";

/// LLVM's intrinsics on integers of one type, which translators leave as imports, with their arities.
const ELEMENTWISE: [(&str, usize); 12] = [
    ("sadd.sat", 2),
    ("uadd.sat", 2),
    ("ssub.sat", 2),
    ("usub.sat", 2),
    ("smin", 2),
    ("smax", 2),
    ("umin", 2),
    ("umax", 2),
    ("ctpop", 1),
    ("bitreverse", 1),
    ("fshl", 3),
    ("fshr", 3),
];

/// Gives the function Keel's own body, if it is one that the driver must supply. Returns whether it did.
pub fn provide(table: &Table, function: Value, source: &Function) -> bool {
    let Some(id) = Operands(source.header.operands).optional(1) else { return false };
    let linkage_name = table.annotations.linkage(id).ok().flatten().map(|(name, _)| name);
    let Some(name) = linkage_name.or_else(|| table.annotations.name(id)) else { return false };
    let intrinsic = if source.code.is_empty() { name.strip_prefix("llvm.") } else { None };
    if name != ASSERT && intrinsic.is_none() || crate::esimd::provides(&name) {
        return false;
    }
    let anchor = Builder::at_end(function.append_block()).unreachable();
    let e = Emitter::before(table.module, anchor);
    let arguments = function.parameters();
    let result = function.value_type().result();
    let emitted = match intrinsic {
        Some(intrinsic) if result.is_void() => move_memory(&e, intrinsic, &arguments).map(|()| None),
        Some(intrinsic) => elementwise(&e, intrinsic, &arguments, result).map(Some),
        None => match fail_assertion(&e, &arguments) {
            Some(()) if result.is_void() => Some(None),
            _ => None,
        },
    };
    match emitted {
        Some(value) => {
            e.ret(value);
            anchor.erase();
        }
        None => keel_ir::mark_unsupported(function, &format!("needs {name}, which Keel does not support")),
    }
    function.internalize();
    true
}

fn fail_assertion(e: &Emitter, arguments: &[Value]) -> Option<()> {
    let &[expression, file, line, function] = arguments.first_chunk()?;
    let fits =
        [expression, file, function].iter().all(|text| text.ty().is_pointer()) && line.ty() == Type::i32();
    if !fits {
        return None;
    }
    e.fail_assertion(Assertion { expression, file, line, function });
    Some(())
}

fn move_memory(e: &Emitter, name: &str, arguments: &[Value]) -> Option<()> {
    let &[to, from, bytes] = arguments.first_chunk()?;
    let operation = name.split('.').next()?;
    let overloads = match operation {
        "memcpy" | "memmove" if from.ty().is_pointer() => vec![to.ty(), from.ty(), bytes.ty()],
        "memset" if from.ty() == Type::i8() => vec![to.ty(), bytes.ty()],
        _ => return None,
    };
    if !to.ty().is_pointer() || !bytes.ty().is_int() {
        return None;
    }
    e.intrinsic(&format!("llvm.{operation}"), &overloads, &[to, from, bytes, Value::bool(false)]);
    Some(())
}

fn elementwise(e: &Emitter, name: &str, arguments: &[Value], result: Type) -> Option<Value> {
    let (operation, _) = name.rsplit_once('.')?;
    let is_integer = !result.is_array() && result.element().is_int();
    let fits =
        ELEMENTWISE.contains(&(operation, arguments.len())) && arguments.iter().all(|it| it.ty() == result);
    (is_integer && fits).then(|| e.elementwise(&format!("llvm.{operation}"), arguments))
}
