//! The application's pointers. Each is null, or valid for as many elements as the call's other arguments say.

use std::ffi::CStr;

/// An argument that may not be null was. It holds the sentence.
#[derive(Debug)]
pub struct Null(pub String);

impl Null {
    #[cold]
    pub fn named(argument: &str) -> Self {
        Self(format!("{argument} is NULL"))
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T: Copy> In<T> {
    /// # Safety
    /// What lies there must be valid for as long as it is read.
    pub unsafe fn new(address: usize) -> Self {
        Self(address as *const T)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// The same argument, whose type another argument has told.
    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    /// It need not be aligned.
    pub fn at(self, index: usize) -> Option<T> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { self.0.add(index).read_unaligned() })
    }

    /// The first element. `name` is the argument's.
    pub fn read(self, name: &str) -> Result<T, Null> {
        self.at(0).ok_or_else(|| Null::named(name))
    }

    /// It may be null if it is empty.
    pub fn slice(&self, count: usize, name: &str) -> Result<&[T], Null> {
        match (count, self.is_null()) {
            (0, _) => Ok(&[]),
            (_, true) => Err(Null::named(name)),
            // SAFETY: the application's promise.
            _ => Ok(unsafe { std::slice::from_raw_parts(self.0, count) }),
        }
    }
}

impl In<u8> {
    pub fn bytes(&self, count: usize) -> Option<&[u8]> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// A C string, without its terminator.
    pub fn text(&self) -> Option<&[u8]> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes())
    }

    pub fn required_text(&self, name: &str) -> Result<&[u8], Null> {
        self.text().ok_or_else(|| Null::named(name))
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    /// # Safety
    /// The address must be null, or valid for writing.
    pub unsafe fn new(address: usize) -> Self {
        Self(address as *mut T)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// For an argument that is read too.
    pub fn as_input(self) -> In<T> {
        In(self.0)
    }

    /// Fails if the result has nowhere to go. `name` is the argument's.
    pub fn required(self, name: &str) -> Result<Self, Null> {
        if self.is_null() { Err(Null::named(name)) } else { Ok(self) }
    }

    /// Fails, before `make` can change anything, if the result has nowhere to go.
    pub fn give<E: From<Null>>(self, name: &str, make: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
        self.required(name)?.write(make()?);
        Ok(())
    }

    /// Does nothing if the pointer is null.
    pub fn write(self, value: T) {
        self.write_all(&[value]);
    }

    /// Does nothing if the pointer is null. It need not be aligned.
    pub fn write_all(self, values: &[T]) {
        if !self.is_null() {
            let (from, bytes) = (values.as_ptr().cast::<u8>(), size_of_val(values));
            // SAFETY: the application's promise.
            unsafe { std::ptr::copy_nonoverlapping(from, self.0.cast(), bytes) };
        }
    }
}
