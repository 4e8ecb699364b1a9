//! Reads PTX, as NVIDIA's "Parallel Thread Execution ISA" specifies it for compute capability 8.0.
//!
//! Every instruction is lowered to the portable module, so it is vectorised and checked like any other code. One that
//! NVIDIA's back end would not select again from that code also keeps its text: see [`keel_ir::native`].
//!
//! | Module | Its job |
//! |---|---|
//! | `syntax` | From text to statements |
//! | `inline` | Finds the `asm` statements of a module, and binds their operands |
//! | `module`, `functions`, `variables` | Reads a whole module of PTX |
//! | `pointers`, `printing` | Recovers its pointers from integers, and its calls of `printf` |
//! | `statements` | Scopes, labels, branches and guards |
//! | `lowering` | The modifiers and operands of one instruction |
//! | `instructions` | The semantics of each family of instructions |

#![forbid(unsafe_code)]

mod addresses;
mod calling;
mod carry;
mod context;
mod functions;
mod inline;
mod instructions;
mod lowering;
mod module;
mod outlining;
mod pointers;
mod printing;
mod reals;
mod registers;
mod special;
mod statements;
mod syntax;
mod types;
mod variables;

pub use inline::lower_inline_assembly;
pub use module::read;

/// The message of an error, without its place.
type Result<T = ()> = std::result::Result<T, String>;

/// An error with the line of the PTX text that it is in, counted from 1.
#[derive(Debug)]
struct Error {
    line: u32,
    message: String,
}
