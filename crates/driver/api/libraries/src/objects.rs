//! Handles and descriptors. Each is a value behind a lock, which a call copies before it uses it.

use std::sync::Arc;

use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_ffi::Handles;

use crate::arguments::{Argument, Gives, Word, argument};
use crate::call::{Call, Output};

pub trait State: Clone + Send + 'static {
    /// The handle's type in C.
    type Raw: Word + Copy + Default + TryFrom<usize>;

    fn all() -> &'static Handles<Mutex<Self>>;
}

/// `object!(Settings, "BLAS handle")` lets there be an `Object<Settings>`.
macro_rules! object {
    ($State:ty, $kind:literal) => {
        object!($State, $kind, usize);
    };
    ($State:ty, $kind:literal, $Raw:ty) => {
        impl $crate::objects::State for $State {
            type Raw = $Raw;

            fn all() -> &'static keel_ffi::Handles<keel_core::locks::Mutex<Self>> {
                static ALL: keel_ffi::Handles<keel_core::locks::Mutex<$State>> =
                    keel_ffi::Handles::new($kind);
                &ALL
            }
        }
    };
}
pub(crate) use object;

pub struct Object<S> {
    /// That which has it as an argument.
    pub call: Call,
    handle: usize,
    state: Arc<Mutex<S>>,
}

argument! {
    <S: State> Object<S> as S::Raw => Self, |call, _, word| Object { call, handle: word as usize, state: S::all().get(word as usize)? };
}

impl<S: State> Output for Object<S> {
    type Raw = S::Raw;

    fn encode(self, _: usize) -> S::Raw {
        self.handle.try_into().unwrap_or_default()
    }
}

impl<S: State> Object<S> {
    pub fn new_as(call: Call, handle: usize, state: S) -> Self {
        let state = Arc::new(Mutex::new(state));
        Self { call, handle: S::all().add_as(handle, state.clone()), state }
    }

    pub fn get(&self) -> S {
        self.read(S::clone)
    }

    pub fn read<V>(&self, part: impl FnOnce(&S) -> V) -> V {
        part(&lock(&self.state))
    }

    pub fn set(&self, change: impl FnOnce(&mut S)) -> Result {
        // Dropping a part of the state may free memory, which takes other locks.
        let _old = self.get();
        change(&mut lock(&self.state));
        Ok(())
    }

    /// For what one call at a time may have.
    pub fn take<V: Default>(&self, field: impl FnOnce(&mut S) -> &mut V) -> V {
        std::mem::take(field(&mut lock(&self.state)))
    }

    pub fn destroy(self) -> Result {
        S::all().remove(self.handle).map(drop)
    }
}

impl Call {
    pub fn create<S: State>(self, handle: Gives<Object<S>>, state: S) -> Result {
        handle.give(Object::new_as(self, keel_core::ids::new_id(), state))
    }
}

/// An argument that may be null.
pub struct Nullable<A>(std::marker::PhantomData<A>);

argument! {
    <A: Argument> Nullable<A> as A::Raw => Option<A::Value>, |call, name, word| (word != 0).then(|| A::decode(call, name, word)).transpose()?;
}
