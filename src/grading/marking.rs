//! Running every task on every submission.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::assignment::Assignment;
use super::judgement::{FailedStart, Problem};
use super::mark::Mark;
use super::row::GradeRow;
use super::task::Conditions;
use super::{GradingError, GradingSpec};
use crate::submissions::{Class, HandIn, Student};
use crate::support::parallel;

/// How an account says that a shell did not find a program.
const COMMAND_NOT_FOUND: &str = "(exit status: 127)";

/// Gives each of the `rows` its marks.
pub(super) fn mark_rows(
    spec: &GradingSpec,
    assignment: &Assignment,
    class: &Class,
    rows: &mut [GradeRow],
) -> Result<(), GradingError> {
    let by_submission = mark_submissions(spec, assignment, class)?;
    for (place, task) in assignment.tasks.iter().enumerate() {
        if let Some(account) = shared_failure(by_submission.iter().map(|marks| &marks[place])) {
            let cause = format!("no student's bot starts, and all fail alike: {account}");
            return Err(GradingError::SetUp { task: task.name.clone(), cause });
        }
    }
    for row in rows {
        row.marks = match row.submission {
            Some(place) => by_submission[place].clone(),
            None => vec![Mark::of_nothing(); assignment.tasks.len()],
        };
    }
    Ok(())
}

fn mark_submissions(
    spec: &GradingSpec,
    assignment: &Assignment,
    class: &Class,
) -> Result<Vec<Vec<Mark>>, GradingError> {
    let jobs = spec.jobs.unwrap_or_else(parallel::cores);
    // One student's bot must not take the processor from another's, which could run out of time.
    let has_bots = assignment.tasks.iter().any(|task| task.as_bot_task().is_some());
    let students_at_once = if has_bots { NonZeroUsize::MIN } else { jobs };
    let conditions = Conditions {
        explains: spec.out.is_some() || spec.gradescope.is_some(),
        jobs: if has_bots { jobs } else { NonZeroUsize::MIN },
        confinement: spec.confinement,
    };
    let wanted = assignment.wanted();
    let mark = |(): &mut (), student| mark_student(assignment, student, &wanted, conditions);
    let mut all = Vec::new();
    let keep = |marked| match marked {
        Ok(marks) => {
            all.push(marks);
            ControlFlow::Continue(())
        }
        Err(fault) => ControlFlow::Break(fault),
    };
    match parallel::ordered(students_at_once, class.students.iter(), || (), mark, keep)? {
        ControlFlow::Continue(()) => Ok(all),
        ControlFlow::Break(fault) => Err(fault),
    }
}

fn mark_student(
    assignment: &Assignment,
    student: &Student,
    wanted: &[&Path],
    conditions: Conditions,
) -> Result<Vec<Mark>, GradingError> {
    let hand_in = HandIn::open(student, wanted);
    let mut marks = Vec::new();
    for (number, task) in (1..).zip(&assignment.tasks) {
        let mark =
            task.mark(number, &hand_in, conditions).map_err(|fault| GradingError::SetUp {
                task: task.name.clone(),
                cause: format!("as {} was graded: {fault}", student.name),
            })?;
        marks.push(mark);
    }
    Ok(marks)
}

/// What every bot of a task said as it failed to start, if that points to the set-up: different
/// programs do not fail in the same words by chance.
fn shared_failure<'a>(marks: impl Iterator<Item = &'a Mark>) -> Option<&'a str> {
    let mut failures: Vec<&FailedStart> = Vec::new();
    for mark in marks {
        match mark.problems.first() {
            Some(Problem::NoStart(failure)) => failures.push(failure),
            Some(Problem::File(_)) => {}
            _ => return None,
        }
    }
    let [first, others @ ..] = &failures[..] else { return None };
    let are_alike = others.iter().all(|other| other.account == first.account);
    if others.is_empty() || !are_alike || first.last_words().is_none() {
        return None;
    }
    let programs_differ = others.iter().any(|other| other.checksum != first.checksum);
    if programs_differ || first.account.contains(COMMAND_NOT_FOUND) {
        Some(&first.account)
    } else {
        None
    }
}
