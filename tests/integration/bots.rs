//! Outside bots: what they are told, what befalls a bad one, and real ones.

#[cfg(target_os = "linux")]
mod affinity;
mod check_bot;
mod library;
mod misbehaviour;
mod notes_and_logs;
mod real_engines;
mod rebuilt;
pub mod scripted;
mod served;
mod signals;
mod system_limits;

use serde_json::{Value, json};

use self::scripted::{HEARD, bot};
use crate::support::{GAMES, Sandbox, assert_lacks, assert_mentions, json_lines, served_bot};

/// A start without pawns, from which the first legal moves capture nothing.
const QUIET_START: &str = "7k/8/8/8/8/8/8/KR6 w - -";

/// The games in the record of the run in `folder`.
fn games(sandbox: &Sandbox, folder: &str) -> Vec<Value> {
    json_lines(&sandbox.read(&format!("{folder}/games.jsonl"))).split_off(1)
}

/// `OUTCOME REASON` for each game of the run in `out`.
fn endings(sandbox: &Sandbox) -> Vec<String> {
    let ending = |game: &Value| format!("{} {}", game["outcome"], game["reason"]).replace('"', "");
    games(sandbox, "out").iter().map(ending).collect()
}

/// What a scripted bot has heard in a run on one worker.
fn heard(arguments: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", "4k3/8/8/8/8/8/4P3/4K3 b - -\n");
    sandbox.run(&format!("tournament {arguments} --jobs 1")).succeeds();
    sandbox.read(HEARD).lines().map(str::to_owned).collect()
}

#[test]
fn an_engine_is_greeted_once_and_told_each_game_from_its_start() {
    let options = "--set max-plies=3 --games 2 --no-swap \
        --with 'bad:option.Skill Level=3' --each unchecked-options=true";
    let heard = heard(&format!("chess {} random {options}", bot("uci", "")));
    assert_eq!(heard[..4], ["started", "uci", "setoption name Skill Level value 3", "isready"]);
    for game in heard[4..16].chunks(6) {
        assert_eq!(game[..4], ["ucinewgame", "isready", "position startpos", "go nodes 10000"]);
        assert_eq!(game[4].strip_prefix("position startpos moves ").unwrap().split(' ').count(), 2);
    }
    assert_eq!(heard[16..], ["quit"]);
}

#[test]
fn an_engine_is_told_its_opening_its_clock_and_its_limits() {
    let limits = "--each tc=40/60+0.5 --each depth=3 --each movetime=2s";
    let plan = "--map book.epd --set max-plies=3 --games 1 --no-swap";
    let heard = heard(&format!("chess random {} {plan} {limits}", bot("uci", "")));
    assert_eq!(heard[5], "position fen 4k3/8/8/8/8/8/4P3/4K3 b - - 0 1");
    let clocks = "wtime 60000 btime 60000 winc 500 binc 500";
    assert_eq!(heard[6], format!("go {clocks} movestogo 40 depth 3 movetime 2000"));
    assert_mentions(&heard[8], "movestogo 39");
}

#[test]
fn a_clock_may_have_only_an_increment_or_no_limit_at_all() {
    let go = |tc: &str| {
        let plan = format!("--set max-plies=1 --games 1 --no-swap --each depth=2 --each tc={tc}");
        heard(&format!("chess {} random {plan}", bot("uci", ""))).remove(6)
    };
    assert_eq!(go("0+1"), "go wtime 1000 btime 1000 winc 1000 binc 1000 depth 2");
    assert_eq!(go("inf"), "go depth 2");
}

#[test]
fn a_bot_is_told_the_whole_turn_but_never_the_games_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", "seed = 99\n#######\n#P..G.#\n#######\n");
    let plan = "--map a.maze --set max-plies=2 --games 1 --each option.style=bold --out out";
    sandbox.run(&format!("tournament pacman {} {plan}", bot("cmd", ""))).succeeds();
    let log = sandbox.read(HEARD);
    let heard = json_lines(log.strip_prefix("started\n").unwrap());
    let hello =
        json!({"type": "hello", "version": 1, "game": "pacman", "options": {"style": "bold"}});
    assert_eq!(heard[..2], [hello, json!({"type": "new-game"})]);
    let first = &heard[2];
    let second = &heard[3];
    assert_eq!(first["board"], json!(["#######", "#P..G.#", "#######"]));
    assert_eq!(first["limits"], json!({"nodes": 10_000, "timeout_ms": 10_000}));
    assert_eq!(first["moves"], json!([]));
    assert_eq!(second["moves"], json!([first["legal"][0]]));
    assert_eq!(second["seat"], 0);
    assert_eq!(second["state"]["food_left"], 2);
    assert!(first["seed"].is_u64());
    assert_eq!(first["seed"], second["seed"]);
    let seed = games(&sandbox, "out")[0]["seed"].as_u64().unwrap();
    for secret in [seed.to_string(), seed.cast_signed().to_string(), "seed = 99".into()] {
        assert!(!log.contains(&secret), "{secret} in {log}");
    }
}

