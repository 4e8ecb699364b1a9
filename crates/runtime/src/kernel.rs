//! Kernels, and their launches.

use std::fmt;
use std::ptr::null;
use std::sync::{Arc, Mutex, PoisonError};

use crate::argument::{Argument, Passed, is_built_in};
use crate::device::Session;
use crate::driver::{Owned, c_string};
use crate::error::{Error, Result};
use crate::event::Event;
use crate::program::Program;

const ARGUMENT_COUNT: u32 = 0x1191;
const SPACE: u32 = 0x1196;
const TYPE_NAME: u32 = 0x1198;
const NAME: u32 = 0x119A;
const LOCAL: u64 = 0x119C;

/// The work-items of a launch: a number, or an array of up to three.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    dimensions: u32,
    global: [usize; 3],
    group: Option<[usize; 3]>,
}

impl Range {
    /// Makes a range with an explicit work-group size, which Keel otherwise chooses.
    pub fn grouped<const N: usize>(global: [usize; N], group: [usize; N]) -> Self {
        Self { group: Some(Self::from(group).global), ..global.into() }
    }
}

impl From<usize> for Range {
    fn from(items: usize) -> Self {
        [items].into()
    }
}

impl<const N: usize> From<[usize; N]> for Range {
    fn from(sizes: [usize; N]) -> Self {
        const { assert!(1 <= N && N <= 3, "a range has one, two or three dimensions") };
        Self {
            dimensions: N as u32,
            global: std::array::from_fn(|n| sizes.get(n).copied().unwrap_or(1)),
            group: None,
        }
    }
}

/// A kernel of a program. Any number of threads may launch it at once.
pub struct Kernel {
    /// The driver's kernel remembers its arguments between the calls of one launch.
    handle: Mutex<Owned>,
    session: Arc<Session>,
    name: String,
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: String,
    type_name: String,
    is_local: bool,
}

impl Program {
    /// The kernel that has this name.
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let driver = self.session.driver;
        let c_name = c_string(name, "the kernel's name")?;
        // SAFETY: the name is a C string.
        let make = |code| unsafe { (driver.create_kernel)(self.handle.raw, c_name.as_ptr(), code) };
        let handle = driver.create(driver.release_kernel, make)?;
        let kernel = handle.raw;
        // SAFETY: the kernel is the driver's, and `Driver::number` supplies a buffer of the size that it states.
        let count = driver.number(|room, place, size| unsafe {
            (driver.kernel_info)(kernel, ARGUMENT_COUNT, room, place, size)
        })?;
        let parameter = |index| {
            let ask = |query| {
                move |room, place, size| {
                    // SAFETY: the kernel is the driver's, and `Driver::bytes` supplies a buffer of the size that it
                    // states.
                    unsafe { (driver.argument_info)(kernel, index, query, room, place, size) }
                }
            };
            let is_local = driver.number(ask(SPACE))? == LOCAL;
            Ok(Parameter { name: driver.text(ask(NAME))?, type_name: driver.text(ask(TYPE_NAME))?, is_local })
        };
        let parameters = (0..count as u32).map(parameter).collect::<Result<_>>()?;
        Ok(Kernel {
            handle: Mutex::new(handle),
            session: self.session.clone(),
            name: name.into(),
            parameters,
        })
    }
}

impl Parameter {
    fn accepts(&self, passed: &Passed, element: &str) -> bool {
        let pointee = self.type_name.strip_suffix('*');
        let is_of_kind = match passed {
            Passed::Value(_) => {
                pointee.is_none() && !self.type_name.starts_with("image") && self.type_name != "sampler_t"
            }
            Passed::Buffer(_) => pointee.is_some() && !self.is_local,
            Passed::LocalBytes(_) => self.is_local,
        };
        let declared = pointee.unwrap_or(&self.type_name);
        let name = declared.trim_start_matches("struct ").trim_start_matches("atomic_");
        let may_be_typedef = !is_built_in(name) && !declared.starts_with("struct ") && is_built_in(element);
        is_of_kind && (name == element || name == "void" || may_be_typedef)
    }
}

