//! The system's OpenCL loader, and its first platform.

use std::ffi::CString;

use libloading::Library;
use opencl_sys::CL_DEVICE_TYPE_ALL;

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
    pub platform: usize,
}

pub fn at<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).expose_provenance()
}

pub fn out<T: ?Sized>(value: &mut T) -> usize {
    std::ptr::from_mut(value).expose_provenance()
}

impl OpenCl {
    pub fn open() -> Result<Self, String> {
        // SAFETY: the loader is never unloaded.
        let library = unsafe { Library::new("libOpenCL.so.1") };
        let library =
            Box::leak(Box::new(library.map_err(|cause| format!("cannot open the OpenCL loader: {cause}"))?));
        let mut platform = 0;
        // SAFETY: there is room for one.
        unsafe { Self { library, platform: 0 }.call("clGetPlatformIDs", &[1, out(&mut platform), 0]) }?;
        Ok(Self { library, platform })
    }

    pub fn devices(&self) -> Result<Vec<usize>, String> {
        let (mut devices, mut count) = (vec![0; 64], 0u32);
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
                Err(_) if name.ends_with("INTEL") => {
                    let c_name = CString::new(name).unwrap_or_default();
                    let found = self.raw(
                        "clGetExtensionFunctionAddressForPlatform",
                        &[self.platform, at(c_name.as_bytes())],
                    )?;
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
