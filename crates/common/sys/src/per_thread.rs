//! Thread-local state for calls that come from destructors.
//!
//! `exit` destroys the values of `thread_local!` before it runs `atexit` handlers and global destructors, which may
//! still call Keel. A POSIX key's value is never destroyed by `exit`. When a thread ends, it is destroyed after
//! those of C++, and made again if it is used again.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::OnceLock;

use crate::fork;

pub struct PerThread<T> {
    /// This is `None` if the process has used up its keys.
    key: OnceLock<Option<libc::pthread_key_t>>,
    value: PhantomData<fn() -> T>,
}

impl<T: Default> PerThread<T> {
    pub const fn new() -> Self {
        Self { key: OnceLock::new(), value: PhantomData }
    }

    /// Calls `action` with this thread's value. Returns `None` if the system has no room for one.
    pub fn with<R>(&'static self, action: impl FnOnce(&T) -> R) -> Option<R> {
        let key = (*fork::once(&self.key, Self::create_key))?;
        // SAFETY: the key is valid, and its value is null or a box of this thread's that lives until the thread ends.
        unsafe {
            let mut value = libc::pthread_getspecific(key).cast::<T>();
            if value.is_null() {
                value = Box::into_raw(Box::default());
                if libc::pthread_setspecific(key, value.cast()) != 0 {
                    Self::destroy(value.cast());
                    return None;
                }
            }
            Some(action(&*value))
        }
    }

    fn create_key() -> Option<libc::pthread_key_t> {
        let mut key = 0;
        // SAFETY: the call gets a valid out-pointer, and the library is never unloaded.
        let status = unsafe { libc::pthread_key_create(&mut key, Some(Self::destroy)) };
        (status == 0).then_some(key)
    }

    unsafe extern "C" fn destroy(value: *mut c_void) {
        // SAFETY: `with` made the box, and the key no longer holds it.
        crate::races::unchecked(|| drop(unsafe { Box::from_raw(value.cast::<T>()) }));
    }
}

impl<T: Default> Default for PerThread<T> {
    fn default() -> Self {
        Self::new()
    }
}
