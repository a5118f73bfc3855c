//! Everything that a judge receives.
//!
//! These files are pasted into one, so they use std only, hold ASCII only, name each other with
//! `super::`, and compile on Rust 1.56 in every edition. Their tests live outside them.

pub mod bfs;
pub mod bulk;
pub mod cursor;
pub mod error;
pub mod lift;
pub mod maze;
pub mod run;
pub mod scan;
pub mod token;
