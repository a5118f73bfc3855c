//! Naming the mistake behind a failure.
//!
//! A wrong cause is worse than none. So each needs one of three kinds of evidence: a tool saw it, a
//! model reproduces every answer, or two inputs that differ in one thing isolate it. Nothing looks
//! at the source's text. [`table`] lists the causes, and the other files hold their detectors.

mod fit;
mod growth;
mod habit;
mod lab;
mod survey;
mod symptom;
mod table;

use std::ptr;
use std::time::Duration;

use anyhow::Result;

use self::lab::Lab;
use self::table::{CAUSES, Cause, Detector};
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::terms::Manner;
use crate::tools::text::wrap;

/// What a detector saw.
#[derive(Default)]
pub struct Evidence {
    text: String,
    /// A manner in which this fault does no harm, so that we can look for others.
    pub excuse: Option<Manner>,
    /// A run that shows the fault better than the failure does.
    pub trial: Option<Trial>,
}

impl Evidence {
    fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

pub struct Finding {
    pub cause: &'static Cause,
    pub evidence: Evidence,
}

impl Finding {
    /// What is certain, then the usual reasons, then the evidence.
    pub fn lines(&self) -> Vec<String> {
        let Cause { name, certain, advice, .. } = self.cause;
        let label = if name.is_empty() { "note".to_owned() } else { format!("cause[{name}]") };
        let details =
            [*advice, self.evidence.text.as_str()].into_iter().filter(|it| !it.is_empty());
        let details = details.flat_map(|text| wrap(&format!("  {text}")));
        wrap(&format!("{label}: {certain}")).into_iter().chain(details).collect()
    }
}

/// Any faults with the streams, or else the first habit that is not yet `known`.
pub fn habits(subject: &Subject, failure: &Trial, known: &[Finding]) -> Result<Vec<Finding>> {
    let (lab, mut findings) = (Lab::new(subject, failure, None)?, Vec::new());
    for cause in CAUSES.iter().filter(|&it| !known.iter().any(|known| ptr::eq(known.cause, it))) {
        let evidence = match cause.detector {
            Detector::Stream(detect) => detect(&lab)?,
            Detector::Habit(detect) if findings.is_empty() => detect(&lab)?,
            _ => break,
        };
        findings.extend(evidence.map(|evidence| Finding { cause, evidence }));
    }
    Ok(findings)
}

/// The other causes of a failure. Without a `deadline` for experiments, only cheap rows are run.
pub fn diagnose(
    subject: &Subject,
    failure: &Trial,
    deadline: Option<Duration>,
) -> Result<Vec<Finding>> {
    let (lab, mut findings) = (Lab::new(subject, failure, deadline)?, Vec::new());
    for cause in CAUSES {
        let (text, is_last) = match cause.detector {
            Detector::Rule(forms) => (fit::rule(&lab, forms), false),
            Detector::Pattern(detect) => (detect(&lab), false),
            Detector::Cheap(detect) => (detect(&lab)?, true),
            Detector::Costly(detect) if deadline.is_some() => (detect(&lab)?, true),
            Detector::Fallback(detect) if findings.is_empty() => (detect(&lab), true),
            _ => continue,
        };
        if let Some(text) = text {
            findings.push(Finding { cause, evidence: Evidence::of(text) });
            if is_last {
                break;
            }
        }
    }
    Ok(findings)
}
