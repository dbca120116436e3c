//! The other commands that take a game which is another program.

use replay::Registry;
use replay::record::Reader;
use replay::tournament::TournamentSpec;

use super::{FREE, HIDDEN, TOGETHER, TURNS, bot, sandbox};
use crate::support::{assert_lacks, repository};
use crate::tournament::csv;

#[test]
fn check_bot_plays_at_any_table_and_against_stored_games() {
    let sandbox = sandbox();
    let mine = bot("mine", "2");
    sandbox
        .run(&format!("check-bot {HIDDEN} {mine} --seats 3"))
        .succeeds()
        .prints("12 moves in 6 games");
    sandbox.run(&format!("check-bot {TURNS} {}", bot("mine", "7"))).exits(1).prints("`7`");
    sandbox.run(&format!("tournament {TOGETHER} random {mine} --games 4 --out run")).succeeds();
    sandbox.run(&format!("check-bot {TOGETHER} {mine} --against run")).succeeds().prints("8 moves");
    sandbox.run(&format!("check-bot {TOGETHER} {} --against run", bot("mine", "3"))).exits(1);
    sandbox.run(&format!("check-bot {TOGETHER} random --against run")).succeeds();
}

#[test]
fn a_person_plays_at_the_console_and_may_correct_a_move() {
    let sandbox = sandbox();
    let play = format!("play {TURNS} --seed 1 --record game.jsonl");
    let run = sandbox.run_with_input(&play, "9\nmoves\n3\n2\n").succeeds();
    run.prints("Illegal move … 1, 2 or 3")
        .prints("Seat 1 plays")
        .prints("Game over: … =last, round");
    sandbox.run(&format!("verify game.jsonl --game {TURNS}")).succeeds().prints("4 actions");

    let free = format!("play {FREE} --black {}", bot("bot", "1"));
    let run = sandbox.run_with_input(&free, "many\n3\nquit\n").succeeds();
    run.prints("Illegal move: that is no pick").prints("Game over: Unfinished");

    let hidden = sandbox.run_with_input(&format!("play {HIDDEN} --seats 3"), "1\n1\n").succeeds();
    assert_lacks(&hidden.stdout, "plays");
}

#[test]
fn a_scenario_finds_its_referee_beside_itself() {
    let sandbox = sandbox();
    sandbox
        .write("ci/rules.sh", sandbox.read("sums.sh"))
        .write("ci/mine.sh", sandbox.read("pick.sh"));
    sandbox.write(
        "ci/gate.toml",
        "game = 'rules:sh rules.sh together'\nplayers = ['mine=cmd:sh mine.sh 3', 'random', 'random']\n\
         seats = 3\ngames = 30\nset = ['rounds=20']\n[expect]\nmin-elo = ['mine=0']",
    );
    sandbox.run("run ci/gate.toml").succeeds();
}

#[test]
fn a_class_is_graded_under_the_teachers_referee() {
    let sandbox = sandbox();
    let pick = sandbox.read("pick.sh");
    for (student, choice) in [("strong", "3"), ("weak", "1"), ("broken", "crash")] {
        sandbox.write(&format!("class/{student}/bot.sh"), format!("set -- {choice}\n{pick}"));
    }
    // A student's file must not replace the referee.
    sandbox.write("class/weak/sums.sh", "exit 1");
    let assignment = |game: &str| {
        format!(
            "[[task]]\nname = 'bot'\npoints = 10\ngame = '{game}'\ngames = 20\nset = ['rounds=20']\n\
             players = ['mine=cmd:sh bot.sh', 'random']\nmin-win-rate = ['mine=0.8']"
        )
    };
    sandbox.write("hw.toml", assignment("rules:sh sums.sh turns"));
    let graded = sandbox.run("grade hw.toml class --no-sandbox --format csv").succeeds();
    let totals = Vec::from_iter(csv(&graded.stdout).iter().map(|row| row["total"].clone()));
    assert_eq!(totals, ["0", "10", "0"]);

    sandbox.write("hw.toml", assignment("rules:sh sums.sh turns crash"));
    sandbox.run("grade hw.toml class --no-sandbox --out marks").exits(3).warns("the referee");
    assert!(!sandbox.path("marks/grades.csv").exists());
}

#[test]
fn a_program_plays_and_reads_a_tournament_of_three_seats() {
    let sandbox = sandbox();
    let word = format!("rules:sh '{}' turns", repository("tests/data/referees/sums.sh").display());
    let registry = Registry::built_in();
    assert!(registry.game(&word).is_err());
    let game = registry.open(&word).unwrap();
    let spec = TournamentSpec::new(["random"; 3]).seats(3).games(6).out(sandbox.path("run"));
    let results = spec.run(&game).unwrap();
    assert_eq!(results.ranking()[0].places.iter().sum::<u64>(), 6);
    let stored = Reader::open_as(sandbox.path("run"), &*game).unwrap().nth(4).unwrap();
    assert_eq!(stored.ranks(), spec.play_match(&game, 4).unwrap().ranks.as_deref());
}
