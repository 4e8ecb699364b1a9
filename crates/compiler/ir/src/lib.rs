//! The portable module: LLVM IR with spir64's address spaces and Keel's own operations.

pub mod ops;

/// The address spaces of the portable module, which are those of spir64.
pub mod space {
    pub const PRIVATE: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const CONSTANT: u32 = 2;
    pub const LOCAL: u32 = 3;
    pub const GENERIC: u32 = 4;
}
