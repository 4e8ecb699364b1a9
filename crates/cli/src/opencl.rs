//! An OpenCL platform: Keel's, or the first that the system's loader has.

use std::ffi::{CString, OsStr};

use libloading::Library;
use opencl_sys::CL_DEVICE_TYPE_ALL;

use crate::loader;

/// No call takes more.
const MOST_ARGUMENTS: usize = 11;
/// On x86-64, every call of OpenCL's can be made as this one: all its arguments are integers or pointers, and it
/// ignores those that it does not have.
type Function = unsafe extern "C" fn(
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
    usize,
) -> usize;

pub struct OpenCl {
    library: &'static Library,
    is_loader: bool,
    pub platform: usize,
}

pub fn at<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).expose_provenance()
}

pub fn out<T: ?Sized>(value: &mut T) -> usize {
    std::ptr::from_mut(value).expose_provenance()
}

impl OpenCl {
    /// It needs no loader.
    pub fn of_keel() -> Result<Self, String> {
        Self::open(loader::library()?.as_os_str(), false)
    }

    pub fn of_loader() -> Result<Self, String> {
        Self::open("libOpenCL.so.1".as_ref(), true)
    }

    fn open(path: &OsStr, is_loader: bool) -> Result<Self, String> {
        // SAFETY: it is an OpenCL library, and is never unloaded.
        let library =
            unsafe { Library::new(path) }.map_err(|cause| format!("cannot open a library: {cause}"))?;
        let library = &*Box::leak(Box::new(library));
        let mut platform = 0;
        // SAFETY: there is room for one.
        unsafe {
            Self { library, is_loader, platform: 0 }.call("clGetPlatformIDs", &[1, out(&mut platform), 0])
        }?;
        Ok(Self { library, is_loader, platform })
    }

    pub fn devices(&self) -> Result<Vec<usize>, String> {
        let mut devices = vec![0; 64];
        let mut count = 0u32;
        let arguments = [
            self.platform,
            CL_DEVICE_TYPE_ALL as usize,
            devices.len(),
            out(&mut devices[..]),
            out(&mut count),
        ];
        // SAFETY: the list has the room that the call is told of.
        unsafe { self.call("clGetDeviceIDs", &arguments) }?;
        devices.truncate(count as usize);
        Ok(devices)
    }

    /// One of the calls that end in a size, a value and the size needed. The handles must be the driver's.
    pub fn query(&self, name: &str, arguments: &[usize]) -> Result<Vec<u8>, String> {
        let mut size = 0;
        // SAFETY: the answer has the room that the call is told of.
        unsafe {
            self.call(name, &[arguments, &[0, 0, out(&mut size)]].concat())?;
            let mut answer = vec![0; size];
            self.call(name, &[arguments, &[size, out(&mut answer[..]), 0]].concat())?;
            Ok(answer)
        }
    }

    /// # Safety
    /// For this and the next two: the arguments must be as OpenCL specifies.
    pub unsafe fn raw(&self, name: &str, arguments: &[usize]) -> Result<usize, String> {
        // SAFETY: see `Function`, and the caller's promise.
        unsafe {
            let function = match self.library.get::<Function>(name.as_bytes()) {
                Ok(function) => Some(*function),
                Err(_) if name.ends_with("INTEL") || !self.is_loader => {
                    let c_name = CString::new(name).unwrap_or_default();
                    let found = match self.is_loader {
                        true => self.raw(
                            "clGetExtensionFunctionAddressForPlatform",
                            &[self.platform, at(c_name.as_bytes())],
                        )?,
                        false => self
                            .library
                            .get::<unsafe extern "C" fn(usize) -> usize>(b"clGetExtensionFunctionAddress")
                            .map_or(0, |it| it(at(c_name.as_bytes()))),
                    };
                    std::mem::transmute::<usize, Option<Function>>(found)
                }
                Err(_) => None,
            };
            let [a, b, c, d, e, f, g, h, i, j, k]: [usize; MOST_ARGUMENTS] =
                std::array::from_fn(|n| arguments.get(n).copied().unwrap_or(0));
            Ok(function.ok_or_else(|| format!("the driver lacks {name}"))?(a, b, c, d, e, f, g, h, i, j, k))
        }
    }

    /// A call that returns its code.
    ///
    /// # Safety
    /// See [`Self::raw`].
    pub unsafe fn call(&self, name: &str, arguments: &[usize]) -> Result<(), String> {
        // SAFETY: the caller's promise.
        succeeded(name, unsafe { self.raw(name, arguments) }? as i32)
    }

    /// A call that returns an object, without its last argument.
    ///
    /// # Safety
    /// See [`Self::raw`].
    pub unsafe fn create(&self, name: &str, arguments: &[usize]) -> Result<usize, String> {
        let mut code = 0;
        // SAFETY: the caller's promise.
        let object = unsafe { self.raw(name, &[arguments, &[out(&mut code)]].concat()) }?;
        succeeded(name, code).map(|()| object)
    }
}

fn succeeded(name: &str, code: i32) -> Result<(), String> {
    if code == 0 {
        Ok(())
    } else {
        Err(format!("{name} failed with OpenCL error {code}; KEEL_LOG=1 shows Keel's cause"))
    }
}
