//! `test`: finding sample files, and checking them.

pub mod check;
pub mod find;
