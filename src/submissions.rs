//! A class's submissions, as a course site delivers them. `docs/grading.md` describes the layouts.

pub(crate) mod canvas;
mod command;
mod entry;
mod hand_in;
mod item;
mod layout;
pub(crate) mod moodle;
mod names;
mod wrapper;
mod zip_names;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(crate) use self::command::{files_in_command, within_submission};
use self::entry::Entry;
pub(crate) use self::hand_in::{FileProblem, FoundFile, HandIn, UnpackError};
use self::item::{Item, ItemKind};
pub use self::layout::Layout;
use self::moodle::MoodleName;
pub(crate) use self::names::{composed, folded};
use crate::support::text::InputError;

/// The students of a download, in the order of their names.
pub(crate) struct Class {
    pub(crate) layout: Layout,
    pub(crate) students: Vec<Student>,
    /// The files that belong to nobody.
    pub(crate) strays: Vec<String>,
}

/// Whoever made one submission, which may be a group.
pub(crate) struct Student {
    pub(crate) name: String,
    /// As the course site has it.
    pub(crate) id: Option<String>,
    pub(crate) is_late: bool,
    /// The student's files. Feedback shows each by its path.
    entries: Vec<Entry>,
}

/// What is known of a download before it is read.
#[derive(Clone, Copy)]
pub(crate) struct Clues<'a> {
    /// The names of the files that each student should have handed in.
    pub(crate) wanted: &'a [&'a Path],
    /// Without it, the layout is told from the download.
    pub(crate) layout: Option<Layout>,
    /// The ids that the course's students have in Canvas, as far as they are known.
    pub(crate) canvas_ids: &'a BTreeSet<String>,
}

/// What tells students apart. Their names may not: two can be alike, or not be text at all.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    Moodle { name: String, id: Option<String> },
    Folder(OsString),
}

impl Class {
    pub(crate) fn read(download: &Path, clues: Clues) -> Result<Self, InputError> {
        Self::of_download(download, clues)
            .map_err(|error| error.in_file(download.display().to_string()))
    }

    fn of_download(download: &Path, clues: Clues) -> Result<Self, InputError> {
        let entries = entry::of_download(download, clues.wanted).map_err(InputError::new)?;
        let mut items = wrapper::look_through(Item::all(entries), download, clues)?;
        let layout = match clues.layout {
            Some(given) => given,
            None => Layout::of(&items, clues)?,
        };
        let mut class = Self { layout, students: Vec::new(), strays: Vec::new() };
        if layout == Layout::Canvas {
            class.students = canvas::take_students(&mut items, clues);
        }
        class.add_students(items);
        class.students.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        if class.students.is_empty() {
            let hint = "expected a folder or a zip for each student, or a download of Moodle or \
                Canvas; --gradescope grades one student's files";
            return Err(InputError::new("there is no submission in it").with_hint(hint));
        }
        let is_site_given = clues.layout.is_some_and(|given| given != Layout::Plain);
        if is_site_given && class.students.iter().all(|student| student.id.is_none()) {
            return Err(InputError::new(format!("nothing in it is named as {layout} names files")));
        }
        Ok(class)
    }

    /// A folder or a zip with a name of its own is a student in any layout, since teachers add
    /// work that reached them in another way.
    fn add_students(&mut self, items: Vec<Item>) {
        let mut students = BTreeMap::new();
        for item in items {
            let Some(Owner { key, path: top }) = owner(&item, self.layout) else {
                self.strays.push(item.name());
                continue;
            };
            let student = students.entry(key).or_insert_with_key(Student::of_key);
            for entry in item.entries {
                let path = top.join(entry.below_top());
                student.entries.push(Entry { path, ..entry });
            }
        }
        self.students.extend(students.into_values());
    }

    /// The one student whose folder or zip is `submission`.
    pub(crate) fn of_one(submission: &Path) -> Result<Self, InputError> {
        if let Err(error) = submission.metadata() {
            let error = InputError::new(entry::why_not_open(&error));
            return Err(error.in_file(submission.display().to_string()));
        }
        let name = submission.file_name().unwrap_or_default();
        let path = if submission.is_dir() { PathBuf::new() } else { name.into() };
        let mut student = Student::of_key(&StudentKey::Folder(name.into()));
        student.entries.push(Entry::on_disk(path, submission.into()));
        Ok(Self { layout: Layout::Plain, students: vec![student], strays: Vec::new() })
    }
}

impl Student {
    fn new(name: String, id: Option<String>) -> Self {
        Self { name, id, is_late: false, entries: Vec::new() }
    }

    fn of_key(key: &StudentKey) -> Self {
        match key {
            StudentKey::Moodle { name, id } => Self::new(name.clone(), id.clone()),
            StudentKey::Folder(name) => Self::new(name.to_string_lossy().into(), None),
        }
    }
}

/// Whose an item of a download is.
struct Owner {
    key: StudentKey,
    /// What the item is called among that student's files. It is empty for the student's own folder.
    path: PathBuf,
}

fn owner(item: &Item, layout: Layout) -> Option<Owner> {
    if layout == Layout::Moodle
        && let Some(MoodleName { student, id, file }) = MoodleName::parse(&item.name())
    {
        return Some(Owner { key: StudentKey::Moodle { name: student, id }, path: file.into() });
    }
    let top = Path::new(item.top());
    match item.kind() {
        ItemKind::Folder => {
            Some(Owner { key: StudentKey::Folder(top.into()), path: PathBuf::new() })
        }
        ItemKind::Archive => {
            Some(Owner { key: StudentKey::Folder(top.file_stem()?.into()), path: top.into() })
        }
        ItemKind::Other => None,
    }
}
