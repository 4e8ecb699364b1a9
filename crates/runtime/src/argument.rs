//! The types of kernel arguments.

use std::marker::PhantomData;

/// A type that kernels have too: a number, a vector such as `[f32; 4]` for `float4`, or a struct of your own.
///
/// ```
/// #[repr(C)]
/// #[derive(Clone, Copy)]
/// struct Particle {
///     position: f32,
///     speed: f32,
/// }
///
/// // SAFETY: it has no padding, and any bits are a float.
/// unsafe impl keel_runtime::Element for Particle {
///     const NAME: &str = "Particle";
/// }
/// ```
///
/// # Safety
/// The type must have no padding, and any bytes must be a valid value of it.
pub unsafe trait Element: Copy + 'static {
    /// The type's name in the kernel's source, without the word `struct`.
    const NAME: &str;
}

macro_rules! elements {
    ($($type:ty = $name:literal),*) => {
        $(elements!(@one $type, $name); elements!(@vectors $type, $name, 2 4 8 16);)*
        const SCALARS: &[&str] = &[$($name,)* "half"];
    };
    (@vectors $type:ty, $name:literal, $($length:literal)*) => {
        $(elements!(@one [$type; $length], concat!($name, $length));)*
    };
    (@one $type:ty, $name:expr) => {
        // SAFETY: numbers and their arrays have no padding and no invalid value.
        unsafe impl Element for $type {
            const NAME: &str = $name;
        }
    };
}

elements!(
    i8 = "char",
    u8 = "uchar",
    i16 = "short",
    u16 = "ushort",
    i32 = "int",
    u32 = "uint",
    i64 = "long",
    u64 = "ulong",
    f32 = "float",
    f64 = "double"
);

/// Whether OpenCL C has this type without a declaration.
pub fn is_built_in(name: &str) -> bool {
    SCALARS.contains(&name.trim_end_matches(|it: char| it.is_ascii_digit()))
}

/// An [`Element`] by value, a [`Buffer`](crate::Buffer), or [`Local`] memory.
pub trait Argument: Sealed {}

pub trait Sealed {
    /// Returns the argument, and the name of its element type.
    fn passed(&self) -> (Passed<'_>, &'static str);
}

pub enum Passed<'a> {
    Value(&'a [u8]),
    Buffer(&'a usize),
    LocalBytes(usize),
}

impl<T: Element> Argument for T {}

impl<T: Element> Sealed for T {
    fn passed(&self) -> (Passed<'_>, &'static str) {
        // SAFETY: an element has no padding.
        let bytes = unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), size_of::<T>()) };
        (Passed::Value(bytes), T::NAME)
    }
}

/// An array that the work-items of a work-group share, for a kernel's `local` pointer.
#[derive(Debug)]
pub struct Local<T>(usize, PhantomData<fn() -> T>);

impl<T: Element> Local<T> {
    /// Asks for an array of `len` elements.
    pub fn new(len: usize) -> Self {
        Self(len, PhantomData)
    }
}

impl<T: Element> Argument for Local<T> {}

impl<T: Element> Sealed for Local<T> {
    fn passed(&self) -> (Passed<'_>, &'static str) {
        (Passed::LocalBytes(self.0.saturating_mul(size_of::<T>())), T::NAME)
    }
}
