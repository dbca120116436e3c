//! `replay grade`.

#[cfg(unix)]
mod bots;
mod finding_answers;
mod hostile_files;
mod layouts;
mod races;
mod rosters;
mod teachers_edits;

use serde_json::Value;

#[cfg(unix)]
use crate::browser::Page;
use crate::explore::probability;
use crate::support::{REPLAY, Run, Sandbox, assert_mentions, fresh_command, json_column, zipped};

const HOMEWORK: &str = "grade scenarios/homework/assignment.toml";
const RIGHT: &str = "0\nL\n";
const WRONG: &str = "0\nK\n";

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("samples .").succeeds();
    sandbox
}

/// An assignment of one task, which one step to the right solves.
fn one_task(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n#####\n#Aa@#\n#####\n");
    let task = "name = 't'\npoints = 2\nmap = 'm.map'\nactions = ['a.txt']\nexpect = 'won'";
    sandbox.write("a.toml", format!("[[task]]\n{task}\n{more}"));
    sandbox
}

/// The `columns` of each row that `a.toml` gives with these `arguments`, with `-` for no value.
#[track_caller]
fn table(sandbox: &Sandbox, arguments: &str, columns: &[&str]) -> Vec<String> {
    let rows = sandbox.run(&format!("grade a.toml {arguments} --format json")).succeeds().json();
    let cell = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Null => "-".into(),
        other => other.to_string(),
    };
    let line = |row: &Value| Vec::from_iter(columns.iter().map(|name| cell(&row[name]))).join(" ");
    rows.iter().map(line).collect()
}

/// How likely the files of the sample's student `racy` are to win the crossing, by `explore`.
fn racy_students_chance(sandbox: &Sandbox) -> f64 {
    let racy = "scenarios/homework/submissions/racy/Homework 1";
    let race = format!("scenarios/homework/crossing.map '{racy}/a.txt' '{racy}/b.txt.txt'");
    let endings = sandbox.run(&format!("explore {race} --format json")).json();
    endings.iter().filter(|ending| ending["outcome"] == "won").map(probability).sum()
}

#[test]
fn the_sample_gets_points_in_proportion_and_feedback_in_words() {
    let sandbox = with_samples();
    let run = sandbox
        .run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks --format csv"))
        .succeeds();
    // The task `crossing` is worth 6 points, and points are rounded to hundredths.
    let points = (600.0 * racy_students_chance(&sandbox)).round() / 100.0;
    assert!(points > 0.0 && points < 6.0);
    let rows = format!(
        "complete,,false,4,6,10,\nincomplete,,false,4,0,4,crossing: missing b.txt\n\
         racy,,false,0,{points},{points},\n"
    );
    assert_eq!(run.stdout, format!("student,id,late,corner,crossing,total,problems\n{rows}"));
    assert_eq!(run.stdout, sandbox.read("marks/grades.csv"));
    let page = sandbox.read("marks/feedback/racy.html");
    for words in [
        "Homework 1/b.txt.txt (as b.txt)",
        "action 4 … Homework 1/CORNER.txt … wall",
        "order … decides",
        "Boxes placed … 1 of 2",
    ] {
        assert_mentions(&page, words);
    }
    sandbox
        .run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks"))
        .succeeds()
        .prints("1 student … by hand")
        .prints("incomplete: crossing: missing b.txt");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium and Firefox"]
fn a_page_of_feedback_opens_each_board_where_it_went_wrong() {
    let sandbox = with_samples();
    sandbox.run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks")).succeeds();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("marks/feedback/racy.html"), "");
        assert_eq!(
            page.each(".caption.rejected", "it.textContent.includes('blocked by')"),
            [true, true]
        );
        assert_mentions(&page.seen(".wanted"), "corner.txt … be won … no rejected step");
        assert_mentions(&page.seen(".wanted"), "a.txt and b.txt … be won … whatever order");
        assert_mentions(&page.seen(".happened"), "moves ran out … Step 4 … wall");
        assert_mentions(&page.seen(".advice"), "step 4 … action 4 … CORNER.txt");
        assert_mentions(&page.seen(".advice"), "action 1 … b.txt.txt");
        page.shrink();
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        page.load(&sandbox.path("marks/feedback/incomplete.html"), "");
        assert_eq!(page.seen(".passed dt").lines().count(), 2);
        assert_mentions(&page.seen(".failed dl"), "wanted … b.txt … missing … try … name");
    });
}

