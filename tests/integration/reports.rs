//! `summary.md`, `report.html` and `--junit`.

#[cfg(unix)]
mod in_browser;

use std::collections::BTreeSet;

use crate::support::{REPLAY, Sandbox, assert_lacks, assert_mentions};

const SWEEP: &str = "tournament jeson-mor random smart --set size=5,7 --games 20 --each nodes=50";
const HOSTILE: &str = "tournament ysyl '<script>alert(1)</script>=random' '=1+1=random' \
                       'a|b *c*=random' --games 10 --set max-plies=30 --out out --junit junit.xml";

/// The cells of each row of the summary's tables.
fn cells(summary: &str) -> Vec<Vec<&str>> {
    let rows = summary.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
    rows.map(|row| row.split(" | ").collect()).collect()
}

/// The rows that end in the command which shows their game.
fn lost_games(summary: &str) -> Vec<Vec<&str>> {
    let mut rows = cells(summary);
    rows.retain(|row| row.last().unwrap().starts_with('`'));
    rows
}

#[test]
fn reports_are_the_same_bytes_however_and_wherever_the_games_are_played() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SWEEP} --jobs 1 --out first-folder")).succeeds();
    sandbox.run(&format!("{SWEEP} --jobs 3 --out second")).succeeds();
    for shard in 0..2 {
        sandbox.run(&format!("{SWEEP} --shard {shard}/2 --out {shard}")).succeeds();
    }
    sandbox.run("merge 0 1 --out merged").succeeds();
    for file in ["summary.md", "report.html"] {
        let first = sandbox.read(&format!("first-folder/{file}"));
        for folder in ["second", "merged"] {
            assert!(first == sandbox.read(&format!("{folder}/{file}")), "{folder}/{file}");
        }
    }
}

#[test]
fn the_summary_has_the_verdicts_and_the_figures_of_the_csv() {
    let sandbox = Sandbox::new();
    let gates = "--min-win-rate random=0.9 --max-forfeits 0 --out out --format json";
    let rows = sandbox.run(&format!("{SWEEP} {gates}")).exits(1).json();
    let summary = sandbox.read("out/summary.md");
    let failed = summary.lines().nth(2).unwrap();
    let passed = summary.lines().nth(3).unwrap();
    for words in ["❌", "20 games … smart", "needs 90%", "size=", "min-win-rate random=0.9"] {
        assert_mentions(failed, words);
    }
    assert!(passed.contains('✅'), "{summary}");
    assert!(passed.contains("max-forfeits 0"), "{summary}");
    assert_eq!(rows.len(), 4);
    for (row, shown) in rows.iter().zip(&cells(&summary)[2..]) {
        assert!(row["setup"].as_str().unwrap().starts_with(shown[0].split(',').next().unwrap()));
        let expected = ["player", "opponent", "wins", "draws", "losses"];
        assert_eq!(shown[1..6], expected.map(|key| row[key].to_string().replace('"', "")));
    }
}

#[test]
fn each_command_of_the_summary_shows_its_game_from_the_result_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament jeson-mor random smart --games 4 --out .").succeeds();
    let summary = sandbox.read("summary.md");
    let lost = lost_games(&summary);
    assert_eq!(lost.len(), 4);
    for row in lost {
        let [loser, result, _, command] = row[..] else { panic!("{row:?}") };
        let (randoms_colour, smarts_colour) = match loser {
            "random, as White" => ("White", "Black"),
            "random, as Black" => ("Black", "White"),
            _ => panic!("{row:?}"),
        };
        let by_colour = result.replace("smart", smarts_colour).replace("random", randoms_colour);
        let arguments = command.trim_matches('`').strip_prefix("replay ").unwrap();
        sandbox.run(arguments).succeeds().prints(&format!("Game over: {by_colour}"));
    }
}

