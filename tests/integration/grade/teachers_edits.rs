//! The teacher's own work: edits, overrides and hidden tasks.

use std::fs;

use super::{RIGHT, WRONG, one_task, table};
use crate::support::{Sandbox, assert_mentions};

const GRADE: &str = "grade a.toml class --out out";
const HEADER: &str = "student,task,points,comment\n";

/// Kim is right and Lee is wrong. Two students are called Ng.
fn class(more: &str) -> Sandbox {
    let sandbox = one_task(more);
    for (student, answer) in
        [("Ann Kim_1", RIGHT), ("Bo Lee_2", WRONG), ("Ng_3", RIGHT), ("Ng_4", "?")]
    {
        sandbox.write(&format!("class/{student}_assignsubmission_file/a.txt"), answer);
    }
    sandbox
}

#[test]
fn an_edited_file_is_replaced_only_with_force() {
    let sandbox = class("");
    for file in ["out/grades.csv", "out/feedback/Ng_3.html"] {
        sandbox.run(GRADE).succeeds();
        let written = sandbox.read(file);
        let edited = written.replace('2', "1");
        sandbox.write(file, &edited).run(GRADE).refuses(file).warns("--force");
        assert_eq!(sandbox.read(file), edited);
        sandbox.run(&format!("{GRADE} --force")).succeeds();
        assert_eq!(sandbox.read(file), written);
    }
    sandbox.run(&format!("{GRADE} --force --overrides out/grades.csv")).exits(2);
}

#[test]
fn the_pages_of_students_who_are_gone_are_removed_and_other_files_stay() {
    let sandbox = class("");
    sandbox.run(GRADE).succeeds();
    sandbox.write("out/feedback/mine.html", "<html>").write("out/upload.csv", "mine");
    fs::remove_dir_all(sandbox.path("class/Ng_4_assignsubmission_file")).unwrap();
    sandbox.run(GRADE).succeeds();
    assert!(!sandbox.path("out/feedback/Ng_4.html").exists());
    assert!(!sandbox.path("out/by-hand.txt").exists());

    // An earlier release left no checksums.
    fs::remove_file(sandbox.path("out/.replay-marks.json")).unwrap();
    fs::remove_dir_all(sandbox.path("class/Ng_3_assignsubmission_file")).unwrap();
    sandbox.run(GRADE).refuses("--force");
    sandbox.run(&format!("{GRADE} --force")).succeeds();
    assert!(!sandbox.path("out/feedback/Ng_3.html").exists());
    assert_eq!(sandbox.read("out/feedback/mine.html"), "<html>");
    assert_eq!(sandbox.read("out/upload.csv"), "mine");
}

#[test]
fn a_hidden_task_leaves_no_trace_in_the_page() {
    let sandbox = class(
        "[[task]]\nname = 'secret'\npoints = 7\nvisibility = 'hidden'\n\
         map = 'm.map'\nactions = ['a.txt']\nexpect = 'won'",
    );
    sandbox.write("o.csv", format!("{HEADER}2,secret,1,a secret comment\n"));
    assert_eq!(table(&sandbox, "class --out out --overrides o.csv", &["total"])[..2], ["9", "1"]);
    for (student, points) in [("Ann Kim_1", "<b>2 of 2 points"), ("Bo Lee_2", "<b>0 of 2 points")] {
        let page = sandbox.read(&format!("out/feedback/{student}.html"));
        assert!(page.contains(points), "{student}");
        assert!(!page.contains("secret"), "{student}");
    }
}

#[test]
fn overrides_set_points_by_id_or_name_and_their_comments_reach_the_feedback() {
    let sandbox = class("");
    let entries = "\"Lee, Bo\",T,1.5,Nearly <b>right</b>\n4,t,50%,\n\
        ann kim,,,\"Neat,\nand early\"\n3,total,0,Copied\n";
    sandbox.write("o.csv", [HEADER, entries].concat());
    let rows = table(&sandbox, "class --out out --overrides o.csv", &["t", "total", "problems"]);
    assert_eq!(rows, ["2 2 ", "1.5 1.5 ", "2 0 ", "1 1 "]);
    let page = |student: &str| sandbox.read(&format!("out/feedback/{student}.html"));
    assert_mentions(&page("Bo Lee_2"), "Nearly &#60;b&#62;right");
    assert_mentions(&page("Bo Lee_2"), "1.5 of 2");
    assert_mentions(&page("Ann Kim_1"), "and early");
    assert_mentions(&page("Ng_3"), "Copied");
}

#[test]
fn an_override_that_cannot_be_applied_is_refused_with_its_line() {
    let sandbox = class("");
    for (entry, words) in [
        ("Ann Kin,t,1,", "matches nobody"),
        (",t,1,", "matches nobody"),
        ("Ng,t,1,", "Ng (3) … Ng (4)"),
        ("1,u,1,", "unknown task `u`"),
        ("1,t,3,", "from 0 to 2"),
        ("1,t,some,", "a number"),
        ("1,t,1,5,well done", "more cells"),
        ("Bo Lee,t,2,", "line 2"),
    ] {
        sandbox.write("o.csv", format!("{HEADER}2,t,1,\n{entry}\n"));
        sandbox.run(&format!("{GRADE} --overrides o.csv")).refuses("o.csv:3").warns(words);
        assert!(!sandbox.path("out").exists());
    }
}
