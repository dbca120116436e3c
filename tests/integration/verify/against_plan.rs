//! A record is held to its plan, by `verify` and by the library.

use std::io::Cursor;

use replay::games::sokoban::Sokoban;
use replay::prelude::*;
use replay::record::{self, Reader};
use replay::replay::{Order, Replay, Script};
use replay::{Lines, Registry};

use crate::support::{Sandbox, assert_mentions};
use crate::tournament::QUICK;

fn reader(text: String) -> Reader {
    Reader::new(Lines::new("text", Cursor::new(text)), &Registry::built_in()).unwrap()
}

#[test]
fn verify_resume_and_merge_refuse_the_same_departures_from_the_plan() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{QUICK} --games 6 --out long")).succeeds();
    let plan = format!("{QUICK} --games 4 --out run");
    sandbox.run(&plan).succeeds();
    let record = sandbox.read("run/games.jsonl");
    let long = sandbox.read("long/games.jsonl");
    let lines: Vec<&str> = record.split_inclusive('\n').collect();
    let with_game_1 = |line: &str| [lines[0], lines[1], line, lines[3], lines[4]].concat();
    let swapped = lines[2]
        .replace("\"white\":", "\"_\":")
        .replace("\"black\":", "\"white\":")
        .replace("\"_\":", "\"black\":");
    for (text, words) in [
        (with_game_1(lines[1]), "game 0 … game 1 … due"),
        (with_game_1(""), "game 2 … game 1 … due"),
        (with_game_1(&swapped), "plan has"),
        (with_game_1(&lines[2].replace("random", "nobody")), "`nobody`"),
        (record.clone() + long.split_inclusive('\n').nth(5).unwrap(), "after the last"),
    ] {
        sandbox.write("run/games.jsonl", &text);
        sandbox.run("verify run").exits(1).prints(words).prints(", 1 failed");
        sandbox.run(&format!("{plan} --resume")).refuses(words);
        sandbox.run("merge run --out merged").refuses(words);
        assert_mentions(reader(text).verify().unwrap_err().cause(), words);
    }
}

#[test]
fn the_games_of_a_replay_must_each_be_there_once() {
    let sandbox = Sandbox::new();
    sandbox.run("3 map02.map FREE_RACE 0 a0.txt a1.txt --record r").succeeds();
    let record = sandbox.read("r");
    let lines: Vec<&str> = record.split_inclusive('\n').collect();
    sandbox.write("r", [lines[0], lines[1], lines[1], lines[3]].concat());
    sandbox.run("verify r").exits(1).prints("r:3 … game 0 … game 1 … due");
    let cut = reader(lines[..3].concat()).verify().unwrap_err();
    assert_mentions(cut.cause(), "3 games … has 2");
}

#[test]
fn the_library_writes_records_that_verify() {
    let map = Source::new("two.map", "0\n######\n#Aa.@#\n#Bb.@#\n######\n");
    let mut state = Registry::built_in().game("sokoban").unwrap().parse(&map).unwrap();
    for seat in [1, 0, 0, 1] {
        state.play(Seat::new(seat), "L").unwrap();
        let game = reader(record::of_game(&*state, &[])).next().unwrap();
        assert_eq!(game.fault(), None);
        assert_eq!(game.state().unwrap().hash(), state.hash());
    }
    assert_eq!(state.ending().map(Ending::outcome), Some(Outcome::Won));

    let start = Sokoban::parse(&map).unwrap();
    let script = |text| Script::parse(&start, &Source::new("actions", text)).unwrap();
    let scripts = vec![script("0\nL\nK\n"), script("1\nL\nL\n")];
    let replay = Replay::new(start, scripts, Order::Seeded(1)).unwrap();
    let games = [0, 1, 2].map(|index| replay.play(index));
    assert_eq!(reader(record::of_replay(&replay, &games)).verify(), Ok(3));
}
