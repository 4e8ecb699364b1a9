//! The second stage: which machine code the driver asks for, and what it gets.

use serde::{Deserialize, Serialize};

use crate::check::{CheckMetadata, Checks};
use crate::choices::{Alternatives, Choices};
use crate::passes::{Pass, Passes};
use crate::vector_factor::VectorFactor;

/// The symbol of a variant's [`crate::frame::Entry`] is this prefix and the kernel's name.
pub const ENTRY_PREFIX: &str = "keel.";

/// One kernel, compiled for one target under assumptions that the driver guarantees at each launch.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variant {
    pub kernel: String,
    pub target: CpuTarget,
    /// The frame's `local_size`, if the code may rely on it.
    pub local_size: Option<[u32; 3]>,
    /// The global offset is zero, every global size is below 2^31, and if `local_size` is given then
    /// it is the enqueued one too.
    pub plain_range: bool,
    /// Each thread gets enough work-groups along dimension 0 to fill vectors with them.
    pub has_many_groups: bool,
    pub known_arguments: Vec<KnownArgument>,
    /// The vectorisation factor, which is a power of two. `None` leaves the choice to the compiler.
    pub width: Option<u32>,
    pub mode: Mode,
    pub entry: EntryKind,
    pub passes: Passes,
    pub choices: Choices,
}

/// What the cost model expects of one vectorisation factor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub factor: VectorFactor,
    /// For each work-item, if every loop runs 16 times. It is infinite for a factor that is ruled out.
    pub cycles: f64,
    /// What limits the speed, or rules the factor out.
    pub bound: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EntryKind {
    /// Runs work-groups from the kernel's first instruction.
    Start,
    /// Resumes one suspended work-group. Few launches need this entry, so it is compiled separately.
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    Plain,
    Checked(Checks),
    /// The kernel as it is written: not optimised, one work-item at a time, and with its bounds checked.
    Reference,
    /// Like `Plain`, unless the kernel has debug information for its variables. They then all stay in memory, for a
    /// debugger.
    Debugged,
}

/// The bits under `mask` of a 64-bit argument, such as an image's format or a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KnownArgument {
    pub index: u32,
    pub mask: u64,
    pub bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CpuTarget {
    pub isa: Isa,
    /// Whether the target has what Ice Lake and Zen 4 added to AVX-512: bit counts, funnel shifts and byte
    /// permutations.
    pub has_bit_operations: bool,
    pub dot_products: DotProducts,
    pub tuning: Tuning,
}

/// The dot products for which the target has an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DotProducts {
    /// VNNI, in the form of the target's [`Isa`].
    pub of_bytes: bool,
    /// AVX-512 BF16.
    pub of_bfloats: bool,
    /// AMX, for both.
    pub of_tiles: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Isa {
    /// Plain x86-64.
    Sse2,
    /// x86-64-v3.
    Avx2,
    /// x86-64-v4.
    Avx512,
}

/// The processor family whose costs the compiler assumes. It affects only speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tuning {
    /// Intel's processors from Alder Lake and Sapphire Rapids on.
    Intel,
    /// Older Intel processors. Their gathers are slower than one load per lane, at least since the microcode
    /// against Downfall.
    EarlierIntel,
    /// Zen 2 to Zen 4, whose gathers and scatters are slower than one access per lane.
    Amd,
    /// Zen 5 and later, which are like `Amd` but run four 512-bit operations in a cycle.
    LaterAmd,
    /// Zen and Zen+, whose masked loads take ten times as long as whole ones.
    EarlierAmd,
}

/// Machine code for a variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// An ELF shared object without writable data.
    #[serde(with = "serde_bytes")]
    pub library: Vec<u8>,
    pub scratch: Scratch,
    /// Whether a work-item may poll memory that another one writes, and whether that may be in another work-group.
    pub polls: bool,
    pub waits_for_groups: bool,
    /// The number of neighbouring work-groups that fill a vector. It is 1 unless work-groups are merged.
    pub groups_at_once: u32,
    /// What the vectoriser chose, and then what it made of each line.
    pub remarks: Vec<Remark>,
    pub estimates: Vec<Estimate>,
    pub alternatives: Alternatives,
    /// The process then needs the operating system's permission.
    pub uses_amx: bool,
    pub sums: crate::partial_sums::Sums,
    pub check_metadata: CheckMetadata,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    /// File and line.
    pub place: Option<(String, u32)>,
    pub is_slow: bool,
    pub text: String,
    /// The optimisation that it reports, if any.
    pub pass: Option<Pass>,
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some((file, line)) = &self.place {
            write!(f, "{file}:{line}: ")?;
        }
        write!(f, "{}{}", if self.is_slow { "slow: " } else { "" }, self.text)
    }
}

/// The working memory of one thread: private arrays, and values that live across barriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scratch {
    pub fixed_bytes: u64,
    pub bytes_per_tile: u64,
    pub tiling: Tiling,
}

/// Says how a work-group's work-items are divided into tiles, which run one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tiling {
    /// Rectangles in dimensions 0 and 1.
    Grid { columns: u32, rows: u32 },
    /// Runs of consecutive local linear IDs.
    Flat { items: u32 },
}

impl Scratch {
    /// Returns the bytes that a work-group of this size needs. The arithmetic saturates.
    pub fn bytes(&self, [x, y, z]: [u64; 3]) -> u64 {
        let tiles = match self.tiling {
            Tiling::Grid { columns, rows } => x.div_ceil(columns.into()) * y.div_ceil(rows.into()) * z,
            Tiling::Flat { items } => (x * y * z).div_ceil(items.into()),
        };
        self.fixed_bytes.saturating_add(self.bytes_per_tile.saturating_mul(tiles))
    }
}

/// The multiple that the CPU prefers for work-group sizes. Programs take it for the size of a warp, so at least
/// this many neighbouring work-items run in step wherever they could exchange values through local memory.
pub const PREFERRED_MULTIPLE: u32 = 16;
