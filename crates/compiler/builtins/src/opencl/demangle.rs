//! As much of Itanium's name mangling as built-in functions use.

use crate::emit::Sign;

/// What a mangled type says and LLVM's type does not. For a pointer, it describes the pointee.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter<'a> {
    pub sign: Sign,
    /// The size of a scalar or a vector, or else zero.
    pub bytes: u32,
    /// The name of an enumeration or an opaque type, such as `ocl_image2d_ro`, or else empty.
    pub name: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Signature<'a> {
    pub name: &'a str,
    /// This is empty if the name is not mangled.
    pub parameters: Vec<Parameter<'a>>,
}

/// The built-ins that clang calls by a plain name.
const UNMANGLED: [&str; 6] =
    ["printf", "__to_global", "__to_local", "__to_private", "llvm.trap", "llvm.debugtrap"];

/// Returns `None` for a symbol that cannot be a built-in's.
pub fn signature(symbol: &str) -> Option<Signature<'_>> {
    if UNMANGLED.contains(&symbol) {
        return Some(Signature { name: symbol, parameters: Vec::new() });
    }
    // The longest built-in has about 110 characters. The limit bounds the recursion below.
    let mut reader =
        Reader { rest: symbol.strip_prefix("_Z").filter(|rest| rest.len() < 256)?, seen: Vec::new() };
    let mut signature = Signature { name: reader.name()?, parameters: Vec::new() };
    while !matches!(reader.rest, "" | "v") {
        signature.parameters.push(reader.parameter()?);
    }
    Some(signature)
}

struct Reader<'a> {
    rest: &'a str,
    /// The substitution table: the types that a later one may refer to.
    seen: Vec<Parameter<'a>>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    fn number(&mut self) -> Option<u32> {
        let (digits, rest) = self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit())?);
        self.rest = rest;
        digits.parse().ok()
    }

    fn name(&mut self) -> Option<&'a str> {
        let length = self.number()?;
        let (name, rest) = self.rest.split_at_checked(length as usize)?;
        self.rest = rest;
        Some(name)
    }

    fn scalar(&mut self) -> Option<Parameter<'a>> {
        use Sign::{Signed, Unsigned};
        #[rustfmt::skip]
        const CODES: [(&str, Sign, u32); 14] = [
            ("v", Unsigned, 0), ("b", Unsigned, 1), ("c", Signed, 1), ("a", Signed, 1), ("h", Unsigned, 1),
            ("s", Signed, 2), ("t", Unsigned, 2), ("i", Signed, 4), ("j", Unsigned, 4), ("l", Signed, 8),
            ("m", Unsigned, 8), ("Dh", Signed, 2), ("f", Signed, 4), ("d", Signed, 8),
        ];
        CODES.into_iter().find(|(code, ..)| self.take(code)).map(|(_, sign, bytes)| Parameter {
            sign,
            bytes,
            name: "",
        })
    }

    /// Skips an address space, `volatile` and `const`, which together make one substitution.
    fn qualifiers(&mut self) -> bool {
        let has_space = ["U3AS0", "U3AS1", "U3AS2", "U3AS3", "U3AS4"].iter().any(|space| self.take(space));
        has_space | self.take("V") | self.take("K")
    }

    fn parameter(&mut self) -> Option<Parameter<'a>> {
        if let Some(scalar) = self.scalar() {
            return Some(scalar);
        }
        if self.take("S") {
            let (index, rest) = self.rest.split_once('_')?;
            self.rest = rest;
            let index = if index.is_empty() { 0 } else { u16::from_str_radix(index, 36).ok()? as usize + 1 };
            return self.seen.get(index).copied();
        }
        let parameter = if self.take("P") || self.take("U7_Atomic") || self.qualifiers() {
            self.parameter()?
        } else if self.take("Dv") {
            let count = self.number().filter(|&count| count <= 16 && self.take("_"))?;
            self.scalar()
                .map(|element| Parameter { bytes: element.bytes * count.next_power_of_two(), ..element })?
        } else {
            Parameter { sign: Sign::Unsigned, bytes: 0, name: self.name()? }
        };
        self.seen.push(parameter);
        Some(parameter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parameters(symbol: &str) -> Vec<(Sign, u32, &str)> {
        signature(symbol).unwrap().parameters.iter().map(|p| (p.sign, p.bytes, p.name)).collect()
    }

    #[test]
    fn follows_substitutions() {
        let int = (Sign::Signed, 4, "");
        let order = (Sign::Unsigned, 0, "memory_order");
        let exchange = "_Z37atomic_compare_exchange_weak_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_";
        assert_eq!(parameters(exchange), [int, int, int, order, order]);
        let vector = (Sign::Unsigned, 8, "");
        let size = (Sign::Unsigned, 8, "");
        let event = (Sign::Unsigned, 0, "ocl_event");
        let copy = "_Z21async_work_group_copyPU3AS3Dv3_tPU3AS1KS_m9ocl_event";
        assert_eq!(parameters(copy), [vector, vector, size, event]);
        assert_eq!(parameters("_Z17wait_group_eventsiPU3AS49ocl_event"), [int, event]);
        assert_eq!(parameters("_Z12get_work_dimv"), []);
    }

    #[test]
    fn declines_other_symbols() {
        for symbol in ["sin", "_Z", "_Z9sinf", "_Z3sinS_", "_ZN1a3sinEf", "_Z3sinDv4", "_Z1éf", "_Z3sinP"] {
            assert_eq!(signature(symbol), None, "{symbol}");
        }
    }
}
