//! What the C entry points of all APIs share: pointers, handles, and the generators of their stubs.
//!
//! Only C can make an [`In`], an [`Out`], a [`Text`] or an [`Address`], so holding one stands for the caller's promise that it is
//! what the API documents.

mod handles;
mod pointers;
pub mod stubs;
pub mod table;

pub use handles::Handles;
pub use pointers::{Address, In, Out, Text, text_field};
