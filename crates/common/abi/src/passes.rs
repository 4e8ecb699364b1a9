//! The CPU target's passes, by the names that `keel compile` takes.

use serde::{Deserialize, Serialize};

macro_rules! passes {
    ($($pass:ident $name:literal $is_optional:literal $summary:literal,)*) => {
        /// In the order in which they run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Pass {
            $(#[doc = $summary] $pass,)*
        }

        impl Pass {
            pub const ALL: &[Self] = &[$(Self::$pass,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$pass => $name,)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$pass => $summary,)* }
            }

            /// Whether it is an optimisation, which can be disabled.
            pub fn is_optional(self) -> bool {
                match self { $(Self::$pass => $is_optional,)* }
            }
        }
    };
}

passes! {
    MergeGroups "merge-groups" true "Runs several narrow work-groups in the lanes of one vector",
    Bind "bind" false "Specialises the kernel for its launch",
    KeepCalls "keep-calls" true "Inlines by cost. Without it, every function is inlined",
    KeepLoops "keep-loops" true "Ignores a request to unroll a loop with a long body",
    Simplify "simplify" false "Optimises the code of one work-item",
    PrivatiseSums "privatise-sums" true "Gives each thread its own copy of a buffer that the kernel only adds integers to",
    ReorderComponents "reorder-components" true "Runs arithmetic on long vector types for a few components at a time",
    MergeStores "merge-stores" true "Merges the stores that end both sides of a branch",
    PrunePhis "prune-phis" true "Forgets a variable in the work-items that skip both its assignment and its uses",
    Unroll "unroll" true "Unrolls loops in which each work-item reads along its own row",
    CombineAtomics "combine-atomics" true "Combines the atomic updates of lanes that have the same address",
    Tabulate "tabulate" true "Computes once what depends on the local ID alone, and keeps it for later work-groups",
    StripMine "strip-mine" true "Strip-mines grid-stride loops",
    InterleavePrivate "interleave-private" true "Interleaves private arrays by lane",
    GroupAccesses "group-accesses" true "Coalesces one work-item's accesses to neighbouring elements",
    SpeculateStride "speculate-stride" true "Tests at run time for addresses that are in order",
    SpeculatePattern "speculate-pattern" true "Tests at run time for loads in a fixed pattern",
    SpeculateRuns "speculate-runs" true "Tests at run time for addresses that are consecutive in runs of lanes",
    SpeculateUniform "speculate-uniform" true "Tests at run time for loads from one address",
    ShareGathers "share-gathers" true "Calls shared functions where a kernel has many emulated gathers and scatters",
    WidenAtomics "widen-atomics" true "Updates the elements of neighbouring lanes with one compare-and-swap",
    Prefetch "prefetch" true "Prefetches in loops with large strides",
    NonTemporal "non-temporal" true "Bypasses the caches when a large launch writes whole lines",
    BatchGroups "batch-groups" true "Runs a streaming kernel's neighbouring work-groups row by row",
    BoundRows "bound-rows" true "Stops the loop over a row at the last work-item that has work",
    FreeRegions "free-regions" true "Lets the code between two barriers have its own vectorisation factor",
    Vectorise "vectorise" false "Writes the loops over work-groups and work-items",
    Optimise "optimise" false "Optimises those loops",
}

impl Pass {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|pass| pass.name() == name)
    }
}

/// The passes that run. By default all do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Passes {
    disabled: u32,
}

impl Passes {
    pub fn without(self, pass: Pass) -> Self {
        Self { disabled: self.disabled | 1 << pass as u32 }
    }

    pub fn has(self, pass: Pass) -> bool {
        self.disabled & 1 << pass as u32 == 0
    }
}
