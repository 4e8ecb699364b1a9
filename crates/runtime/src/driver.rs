//! The installed `libkeel.so`, and the few of its OpenCL calls that this crate makes.

use std::ffi::{CStr, OsString, c_char};
use std::process::Command;
use std::sync::OnceLock;

use libloading::Library;

use crate::error::{Error, Result};

pub type Handle = usize;
type List = *const usize;
type Query = unsafe extern "C" fn(Handle, u32, usize, *mut u8, *mut usize) -> i32;
type Release = unsafe extern "C" fn(Handle) -> i32;

macro_rules! calls {
    ($($field:ident = $name:literal: $type:ty;)*) => {
        pub struct Driver {
            latest_error: extern "C" fn() -> *const c_char,
            $(pub $field: $type,)*
        }

        impl Driver {
            /// # Safety
            /// The library must be Keel's, and must never be closed.
            unsafe fn of(library: &Library) -> std::result::Result<Self, String> {
                type LookUp = unsafe extern "C" fn(*const c_char) -> usize;
                // SAFETY: the types are those of Keel's exports, and of OpenCL's calls.
                unsafe {
                    let look_up = library.get::<LookUp>(b"clGetExtensionFunctionAddress").map_err(|it| it.to_string())?;
                    Ok(Self {
                        latest_error: *library.get(b"keelLatestError").map_err(|it| it.to_string())?,
                        $($field: std::mem::transmute::<usize, Option<$type>>(look_up($name.as_ptr()))
                            .ok_or_else(|| format!("it lacks {:?}", $name))?,)*
                    })
                }
            }
        }
    };
}

calls! {
    devices = c"clGetDeviceIDs": unsafe extern "C" fn(Handle, u64, u32, *mut Handle, *mut u32) -> i32;
    device_info = c"clGetDeviceInfo": Query;
    create_context = c"clCreateContext": unsafe extern "C" fn(usize, u32, List, usize, usize, *mut i32) -> Handle;
    create_queue = c"clCreateCommandQueue": unsafe extern "C" fn(Handle, Handle, u64, *mut i32) -> Handle;
    create_buffer = c"clCreateBuffer": unsafe extern "C" fn(Handle, u64, usize, *const u8, *mut i32) -> Handle;
    read = c"clEnqueueReadBuffer":
        unsafe extern "C" fn(Handle, Handle, u32, usize, usize, *mut u8, u32, usize, usize) -> i32;
    write = c"clEnqueueWriteBuffer":
        unsafe extern "C" fn(Handle, Handle, u32, usize, usize, *const u8, u32, usize, usize) -> i32;
    fill = c"clEnqueueFillBuffer":
        unsafe extern "C" fn(Handle, Handle, *const u8, usize, usize, usize, u32, usize, usize) -> i32;
    create_program = c"clCreateProgramWithSource":
        unsafe extern "C" fn(Handle, u32, *const *const u8, List, *mut i32) -> Handle;
    build = c"clBuildProgram": unsafe extern "C" fn(Handle, u32, usize, *const c_char, usize, usize) -> i32;
    create_kernel = c"clCreateKernel": unsafe extern "C" fn(Handle, *const c_char, *mut i32) -> Handle;
    kernel_info = c"clGetKernelInfo": Query;
    argument_info = c"clGetKernelArgInfo": unsafe extern "C" fn(Handle, u32, u32, usize, *mut u8, *mut usize) -> i32;
    set_argument = c"clSetKernelArg": unsafe extern "C" fn(Handle, u32, usize, *const u8) -> i32;
    launch = c"clEnqueueNDRangeKernel":
        unsafe extern "C" fn(Handle, Handle, u32, usize, List, List, u32, usize, *mut Handle) -> i32;
    wait = c"clWaitForEvents": unsafe extern "C" fn(u32, List) -> i32;
    event_time = c"clGetEventProfilingInfo": Query;
    release_context = c"clReleaseContext": Release;
    release_queue = c"clReleaseCommandQueue": Release;
    release_buffer = c"clReleaseMemObject": Release;
    release_program = c"clReleaseProgram": Release;
    release_kernel = c"clReleaseKernel": Release;
    release_event = c"clReleaseEvent": Release;
}

