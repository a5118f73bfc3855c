//! What an edited source must pass before we show it.

use anyhow::Result;

use super::edit::Edit;
use super::request::Request;
use crate::tools::problem::Case;
use crate::tools::runner::{Program, Run, Subject, Terms};
use crate::tools::stress::{Coverage, Draw, Hunt};
use crate::tools::timing;

/// An edited source that has passed.
pub struct Pass {
    pub edits: Vec<Edit>,
    pub program: Program,
    pub coverage: Coverage,
}

/// Builds the edited source for real. It must pass the inputs of all `failures`, and then a whole hunt
/// with a seed that it was not chosen on. A new failure is added to the list.
pub fn prove(request: &Request, edits: &[Edit], failures: &mut Vec<Run>) -> Result<Option<Pass>> {
    let Request { subject: original, built, seed, budget, .. } = *request;
    let terms = &original.terms;
    let source = request.edited(edits);
    let Ok(built) = terms.builder().build_as(&source, built.dialect)? else { return Ok(None) };
    let program = Program::of(source, built);
    let edited = Subject::new(&program, terms.clone());

    for failure in failures.iter() {
        if !passes(&edited, &failure.job.cases)? {
            return Ok(None);
        }
    }
    // A file of one case may lack the closing `0`, or the last blank line. No hunt sends that.
    let bare = || Terms { closing_zero: false, blank_lines: false, ..terms.clone() };
    for case in terms.problem.examples().chunks(1) {
        let before = original.with(bare()).run(case, original.patience(1))?;
        if before.passed() && !passes(&edited.with(bare()), case)? {
            return Ok(None);
        }
    }
    let draw = Draw::new(seed.wrapping_add(1), budget);
    let mut hunt = Hunt::new(&edited, &draw, &|_| {});
    hunt.stops_at_undefined = true;
    while let Some(failure) = hunt.next_failure()? {
        if let Some(failure) = hunt.shrink(failure)? {
            failures.push(failure);
            return Ok(None);
        }
    }
    let coverage = hunt.coverage;
    Ok(Some(Pass { edits: edits.to_vec(), program, coverage }))
}

fn passes(subject: &Subject, cases: &[Case]) -> Result<bool> {
    let mut run = subject.run(cases, subject.terms.limits().time * cases.len() as u32)?;
    subject.sanitize(&mut run, timing::SANITIZED_RUN)?;
    Ok(run.passed())
}
