//! `printf`. The host formats; all that matters here is which pointers stand for strings.

use keel_ir::space;
use keel_llvm::{Type, Value};

use super::call::{Call, Lowered, is_number};
use crate::emit::{Emitter, Printed, literal_text};

/// The letter of each conversion in a format that takes an argument.
fn conversions(format: &[u8]) -> Vec<u8> {
    let (mut letters, mut bytes) = (Vec::new(), format.iter());
    while bytes.any(|&byte| byte == b'%') {
        letters.extend(
            bytes.find(|byte| b"%diouxXfFeEgGaAcsp".contains(byte)).filter(|&&letter| letter != b'%'),
        );
    }
    letters
}

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    let (&format, arguments) = call.arguments.split_first()?;
    if call.name != "printf" || !format.ty().is_pointer() {
        return None;
    }
    let letters = literal_text(format).map(|text| conversions(&text));
    let item = |(index, &argument): (usize, &Value)| match argument.ty() {
        ty if ty.is_pointer() => {
            // Without the format, go by the rule that `%s` takes literals alone.
            let is_text = letters
                .as_ref()
                .map_or(ty.address_space() == space::CONSTANT, |all| all.get(index) == Some(&b's'));
            if is_text { Printed::Text(argument) } else { Printed::Number(argument) }
        }
        ty if is_number(ty) => Printed::Number(argument),
        // No conversion takes such an argument.
        _ => Printed::Number(Value::i32(0)),
    };
    let items: Vec<Printed> =
        [Printed::Text(format)].into_iter().chain(arguments.iter().enumerate().map(item)).collect();
    Some(e.sext(e.not(e.print(&items)), Type::i32()).into())
}
