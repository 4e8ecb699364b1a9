//! Keel's own operations: what a work-item can ask of its launch, its work-group and its sub-group.
//!
//! Each is a call to a declared function whose name starts with `keel.`. Program binaries store these names,
//! so they never change. Every target implements all of them.

use keel_llvm::{AttributePlace, Builder, Type, Value};

use crate::space;

/// Declares an enum whose members have fixed names in the portable module.
macro_rules! named {
    ($(#[$about:meta])* $enum:ident { $($(#[$doc:meta])* $member:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum { $($(#[$doc])* $member,)* }

        impl $enum {
            fn name(self) -> &'static str {
                match self { $(Self::$member => $name,)* }
            }

            fn parse(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$member),)* _ => None }
            }
        }
    };
}

named! {
    /// An `i64` that has a value in each of the three dimensions.
    Range {
        GlobalId = "global_id",
        LocalId = "local_id",
        GroupId = "group_id",
        GlobalOffset = "global_offset",
        GlobalSize = "global_size",
        LocalSize = "local_size",
        EnqueuedLocalSize = "enqueued_local_size",
        NumGroups = "num_groups",
    }
}

named! {
    /// An `i32` that does not change while a work-item runs.
    Query {
        WorkDim = "work_dim",
        LocalLinearId = "local_linear_id",
        /// The kernel's sub-group size. A work-group's last sub-group may be smaller.
        SubGroupMaxSize = "sub_group_max_size",
        SubGroupId = "sub_group_id",
        SubGroupLocalId = "sub_group_local_id",
        /// The compute unit that runs the work-group. It is below `ComputeUnits`.
        ComputeUnit = "compute_unit",
        ComputeUnits = "compute_units",
        /// The bytes that the launch has asked for at [`crate::DYNAMIC_LOCAL`].
        DynamicLocalBytes = "dynamic_local_bytes",
        /// 1 if the launch keeps all its work-groups resident together, and otherwise 0.
        IsCooperative = "is_cooperative",
    }
}

named! {
    /// A global pointer from the launch frame.
    Resource {
        Globals = "globals",
        FaultRecord = "fault_record",
        PrintBuffer = "print_buffer",
        /// Only the second stage for a CPU adds this one.
        Checker = "checker",
        /// Only the second stage adds this one, for grid barriers.
        GridArrivals = "grid_arrivals",
    }
}

named! {
    /// How a collective combines two values. `FMin` and `FMax` prefer a number to a NaN.
    Combine {
        Add = "add",
        Mul = "mul",
        SMin = "smin",
        SMax = "smax",
        UMin = "umin",
        UMax = "umax",
        And = "and",
        Or = "or",
        Xor = "xor",
        FAdd = "fadd",
        FMul = "fmul",
        FMin = "fmin",
        FMax = "fmax",
    }
}

impl Combine {
    pub fn emit(self, b: &Builder, left: Value, right: Value) -> Value {
        let call = |name| b.intrinsic(name, &[left.ty()], &[left, right]);
        match self {
            Self::Add => b.add(left, right),
            Self::Mul => b.mul(left, right),
            Self::And => b.and(left, right),
            Self::Or => b.or(left, right),
            Self::Xor => b.xor(left, right),
            Self::FAdd => b.fadd(left, right),
            Self::FMul => b.fmul(left, right),
            Self::SMin => call("llvm.smin"),
            Self::SMax => call("llvm.smax"),
            Self::UMin => call("llvm.umin"),
            Self::UMax => call("llvm.umax"),
            Self::FMin => call("llvm.minnum"),
            Self::FMax => call("llvm.maxnum"),
        }
    }

    pub fn identity(self, ty: Type) -> Value {
        let most_negative = i64::MIN >> (64 - ty.bits());
        match self {
            Self::Add | Self::Or | Self::Xor | Self::UMax | Self::FAdd => Value::zero(ty),
            Self::Mul => Value::int(ty, 1),
            Self::And | Self::UMin => Value::int(ty, -1),
            Self::SMin => Value::int(ty, !most_negative),
            Self::SMax => Value::int(ty, most_negative),
            Self::FMul => Value::float(ty, 1.0),
            Self::FMin => Value::float(ty, f64::INFINITY),
            Self::FMax => Value::float(ty, f64::NEG_INFINITY),
        }
    }
}

