//! The options that `keel hipcc` and `keel nvcc` give to the first stage.

pub struct Options {
    pub architecture: Option<u32>,
    pub is_relocatable: bool,
    pub has_fast_division: bool,
    pub has_loose_division: bool,
    pub has_loose_roots: bool,
}

impl Options {
    pub fn parse(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let has = |option| text.split(' ').any(|word| word == option);
        Self {
            architecture: text.split(' ').find_map(|word| word.strip_prefix("-arch=")?.parse().ok()),
            is_relocatable: has("-rdc"),
            has_fast_division: has("-fast-div"),
            has_loose_division: has("-approx-div"),
            has_loose_roots: has("-approx-sqrt"),
        }
    }
}
