//! `replay history`.

use std::fs;

use crate::support::{Sandbox, assert_mentions, served_bot};
use crate::tournament::stored_folders::with_fixtures;

/// Three nights, of which only the small files are kept. In the last, `mine` has lost its strength.
fn nights() -> Sandbox {
    let sandbox = Sandbox::new();
    for (night, kind) in [(1, "smart"), (2, "smart"), (3, "random")] {
        let plan = format!("random mine={kind} --set size=7 --games 100 --seed {night}");
        sandbox.run(&format!("tournament {plan} --out night-{night}")).succeeds();
        fs::remove_file(sandbox.path(&format!("night-{night}/games.jsonl"))).unwrap();
    }
    sandbox
}

#[test]
fn each_row_of_each_run_follows_its_name_and_seed_in_the_order_given() {
    let sandbox = nights();
    let rows = |night: u8| {
        let table = sandbox.read(&format!("night-{night}/win_rates.csv"));
        String::from_iter(table.lines().skip(1).map(|row| format!("night-{night},{night},{row}\n")))
    };
    let header = sandbox.read("night-1/win_rates.csv").lines().next().unwrap().to_owned();
    let printed = sandbox.run("history night-2/ night-1 --format csv").succeeds().stdout;
    assert_eq!(printed, format!("run,seed,{header}\n{}{}", rows(2), rows(1)));
    let row = sandbox.run("history night-3 --format json").succeeds().json().remove(0);
    assert_eq!(row["run"], "night-3");
    assert_eq!(row["seed"], 3);
    assert_eq!(row["games"], 100);
}

