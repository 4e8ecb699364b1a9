//! Built-in operations on typed values, whatever language asked for them.
//!
//! Unless a method says otherwise, its operands are scalars or vectors of one type.

mod atomic;
mod convert;
mod emitter;
mod geometry;
mod image;
mod integer;
mod math;
mod report;
mod sub_group;
mod vector;
mod work_group;
mod work_item;

pub use atomic::{Consistency, Exchange, Scope};
pub use convert::Rounding;
pub use emitter::{Emitter, Sign, integer_like};
pub use math::{Accuracy, TwoResults};
pub use report::{Assertion, Printed, literal_text};
pub use sub_group::Span;
pub use work_group::StridedPointer;
