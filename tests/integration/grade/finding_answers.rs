//! Telling whose a file is, and which file is the answer.

use super::{RIGHT, WRONG, one_task, table};
use crate::support::{Sandbox, assert_mentions, zipped};

/// A folder `class` with the right answer under each name, or within each zip.
fn class_of(names: &[&str]) -> Sandbox {
    let sandbox = one_task("");
    for name in names {
        let content =
            if name.ends_with(".zip") { zipped(&[("a.txt", RIGHT)]) } else { RIGHT.into() };
        sandbox.write(&format!("class/{name}"), content);
    }
    sandbox
}

fn students(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    table(sandbox, &format!("class {flags}"), &["student", "id", "total"])
}

/// A zip in which `name` has the bytes that Windows writes in the code page GBK.
fn zipped_in_gbk(name: &str) -> Vec<u8> {
    let (name, ..) = encoding_rs::GBK.encode(name);
    let stand_in = "~".repeat(name.len());
    let mut archive = zipped(&[(&stand_in, RIGHT)]);
    for place in Vec::from_iter(memchr::memmem::find_iter(&archive, &stand_in)) {
        archive[place..][..name.len()].copy_from_slice(&name);
    }
    archive
}

#[test]
fn zips_with_dates_in_their_names_are_a_student_each() {
    for names in [
        ["kim_2027_01_hw2.zip", "lee_2027_01_hw2.zip"],
        ["kim_2026_10_hw1.zip", "lee_2026_10_hw1.zip"],
        ["kim_2026_10_hw1.zip", "lee_2027_10_hw1.zip"],
    ] {
        assert_eq!(students(&class_of(&names), ""), names.map(|name| name.replace(".zip", " - 2")));
    }
}

#[test]
fn a_download_that_can_be_read_in_two_ways_needs_its_layout() {
    let sandbox = class_of(&["team_1_1_hw.zip", "team_1_2_hw.zip"]);
    sandbox.run("grade a.toml class").refuses("two ways").warns("--layout");
    assert_eq!(students(&sandbox, "--layout plain"), ["team_1_1_hw - 2", "team_1_2_hw - 2"]);
    assert_eq!(students(&sandbox, "--layout canvas"), ["team 1 2"]);
    sandbox.run("grade a.toml class --layout moodle").refuses("Moodle");

    let sandbox = class_of(&["Kim_5_assignsubmission_file/a.txt", "lee_41_701_a.txt"]);
    sandbox.run("grade a.toml class").refuses("two ways");
    sandbox
        .run("grade a.toml class --layout moodle")
        .succeeds()
        .prints("lee_41_701_a.txt … no student");
}

#[test]
fn a_download_of_canvas_may_be_all_zips() {
    let sandbox = class_of(&["kim_41_701_hw.zip", "lee_42_702_hw.zip"]);
    assert_eq!(students(&sandbox, ""), ["kim 41 2", "lee 42 2"]);
}

#[test]
fn a_text_entry_and_a_link_get_a_row() {
    let canvas =
        ["kim_41_text.html", "lee_LATE_42_link.html", "ng_43_701_a.txt", "team_2_44_text.html"];
    assert_eq!(
        students(&class_of(&canvas), ""),
        ["kim 41 0", "lee 42 0", "ng 43 2", "team_2 44 0"]
    );
    let moodle = class_of(&["Kim_5_assignsubmission_onlinetext/onlinetext.html"]);
    moodle.run("grade a.toml class").succeeds().prints("Kim (5): t: missing a.txt");
}

#[test]
fn three_numbers_in_a_row_are_split_by_the_other_files_or_by_the_roster() {
    let sandbox = class_of(&["team_2_41_701_a.txt", "lee_42_702_a.txt", "ng_43_703_9_b.zip"]);
    assert_eq!(students(&sandbox, ""), ["lee 42 2", "ng 43 2", "team_2 41 2"]);

    let sandbox = class_of(&["team_2_41_701_hw.zip", "user742_question_5_9_a.txt"]);
    sandbox.write("r.csv", "Student,ID,a (1)\nPoints Possible,,2\nKim,41,\nuser7,42,\n");
    assert_eq!(students(&sandbox, "--roster r.csv"), ["Kim 41 2", "user7 42 2"]);
}

