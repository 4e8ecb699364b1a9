//! What front ends are told about a device.

use keel_abi::program::KernelInfo;

use crate::device::capabilities::Capabilities;

/// Identifies an address space. Devices of one space share their memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space(pub u32);

impl Space {
    pub const HOST: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
pub struct Properties {
    pub name: String,
    pub space: Space,
    pub uuid: [u8; 16],
    /// Libraries choose their tuning by the vendor.
    pub vendor: &'static str,
    pub vendor_id: u32,
    pub capabilities: Capabilities,
    pub compute_units: u32,
    pub clock_mhz: u32,
    /// The size of the vectors that one work-item has to itself, or that several share on a CPU.
    pub vector_bytes: u32,
    /// The number of work-items that the hardware runs in lockstep, if it does.
    pub warp: Option<u32>,
    pub max_group_items: u32,
    /// What OpenCL reports as a kernel's limit, if less. Programs take the most that they are offered.
    pub advised_group_items: Option<u32>,
    pub max_group_size: [u32; 3],
    /// The most work-items and work-groups that one compute unit holds at once.
    pub resident_items: u32,
    pub resident_groups: u32,
    pub memory_bytes: u64,
    /// On a CPU, this is a nominal value.
    pub memory_clock_mhz: u32,
    /// On a CPU, this is the width of one channel.
    pub memory_bus_bits: u32,
    pub max_allocation_bytes: u64,
    pub cache_bytes: u64,
    pub cache_line_bytes: u32,
    /// The local memory that one work-group may have.
    pub local_memory_bytes: u64,
    pub local_memory_bytes_per_unit: u64,
    pub corrects_errors: bool,
    pub pci_address: Option<PciAddress>,
    pub nvidia: Option<NvidiaProperties>,
    /// The architecture that DPC++ is told, if the device poses as one of Intel's GPUs.
    pub intel_ip_version: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct PciAddress {
    pub domain: u32,
    pub bus: u32,
    pub device: u32,
}

/// What programs ask of any device that gives NVIDIA as its vendor.
#[derive(Clone, Copy, Debug)]
pub struct NvidiaProperties {
    /// The major and the minor number.
    pub compute_capability: [u32; 2],
    pub registers_per_block: u32,
    pub copy_engines: u32,
    /// Whether a display's watchdog ends long-running kernels.
    pub has_time_limit: bool,
    pub is_integrated: bool,
}

impl Properties {
    /// Applies `KEEL_AS_INTEL_GPU`. DPC++ offers ESIMD and `joint_matrix` only on a GPU of Intel's that it knows.
    pub fn as_presented(mut self) -> Self {
        /// Version 12.60.7, Ponte Vecchio, has double precision and every form of access and of matrix.
        const PONTE_VECCHIO: u32 = 12 << 22 | 60 << 14 | 7;
        if keel_base::settings::get().as_intel_gpu {
            self.name = format!("Keel on {}", self.name);
            (self.vendor, self.vendor_id) = ("Intel(R) Corporation", 0x8086);
            self.capabilities.reports_gpu = true;
            self.intel_ip_version = Some(PONTE_VECCHIO);
        }
        self
    }

    /// Whether the device's memory is separate from the host's, so that only the device can allocate or copy it.
    pub fn has_own_memory(&self) -> bool {
        self.space != Space::HOST
    }

    /// A work-group whose first dimension is a multiple of this leaves no lane idle.
    pub fn preferred_group_multiple(&self) -> usize {
        self.warp.unwrap_or(keel_abi::variant::PREFERRED_MULTIPLE) as usize
    }

    pub fn sub_group_size(&self, kernel: &KernelInfo) -> u32 {
        kernel.required_sub_group_size.or(self.warp).unwrap_or(kernel.sub_group_size)
    }
}
