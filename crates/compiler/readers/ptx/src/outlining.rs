//! Puts an instruction into a function of its own, which keeps its text for NVIDIA's GPUs.

use keel_builtins::emit::Emitter;
use keel_ir::denormals;
use keel_ir::native::{Effects, NativePtx};
use keel_llvm::{Builder, Type, Value};

use crate::lowering::Lowering;
use crate::registers::{Register, Registers};
use crate::syntax::{Instruction, Name, Operand};
use crate::{Result, instructions};

/// LLVM's constraint for a register of each width.
fn constraint(register: Register) -> Option<&'static str> {
    Some(match register.bits() {
        _ if matches!(register, Register::Immediate(_)) => "n",
        1 => "b",
        16 => "h",
        32 => "r",
        64 => "l",
        _ => return None,
    })
}

/// Whether every name in the instruction is a special register, or a register that an `asm` statement can take.
pub fn is_possible(l: &Lowering) -> bool {
    let can_pass = |name: &Name| match l.register(name) {
        Ok(register) => constraint(register).is_some(),
        Err(_) => name.identifier.starts_with('%'),
    };
    l.instruction.operands.iter().flat_map(Operand::names).all(can_pass)
}

/// An instruction whose registers are called `$0` and so on, as in LLVM's inline assembly.
struct Template {
    instruction: Instruction,
    outputs: Vec<Register>,
    inputs: Vec<Register>,
    /// The number of each operand with the name that it stands for.
    names: Vec<(String, String)>,
}

impl Template {
    fn of(l: &Lowering) -> Self {
        let mut outputs = Vec::new();
        let mut inputs = Vec::new();
        let mut names = Vec::new();
        let mut operands = Vec::new();
        for (index, operand) in l.instruction.operands.iter().enumerate() {
            let is_destination = index == 0 && l.instruction.destination().is_some();
            operands.push(operand.with_names(&mut |name| {
                let Ok(register) = l.register(name) else { return Operand::Name(name.clone()) };
                let identifier = format!("${}", outputs.len() + inputs.len());
                if is_destination { &mut outputs } else { &mut inputs }.push(register);
                names.push((identifier.clone(), name.identifier.replace('$', "%")));
                Operand::Name(Name { identifier, ..name.clone() })
            }));
            // The text does not name the flag, so on a GPU its operand is unused.
            if index == 0 && l.instruction.writes_carry() {
                outputs.push(l.registers.carry_out(l));
            }
        }
        if l.instruction.reads_carry() {
            inputs.push(l.registers.carry_in(l));
        }
        let instruction = Instruction { guard: None, name: l.instruction.name.clone(), operands };
        Self { instruction, outputs, inputs, names }
    }

    fn constraints(&self) -> String {
        let letter = |&register: &Register| constraint(register).expect("outlining is possible");
        let outputs = self.outputs.iter().map(|it| format!("={}", letter(it)));
        outputs.chain(self.inputs.iter().map(|it| letter(it).into())).collect::<Vec<_>>().join(",")
    }

    fn result(&self) -> Type {
        let types: Vec<_> = self.outputs.iter().map(|it| Type::int(it.bits())).collect();
        match types[..] {
            [] => Type::void(),
            [only] => only,
            _ => Type::structure(&types, false),
        }
    }

    /// Gives the registers in an error's message the names that the program wrote.
    fn restore_names(&self, message: &str) -> String {
        let restore = |part: &str| {
            let found =
                self.names.iter().find(|(number, _)| number[1..] == *part.trim_start_matches(['$', '%']));
            found.map_or_else(|| part.to_string(), |(_, name)| name.clone())
        };
        message.split('\'').map(restore).collect::<Vec<_>>().join("'")
    }
}

pub fn call(l: &Lowering, effects: Effects) -> Result {
    let template = Template::of(l);
    if template.outputs.iter().any(|it| !matches!(it, Register::Variable { .. })) {
        return Err("an input cannot be written".into());
    }
    let arguments: Vec<_> = template.inputs.iter().map(|input| input.load(l)).collect();
    let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
    let native =
        NativePtx { text: template.instruction.to_string(), constraints: template.constraints(), effects };
    // A kernel whose functions differ in their denormal modes would have to flush in software.
    let flushes =
        denormals::assumes_flushing(l.block().function()) && !instructions::keeps_denormals(l.instruction);
    let name = format!("ptx {} {} {parameters:?} {flushes}", native.text, native.constraints);
    let (function, is_new) = l.declare(&name, template.result(), &parameters);
    if is_new {
        if let Err(cause) = define(l, function, &template) {
            function.clear_body();
            function.erase();
            return Err(template.restore_names(&cause));
        }
        if instructions::is_miscompiled(l.instruction) {
            function.internalize();
        } else {
            native.attach_to(function);
        }
        if flushes {
            denormals::assume_flushing_in(function);
        }
    }
    let result = l.call(function, &arguments);
    for (index, output) in (0..).zip(&template.outputs) {
        output.store(l, if template.outputs.len() == 1 { result } else { l.extract_value(result, index) })?;
    }
    Ok(())
}

fn define(caller: &Lowering, function: Value, template: &Template) -> Result {
    let end = Builder::at_end(function.append_block()).unreachable();
    let e = Emitter::before(caller.environment.module, end);
    let mut registers = Registers::new();
    let mut outputs: Vec<_> = template.outputs.iter().map(|it| Register::variable(&e, it.bits())).collect();
    let bind = |(input, parameter): (&Register, Value)| match input {
        Register::Immediate(_) => Register::Immediate(parameter),
        _ => Register::Input(parameter),
    };
    let inputs: Vec<_> = template.inputs.iter().zip(function.parameters()).map(bind).collect();
    if template.instruction.reads_carry() {
        registers.carry_input = inputs.last().copied();
    }
    if let Some(last) = outputs.last_mut().filter(|_| template.instruction.writes_carry()) {
        *last = registers.carry_out(&e);
    }
    for (number, &register) in outputs.iter().chain(&inputs).enumerate() {
        registers.operands.insert(format!("${number}"), register);
    }
    instructions::lower(Lowering::new(&e, caller.environment, &registers, &template.instruction))?;

    let b = Builder::before(end);
    let values: Vec<_> = outputs.iter().map(|output| output.load(&b)).collect();
    b.ret(match values[..] {
        [] => None,
        [only] => Some(only),
        _ => Some(
            (0..)
                .zip(values)
                .fold(Value::poison(template.result()), |all, (index, it)| b.insert_value(all, it, index)),
        ),
    });
    end.erase();
    Ok(())
}
