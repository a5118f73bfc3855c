//! The search and the two sets of rules, with no I/O and no messages.
//!
//! A submission holds these files word for word. So they use std only, hold ASCII only, name each
//! other with `super::`, and compile on Rust 1.56 in every edition. Their tests are in `tests`.

mod bfs;
mod lift;
mod maze;
mod search;

pub use self::bfs::Bfs;
pub use self::lift::{Lift, MAX_FLOORS};
pub use self::maze::{Direction, MAX_SIDE, Maze, State, divides};
pub use self::search::{Search, Space};