#[test]
fn a_mistyped_option_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    let engine = bot("uci", "");
    for command in [
        format!("tournament chess {engine} random --out out"),
        format!("check-bot chess {engine}"),
        format!("play chess --white {engine}"),
    ] {
        sandbox
            .run(&format!("{command} --with bad:option.Hsah=1"))
            .refuses("`Hsah`")
            .warns("`Hash`");
    }
    assert_lacks(&sandbox.read(HEARD), "ucinewgame");
    assert!(!sandbox.path("out/games.jsonl").exists());
    let ours = served_bot("uci", "chess random");
    sandbox
        .run(&format!("tournament chess {ours} random --each option.Seed=-1"))
        .refuses("Seed=-1 … from 0");
}

#[test]
fn scores_adjudicate_games_and_the_record_verifies() {
    let cases = [
        ("-900", "--set resign-score=800 --set resign-moves=2", "black adjudication", 3),
        ("5", "--set draw-score=5 --set draw-moves=1 --set draw-after=2", "draw adjudication", 4),
    ];
    for (score, rules, ending, plies) in cases {
        let sandbox = Sandbox::new();
        let bot = bot("uci", &format!("score:{score}"));
        let plan = "--map quiet.fen --games 1 --no-swap --set opening-plies=0 --out out";
        sandbox.write("quiet.fen", QUIET_START);
        sandbox.run(&format!("tournament chess {bot} {bot} {rules} {plan}")).succeeds();
        assert_eq!(endings(&sandbox), [ending]);
        assert_mentions(&sandbox.read("out/games.pgn"), "[Termination \"adjudication\"]");
        let verified = sandbox.run("verify out/games.jsonl --format json").succeeds().json();
        assert_eq!(verified[0]["actions"], plies);
    }
}

#[test]
fn a_capture_or_a_pawns_move_restarts_the_count_for_a_draw() {
    for (start, moves) in [
        (QUIET_START, "1. Rc1 Kg7 2. Rb1 Kf6 {"),
        ("r6k/8/8/8/8/8/7K/1R6 w - -", "1. Ra1 Rxa1 2. Kg2 Rb1 3. Kf2 {"),
        ("7k/7p/8/7p/7P/8/8/KR6 w - -", "1. Rc1 h6 2. Rb1 Kg7 3. Rc1 {"),
    ] {
        let sandbox = Sandbox::new();
        let bot = bot("uci", "score:0");
        let rules = "--set draw-score=5 --set draw-moves=2 --set draw-after=0";
        let plan = "--map start.fen --games 1 --no-swap --set opening-plies=0 --out out";
        sandbox.write("start.fen", start);
        sandbox.run(&format!("tournament chess {bot} {bot} {rules} {plan}")).succeeds();
        assert_eq!(endings(&sandbox), ["draw adjudication"]);
        let pgn = sandbox.read("out/games.pgn");
        assert!(pgn.contains(moves), "{pgn}");
    }
}

#[test]
fn two_bots_get_random_openings_that_each_pair_shares() {
    let sandbox = Sandbox::new();
    let bot = bot("cmd", "");
    let plan = "--games 4 --set max-plies=6 --out out";
    sandbox.run(&format!("tournament chess {bot} {bot} {plan}")).succeeds();
    let opening = |game: &Value| game["moves"].as_array().unwrap()[..4].to_vec();
    let openings: Vec<_> = games(&sandbox, "out").iter().map(opening).collect();
    assert_eq!(openings[0], openings[1]);
    assert_eq!(openings[2], openings[3]);
    assert_ne!(openings[0], openings[2]);
}

