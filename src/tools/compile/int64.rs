//! Windows's spellings for `long long`, which a judge may have and this machine may lack.

use super::source::Source;
use crate::tools::problem::Judge;
use crate::tools::token::{Token, TokenKind, tokens};

/// The source with standard spellings for `__int64` and `%I64d`, if it needs them to run here as
/// it does on `judge`.
pub fn respelled(source: &Source, judge: Option<&Judge>) -> Option<Vec<u8>> {
    if cfg!(windows) || !source.language.is_c_or_cpp() || !judge?.has_int64 {
        return None;
    }
    let tokens = tokens(&source.bytes, source.language);
    let is_its_own = is_declared_in(&tokens, "__int64");
    let mut bytes = source.bytes.clone();
    for token in tokens.iter().rev() {
        if token.is("__int64") && !is_its_own {
            bytes.splice(token.start..token.end(), *b"long long");
        } else if is_format(token) {
            let format = String::from_utf8_lossy(token.text).replace("%I64", "%ll");
            bytes.splice(token.start..token.end(), format.into_bytes());
        }
    }
    (bytes != source.bytes).then_some(bytes)
}

/// Whether it is a string with `%I64`.
pub fn is_format(token: &Token) -> bool {
    token.kind == TokenKind::Text && String::from_utf8_lossy(token.text).contains("%I64")
}

/// Whether the source has its own `#define`, `using` or `typedef` of `name`.
pub fn is_declared_in(tokens: &[Token], name: &str) -> bool {
    tokens.windows(2).any(|pair| {
        let is_introduced = (pair[0].is_define() || pair[0].is("using")) && pair[1].is(name);
        is_introduced || (pair[0].is(name) && pair[1].is(";"))
    })
}
