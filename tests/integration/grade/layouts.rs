//! One class, as each course site delivers it.

use std::collections::BTreeMap;

use serde_json::json;

use super::{HOMEWORK, column, with_samples};
use crate::support::{Sandbox, zipped};

type Files = Vec<(String, Vec<u8>)>;

const STUDENTS: usize = 200;
const HABITS: usize = 10;

fn actions(player: u8, steps: &str) -> Vec<u8> {
    steps.chars().fold(format!("{player}\n"), |text, step| format!("{text}{step}\n")).into()
}

/// What a student with one of the usual habits uploads, and the total and the problem that this earns.
fn upload(student: usize) -> (Files, u64, &'static str) {
    let (corner, a, b) = (actions(0, "JLLKLJJ"), actions(0, "LLLL"), actions(1, "JJLLKL"));
    let named = |names: [&str; 3]| {
        Files::from_iter(names.map(String::from).into_iter().zip([&corner, &a, &b].map(Vec::clone)))
    };
    let mut plain = named(["corner.txt", "a.txt", "b.txt"]);
    let in_zip = |files: Files| vec![("hw.zip".to_owned(), zipped(&files))];
    match student % HABITS {
        0 => (plain, 10, ""),
        1 => (named(["Corner.TXT", "A.txt", "B.TXT"]), 10, ""),
        2 => (named(["corner.txt.txt", "a.txt.txt", "b.TXT.txt"]), 10, ""),
        3 => (in_zip(plain), 10, ""),
        4 => {
            let litter = ("__MACOSX/hw/._a.txt".to_owned(), vec![0]);
            (
                in_zip(
                    [named(["hw/corner.txt", "hw/two/a.txt", "hw\\two\\b.txt"]), vec![litter]]
                        .concat(),
                ),
                10,
                "",
            )
        }
        5 => (plain[..2].into(), 4, "crossing: missing b.txt"),
        6 => {
            plain.push(("old/corner.txt".into(), actions(0, "K")));
            (in_zip(plain), 6, "corner: ambiguous corner.txt")
        }
        7 => {
            plain[0].1 = actions(0, "LL");
            (plain, 6, "")
        }
        8 => {
            plain[0].1 = "0\nsouth\n".into();
            (plain, 6, "corner: unreadable corner.txt:2")
        }
        _ => {
            let text = String::from_utf8_lossy(&a).replace('\n', "\r\n");
            plain[1].1 =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            (plain, 10, "")
        }
    }
}

fn download(layout: &str) -> Files {
    let mut files =
        vec![("__MACOSX/._x".to_owned(), Vec::new()), (".DS_Store".to_owned(), Vec::new())];
    for student in 0..STUDENTS {
        let (own, name, id) = (upload(student).0, format!("s{student:03}"), 7_000 + student);
        let is_odd_one = student % 3 == 0;
        if layout == "folders" && is_odd_one {
            files.push((format!("{name}.zip"), zipped(&own)));
            continue;
        }
        for (place, (file, bytes)) in own.into_iter().enumerate() {
            let path = match layout {
                "folders" => {
                    format!("{name}/{}{file}", if student % 2 == 0 { "deep/down/" } else { "" })
                }
                "moodle" => format!(
                    "{name}_{id}_assignsubmission_file{}/{file}",
                    if is_odd_one { "_" } else { "" }
                ),
                _ if is_odd_one => {
                    // The earlier upload's id is the higher one as text.
                    files.push((format!("{name}_{id}_99{place}_{file}"), "0\nK\n".into()));
                    let (stem, extension) = file.rsplit_once('.').unwrap();
                    format!("{name}_LATE_{id}_100{place}_{stem}-1.{extension}")
                }
                _ => format!("{name}_{id}_50{place}_{file}"),
            };
            files.push((path, bytes));
        }
    }
    files
}

fn written(sandbox: &Sandbox, out: &str) -> BTreeMap<String, String> {
    let pages = sandbox
        .path(out)
        .join("feedback")
        .read_dir()
        .unwrap()
        .map(|page| format!("feedback/{}", page.unwrap().file_name().display()));
    pages
        .chain(["grades.csv".into()])
        .map(|name| (name.clone(), sandbox.read(&format!("{out}/{name}"))))
        .collect()
}

#[test]
fn a_class_gets_the_same_marks_in_every_layout_and_the_same_bytes_at_any_jobs() {
    let sandbox = with_samples();
    for layout in ["folders", "moodle", "canvas"] {
        let files = download(layout);
        files
            .iter()
            .for_each(|(name, bytes)| _ = sandbox.write(&format!("{layout}/{name}"), bytes));
        let wrapped = Files::from_iter(
            files.iter().map(|(name, bytes)| (format!("Week 1/{name}"), bytes.clone())),
        );
        sandbox.write("flat.zip", zipped(&files)).write("wrapped.zip", zipped(&wrapped));
        let rows = sandbox
            .run(&format!("{HOMEWORK} {layout} --out {layout}-out --jobs 1 --format json"))
            .succeeds()
            .json();
        assert_eq!(rows.len(), STUDENTS);
        for (student, row) in rows.iter().enumerate() {
            let ((_, total, problem), found) = (upload(student), row["problems"].as_str().unwrap());
            assert_eq!(
                (&row["student"], &row["total"]),
                (&json!(format!("s{student:03}")), &json!(total)),
                "{layout}: {row}"
            );
            assert_eq!(
                found.split(' ').take(2).collect::<Vec<_>>(),
                problem.split(' ').take(2).collect::<Vec<_>>(),
                "{layout}: {row}"
            );
            assert_eq!(row["late"], layout == "canvas" && student % 3 == 0);
        }
        assert_eq!(
            column(&rows, "id")[1],
            if layout == "folders" { json!(null) } else { json!("7001") }
        );
        for (zip, jobs) in [("flat.zip", 3), ("wrapped.zip", 8)] {
            sandbox
                .run(&format!("{HOMEWORK} {zip} --out {layout}-{jobs} --jobs {jobs}"))
                .succeeds();
            assert!(
                written(&sandbox, &format!("{layout}-{jobs}"))
                    == written(&sandbox, &format!("{layout}-out")),
                "{layout}, {zip}"
            );
        }
    }
}
