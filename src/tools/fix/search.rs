//! The order of the search: the common slips, the deletions and the rarer slips, and then two common
//! ones together.

use anyhow::Result;
use itertools::{Itertools, iproduct};
use log::debug;

use super::edit::{Candidate, candidates};
use super::fixer::Fixer;
use super::proof::Pass;
use super::request::Request;
use super::rules::{COMMON, DELETION};
use crate::tools::cause::Cause;

pub struct SearchResult {
    /// A fix, or else edits that end every wrong answer but leave another failure.
    pub best: Option<Pass>,
    pub tried: usize,
    pub is_out_of_time: bool,
}

pub fn fix(request: &Request) -> Result<SearchResult> {
    let deadline = request.subject.terms.deadline;
    let Some(mut fixer) = deadline.in_time(Fixer::new(request))? else {
        return Ok(SearchResult { best: None, tried: 0, is_out_of_time: true });
    };
    let mut best = None;
    let is_out_of_time = deadline.in_time(search(request, &mut fixer, &mut best))?.is_none();
    Ok(SearchResult { best, tried: fixer.tried, is_out_of_time })
}

/// It is an error if the deadline comes first. What is in `best` by then still holds.
fn search(request: &Request, fixer: &mut Fixer, best: &mut Option<Pass>) -> Result<()> {
    let mut all = allowed_candidates(request)?;
    let second_edits = all.iter().filter(|it| it.is_one_common_edit()).cloned().collect_vec();
    if !may_need_more_room(request) {
        all.retain(|candidate| !candidate.enlarges);
    }
    let (common, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.cost <= COMMON);

    *best = fixer.try_all(&common)?;
    if best.is_some() {
        return Ok(());
    }

    *best = fixer.try_for_right_answers()?;
    let mut found = fixer.try_all(&others)?;
    if found.is_none() {
        let first_edits = fixer.most_helpful()?;
        let pairs = iproduct!(&first_edits, &second_edits).filter_map(|(a, b)| a.with(b));
        found = fixer.try_all(&pairs.collect_vec())?;
    }
    *best = found.or(best.take());
    Ok(())
}

/// A larger array cannot by itself mend a tiny case, or exponential work.
fn may_need_more_room(request: &Request) -> bool {
    let is_tiny = request.diagnosis.failure.job.is_tiny(&request.subject.terms);
    let is_exponential =
        request.diagnosis.findings.first().is_some_and(|it| it.cause == Cause::Exponential);
    !is_tiny && !is_exponential
}

fn allowed_candidates(request: &Request) -> Result<Vec<Candidate>> {
    let Request { source, diagnosis, .. } = request;
    let mut all = candidates(&source.bytes, source.language);
    if request.is_changed_by_confining()? {
        debug!("only edits that leave no path are tried, since confining changes the program");
        all.retain(|candidate| !request.needs_confining(&candidate.edits));
    }
    // If it takes several cases to fail, a larger array only puts the failure off.
    if diagnosis.failure.job.cases.len() > 1 {
        all.retain(|candidate| !candidate.enlarges);
    }
    // If the cause calls for new code, a rare edit could only hide it.
    if !diagnosis.may_be_a_slip() {
        debug!("the rarer edits are left out, since a cause calls for new code");
        all.retain(|candidate| candidate.cost <= DELETION);
    }
    Ok(all)
}
