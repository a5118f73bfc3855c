//! `stress`: hunt for an input that a program gets wrong, shrink it, name the cause, and report.

mod coverage;
mod hunt;
mod plan;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use anyhow::Result;

pub use self::coverage::Coverage;
pub use self::hunt::{Hunt, Progress};
pub use self::plan::{Budget, Draw};
pub use self::report::{Report, report};
use crate::tools::cause::{self, Diagnosis, Survey};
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
    let mut diagnosis = None;

    // 1. Hunt for a run that fails.
    while let Some(mut failure) = hunt.next_failure()? {
        // 2. If the program uses a file in place of stdin or stdout, nothing else can be learned.
        if let Some(unused) = cause::unused_streams(&subject, &failure)? {
            diagnosis = Some(unused);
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
        if let Some(habit) = habit {
            diagnosis = Some(Diagnosis::new(failure, Vec::new()));
            subject = subject.with(habit.terms.clone());
            habits.push(habit);
            hunt.start_again(&subject);
            continue;
        }

        // 5. Ask the program some hundreds of cases, and name the mistakes in its search.
        let survey = take_survey(&subject, &failure)?;
        diagnosis = Some(cause::in_the_search(&subject, &failure, &survey)?);
        break;
    }
    Ok((hunt.coverage, diagnosis.map(|diagnosis| diagnosis.after(habits))))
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
