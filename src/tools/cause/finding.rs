//! A cause, together with the evidence for it.

use super::words::{Cause, Words, advice_for, words};
use crate::tools::language::Language;
use crate::tools::runner::{Fault, Job};
use crate::tools::text::{WIDTH, indent, wrap};

pub struct Finding {
    pub cause: Cause,
    /// What is certain, in a sentence.
    certain: String,
    advice: String,
    /// What the detector saw, in a sentence. It is empty if the cause says it all.
    evidence: String,
    /// An input, a table or a line of the source that the evidence speaks of, and that the report lacks.
    exhibit: Vec<String>,
    /// What a row of a class says in place of a name.
    brief: Option<String>,
}

impl Finding {
    pub fn new(cause: Cause, evidence: impl Into<String>) -> Self {
        let Words { certain, advice, .. } = words(cause);
        Self {
            cause,
            certain: certain.into(),
            advice: advice.into(),
            evidence: evidence.into(),
            exhibit: Vec::new(),
            brief: None,
        }
    }

    /// What was seen takes the place of the cause's own words.
    pub fn leading_with(self, certain: String) -> Self {
        Self { certain, ..self }
    }

    pub fn with_advice(mut self, sentence: &str) -> Self {
        self.advice = format!("{} {sentence}", self.advice).trim().to_owned();
        self
    }

    pub fn for_language(self, language: Option<Language>) -> Self {
        let more = advice_for(self.cause, language);
        self.with_advice(more)
    }

    pub fn add_exhibit(&mut self, lines: impl IntoIterator<Item = String>) {
        self.exhibit.extend(lines);
    }

    /// Whether all that it says is that no cause is known.
    pub fn says_nothing(&self) -> bool {
        self.certain == words(Cause::Unknown).certain && self.exhibit.is_empty()
    }

    pub fn set_brief(&mut self, words: String) {
        self.brief = Some(words);
    }

    pub fn add_evidence(&mut self, sentence: &str) {
        self.evidence = format!("{} {sentence}", self.evidence).trim_start().to_owned();
    }

    /// Adds what was `seen` on the input of `job`, and that input, unless it is too wide to be of use.
    pub fn on_another_input(mut self, seen: &str, job: &Job) -> Self {
        let input = String::from_utf8_lossy(&job.input);
        if input.lines().any(|line| line.len() > WIDTH) {
            self.add_evidence(&format!("{seen} on another input, with N = {}.", job.largest()));
        } else {
            self.add_evidence(&format!("{seen} on this other input:"));
            self.exhibit.extend(indent(input.trim_end().lines()));
        }
        self
    }

    pub fn with_place_of(mut self, fault: &Fault) -> Self {
        self.exhibit.extend(fault.place.iter().flat_map(|_| fault.lines()));
        self
    }

    /// Its name, or without one what is certain. It is `None` if it points at no mistake.
    pub fn brief(&self) -> Option<String> {
        use Cause::*;
        if self.brief.is_some()
            || matches!(self.cause, Unexplained | Unanswered | RunsOut | Throws | Crashes | Unknown)
        {
            return self.brief.clone();
        }
        let Words { name, certain, .. } = words(self.cause);
        Some(name.map_or(certain.to_owned(), |name| format!("cause[{name}]")))
    }

    /// What is certain, then the usual reasons, then the evidence.
    pub fn lines(&self) -> Vec<String> {
        let label = self.cause.name().map_or("note".to_owned(), |name| format!("cause[{name}]"));
        let mut lines = wrap(&format!("{label}: {}", self.certain));
        for text in [&self.advice, &self.evidence].into_iter().filter(|text| !text.is_empty()) {
            lines.extend(wrap(&format!("  {text}")));
        }
        lines.extend(indent(&self.exhibit));
        lines
    }
}
