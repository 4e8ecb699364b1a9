//! The names of C++ kernels, as their source spells them.

use cpp_demangle::{DemangleOptions, Symbol};

/// Any other name stays as it is. A fused kernel joins its parts' names with a plus, and a SYCL kernel has the name of
/// a type.
pub fn demangle(kernel: &str) -> String {
    let demangle = |name: &str| {
        // Clang gives a static kernel of relocatable code a suffix.
        let symbol = Symbol::new(name.split('.').next().filter(|it| it.starts_with("_Z"))?).ok()?;
        let text = symbol.demangle_with_options(&DemangleOptions::new().no_return_type()).ok()?;
        Some(text.trim_start_matches("typeinfo name for ").to_owned())
    };
    kernel.split('+').map(|name| demangle(name).unwrap_or(name.into())).collect::<Vec<_>>().join("+")
}

/// Demangles each name that follows the word "kernel" in a message.
pub fn demangle_kernels(message: String) -> String {
    if !message.contains("_Z") {
        return message;
    }
    let demangle_start = |part: &str| {
        let quoted = usize::from(part.starts_with('\''));
        let end = part[quoted..].find([' ', ',', ':', '\'']).map_or(part.len(), |end| quoted + end);
        format!("{}{}{}", &part[..quoted], demangle(&part[quoted..end]), &part[end..])
    };
    message.split("kernel ").map(demangle_start).collect::<Vec<_>>().join("kernel ")
}

#[test]
fn only_the_names_of_kernels_change() {
    let message = "kernel _Z4fillIfEvPT_ trapped, and kernel '_ZN1a1bEv' too; _Z1fv is kernel plain";
    let expected = "kernel fill<float>(float*) trapped, and kernel 'a::b()' too; _Z1fv is kernel plain";
    assert_eq!(demangle_kernels(message.into()), expected);
}
