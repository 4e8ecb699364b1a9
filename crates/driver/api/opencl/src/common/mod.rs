//! What all objects and entry points share: handles, errors, query results and lists.

pub mod errors;
pub mod handle;
pub mod info;
pub mod pointers;
