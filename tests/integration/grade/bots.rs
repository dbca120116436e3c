//! Tasks whose answer is a bot. They run without the sandbox, which has tests of its own.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use rustix::process::Signal;

use super::table;
use crate::support::{REPLAY, Run, Sandbox, assert_mentions, eventually, send_signal, zipped};

const GRADE: &str = "grade a.toml class --no-sandbox --out out";
const OWN_AND_RANDOM: &str = "players = ['own=cmd:sh bot.sh', 'random']\n";
const GATE: &str = "min-win-rate = 'own=0.9'\n";

fn task(keys: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let common = "[[task]]\nname = 'bot'\npoints = 10\ngames = 10\nset = { size = 5 }\n";
    sandbox.write("a.toml", common.to_owned() + &keys.concat());
    sandbox
}

fn plays_as(player: &str) -> String {
    format!("exec {REPLAY} bot jeson-mor {player}\n")
}

/// Gets ready for every game, and runs `command` when it is to move.
fn on_its_turn(command: &str) -> String {
    format!(
        "while read -r line; do case $line in *legal*) {command};; \
         *) echo '{{\"ready\":true}}';; esac; done\n"
    )
}

fn totals(sandbox: &Sandbox) -> Vec<String> {
    table(sandbox, "class --no-sandbox --out out", &["total"])
}

#[test]
fn a_bot_plays_from_its_own_folder_against_the_graders_files() {
    let players = "players = ['rival=cmd:sh rival.sh', 'own=cmd:sh bot.sh']\n";
    let sandbox = task(&[players, GATE, "partial = true"]);
    let strong = [
        ("hw/Bot.sh", "touch litter; . ./lib/play.sh".into()),
        ("hw/lib/play.sh", plays_as("smart")),
    ];
    sandbox
        .write("rival.sh", plays_as("random"))
        .write("bot.sh", plays_as("smart"))
        .write("class/crash/bot.sh", "echo \"lost in $0\" >&2\n")
        .write("class/nothing/rival.sh", "")
        .write("class/random/bot.sh", plays_as("random"))
        .write("class/random/rival.sh", "exit")
        .write("class/strong.zip", zipped(&strong))
        .write("class/wild/bot.sh", on_its_turn("exit 1"));
    let totals = totals(&sandbox);
    assert_eq!(totals[0], "0");
    assert_eq!(totals[1], "0");
    assert_eq!(totals[3], "10");
    assert!((1.0..9.0).contains(&totals[2].parse::<f64>().unwrap()));
    let page = sandbox.read("out/feedback/crash.html");
    for words in ["Your bot must win at least", "lost in bot.sh", "What to try"] {
        assert_mentions(&page, words);
    }
    assert_mentions(&sandbox.read("out/feedback/wild.html"), "forfeit … replay check-bot");
    assert!(!sandbox.path("litter").exists());
    assert_mentions(&sandbox.read("out/feedback/random.html"), "not win … rival wins");
    sandbox.run(&format!("{GRADE} --jobs 1")).succeeds().prints("nothing: bot: missing bot.sh");
    assert_eq!(page, sandbox.read("out/feedback/crash.html"));
}

