//! Inline PTX: the `asm` statements of a module that clang has compiled.

use keel_ir::space;
use keel_llvm::{Builder, InlineAssembly, Module, Type, Value};

use crate::lowering::Environment;
use crate::registers::{Register, Registers};
use crate::syntax::{self, Operand, Statement, StatementKind};
use crate::{Error, Result, carry, statements};

/// Replaces every `asm` statement by its code. One that cannot be lowered becomes an error, which is reported only
/// if a kernel can reach it.
pub fn lower_inline_assembly(module: &Module) -> Result {
    if module.functions().into_iter().all(|function| assembly_calls(function).is_empty()) {
        return Ok(());
    }
    carry::inline_partial_chains(module)?;
    let calls: Vec<_> = module.functions().into_iter().map(assembly_calls).collect();
    let arrives = |(_, assembly): &(Value, InlineAssembly)| {
        let mut words = assembly.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.');
        words.any(|word| word.starts_with("bar") && word.contains(".arrive"))
    };
    let has_split_barriers = calls.iter().flatten().any(arrives);
    let environment = Environment { module, has_split_barriers, function: None };
    for of_function in calls {
        // A statement may use the registers that an earlier one has declared.
        let mut registers = Registers::new();
        for (call, assembly) in of_function {
            if let Err(Error { line, message }) = lower_call(environment, &mut registers, call, &assembly) {
                let has_lines = assembly.text.trim().contains('\n');
                let place =
                    if has_lines { format!("line {line} of inline PTX") } else { "inline PTX".into() };
                keel_ir::replace_by_error(call, &format!("in {place}: {message}"));
            }
        }
    }
    Ok(())
}

fn assembly_calls(function: Value) -> Vec<(Value, InlineAssembly)> {
    let calls = function.instructions().into_iter().filter(|it| it.is_call());
    calls.filter_map(|call| Some((call, call.called_value().as_inline_assembly()?))).collect()
}

/// An operand of an `asm` statement. The outputs come first.
struct AsmOperand {
    /// The width of its register. An immediate has none.
    bits: Option<u32>,
    /// What it holds at the start.
    input: Option<Value>,
    is_output: bool,
}

fn lower_call(
    environment: Environment,
    registers: &mut Registers,
    call: Value,
    assembly: &InlineAssembly,
) -> std::result::Result<(), Error> {
    let at_start = |message| Error { line: 1, message };
    let operands = read_constraints(call, &assembly.constraints).map_err(at_start)?;
    let statements = syntax::parse(&expand(&assembly.text, &operands))?;
    let b = Builder::before(call);
    let bound: Vec<_> = operands
        .iter()
        .enumerate()
        .map(|(number, it)| bind(&b, it, is_written(&statements, number)))
        .collect();
    registers.operands = bound.iter().enumerate().map(|(number, &it)| (format!("${number}"), it)).collect();
    statements::lower(environment, registers, call, &statements)?;

    let b = Builder::before(call);
    let ty = call.ty();
    if ty.is_struct() {
        let insert = |all, (index, output): (u32, &Register)| {
            b.insert_value(all, from_bits(&b, output.load(&b), ty.member(index)), index)
        };
        call.replace_uses_with((0..ty.count() as u32).zip(&bound).fold(Value::poison(ty), insert));
    } else if !ty.is_void() {
        call.replace_uses_with(from_bits(&b, bound[0].load(&b), ty));
    }
    call.erase();
    Ok(())
}

fn read_constraints(call: Value, constraints: &str) -> Result<Vec<AsmOperand>> {
    let mut operands: Vec<AsmOperand> = Vec::new();
    let mut arguments = call.arguments().into_iter();
    for constraint in constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~')) {
        let letters = constraint.trim_start_matches(['=', '&', '%']);
        if let Some(tied) = letters.parse().ok().and_then(|number: usize| operands.get_mut(number)) {
            tied.input = arguments.next();
            let same = AsmOperand { bits: tied.bits, input: tied.input, is_output: false };
            operands.push(same);
            continue;
        }
        let is_output = constraint.starts_with('=');
        let bits = match letters.chars().next() {
            Some('b') => Some(1),
            Some('c') => Some(8),
            Some('h') => Some(16),
            Some('r' | 'f') => Some(32),
            Some('l' | 'd' | 'N') => Some(64),
            Some('q') => Some(128),
            Some('n' | 'i') if !is_output => None,
            _ => return Err(format!("the constraint \"{}\" is not supported", constraint.replace('*', ""))),
        };
        operands.push(AsmOperand { bits, input: if is_output { None } else { arguments.next() }, is_output });
    }
    Ok(operands)
}

/// Undoes LLVM's escapes, and puts immediates into the text. A register becomes `$` and its number.
fn expand(template: &str, operands: &[AsmOperand]) -> String {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('$') {
        text += before;
        let (reference, following) = match after.strip_prefix('{').and_then(|it| it.split_once('}')) {
            Some(braced) => braced,
            None if after.starts_with('$') => after.split_at(1),
            None => after.split_at(after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len())),
        };
        rest = following;
        let number = reference.split(':').next().and_then(|digits| digits.parse::<usize>().ok());
        let immediate = number
            .and_then(|it| operands.get(it))
            .filter(|it| it.bits.is_none())
            .and_then(|it| it.input?.as_i64());
        match (immediate, number) {
            (Some(constant), _) => text += &constant.to_string(),
            (None, Some(number)) => text += &format!("${number}"),
            // A label is local to its statement here, so `%=` need not be unique.
            _ if reference == ":uid" => text.push('0'),
            _ => text.push('$'),
        }
    }
    text + rest
}

fn is_written(statements: &[Statement], number: usize) -> bool {
    let identifier = format!("${number}");
    statements.iter().any(|statement| match &statement.kind {
        StatementKind::Instruction(instruction) => instruction
            .destination()
            .into_iter()
            .flat_map(Operand::names)
            .any(|it| it.identifier == identifier),
        _ => false,
    })
}

fn bind(b: &Builder, operand: &AsmOperand, is_written: bool) -> Register {
    let (bits, input) = match *operand {
        AsmOperand { bits: None, input, .. } => {
            return Register::Immediate(to_bits(b, input.unwrap_or(Value::i64(0)), None));
        }
        AsmOperand { bits: Some(bits), input, .. } => (bits, input),
    };
    if let Some(input) = input.filter(|_| !operand.is_output && !is_written) {
        let is_pointer = bits == 64 && input.ty() == Type::pointer(space::GENERIC);
        return Register::Input(if is_pointer { input } else { to_bits(b, input, Some(bits)) });
    }
    let register = Register::variable(b, bits);
    let first = input.map_or(Value::zero(Type::int(bits)), |input| to_bits(b, input, Some(bits)));
    register.store(b, first).expect("it is a variable");
    register
}

/// The integer type with the width of a scalar, a vector or a pointer.
fn integer_for(ty: Type) -> Type {
    Type::int(if ty.is_pointer() { 64 } else { ty.bits() * ty.count() as u32 })
}

fn to_bits(b: &Builder, value: Value, bits: Option<u32>) -> Value {
    let own = integer_for(value.ty());
    let integer = if value.ty().is_pointer() { b.ptrtoint(value, own) } else { b.bitcast(value, own) };
    b.resize(integer, bits.map_or(own, Type::int), false)
}

fn from_bits(b: &Builder, bits: Value, ty: Type) -> Value {
    let integer = b.resize(bits, integer_for(ty), false);
    if ty.is_pointer() { b.inttoptr(integer, ty) } else { b.bitcast(integer, ty) }
}