/// An operation among those work-items of a sub-group that reach it together: the active ones.
///
/// `T` is any scalar integer or float type but `i1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Collective {
    /// `void ()`
    Barrier,
    /// `i32 (i1)`: bit n is set if work-item n is active and passed true.
    Ballot,
    /// `T (T value, i32 from)`: the value of work-item `from` modulo the sub-group size. It is
    /// unspecified, but not poison, if that one is not active.
    Shuffle,
    /// `T (T value, i32 cluster)`: reduces over aligned clusters of `cluster` work-items, which is a constant
    /// power of two. Zero means the whole sub-group.
    Reduce(Combine),
    /// `T (T)`
    ScanInclusive(Combine),
    /// `T (T)`: the first active work-item gets the identity.
    ScanExclusive(Combine),
    /// `i32 ()`: the work-items that happen to run together. Unlike a ballot, it waits for no others. The
    /// sub-group size must be 32.
    ActiveMask,
}

named! {
    /// How a masked shuffle finds its source from its operand, which counts modulo 32. The sub-group is cut
    /// into segments of `width` lanes. A lane keeps its own value if the source would lie in a later segment,
    /// or with `Up` in an earlier one.
    ShuffleMode {
        /// The operand, modulo the width, is a lane of the same segment.
        Index = "index",
        Up = "up",
        Down = "down",
        Xor = "xor",
    }
}

/// An operation among the work-items of a sub-group that a member mask names, as in CUDA's `*_sync` functions.
///
/// The first operand is the `i32` mask. A work-item waits until every member that has not ended calls the same
/// operation with the same mask, at any place in the code. It waits for no other. The sub-group size must be 32.
/// `T` is `i32` or `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Masked {
    /// `void (mask)`: also orders all memory among the members.
    Barrier,
    /// `i32 (mask, i1)`: bit n is set if work-item n is a member and passed true.
    Ballot,
    /// `i32 (mask, i32 value, i32 operand, i32 width)`: unspecified, but not poison, if the source is no member.
    Shuffle(ShuffleMode),
    /// `i32 (mask, T)`: the members that passed the same value.
    Match,
    /// `i32 (mask, i32)`, with an integer operation other than multiplication.
    Reduce(Combine),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `i64 ()`, in a dimension below 3.
    Range(Range, usize),
    Query(Query),
    Resource(Resource),
    /// `i1 (ptr addrspace(4))`: whether a generic pointer that is not null points to local memory.
    IsLocal,
    /// `i1 (ptr addrspace(4))`: likewise, to private memory.
    IsPrivate,
    /// `void ()`: waits for the work-group's work-items that have not ended, and orders all memory among
    /// them.
    Barrier,
    /// `void ()`: the same for all work-items of the launch, none of which may have ended.
    GridBarrier,
    SubGroup(Collective),
    Masked(Masked),
    /// `void ()`: ends the work-item, from any depth of calls.
    Exit,
}

impl Op {
    /// The operation that an instruction calls, if any.
    pub fn of(instruction: Value) -> Option<Self> {
        Self::parse(&instruction.callee()?.name())
    }

    /// The operation that a function of this name stands for.
    pub fn parse(name: &str) -> Option<Self> {
        let words: Vec<&str> = name.strip_prefix("keel.")?.split('.').collect();
        Some(match words[..] {
            ["is_local"] => Self::IsLocal,
            ["is_private"] => Self::IsPrivate,
            ["barrier"] => Self::Barrier,
            ["grid_barrier"] => Self::GridBarrier,
            ["exit"] => Self::Exit,
            ["masked", ref rest @ ..] => Self::Masked(match *rest {
                ["barrier"] => Masked::Barrier,
                ["ballot"] => Masked::Ballot,
                ["shuffle", mode, "i32"] => Masked::Shuffle(ShuffleMode::parse(mode)?),
                ["match", "i32" | "i64"] => Masked::Match,
                ["reduce", how, "i32"] => Masked::Reduce(Combine::parse(how)?),
                _ => return None,
            }),
            ["sub_group", ref rest @ ..] => Self::SubGroup(match *rest {
                ["barrier"] => Collective::Barrier,
                ["ballot"] => Collective::Ballot,
                ["active_mask"] => Collective::ActiveMask,
                ["shuffle", _] => Collective::Shuffle,
                ["reduce", how, _] => Collective::Reduce(Combine::parse(how)?),
                ["scan_inclusive", how, _] => Collective::ScanInclusive(Combine::parse(how)?),
                ["scan_exclusive", how, _] => Collective::ScanExclusive(Combine::parse(how)?),
                _ => return None,
            }),
            [word] => Query::parse(word).map(Self::Query).or(Resource::parse(word).map(Self::Resource))?,
            [word, dimension] => Self::Range(Range::parse(word)?, dimension.parse().ok().filter(|&n| n < 3)?),
            _ => return None,
        })
    }

