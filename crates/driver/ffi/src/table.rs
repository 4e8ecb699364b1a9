//! The table of an API whose calls are exported: its types, its numbers and its functions.
//!
//! [`crate::table!`] makes the Rust types and the exported functions from it, and a [`Table`] that describes it. The
//! crate `keel-headers` makes the C header, the forwarders, the page in the docs and the layout tests from that.
//!
//! A type is written as in Rust, with C's names: `Out<T>` is `T *`, `In<T>` is `const T *`, and the names in [`c`]
//! are C's own types.

/// C's types, under the names that tables use.
#[allow(non_camel_case_types, reason = "they stand for C's")]
pub mod c {
    pub use crate::{Address, In, Out, Text};

    pub type void = ();
    pub type char = u8;
    pub type unsigned_char = u8;
    pub type unsigned_short = u16;
    pub type int = i32;
    pub type unsigned = u32;
    pub type long = i64;
    pub type unsigned_long = u64;
    pub type long_long = i64;
    pub type unsigned_long_long = u64;
    pub type size_t = usize;
    pub type float = f32;
    pub type double = f64;
    /// `void *` and `const void *`, as a result or a field.
    pub type void_ptr = usize;
    pub type const_void_ptr = usize;
    /// `void **`, as a field.
    pub type void_ptr_ptr = usize;
    /// `const void *`, as an argument that is handed on. [`Address`] is `void *`.
    pub type ConstAddress = Address;
    /// `const void *`, as an argument whose bytes Keel reads.
    pub type InBytes = In<u8>;
    /// `const char *`, as a result. [`Text`] is the same as an argument.
    pub type const_char_ptr = usize;

    /// From `hip_vector_types.h`.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, Default)]
    pub struct dim3(pub [u32; 3]);
}

pub struct Table {
    /// That of its header.
    pub name: &'static str,
    pub status: &'static str,
    /// The macro that gives the calls the per-thread default stream.
    pub per_thread_macro: &'static str,
    pub constants: &'static [Constant],
    pub enums: &'static [Enum],
    pub aliases: &'static [Alias],
    pub structs: &'static [Struct],
    pub calls: &'static [Call],
    /// Functions that take any arguments, and fail as not supported.
    pub unsupported: &'static [&'static str],
}

/// A macro.
pub struct Constant {
    pub name: &'static str,
    pub text: &'static str,
}

pub struct Enum {
    pub name: &'static str,
    pub variants: &'static [Variant],
}

impl Enum {
    /// Of several names for one number, the first counts.
    pub fn variant(&self, value: i32) -> Option<&'static Variant> {
        self.variants.iter().find(|variant| variant.value == value)
    }
}

pub struct Variant {
    pub name: &'static std::ffi::CStr,
    pub value: i32,
    /// What an error means. Empty for any other variant.
    pub description: &'static std::ffi::CStr,
}

pub struct Alias {
    pub name: &'static str,
    /// What follows `typedef`. The name is appended unless the text has it.
    pub text: &'static str,
    pub size: usize,
}

pub struct Struct {
    /// `struct` or `union`.
    pub keyword: &'static str,
    pub name: &'static str,
    pub size: usize,
    pub alignment: usize,
    pub fields: &'static [Field],
}

/// The name of a field that has none in C, so that its members are those of the structure.
pub const ANONYMOUS: &str = "anonymous";

pub struct Field {
    pub name: &'static str,
    pub ty: &'static str,
    pub offset: usize,
}

pub struct Call {
    /// Its heading in the docs.
    pub area: &'static str,
    pub name: &'static str,
    /// The ending of the symbol that takes stream 0 for the thread's own, if it has one.
    pub per_thread_suffix: Option<&'static str>,
    pub parameters: &'static [Parameter],
    pub result: &'static str,
}

pub struct Parameter {
    pub name: &'static str,
    pub ty: &'static str,
    /// In C++.
    pub default: Option<&'static str>,
}

