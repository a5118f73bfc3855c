//! The time at which a whole piece of work must end, whatever the limits of each process in it.

use std::time::Duration;

use anyhow::Result;

use super::signals::now;

/// From then on, each process is stopped, and its run is an error.
#[derive(Clone, Copy)]
pub struct Deadline(Duration);

impl Deadline {
    pub const NEVER: Self = Self(Duration::MAX);

    pub fn after(time: Duration) -> Self {
        Self(now() + time)
    }

    pub fn is_past(self) -> bool {
        now() >= self.0
    }

    /// `None` in place of an error that the deadline caused.
    pub fn in_time<T>(self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(_) if self.is_past() => Ok(None),
            result => result.map(Some),
        }
    }
}
