//! Level Zero's version numbers.

/// Packs a version as `ZE_MAKE_VERSION` does.
pub const fn make_version(major: u32, minor: u32) -> u32 {
    major << 16 | minor
}

/// The version of the API that Keel implements.
pub const API_VERSION: u32 = make_version(1, 10);
