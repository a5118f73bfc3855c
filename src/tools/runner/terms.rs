//! All that a program is held to.

use std::borrow::Borrow;
use std::time::Duration;

use super::compare::quote;
use super::file_io::FileIo;
use super::layout::AnswerFinder;
use crate::tools::compile::Builder;
use crate::tools::language::Language;
use crate::tools::problem::{Case, Judge, Problem};
use crate::tools::process::{Deadline, Limits};
use crate::tools::timing;

/// The default limit on memory only protects the machine.
const DEFAULT_LIMITS: Limits = Limits { time: timing::DEFAULT_LIMIT, memory: 1024 << 20 };
pub const LARGEST_STACK: u64 = 256 << 20;

#[derive(Clone)]
pub struct Terms {
    pub problem: &'static dyn Problem,
    pub judge: Option<&'static Judge>,
    pub no_route: String,
    /// `None` for a command.
    pub language: Option<Language>,
    /// These two win over the judge's limits, and get no allowance for the language.
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub has_checks: bool,
    pub file_io: Option<FileIo>,
    /// For all of its builds and runs together.
    pub deadline: Deadline,

    // How the input is written, and how strictly the output is read. We change a judge's ways only to
    // look past a mistake that we have named, so that it does not hide a wrong answer.
    pub single: bool,
    pub closing_zero: bool,
    pub blank_lines: bool,
    pub any_layout: bool,
    pub any_exit_code: bool,
}

impl Terms {
    /// The judge's own terms. `single` asks for one case a run, whatever the judge does.
    pub fn new(problem: &'static dyn Problem, judge: Option<&'static Judge>, single: bool) -> Self {
        let single = single || judge.is_some_and(|judge| judge.single);
        Self {
            problem,
            judge,
            no_route: problem.facts().no_route.to_owned(),
            language: None,
            time: None,
            memory: None,
            has_checks: true,
            file_io: None,
            deadline: Deadline::NEVER,
            single,
            closing_zero: !single,
            blank_lines: true,
            any_layout: false,
            any_exit_code: false,
        }
    }

    /// The most cases that one run may get.
    pub fn most_cases(&self) -> usize {
        if self.single {
            return 1;
        }
        self.judge.and_then(|judge| judge.most_cases).unwrap_or(usize::MAX)
    }

    /// The input that holds these cases.
    pub fn text(&self, cases: impl IntoIterator<Item = impl Borrow<Case>>) -> Vec<u8> {
        let mut text = Vec::new();
        self.problem.write(cases, !self.closing_zero, &mut text).expect("a Vec takes every write");
        if !self.blank_lines {
            text.dedup_by(|a, b| [*a, *b] == *b"\n\n");
        }
        text
    }

    pub fn finder(&self) -> AnswerFinder {
        AnswerFinder::new(&self.no_route)
    }

    /// An answer that we have read, for a report. With any layout, the word may not be the program's own.
    pub fn quote(&self, answer: &str) -> String {
        match answer {
            _ if self.any_layout && answer == self.no_route.trim() => "\"no route\"".to_owned(),
            "" => quote(None),
            _ => quote(Some(answer)),
        }
    }

    pub fn minds_tabs(&self) -> bool {
        self.judge.is_some_and(|judge| judge.minds_tabs)
    }

    /// The judge's limits or ours, plus the allowance for the language. No time is added where we
    /// know what the judge gives that language.
    pub fn limits(&self) -> Limits {
        let is_java = self.language == Some(Language::Java);
        let java = if is_java { self.judge.and_then(|judge| judge.java_limits) } else { None };
        let base = match java.or(self.judge.and_then(|judge| judge.limits)) {
            Some((seconds, megabytes)) => {
                Limits { time: Duration::from_secs(seconds), memory: megabytes << 20 }
            }
            None => DEFAULT_LIMITS,
        };
        let is_final = java.is_some() || self.judge.is_some_and(|judge| judge.has_one_time_limit);
        let extra = self.allowance();
        Limits {
            time: self.time.unwrap_or(if is_final { base.time } else { base.time + extra.time }),
            memory: self.memory.unwrap_or(base.memory + extra.memory),
        }
    }

    /// What the language's runtime may use on top of a limit.
    fn allowance(&self) -> Limits {
        match self.language {
            Some(Language::Java) => Limits { time: timing::RUNTIME_ALLOWANCE, memory: 128 << 20 },
            Some(Language::Python) => Limits { time: timing::RUNTIME_ALLOWANCE, memory: 64 << 20 },
            _ => Limits { time: Duration::ZERO, memory: 0 },
        }
    }

    /// A note, if a program used so much `memory` that only the allowance can have saved it.
    pub fn note_on_memory(&self, memory: u64) -> Option<String> {
        let judge = self.judge.filter(|judge| judge.limits.is_some() && self.memory.is_none())?;
        let extra = self.allowance().memory;
        (extra > 0 && memory + extra > self.limits().memory).then(|| {
            format!(
                "it used more memory than {} allows. Our limit is {} MB higher, as our runtime is not theirs",
                judge.title,
                extra >> 20
            )
        })
    }

    /// A note, if a line of this right `output` ends in a space that the judge may mind.
    pub fn note_on_spaces(&self, output: &[u8]) -> Option<String> {
        let title = self.judge.filter(|judge| judge.may_mind_spaces)?.title;
        let mut lines = output.split(|byte| b"\r\n".contains(byte));
        lines
            .any(|line| line.ends_with(b" ") || line.ends_with(b"\t"))
            .then(|| format!("it ends a line with a space. {title} may mind that, so remove it"))
    }

    /// A limit for a run whose memory is not being judged: enough that only the machine is protected.
    pub fn roomy_memory(&self) -> u64 {
        self.limits().memory.max(DEFAULT_LIMITS.memory)
    }

    /// As on a school judge, the stack may use the memory limit. It gets the usual 8 MB at least.
    pub fn stack(&self) -> u64 {
        // The system counts memory roughly. With some to spare, a full stack is always seen to be over.
        self.limits().memory.clamp(8 << 20, LARGEST_STACK) + (4 << 20)
    }

    pub fn builder(&self) -> Builder {
        Builder {
            judge: self.judge,
            has_checks: self.has_checks,
            stack: self.stack(),
            deadline: self.deadline,
        }
    }
}
