//! How the values reach outside bots.

use super::{assert_same_tuning, tuned};
use crate::support::{Sandbox, assert_mentions, json_column, repository_text, served_bot};
use crate::tournament::csv;

/// The highest sum of picks wins.
const SUMS: &str = "tune 'rules:sh sums.sh turns' --params params.txt --check-games 20";

/// It picks what its option says, and notes each start. Its argument is what it wants.
const BY_OPTION: &str = r#"echo >>starts
while read -r line; do
    case $line in *'"pick":"'*) pick=${line#*'"pick":"'} pick=${pick%%'"'*} ;; esac
    case $line in
    *'"turn"'*) echo "{\"move\":\"$pick\"}" ;;
    *) echo "{\"ready\":true,\"wants\":[\"$1\"]}" ;;
    esac
done"#;

/// It adds an option that changes nothing to those of the engine that it starts.
const LISTING_ENGINE: &str =
    r#"echo "option name Pick Size type spin default 1 min 1 max 3"; exec "$@""#;

fn sandbox(parameters: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["sums.sh", "pick.sh", "known_case.py"] {
        sandbox.write(file, repository_text(&format!("tests/data/referees/{file}")));
    }
    sandbox.write("params.txt", parameters).write("bot.sh", BY_OPTION);
    sandbox
}

#[test]
fn a_bot_that_wants_its_options_is_not_restarted_and_takes_the_same_path() {
    let sandbox = sandbox("pick, 1, 1, 3, 0.5, 0.2");
    let starts = |wants: &str| {
        sandbox.write("starts", "");
        sandbox
            .run(&format!("{SUMS} 'cmd:sh bot.sh {wants}' --games 128 -j 1 --out {wants}"))
            .succeeds();
        sandbox.read("starts").len()
    };
    // Each side has one process in the tuning, and one in the check.
    assert_eq!(starts("options"), 4);
    assert!(starts("legal") > 10);
    assert_eq!(tuned(&sandbox, "options"), 3.0);
    assert_eq!(sandbox.read("options/path.csv"), sandbox.read("legal/path.csv"));
}

#[test]
fn arguments_and_variables_are_tuned_too() {
    let sandbox = sandbox("arg.pick, 1, 1, 3, 0.5, 0.2");
    let run = sandbox.run(&format!("{SUMS} 'b=cmd:sh pick.sh {{pick}}' --games 128")).succeeds();
    run.prints("at its max").prints("b:arg.pick=3");

    sandbox.write(
        "play.sh",
        r#"echo "{\"ranks\": [-$(sh -c "$1"), -$(sh -c "$2")], \"errors\": [0, 0]}""#,
    );
    let game = "'match:sh play.sh {players} {seed}'";
    let plan = "--params params.txt --games 128 --check-games 2";
    sandbox
        .run(&format!("tune {game} 'b=cmd:echo {{pick}}' {plan}"))
        .succeeds()
        .prints("b:arg.pick=3");

    sandbox
        .write("params.txt", "env.PICK, 1, 1, 3, 0.5, 0.2")
        .write("env.sh", "exec sh pick.sh $PICK");
    sandbox.run(&format!("{SUMS} 'b=cmd:sh env.sh' --games 128")).succeeds().prints("b:env.PICK=3");
}

#[test]
fn values_that_break_a_bot_are_counted_and_shown() {
    let sandbox = sandbox("arg.pick, 2, 1, 3, 1, 0.05");
    sandbox.write("fragile.sh", "[ $1 = 3 ] && echo 'too big' >&2 && exit 1\nexec sh pick.sh $1");
    let plan = format!("{SUMS} 'b=cmd:sh fragile.sh {{pick}}' --games 64 --resume");
    let run = sandbox.run(&format!("{plan} -j 1 --out one")).succeeds();
    let forfeits = csv(&sandbox.read("one/forfeits.csv"));
    assert!(forfeits.iter().all(|row| row["arg.pick"] == "3" && row["cause"].contains("too big")));
    run.warns("too big")
        .warns("arg.pick=3")
        .prints("3 to 3")
        .prints(&format!("{} forfeits", forfeits.len()));
    for facts in ["forfeits in 64 games", "arg.pick=3", "too big"] {
        assert_mentions(&sandbox.read("one/report.html"), facts);
    }
    for _ in 0..2 {
        sandbox.run(&format!("{plan} -j 3 --out three")).succeeds();
        assert_same_tuning(&sandbox, "one", "three");
    }
    sandbox.write("fragile.sh", "exec sh pick.sh $1");
    sandbox.run(&format!("{plan} --out one")).refuses("rebuilt … fragile.sh");
}

#[test]
fn an_engine_gets_its_values_between_games_if_it_lists_them() {
    let sandbox = sandbox("pick size, 2, 1, 3");
    sandbox.write("engine.sh", LISTING_ENGINE);
    let engine = served_bot("uci", "chess random").replacen("uci:", "e=uci:sh engine.sh ", 1);
    let plan = format!(
        "tune chess {engine} --params params.txt --set max-plies=6 --games 8 --check-games 2"
    );
    sandbox.run(&format!("{plan} --log logs")).succeeds().prints("e:option.pick size=2");
    assert_mentions(&sandbox.read("logs/game-7.log"), "setoption name Pick Size value");
    sandbox.write("params.txt", "Seed, 1, 0, 5\npick size, 2, 1, 4");
    sandbox.run(&plan).refuses("params.txt:2 … from 1 to 3");
    sandbox.write("params.txt", "pick size, 2.0, 1, 3").run(&plan).refuses("a whole number");
    sandbox
        .write("params.txt", "pick sise, 2, 1, 3")
        .run(&plan)
        .refuses("did you mean `Pick Size`");
}

#[test]
#[ignore = "needs Python"]
fn the_known_case_ends_within_five_elo_of_its_best() {
    let sandbox = sandbox("a, 20, 0, 100\nb, 800, 0, 1000\nc, -30, -50, 50\nd, 260, 100, 300");
    let best_and_range = [(60.0, 100.0), (400.0, 1000.0), (10.0, 100.0), (180.0, 200.0)];
    let shortfall = |seed: u64| {
        let programs = "'rules:python3 known_case.py referee' 'cmd:python3 known_case.py bot'";
        let plan = format!("--params params.txt --check-games 200 --seed {seed} --format json");
        let rows =
            sandbox.run(&format!("tune {programs} {plan} --min-elo tuned=0")).succeeds().json();
        let values = json_column(&rows, "tuned").into_iter().map(|value| value.as_f64().unwrap());
        let misses =
            values.zip(best_and_range).map(|(value, (best, range))| (value - best) / range);
        200.0 * misses.map(|miss| miss * miss).sum::<f64>()
    };
    let shortfalls: Vec<f64> = (0..20).map(shortfall).collect();
    println!("{shortfalls:.2?}");
    assert!(shortfalls.iter().filter(|&&elo| elo <= 5.0).count() >= 19);
}
