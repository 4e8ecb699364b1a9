//! `printf`. The host formats; all that matters here is which pointers stand for strings, and their precisions.

use keel_abi::print::{LETTERS, MODIFIERS};
use keel_llvm::{Type, Value};

use super::call::{Call, Lowered, is_number};
use crate::emit::{Emitter, Printed, Sign, literal_text};

/// The limit of a string without a precision.
const WHOLE: i64 = i64::MAX;
/// The limit of a pointer that is not a string. It is also the precision until a full stop has been read.
const NONE: i64 = -1;

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    let (&format, arguments) = call.arguments.split_first()?;
    if call.name != "printf" || !format.ty().is_pointer() {
        return None;
    }
    let limits = match literal_text(format) {
        _ if !arguments.iter().any(|it| it.ty().is_pointer()) => Vec::new(),
        Some(text) => limits_in_literal(e, &text, arguments),
        None => limits_at_run_time(e, format, arguments),
    };
    let mut items = vec![Printed::Text { pointer: format, limit: Value::i64(WHOLE) }];
    for (index, &argument) in arguments.iter().enumerate() {
        let limit = limits.get(index).filter(|it| it.as_i64() != Some(NONE));
        items.push(match (argument.ty(), limit) {
            (ty, Some(&limit)) if ty.is_pointer() => Printed::Text { pointer: argument, limit },
            (ty, _) if ty.is_pointer() || is_number(ty) => Printed::Number(argument),
            // SPIR-V does not promote its arguments.
            (ty, _) if ty == Type::bool() => Printed::Number(e.zext(argument, Type::i32())),
            // No conversion specifier takes such an argument.
            _ => Printed::Number(Value::i32(0)),
        });
    }
    Some(e.sext(e.not(e.print(&items)), Type::i32()).into())
}

/// The `int` that a `*` takes, as an `i64`.
fn star_value(e: &Emitter, argument: Value) -> Value {
    if argument.ty().is_int() {
        e.resize(e.resize(argument, Type::i32(), true), Type::i64(), true)
    } else {
        Value::i64(0)
    }
}

fn limit_of(e: &Emitter, precision: Value) -> Value {
    e.select(e.top_bit(precision), Value::i64(WHOLE), precision)
}

/// For each argument that the format takes, the most bytes that may be read through it.
fn limits_in_literal(e: &Emitter, format: &[u8], arguments: &[Value]) -> Vec<Value> {
    let mut limits = Vec::new();
    let mut bytes = format.iter().copied().peekable();
    while bytes.any(|byte| byte == b'%') {
        let mut precision = Value::i64(NONE);
        while let Some(byte) = bytes.next_if(|it| MODIFIERS.contains(it)) {
            match (byte, precision.as_i64()) {
                (b'.', _) => precision = Value::i64(0),
                (b'0'..=b'9', Some(known @ 0..)) => {
                    precision = Value::i64(known.saturating_mul(10).saturating_add((byte - b'0').into()));
                }
                (b'*', known) => {
                    if let (Some(0), Some(&argument)) = (known, arguments.get(limits.len())) {
                        precision = star_value(e, argument);
                    }
                    limits.push(Value::i64(NONE));
                }
                _ => {}
            }
        }
        match bytes.next() {
            Some(b's') => limits.push(limit_of(e, precision)),
            Some(letter) if LETTERS.contains(&letter) => limits.push(Value::i64(NONE)),
            _ => {}
        }
    }
    limits
}

/// Emits a loop that finds the same limits for a format that is not a literal.
fn limits_at_run_time(e: &Emitter, format: Value, arguments: &[Value]) -> Vec<Value> {
    let variable = |first: i64| {
        let variable = e.variable(Type::i64(), 8);
        e.store(Value::i64(first), variable, 8);
        variable
    };
    let limits: Vec<_> = arguments.iter().map(|_| variable(NONE)).collect();
    let position = variable(0);
    let taken = variable(0);
    let precision = variable(NONE);
    let is_in_conversion = variable(0);
    let scan = |e: &Emitter| {
        let read = |variable| e.load(Type::i64(), variable, 8);
        let write_if = |condition, variable, value| {
            e.store(e.select(condition, value, read(variable)), variable, 8);
        };
        let byte = e.zext(e.load(Type::i8(), e.offset(format, read(position)), 1), Type::i64());
        let is_one_of = |set: &[u8]| {
            set.iter().fold(Value::bool(false), |any, &it| e.or(any, e.equal(byte, Value::i64(it.into()))))
        };
        let is_inside = e.is_not_zero(read(is_in_conversion));
        let meets = |set: &[u8]| e.and(is_inside, is_one_of(set));

        let so_far = read(precision);
        let is_star = meets(b"*");
        let is_string = meets(b"s");
        for (index, (&argument, &limit)) in (0..).zip(arguments.iter().zip(&limits)) {
            let is_next = e.equal(read(taken), Value::i64(index));
            if argument.ty().is_pointer() {
                write_if(e.and(is_next, is_string), limit, limit_of(e, so_far));
            } else {
                let is_precision = e.and(is_star, e.equal(so_far, Value::i64(0)));
                write_if(e.and(is_next, is_precision), precision, star_value(e, argument));
            }
        }
        // The test is unsigned, so it excludes a width's digits too.
        let can_grow = e.less(Sign::Unsigned, so_far, Value::i64(i32::MAX.into()));
        let grown = e.add(e.mul(so_far, Value::i64(10)), e.sub(byte, Value::i64(b'0'.into())));
        write_if(e.and(meets(b"0123456789"), can_grow), precision, grown);
        write_if(meets(b"."), precision, Value::i64(0));
        write_if(e.not(is_inside), precision, Value::i64(NONE));
        write_if(e.or(is_star, meets(LETTERS)), taken, e.add(read(taken), Value::i64(1)));

        let continues = e.select(is_inside, is_one_of(MODIFIERS), is_one_of(b"%"));
        e.store(e.zext(continues, Type::i64()), is_in_conversion, 8);
        e.store(e.add(read(position), Value::i64(1)), position, 8);
        e.is_not_zero(byte)
    };
    e.when(e.is_not_zero(format), |e| e.repeat_while(scan));
    limits.into_iter().map(|limit| e.load(Type::i64(), limit, 8)).collect()
}
