//! The source's types, as far as a debugger needs them to print a value.

use std::cell::RefCell;

use keel_llvm::{DebugInfoBuilder, Member, SourceType};
use rustc_hash::FxHashMap;
use spirv::NonsemanticShaderDebuginfo100Op as DebugOp;

use super::MAX_DEPTH;
use super::entries::{Entries, Entry};
use crate::operands::Id;
use crate::table::Table;

/// `DebugTypeSubrange`, which only `NonSemantic.Shader.DebugInfo.200` has.
const SUBRANGE: u32 = 201;
/// DWARF's number for each of SPIR-V's encodings. One that is unspecified shows as unsigned.
const ENCODINGS: [u32; 8] = [7, 1, 2, 4, 5, 6, 7, 8];

pub struct Context<'a> {
    pub table: &'a Table<'a>,
    pub debug_builder: &'a DebugInfoBuilder,
    pub entries: &'a Entries<'a>,
}

/// A type is `None` while it is being built, so a recursive pointer to it becomes a pointer to `void`.
#[derive(Default)]
pub struct Types(RefCell<FxHashMap<Id, Option<SourceType>>>);

impl Types {
    pub fn of(&self, context: &Context, id: Id, depth: u32) -> Option<SourceType> {
        if let Some(&known) = self.0.borrow().get(&id) {
            return known;
        }
        if depth >= MAX_DEPTH {
            return None;
        }
        let entry = context.entries.get(id)?;
        self.0.borrow_mut().insert(id, None);
        let made = self.make(context, entry, depth + 1);
        self.0.borrow_mut().insert(id, made);
        made
    }

    fn make(&self, context: &Context, entry: Entry, depth: u32) -> Option<SourceType> {
        let &Context { table, debug_builder, entries } = context;
        let inner = |index| self.of(context, entry.id(index)?, depth);
        Some(match entry.op()? {
            DebugOp::DebugTypeBasic => {
                let encoding = *ENCODINGS.get(entry.number(table, 2)? as usize)?;
                debug_builder.number(entry.text(table, 0)?, entry.constant(table, 1)?, encoding)
            }
            DebugOp::DebugTypePointer => debug_builder.pointer(inner(0).unwrap_or(SourceType::VOID)),
            DebugOp::DebugTypeQualifier | DebugOp::DebugTypeTemplate => inner(0)?,
            DebugOp::DebugTypedef | DebugOp::DebugTypeEnum => inner(1)?,
            DebugOp::DebugTypeVector => debug_builder.array(inner(0)?, entry.number(table, 1)?),
            DebugOp::DebugTypeArray => {
                let length = |&id: &Id| match entries.get(id) {
                    Some(range) if range.opcode == SUBRANGE => range.constant(table, 2),
                    _ => table.number(id).ok(),
                };
                // The translator puts each dimension's lower bound after the lengths.
                let lengths: Vec<_> =
                    entry.ids_from(1).iter().map_while(length).take_while(|&it| it > 0).collect();
                let wrap = |element, &length: &u64| debug_builder.array(element, length as u32);
                let element = inner(0)?;
                if lengths.is_empty() {
                    return None;
                }
                lengths.iter().rev().fold(element, wrap)
            }
            DebugOp::DebugTypeComposite => {
                let members =
                    entry.ids_from(9).iter().filter_map(|&id| self.member(context, entries.get(id)?, depth));
                debug_builder.record(
                    entry.text(table, 0)?,
                    entry.constant(table, 7)?,
                    &members.collect::<Vec<_>>(),
                )
            }
            _ => return None,
        })
    }

    /// A base class is a member with no name, whose own members a debugger shows in its place.
    fn member<'a>(&self, context: &Context<'a>, entry: Entry, depth: u32) -> Option<Member<'a>> {
        let table = context.table;
        let shift = usize::from(entry.is_of_opencl);
        let (name, ty, offset) = match entry.op()? {
            DebugOp::DebugTypeMember => (entry.text(table, 0)?, 1, 5 + shift),
            DebugOp::DebugTypeInheritance => ("", shift, 1 + shift),
            _ => return None,
        };
        let [offset, size] = [offset, offset + 1].map(|index| entry.constant(table, index));
        // A static member has no size.
        let size = size.filter(|&bits| bits > 0 || name.is_empty())?;
        Some(Member { name, ty: self.of(context, entry.id(ty)?, depth)?, offset: offset?, size })
    }
}
