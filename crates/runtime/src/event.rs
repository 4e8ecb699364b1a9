//! Events, through which a caller waits for a launch.

use std::fmt;
use std::time::Duration;

use crate::driver::{Driver, Owned};
use crate::error::Result;

const START: u32 = 0x1282;
const END: u32 = 0x1283;

/// A running or finished launch. Dropping this does not cancel it.
pub struct Event {
    pub(crate) handle: Owned,
    pub(crate) driver: &'static Driver,
}

impl Event {
    /// Waits for the launch, and returns how long the kernel ran. Fails if the kernel faulted, for example on an
    /// invalid address.
    pub fn wait(&self) -> Result<Duration> {
        let driver = self.driver;
        let event = self.handle.raw;
        // SAFETY: the list has one event.
        driver.check(unsafe { (driver.wait)(1, &event) })?;
        let time = |moment| {
            // SAFETY: the event is the driver's, and `Driver::number` supplies a buffer of the size that it states.
            let query = |room, place, size| unsafe { (driver.event_time)(event, moment, room, place, size) };
            driver.number(query)
        };
        Ok(Duration::from_nanos(time(END)?.saturating_sub(time(START)?)))
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Event").finish_non_exhaustive()
    }
}