#[test]
fn junit_tells_a_failed_gate_from_an_undecided_one() {
    let sandbox = Sandbox::new();
    let gates = "--min-win-rate a=1 --max-forfeits 0 --sprt 0,1 --junit junit.xml";
    sandbox.run(&format!("tournament jeson-mor a=random b=random --games 20 {gates}")).exits(1);
    let xml = sandbox.read("junit.xml");
    assert_mentions(&xml, r#"tests="4" skipped="0" failures="1" errors="1""#);
}

#[test]
fn hostile_names_stay_text_in_every_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{HOSTILE} --min-win-rate '<script>alert(1)</script>=0'")).succeeds();
    for file in ["out/summary.md", "out/report.html", "junit.xml"] {
        let text = sandbox.read(file);
        assert!(text.contains("alert(1)"), "{file}");
        assert!(!text.contains("<script>alert"), "{file}");
    }
    assert_mentions(&sandbox.read("out/summary.md"), r"| a\|b \*c\* |");
    for file in ["out/win_rates.csv", "out/games.csv"] {
        let text = sandbox.read(file);
        assert_mentions(&text, ",'=1+1,");
        assert_lacks(&text, ",=");
    }
}

#[test]
fn the_reports_of_a_vast_run_stay_small() {
    let sandbox = Sandbox::new();
    let players: Vec<String> =
        (0..40).map(|n| format!("'{n}{}=random'", "<".repeat(200))).collect();
    let field = format!("{} --set max-plies=1,2,3,4,5,6,7,8,9 --games 2", players.join(" "));
    let endless = "random random random random --set max-plies=6000 --games 4";
    for (game, plan) in [("jeson-mor", field.as_str()), ("sokoban", endless)] {
        sandbox.run(&format!("tournament {game} {plan} --out {game}")).succeeds();
        let page = sandbox.read(&format!("{game}/report.html"));
        assert!(page.len() < 2_000_000, "{game}");
        assert!(page.contains("class=\"replay-player\""), "{game}");
        assert!(sandbox.read(&format!("{game}/summary.md")).len() < 1 << 20);
    }
}

/// A bot that loses most games, and crashes after every 60 lines of input.
#[cfg(unix)]
fn run_with_rare_crashes() -> Sandbox {
    let sandbox = Sandbox::new();
    let relay = r#"while IFS= read -r line; do
  turns=$((turns + 1))
  if [ "$turns" = 60 ]; then echo "out of cheese" >&2; exit 1; fi
  printf '%s\n' "$line"
done | "$1" bot jeson-mor random"#;
    sandbox.write("bot.sh", relay);
    let bot = format!("'mine=cmd:sh bot.sh {REPLAY}'");
    let plan = "--with smart:nodes=50 --games 40 --jobs 1 --min-win-rate mine=0.9 --out out";
    sandbox.run(&format!("tournament jeson-mor {bot} smart {plan}")).exits(1);
    sandbox
}

#[test]
#[cfg(unix)]
fn forfeits_lead_the_lost_games_with_their_cause_and_the_cut_is_stated() {
    let summary = run_with_rare_crashes().read("out/summary.md");
    let first = &lost_games(&summary)[0];
    assert_mentions(first[1], "smart wins … mine crashed");
    assert_mentions(first[2], "out of cheese");
    assert_mentions(&summary, "⚠️ mine forfeited");
    assert_mentions(&summary, "of 40 lost games … games.csv");
}

#[test]
fn an_sprt_is_told_in_plain_words() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament jeson-mor new=random old=smart --sprt 0,50 --out out").exits(1);
    let summary = sandbox.read("out/summary.md");
    for words in
        ["new is worse than old … trails … games", "wrongly passes … +0 … 5%", "normalized Elo"]
    {
        assert_mentions(&summary.replace('\\', ""), words);
    }
}

#[test]
fn long_names_that_differ_only_in_the_middle_stay_apart() {
    let sandbox = Sandbox::new();
    let names = [40, 400]
        .map(|side| ["1", "2"].map(|own| format!("{0}{own}{0}", "x".repeat(side))))
        .concat();
    sandbox
        .run(&format!("tournament jeson-mor {}=random --games 2 --out out", names.join("=random ")))
        .succeeds();
    let summary = sandbox.read("out/summary.md");
    let ranked: BTreeSet<_> = cells(&summary)[2..6].iter().map(|row| row[1]).collect();
    assert!(ranked.len() == 4, "{summary}");
    assert!(ranked.contains(&*names[0]), "{summary}");
}
