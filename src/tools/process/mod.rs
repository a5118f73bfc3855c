//! One child process, which may loop, crash, flood its pipes, eat memory or leave children behind.
//! Any number of them may run at once, each from its own thread.

#[cfg(unix)]
mod backstop;
mod capture;
mod child;
mod deadline;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod group;
mod outcome;
mod scratch;
mod signals;
#[cfg(unix)]
mod tree;

pub use self::child::{command, run};
pub use self::deadline::Deadline;
pub use self::group::own_processor_time;
pub use self::outcome::{Crash, Ending, Guard, Limits, MOST_WRITTEN, NO_LIBRARY, Outcome, Role};
pub use self::scratch::{Scratch, draft_in, file_with, plain_name};
pub use self::signals::{clean_up_on_panic, now, uninterrupted};
