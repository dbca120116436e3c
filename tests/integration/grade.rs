//! `replay grade`.

#[cfg(unix)]
mod bots;
mod by_hand;
mod layouts;
mod names;
mod races;
mod rosters;

use serde_json::{Value, json};

use crate::support::{Sandbox, zipped};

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
    sandbox.write("a.toml", format!("[[task]]\nname = \"t\"\npoints = 2\nmap = \"m.map\"\nactions = [\"a.txt\"]\nexpect = \"won\"\n{more}"));
    sandbox
}

fn column(rows: &[Value], name: &str) -> Vec<Value> {
    rows.iter().map(|row| row[name].clone()).collect()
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

#[test]
fn the_sample_gets_points_in_proportion_and_feedback_in_words() {
    let sandbox = with_samples();
    let run = sandbox
        .run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks --format csv"))
        .succeeds();
    let racy = "scenarios/homework/submissions/racy/Homework 1";
    let endings = sandbox.run(&format!("explore scenarios/homework/crossing.map '{racy}/a.txt' '{racy}/b.txt.txt' --format json")).json();
    let chance = |ending: &Value| {
        let (above, below) = ending["probability"].as_str().unwrap().split_once('/').unwrap();
        above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
    };
    let points = (600.0
        * endings.iter().filter(|it| it["outcome"] == "won").map(chance).sum::<f64>())
    .round()
        / 100.0;
    assert!(points > 0.0 && points < 6.0);
    let rows = format!(
        "complete,,false,4,6,10,\nincomplete,,false,4,0,4,crossing: missing b.txt\nracy,,false,0,{points},{points},\n"
    );
    assert_eq!(run.stdout, format!("student,id,late,corner,crossing,total,problems\n{rows}"));
    assert_eq!(run.stdout, sandbox.read("marks/grades.csv"));
    let page = sandbox.read("marks/feedback/racy.html");
    for words in [
        "Homework 1/b.txt.txt (as b.txt)",
        "action 4 of Homework 1/CORNER.txt: Player pushes right: blocked by a wall",
        "The order of two steps decides",
        "Boxes placed at the end: 1 of 2",
    ] {
        assert!(page.contains(words), "{words}");
    }
    sandbox
        .run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks"))
        .succeeds()
        .prints("Look at 1 student by hand")
        .prints("incomplete: crossing: missing b.txt");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium and Firefox"]
fn a_page_of_feedback_opens_each_board_where_it_went_wrong() {
    let sandbox = with_samples();
    sandbox.run(&format!("{HOMEWORK} scenarios/homework/submissions --out marks")).succeeds();
    crate::browser::Page::in_each_browser(|page| {
        page.load(&sandbox.path("marks/feedback/racy.html"), "");
        assert_eq!(
            page.each(".caption.rejected", "it.textContent.includes('blocked by')"),
            [true, true]
        );
        page.shrink();
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    });
}

#[test]
fn gradescope_gets_a_test_for_each_task() {
    let sandbox = one_task(
        "[[task]]\nname = \"u\"\npoints = 1.5\nvisibility = \"after_due_date\"\nmap = \"m.map\"\nactions = [\"b.txt\"]\nexpect = \"won\"\n",
    );
    sandbox.write("submission/hw.zip", zipped(&[("hw/A.TXT", RIGHT), ("hw/b.txt", "0\nK\n")]));
    sandbox.run("grade a.toml submission --gradescope results/results.json").succeeds();
    let results: Value = serde_json::from_str(&sandbox.read("results/results.json")).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let figures =
        ["name", "score", "max_score", "status", "visibility"].map(|key| column(tests, key));
    assert_eq!(
        json!(figures),
        json!([
            ["t", "u"],
            [2.0, 0.0],
            [2.0, 1.5],
            ["passed", "failed"],
            ["visible", "after_due_date"]
        ])
    );
    let output = tests[1]["output"].as_str().unwrap();
    assert!(
        output.contains("hw.zip/hw/b.txt")
            && output.contains("blocked by a wall")
            && output.contains("#Aa@#"),
        "{output}"
    );
}

#[test]
#[cfg(unix)]
fn the_sample_autograder_writes_its_results() {
    let sandbox = with_samples();
    std::os::unix::fs::symlink(crate::support::REPLAY, sandbox.path("scenarios/homework/replay"))
        .unwrap();
    std::fs::rename(sandbox.path("scenarios/homework"), sandbox.path("source")).unwrap();
    std::fs::rename(sandbox.path("source/submissions/complete"), sandbox.path("submission"))
        .unwrap();
    let status = std::process::Command::new("sh")
        .arg(sandbox.path("source/run_autograder"))
        .env("AUTOGRADER", sandbox.path(""))
        .output()
        .unwrap()
        .status;
    assert!(status.success() && sandbox.read("results/results.json").contains("\"score\":10.0"));
}

#[test]
fn hostile_files_cost_only_their_owner() {
    let sandbox = one_task("");
    let nested =
        (0..5).fold(zipped(&[("a.txt", RIGHT)]), |inner, _| zipped(&[("more.zip", inner)]));
    sandbox
        .write("class/1 good/a.txt", RIGHT)
        .write(
            "class/2 escape.zip",
            zipped(&[("../1 good/a.txt", "0\nK\n"), ("../../outside.txt", "")]),
        )
        .write("class/3 nested.zip", nested)
        .write("class/4 cut.zip", &zipped(&[("a.txt", RIGHT)])[..40])
        .write("class/5 other.rar", "Rar!")
        .write("class/6 binary/a.txt", b"PK\x03\x04\0\0\0\0")
        .write("class/7 lucky/a.txt", RIGHT)
        .write("class/7 lucky/notes.zip", "no zip")
        .write("class/=8<script>/a.txt", "0\n<script>alert(1)</script>\n")
        .write("class/index.html", "");
    let rows = sandbox
        .run("grade a.toml class --out out --format json")
        .succeeds()
        .warns("index.html belongs to no student")
        .json();
    assert_eq!(column(&rows, "total"), [2, 0, 0, 0, 0, 0, 2, 0]);
    let causes = [
        "",
        "missing a.txt",
        "within 3 other zips",
        "damaged",
        "only archives",
        "unreadable a.txt",
        "",
        "unreadable a.txt:2",
    ];
    for (problems, cause) in column(&rows, "problems").iter().zip(causes) {
        assert!(
            problems.as_str().unwrap().contains(cause) && (problems == "") == cause.is_empty(),
            "{problems}"
        );
    }
    assert!(
        sandbox.read("out/grades.csv").contains("\n'=8<script>,")
            && !sandbox.read("out/feedback/_8_script_.html").contains("<script>")
    );
    assert_eq!(
        (sandbox.read("class/1 good/a.txt"), sandbox.path("outside.txt").exists()),
        (RIGHT.into(), false)
    );
}

#[test]
fn an_archive_that_unpacks_without_end_is_given_up() {
    let sandbox = one_task("");
    sandbox
        .write("class/bomb.zip", zipped(&[("a.txt", vec![b'\n'; 257 << 20])]))
        .write("class/good/a.txt", RIGHT);
    sandbox
        .run("grade a.toml class --format csv")
        .succeeds()
        .prints("past the limit of 256 MiB\ngood,,false,2,2,\n");
}

#[test]
#[cfg(unix)]
fn links_and_pipes_are_not_followed_and_names_that_are_no_text_stay_apart() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    let sandbox = one_task("");
    sandbox.write("class/a/a.txt", RIGHT).write("class/b/x", "").write("class/c/x", "");
    std::os::unix::fs::symlink("../a/a.txt", sandbox.path("class/b/a.txt")).unwrap();
    std::os::unix::fs::symlink("../a", sandbox.path("class/b/folder")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path("class/c/a.txt"), 0o600.into()).unwrap();
    for name in [b"d\xfe", b"d\xff"] {
        let folder = sandbox.path("class").join(OsStr::from_bytes(name));
        std::fs::create_dir(&folder)
            .and_then(|()| std::fs::write(folder.join("a.txt"), RIGHT))
            .unwrap();
    }
    assert_eq!(
        column(
            &sandbox.run("grade a.toml class --out out --format json").succeeds().json(),
            "total"
        ),
        [2, 0, 0, 2, 2]
    );
    assert_eq!(sandbox.path("out/feedback").read_dir().unwrap().count(), 5);
}

#[test]
fn the_graders_own_mistakes_stop_the_run() {
    let second = "[[task]]\nmap = \"m.map\"\nactions = [\"b.txt\"]\n";
    for (more, words) in [
        (format!("{second}points = 1\n"), "a.toml:7:1: the task needs a `name`"),
        (format!("{second}name = \"u\"\npoints = -1\n"), "a.toml:11:10: the task needs `points`"),
        (format!("{second}name = \"T\"\npoints = 1\n"), "already have a column `T`"),
        (format!("{second}name = \"total\"\npoints = 1\n"), "already have a column `total`"),
        ("visibility = \"secret\"\n".into(), "after_due_date"),
        ("record = \"r.jsonl\"\n".into(), "a task takes no `record`"),
        ("level = 2\n".into(), "there is no level 2"),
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
    sandbox.run("grade a.toml class --out out").refuses("not a table of grades");
    sandbox.run("grade a.toml class --out class/out").refuses("among the submissions");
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
