//! `replay rate`, and a tournament's own ratings.

use serde_json::Value;

use crate::support::{Sandbox, vectors};

const LEAGUE: &str =
    "tournament a=smart b=smart random --with a:nodes=200 --with b:nodes=20 --set size=7";

fn pgn(white: &str, black: &str, result: &str, games: u64) -> String {
    let players = format!("[White \"{white}\"]\n[Black \"{black}\"]\n");
    let game = format!("{players}[Variant \"Atomic\"]\n[Result \"{result}\"]\n\n{result}\n\n");
    game.repeat(games as usize)
}

fn rate(sandbox: &Sandbox, sources: &str) -> Vec<Value> {
    sandbox.run(&format!("rate {sources} --format json")).succeeds().json()
}

fn row_of<'a>(player: &str, rows: &'a [Value]) -> &'a Value {
    rows.iter().find(|row| row["player"] == player).expect(player)
}

fn interval_width(row: &Value) -> f64 {
    row["elo_high"].as_f64().unwrap() - row["elo_low"].as_f64().unwrap()
}

#[test]
fn every_league_of_the_vectors_is_met() {
    let sandbox = Sandbox::new();
    for case in vectors("ratings.jsonl") {
        let mut league = String::new();
        for pairing in case["results"].as_array().unwrap() {
            let player = pairing["player"].as_str().unwrap();
            let opponent = pairing["opponent"].as_str().unwrap();
            for (key, result) in [("wins", "1-0"), ("draws", "1/2-1/2"), ("losses", "0-1")] {
                league += &pgn(player, opponent, result, pairing[key].as_u64().unwrap());
            }
        }
        let rows = rate(sandbox.write("league.pgn", league), "league.pgn");
        assert_eq!(rows.len(), case["elo"].as_object().unwrap().len());
        for row in rows {
            let expected = case["elo"][row["player"].as_str().unwrap()].as_f64().unwrap();
            assert!(
                (row["elo"].as_f64().unwrap() - expected).abs() <= 0.02,
                "{}: {row}",
                case["name"]
            );
        }
    }
}

#[test]
fn a_folder_is_rated_as_its_tournament_rated_it_however_often_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEAGUE} --games 60 --out whole")).succeeds();
    sandbox.run(&format!("{LEAGUE} --games 20 --out short")).succeeds();
    sandbox.run(&format!("{LEAGUE} --games 60 --shard 1/2 --out shard")).succeeds();
    let own = sandbox.read("whole/ratings.csv");
    assert!(own.starts_with("rank,player,elo,elo_low,elo_high,games,score,forfeits\n1,"), "{own}");
    assert_eq!(sandbox.run("rate whole --format csv -j 1").succeeds().stdout, own);
    let again = sandbox.run("rate whole shard short whole/games.jsonl --format csv").succeeds();
    assert_eq!(again.warns("330 games … more than once").stdout, own);
}

#[test]
fn a_record_and_its_pgn_hold_the_same_games() {
    let sandbox = Sandbox::new();
    for seed in [0, 1] {
        sandbox
            .run(&format!(
                "tournament chess a=random b=random --games 10 --seed {seed} --out {seed}"
            ))
            .succeeds();
    }
    sandbox.write("twice.pgn", sandbox.read("0/games.pgn").repeat(2));
    for (sources, games) in
        [("0 0/games.pgn", 10), ("twice.pgn 0/games.pgn", 10), ("0/games.pgn 1", 20)]
    {
        assert_eq!(rate(&sandbox, sources)[0]["games"], games, "{sources}");
    }
}

#[test]
fn a_league_grows_by_one_gauntlet() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEAGUE} --games 40 --out league")).succeeds();
    let gauntlet = "new=smart b=smart --with b:nodes=20 --set size=7 --gauntlet --games 40";
    sandbox.run(&format!("tournament {gauntlet} --out new")).succeeds();
    let rows = rate(&sandbox, "league new --anchor B=1500");
    let anchor = row_of("b", &rows);
    assert_eq!(rows.len(), 4);
    assert_eq!(anchor["elo"], 1500.0);
    assert_eq!(anchor["games"], 120);
    sandbox.run("rate league --anchor nobody=0").refuses("unknown player `nobody`");
}