#[test]
fn a_fault_of_the_set_up_stops_the_run_and_writes_no_marks() {
    let with_rival = "players = ['own=cmd:sh bot.sh', 'rival=cmd:sh rival.sh']\n";
    let crash = "echo my traceback >&2; exit 1";
    for (players, rival, words) in [
        (with_rival, Some(crash.into()), "my traceback"),
        (with_rival, Some(on_its_turn(crash)), "rival forfeits"),
        // The students' file of that name must not stand in.
        (with_rival, None, "`rival` cannot start"),
        ("players = ['own=cmd:no-such-shell bot.sh', 'random']\n", None, "no-such-shell"),
        ("players = ['own=cmd:env no-such-shell bot.sh', 'random']\n", None, "fail alike"),
    ] {
        let sandbox = task(&[players, GATE]);
        if let Some(rival) = rival {
            sandbox.write("rival.sh", rival);
        }
        for file in ["x/bot.sh", "x/rival.sh", "y/bot.sh", "y/rival.sh"] {
            sandbox.write(&format!("class/{file}"), plays_as("smart"));
        }
        let run = sandbox.run(GRADE).exits(3).warns("set-up").warns(words);
        assert!(run.stdout.is_empty());
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn an_engine_that_lacks_an_option_or_chess960_stops_nobody_else() {
    let task = "[[task]]\nname = 'bot'\npoints = 1\nmap = 'b.fen'\ngames = 2\nmax-forfeits = 0\n\
        set.max-plies = 4\nplayers = ['own=uci:sh bot.sh', 'random']\nwith.own.option.Unheard = 1";
    let bare =
        "while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; esac; done";
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", task)
        .write("b.fen", "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w GEge - 0 1")
        .write("class/bare/bot.sh", bare)
        .write("class/whole/bot.sh", format!("exec {REPLAY} bot chess random"));
    assert_eq!(totals(&sandbox), ["0", "1"]);
    assert_mentions(&sandbox.read("out/by-hand.txt"), "Chess960");
}

#[test]
fn a_model_answer_beside_the_assignment_is_never_graded() {
    let players = "players = ['own=cmd:sh bot.sh config.json', 'random']\n";
    for has_config in [true, false] {
        let sandbox = task(&[players, GATE]);
        sandbox.write("bot.sh", plays_as("smart")).write("class/x/bot.sh", plays_as("random"));
        sandbox.write(if has_config { "config.json" } else { "class/x/config.json" }, "{}");
        sandbox.run(GRADE).refuses("a.toml:6").warns("files = ");
        sandbox.write("a.toml", sandbox.read("a.toml") + "files = ['bot.sh']");
        assert_eq!(table(&sandbox, "class --no-sandbox", &["total", "problems"]), ["0 "]);
    }
    task(&["players = ['own=cmd:java Bot', 'random']\n", GATE]).run(GRADE).refuses("no file");
}

#[test]
fn the_graders_runner_is_not_replaced_by_a_students() {
    let sandbox = task(&["players = ['own=cmd:sh run.sh bot.sh', 'random']\n", GATE]);
    sandbox
        .write("run.sh", ". \"$1\"")
        .write("class/x/bot.sh", plays_as("smart"))
        .write("class/y/bot.sh", plays_as("random"))
        .write("class/y/run.sh", plays_as("smart"));
    assert_eq!(totals(&sandbox), ["10", "0"]);
    assert_mentions(&sandbox.read("out/by-hand.txt"), "y: bot: doubtful … run.sh");
}

#[test]
fn the_bot_whose_file_the_grader_lacks_is_the_students() {
    let sandbox = task(&["players = ['ta=cmd:sh ta.sh', 'own=cmd:sh bot.sh']\nmax-forfeits = 0"]);
    sandbox.write("ta.sh", plays_as("random")).write("class/x/bot.sh", plays_as("random"));
    assert_eq!(totals(&sandbox), ["10"]);
}

#[test]
fn two_folders_with_the_same_main_file_and_other_modules_are_ambiguous() {
    let sandbox = task(&[OWN_AND_RANDOM, GATE]);
    for (folder, player) in
        [("x/1", "smart"), ("x/2", "smart"), ("y/1", "smart"), ("y/2", "random")]
    {
        sandbox.write(&format!("class/{folder}/bot.sh"), ". ./play.sh");
        sandbox.write(&format!("class/{folder}/play.sh"), plays_as(player));
    }
    assert_eq!(totals(&sandbox), ["10", "0"]);
    assert_mentions(&sandbox.read("out/by-hand.txt"), "y: bot: ambiguous");
}

#[test]
fn partial_points_are_the_bots_rate_as_a_fraction_of_the_gates() {
    let plan = "--games 10 --set size=5 --set max-plies=70 --format json";
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("bot.sh", plays_as("random"))
        .run(&format!("tournament 'own=cmd:sh bot.sh' random {plan}"));
    let row = run.succeeds().json().remove(0);
    let win_rate = row["win_rate"].as_f64().unwrap();
    let score = row["score"].as_f64().unwrap();
    assert!(0.0 < win_rate && win_rate < score, "{row}");
    for (gates, share) in [
        (GATE, win_rate / 0.9),
        ("min-score = 'own=0.95'", score / 0.95),
        ("min-win-rate = 'own=0.9'\nmin-score = 'own=0.9'", win_rate / 0.9),
        ("min-elo = 'own=400'", score * 1.1),
    ] {
        let sandbox = task(&[OWN_AND_RANDOM, "partial = true\n", gates]);
        sandbox.write(
            "a.toml",
            sandbox.read("a.toml").replace("size = 5", "size = 5, max-plies = 70"),
        );
        sandbox.write("class/x/bot.sh", plays_as("random"));
        let points = (1_000.0 * share).round() / 100.0;
        assert_eq!(totals(&sandbox), [points.to_string()], "{gates}");
    }
}

#[test]
fn a_bot_whose_games_differ_on_a_second_try_is_listed() {
    let sandbox = task(&["players = ['own=cmd:sh bot.sh', 'ta=cmd:sh ta.sh']\n", GATE]);
    let changing = |name: &str| {
        let seen = sandbox.path(name).display().to_string();
        format!("[ -e {seen} ] && {}: >{seen}\n{}", plays_as("random"), plays_as("smart"))
    };
    sandbox
        .write("ta.sh", plays_as("random"))
        .write("class/steady/bot.sh", plays_as("smart"))
        .write("class/wavering/bot.sh", changing("seen"));
    let run = sandbox.run(&format!("{GRADE} --jobs 1")).succeeds();
    run.prints("1 student").prints("wavering: bot: doubtful").prints("second try");

    sandbox.write("ta.sh", changing("seen-by-ta"));
    let run = sandbox.run(&format!("{GRADE} --jobs 1")).succeeds();
    run.prints("1 thing").prints("`bot` … `ta` … differently");
}

#[test]
fn a_bot_that_hangs_plays_only_until_its_mark_is_settled() {
    for (keys, games) in
        [(GATE, 2), ("max-forfeits = 0\n", 1), (&format!("{GATE}partial = true\n"), 4)]
    {
        let sandbox = task(&[OWN_AND_RANDOM, keys, "with.own.timeout = '300ms'"]);
        let hang = format!("echo >>{}; sleep 600", sandbox.path("turns").display());
        sandbox.write("class/x/bot.sh", on_its_turn(&hang));
        assert_eq!(table(&sandbox, "class --no-sandbox --jobs 1", &["total"]), ["0"]);
        assert!((1..=games).contains(&sandbox.read("turns").len()), "{keys}");
    }
}

#[test]
fn scratch_folders_are_private_and_are_removed_after_a_signal_too() {
    let sandbox = task(&[OWN_AND_RANDOM, GATE, "with.own.startup-timeout = '1h'"]);
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let folders = || Vec::from_iter(sandbox.path("tmp").read_dir().unwrap().map(Result::unwrap));
    let start = |bot: &str| {
        let mut grade = sandbox.write("class/x/bot.sh", bot).command(GRADE);
        grade
            .env("TMPDIR", sandbox.path("tmp"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for signal in [Signal::INT, Signal::TERM] {
        let grader = start(": >started; sleep 600");
        eventually("the bot starts", || {
            folders().iter().any(|folder| folder.path().join("started").exists())
        });
        for folder in folders() {
            let others_rights = folder.metadata().unwrap().permissions().mode() & 0o77;
            assert_eq!(others_rights, 0);
        }
        send_signal(&grader, signal);
        Run::ending(grader).exits(130);
        assert!(folders().is_empty());
        assert!(!sandbox.path("out").exists());
    }
    Run::ending(start("mkdir -p a/b; : >a/b/c; chmod 0 a/b a")).succeeds();
    assert!(folders().is_empty());
}
