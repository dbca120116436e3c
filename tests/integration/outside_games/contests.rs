//! Other people's bots as the players of a tournament.

use super::{TURNS, games, sandbox};
use crate::browser::Page;
use crate::support::{Sandbox, assert_lacks, assert_mentions, zipped};
use crate::tournament::{assert_same, csv};

const ENTRIES: &str = "--entries class.zip --entry 'cmd:sh bot.sh'";

fn class() -> Sandbox {
    let sandbox = sandbox();
    let pick = |choice: &str| format!("set -- {choice}\n{}", sandbox.read("pick.sh"));
    let files = [
        ("High; Low_1_assignsubmission_file/work/bot.sh", pick("3")),
        ("random_2_assignsubmission_file/bot.sh", pick("1")),
        ("Crashes_3_assignsubmission_file/bot.sh", pick("crash")),
        ("Lacks_4_assignsubmission_file/notes.txt", String::new()),
        ("Stops_5_assignsubmission_file/bot.sh", "echo \"$0: no such module\" >&2".into()),
    ];
    sandbox.write("class.zip", zipped(&files));
    sandbox
}

#[test]
fn entries_that_lack_their_file_or_cannot_start_are_listed_and_stop_nothing() {
    let sandbox = class();
    let plan =
        format!("tournament {TURNS} random {ENTRIES} --no-sandbox --set rounds=9 --games 40");
    let run = sandbox.run(&format!("{plan} --seed 1 --min-score random=0 --out run")).succeeds();
    run.prints("Lacks … missing bot.sh")
        .prints("Stops … cannot start … its last words: bot.sh: no such module");
    let ranking = csv(&sandbox.read("run/ratings.csv"));
    let names = Vec::from_iter(ranking.iter().map(|row| row["player"].as_str()));
    assert_eq!(names, ["High, Low", "random", "random-2", "Crashes"]);
    assert_eq!(ranking[3]["forfeits"], "120");
    for page in ["report.html", "summary.md"] {
        assert_mentions(&sandbox.read(&format!("run/{page}")), "missing bot.sh");
    }
    assert_eq!(sandbox.run("rate run --format csv").stdout, sandbox.read("run/ratings.csv"));

    sandbox.run(&format!("{plan} --seed 1 --min-score random=0 --out again --jobs 1")).succeeds();
    assert_same(&sandbox, "run", "again");
    sandbox.run("rate run --exclude Crashes --html ranking.html").succeeds();
    let page = sandbox.read("ranking.html");
    assert_mentions(&page, "High, Low");
    assert_lacks(&page, "Crashes");
}

#[test]
fn a_contest_draws_its_seed_and_keeps_it_when_it_goes_on() {
    let sandbox = class();
    let plan = format!("tournament {TURNS} {ENTRIES} --no-sandbox --seats 3 --resume");
    for (folder, games) in [("one", 3), ("other", 3), ("one", 6)] {
        sandbox.run(&format!("{plan} --games {games} --out {folder}")).succeeds();
    }
    assert_eq!(games(&sandbox, "one").len(), 6);
    assert_ne!(games(&sandbox, "one")[0]["seed"], games(&sandbox, "other")[0]["seed"]);
}

#[test]
fn under_a_program_that_starts_the_bots_entries_need_no_sandbox() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/bot.sh", "echo 0").write("class/b/bot.sh", "echo 1");
    sandbox.write("play.sh", r#"echo "{\"ranks\": [$($1), $($2)]}""#);
    let plan =
        "tournament 'match:sh play.sh {players}' --entries class --entry 'cmd:sh bot.sh' --games 2";
    sandbox.run(plan).refuses("cannot be confined").warns("--no-sandbox");
    sandbox.run(&format!("{plan} --no-sandbox --format csv")).succeeds().prints("a,b,2,2,0,0");
}

#[test]
fn forty_entries_play_within_few_open_files() {
    let sandbox = sandbox();
    for entry in 0..40 {
        sandbox.write(
            &format!("class/{entry}/bot.sh"),
            format!("set -- 2\n{}", sandbox.read("pick.sh")),
        );
    }
    let flags =
        "--entries class --entry 'cmd:sh bot.sh' --no-sandbox --seats 8 --games 8 --jobs 16";
    let mut command = sandbox
        .command_after("ulimit -n 256", &format!("tournament {TURNS} {flags} --max-forfeits 0"));
    crate::support::Run::of_command(&mut command).succeeds().prints("40 games");
}

#[test]
#[ignore = "needs Landlock"]
fn an_entry_reads_neither_the_referee_nor_another_entry() {
    let sandbox = sandbox();
    let pick = sandbox.read("pick.sh");
    let secrets =
        ["sums.sh", "class/honest/bot.sh"].map(|file| sandbox.path(file).display().to_string());
    let prying = format!(
        "set -- 1\nfor file in {}; do cat $file >&2 && set -- crash; done\n",
        secrets.join(" ")
    );
    sandbox
        .write("class/prying/bot.sh", prying + &pick)
        .write("class/honest/bot.sh", format!("set -- 1\n{pick}"));
    let plan = format!(
        "tournament {TURNS} --entries class --entry 'cmd:sh bot.sh' --games 2 --max-forfeits 0"
    );
    sandbox.run(&plan).succeeds();
    sandbox.run(&format!("{plan} --no-sandbox")).exits(1);
}

#[test]
#[ignore = "needs Landlock"]
fn a_hundred_confined_entries_all_start() {
    let sandbox = sandbox();
    let bot = format!("set -- 2\n{}", sandbox.read("pick.sh"));
    for entry in 0..100 {
        sandbox.write(&format!("class/{entry}/bot.sh"), &bot);
    }
    let flags = "--entries class --entry 'cmd:sh bot.sh' --seats 4 --games 4 --max-forfeits 0";
    sandbox.run(&format!("tournament {TURNS} {flags}")).succeeds().prints("100 games");
}

#[test]
#[ignore = "needs Chromium"]
fn the_pages_of_a_contest_begin_with_what_a_reader_asks_and_fit_a_phone() {
    let sandbox = class();
    let plan = format!("tournament {TURNS} {ENTRIES} --no-sandbox --seats 3 --set rounds=9");
    sandbox.run(&format!("{plan} --games 30 --seed 1 --out run")).succeeds();
    sandbox.run("rate run --html ranking.html").succeeds();
    let open = |name: &str| {
        let mut page = Page::open(&sandbox.path(name));
        page.shrink();
        assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        page.assert_quiet();
        page
    };
    let mut report = open("run/report.html");
    let first_sections = ["ranking", "cross-table", "places", "disqualified", "forfeits"];
    assert_eq!(report.each("section", "it.id")[..5], first_sections);
    assert_mentions(&report.seen("#gates"), "Crashes forfeited 30 of 30 games");
    assert_mentions(&report.seen("#disqualified"), "missing bot.sh");
    assert_mentions(&report.seen("#terms"), "At a table");
    let mut ranking = open("ranking.html");
    assert_mentions(&ranking.seen("#gates b"), "High, Low is first");
    assert_eq!(ranking.each("#cross-table tbody tr", "0").len(), 3);
}