#[test]
fn the_gate_fails_on_a_drop_and_the_page_marks_it() {
    let sandbox = nights();
    let all = "history night-1 night-2 night-3";
    sandbox
        .run(&format!("{all} --max-drop 5% --html h.html"))
        .exits(1)
        .prints("failed … max-drop 0.05 … mine against random");
    assert_mentions(&sandbox.read("h.html"), "began at night-3");
    assert_eq!(sandbox.read("h.html").matches("class=\"mark drop\"").count(), 1);
    sandbox.run(&format!("{all} --max-drop 0.9")).succeeds().prints("drop from");
    sandbox.run(&format!("{all} --max-drop random=0")).succeeds();
    sandbox.run("history night-3 night-1 --max-drop 0").succeeds();
    sandbox.run("history night-3 --max-drop 0").succeeds().prints("no earlier");
    sandbox.run(&format!("{all} --max-drop mien=0")).refuses("mean … `mine`");
    sandbox.run(&format!("{all} --html night-1/report.html")).refuses("would overwrite");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium"]
fn the_page_names_the_run_at_which_each_drop_began() {
    let sandbox = nights();
    for (copy, night) in [(4, 2), (5, 3), (6, 3)] {
        let table = sandbox.read(&format!("night-{night}/win_rates.csv"));
        sandbox.write(&format!("night-{copy}/win_rates.csv"), table);
    }
    let runs = String::from_iter((1..=6).map(|night| format!("night-{night} ")));
    sandbox.run(&format!("history {runs} --html h.html")).succeeds();
    let mut page = crate::browser::Page::open(&sandbox.path("h.html"));
    let headlines = page.seen("#gates li");
    assert_eq!(headlines.lines().count(), 1, "{headlines}");
    assert_mentions(&headlines, "mine … began at night-5 … after night-4 … 2 runs");
    assert_mentions(&page.seen("section .note"), "began at night-3 … over at night-4");
    page.assert_quiet();
}

#[test]
fn a_folder_without_sound_rates_is_refused() {
    let sandbox = nights();
    sandbox.run("history night-1 night-4").refuses("night-4 … no such folder");
    sandbox.run("history .").refuses("no win_rates.csv");
    let table = sandbox.read("night-1/win_rates.csv");
    sandbox.write("night-1/win_rates.csv", table.replace(",100,", ",many,"));
    sandbox.run("history night-1").refuses("win_rates.csv:2: `games`").warns("`many`");
}

#[test]
fn the_player_under_test_is_followed_wherever_it_is_named() {
    let sandbox = Sandbox::new();
    let night = |out: &str, mine: &str, gate: &str| {
        let players = format!("base=reference-smart {mine}");
        sandbox.run(&format!("tournament {players} --set size=7 --games 60 {gate} --out {out}"));
    };
    night("gated-1", "mine=smart", "--min-win-rate mine=0");
    night("gated-2", "mine=random", "--min-win-rate mine=0");
    sandbox.run("history gated-1 gated-2 --max-drop 5%").exits(1).prints("mine against base");
    if cfg!(unix) {
        let bot = |kind| format!("mine={}", served_bot("cmd", &format!("jeson-mor {kind}")));
        night("bot-1", &bot("smart"), "--each nodes=200");
        night("bot-2", &bot("random"), "");
        sandbox.run("history bot-1 bot-2 --max-drop 5%").exits(1).prints("mine against base");
    }
}

#[test]
fn a_last_run_with_nothing_to_compare_is_undecided() {
    let sandbox = nights();
    for (folder, plan) in
        [("setting", "mine=smart --set size=9"), ("name", "new=smart --set size=7")]
    {
        sandbox.run(&format!("tournament random {plan} --games 20 --out {folder}")).succeeds();
        for gate in ["5%", "mine=5%"] {
            sandbox.run(&format!("history night-1 {folder} --max-drop {gate}")).exits(4);
        }
    }
    let table = sandbox.read("night-2/win_rates.csv");
    sandbox.write("night-2/win_rates.csv", table.lines().next().unwrap());
    sandbox.run("history night-1 night-2 --max-drop 5%").exits(4);
    sandbox.run("history night-2 --max-drop 5%").exits(4);
}

#[test]
fn runs_are_taken_by_their_numbers_and_named_apart() {
    let sandbox = nights();
    for (night, folder) in [(1, "night-9"), (3, "night-10")] {
        let table = sandbox.read(&format!("night-{night}/win_rates.csv"));
        sandbox.write(&format!("{folder}/results/win_rates.csv"), table);
    }
    let run = sandbox.run("history night-10/results night-9/results --max-drop 5% --format json");
    assert_eq!(run.exits(1).json()[0]["run"], "night-9/results");
}

#[test]
fn a_table_that_went_through_a_spreadsheet_gives_the_same_figures() {
    let sandbox = nights();
    let history = || sandbox.run("history night-1 night-3 --max-drop 5% --format csv").exits(1);
    let clean = history().stdout;
    let table = sandbox.read("night-1/win_rates.csv");
    let saved_row = |row: &str| {
        let cells = row.split(',').map(|cell| match cell.parse::<f64>() {
            Ok(f64::NEG_INFINITY) => "#NAME?".into(),
            Ok(number) => number.to_string().replace('.', ","),
            Err(_) => format!("\"{cell}\""),
        });
        Vec::from_iter(cells).join(";") + "\r\n;;;\r\n"
    };
    let rows: String = table.lines().map(saved_row).collect();
    sandbox
        .write("night-1/win_rates.csv", format!("Nightly run\r\n\r\n{rows}Total;;;;200;100\r\n"));
    assert_eq!(history().stdout, clean);
}

#[test]
fn an_older_folder_opens_with_its_record_or_with_only_its_two_small_files() {
    let sandbox = with_fixtures(&["no-swap"]);
    let row = || sandbox.run("history no-swap --format json").succeeds().json().remove(0);
    let with_record = row();
    assert_eq!(with_record["seed"], 0);
    assert!(with_record["effective_games"].is_null());
    fs::remove_file(sandbox.path("no-swap/games.jsonl")).unwrap();
    assert_eq!(row(), with_record);
}