#[test]
fn gradescope_gets_a_test_for_each_task() {
    let sandbox = one_task(
        "[[task]]\nname = 'u'\npoints = 1.5\nvisibility = 'after_due_date'\n\
         map = 'm.map'\nactions = ['b.txt']\nexpect = 'won'\n",
    );
    sandbox.write("submission/hw.zip", zipped(&[("hw/A.TXT", RIGHT), ("hw/b.txt", "0\nK\n")]));
    sandbox.run("grade a.toml submission --gradescope results/results.json").succeeds();
    let results: Value = serde_json::from_str(&sandbox.read("results/results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(json_column(tests, "name"), ["t", "u"]);
    assert_eq!(json_column(tests, "score"), [2.0, 0.0]);
    assert_eq!(json_column(tests, "max_score"), [2.0, 1.5]);
    assert_eq!(json_column(tests, "status"), ["passed", "failed"]);
    assert_eq!(json_column(tests, "visibility"), ["visible", "after_due_date"]);
    let output = tests[1]["output"].as_str().unwrap();
    assert_mentions(output, "hw.zip/hw/b.txt");
    assert_mentions(output, "wall");
    assert_mentions(output, "#Aa@#");
}

#[test]
#[cfg(unix)]
fn the_sample_autograder_writes_its_results() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let sandbox = with_samples();
    symlink(REPLAY, sandbox.path("scenarios/homework/replay")).unwrap();
    fs::rename(sandbox.path("scenarios/homework"), sandbox.path("source")).unwrap();
    fs::rename(sandbox.path("source/submissions/complete"), sandbox.path("submission")).unwrap();
    let mut script = fresh_command("sh");
    script.arg(sandbox.path("source/run_autograder")).env("AUTOGRADER", sandbox.path(""));
    Run::of_command(&mut script).succeeds();
    assert_mentions(&sandbox.read("results/results.json"), "\"score\":10.0");
}

#[test]
fn the_graders_own_mistakes_stop_the_run() {
    let second = "[[task]]\nmap = \"m.map\"\nactions = [\"b.txt\"]\n";
    for (more, words) in [
        (format!("{second}points = 1\n"), "a.toml:7:1 … `name`"),
        (format!("{second}name = \"u\"\npoints = -1\n"), "a.toml:11:10 … `points`"),
        (format!("{second}name = \"T\"\npoints = 1\n"), "already … column `T`"),
        (format!("{second}name = \"total\"\npoints = 1\n"), "already … column `total`"),
        ("visibility = \"secret\"\n".into(), "after_due_date"),
        ("record = \"r.jsonl\"\n".into(), "task … no `record`"),
        ("level = 2\n".into(), "no level 2"),
        (
            "[[task]]\nname = \"u\"\npoints = 1\nplayers = [\"cmd:sh b.sh\", \"smrt\"]\n".into(),
            "smart",
        ),
    ] {
        one_task(&more).write("class/x/a.txt", RIGHT).run("grade a.toml class").refuses(words);
    }
    let sandbox = one_task("");
    sandbox
        .write("class/x/a.txt", RIGHT)
        .write("out/grades.csv", "my own table")
        .write("empty/notes.txt", "");
    sandbox.run("grade a.toml class --out out").refuses("grades.csv … not … grades");
    sandbox.run("grade a.toml class --out class/out").refuses("among … submissions");
    sandbox.run("grade a.toml empty").refuses("no submission");
    sandbox.run("grade a.toml nowhere").refuses("no such folder");
}

#[test]
fn a_scenarios_pattern_skips_what_an_archive_leaves() {
    let sandbox = with_samples();
    sandbox
        .write("scenarios/submissions/__MACOSX/._a.txt", "")
        .run("run scenarios/grading.toml")
        .succeeds()
        .prints("3 passed");
}
