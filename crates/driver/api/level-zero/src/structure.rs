//! Descriptors and properties. Each begins with its type, and a pointer to a chain of extensions.

use std::mem::offset_of;

use keel_core::error::Result;
use keel_core::require;
use keel_ffi::{In, Out};

use crate::errors::Code;

/// The fields that follow the header.
pub trait Body: Copy {
    /// Its `ze_structure_type_t`, and any other under which it is known.
    const TYPES: &[u32];
}

/// `structure!(Name = TYPE { field: type, ... })`
macro_rules! structure {
    ($(#[$meta:meta])* $name:ident = $($type:literal)|+ { $($(#[$doc:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub struct $name {
            $($(#[$doc])* pub $field: $kind),*
        }

        impl $crate::structure::Body for $name {
            const TYPES: &[u32] = &[$($type),+];
        }
    };
}

pub(crate) use structure;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Header {
    pub kind: u32,
    next: In<Header>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Typed<T> {
    header: Header,
    body: T,
}

impl<T: Body> Typed<T> {
    /// Makes a structure that has no extensions, to be embedded in another.
    pub fn new(body: T) -> Self {
        // SAFETY: a null pointer is never read.
        Self { header: Header { kind: T::TYPES[0], next: unsafe { In::new(0) } }, body }
    }
}

pub type Descriptor<T> = In<Typed<T>>;
pub type Properties<T> = Out<Typed<T>>;

/// Many programs leave the type at zero, which no structure has.
fn header<T: Body>(structure: Descriptor<T>, name: &str) -> Result<Header> {
    // SAFETY: every descriptor and every structure of properties begins with a `Header`.
    let header = unsafe { structure.cast::<Header>() }.read(name)?;
    let kind = header.kind;
    let wanted = T::TYPES[0];
    require!(
        kind == 0 || T::TYPES.contains(&kind),
        Code::InvalidArgument,
        "{name} has stype {kind:#x}, and must have {wanted:#x}"
    );
    Ok(header)
}

/// Checks a descriptor's type, and returns its body. `name` is the argument's name, for error messages.
pub fn read<T: Body>(descriptor: Descriptor<T>, name: &str) -> Result<T> {
    header(descriptor, name)?;
    Ok(descriptor.read(name)?.body)
}

/// Writes the body of some properties. It leaves the header as it is, and returns it.
pub fn fill<T: Body>(properties: Properties<T>, name: &str, body: T) -> Result<Header> {
    let header = header(properties.as_input(), name)?;
    properties.write(Typed { header, body });
    Ok(header)
}

/// Like [`fill`], for properties whose type programs leave uninitialised, so that a check would fail by chance.
pub fn fill_unchecked<T: Body>(properties: Properties<T>, name: &str, body: T) -> Result {
    // SAFETY: every structure of properties begins with a `Header`, whatever its `stype`.
    let header = unsafe { properties.as_input().cast::<Header>() }.read(name)?;
    properties.write(Typed { header, body });
    Ok(())
}

/// Answers a call that lists properties. A count of zero asks for their number.
///
/// The headers are not read. Programs leave them uninitialised in arrays, since other drivers do not mind.
pub fn fill_list<T: Body>(count: Out<u32>, array: Properties<T>, bodies: &[T]) -> Result {
    let room = count.as_input().read("pCount")? as usize;
    let given = if array.is_null() { &[] } else { &bodies[..room.min(bodies.len())] };
    for (index, &body) in given.iter().enumerate() {
        let place = array.as_input().address() + index * size_of::<Typed<T>>() + offset_of!(Typed<T>, body);
        // SAFETY: the application has said that the array is this long.
        unsafe { Out::new(place) }.write(body);
    }
    count.write(if given.is_empty() { bodies.len() } else { given.len() } as u32);
    Ok(())
}

/// Answers a call that lists things. A count of zero asks for their number.
pub fn list<T: Copy>(count: Out<u32>, array: Out<T>, values: &[T]) -> Result {
    let room = if array.is_null() { 0 } else { count.as_input().read("pCount")? as usize };
    let given = &values[..room.min(values.len())];
    count.required("pCount")?.write(if room == 0 { values.len() } else { given.len() } as u32);
    // SAFETY: `array` has `*pCount` elements, and `given` is no longer.
    unsafe { array.write_all(given) };
    Ok(())
}

/// Iterates over a structure's `pNext` chain. It stops at a cycle, by which time it may have repeated some links.
pub fn chain<T: Copy>(structure: Descriptor<T>) -> impl Iterator<Item = (u32, In<Header>)> {
    let next = |link: &In<Header>| Some(link.get()?.next);
    // SAFETY: the structure begins with a `Header`, as each link of its chain does.
    let first = unsafe { structure.cast() };
    // This is Brent's method. No limit on the length would do, since one chain may update any number of commands.
    let mut landmark = 0;
    let is_new = move |(index, link): &(usize, In<Header>)| {
        let is_new = link.address() != landmark;
        if index.is_power_of_two() {
            landmark = link.address();
        }
        is_new
    };
    let links = std::iter::successors(Some(first), next).enumerate().skip(1).take_while(is_new);
    links.filter_map(|(_, link)| Some((link.get()?.kind, link)))
}

pub fn extension<E: Body, T: Copy>(descriptor: Descriptor<T>) -> Option<E> {
    chain(descriptor).find_map(|(_, link)| body_of(link))
}

/// Returns the body of a chain's link, if that has this type.
pub fn body_of<E: Body>(link: In<Header>) -> Option<E> {
    link.get().filter(|header| E::TYPES.contains(&header.kind))?;
    // SAFETY: the link's `stype` is one of `E::TYPES`, so it points to a `Typed<E>`.
    let extension = unsafe { link.cast::<Typed<E>>() };
    Some(extension.get()?.body)
}

/// Does nothing unless the application has asked for these properties too.
pub fn fill_extension<E: Body, T: Copy>(properties: Properties<T>, body: E) {
    for (_, link) in chain(properties.as_input()).filter(|(kind, _)| E::TYPES.contains(kind)) {
        // SAFETY: the extensions of properties are there to be written.
        unsafe { Out::new(link.address() + size_of::<Header>()) }.write(body);
    }
}

/// Rejects the extensions that change what the object is, since skipping one would give wrong values. Other
/// extensions are skipped.
pub fn refuse_extensions<T: Copy>(descriptor: Descriptor<T>) -> Result {
    for (kind, _) in chain(descriptor) {
        let what = match kind {
            0x18 | 0x19 | 0x22 | 0x2_0037 => "external memory",
            0x2_0014 => "events that are based on counters",
            _ => "",
        };
        require!(
            what.is_empty(),
            Code::UnsupportedFeature,
            "pNext asks for {what}, which Keel does not support"
        );
    }
    Ok(())
}

/// Answers a call that takes a size and a buffer. Without a buffer, or with no room, it asks for the size.
pub fn give_text(size: Out<usize>, buffer: Out<u8>, text: &str) -> Result {
    let room = if buffer.is_null() { 0 } else { size.as_input().read("pSize")? };
    let length = room.checked_sub(1).map_or(text.len(), |most| most.min(text.len()));
    size.required("pSize")?.write(length + 1);
    if room > 0 {
        // SAFETY: `buffer` has `room` bytes, and `length` is less than that.
        unsafe { buffer.write_all(&[&text.as_bytes()[..length], &[0]].concat()) };
    }
    Ok(())
}