/// One reference to an object of the driver's.
#[derive(Debug)]
pub struct Owned {
    pub raw: Handle,
    pub release: Release,
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the function is the one for this object, whose unfinished commands keep it alive.
        unsafe { (self.release)(self.raw) };
    }
}

/// A failure is not remembered: Keel may be installed by the next call.
pub fn driver() -> Result<&'static Driver> {
    static DRIVER: OnceLock<Driver> = OnceLock::new();
    if let Some(driver) = DRIVER.get() {
        return Ok(driver);
    }
    let opened = match std::env::var_os("KEEL_LIBRARY").filter(|it| !it.is_empty() && it != "auto") {
        Some(path) => {
            open(path).map_err(|cause| format!("KEEL_LIBRARY does not name Keel's driver: {cause}"))
        }
        None => open("libkeel.so".into()).or_else(|_| open(library_of_command()?)),
    };
    opened.map(|driver| DRIVER.get_or_init(|| driver)).map_err(Error)
}

fn open(path: OsString) -> std::result::Result<Driver, String> {
    // SAFETY: the user says that it is Keel's driver, which has no constructors.
    unsafe { Driver::of(Box::leak(Box::new(Library::new(path).map_err(|cause| cause.to_string())?))) }
}

fn library_of_command() -> std::result::Result<OsString, String> {
    let answer =
        Command::new("keel").args(["info", "--library"]).output().ok().filter(|it| it.status.success());
    let mut path = answer.ok_or("Keel is not installed: put `keel` on the PATH, or set KEEL_LIBRARY")?.stdout;
    path.pop();
    // SAFETY: the command prints the encoded bytes of a path.
    Ok(unsafe { OsString::from_encoded_bytes_unchecked(path) })
}

impl Driver {
    /// Turns a call's code into a result. It must follow that call directly, on the same thread, to get its error
    /// message.
    pub fn check(&self, code: i32) -> Result<()> {
        if code == 0 {
            return Ok(());
        }
        // SAFETY: it is a C string until this thread's next call.
        let message = unsafe { CStr::from_ptr((self.latest_error)()) }.to_string_lossy();
        // The name of an OpenCL call means nothing to this crate's users.
        Err(Error(message.split_once(": ").map_or(&*message, |it| it.1).into()))
    }

    pub fn create(&self, release: Release, make: impl FnOnce(*mut i32) -> Handle) -> Result<Owned> {
        let mut code = 0;
        let handle = make(&raw mut code);
        self.check(code).map(|()| Owned { raw: handle, release })
    }

    /// Runs a `clGet*Info` query. `ask` receives the buffer's size, the buffer, and the place for the size needed.
    fn bytes(&self, ask: impl Fn(usize, *mut u8, *mut usize) -> i32) -> Result<Vec<u8>> {
        let mut size = 0;
        self.check(ask(0, std::ptr::null_mut(), &raw mut size))?;
        let mut answer = vec![0; size];
        self.check(ask(size, answer.as_mut_ptr(), std::ptr::null_mut())).map(|()| answer)
    }

    pub fn text(&self, ask: impl Fn(usize, *mut u8, *mut usize) -> i32) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(ask)?).trim_end_matches('\0').into())
    }

    pub fn number(&self, ask: impl Fn(usize, *mut u8, *mut usize) -> i32) -> Result<u64> {
        Ok(self.bytes(ask)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}

pub fn c_string(text: &str, name: &str) -> Result<std::ffi::CString> {
    std::ffi::CString::new(text).map_err(|_| Error(format!("{name} has a zero byte")))
}
