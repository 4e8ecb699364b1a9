//! The structures of both APIs, with their fields' own names.
//!
//! Those with `repr(C)` have the same layout in both. Each API converts its own structure to and from the others.

#![allow(non_snake_case, reason = "the names are the APIs'")]

use keel_ffi::table::c::dim3;

pub type HostFunction = Option<extern "C" fn(usize)>;
pub type StreamCallback = Option<extern "C" fn(usize, i32, usize)>;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Uuid {
    pub bytes: [u8; 16],
}

/// What HIP's kernels may use. Each is zero or one.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LanguageFeatures {
    pub hasGlobalInt32Atomics: u32,
    pub hasGlobalFloatAtomicExch: u32,
    pub hasSharedInt32Atomics: u32,
    pub hasSharedFloatAtomicExch: u32,
    pub hasFloatAtomicAdd: u32,
    pub hasGlobalInt64Atomics: u32,
    pub hasSharedInt64Atomics: u32,
    pub hasDoubles: u32,
    pub hasWarpVote: u32,
    pub hasWarpBallot: u32,
    pub hasWarpShuffle: u32,
    pub hasFunnelShift: u32,
    pub hasThreadFenceSystem: u32,
    pub hasSyncThreadsExt: u32,
    pub hasSurfaceFuncs: u32,
    pub has3dGrid: u32,
    pub hasDynamicParallelism: u32,
}

impl LanguageFeatures {
    /// Only CUDA's kernels can launch others.
    pub const OF_KEEL: Self = Self {
        hasGlobalInt32Atomics: 1,
        hasGlobalFloatAtomicExch: 1,
        hasSharedInt32Atomics: 1,
        hasSharedFloatAtomicExch: 1,
        hasFloatAtomicAdd: 1,
        hasGlobalInt64Atomics: 1,
        hasSharedInt64Atomics: 1,
        hasDoubles: 1,
        hasWarpVote: 1,
        hasWarpBallot: 1,
        hasWarpShuffle: 1,
        hasFunnelShift: 1,
        hasThreadFenceSystem: 1,
        hasSyncThreadsExt: 1,
        hasSurfaceFuncs: 1,
        has3dGrid: 1,
        hasDynamicParallelism: 0,
    };
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub x: usize,
    pub y: usize,
    pub z: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PitchedPointer {
    pub ptr: usize,
    pub pitch: usize,
    pub xsize: usize,
    pub ysize: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ChannelFormat {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub w: i32,
    pub f: i32,
}

/// Where an array takes part, x and the width count its texels. Otherwise they count bytes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CopyParameters {
    pub srcArray: usize,
    pub srcPos: Position,
    pub srcPtr: PitchedPointer,
    pub dstArray: usize,
    pub dstPos: Position,
    pub dstPtr: PitchedPointer,
    pub extent: Extent,
    pub kind: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ArrayResource {
    pub array: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MipmapResource {
    pub mipmap: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct LinearResource {
    pub devPtr: usize,
    pub desc: ChannelFormat,
    pub sizeInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PitchedResource {
    pub devPtr: usize,
    pub desc: ChannelFormat,
    pub width: usize,
    pub height: usize,
    pub pitchInBytes: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union AnyResource {
    pub array: ArrayResource,
    pub mipmap: MipmapResource,
    pub linear: LinearResource,
    pub pitch2D: PitchedResource,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ResourceDescription {
    pub resType: i32,
    pub res: AnyResource,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HostNodeParameters {
    pub r#fn: HostFunction,
    pub userData: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Location {
    pub r#type: i32,
    pub id: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AccessDescription {
    pub location: Location,
    pub flags: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct PoolProperties {
    pub allocType: i32,
    pub handleTypes: i32,
    pub location: Location,
    pub win32SecurityAttributes: usize,
    pub reserved: [u8; 64],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct AllocationNodeParameters {
    pub poolProps: PoolProperties,
    pub accessDescs: usize,
    pub accessDescCount: usize,
    pub bytesize: usize,
    pub dptr: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UpdateResultInfo {
    pub result: i32,
    pub errorNode: usize,
    pub errorFromNode: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct InstantiateParameters {
    pub flags: u64,
    pub uploadStream: usize,
    pub errNode_out: usize,
    pub result_out: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct PeerCopyParameters {
    pub srcArray: usize,
    pub srcPos: Position,
    pub srcPtr: PitchedPointer,
    pub srcDevice: i32,
    pub dstArray: usize,
    pub dstPos: Position,
    pub dstPtr: PitchedPointer,
    pub dstDevice: i32,
    pub extent: Extent,
}

#[derive(Clone, Copy, Default)]
pub struct TextureDescription {
    pub addressMode: [i32; 3],
    pub filterMode: i32,
    pub readMode: i32,
    pub sRGB: i32,
    pub borderColor: [f32; 4],
    pub normalizedCoords: i32,
    pub maxAnisotropy: u32,
    pub mipmapFilterMode: i32,
    pub mipmapLevelBias: f32,
    pub minMipmapLevelClamp: f32,
    pub maxMipmapLevelClamp: f32,
    pub disableTrilinearOptimization: i32,
    pub seamlessCubemap: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct KernelNodeParameters {
    pub func: usize,
    pub gridDim: dim3,
    pub blockDim: dim3,
    pub sharedMemBytes: u32,
    pub kernelParams: usize,
    pub extra: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FillNodeParameters {
    pub dst: usize,
    pub pitch: usize,
    pub value: u32,
    pub elementSize: u32,
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Default)]
pub struct PointerAttributes {
    pub r#type: i32,
    pub device: i32,
    pub devicePointer: usize,
    pub hostPointer: usize,
    pub isManaged: i32,
    pub allocationFlags: u32,
}

#[derive(Clone, Copy, Default)]
pub struct FunctionAttributes {
    pub sharedSizeBytes: usize,
    pub constSizeBytes: usize,
    pub localSizeBytes: usize,
    pub maxThreadsPerBlock: i32,
    pub numRegs: i32,
    pub ptxVersion: i32,
    pub binaryVersion: i32,
    pub cacheModeCA: i32,
    pub maxDynamicSharedSizeBytes: i32,
    pub preferredShmemCarveout: i32,
    pub clusterDimMustBeSet: i32,
    pub requiredClusterWidth: i32,
    pub requiredClusterHeight: i32,
    pub requiredClusterDepth: i32,
    pub clusterSchedulingPolicyPreference: i32,
    pub nonPortableClusterSizeAllowed: i32,
    pub reserved: [i32; 16],
}

impl From<Extent> for [usize; 3] {
    fn from(Extent { width, height, depth }: Extent) -> Self {
        [width, height, depth]
    }
}

impl From<[usize; 3]> for Extent {
    fn from([width, height, depth]: [usize; 3]) -> Self {
        Self { width, height, depth }
    }
}