#[test]
fn repeats_widen_an_interval_as_if_they_had_not_been_played() {
    let sandbox = Sandbox::new();
    let round = |number: u32| {
        let tags = format!("[Round \"{number}\"]\n[White \"a\"]\n[Black \"b\"]\n");
        let later_moves = "Nf6 Nf3 Ng8 Ng1 ".repeat(3);
        let mut games = String::new();
        for (file, result) in ('a'..='h').zip(["1-0", "0-1", "1-0"].into_iter().cycle()) {
            games += &format!("{tags}1. {file}4 {later_moves} {result}\n");
        }
        games
    };
    sandbox.write("once.pgn", round(0)).write("often.pgn", String::from_iter((0..50).map(round)));
    let once = rate(&sandbox, "once.pgn").remove(0);
    let often = rate(&sandbox, "often.pgn").remove(0);
    assert_eq!(once["elo"], often["elo"]);
    assert_eq!(often["games"], 400);
    assert!((interval_width(&often) / interval_width(&once) - 1.0).abs() < 0.1, "{once} {often}");
}

#[test]
fn a_clean_sweep_is_marked_and_groups_that_never_met_are_named() {
    let sandbox = Sandbox::new();
    let games = [
        pgn("a", "b", "1-0", 9),
        pgn("c", "=d", "1-0", 2),
        pgn("c", "=d", "0-1", 1),
        pgn("a", "c", "*", 1),
    ];
    sandbox.write("g.pgn", games.concat());
    let run = sandbox.run("rate g.pgn").succeeds().prints("≥ +246.1").prints("group 2");
    run.warns("never met … a and b; c and =d").warns("1 game … left out");
    let rows = rate(&sandbox, "g.pgn");
    assert_eq!(rows[0]["bound"], "lower");
    assert_eq!(rows[0]["elo_high"], "inf");
    assert_eq!(rows[1]["bound"], "upper");
    assert_eq!(rows[2]["rank"], 1);
    assert_eq!(rows[2]["group"], 2);
    sandbox.run("rate g.pgn --format csv").prints("2,'=d,");
}

#[test]
fn a_source_without_opponents_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament pacman random --games 2 --out alone").succeeds();
    sandbox.run("rate alone").refuses("PacMan … for one");
    sandbox.write("notes.txt", "Some prose.\n").run("rate notes.txt").refuses("no finished game");
}

#[test]
fn between_two_players_the_interval_is_that_of_their_row() {
    let sandbox = Sandbox::new();
    for plan in [
        "a=smart b=random --games 10",
        "a=random b=random --set size=5 --games 60 --no-swap",
        "chess a=smart b=smart --with a:nodes=60 --with b:nodes=30 --map openings.epd --games 80",
    ] {
        let run = sandbox.run(&format!("tournament {plan} --out run --force --format json"));
        let row = run.succeeds().json().remove(0);
        let ratings = rate(&sandbox, "run --anchor b=0");
        let rating = row_of("a", &ratings);
        for end in ["elo_low", "elo_high"] {
            assert_eq!(rating[end], row[end], "{plan}");
        }
    }
}

