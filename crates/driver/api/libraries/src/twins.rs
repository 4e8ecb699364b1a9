//! The table of a library that has two sets of names. `keel-headers` makes a [`keel_ffi::table::Table`] of it for each.
//!
//! Every pair here is CUDA's and then HIP's.

use keel_ffi::table::{Alias, Enum, Parameter};
pub use keel_plan::Element;

pub struct Twins {
    /// Those of the headers.
    pub names: [&'static str; 2],
    pub types: &'static Types,
    /// The libraries whose types it has too.
    pub uses: &'static [&'static Twins],
    /// The name of its enum of statuses.
    pub status: &'static str,
    pub calls: &'static [&'static Calls],
}

pub struct Types {
    pub prefixes: [&'static str; 2],
    /// The names lack the prefix and the ending `_t`, as do those of the aliases. In an alias's text, `@` is the prefix,
    /// `$` its own name, and `Status` the library's status.
    pub enums: &'static [&'static [Enum; 2]],
    pub aliases: &'static [Alias],
}

pub struct Calls {
    pub rows: &'static [Row],
    pub unsupported: &'static [&'static str],
}

pub struct Row {
    pub area: &'static str,
    /// What comes between the prefix and the name, and the type `T` there.
    pub precisions: &'static [(&'static str, Element)],
    pub name: &'static str,
    /// CUDA's symbol has it, and a macro hides it.
    pub suffix: &'static str,
    /// There is also a form with the ending `_64`, where `Int` has 64 bits.
    pub has_wide_form: bool,
    pub parameters: &'static [Parameter],
    pub result: Option<&'static str>,
}

/// The type of the vectors, by the letters in a routine's name.
#[allow(non_upper_case_globals, reason = "the letters are BLAS's")]
pub(crate) mod precision {
    use keel_plan::Element::{self, *};

    macro_rules! letters {
        ($($($letters:ident)|+ => $element:ident,)*) => { $($(pub const $letters: Element = $element;)+)* };
    }

    letters! {
        H => F16,
        S | Is => F32,
        D | Id => F64,
        C | Ic | Sc | Cs => C32,
        Z | Iz | Dz | Zd => C64,
    }
}

/// Declares enums and other types. A variant's second number is HIP's, where that differs.
macro_rules! types {
    (
        prefixes: [$cuda:literal $hip:literal], in_capitals: [$CUDA:literal $HIP:literal];
        enums { $($Enum:ident { $($Variant:ident = $number:literal $(| $other:literal)?,)* })* }
        aliases { $($Alias:ident: $Aliased:ty = $text:literal;)* }
        $(structs { $($Struct:ident = $fields:literal;)* })?
    ) => {
        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
            #[allow(clippy::enum_variant_names, reason = "the names are C's")]
            pub enum $Enum {
                $($Variant,)*
            }

            impl $crate::call::Enumeration for $Enum {
                const NUMBERS: &[(Self, [i32; 2])] = &[$((Self::$Variant, [$number, [$($other,)? $number][0]]),)*];
                const NAMES: &[keel_ffi::table::Enum; 2] = &[
                    types!(@enum $Enum, $(concat!($CUDA, stringify!($Variant), "\0") => $number,)*),
                    types!(@enum $Enum, $(concat!($HIP, stringify!($Variant), "\0") => [$($other,)? $number][0],)*),
                ];
            }
        )*
        $(pub type $Alias = $Aliased;)*

        static TYPES: $crate::twins::Types = $crate::twins::Types {
            prefixes: [$cuda, $hip],
            enums: &[$(<$Enum as $crate::call::Enumeration>::NAMES,)*],
            aliases: &[
                $(keel_ffi::table::Alias { name: stringify!($Alias), text: $text, size: 0 },)*
                $($(keel_ffi::table::Alias { name: stringify!($Struct), text: $fields, size: size_of::<$Struct>() },)*)?
            ],
        };
    };
    (@enum $Enum:ident, $($name:expr => $value:expr,)*) => {
        keel_ffi::table::Enum {
            name: stringify!($Enum),
            variants: &[$(keel_ffi::table::Variant { name: keel_ffi::table::c_text($name), value: $value, description: c"" },)*],
        }
    };
}

