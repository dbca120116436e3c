//! Tasks of races and of frames.

use replay::games::sokoban::Sokoban;
use replay::prelude::*;
use serde_json::Value;

use super::{RIGHT, one_task, table, with_samples};
use crate::support::{Sandbox, assert_mentions, random_sokoban_actions};

const RACE: &str =
    "[[task]]\nname = 't'\npoints = 100\npartial = true\nactions = ['a.txt', 'b.txt']\n";
const FRAMES: &str =
    "[[task]]\nname = 't'\npoints = 1\ncommand = 'check-frames'\nframes = 'out.txt'\n";

fn total(sandbox: &Sandbox) -> f64 {
    table(sandbox, "class", &["total"])[0].parse().unwrap()
}

#[test]
fn a_free_race_gets_the_mark_of_its_exploration_at_any_seed() {
    let sandbox = with_samples();
    let racy = "scenarios/homework/submissions/racy/Homework 1";
    sandbox
        .write("class/x/a.txt", sandbox.read(&format!("{racy}/a.txt")))
        .write("class/x/b.txt", sandbox.read(&format!("{racy}/b.txt.txt")));
    let total_with = |keys: &str| {
        let map = "map = 'scenarios/homework/crossing.map'\nexpect = 'won'";
        total(sandbox.write("a.toml", format!("{RACE}{map}\n{keys}")))
    };
    let explored = total_with("command = 'explore'");
    assert!(explored > 0.0 && explored < 100.0);
    for keys in ["", "seed = 1", "seed = 2\nrepeat = 3"] {
        assert_eq!(total_with(&format!("mode = 'FREE_RACE'\n{keys}")), explored);
    }
    assert_eq!(total_with("mode = 'FREE_RACE'\nmax-states = 3"), 0.0);
    sandbox.run("grade a.toml class").succeeds().prints("x: t: undecided");
}

#[test]
fn a_limit_on_rejections_is_judged_over_every_schedule() {
    const GAMES: usize = 4_000;
    let sandbox = Sandbox::new();
    let keys = "map = 'm.map'\nmode = 'FREE_RACE'\nexpect = { max-rejected = 3 }";
    sandbox
        .write("m.map", "1\n######\n#A.a@#\n#B.b@#\n######\n")
        .write("a.toml", [RACE, keys].concat());
    let mut partial_marks = 0;
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        sandbox
            .write("class/x/a.txt", random_sokoban_actions(0, 5, rng))
            .write("class/x/b.txt", random_sokoban_actions(1, 5, rng));
        let sample =
            format!("{GAMES} m.map FREE_RACE 0 class/x/a.txt class/x/b.txt --seed 1 --format json");
        let meets = |game: &&Value| game["rejected"].as_u64().unwrap() <= 3;
        let met = sandbox.run(&sample).succeeds().json().iter().filter(meets).count();
        let total = total(&sandbox);
        assert!((total - 100.0 * met as f64 / GAMES as f64).abs() < 3.0, "{seed}: {total}, {met}");
        partial_marks += usize::from(total > 0.0 && total < 100.0);
    }
    assert!(partial_marks >= 3, "{partial_marks}");
}

#[test]
fn a_random_seed_is_refused() {
    let tournament = "[[task]]\nname = 'u'\npoints = 1\nplayers = ['cmd:sh b.sh', 'random']\n";
    for task in ["mode = 'FREE_RACE'\n", tournament] {
        let sandbox = one_task(&format!("{task}seed = 'random'"));
        sandbox.write("class/x/a.txt", RIGHT).run("grade a.toml class").refuses("luck");
    }
}

#[test]
fn the_key_files_says_which_action_files_are_the_students() {
    let sandbox = one_task("");
    let task = format!("{RACE}map = 'm.map'\nexpect = 'won'\n");
    sandbox.write("a.txt", RIGHT).write("class/x/a.txt", "0\n").write("class/x/b.txt", "0\n");
    assert_eq!(total(sandbox.write("a.toml", &task)), 0.0);
    assert_eq!(total(sandbox.write("a.toml", format!("{task}files = ['b.txt']"))), 100.0);
    sandbox.write("a.toml", format!("{task}files = ['b.txt', 'c.txt']"));
    sandbox.run("grade a.toml class").refuses("`c.txt`");
}

#[test]
fn frames_are_checked_against_the_graders_actions() {
    let sandbox = one_task("");
    sandbox
        .write("a.toml", format!("{FRAMES}map = 'm.map'\nactions = ['a.txt']"))
        .write("a.txt", RIGHT);
    let frames = sandbox.run("1 m.map ROUND_ROBIN 1 a.txt").succeeds().stdout;
    sandbox
        .write("class/right/out.txt", &frames)
        .write("class/wrong/out.txt", frames.replace("#.Aa#", "#A.a#"))
        .write("class/wrong/a.txt", "0\n");
    assert_eq!(table(&sandbox, "class --out out", &["total", "problems"]), ["1 ", "0 "]);
    assert_mentions(&sandbox.read("out/feedback/wrong.html"), "nearest possible");
}