#[cfg(unix)]
#[test]
fn copies_of_an_opponent_hardly_narrow_an_interval() {
    let sandbox = Sandbox::new();
    // It plays the first of its moves, or with an argument the last.
    let script = r#"
        while read -r line; do
            moves=${line#*'"legal":["'} && moves=${moves%%'"]'*}
            [ "$1" ] && move=${moves##*'"'} || move=${moves%%'"'*}
            echo "{\"ready\": true, \"wants\": [\"legal\"], \"move\": \"$move\"}"
        done"#;
    sandbox.write("bot.sh", script);
    let width = |copies: usize, anchor: &str| {
        let opponents = "'old=cmd:sh bot.sh last' ".repeat(copies);
        let plan = "--gauntlet --set size=5 --set protection=0 --set max-plies=12 --games 40";
        sandbox
            .run(&format!("tournament 'new=cmd:sh bot.sh' {opponents} {plan} --out run --force"));
        interval_width(row_of("new", &rate(&sandbox, &format!("run {anchor}"))))
    };
    for anchor in ["", "--anchor old=0"] {
        assert!(width(8, anchor) > 0.8 * width(1, anchor), "{anchor}");
    }
}

#[test]
fn two_players_of_one_name_are_refused_unless_names_are_trusted() {
    let sandbox = Sandbox::new();
    let runs = ["a=smart --with a:nodes=20", "a=smart --with a:nodes=30", "a=random"];
    for (out, player) in runs.iter().enumerate() {
        sandbox
            .run(&format!("tournament {player} b=random --games 2 --seed {out} --out {out}"))
            .succeeds();
    }
    sandbox.run("tournament ysyl a=random b=random --games 2 --out 3").succeeds();
    sandbox.run("rate 0 1").refuses("`a`").warns("nodes=20").warns("nodes=30");
    sandbox.run("rate 0 2").refuses("--trust-names");
    sandbox.run("rate 2 3").refuses("ysyl");
    assert_eq!(rate(&sandbox, "0 1 2 --trust-names")[0]["games"], 6);
}

#[test]
fn games_without_moves_all_count_unless_their_tags_tell_them_apart() {
    let sandbox = Sandbox::new();
    let evening = |tags: &dyn Fn(u64) -> String| {
        let game = |number: u64| {
            let (white, black) = if number.is_multiple_of(2) { ("a", "b") } else { ("b", "a") };
            tags(number) + &pgn(white, black, "1-0", 1)
        };
        String::from_iter((0..20).map(game))
    };
    let dated =
        |round: u64| format!("[Event \"Cup\"]\n[Date \"2026.05.01\"]\n[Round \"{round}\"]\n");
    let cases = [
        (evening(&|_| String::new()), 40),
        (evening(&|number| format!("[Round \"{number}\"]\n")), 40),
        (evening(&|_| dated(1)), 40),
        (evening(&dated), 20),
    ];
    for (text, games) in cases {
        sandbox.write("one.pgn", &text).write("two.pgn", &text);
        assert_eq!(rate(&sandbox, "one.pgn two.pgn")[0]["games"], games, "{text}");
        let alone = rate(&sandbox, "one.pgn ./one.pgn --anchor b=0").remove(0);
        // Pairs would all be level, and give ±61.
        assert_eq!(alone["games"], 20, "{text}");
        assert_eq!(alone["elo_high"], 147.77, "{text}");
    }
}

#[test]
fn a_game_that_contradicts_its_result_is_left_out_and_named() {
    let sandbox = Sandbox::new();
    let unsound = "[White \"a\"]\n[Black \"b\"]\n[Result \"1-0\"]\n\n1. e4 e5 0-1\n";
    sandbox.write("g.pgn", pgn("a", "b", "1/2-1/2", 1) + unsound);
    let run = sandbox.run("rate g.pgn --format json").succeeds().warns("g.pgn:12").warns("game 2");
    assert_eq!(run.json()[0]["games"], 1);
}

#[test]
fn every_spelling_of_a_result_is_rated_and_no_forfeit_is() {
    let sandbox = Sandbox::new();
    let played = ["1 - 0", "0 - 1", "0.5 - 0.5"].map(|result| pgn("a", "b", result, 1));
    let forfeits = ["+/-", "-/+", "0-0"].map(|result| pgn("a", "b", result, 1));
    let with_moves = "[White \"a\"]\n[Black \"b\"]\n[Result \"+/-\"]\n\n1. e4 e5 1-0\n";
    sandbox.write("g.pgn", played.concat() + &forfeits.concat() + with_moves);
    let row = rate(&sandbox, "g.pgn").remove(0);
    assert_eq!(row["games"], 3);
    assert_eq!(row["score"], 0.5);
}
