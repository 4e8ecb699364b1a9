//! What a device can do. Front ends report these, and never ask which kind of device they have.

use keel_abi::image::ImageKind;
use keel_abi::language::{self, Capability, Version};
use keel_abi::program::{EXPLICIT_SIMD, KernelInfo, SUB_GROUP_SIZES};

#[derive(Clone, Debug)]
pub struct Capabilities {
    /// Whether programs are told that the device is a GPU.
    pub reports_gpu: bool,
    pub opencl_version: Version,
    /// The optional features of OpenCL C.
    pub features: Vec<Capability>,
    /// The extensions that change the kernel language.
    pub extensions: Vec<Capability>,
    /// The supported sub-group sizes, in ascending order.
    pub sub_group_sizes: &'static [u32],
    /// Whether it runs ESIMD kernels.
    pub runs_explicit_simd: bool,
    pub images: ImageLimits,
    pub memory: MemoryAccess,
    /// Whether the device uses the host's memory, so that a copy between the two gains nothing.
    pub is_integrated: bool,
    /// Whether local memory is separate from global memory, and faster.
    pub has_dedicated_local_memory: bool,
    /// Whether commands can be functions of the application (native kernels).
    pub runs_host_functions: bool,
    /// This is zero if the device cannot be partitioned.
    pub max_sub_devices: u32,
    /// Whether the device's code comes from the vectoriser, whose decisions a build log can explain.
    pub explains_code: bool,
}

/// The maximum pixels along each side of an image, and the maximum layers of an array.
#[derive(Clone, Copy, Debug)]
pub struct ImageLimits {
    pub size_2d: usize,
    pub size_3d: usize,
    pub layers: usize,
    pub buffer_pixels: usize,
}

/// How kernels reach each kind of memory that the application has pointers to.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess {
    pub host: Sharing,
    pub device: Sharing,
    pub shared: Sharing,
    /// The process's ordinary memory, as from `malloc`.
    pub system: Sharing,
}

/// Each level includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sharing {
    None,
    /// Kernels may use it, with atomics too, while nothing else does.
    Exclusive,
    /// The host may use it while a kernel runs.
    Concurrent,
    /// Atomics hold between the host and kernels.
    ConcurrentAtomic,
}

impl Sharing {
    /// Returns the flags for access, atomics, concurrent access and concurrent atomics, which OpenCL and Level Zero
    /// share.
    pub fn bits(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Exclusive => 0b11,
            Self::Concurrent => 0b111,
            Self::ConcurrentAtomic => 0b1111,
        }
    }
}

impl ImageLimits {
    /// An array's layers are the third dimension.
    pub fn max_size(&self, kind: ImageKind) -> [usize; 3] {
        match kind {
            ImageKind::D1 => [self.size_2d, 1, 1],
            ImageKind::D1Buffer => [self.buffer_pixels, 1, 1],
            ImageKind::D1Array => [self.size_2d, 1, self.layers],
            ImageKind::D2 | ImageKind::D2Depth => [self.size_2d, self.size_2d, 1],
            ImageKind::D2Array | ImageKind::D2ArrayDepth => [self.size_2d, self.size_2d, self.layers],
            ImageKind::D3 => [self.size_3d; 3],
        }
    }
}

/// The default is a discrete device that supports the whole kernel language.
impl Default for Capabilities {
    fn default() -> Self {
        Self {
            reports_gpu: true,
            opencl_version: language::DEVICE_VERSION,
            features: language::FEATURES.to_vec(),
            extensions: language::EXTENSIONS.to_vec(),
            sub_group_sizes: &SUB_GROUP_SIZES,
            runs_explicit_simd: false,
            images: ImageLimits { size_2d: 16384, size_3d: 2048, layers: 2048, buffer_pixels: 1 << 27 },
            memory: MemoryAccess {
                host: Sharing::Exclusive,
                device: Sharing::Exclusive,
                shared: Sharing::Exclusive,
                system: Sharing::None,
            },
            is_integrated: false,
            has_dedicated_local_memory: true,
            runs_host_functions: false,
            max_sub_devices: 0,
            explains_code: false,
        }
    }
}

impl Capabilities {
    /// Whether the device has the feature or the extension of this name.
    pub fn supports(&self, name: &str) -> bool {
        self.features.iter().chain(&self.extensions).any(|capability| capability.name == name)
    }

    /// Names something that the kernel needs and the device lacks.
    pub fn missing_for(&self, kernel: &KernelInfo) -> Option<String> {
        if let Some(feature) = kernel.features.iter().find(|feature| !self.supports(feature.name())) {
            return Some(feature.name().into());
        }
        if kernel.required_sub_group_size == Some(EXPLICIT_SIMD) {
            return (!self.runs_explicit_simd).then(|| "explicit SIMD, which only the CPU runs".into());
        }
        let size = kernel.required_sub_group_size.filter(|size| !self.sub_group_sizes.contains(size))?;
        Some(format!("sub-groups of {size}"))
    }

    /// The atomic operations on `fp16`, `fp32` or `fp64`, as the bits that OpenCL and Level Zero share.
    pub fn float_atomics(&self, float: &str) -> u32 {
        let mut bits = 0;
        for (space, shift) in [("global", 0), ("local", 16)] {
            for (operation, bit) in [("load_store", 1), ("add", 2), ("min_max", 4)] {
                // Loads and stores of the wider types are in the core language, and have no feature.
                let is_core = bit == 1 && float != "fp16" && self.supports("cl_ext_float_atomics");
                if is_core || self.supports(&format!("__opencl_c_ext_{float}_{space}_atomic_{operation}")) {
                    bits |= bit << shift;
                }
            }
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use keel_abi::program::Feature;

    use super::*;

    #[test]
    fn what_a_kernel_misses_is_named() {
        let mut device = Capabilities::default();
        let doubles = KernelInfo { features: vec![Feature::Half, Feature::Double], ..KernelInfo::default() };
        let narrow = KernelInfo { required_sub_group_size: Some(8), ..KernelInfo::default() };
        assert_eq!((device.missing_for(&doubles), device.missing_for(&narrow)), (None, None));

        device.extensions.retain(|extension| extension.name != "cl_khr_fp64");
        device.sub_group_sizes = &[32];
        assert_eq!(device.missing_for(&doubles).unwrap(), "cl_khr_fp64");
        assert_eq!(device.missing_for(&narrow).unwrap(), "sub-groups of 8");
    }
}
