//! The reset of a device, which ends every object that it has.

use keel_core::error::Result;
use keel_core::locks::lock;
use keel_objects::memory::allocation_at;

use crate::arrays::{ARRAYS, MIPMAPS};
use crate::caller::{Caller, STREAMS};
use crate::device::Device;
use crate::events::EVENTS;
use crate::last_error;
use crate::textures::TEXTURES;

/// Also gives the device's variables their first values again.
pub fn reset(caller: Caller) -> Result {
    reset_numbered(caller, caller.current_ordinal())
}

pub fn reset_numbered(caller: Caller, ordinal: i32) -> Result {
    end_objects(caller.numbered(ordinal)?)?;
    last_error::clear();
    Ok(())
}

pub(crate) fn end_objects(device: &Device) -> Result {
    device.primary.device().ready()?;
    device.primary.reset()?;
    device.unload_all();

    let context = device.primary.context.id();
    let is_freed = |address| allocation_at(address).is_none();
    let destroyed = [
        STREAMS.remove_if(|_, stream| stream.context.id() == context),
        EVENTS.remove_if(|_, event| event.context == context),
        ARRAYS.remove_if(|_, array| is_freed(array.address)),
        MIPMAPS.remove_if(|_, levels| is_freed(levels[0].address)),
        TEXTURES.remove_if(|address, _| is_freed(address)),
    ];
    *lock(&device.destroyed_by_reset) = destroyed.into_iter().flatten().collect();
    Ok(())
}
