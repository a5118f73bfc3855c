//! Naming the mistake behind a failure.
//!
//! A wrong cause is worse than none. So each needs one of three kinds of evidence: a tool saw it, a
//! model gives the same answers, or two inputs that differ in one thing isolate it. None rests
//! on the source's text.
//!
//! Read `investigation` and `habit` first. They have the tables of detectors.
//! A detector gives a `Finding`, and `words` has what is said of each cause.

mod answers;
mod diagnosis;
mod distances;
mod elsewhere;
mod exact;
mod finding;
mod first_move;
mod fit;
mod growth;
mod habit;
mod investigation;
mod lab;
mod partial;
mod rules;
mod survey;
mod symptom;
mod words;

pub use self::diagnosis::{Diagnosis, Excuse};
pub use self::finding::Finding;
pub use self::habit::new_habit;
pub use self::investigation::{in_the_search, unused_streams};
pub use self::rules::wrong_rules;
pub use self::survey::Survey;
pub use self::words::Cause;
