//! Pointers to a routine's numbers.

use std::marker::PhantomData;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{In, Out};
use keel_plan::{Element, Matrix, Scalar};

use crate::arguments::argument;
use crate::call::Call;
use crate::data_types::DataType;

/// The type that the letters in a routine's name give, and its real type.
pub struct T;
pub struct R;

pub trait Pointee {
    fn element(call: Call) -> Element;
}

macro_rules! pointees {
    ($($($Type:ty)|+ => |$call:pat_param| $element:expr,)*) => {$($(
        impl Pointee for $Type {
            fn element($call: Call) -> Element {
                $element
            }
        }
    )+)*};
}

pointees! {
    T => |call| call.element,
    R => |call| call.element.real(),
    () | u8 => |_| Element::I8,
    i32 | u32 => |_| Element::I32,
    u64 => |_| Element::I64,
    i64 => |call| if call.is_wide { Element::I64 } else { Element::I32 },
    f32 => |_| Element::F32,
    f64 => |_| Element::F64,
    float2 => |_| Element::C32,
    double2 => |_| Element::C64,
}

pub struct float2;
pub struct double2;

/// `const E *`, `E *`, `const E *const *` and `E *const *`. The body gets a [`Pointer`].
pub struct Reads<E>(PhantomData<E>);
pub struct Writes<E>(PhantomData<E>);
pub struct ReadsEach<E>(PhantomData<E>);
pub struct WritesEach<E>(PhantomData<E>);

argument! {
    <E: Pointee> Reads<E> as usize => Pointer, |call, name, word| Pointer::new(name, E::element(call), word as usize);
    <E: Pointee> Writes<E> as usize => Pointer, |call, name, word| Pointer::new(name, E::element(call), word as usize);
    <E: Pointee> ReadsEach<E> as usize => Pointer, |call, name, word| Pointer { is_list: true, ..Pointer::new(name, E::element(call), word as usize) };
    <E: Pointee> WritesEach<E> as usize => Pointer, |call, name, word| Pointer { is_list: true, ..Pointer::new(name, E::element(call), word as usize) };
}

#[derive(Clone, Copy)]
pub struct Pointer {
    pub name: &'static str,
    pub element: Element,
    pub address: usize,
    is_list: bool,
}

pub fn sizes<const N: usize>(sizes: [i64; N]) -> Result<[usize; N]> {
    require!(sizes.iter().all(|&size| size >= 0), Cause::Value, "one of the sizes {sizes:?} is negative");
    Ok(sizes.map(|size| size as usize))
}

impl Pointer {
    pub fn new(name: &'static str, element: Element, address: usize) -> Self {
        Self { name, element, address, is_list: false }
    }

    pub fn of(self, data_type: DataType) -> Result<Self> {
        Ok(self.with(data_type.element(self.name)?))
    }

    pub fn with(self, element: Element) -> Self {
        Self { element, ..self }
    }

    fn listed(self, matrix: Matrix) -> Matrix {
        if self.is_list { matrix.list(1) } else { matrix }
    }

    /// One of negative length is empty.
    pub fn vector(self, length: i64, increment: i64) -> Matrix {
        self.listed(Matrix::vector(self.name, self.element, self.address, length.max(0) as usize, increment))
    }

    /// It is column-major.
    pub fn matrix(self, size: [i64; 2], leading: i64) -> Result<Matrix> {
        Ok(self.listed(Matrix::column_major(self.name, self.element, self.address, sizes(size)?, leading)?))
    }

    pub fn on_device(self) -> Scalar {
        Scalar::At { name: self.name, element: self.element, address: self.address }
    }

    /// A factor that is read now, unless it lies on the device.
    pub fn scalar(self, is_on_device: bool) -> Result<Scalar> {
        Ok(if is_on_device {
            self.on_device()
        } else {
            Scalar::Known(self.element.decode(&self.read_on_host(1)?))
        })
    }

    /// `count` is what the routine's documentation gives.
    pub fn read_on_host(self, count: usize) -> Result<Vec<u8>> {
        // SAFETY: the application's promise, where the pointer mode says that it lies on the host.
        unsafe {
            In::<u8>::new(self.address).slice(count * self.element.bytes(), self.name).map(<[u8]>::to_vec)
        }
    }

    pub fn write_on_host(self, bytes: &[u8]) -> Result {
        // SAFETY: as for reading.
        unsafe { Out::<u8>::new(self.address).required(self.name)?.write_all(bytes) };
        Ok(())
    }
}
