//! What a module says about its IDs before it defines them: names and decorations.

use keel_spirv_binary::Instruction;
use rustc_hash::FxHashMap;
use spirv::{Decoration, FunctionParameterAttribute, LinkageType, Op};

use crate::error::{Result, invalid};
use crate::operands::{Id, Operands};

/// `HostAccessINTEL` as `SPV_INTEL_global_variable_decorations` numbered it, which DPC++ still writes.
const FIRST_HOST_ACCESS: u32 = 6147;

#[derive(Default)]
pub struct Annotations<'a> {
    names: FxHashMap<Id, Operands<'a>>,
    /// Each decoration's number, then its operands. Those that Keel does not know are never asked for.
    decorations: FxHashMap<Id, Vec<Operands<'a>>>,
    groups: FxHashMap<Id, Vec<Id>>,
}

impl<'a> Annotations<'a> {
    /// Records the instruction if it is an annotation, and returns whether it was.
    pub fn take(&mut self, instruction: Instruction<'a>) -> Result<bool> {
        let operands = Operands(instruction.operands);
        match instruction.op() {
            Some(Op::Name) => {
                self.names.insert(operands.word(0)?, operands.from(1));
            }
            Some(Op::Decorate | Op::DecorateId | Op::DecorateString) => {
                operands.word(1)?;
                self.decorations.entry(operands.word(0)?).or_default().push(operands.from(1));
            }
            Some(Op::GroupDecorate) => {
                for &target in operands.from(1).0 {
                    self.groups.entry(target).or_default().push(operands.word(0)?);
                }
            }
            Some(Op::DecorationGroup | Op::MemberName | Op::MemberDecorate | Op::MemberDecorateString) => {}
            Some(Op::GroupMemberDecorate) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn name(&self, id: Id) -> Option<String> {
        Some(self.names.get(&id)?.text(0).ok()?.0)
    }

    fn all(&self, id: Id, number: u32) -> impl Iterator<Item = Operands<'a>> {
        let owners = [id].into_iter().chain(self.groups.get(&id).into_iter().flatten().copied());
        let decorations = owners.filter_map(|owner| self.decorations.get(&owner)).flatten();
        decorations.filter(move |it| it.0[0] == number).map(|it| it.from(1))
    }

    pub fn has(&self, id: Id, decoration: Decoration) -> bool {
        self.all(id, decoration as u32).next().is_some()
    }

    /// The first operand of a decoration.
    pub fn number(&self, id: Id, decoration: Decoration) -> Option<u32> {
        self.all(id, decoration as u32).find_map(|operands| operands.optional(0))
    }

    pub fn has_attribute(&self, id: Id, attribute: FunctionParameterAttribute) -> bool {
        self.all(id, Decoration::FuncParamAttr as u32).any(|it| it.optional(0) == Some(attribute as u32))
    }

    pub fn linkage(&self, id: Id) -> Result<Option<(String, LinkageType)>> {
        let Some(operands) = self.all(id, Decoration::LinkageAttributes as u32).next() else {
            return Ok(None);
        };
        let (name, rest) = operands.text(0)?;
        let number = rest.word(0)?;
        let kind =
            LinkageType::from_u32(number).ok_or_else(|| invalid!("{name} has the linkage type {number}"))?;
        Ok(Some((name, kind)))
    }

    /// The name by which the host reads and writes a variable.
    pub fn host_name(&self, id: Id) -> Result<Option<String>> {
        let mut found =
            self.all(id, Decoration::HostAccessINTEL as u32).chain(self.all(id, FIRST_HOST_ACCESS));
        found.next().map(|operands| Ok(operands.text(1)?.0)).transpose()
    }
}
