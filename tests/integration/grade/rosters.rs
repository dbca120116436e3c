//! Rosters, and the files that go back to the course site.

use std::fs::{self, File};
use std::io;

use super::{RIGHT, WRONG, one_task, table};
use crate::support::{Sandbox, assert_mentions, repository_text};

const ROSTER: &str = "class --roster r.csv --out out";
const COLUMNS: [&str; 3] = ["id", "late", "total"];

/// Work that is late loses a fifth. Every file that is named holds the right answer.
fn course(roster: &str, files: &[&str]) -> Sandbox {
    let sandbox = one_task("");
    sandbox.write(
        "a.toml",
        "title = 'Homework 1'\nlate-penalty = 0.2\n".to_owned() + &sandbox.read("a.toml"),
    );
    for file in files {
        sandbox.write(&format!("class/{file}"), RIGHT);
    }
    sandbox.write("r.csv", roster);
    sandbox
}

fn sample(site: &str) -> String {
    repository_text(&format!("tests/data/rosters/{site}.csv"))
}

fn moodle() -> Sandbox {
    let files =
        ["Student Å_101_assignsubmission_file/a.txt", "Student B_102_assignsubmission_file/a.txt"];
    let sandbox = course(&sample("moodle"), &files);
    sandbox.write("class/Student D d_104_assignsubmission_file/a.txt", WRONG);
    sandbox
}

fn canvas() -> Sandbox {
    course(&sample("canvas"), &["astudent_41_701_a.txt", "bstudent_LATE_42_702_a.txt"])
}

