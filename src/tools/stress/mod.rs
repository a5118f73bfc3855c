//! `stress`: hunt for an input that a program gets wrong, shrink it, name the cause, and report.

mod coverage;
mod diagnosis;
mod hunt;
mod plan;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use anyhow::Result;

pub use self::coverage::Coverage;
pub use self::diagnosis::{Diagnosis, Excuse};
pub use self::hunt::{Hunt, Progress};
pub use self::plan::{Budget, Draw};
pub use self::report::{Report, report};
use crate::tools::cause::{self, Explained, Survey};
use crate::tools::runner::{Run, Subject};

/// What the last hunt covered, and the diagnosis if anything failed.
pub fn stress(
    subject: &Subject,
    draw: &Draw,
    progress: &dyn Fn(Progress),
) -> Result<(Coverage, Option<Diagnosis>)> {
    let mut subject = subject.clone();
    let mut hunt = Hunt::new(&subject, draw, progress);
    let mut habits = Vec::new();
    let mut excused_failure = None;
    let mut explained = None;

    // 1. Hunt for a run that fails.
    while let Some(mut failure) = hunt.next_failure()? {
        // 2. If the program uses a file in place of stdin or stdout, nothing else can be learned.
        explained = cause::unused_streams(&subject, &failure)?;
        if explained.is_some() {
            break;
        }

        // 3. A habit is a mistake in reading or printing. It fails almost every run, and so hides any
        //    other mistake. If there is none, we make the input small, which may bring one to light.
        let mut habit = cause::new_habit(&subject, &failure, &habits)?;
        if habit.is_none() {
            // If the failure does not repeat, the hunt goes on.
            let Some(small) = hunt.shrink(failure)? else { continue };
            failure = small;
            if failure.job.cases.len() > 1 {
                habit = cause::new_habit(&subject, &failure, &habits)?;
            }
        }

        // 4. We change the terms to excuse the habit, and hunt again.
        if let Some((habit, terms)) = habit {
            habits.push(habit);
            excused_failure = Some(failure);
            subject = subject.with(terms);
            hunt.start_again(&subject);
            continue;
        }

        // 5. Ask the program some hundreds of cases, and name the mistakes in its search.
        let survey = take_survey(&subject, &failure)?;
        explained = Some(cause::in_the_search(&subject, &failure, &survey)?);
        break;
    }

    let excuse = (!habits.is_empty())
        .then(|| Excuse { terms: subject.terms, is_enough: explained.is_none() });
    let only_habits = excused_failure.map(|failure| Explained::new(failure, Vec::new()));
    let diagnosis = explained.or(only_habits).map(|it| Diagnosis::new(it, habits, excuse));
    Ok((hunt.coverage, diagnosis))
}

fn take_survey(subject: &Subject, failure: &Run) -> Result<Survey> {
    let mut survey = Survey::take(subject, failure)?;
    // A fault that only the survey saw is shown with its own input, so that must be small too.
    if failure.undefined_behaviour().is_none()
        && let Some(faulty) = survey.faulty.take()
    {
        survey.faulty = shrink::minimise(subject, faulty)?;
    }
    Ok(survey)
}