#[test]
fn the_latest_upload_counts_and_a_numbered_part_is_no_older_version() {
    let sandbox = class_of(&["kim_41_1000_a-1.txt", "lee_42_701_part-1.zip", "ng_43_703_a.txt"]);
    sandbox
        .write("class/kim_41_999_a.txt", WRONG)
        .write("class/lee_42_702_part-2.zip", zipped(&[("other.txt", "")]))
        .write("class/ng_43_704_a-1.txt", WRONG);
    assert_eq!(students(&sandbox, ""), ["kim 41 2", "lee 42 2", "ng 43 0"]);
}

#[test]
fn copies_count_as_one_answer_only_if_they_are_identical() {
    let sandbox =
        class_of(&["one/a (1).txt", "same/a.txt", "same/copy/a.txt", "same.zip", "two/a.txt"]);
    sandbox.write("class/two/a (1).txt", WRONG);
    assert_eq!(students(&sandbox, ""), ["one - 2", "same - 2", "two - 0"]);
    sandbox.run("grade a.toml class").prints("two: t: ambiguous");
}

#[test]
fn a_name_is_found_in_decomposed_unicode_and_in_gbk() {
    for (wanted, decomposed) in [("lösung.txt", "lo\u{308}sung.txt"), ("答案.txt", "答案.txt")]
    {
        let sandbox = class_of(&[&format!("mac/{decomposed}")]);
        sandbox.write("a.toml", sandbox.read("a.toml").replace("a.txt", wanted));
        // The second byte of the folder's last letter is that of a backslash.
        sandbox.write("class/win.zip", zipped_in_gbk("作業乗/答案.txt"));
        let points = if wanted == "答案.txt" { 2 } else { 0 };
        assert_eq!(students(&sandbox, ""), ["mac - 2".into(), format!("win - {points}")]);
    }
    let sandbox = one_task("");
    sandbox.write("all.zip", zipped_in_gbk("张伟的第一次作业/a.txt"));
    assert_eq!(table(&sandbox, "all.zip", &["student", "total"]), ["张伟的第一次作业 2"]);
}

#[test]
fn a_folder_around_the_class_is_not_taken_for_a_student() {
    let sandbox =
        class_of(&["hw/week 1/kim/a.txt", "hw/week 1/lee.zip", "hw/week 1/a.txt", "read me"]);
    assert_eq!(students(&sandbox, ""), ["kim - 2", "lee - 2"]);
    sandbox.run("grade a.toml class").prints("read me … no student").prints("a.txt … no student");
    assert_eq!(students(&class_of(&["kim/hw/a.txt"]), ""), ["kim - 2"]);

    let sandbox = class_of(&["x/one/a.txt", "x/two/b.txt"]);
    sandbox.run("grade a.toml class").refuses("two ways");
    assert_eq!(students(&sandbox, "--layout plain"), ["x - 2"]);
}

#[test]
fn no_file_of_a_download_is_dropped() {
    let sandbox = one_task("");
    let names =
        ["kim/a.txt", "lee/.a.txt", "ng/.DS_Store", ".hidden/a.txt", "../up/a.txt", "x.pdf"];
    sandbox.write("class", zipped(&names.map(|name| (name, RIGHT))));
    assert_eq!(students(&sandbox, "--out out"), ["kim - 2", "lee - 0", "ng - 0"]);
    let list = sandbox.read("out/by-hand.txt");
    for name in [".hidden", "up", "x.pdf"] {
        assert_mentions(&list, name);
    }
    assert_eq!(list.matches("no student").count(), 3);
}
