//! Joining the submissions of a download to the people of a roster.

use std::collections::{BTreeSet, HashMap};

use super::{Person, Roster, Status};
use crate::grading::name_index::{NameIndex, have_same_letters};
use crate::grading::row::GradeRow;
use crate::submissions::{Class, Layout, Student, composed};
use crate::support::text::{InputError, list};

/// The places of a roster's people, by what a download may call them.
struct Directory<'a> {
    people: &'a [Person],
    /// Empty unless the download's ids are these people's.
    by_id: HashMap<&'a str, usize>,
    by_name: NameIndex,
    by_group: NameIndex,
}

impl Roster {
    /// A row for each person, and one for each submission that is nobody's.
    pub(in crate::grading) fn rows(&self, class: &Class) -> Result<Vec<GradeRow>, InputError> {
        let directory = Directory::new(self, class.layout);
        let mut rows: Vec<GradeRow> =
            self.people.iter().enumerate().map(|(place, it)| row_of(place, it)).collect();
        for (submission, student) in class.students.iter().enumerate() {
            let owners = directory.owners(student)?;
            if owners.is_empty() {
                let mut row = GradeRow::of_submission(submission, student);
                row.why_not_uploaded =
                    Some("not in the roster, so this mark is not uploaded".into());
                rows.push(row);
            }
            for owner in owners {
                give_submission(&mut rows[owner], submission, class)?;
            }
        }
        if rows[..self.people.len()].iter().all(|row| row.submission.is_none()) {
            let hint =
                "the roster must be this assignment's, and the download must not be anonymous";
            return Err(InputError::new("no submission is by anybody in it").with_hint(hint));
        }
        self.withhold_doubtful_zeros(&mut rows, class);
        rows.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        Ok(rows)
    }

    /// A person without a submission gets no 0 on the site if the work may only be elsewhere.
    fn withhold_doubtful_zeros(&self, rows: &mut [GradeRow], class: &Class) {
        let is_named_otherwise = |row: &GradeRow| {
            row.submission.is_none_or(|it| !have_same_letters(&class.students[it].name, &row.name))
        };
        // Canvas files a group's work under the group's name and one member's id.
        let is_by_groups = self.site == Layout::Canvas
            && class.layout == Layout::Canvas
            && rows[..self.people.len()].iter().all(is_named_otherwise);
        for (row, person) in rows.iter_mut().zip(&self.people) {
            let reason = match person.status {
                Status::Excused => "excused in Canvas",
                _ if row.submission.is_some() => continue,
                Status::Submitted | Status::Late => {
                    "Moodle has a submission that the download lacks"
                }
                Status::Unknown if is_by_groups => "may be a member of a group that handed in",
                Status::Unknown => continue,
            };
            row.why_not_uploaded = Some(format!("{reason}, so the grade there is left as it is"));
            row.is_withheld = true;
        }
    }
}

fn row_of(place: usize, person: &Person) -> GradeRow {
    GradeRow {
        name: composed(&person.name),
        id: Some(person.id.clone()),
        other_names: person.other_names.clone(),
        group: person.group.clone(),
        is_late: person.status == Status::Late,
        person: Some(place),
        ..GradeRow::default()
    }
}

impl<'a> Directory<'a> {
    fn new(roster: &'a Roster, layout: Layout) -> Self {
        let people = &roster.people[..];
        let mut directory = Self {
            people,
            by_id: HashMap::new(),
            by_name: NameIndex::default(),
            by_group: NameIndex::default(),
        };
        // A group's id may also be that of some student.
        let has_own_ids = layout == roster.site && people.iter().all(|it| it.group.is_none());
        for (place, person) in people.iter().enumerate() {
            if has_own_ids {
                directory.by_id.insert(&person.id, place);
            }
            if let Some(group) = &person.group {
                directory.by_group.add(group, place);
            }
            for name in [&person.name, &person.id].into_iter().chain(&person.other_names) {
                directory.by_name.add(name, place);
            }
        }
        directory
    }

    /// The places of the people who have handed in as `student`.
    fn owners(&self, student: &Student) -> Result<Vec<usize>, InputError> {
        if !self.by_id.is_empty()
            && let Some(id) = student.id.as_deref()
        {
            return Ok(Vec::from_iter(self.by_id.get(id).copied()));
        }
        let members = self.by_group.find(&student.name);
        let groups = BTreeSet::from_iter(members.iter().map(|&it| &self.people[it].group));
        if groups.len() == 1 {
            return Ok(members);
        }
        let owners = if groups.is_empty() { self.by_name.find(&student.name) } else { members };
        if owners.len() <= 1 {
            return Ok(owners);
        }
        let lines = list(owners.iter().map(|&it| self.people[it].line), "or");
        let cause = format!("the submission `{}` could be that of line {lines}", student.name);
        Err(InputError::new(cause).with_hint("give its folder the student's id as its name"))
    }
}

/// Gives a person's `row` the submission at this `place` in the download.
fn give_submission(row: &mut GradeRow, place: usize, class: &Class) -> Result<(), InputError> {
    let student = &class.students[place];
    if let Some(earlier) = row.submission {
        let earlier = &class.students[earlier].name;
        let cause = format!("{} has two submissions, `{earlier}` and `{}`", row.name, student.name);
        return Err(InputError::new(cause).with_hint("take one of them out of the download"));
    }
    row.submission = Some(place);
    row.is_late |= student.is_late;
    if row.group.is_none() {
        row.other_names.push(student.name.clone());
    }
    Ok(())
}
