//! One class, as each course site delivers it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{HOMEWORK, with_samples};
use crate::support::{Sandbox, utf16, zipped};

/// Names and contents.
type Files = Vec<(String, Vec<u8>)>;

const STUDENTS: usize = 30;
const HABITS: usize = 10;
const STRAY: &str = "notes of mine.txt";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Folders,
    /// Zips with names such as `kim_2027_01_hw2.zip`.
    DatedZips,
    Moodle,
    MoodleWithoutFolders,
    MoodleBlind,
    MoodleGroups,
    Canvas,
    CanvasAnonymous,
    CanvasGroups,
    CanvasQuiz,
}

/// What a student uploads, and what that earns.
struct Upload {
    files: Files,
    total: u64,
    problem: &'static str,
}

fn actions(player: u8, steps: &str) -> Vec<u8> {
    let lines: String = steps.chars().map(|step| format!("{step}\n")).collect();
    format!("{player}\n{lines}").into()
}

/// Each student has one of the usual habits.
fn upload(student: usize) -> Upload {
    let named = |[corner, a, b]: [&str; 3]| -> Files {
        vec![
            (corner.into(), actions(0, "JLLKLJJ")),
            (a.into(), actions(0, "LLLL")),
            (b.into(), actions(1, "JJLLKL")),
        ]
    };
    let in_zip = |files: Files| vec![("hw.zip".to_owned(), zipped(&files))];
    let perfect = |files| Upload { files, total: 10, problem: "" };
    let mut files = named(["corner.txt", "a.txt", "b.txt"]);
    match student % HABITS {
        0 => perfect(files),
        1 => perfect(named(["Corner.TXT", "A (1).txt", "B.TXT"])),
        2 => perfect(named(["corner.txt.txt", "a.txt.txt", "b.TXT.txt"])),
        3 => perfect(in_zip([files, named(["old/corner.txt", "old/a.txt", "old/b.txt"])].concat())),
        4 => {
            files = named(["hw/corner.txt", "hw/two/a.txt", "hw\\two\\b.txt"]);
            files.push(("__MACOSX/hw/._a.txt".into(), vec![0]));
            perfect(in_zip(files))
        }
        5 => Upload { files: files[..2].into(), total: 4, problem: "crossing: missing b.txt" },
        6 => {
            files.push(("old/corner.txt".into(), actions(0, "K")));
            Upload { files: in_zip(files), total: 6, problem: "corner: ambiguous" }
        }
        7 => {
            files[0] = ("corner.txt".into(), actions(0, "LL"));
            Upload { files, total: 6, problem: "" }
        }
        8 => {
            files[0] = ("corner.txt".into(), "0\nsouth\n".into());
            Upload { files, total: 6, problem: "corner: unreadable" }
        }
        _ => {
            files[1] = ("a.txt".into(), utf16("0\r\nL\r\nL\r\nL\r\nL\r\n"));
            perfect(files)
        }
    }
}

/// How the grades must name a student.
struct Identity {
    name: String,
    id: Option<String>,
}

fn identity(layout: Layout, student: usize) -> Identity {
    let name = format!("s{student:02}x");
    let id = Some((7_000 + student).to_string());
    match layout {
        Layout::Folders => Identity { name, id: None },
        Layout::DatedZips => Identity { name: format!("{name}_2027_01_hw2"), id: None },
        Layout::MoodleBlind => Identity { name: "Participant".into(), id },
        Layout::MoodleGroups if student == 0 => Identity { name: "Default group".into(), id: None },
        Layout::CanvasAnonymous => {
            // Two ids may differ only in their letter case.
            let first_letter = ["a", "A"][student % 2];
            Identity { name: "anon".into(), id: Some(format!("{first_letter}B{:03}", student / 2)) }
        }
        Layout::CanvasGroups => Identity { name: format!("team_{}", student + 1), id },
        _ => Identity { name, id },
    }
}

fn is_late(layout: Layout, student: usize) -> bool {
    [Layout::Canvas, Layout::CanvasAnonymous].contains(&layout) && student.is_multiple_of(3)
}

