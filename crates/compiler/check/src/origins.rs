//! Computes each pointer's provenance alongside it: its object and its offset in that object. This takes no
//! address, so private arrays can still be promoted to registers.

use std::mem::offset_of;

use keel_abi::check::{ArraySpace, ObjectBounds};
use keel_ir::access::{GepOffset, ScaledIndex, gep_offset};
use keel_llvm::{Builder, DataLayout, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use crate::hooks;
use crate::roots::{Root, root, sources};
use crate::sites::SiteTable;

/// Every field is an `i64`.
#[derive(Clone, Copy)]
pub struct Origin {
    pub object: Value,
    /// This is zero for an array that the compiler allocates, which is aligned for any use.
    pub start: Value,
    pub offset: Value,
    pub readable: Value,
    pub writable: Value,
    pub is_watched: Value,
}

impl Origin {
    fn parts(self) -> [Value; 6] {
        [self.object, self.start, self.offset, self.readable, self.writable, self.is_watched]
    }

    fn of([object, start, offset, readable, writable, is_watched]: [Value; 6]) -> Self {
        Self { object, start, offset, readable, writable, is_watched }
    }
}

/// No block may be split while this exists, since splitting rebuilds phis.
pub struct Origins {
    function: Value,
    layout: DataLayout,
    /// The origins of arguments and constants are computed before this instruction.
    first: Value,
    known: FxHashMap<Value, Origin>,
}

impl Origins {
    pub fn new(function: Value, layout: DataLayout) -> Self {
        let first = function.entry_block().first_instruction().expect("a block is not empty");
        Self { function, layout, first, known: FxHashMap::default() }
    }

    pub fn of(&mut self, pointer: Value, site_table: &mut SiteTable) -> Origin {
        if let Some(&origin) = self.known.get(&pointer) {
            return origin;
        }
        if pointer.is_phi() {
            return self.of_phi(pointer, site_table);
        }
        let earlier: Vec<_> = sources(pointer).into_iter().map(|it| self.of(it, site_table)).collect();
        let after = if pointer.is_instruction() { pointer.next() } else { None };
        let b = &Builder::before(after.unwrap_or(self.first));
        let origin = match earlier[..] {
            [] => self.of_root(b, pointer, site_table),
            [base] if pointer.is(Opcode::LLVMGetElementPtr) => {
                let GepOffset { indices, constant } = gep_offset(pointer, self.layout);
                let distance = |ScaledIndex { index, scale }| {
                    b.mul(b.resize(index, Type::i64(), true), Value::i64(scale))
                };
                let distances = indices.into_iter().map(distance).chain([Value::i64(constant)]);
                Origin { offset: distances.fold(base.offset, |sum, it| b.add(sum, it)), ..base }
            }
            [variable] if pointer.is(Opcode::LLVMIntToPtr) => {
                let [address, start] = [pointer, sources(pointer)[0]].map(|it| b.ptrtoint(it, Type::i64()));
                Origin { offset: b.add(variable.offset, b.sub(address, start)), ..variable }
            }
            [same] => same,
            [yes, no, ..] => Origin::of(std::array::from_fn(|n| {
                b.select(pointer.operand(0), yes.parts()[n], no.parts()[n])
            })),
        };
        // The recursion may have returned here through a loop meanwhile. Both results are correct.
        *self.known.entry(pointer).or_insert(origin)
    }

    fn of_phi(&mut self, phi: Value, site_table: &mut SiteTable) -> Origin {
        let parts = [(); 6].map(|()| Builder::before(phi).phi(Type::i64()));
        self.known.insert(phi, Origin::of(parts));
        for (value, from) in phi.incoming() {
            let incoming = self.of(value, site_table).parts();
            parts.iter().zip(incoming).for_each(|(part, value)| part.add_incoming(value, from));
        }
        Origin::of(parts)
    }

    fn of_root(&self, b: &Builder, pointer: Value, site_table: &mut SiteTable) -> Origin {
        let fixed = |parts: [u64; 6]| Origin::of(parts.map(|it| Value::i64(it as i64)));
        match root(pointer, self.function, self.layout) {
            Root::Found(number) => {
                let address = b.ptrtoint(pointer, Type::i64());
                let extent = hooks::find(b, number, address);
                let field = |offset| hooks::read_fixed(b, extent, offset, Type::i64());
                let start = field(offset_of!(ObjectBounds, start));
                Origin {
                    object: b.ptrtoint(extent, Type::i64()),
                    start,
                    offset: b.sub(address, start),
                    readable: field(offset_of!(ObjectBounds, readable)),
                    writable: field(offset_of!(ObjectBounds, writable)),
                    is_watched: field(offset_of!(ObjectBounds, is_watched)),
                }
            }
            Root::Array(array) if let Some(number) = site_table.array(array.clone()) => fixed([
                number,
                0,
                0,
                array.bytes,
                array.writable_bytes(),
                (array.space == ArraySpace::Local).into(),
            ]),
            Root::Array(_) | Root::Trusted => fixed([0, 0, 1 << 62, u64::MAX, u64::MAX, 0]),
        }
    }
}
