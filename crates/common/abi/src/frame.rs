//! The launch frame: all that generated code knows about a launch.

/// The alignment of a thread's local memory and of its scratch memory.
pub const THREAD_MEMORY_ALIGNMENT: usize = 4096;

/// The size of a thread's local memory.
pub const LOCAL_MEMORY_BYTES: usize = 256 << 10;

/// Each work-item's stack for recursive functions that may wait for another work-item, on the CPU.
pub const WAITING_STACK_BYTES: u64 = 32 << 10;

/// The running work-group's [`GroupStatus`] lies this many bytes before a thread's local memory.
pub const GROUP_STATUS_DISTANCE: usize = 4096;

/// Generated code may read this many bytes on either side of local memory, and write back what it has read.
pub const LOCAL_MARGIN_BYTES: usize = GROUP_STATUS_DISTANCE / 2;
const _: () = assert!(size_of::<GroupStatus>() + LOCAL_MARGIN_BYTES <= GROUP_STATUS_DISTANCE);

/// Runs the work-groups `begin..end` of the frame's box, counted with dimension 0 fastest.
///
/// `local` and `scratch` belong to the calling thread and need no initialisation. The floating-point
/// mode must be the default one.
///
/// It returns early if a group is suspended: see [`GroupStatus`].
pub type Entry =
    unsafe extern "C" fn(frame: *const Frame, local: *mut u8, scratch: *mut u8, begin: u64, end: u64);

/// A box of work-groups of one size. A range with smaller groups at its edges takes up to eight.
///
/// Unused dimensions have size 1 and offset 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The argument block, laid out as [`crate::program::Argument`] says.
    pub arguments: *const u8,
    /// The block of [`crate::program::Globals`].
    pub globals: *mut u8,
    /// The fault record. It may be null unless the kernel can fault.
    pub fault: *mut FaultRecord,
    /// The `printf` buffer. It is null unless the kernel prints.
    pub print: *mut u8,
    pub work_dim: u32,
    pub is_cooperative: u32,
    pub global_offset: [u64; 3],
    pub global_size: [u64; 3],
    pub enqueued_local_size: [u64; 3],
    /// The number of work-groups in the whole range.
    pub num_groups: [u64; 3],
    /// The size of each work-group in this box.
    pub local_size: [u64; 3],
    /// The ID of the box's first group.
    pub first_group: [u64; 3],
    /// The box's extent in groups.
    pub group_count: [u64; 3],
    /// A launch that moves more bytes than this may use non-temporal stores. The caller then needs a store fence.
    pub cached_bytes: u64,
    /// The checker's hooks. The pointer is null unless the code is instrumented.
    pub checker: *mut crate::check::Hooks,
    /// Counts the work-groups' arrivals at grid-wide barriers, from zero. It is null if the launch has none.
    pub grid_arrivals: *mut u64,
    /// The calling thread's copies of the buffers that the kernel only adds to. It is null on a GPU.
    pub partial_sums: *const crate::partial_sums::PartialSums,
    /// The local memory that the launch has asked for, beyond the kernel's own.
    pub dynamic_local_bytes: u32,
    /// This and the next are for the CPU. A GPU has registers for them.
    pub compute_unit: u16,
    pub compute_units: u16,
}

/// What generated code and the driver tell each other about the running group.
///
/// A group is suspended when its work-items must wait at different places. All its state is then in its local and
/// scratch memory, and the kernel's [`crate::variant::EntryKind::Resume`] entry goes on with it, on any thread.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GroupStatus {
    /// The work-group's number within the frame's box.
    pub group: u64,
    /// The reasons for a suspension. The driver clears this before each call, and it stays zero unless the group is
    /// suspended.
    pub suspension: u32,
    /// Tells a resumed work-group whether the whole launch has stalled.
    pub launch_stall: u32,
    /// The number of passes for which warp-synchronous lanes have been held behind a loop that may end by itself.
    /// The driver sets the initial value.
    pub held_passes: u32,
}

impl GroupStatus {
    /// This and the next three are the bits of `suspension`. This one is set whenever another is.
    pub const SUSPENDED: u32 = 1;
    /// Some work-item did more than poll unchanged memory.
    pub const ADVANCED: u32 = 2;
    /// The loops that poll may end by themselves.
    pub const BUSY: u32 = 4;
    /// Some work-items could go on, but are held to stay warp-synchronous with others of their sub-group that poll.
    pub const HELD: u32 = 8;

    /// When `held_passes` reaches this, the loop is assumed to wait for the held lanes, and they are released.
    pub const MOST_HELD_PASSES: u32 = 1 << 16;

    /// This and the next are the non-zero values of `launch_stall`. No work-group advances, so held work-items must
    /// be released.
    pub const STALLED: u32 = 1;
    /// The stall has lasted so long that collectives, too, must go on without the work-items that wait for a lock.
    pub const DEADLOCKED: u32 = 2;
}

/// The first work-item that faults writes this record, and then ends as if it had returned.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FaultRecord {
    /// This is zero until a work-item claims the record by compare-and-swap.
    pub kind: u32,
    pub global_id: [u64; 3],
    pub local_id: [u64; 3],
    /// This and the remaining fields are set only by an assertion. Its strings are addresses on the device.
    pub expression: u64,
    pub file: u64,
    pub function: u64,
    pub line: u32,
}

impl FaultRecord {
    pub const TRAP: u32 = 1;
    /// A failed assertion that must end the process, as SYCL's do.
    pub const ASSERTION: u32 = 2;
    /// Calls have used up [`WAITING_STACK_BYTES`]. The IDs are not set.
    pub const STACK_OVERFLOW: u32 = 3;
}
