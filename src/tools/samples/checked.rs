//! What `test` found in one sample.

use std::path::PathBuf;
use std::time::Duration;

use crate::tools::cause::Finding;
use crate::tools::runner::compare::Mismatch;
use crate::tools::runner::run::Run;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;

pub struct Checked {
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak resident size of a user's program.
    pub memory: Option<u64>,
    pub facts: Vec<Fact>,
    pub findings: Vec<Finding>,
    /// Whether it failed for no known cause, so that `stress` might tell more.
    pub is_unexplained: bool,
    /// The index of the case to show.
    pub case: Option<usize>,
}

/// Where there is a `case`, it is the index of the first wrong one in the file.
pub enum Fact {
    NoAnswerFile,
    AnswersAreTheSolvers,
    AnswerFilesDiffer {
        used: PathBuf,
        solver_agrees: bool,
    },
    CountsDiffer {
        answers: usize,
    },
    SolverRefuses,
    /// The built-in solver is under test, and its output is not the answer file.
    SolverFails(Mismatch),
    /// A program is under test, but the built-in solver would fail too.
    SolverWouldFail(Mismatch),
    Run {
        run: Box<Run>,
        case: Option<usize>,
    },
    PassesIn(Terms),
    AlsoFailsIn(Terms),
}

impl Checked {
    pub fn new(verdict: Verdict, time: Duration, facts: Vec<Fact>) -> Self {
        Self {
            verdict,
            time,
            memory: None,
            facts,
            findings: Vec::new(),
            is_unexplained: false,
            case: None,
        }
    }

    pub fn unjudged(reason: Fact) -> Self {
        Self::new(Verdict::Unjudged, Duration::ZERO, vec![reason])
    }
}
