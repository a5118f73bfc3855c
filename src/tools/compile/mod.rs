//! From a source's bytes to something that runs. Several builds may be under way at once.
//!
//! [`Builder::build`] is the entry point. [`variants`] builds many variants of a source quickly.

mod builder;
mod c;
mod channel;
mod checked;
mod compiler;
mod confine;
mod error;
mod executable;
mod int64;
mod java;
mod note;
mod source;
mod toolchain;
pub mod variants;
mod warnings;
mod windows_only;

pub use self::builder::{Builder, Built};
pub use self::channel::{Channel, FAILED_CHECK};
pub use self::compiler::{Compiler, Recipe};
pub use self::confine::{ConfinedFolder, confined};
pub use self::error::CompileError;
pub use self::executable::Executable;
pub use self::source::{Place, Source};

#[test]
fn any_bytes_can_be_read_as_a_source() {
    use crate::tools::problem::JUDGES;

    crate::tools::token::for_any_source(|bytes, language| {
        let source = Source::new("a", language, bytes);
        assert!(!java::classes(&source.text()).file.contains(['/', '\\', '\0', '.']));
        for judge in &JUDGES {
            assert!(
                note::differences(judge, &source, "").iter().all(|it| it.starts_with(judge.title))
            );
            assert_ne!(int64::respelled(&source, Some(judge)).as_deref(), Some(bytes));
        }
        let said =
            "a:2:9: warning: x [-Wshadow]\na:1:3: note: y\na:1:1: warning: z [-Wreturn-type]";
        assert!(warnings::serious(said, &source).len() <= 4);
    });
}