/// `bytes` must end in their only zero.
pub const fn c_text(bytes: &'static str) -> &'static std::ffi::CStr {
    match std::ffi::CStr::from_bytes_with_nul(bytes.as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("the text must end in its only zero"),
    }
}

/// The entry point of every call that Keel lacks.
pub fn unsupported(name: &str) -> keel_core::error::Result {
    keel_core::bail!(keel_core::error::Cause::Unsupported, "Keel does not have {name}")
}

/// Declares an API. `TABLE` describes it. The first enum must be its status.
///
/// - A structure that is declared `as` a Rust type is that type, and the layout tests compare the two. One that is
///   declared `from` a type has a layout of its own, and is made from that type field by field. With `into`, it converts
///   both ways. In each case the fields have the same names.
/// - `run(name, is_per_thread, call)` must run `call` under [`crate::stubs::guard`], and return the status. It gives
///   `call` the value that each entry point gets before its own arguments.
/// - A call with a result of its own cannot fail. Its entry point gets only its own arguments.
#[macro_export]
macro_rules! table {
    (
        name: $table:literal, status: $Status:ident, per_thread_macro: $macro:literal, run: $run:path;
        constants { $($constant:ident = $text:literal;)* }
        enums { $($Enum:ident { $($variant:ident = $value:literal $($description:literal)?,)* })* }
        aliases { $($Alias:ident: $Aliased:ty = $alias_text:literal;)* }
        structs { $($keyword:ident $Struct:ident $($relation:ident $Shared:ty)? { $($field:ident: $Field:ty,)* })* }
        calls { $($area:literal { $(
            $call:ident $([$suffix:literal])? ($($argument:ident: $Argument:ty $(= $default:expr)?),* $(,)?)
                $(-> $Result:ident)? => $function:path;
        )* })* }
        $(unsupported { $($unsupported:ident)* })?
    ) => {
        $($(
            #[unsafe(no_mangle)]
            pub extern "C" fn $unsupported() -> $Status {
                $run(stringify!($unsupported), false, |_| $crate::table::unsupported(stringify!($unsupported)))
            }
        )*)?
        $(
            pub type $Enum = i32;
            $(pub const $variant: $Enum = $value;)*
        )*
        $(pub type $Alias = $Aliased;)*
        $($crate::table!(@struct $keyword $Struct [$($relation $Shared)?] $($field: $Field,)*);)*
        $($($crate::table!(@call $Status $run, $call [$($suffix)?] [$($Result)?] $function, $($argument: $Argument,)*);)*)*

        /// The driver uses only this, so that the rest of the table is left out of it and needs no relocating.
        pub static ENUMS: &[$crate::table::Enum] = &[$($crate::table::Enum {
            name: stringify!($Enum),
            variants: &[$($crate::table::Variant {
                name: $crate::table::c_text(concat!(stringify!($variant), "\0")),
                value: $value,
                description: $crate::table::c_text(concat!($($description,)? "\0")),
            },)*],
        },)*];

        pub static TABLE: $crate::table::Table = $crate::table::Table {
            name: $table,
            status: stringify!($Status),
            per_thread_macro: $macro,
            constants: &[$($crate::table::Constant { name: stringify!($constant), text: $text },)*],
            enums: ENUMS,
            aliases: &[$($crate::table::Alias { name: stringify!($Alias), text: $alias_text, size: size_of::<$Alias>() },)*],
            structs: &[$($crate::table::Struct {
                keyword: stringify!($keyword),
                name: stringify!($Struct),
                size: size_of::<$Struct>(),
                alignment: align_of::<$Struct>(),
                fields: &[$($crate::table::Field {
                    name: stringify!($field),
                    ty: stringify!($Field),
                    offset: std::mem::offset_of!($Struct, $field),
                },)*],
            },)*],
            calls: &[$($($crate::table::Call {
                area: $area,
                name: stringify!($call),
                per_thread_suffix: $crate::table!(@option $($suffix)?),
                parameters: &[$($crate::table::Parameter {
                    name: stringify!($argument),
                    ty: stringify!($Argument),
                    default: $crate::table!(@option $(stringify!($default))?),
                },)*],
                result: [$(stringify!($Result),)? stringify!($Status)][0],
            },)*)*],
            unsupported: &[$($(stringify!($unsupported),)*)?],
        };
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    (@struct $keyword:ident $Struct:ident [as $Shared:ty] $($fields:tt)*) => {
        pub type $Struct = $Shared;
    };
    (@struct $keyword:ident $Struct:ident [] $($field:ident: $Field:ty,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub $keyword $Struct {
            $(pub $field: $Field,)*
        }
    };
    (@struct $keyword:ident $Struct:ident [from $Shared:ty] $($field:ident: $Field:ty,)*) => {
        $crate::table!(@struct struct $Struct [] $($field: $Field,)*);

        impl From<$Shared> for $Struct {
            fn from(shared: $Shared) -> Self {
                Self { $($field: shared.$field,)* }
            }
        }
    };
    (@struct $keyword:ident $Struct:ident [into $Shared:ty] $($field:ident: $Field:ty,)*) => {
        $crate::table!(@struct struct $Struct [from $Shared] $($field: $Field,)*);

        impl From<$Struct> for $Shared {
            #[allow(clippy::needless_update, reason = "another API may have more fields")]
            fn from(own: $Struct) -> Self {
                Self { $($field: own.$field,)* ..Self::default() }
            }
        }
    };
    (@call $Status:ident $run:path, $call:ident [] [$Result:ident] $function:path, $($argument:ident: $Argument:ty,)*) => {
        /// # Safety
        /// The arguments must be as the API documents them.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $call($($argument: $Argument),*) -> $Result {
            $function($($argument),*)
        }
    };
    (@call $Status:ident $run:path, $call:ident [$($suffix:literal)?] [] $function:path, $($arguments:tt)*) => {
        $crate::table!(@export $Status $run, $call "" false $function, $($arguments)*);
        $crate::table!(@per_thread [$($suffix)?] $Status $run, $call $function, $($arguments)*);
    };
    (@per_thread [] $($rest:tt)*) => {};
    (@per_thread [$suffix:literal] $Status:ident $run:path, $call:ident $function:path, $($arguments:tt)*) => {
        $crate::table!(@export $Status $run, $call $suffix true $function, $($arguments)*);
    };
    (@export $Status:ident $run:path, $call:ident $suffix:literal $is_per_thread:literal $function:path,
        $($argument:ident: $Argument:ty,)*) => {
        const _: () = {
            #[unsafe(export_name = concat!(stringify!($call), $suffix))]
            #[allow(unused_unsafe, reason = "only some entry points are unsafe")]
            unsafe extern "C" fn stub($($argument: $Argument),*) -> $Status {
                // SAFETY: the application promises that the arguments are as the API documents them.
                $run(stringify!($call), $is_per_thread, |caller| unsafe { $function(caller, $($argument),*) })
            }
        };
    };
}
