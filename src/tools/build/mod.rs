//! From a source's bytes to something that runs. Several builds may be under way at once.
//!
//! [`Builder::build`] is the entry point. `variants` builds many versions of a source quickly.

mod builder;
mod compile;
mod int64;
mod java;
pub mod note;
pub mod source;
mod toolchain;
pub mod variants;
pub mod warnings;

pub use self::builder::{Builder, Built};
pub use self::compile::{CompileError, Compiler, Executable};
