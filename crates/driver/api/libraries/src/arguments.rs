//! From the words of a call's arguments to the values that its body gets, and back for results.

use std::marker::PhantomData;

use keel_core::error::Result;
use keel_ffi::{Address, In, Out};

use crate::call::{Call, Enumeration, Output};

/// `int`, or `int64_t` in a call's wide form.
pub type Int = i64;
/// The runtime's handle.
pub type Stream = usize;

pub trait Word {
    fn word(self) -> u64;
}

pub trait Argument {
    /// What C passes.
    type Raw: Word;
    type Value;

    /// # Safety
    /// The word must be of an argument that is as the API documents it.
    unsafe fn decode(call: Call, name: &'static str, word: u64) -> Result<Self::Value>;
}

macro_rules! numbers {
    ($($Number:ty: |$number:ident| $encoded:expr, |$word:ident| $decoded:expr;)*) => {$(
        impl Word for $Number {
            fn word(self) -> u64 {
                let $number = self;
                $encoded
            }
        }

        impl Argument for $Number {
            type Raw = Self;
            type Value = Self;

            unsafe fn decode(_: Call, _: &'static str, $word: u64) -> Result<Self> {
                Ok($decoded)
            }
        }

        impl Output for $Number {
            type Raw = Self;

            fn encode(self, _: usize) -> Self {
                self
            }
        }
    )*};
}

numbers! {
    i32: |it| it as u64, |word| word as i32;
    u32: |it| it.into(), |word| word as u32;
    i64: |it| it as u64, |word| word as i64;
    u64: |it| it, |word| word;
    usize: |it| it as u64, |word| word as usize;
    f32: |it| it.to_bits().into(), |word| f32::from_bits(word as u32);
    f64: |it| it.to_bits(), |word| f64::from_bits(word);
}

impl<E: Enumeration> Argument for E {
    type Raw = i32;
    type Value = Self;

    unsafe fn decode(call: Call, name: &'static str, word: u64) -> Result<Self> {
        Self::numbered(word as i32, call.vendor, name)
    }
}

impl<E: Enumeration> Output for E {
    type Raw = i32;

    fn encode(self, vendor: usize) -> i32 {
        self.number(vendor)
    }
}

/// An enum in C, whose number the body gets as it is.
pub struct Unchecked<E>(i32, PhantomData<E>);

impl<E> Unchecked<E> {
    pub fn new(number: i32) -> Self {
        Self(number, PhantomData)
    }
}

impl<E> Output for Unchecked<E> {
    type Raw = i32;

    fn encode(self, _: usize) -> i32 {
        self.0
    }
}

/// A pointer on the host that must take a result.
pub struct Gives<V: Output> {
    place: Out<V::Raw>,
    vendor: usize,
}

impl<V: Output> Gives<V> {
    pub fn give(self, value: V) -> Result {
        self.place.write(value.encode(self.vendor));
        Ok(())
    }
}

/// Implements [`Argument`].
macro_rules! argument {
    ($(<$($Parameter:ident: $Bound:path)?> $Type:ty as $Raw:ty => $Value:ty, |$call:pat_param, $name:pat_param, $word:ident| $value:expr;)*) => {$(
        impl<$($Parameter: $Bound)?> $crate::arguments::Argument for $Type {
            type Raw = $Raw;
            type Value = $Value;

            #[allow(unused_unsafe, reason = "only some take their caller's promise")]
            unsafe fn decode($call: Call, $name: &'static str, $word: u64) -> Result<$Value> {
                // SAFETY: the caller's promise.
                Ok(unsafe { $value })
            }
        }
    )*};
}
pub(crate) use argument;

argument! {
    <E: Sized> Unchecked<E> as i32 => i32, |_, _, word| word as i32;
    <V: Copy> In<V> as usize => Self, |_, _, word| In::new(word as usize);
    <V: Copy> Out<V> as usize => Self, |_, _, word| Out::new(word as usize);
    <> Address as usize => Self, |_, _, word| Out::<u8>::new(word as usize).into();
    <V: Output> Gives<V> as usize => Self, |call, name, word| Gives { place: Out::new(word as usize).required(name)?, vendor: call.vendor };
}
