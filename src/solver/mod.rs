//! The search and the two sets of rules, with no I/O and no messages.
//!
//! A submission holds these files word for word. So they use std only, hold ASCII only, name each
//! other with `super::`, and compile on Rust 1.56 in every edition. Their tests are in `tests`.

pub mod bfs;
pub mod lift;
pub mod maze;
pub mod search;
