//! What measurement may change about the code of a kernel that has proved hot. None of it changes a result.

use serde::{Deserialize, Serialize};

use crate::vector_factor::VectorFactor;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choices {
    /// Even a huge kernel is optimised in full.
    pub is_hot: bool,
    /// The values of some of [`Alternatives::integers`].
    pub constants: Vec<(ArgumentField, u64)>,
    /// No two of [`Alternatives::buffers`] overlap.
    pub has_distinct_buffers: bool,
    /// On the CPU, the factor in place of the cost model's choice.
    pub factor: Option<VectorFactor>,
    pub unrolls_further: bool,
    pub gpu: GpuChoices,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GpuChoices {
    /// The size of a block, for a kernel that cannot tell.
    pub block: Option<[u32; 3]>,
    /// The neighbouring work-groups along dimension 0 that a block runs, one after another.
    pub groups_per_block: Option<u32>,
    /// The most registers of a thread. The assembler then uses all of them that help.
    pub registers: Option<u32>,
    /// What the driver copies to the constant bank before each launch. The tables get equal parts of it.
    pub tables: Vec<Table>,
}

/// Memory that a kernel only reads, at addresses that are the same for a whole warp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Table {
    /// An argument that the source declares constant or `restrict`.
    Constant(ArgumentField),
    /// An argument that is constant if the buffers are distinct.
    Buffer(ArgumentField),
    /// The program's variables, of which only the constant ones are read from the copy.
    Variables,
}

/// One change to [`Choices`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adjustment {
    Factor(VectorFactor),
    Block([u32; 3]),
    GroupsPerBlock(u32),
    Registers(u32),
    UnrollFurther,
    Table(Table),
}

/// The [`Choices`] that could make a variant faster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternatives {
    /// The kernel is huge, and this code was made quickly.
    pub is_quick: bool,
    /// The most promising is the first.
    pub adjustments: Vec<Adjustment>,
    /// The integer arguments, and integer members of structures, that the kernel reads.
    pub integers: Vec<ArgumentField>,
    /// The pointer arguments, if the code could gain from knowing that their buffers are distinct.
    pub buffers: Vec<ArgumentField>,
}

/// A part of the argument block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ArgumentField {
    pub offset: u32,
    pub bytes: u32,
}

impl ArgumentField {
    /// The field must have at most eight bytes.
    pub fn read(self, block: &[u8]) -> u64 {
        let mut bytes = [0; 8];
        bytes[..self.bytes as usize].copy_from_slice(&block[self.offset as usize..][..self.bytes as usize]);
        u64::from_le_bytes(bytes)
    }
}

impl Choices {
    /// Whether these differ from those of a variant's first code in more than the effort.
    pub fn is_candidate(&self) -> bool {
        *self != Self { is_hot: self.is_hot, ..Self::default() }
    }

    /// Whether the code is wrong for some arguments.
    pub fn has_assumptions(&self) -> bool {
        !self.constants.is_empty() || self.has_distinct_buffers || !self.gpu.tables.is_empty()
    }

    /// Whether some values that the first code computes may become constants.
    pub fn makes_constants(&self) -> bool {
        !self.constants.is_empty() || self.unrolls_further
    }

    pub fn adjust(&mut self, adjustment: Adjustment) {
        match adjustment {
            Adjustment::Factor(factor) => self.factor = Some(factor),
            Adjustment::Block(size) => self.gpu.block = Some(size),
            Adjustment::GroupsPerBlock(count) => self.gpu.groups_per_block = Some(count),
            Adjustment::Registers(count) => self.gpu.registers = Some(count),
            Adjustment::UnrollFurther => self.unrolls_further = true,
            Adjustment::Table(table) => {
                self.has_distinct_buffers |= matches!(table, Table::Buffer(_));
                self.gpu.tables.push(table);
            }
        }
    }
}

impl std::fmt::Display for Choices {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let counted = |count: usize, noun: &str| {
            (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
        };
        let GpuChoices { block, groups_per_block, registers, ref tables } = self.gpu;
        let parts = [
            self.factor.map(|factor| factor.to_string()),
            counted(self.constants.len(), "constant argument"),
            self.has_distinct_buffers.then(|| "distinct buffers".into()),
            counted(tables.len(), "table").map(|tables| tables + " in constant memory"),
            block.map(|[x, y, z]| format!("blocks of {x},{y},{z}")),
            groups_per_block.map(|count| format!("{count} work-items to a thread")),
            registers.map(|count| format!("up to {count} registers")),
            self.unrolls_further.then(|| "loops unrolled further".into()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        if parts.is_empty() { f.write_str("full optimisation") } else { f.write_str(&parts.join("; ")) }
    }
}
