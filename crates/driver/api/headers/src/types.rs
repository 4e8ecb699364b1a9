//! From a table's types to C's declarations.

/// C's spelling of a type that is no array.
pub fn spelling(ty: &str) -> String {
    let ty = ty.trim();
    let inside = |wrapper: &str| {
        ty.strip_prefix(wrapper)?.trim_start().strip_prefix('<')?.strip_suffix('>').map(spelling)
    };
    if let Some(element) = inside("Out") {
        return pointer_to(&element);
    }
    if let Some(element) = inside("In") {
        return if element.ends_with('*') {
            format!("{element}const *")
        } else {
            format!("const {element} *")
        };
    }
    match ty {
        "Address" | "void_ptr" => "void *".into(),
        "ConstAddress" | "InBytes" | "const_void_ptr" => "const void *".into(),
        "void_ptr_ptr" => "void **".into(),
        "Text" | "const_char_ptr" => "const char *".into(),
        "unsigned_char" | "unsigned_short" | "unsigned_long" | "long_long" | "unsigned_long_long" => {
            ty.replace('_', " ")
        }
        _ => ty.into(),
    }
}

fn pointer_to(element: &str) -> String {
    if element.ends_with('*') { format!("{element}*") } else { format!("{element} *") }
}

/// A name that is a keyword of Rust's has a prefix there.
pub fn identifier(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// `name` after a type that is spelt already.
pub fn named(spelt: &str, name: &str) -> String {
    if spelt.ends_with('*') { format!("{spelt}{name}") } else { format!("{spelt} {name}") }
}

pub fn declaration(ty: &str, name: &str) -> String {
    let array = ty.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.split_once(';'));
    match array {
        Some((element, length)) => format!("{}[{}]", declaration(element, name), length.trim()),
        None => named(&spelling(ty), identifier(name)),
    }
}

#[test]
fn pointers_and_arrays_are_spelt_as_in_c() {
    assert_eq!(declaration("In<Out<float>>", "c"), "float *const *c");
    assert_eq!(declaration("In<In<float>>", "a"), "const float *const *a");
    assert_eq!(declaration("Out<void_ptr>", "r#fn"), "void **fn");
    assert_eq!(declaration("[unsigned_char; 64]", "reserved"), "unsigned char reserved[64]");
}
