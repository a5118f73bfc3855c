//! What a person should know of how a source was built, though it runs here.

use std::fmt;

use crate::tools::language::Dialect;
use crate::tools::problem::judge::Judge;

#[derive(Clone, Copy)]
pub enum Note {
    OtherDialect { usual: Dialect, used: Dialect },
    WrongJavaClass { judge: &'static Judge, wanted: &'static str },
    NoSanitizers,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::OtherDialect { usual, used } => format!(
                "it does not compile as {}, so it was built as {}; a judge must do so too",
                usual.name, used.name
            ),
            Self::WrongJavaClass { judge, wanted } => format!(
                "{} would refuse it: `main` must be in `public class {wanted}`, with no `package`",
                judge.title
            ),
            Self::NoSanitizers => {
                "the sanitizers do not work here, so an index out of bounds may go unseen".into()
            }
        })
    }
}
