//! What `test` prints.

use std::path::Path;
use std::slice;

use anstyle::AnsiColor;
use itertools::Itertools;

use super::checked::{Checked, Fact};
use super::contents::Contents;
use crate::tools::compile::CompileError;
use crate::tools::compile::warnings::Warning;
use crate::tools::runner::compare::quote;
use crate::tools::runner::fault::RIGHT_BUT_UNDEFINED;
use crate::tools::runner::run::Run;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::{VERDICTS, Verdict};
use crate::tools::text::{count, ignored_input, known_megabytes, path_name, wrap};

/// The most values that a case may have and still be printed.
const MOST_SHOWN: usize = 2500;

/// The words for one sample.
pub struct Report<'a> {
    pub input: &'a Path,
    pub contents: &'a Contents,
    pub terms: &'a Terms,
}

impl Report<'_> {
    pub fn text(&self, checked: &Checked, warnings: &[Warning]) -> String {
        let verdict = coloured(checked.verdict);
        let time = checked.time.as_millis();
        let memory = checked
            .memory
            .map_or(String::new(), |it| format!(" {:>9}", known_megabytes(it).unwrap_or_default()));
        let mut lines = vec![format!("{verdict} {time:5} ms{memory}  {}", path_name(self.input))];
        lines.extend(checked.facts.iter().flat_map(|fact| self.fact(fact)));
        lines.extend(warnings.iter().flat_map(Warning::lines));
        lines.extend(checked.findings.iter().flat_map(|finding| finding.lines()));
        lines.extend(checked.case.and_then(|index| self.case(index)));
        lines.join("\n    ")
    }

    /// A failure in one line: the file, and its causes or else the first fact.
    pub fn brief(&self, checked: &Checked) -> String {
        let mut why = checked.findings.iter().map(|finding| finding.brief()).join(", ");
        if why.is_empty() {
            let first = checked.facts.first().and_then(|fact| match fact {
                Fact::Run { run, .. } if run.fault.is_some() => {
                    run.fault.as_ref()?.lines().into_iter().next()
                }
                Fact::Run { run, .. } => ending(run).into_iter().next(),
                fact => self.fact(fact).into_iter().next(),
            });
            why = first.unwrap_or_default();
        }
        format!("{}: {}, {why}", path_name(self.input), checked.verdict)
    }

    /// What makes a pass on this file mean less than it seems to.
    pub fn warning(&self) -> Option<String> {
        let name = path_name(self.input);
        let is_empty = self.contents.cases.is_empty() && self.contents.refusal.is_none();
        match self.contents.ignored {
            Some(position) => Some(ignored_input(&name, position)),
            None => {
                is_empty.then(|| format!("warning: {name} holds no case, so it checks nothing"))
            }
        }
    }

    fn fact(&self, fact: &Fact) -> Vec<String> {
        const DISAGREES: &str = "the answer file disagrees with the built-in solver";
        let line = match fact {
            Fact::Run { run, case } => return self.at(*case, ending(run)),
            Fact::SolverFails(mismatch) => {
                return [self.at(Some(mismatch.index), mismatch.lines()), vec![DISAGREES.into()]]
                    .concat();
            }
            Fact::SolverWouldFail(mismatch) => format!(
                "{DISAGREES}: on line {} it has {}, and the solver {}",
                mismatch.index + 1,
                quote(mismatch.expected.as_deref()),
                quote(mismatch.got.as_deref()),
            ),
            Fact::SolverRefuses => {
                let error = self.contents.refusal.as_ref().expect("it has refused");
                format!("the built-in solver refuses {}:{error}", path_name(self.input))
            }
            Fact::NoAnswerFile => "there is no answer file beside it".into(),
            Fact::AnswersAreTheSolvers => {
                "it has no answer file, so the built-in solver gave the answers".into()
            }
            Fact::AnswerFilesDiffer { used, solver_agrees } => {
                let name = path_name(used.file_name().unwrap_or_default().as_ref());
                let why = if *solver_agrees { "which" } else { "though neither is one that" };
                format!(
                    "the answer files differ; using {name}, {why} the built-in solver agrees with"
                )
            }
            Fact::CountsDiffer { answers } => {
                let cases = count(self.contents.cases.len(), "case");
                format!("it has {cases}, but its answer file has {}", count(*answers, "line"))
            }
            Fact::PassesIn(terms) => {
                format!(
                    "{}, every case passes: its answers are right",
                    terms.changes_from(self.terms).unwrap_or_default()
                )
            }
            Fact::AlsoFailsIn(terms) => {
                format!("{}, it also fails:", terms.changes_from(self.terms).unwrap_or_default())
            }
        };
        vec![line]
    }

    /// Puts the place of the case at `index` before the first of `lines`.
    fn at(&self, index: Option<usize>, mut lines: Vec<String>) -> Vec<String> {
        let (Some(index), Some(line)) = (index, lines.first_mut()) else { return lines };
        let number = index + 1;
        let place = match self.contents.lines_of(index).map(|lines| lines.into_inner()) {
            None => format!("output line {number}: "),
            Some((first, last)) if first == last => format!("case {number} (input line {first}): "),
            Some((first, last)) => format!("case {number} (input lines {first}-{last}): "),
        };
        line.insert_str(0, &place);
        lines
    }

    /// The case at `index`, as an input of its own.
    fn case(&self, index: usize) -> Option<String> {
        let case = self.contents.cases.get(index)?;
        let number = index + 1;
        if case.values.len() > MOST_SHOWN {
            return Some(format!("case {number} is too large to print"));
        }
        let text = self.terms.text(slice::from_ref(case));
        Some(format!("case {number} on its own:\n{}\n", text.trim_end()))
    }
}

fn ending(run: &Run) -> Vec<String> {
    let mut lines = match (run.verdict, &run.mismatch) {
        (Verdict::WrongAnswer, Some(mismatch)) => mismatch.lines(),
        (Verdict::UndefinedBehaviour, _) => wrap(RIGHT_BUT_UNDEFINED),
        (Verdict::Accepted, _) if run.fault.is_some() => {
            vec!["the answers are right, but a sanitizer wrote to stderr:".to_owned()]
        }
        _ => Vec::new(),
    };
    lines.extend(run.trouble());
    if !run.passed() {
        lines.extend(run.stderr().iter().map(|line| format!("stderr: {line}")));
    }
    lines.extend(run.fault.iter().flat_map(|fault| fault.lines()));
    lines
}

pub fn compile_error(source: &Path, error: &CompileError) -> String {
    let head =
        format!("{}  {} does not compile", coloured(Verdict::CompileError), path_name(source));
    [vec![head], error.lines()].concat().join("\n    ")
}

/// "AC 18  WA 2   TLE 0 ...".
pub fn counts(verdicts: &[Verdict]) -> String {
    let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
    let counts = VERDICTS.map(|(verdict, name)| format!("{name} {:<2}", count(verdict)));
    counts.join("  ").trim_end().to_owned()
}

/// "18 passed, 2 failed".
pub fn total(verdicts: &[Verdict]) -> String {
    let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
    format!("{passed} passed, {} failed", verdicts.len() - passed)
}

fn coloured(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer => AnsiColor::Red,
        Verdict::RuntimeError | Verdict::UndefinedBehaviour => AnsiColor::Magenta,
        _ => AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    format!("{style}{verdict:3}{style:#}")
}
