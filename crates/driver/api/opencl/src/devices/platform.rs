//! The one platform, and how a loader finds it.

use std::sync::{Arc, LazyLock};

use keel_abi::language::DEVICE_VERSION;
use keel_core::error::Result;
use keel_core::require;
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{Handle, Id, Object, publish_permanently};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{Out, OutList};
use crate::devices::capabilities::{PROFILE, VENDOR, extension_names, extensions, version_text};

pub struct Platform {
    id: Id<Self>,
}

impl Object for Platform {
    const INVALID: cl_int = CL_INVALID_PLATFORM;
    const NAME: &'static str = "platform";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        None
    }
}

pub static PLATFORM: LazyLock<Arc<Platform>> =
    LazyLock::new(|| publish_permanently(Platform { id: Id::new() }));

/// A null platform means this one.
pub fn check(platform: Handle<Platform>) -> Result {
    if platform.is_null() { Ok(()) } else { platform.get().map(drop) }
}

pub fn list(capacity: u32, platforms: Out<Handle<Platform>>, count: Out<u32>) -> Result {
    require!(
        !platforms.is_null() || !count.is_null(),
        CL_INVALID_VALUE,
        "platforms and num_platforms are both NULL"
    );
    platforms.write_list(capacity, count, &[PLATFORM.handle()])
}

pub fn info(platform: Handle<Platform>, name: cl_platform_info) -> Result<Info> {
    check(platform)?;
    Ok(match name {
        CL_PLATFORM_PROFILE => Info::text(PROFILE),
        CL_PLATFORM_VERSION => Info::text(version_text(DEVICE_VERSION)),
        CL_PLATFORM_NUMERIC_VERSION => Info::of(DEVICE_VERSION),
        CL_PLATFORM_NAME | CL_PLATFORM_VENDOR => Info::text(VENDOR),
        CL_PLATFORM_EXTENSIONS => Info::text(extension_names(None)),
        CL_PLATFORM_EXTENSIONS_WITH_VERSION => Info::list(extensions(None)),
        CL_PLATFORM_HOST_TIMER_RESOLUTION => Info::of(1u64),
        CL_PLATFORM_ICD_SUFFIX_KHR => Info::text("KEEL"),
        _ => return Err(unknown_query(name)),
    })
}

/// There is nothing to unload, since the compiler is a separate process.
pub fn unload_compiler(platform: Handle<Platform>) -> Result {
    platform.get().map(drop)
}