    /// Whether work-items must reach it together.
    pub fn is_convergent(self) -> bool {
        matches!(self, Self::Barrier | Self::GridBarrier | Self::SubGroup(_) | Self::Masked(_))
    }

    /// Calls the operation, and declares it first if need be.
    pub fn emit(self, builder: &Builder, arguments: &[Value]) -> Value {
        let parameters: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        let (name, result) = self.signature(&parameters);
        let (function, is_new) = builder.declare(&format!("keel.{name}"), result, &parameters);
        if is_new {
            self.describe(function);
        }
        builder.call(function, arguments)
    }

    /// Tells LLVM's optimiser what it may assume of the operation's declaration.
    pub fn describe(self, function: Value) {
        let attributes: &[&str] = match self {
            // Collectives count as touching memory, so that no pass moves, merges or drops them.
            _ if self.is_convergent() => &["convergent", "nomerge", "willreturn"],
            Self::Exit => &["noreturn"],
            _ => &["memory", "speculatable", "willreturn", "nosync"],
        };
        for name in attributes.iter().chain(&["nounwind"]) {
            function.add_attribute(AttributePlace::Function, name, 0);
        }
    }

    fn signature(self, parameters: &[Type]) -> (String, Type) {
        let masked = |name: String| (format!("masked.{name}.i{}", parameters[1].bits()), Type::i32());
        let typed = |name: String| {
            let ty = parameters[0];
            (format!("sub_group.{name}.{}{}", if ty.is_float() { 'f' } else { 'i' }, ty.bits()), ty)
        };
        match self {
            Self::Range(range, dimension) => (format!("{}.{dimension}", range.name()), Type::i64()),
            Self::Query(query) => (query.name().into(), Type::i32()),
            Self::Resource(resource) => (resource.name().into(), Type::pointer(space::GLOBAL)),
            Self::IsLocal => ("is_local".into(), Type::bool()),
            Self::IsPrivate => ("is_private".into(), Type::bool()),
            Self::Barrier => ("barrier".into(), Type::void()),
            Self::GridBarrier => ("grid_barrier".into(), Type::void()),
            Self::Exit => ("exit".into(), Type::void()),
            Self::Masked(Masked::Barrier) => ("masked.barrier".into(), Type::void()),
            Self::Masked(Masked::Ballot) => ("masked.ballot".into(), Type::i32()),
            Self::Masked(Masked::Shuffle(mode)) => masked(format!("shuffle.{}", mode.name())),
            Self::Masked(Masked::Match) => masked("match".into()),
            Self::Masked(Masked::Reduce(how)) => masked(format!("reduce.{}", how.name())),
            Self::SubGroup(Collective::ActiveMask) => ("sub_group.active_mask".into(), Type::i32()),
            Self::SubGroup(Collective::Barrier) => ("sub_group.barrier".into(), Type::void()),
            Self::SubGroup(Collective::Ballot) => ("sub_group.ballot".into(), Type::i32()),
            Self::SubGroup(Collective::Shuffle) => typed("shuffle".into()),
            Self::SubGroup(Collective::Reduce(how)) => typed(format!("reduce.{}", how.name())),
            Self::SubGroup(Collective::ScanInclusive(how)) => typed(format!("scan_inclusive.{}", how.name())),
            Self::SubGroup(Collective::ScanExclusive(how)) => typed(format!("scan_exclusive.{}", how.name())),
        }
    }
}
