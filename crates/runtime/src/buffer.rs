//! Arrays on a device.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::argument::{Argument, Element, Passed, Sealed};
use crate::device::{Device, Session};
use crate::driver::Owned;
use crate::error::{Error, Result};

const BLOCKING: u32 = 1;

/// An array on one device, for a kernel's `global` or `constant` pointer. It may be dropped while kernels use it.
///
/// ```
/// let mut buffer = keel_runtime::Device::best()?.buffer::<u32>(3)?;
/// assert_eq!(buffer.read()?, [0, 0, 0]);
/// buffer.write(&[4, 5, 6])?;
/// assert_eq!(buffer.read()?, [4, 5, 6]);
/// # Ok::<(), keel_runtime::Error>(())
/// ```
pub struct Buffer<T> {
    memory: Owned,
    session: Arc<Session>,
    len: usize,
    element: PhantomData<fn() -> T>,
}

impl Device {
    /// Creates a buffer of `len` zeros.
    pub fn buffer<T: Element>(&self, len: usize) -> Result<Buffer<T>> {
        let buffer = Buffer::new(self.session()?, len)?;
        let Session { driver, queue, .. } = &*buffer.session;
        let bytes = buffer.bytes().max(1);
        // SAFETY: the pattern has one byte, which the call copies.
        driver.check(unsafe { (driver.fill)(queue.raw, buffer.memory.raw, &0, 1, 0, bytes, 0, 0, 0) })?;
        Ok(buffer)
    }

    /// Creates a buffer with a copy of these values.
    pub fn buffer_from<T: Element>(&self, values: &[T]) -> Result<Buffer<T>> {
        let mut buffer = Buffer::new(self.session()?, values.len())?;
        buffer.write(values).map(|()| buffer)
    }
}

impl<T: Element> Buffer<T> {
    fn new(session: Arc<Session>, len: usize) -> Result<Self> {
        let bytes = len.checked_mul(size_of::<T>());
        let bytes = bytes.ok_or_else(|| Error(format!("{len} elements of {} are too many", T::NAME)))?;
        let Session { driver, context, .. } = &*session;
        // SAFETY: no memory of the host's is named. OpenCL has no empty buffer.
        let make =
            |code| unsafe { (driver.create_buffer)(context.raw, 0, bytes.max(1), std::ptr::null(), code) };
        Ok(Self { memory: driver.create(driver.release_buffer, make)?, session, len, element: PhantomData })
    }

    /// The number of its elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }

    /// Waits for the device's earlier work, and returns the values. Fails if some of that work has failed.
    pub fn read(&self) -> Result<Vec<T>> {
        let Session { driver, queue, .. } = &*self.session;
        let mut values = Vec::<T>::with_capacity(self.len);
        let place = values.as_mut_ptr().cast();
        let bytes = self.bytes();
        // SAFETY: the call has filled that room when it succeeds, and any bytes are a `T`.
        unsafe {
            if bytes > 0 {
                driver.check((driver.read)(
                    queue.raw,
                    self.memory.raw,
                    BLOCKING,
                    0,
                    bytes,
                    place,
                    0,
                    0,
                    0,
                ))?;
            }
            values.set_len(self.len);
        }
        Ok(values)
    }

    /// Waits for the device's earlier work, and replaces all of the values.
    pub fn write(&mut self, values: &[T]) -> Result<()> {
        if values.len() != self.len {
            return Err(Error(format!("there are {} values for a buffer of {}", values.len(), self.len)));
        }
        let Session { driver, queue, .. } = &*self.session;
        let bytes = self.bytes();
        if bytes == 0 {
            return Ok(());
        }
        // SAFETY: the slice has that many bytes, and the call is done with them when it returns.
        driver.check(unsafe {
            (driver.write)(queue.raw, self.memory.raw, BLOCKING, 0, bytes, values.as_ptr().cast(), 0, 0, 0)
        })
    }
}

impl<T: Element> Argument for Buffer<T> {}

impl<T: Element> Sealed for Buffer<T> {
    fn passed(&self) -> (Passed<'_>, &'static str) {
        (Passed::Buffer(&self.memory.raw), T::NAME)
    }
}

impl<T: Element> fmt::Debug for Buffer<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Buffer<{}>({})", T::NAME, self.len)
    }
}