impl Kernel {
    /// Starts the kernel behind the device's earlier work, and returns at once.
    ///
    /// The arguments' number and types must be the kernel's. Behind a `typedef`, only the size of a value is checked.
    ///
    /// ```
    /// use keel_runtime::{Device, Local, Range};
    ///
    /// let device = Device::best()?;
    /// let reverse = device.build("kernel void reverse(global int *x, local int *kept) {
    ///     kept[get_local_id(0)] = x[get_global_id(0)];
    ///     barrier(CLK_LOCAL_MEM_FENCE);
    ///     x[get_global_id(0)] = kept[get_local_size(0) - 1 - get_local_id(0)];
    /// }")?.kernel("reverse")?;
    /// let values = device.buffer_from(&[1, 2, 3, 4, 5, 6])?;
    /// let kept = Local::<i32>::new(3);
    /// // SAFETY: the buffer is as long as the range, and the local array as a group.
    /// let took = unsafe { reverse.launch(Range::grouped([6], [3]), &[&values, &kept]) }?.wait()?;
    /// assert_eq!(values.read()?, [3, 2, 1, 6, 5, 4]);
    ///
    /// let floats = device.buffer::<f32>(6)?;
    /// // SAFETY: as above.
    /// let error = unsafe { reverse.launch(6, &[&floats, &kept]) }.unwrap_err();
    /// assert_eq!(error.to_string(), "argument 0 of kernel reverse is `int* x`, but was given a buffer of float");
    /// # Ok::<(), keel_runtime::Error>(())
    /// ```
    ///
    /// # Safety
    /// A kernel is C, and on the CPU it runs in this process. With this range and these arguments it must have no
    /// undefined behaviour: above all, it must keep inside its buffers. `keel check` finds most such bugs.
    pub unsafe fn launch(&self, range: impl Into<Range>, arguments: &[&dyn Argument]) -> Result<Event> {
        let Session { driver, queue, .. } = &*self.session;
        let range = range.into();
        let name = &self.name;
        if arguments.len() != self.parameters.len() {
            let wanted = self.parameters.len();
            let given = arguments.len();
            return Err(Error(format!("kernel {name} has {wanted} arguments, but was given {given}")));
        }
        let kernel = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, (argument, parameter)) in (0..).zip(arguments.iter().zip(&self.parameters)) {
            let (passed, element) = argument.passed();
            let (size, value, noun) = match passed {
                Passed::Value(bytes) => (bytes.len(), bytes.as_ptr(), "a value"),
                Passed::Buffer(handle) => {
                    (size_of_val(handle), std::ptr::from_ref(handle).cast(), "a buffer")
                }
                Passed::LocalBytes(size) => (size, null(), "local memory"),
            };
            if !parameter.accepts(&passed, element) {
                let declared = format!(
                    "{}{} {}",
                    if parameter.is_local { "local " } else { "" },
                    parameter.type_name,
                    parameter.name
                );
                return Err(Error(format!(
                    "argument {index} of kernel {name} is `{declared}`, but was given {noun} of {element}"
                )));
            }
            // SAFETY: the value has this size.
            driver.check(unsafe { (driver.set_argument)(kernel.raw, index, size, value) })?;
        }
        let group = range.group.as_ref().map_or(null(), |it| it.as_ptr());
        let mut event = 0;
        // SAFETY: both lists have three sizes, and the caller vouches for the kernel.
        let code = unsafe {
            (driver.launch)(
                queue.raw,
                kernel.raw,
                range.dimensions,
                0,
                range.global.as_ptr(),
                group,
                0,
                0,
                &mut event,
            )
        };
        driver
            .check(code)
            .map(|()| Event { handle: Owned { raw: event, release: driver.release_event }, driver })
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Kernel").field(&self.name).finish()
    }
}