/// Where the download has the file at `place` among those of `student`.
fn path(layout: Layout, student: usize, place: usize, file: &str) -> String {
    let Identity { name, id } = identity(layout, student);
    let owner = id.as_ref().map_or(name.clone(), |id| format!("{name}_{id}"));
    let id = id.unwrap_or_default();
    let file_id = 90_000 + 10 * student + place;
    let late = if is_late(layout, student) { "LATE_" } else { "" };
    let endings = ["", "-1", "-1-1", "-0b6a3c1e-52f4-4d0a-9d3e-7c1f2a4b6d8e"];
    let (stem, extension) = file.rsplit_once('.').unwrap();
    let unique = format!("{stem}{}.{extension}", endings[student % 4]);
    match layout {
        Layout::Folders => format!("{name}/{}{file}", ["deep/down/", ""][student % 2]),
        Layout::DatedZips => unreachable!("the files are in a zip"),
        Layout::MoodleWithoutFolders => format!("{owner}_assignsubmission_file_{file}"),
        Layout::Moodle | Layout::MoodleBlind | Layout::MoodleGroups => {
            format!("{owner}_assignsubmission_file{}/{file}", ["_", ""][student % 2])
        }
        Layout::Canvas | Layout::CanvasGroups => format!("{name}_{late}{id}_{file_id}_{unique}"),
        Layout::CanvasAnonymous => format!("{late}anon_{id}_{file_id}_{unique}"),
        Layout::CanvasQuiz => format!("{name}{id}_question_{}_{file_id}_{unique}", 50 + place),
    }
}

fn download(layout: Layout) -> Files {
    let mut download =
        Files::from(["__MACOSX/._x", ".DS_Store", STRAY].map(|name| (name.into(), Vec::new())));
    for student in 0..STUDENTS {
        let files = upload(student).files;
        if layout == Layout::DatedZips || (layout == Layout::Folders && student % 3 == 0) {
            download.push((format!("{}.zip", identity(layout, student).name), zipped(&files)));
            continue;
        }
        for (place, (file, bytes)) in files.into_iter().enumerate() {
            download.push((path(layout, student, place, &file), bytes));
        }
    }
    download
}

fn written(sandbox: &Sandbox, out: &str) -> BTreeMap<String, String> {
    let pages = sandbox.path(out).join("feedback").read_dir().unwrap();
    let pages = pages.map(|page| format!("feedback/{}", page.unwrap().file_name().display()));
    let names = pages.chain(["grades.csv".into(), "by-hand.txt".into()]);
    names.map(|name| (name.clone(), sandbox.read(&format!("{out}/{name}")))).collect()
}

fn assert_marks(layout: Layout, rows: &[Value]) {
    assert_eq!(rows.len(), STUDENTS, "{layout:?}");
    for student in 0..STUDENTS {
        let Identity { name, id } = identity(layout, student);
        let row = rows.iter().find(|row| row["student"] == name && row["id"] == json!(id));
        let row = row.unwrap_or_else(|| panic!("{layout:?} has no row for {name}: {rows:?}"));
        let Upload { total, problem, .. } = upload(student);
        let found = row["problems"].as_str().unwrap();
        assert_eq!(row["total"], total, "{layout:?}: {row}");
        assert_eq!(row["late"], is_late(layout, student), "{layout:?}: {row}");
        assert!(found.starts_with(problem), "{row}");
        assert!(found.is_empty() == problem.is_empty(), "{row}");
    }
}

#[test]
fn a_class_gets_the_same_marks_in_every_layout_and_the_same_bytes_at_any_jobs() {
    for (layout, found) in [
        (Layout::Folders, "plain"),
        (Layout::DatedZips, "plain"),
        (Layout::Moodle, "Moodle"),
        (Layout::MoodleWithoutFolders, "Moodle"),
        (Layout::MoodleBlind, "Moodle"),
        (Layout::MoodleGroups, "Moodle"),
        (Layout::Canvas, "Canvas"),
        (Layout::CanvasAnonymous, "Canvas"),
        (Layout::CanvasGroups, "Canvas"),
        (Layout::CanvasQuiz, "Canvas"),
    ] {
        let sandbox = with_samples();
        let files = download(layout);
        let wrapped: Files =
            files.iter().map(|(name, bytes)| (format!("Week 1/{name}"), bytes.clone())).collect();
        for (name, bytes) in &wrapped {
            sandbox.write(&format!("around/{name}"), bytes);
        }
        sandbox.write("saved/flat.zip", zipped(&files)).write("wrapped.zip", zipped(&wrapped));
        let run = sandbox.run(&format!("{HOMEWORK} saved/flat.zip --out 0 --jobs 1 --format json"));
        assert_marks(layout, &run.succeeds().warns(&format!("{found} layout")).json());
        let expected = written(&sandbox, "0");
        assert_eq!(expected["by-hand.txt"].matches("no student").count(), 1);
        assert!(expected["by-hand.txt"].contains(STRAY));
        for (jobs, download) in (1..).zip(["'around/Week 1'", "around", "wrapped.zip", "saved"]) {
            sandbox.run(&format!("{HOMEWORK} {download} --out {jobs} --jobs {jobs}")).succeeds();
            assert!(written(&sandbox, &jobs.to_string()) == expected, "{layout:?}, {download}");
        }
    }
}