#[test]
fn a_still_frame_answers_nothing() {
    let sandbox = one_task("");
    sandbox
        .write("a.toml", format!("{FRAMES}map = 'm.map'\nactions = ['a.txt']"))
        .write("class/x/a.txt", "0\nK\nE\n")
        .write("class/x/out.txt", "#####\n#Aa@#\n#####\n");
    assert_eq!(total(&sandbox), 0.0);
    sandbox.write("a.txt", "0\nK\nE\n").run("grade a.toml class").refuses("never change");
}

/// The output of several games of the course's program, which does not say whose a frame is.
fn mixed_frames(sandbox: &Sandbox, race: &str, games: usize, rng: &mut Rng) -> Vec<String> {
    let mut lanes: Vec<Vec<String>> = Vec::new();
    for _ in 0..games {
        let seed = rng.below(1_000);
        let game = sandbox.run(&format!("1 {race} --seed {seed} --format json")).json().remove(0);
        let schedule = game["schedule"].as_str().unwrap();
        lanes.push(frames_of(sandbox, schedule, rng));
    }
    let mut frames = Vec::new();
    while !lanes.is_empty() {
        let lane = rng.below(lanes.len());
        frames.push(lanes[lane].remove(0));
        lanes.retain(|lane| !lane.is_empty());
    }
    frames
}

/// Some of the boards of the game of `a.txt` and `b.txt` that follows `schedule`.
fn frames_of(sandbox: &Sandbox, schedule: &str, rng: &mut Rng) -> Vec<String> {
    let mut game = Sokoban::parse(&Source::read(sandbox.path("m.map")).unwrap()).unwrap();
    let texts = ["a.txt", "b.txt"].map(|name| sandbox.read(name));
    let mut files = texts.each_ref().map(|text| text.lines().skip(1));
    let frame = |game: &Sokoban| format!("Undo Quota: 0\n{}\n", game.board().join("\n"));
    let mut frames = vec![frame(&game)];
    for file in schedule.bytes().map(|letter| usize::from(letter - b'A')) {
        if let Some(action) = files[file].next() {
            let _rejected = game.play(game.seats()[file], game.parse_action(action).unwrap());
        }
        frames.extend(vec![frame(&game); rng.below(3)]);
    }
    frames.push(frame(&game) + "Game exits.\n");
    frames
}

#[test]
fn the_mixed_frames_of_several_games_are_possible_unless_one_is_damaged() {
    let sandbox = Sandbox::new();
    sandbox
        .write("m.map", "0\n#######\n#A.a.@#\n#.....#\n#B.b.@#\n#######\n")
        .write("a.txt", "0\nJ\nL\nK\nL\nJ\nH\n")
        .write("b.txt", "1\nK\nL\nL\nJ\nH\nK\n")
        .write(
            "a.toml",
            format!("{FRAMES}map = 'm.map'\nmode = 'FREE_RACE'\nactions = ['a.txt', 'b.txt']"),
        );
    for (seed, games) in (0..).zip([2, 3, 3, 5, 10, 30]) {
        let race = "m.map FREE_RACE 0 a.txt b.txt";
        let frames = mixed_frames(&sandbox, race, games, &mut Rng::new(seed));
        let text = frames.concat();
        sandbox
            .write("class/1 right/out.txt", &text)
            .write("class/2 torn/out.txt", frames[0].clone() + &frames[0].replace('B', ".") + &text)
            .write("class/3 backwards/out.txt", String::from_iter(frames.iter().rev().cloned()))
            .write("class/4 short/out.txt", text.clone() + &"Game exits.\n".repeat(frames.len()));
        let rows = table(&sandbox, "class", &["total", "problems"]);
        assert_eq!(rows, ["1 ", "0 ", "0 ", "0 "], "{games} games");
    }
}

#[test]
fn each_of_several_games_must_be_drawn_to_its_end() {
    let sandbox = one_task("");
    let [start, middle, end] =
        ["#A.a@#", "#.Aa@#", "#..Aa#"].map(|row| format!("######\n{row}\n######\n"));
    let exits = "Game exits.\n";
    sandbox.write("m.map", format!("0\n{start}")).write("a.txt", "0\nL\nL\n");
    let check = "check-frames out.txt m.map ROUND_ROBIN a.txt";
    sandbox.write("out.txt", [&start, &start, &end, exits, &middle, &end, exits].concat());
    sandbox.run(check).succeeds().prints("of 2 games");
    sandbox.write("out.txt", [&start, &start, &end, exits, &end, exits, &middle].concat());
    sandbox.run(check).exits(1).prints("never drawn");
    sandbox.write("out.txt", [&start, &start, &middle, exits, &end, exits].concat());
    sandbox.run(check).exits(1).prints("never drawn");
}
