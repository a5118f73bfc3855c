//! `fix`: try small edits to a source, and show the first with which it passes.
//!
//! `rules` is the table of edits, and `edit` applies it to the tokens of a source. `search` tries
//! the edits: `screen` rules out most of them cheaply, and `proof` decides on the rest.

mod code;
pub mod edit;
mod names;
pub mod proof;
pub mod report;
pub mod request;
mod rules;
mod screen;
pub mod search;
#[cfg(test)]
mod tests;