#[test]
fn a_command_is_never_given_to_a_shell() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tournament chess 'uci:true;touch made > made' random")
        .exits(3)
        .warns("`true;touch`");
    assert!(!sandbox.path("made").exists());
}

#[test]
fn bad_settings_are_refused_before_any_process_starts() {
    let sandbox = Sandbox::new();
    let run = |rest: &str| sandbox.run(&format!("tournament {rest} {} random", bot("uci", "")));
    run("ysyl").refuses("UCI … cannot … ysyl");
    run("chess --each timeout=100").refuses("`200ms`");
    run("chess --with bad:tc=fast").refuses("[MOVES/]TIME[+INCREMENT]");
    assert!(!sandbox.path(HEARD).exists());
}

#[test]
fn a_person_can_play_an_outside_bot() {
    let arguments = format!("play chess --white human --black {}", bot("uci", "after:1,act:crash"));
    let run = Sandbox::new().run_with_input(&arguments, "e4\nd4\n").succeeds().prints("crash");
    assert_mentions(&(run.stdout + &run.stderr), "about to crash");
}

#[test]
fn a_bot_gets_just_what_it_wants_and_its_new_moves_add_up_to_the_game() {
    let sandbox = Sandbox::new();
    let bot = bot("cmd", "wants:legal+new_moves+game-over+boards");
    let plan = "--games 1 --no-swap --set max-plies=7 --out out";
    sandbox.run(&format!("tournament ysyl random {bot} {plan}")).succeeds().warns("wants `boards`");
    let heard = json_lines(sandbox.read(HEARD).strip_prefix("started\n").unwrap());
    let keys: Vec<&String> = heard[2].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["legal", "new_moves", "type"]);
    let moves = heard[2..].iter().flat_map(|message| message["new_moves"].as_array().unwrap());
    assert_eq!(json!(Vec::from_iter(moves)), games(&sandbox, "out")[0]["moves"]);
    let last = heard.last().unwrap();
    assert_eq!(last["type"], "game-over");
    assert_eq!(last["outcome"], "draw");
    assert_eq!(last["reason"], "ply-limit");
    assert_eq!(last["seat"], 1);
}

#[test]
fn rows_are_a_full_rectangle_in_every_game() {
    for game in GAMES {
        let heard = heard(&format!("{game} {} random --games 2 --set max-plies=8", bot("cmd", "")));
        let turns = heard.iter().filter(|line| line.contains("\"turn\""));
        let rows = turns.flat_map(|line| json_lines(line)[0]["rows"].as_array().unwrap().clone());
        let mut widths: Vec<_> = rows.map(|row| row.as_str().unwrap().len()).collect();
        widths.dedup();
        assert_eq!(widths.len(), 1, "{game}: {widths:?}");
    }
}

#[test]
fn a_bot_can_have_a_folder_variables_a_process_for_each_game_and_time_to_save() {
    let sandbox = Sandbox::new();
    let script = "while read -r line; do echo '{\"ready\": true, \"move\": null}'; done\n\
                  sleep 0.7; echo \"$Saved_As\" >> saved.txt";
    sandbox.write("bot.sh", script).write("home/keep", "");
    let settings =
        "--each dir=home --each env.Saved_As=x --each restart=true --each quit-timeout=1h";
    sandbox.run(&format!("tournament sokoban 'cmd:sh bot.sh' --games 2 {settings}")).succeeds();
    assert_eq!(sandbox.read("home/saved.txt"), "x\nx\n");
    sandbox.run("tournament sokoban 'cmd:sh bot.sh' --each dir=nowhere").refuses("not a folder");
}

#[test]
fn a_start_with_too_many_pieces_is_held_back_from_other_peoples_engines() {
    let sandbox = Sandbox::new();
    sandbox
        .write("crowd.fen", "rnbqkbnr/pppppppp/pppppppp/8/8/PPPPPPPP/PPPPPPPP/RNBQKBNR w - - 0 1");
    let run = |player: &str| {
        sandbox.run(&format!("tournament chess {player} random --map crowd.fen --games 2"))
    };
    run(&bot("uci", "")).refuses("48 pieces");
    assert_lacks(&sandbox.read(HEARD), "position");
    run(&served_bot("uci", "chess random")).succeeds();
}

#[test]
fn a_first_word_that_is_no_player_is_taken_for_a_game() {
    Sandbox::new().run("tournament connect4 a b").refuses("unknown game `connect4`");
}