fn cells(text: &str, separator: u8) -> Vec<Vec<String>> {
    let mut format = csv::ReaderBuilder::new();
    let reader = format.has_headers(false).delimiter(separator).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

/// The upload is the roster, but for the `grades` in the last rows of one column.
#[track_caller]
fn assert_upload(sandbox: &Sandbox, separator: u8, column: usize, grades: &[&str]) {
    let mut expected = cells(&sandbox.read("r.csv"), separator);
    for (row, grade) in expected.iter_mut().rev().zip(grades.iter().rev()) {
        row[column] = grade.to_string();
    }
    assert_eq!(cells(&sandbox.read("out/upload.csv"), separator), expected);
}

struct ZippedPage {
    name: String,
    html: String,
}

fn zipped_pages(sandbox: &Sandbox) -> Vec<ZippedPage> {
    let mut archive =
        zip::ZipArchive::new(File::open(sandbox.path("out/feedback.zip")).unwrap()).unwrap();
    let page = |index| {
        let file = archive.by_index(index).unwrap();
        let name = file.name().unwrap().into();
        ZippedPage { name, html: io::read_to_string(file).unwrap() }
    };
    (0..4).map(page).collect()
}

#[test]
fn moodles_worksheet_comes_back_filled_in_with_a_zip_of_the_pages() {
    let sandbox = moodle();
    let rows = table(&sandbox, ROSTER, &COLUMNS);
    assert_eq!(rows, ["102 true 1.6", "103 false 0", "104 false 0", "101 false 2"]);
    assert_upload(&sandbox, b',', 4, &["50", "40", "0", "0"]);
    assert!(sandbox.read("out/upload.csv").starts_with('\u{feff}'));
    let pages = zipped_pages(&sandbox);
    for (page, id) in pages.iter().zip(["102", "103", "104", "101"]) {
        let parts: Vec<&str> = page.name.split('_').collect();
        assert_eq!(parts[1..], [id, "assignsubmission", "file", "feedback.html"]);
        assert_mentions(&page.html, &format!("({id})"));
    }
    assert_mentions(&pages[0].html, "cost 20%");
    assert_mentions(&pages[1].html, "Nothing … handed in");

    sandbox.run("grade a.toml class --out out").succeeds();
    assert!(!sandbox.path("out/upload.csv").exists());
    assert!(!sandbox.path("out/feedback.zip").exists());
}

#[test]
fn canvass_gradebook_comes_back_with_one_column_filled_in() {
    let sandbox = canvas();
    let rows = table(&sandbox, ROSTER, &COLUMNS);
    assert_eq!(rows, ["41 false 2", "42 true 1.6", "43 false 0", "44 false 0"]);
    assert_upload(&sandbox, b',', 5, &["25", "20", "0", "EX"]);
    assert!(!sandbox.path("out/feedback.zip").exists());
    for column in ["'homework 10'", "'Homework 10 (5002)'"] {
        sandbox.run(&format!("grade a.toml {ROSTER} --roster-column {column}")).succeeds();
        assert_upload(&sandbox, b',', 6, &["5", "4", "0", "0"]);
    }
    let run = sandbox.run(&format!("grade a.toml {ROSTER} --roster-column Homework"));
    run.refuses("r.csv:1").warns("`Homework 10 (5002)`");
}

#[test]
fn a_roster_that_a_spreadsheet_has_saved_keeps_its_form() {
    let sandbox = canvas();
    let roster = "LastName;FirstName;ID;Section;Homework 1 (5001)\r\nPoints Possible;;;;7,5\r\n\
        A;Student;41,0;x;\r\nB;Student;42;x;\r\n";
    sandbox.write("r.csv", roster);
    sandbox.write("o.csv", "Student;Task;Points;Comment\r\nStudent B;total;1,5;Ill\r\n");
    sandbox.run(&format!("grade a.toml {ROSTER} --overrides o.csv")).succeeds();
    assert_upload(&sandbox, b';', 4, &["7,5", "5,63"]);
}

#[test]
fn every_member_of_a_moodle_group_gets_its_mark() {
    let roster = "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,A,Team_2,,10\n\
        Participant 2,B,Team 1,,10\nParticipant 3,C,Team_2,,10\n\
        Participant 4,D,Default group,,10\n";
    let files =
        ["Team 2_2_assignsubmission_file/a.txt", "Default group_assignsubmission_file/a.txt"];
    let sandbox = course(roster, &files);
    sandbox.run(&format!("grade a.toml {ROSTER}")).succeeds();
    assert_upload(&sandbox, b',', 3, &["10", "0", "10", "10"]);
    sandbox.write("o.csv", "student,task,points\nTeam 2,t,1\n");
    sandbox.run(&format!("grade a.toml {ROSTER} --overrides o.csv")).succeeds();
    assert_upload(&sandbox, b',', 3, &["5", "0", "5", "10"]);
}

#[test]
fn plain_folders_are_matched_by_name_login_or_id() {
    let sandbox =
        course(&sample("canvas"), &["Student A/a.txt", "sb/a.txt", "43/a.txt", "guest/a.txt"]);
    sandbox.run(&format!("grade a.toml {ROSTER}")).succeeds().prints("guest … not in … roster");
    assert_upload(&sandbox, b',', 5, &["25", "25", "25", "EX"]);
    sandbox
        .write("class/sa/a.txt", RIGHT)
        .run(&format!("grade a.toml {ROSTER}"))
        .refuses("two submissions");
}

#[test]
fn nobody_gets_a_zero_whose_work_may_be_elsewhere() {
    let sandbox = moodle();
    fs::remove_dir_all(sandbox.path("class/Student D d_104_assignsubmission_file")).unwrap();
    sandbox.run(&format!("grade a.toml {ROSTER}")).succeeds().prints("(104) … Moodle … submission");
    assert_upload(&sandbox, b',', 4, &["50", "40", "0", "12.00"]);

    let sandbox = course(&sample("canvas"), &["team_1_41_701_a.txt"]);
    sandbox.run(&format!("grade a.toml {ROSTER}")).succeeds().prints("(42) … member");
    assert_upload(&sandbox, b',', 5, &["25", "", "", "EX"]);
}

#[test]
fn a_roster_that_does_not_fit_is_refused() {
    let sandbox = moodle();
    for (roster, words) in [
        (sample("moodle").replace("Participant 1", "Participant 2"), "r.csv … no submission"),
        (sample("moodle").replace("Participant 102", "Participant 101"), "r.csv:3"),
        (sample("moodle").replace("Maximum Grade", "Scale"), "scale"),
        (sample("moodle").replace("50.00", "0"), "r.csv:2"),
        (sample("canvas").replace("Points Possible", ""), "Points Possible"),
        ("name,mark\nKim,1\n".into(), "neither"),
    ] {
        sandbox.write("r.csv", roster).run(&format!("grade a.toml {ROSTER}")).refuses(words);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn the_penalty_is_a_share_of_late_work() {
    let sandbox = canvas();
    assert_eq!(table(&sandbox, "class", &["t", "total"]), ["2 2", "2 1.6"]);
    sandbox.write("a.toml", sandbox.read("a.toml").replace("0.2", "20"));
    sandbox.run("grade a.toml class").refuses("a.toml:2");
}