/// Declares and exports calls. A row such as `[S D] axpy "_v2" wide (...) => body;` stands for `cublasSaxpy_v2`,
/// `cublasDaxpy_v2_64`, `hipblasSaxpy` and five more.
///
/// The body gets the [`crate::call::Call`], and each argument as [`crate::arguments::Argument`] decodes it. It is compiled
/// once: each exported function only packs its arguments into words.
macro_rules! calls {
    (
        library: $Library:ty, prefixes: $prefixes:tt, |$call:ident|;
        $($area:literal { $(
            $([$($precision:ident)+])? $name:ident $($suffix:literal)? $($wide:ident)?
                ($($argument:ident: $Type:ty),* $(,)?) $(-> $Result:ty)? => $body:expr;
        )* })*
        $(unsupported { $($unsupported:ident)* })?
    ) => {
        $($(const _: () = {
            #[allow(unused_variables, unused_parens, reason = "some arguments are hints, and most calls have no result")]
            unsafe fn body($call: Call, words: &[u64]) -> Result<($($Result)?)> {
                let &[$($argument),*] = words else { unreachable!("each argument is a word") };
                // SAFETY: the words are the arguments, which the application promises to be as the API documents them.
                $(let $argument = unsafe { <$Type as $crate::arguments::Argument>::decode($call, stringify!($argument), $argument) }?;)*
                $body
            }
            calls!(@precisions [$($($precision)+)?] [$($wide)?] { $Library, $prefixes $name [$($suffix)?] [$($Result)?] ($($argument: $Type),*) });
        };)*)*
        $($(const _: () = {
            use $crate::call::unsupported as body;
            calls!(@precisions [] [] { $Library, $prefixes $unsupported [] [] () });
        };)*)?

        pub static CALLS: $crate::twins::Calls = $crate::twins::Calls {
            rows: &[$($($crate::twins::Row {
                area: $area,
                precisions: &[$($((stringify!($precision), $crate::twins::precision::$precision),)+)?],
                name: stringify!($name),
                suffix: concat!($($suffix)?),
                has_wide_form: !stringify!($($wide)?).is_empty(),
                parameters: &[$(keel_ffi::table::Parameter { name: stringify!($argument), ty: stringify!($Type), default: None },)*],
                result: keel_ffi::table!(@option $(stringify!($Result))?),
            },)*)*],
            unsupported: &[$($(stringify!($unsupported),)*)?],
        };
    };
    (@precisions [] $wide:tt $row:tt) => { calls!(@widths "", Element::I8, $wide $row); };
    (@precisions [$($precision:ident)+] $wide:tt $row:tt) => {
        $(calls!(@widths stringify!($precision), $crate::twins::precision::$precision, $wide $row);)+
    };
    (@widths $letters:expr, $element:expr, [$($wide:ident)?] $row:tt) => {
        calls!(@vendors $letters, $element, narrow i32 "" $row);
        $(calls!(@vendors $letters, $element, $wide i64 "_64" $row);)?
    };
    (@vendors $letters:expr, $element:expr, $width:ident $Int:ident $ending:literal
        { $Library:ty, [$cuda:literal $hip:literal] $name:ident [$($suffix:literal)?] $result:tt $parameters:tt }) => {
        calls!(@export $Library, 0, concat!($cuda, $letters, stringify!($name), $($suffix,)? $ending), $element, $Int $result $parameters);
        calls!(@export $Library, 1, concat!($hip, $letters, stringify!($name), $ending), $element, $Int $result $parameters);
    };
    (@export $Library:ty, $vendor:literal, $symbol:expr, $element:expr, $Int:ident [$($Result:ty)?] ($($argument:ident: $Type:ty),*)) => {
        const _: () = {
            type Int = $Int;

            #[unsafe(export_name = $symbol)]
            unsafe extern "C" fn stub($($argument: <$Type as $crate::arguments::Argument>::Raw),*) -> calls!(@result $($Result)?) {
                let words = [$($crate::arguments::Word::word($argument)),*];
                // SAFETY: the words are of the types that the body decodes.
                unsafe { calls!(@run $Library, $vendor $(, $Result)?)($symbol, $element, size_of::<Int>() == 8, body, &words) }
            }
        };
    };
    (@result) => { i32 };
    (@result $Result:ty) => { <$Result as $crate::call::Output>::Raw };
    (@run $Library:ty, $vendor:literal) => { $crate::call::run::<$Library, $vendor> };
    (@run $Library:ty, $vendor:literal, $Result:ty) => { $crate::call::evaluate::<$Library, $vendor, $Result> };
}

pub(crate) use {calls, types};
