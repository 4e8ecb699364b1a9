//! An OpenCL platform: Keel's, or the first that the system's loader has.
//!
//! Functions are looked up at each use, since another driver may lack some. The macros name a function by its
//! type in `opencl-sys`, such as `clFinish_t`, so the symbol and its signature cannot disagree. They expand to
//! unsafe calls, whose arguments must be as OpenCL specifies.

use std::ffi::{CString, OsStr, c_void};
use std::ptr::null_mut;

use libloading::Library;
use opencl_sys::cl_function_types::*;
use opencl_sys::*;

use crate::loader;

/// Evaluates to the function of this type. If the driver lacks it, the enclosing function returns an error.
macro_rules! function {
    ($cl:expr, $type:ident) => {{
        let name = $crate::opencl::symbol_of(stringify!($type));
        let function: $type = $cl.look_up(name);
        function.ok_or_else(|| format!("the driver lacks {name}"))?
    }};
}

/// Calls a function that returns an error code.
macro_rules! call {
    ($cl:expr, $type:ident($($argument:expr),* $(,)?)) => {{
        let code = $crate::opencl::function!($cl, $type)($($argument),*);
        $crate::opencl::check(stringify!($type), code)
    }};
}

/// Calls a function that returns an object. The macro supplies the last argument, `errcode_ret`.
macro_rules! create {
    ($cl:expr, $type:ident($($argument:expr),* $(,)?)) => {{
        let mut code = 0;
        let object = $crate::opencl::function!($cl, $type)($($argument,)* &mut code);
        $crate::opencl::check(stringify!($type), code).map(|()| object)
    }};
}

/// Calls a `clGet*Info` function, and evaluates to the value's bytes. The macro supplies the last three arguments.
macro_rules! query {
    ($cl:expr, $type:ident($($argument:expr),*)) => {{
        let mut size = 0;
        call!($cl, $type($($argument,)* 0, null_mut(), &mut size))?;
        let mut value = vec![0u8; size];
        call!($cl, $type($($argument,)* size, value.as_mut_ptr().cast(), null_mut())).map(|()| value)
    }};
}

pub(crate) use {call, create, function};

pub struct OpenCl {
    library: &'static Library,
    is_loader: bool,
    platform: cl_platform_id,
}

/// A device that [`OpenCl::devices`] has returned.
#[derive(Clone, Copy)]
pub struct Device(cl_device_id);

impl Device {
    pub fn raw(self) -> cl_device_id {
        self.0
    }
}

impl OpenCl {
    /// Opens Keel's library directly, so that no loader is needed.
    pub fn of_keel() -> Result<Self, String> {
        Self::open(loader::library()?.as_os_str(), false)
    }

    pub fn of_loader() -> Result<Self, String> {
        Self::open("libOpenCL.so.1".as_ref(), true)
    }

    fn open(path: &OsStr, is_loader: bool) -> Result<Self, String> {
        // SAFETY: it is an OpenCL library, and is never unloaded.
        let library = unsafe { Library::new(path) };
        let library = library.map_err(|cause| format!("cannot open a library: {cause}"))?;
        let cl = Self { library: Box::leak(Box::new(library)), is_loader, platform: null_mut() };
        let mut platform = null_mut();
        // SAFETY: there is room for one platform.
        unsafe { call!(cl, clGetPlatformIDs_t(1, &mut platform, null_mut())) }?;
        Ok(Self { platform, ..cl })
    }

    pub fn devices(&self) -> Result<Vec<Device>, String> {
        const CAPACITY: u32 = 64;
        let mut devices = [null_mut(); CAPACITY as usize];
        let mut count = 0;
        let list = devices.as_mut_ptr();
        // SAFETY: the list has room for `CAPACITY` devices.
        unsafe {
            call!(self, clGetDeviceIDs_t(self.platform, CL_DEVICE_TYPE_ALL, CAPACITY, list, &mut count))
        }?;
        Ok(devices.into_iter().take(count as usize).map(Device).collect())
    }

    pub fn platform_info(&self, name: cl_platform_info) -> Result<Vec<u8>, String> {
        // SAFETY: the platform came from this library.
        unsafe { query!(self, clGetPlatformInfo_t(self.platform, name)) }
    }

    pub fn device_info(&self, device: Device, name: cl_device_info) -> Result<Vec<u8>, String> {
        // SAFETY: the device came from `devices`, and root devices are never released.
        unsafe { query!(self, clGetDeviceInfo_t(device.0, name)) }
    }

    /// # Safety
    /// The program must be a live one of this platform.
    pub unsafe fn build_log(&self, program: cl_program, device: Device) -> Result<Vec<u8>, String> {
        // SAFETY: the caller vouches for the program, and the device came from `devices`.
        unsafe { query!(self, clGetProgramBuildInfo_t(program, device.0, CL_PROGRAM_BUILD_LOG)) }
    }

    /// Finds a function among the library's exports, or else through the driver's look-up of extensions.
    ///
    /// # Safety
    /// `F` must be the type of a pointer to that function.
    pub unsafe fn look_up<F: Copy>(&self, name: &str) -> Option<F> {
        const { assert!(size_of::<F>() == size_of::<*mut c_void>()) };
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        if let Ok(function) = unsafe { self.library.get::<F>(name.as_bytes()) } {
            return Some(*function);
        }
        let address = self.extension_address(name).filter(|address| !address.is_null())?;
        // SAFETY: the address is that of the named function, whose type the caller vouches for.
        Some(unsafe { std::mem::transmute_copy::<*mut c_void, F>(&address) })
    }

    /// Keel's library offers all its functions this way. A loader exports all but the vendors' extensions itself.
    fn extension_address(&self, name: &str) -> Option<*mut c_void> {
        let c_name = CString::new(name).ok()?;
        if !self.is_loader {
            // SAFETY: the type is that of the symbol, and the name is a C string.
            unsafe {
                let find: clGetExtensionFunctionAddress_t =
                    *self.library.get(b"clGetExtensionFunctionAddress").ok()?;
                Some(find?(c_name.as_ptr()))
            }
        } else if name.ends_with("INTEL") {
            // SAFETY: the type is that of the symbol, the platform is the loader's, and the name is a C string.
            unsafe {
                let find: clGetExtensionFunctionAddressForPlatform_t =
                    *self.library.get(b"clGetExtensionFunctionAddressForPlatform").ok()?;
                Some(find?(self.platform, c_name.as_ptr()))
            }
        } else {
            None
        }
    }
}

/// Returns the name of a function, given that of its type.
pub fn symbol_of(type_name: &str) -> &str {
    type_name.trim_end_matches("_t")
}

/// Turns the code that a function of this type has returned into a result.
pub fn check(type_name: &str, code: cl_int) -> Result<(), String> {
    if code != CL_SUCCESS {
        let name = symbol_of(type_name);
        return Err(format!("{name} failed with OpenCL error {code}; KEEL_LOG=1 shows Keel's cause"));
    }
    Ok(())
}
