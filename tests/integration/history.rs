//! `replay history`.

use std::fs;

use crate::support::Sandbox;

/// Three nights, of which only the small files are kept. In the last, `mine` has lost its strength.
pub fn nights() -> Sandbox {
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
    assert_eq!(
        (&row["run"], &row["seed"], &row["games"]),
        (&"night-3".into(), &3.into(), &100.into())
    );
}

#[test]
fn the_gate_fails_on_a_drop_and_the_page_marks_it() {
    let sandbox = nights();
    let all = "history night-1 night-2 night-3";
    sandbox
        .run(&format!("{all} --max-drop 5% --html h.html"))
        .exits(1)
        .prints("failed  max-drop 0.05: mine against random");
    assert_eq!(sandbox.read("h.html").matches("class=\"mark drop\"").count(), 1);
    sandbox.run(&format!("{all} --max-drop 0.9")).succeeds().prints("drop from");
    sandbox.run(&format!("{all} --max-drop random=0")).succeeds();
    sandbox.run("history night-3 night-1 --max-drop 0").succeeds();
    sandbox.run("history night-3 --max-drop 0").succeeds().prints("no earlier one");
    sandbox.run(&format!("{all} --max-drop mien=0")).refuses("did you mean `mine`");
    sandbox.run(&format!("{all} --html night-1/report.html")).refuses("would overwrite");
}

#[test]
fn a_folder_without_sound_rates_is_refused() {
    let sandbox = nights();
    sandbox.run("history night-1 night-4").refuses("night-4: no such folder");
    sandbox.run("history .").refuses("has no win_rates.csv");
    let table = sandbox.read("night-1/win_rates.csv");
    sandbox.write("night-1/win_rates.csv", table.replace(",100,", ",many,"));
    sandbox.run("history night-1").refuses("win_rates.csv:2: `games` must be a number, not `many`");
}
