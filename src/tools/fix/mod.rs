//! `fix`: try small edits to a source, and show the first with which it passes.
//!
//! `rules` is the table of edits, and `edit` applies it to the tokens of a source. `search` has the
//! order in which the edits are tried, and `fixer` tries them: `screen` rules out most of them cheaply, and
//! `proof` decides on the rest.

mod code;
mod edit;
mod fixer;
mod names;
mod proof;
mod report;
mod request;
mod rules;
mod screen;
mod search;
#[cfg(test)]
mod tests;

pub use self::edit::apply;
pub use self::proof::Pass;
pub use self::report::report;
pub use self::request::Request;
pub use self::search::{SearchResult, fix};
