//! What a person should know of how a source was built, though it runs here.

use std::fmt;

use super::source::Source;
use super::{java, warnings};
use crate::tools::language::{Dialect, Language};
use crate::tools::problem::judge::{Judge, Refusal};
use crate::tools::token::{Kind, Token, tokens};

#[derive(Clone, Copy)]
pub enum Note {
    OtherDialect { usual: Dialect, used: Dialect },
    Refused(&'static Judge, Refusal),
    Int64(&'static Judge),
    NoSanitizers,
}

/// Why `judge` would refuse a source of which our compiler said `messages`.
pub fn refusals(judge: &'static Judge, source: &Source, messages: &str) -> Vec<Note> {
    let applies = |refusal: &&Refusal| match **refusal {
        Refusal::Language(language) => source.language == language,
        Refusal::OptimizePragma => source.language.is_c_or_cpp() && asks_to_optimize(source),
        Refusal::UndeclaredFunction => warnings::has(messages, "implicit-function-declaration"),
        Refusal::OtherClass { .. } => {
            let classes =
                (source.language == Language::Java).then(|| java::classes(&source.text()));
            classes.is_some_and(|classes| classes.file != "Main" || classes.main != "Main")
        }
    };
    judge.refuses.iter().filter(applies).map(|&refusal| Note::Refused(judge, refusal)).collect()
}

fn asks_to_optimize(source: &Source) -> bool {
    let is_pragma = |token: &Token| {
        let words =
            (token.kind == Kind::Directive).then(|| tokens(&token.text[1..], source.language));
        words.is_some_and(|words| {
            words.iter().take(3).map(|it| it.text).eq([&b"pragma"[..], b"GCC", b"optimize"])
        })
    };
    let is_attribute =
        |four: &[Token]| four[0].is("__attribute__") && four[3].is("optimize __optimize__");
    let all = tokens(&source.bytes, source.language);
    all.iter().any(is_pragma) || all.windows(4).any(is_attribute)
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::OtherDialect { usual, used } => format!(
                "it does not compile as {}, so it was built as {}; a judge must do so too",
                usual.name, used.name
            ),
            Self::Refused(Judge { title, .. }, refusal) => match refusal {
                Refusal::Language(language) => format!("{title} does not take {}", language.name()),
                Refusal::OptimizePragma => format!(
                    "{title} would refuse it: remove `#pragma GCC optimize`, and any `optimize` attribute"
                ),
                Refusal::UndeclaredFunction => format!(
                    "{title} would refuse it: a function is called but not declared; add its `#include`"
                ),
                Refusal::OtherClass { is_certain } => format!(
                    "{title} {} refuse it: `main` must be in `public class Main`, with no `package`",
                    if *is_certain { "would" } else { "may" }
                ),
            },
            Self::Int64(Judge { title, .. }) => format!(
                "{title} accepts `__int64` and `%I64d`. Only this machine does not, so it was built \
                 with `long long` and `%lld`"
            ),
            Self::NoSanitizers => {
                "the sanitizers do not work here, so an index out of bounds may go unseen".into()
            }
        })
    }
}
