//! Running every task on every submission.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use super::GradingSpec;
use crate::grading::Assignment;
use crate::grading::grades::GradeRow;
use crate::grading::mark::{FailedStart, LAST_WORDS, Mark, Problem};
use crate::grading::task::{Conditions, Task};
use crate::scenario::ScenarioError;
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
) -> Result<(), ScenarioError> {
    let marks = mark_submissions(spec, assignment, class)?;
    for (place, task) in assignment.tasks.iter().enumerate() {
        if let Some(account) = shared_failure(marks.iter().map(|marks| &marks[place])) {
            let cause = format!("no student's bot starts, and all fail alike: {account}");
            return Err(set_up_fault(task, &cause));
        }
    }
    for row in rows {
        row.marks = match row.submission {
            Some(place) => marks[place].clone(),
            None => vec![Mark::of_nothing(); assignment.tasks.len()],
        };
    }
    Ok(())
}

fn mark_submissions(
    spec: &GradingSpec,
    assignment: &Assignment,
    class: &Class,
) -> Result<Vec<Vec<Mark>>, ScenarioError> {
    let mut students_at_once = spec.jobs.unwrap_or_else(parallel::cores);
    let mut conditions = Conditions {
        explains: spec.out.is_some() || spec.gradescope.is_some(),
        jobs: NonZeroUsize::MIN,
        confinement: spec.confinement,
    };
    // One student's bot must not take the processor from another's, which could run out of time.
    if assignment.tasks.iter().any(|task| task.as_tournament().is_some()) {
        std::mem::swap(&mut students_at_once, &mut conditions.jobs);
    }
    let wanted = assignment.wanted();
    let mark = |(): &mut (), student| mark_student(assignment, student, &wanted, conditions);
    let mut all = Vec::new();
    let keep = |marks| match marks {
        Ok(marks) => {
            all.push(marks);
            ControlFlow::Continue(())
        }
        Err(fault) => ControlFlow::Break(fault),
    };
    let flow = parallel::ordered(students_at_once, class.students.iter(), || (), mark, keep);
    flow.map_err(ScenarioError::aborted)?.break_value().map_or(Ok(all), Err)
}

fn mark_student(
    assignment: &Assignment,
    student: &Student,
    wanted: &[&Path],
    conditions: Conditions,
) -> Result<Vec<Mark>, ScenarioError> {
    let hand_in = HandIn::open(student, wanted);
    let mut marks = Vec::new();
    for (number, task) in (1..).zip(&assignment.tasks) {
        marks.push(task.mark(number, &hand_in, conditions).map_err(|fault| {
            set_up_fault(task, &format!("as {} was graded: {fault}", student.name))
        })?);
    }
    Ok(marks)
}

/// What every bot of a task said as it failed to start, if that points to the set-up: several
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
    let has_last_words = first.account.lines().any(|line| line.starts_with(LAST_WORDS));
    let is_telling = |other: &&FailedStart| {
        other.checksum != first.checksum || first.account.contains(COMMAND_NOT_FOUND)
    };
    let are_alike = others.iter().all(|other| other.account == first.account);
    (has_last_words && are_alike && others.iter().any(is_telling)).then_some(&first.account)
}

fn set_up_fault(task: &Task, cause: &str) -> ScenarioError {
    let name = &task.name;
    ScenarioError::aborted(format!(
        "the set-up of task `{name}` is at fault, so no marks were written; {cause}"
    ))
}
