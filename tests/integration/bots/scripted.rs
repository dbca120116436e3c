//! A bot that misbehaves to order, over either protocol. It is this test binary, which runs the
//! one test below with `script=...` among its arguments.
//!
//! A script is `KEY:VALUE` pairs with commas between. `act` is what the bot does wrong, `on` the
//! request that sets it off (`go` by default, which also stands for a turn), and `after` how many
//! of those it answers well first. With `once`, only the run's first process does it. `score` and
//! `nodes` are what it reports, `wants` has what it asks for with `+` between, and `child` makes it
//! start a process that never ends.
//!
//! It plays the first legal move, but the last at the ply `differ`. The `style` `chance` draws its
//! moves, `table` lets the number of its games choose them, and `double` sends each twice.

use std::fs::{File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, Write, stdin};
use std::path::Path;
use std::process::exit;
use std::{env, mem, thread};

use replay::games::chess::Chess;
use replay::prelude::*;
use rustix::event::{PollFd, PollFlags, poll};
use serde_json::{Value, json};

use crate::support::{Sandbox, eventually, fresh_command};

pub const PROTOCOLS: [&str; 2] = ["uci", "cmd"];
/// Every request that a scripted bot has read, with `started` before those of each process.
pub const HEARD: &str = "heard.log";
/// A file that each scripted process keeps locked for as long as it lives.
const ALIVE: &str = "alive.lock";

/// The argument for a player called `bad`. `protocol` is `uci` or `cmd`.
pub fn bot(protocol: &str, script: &str) -> String {
    let player = format!("bad={protocol}:{}", shell_words::join(words(script)));
    shell_words::quote(&player).into_owned()
}

fn words(script: &str) -> [String; 5] {
    let program = env::current_exe().unwrap().display().to_string();
    let test = "bots::scripted::the_scripted_bot_plays_a_legal_move";
    [program, "--exact".into(), test.into(), "--nocapture".into(), format!("script={script}")]
}

#[track_caller]
pub fn assert_all_ended(sandbox: &Sandbox) {
    let lock = File::open(sandbox.path(ALIVE)).unwrap();
    eventually("the end of every bot", || lock.try_lock().is_ok());
}

#[test]
fn the_scripted_bot_plays_a_legal_move() {
    for word in env::args() {
        if let Some(script) = word.strip_prefix("script=") {
            ScriptedBot::new(Script(script)).run();
        }
    }
    let sandbox = Sandbox::new();
    let [program, arguments @ ..] = words("");
    let mut command = assert_cmd::Command::from_std(fresh_command(program));
    command.args(arguments).current_dir(sandbox.path(""));
    let output = command.write_stdin("position fen 7k/8/8/8/8/8/r7/6rK w - - 0 1\ngo\n").unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("\nbestmove h1g1\r\n"));
}

struct Script<'a>(&'a str);

impl<'a> Script<'a> {
    fn get(&self, wanted: &str) -> Option<&'a str> {
        let Self(pairs) = self;
        pairs.split(',').find_map(|pair| {
            let (key, value) = pair.split_once(':').unwrap_or((pair, ""));
            (key == wanted).then_some(value)
        })
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn number(&self, key: &str) -> Option<i64> {
        self.get(key).map(|text| text.parse().unwrap())
    }
}

struct ScriptedBot<'a> {
    script: Script<'a>,
    /// What this process is to do wrong, if anything.
    act: Option<&'a str>,
    /// How many more of the requests that would set it off are answered well.
    grace: i64,
    games: usize,
    /// The latest `position` of UCI.
    position: String,
}

impl<'a> ScriptedBot<'a> {
    fn new(script: Script<'a>) -> Self {
        let is_spared = script.has("once") && File::create_new("once").is_err();
        Self {
            act: if is_spared { None } else { script.get("act") },
            grace: script.number("after").unwrap_or(0),
            games: 0,
            position: String::new(),
            script,
        }
    }

    fn run(mut self) -> ! {
        let append = |name| OpenOptions::new().create(true).append(true).open(name).unwrap();
        let alive = append(ALIVE);
        alive.lock_shared().unwrap();
        if self.script.has("child") {
            start_endless_child(&alive);
        }
        // The test harness has left a line open.
        println!();
        let mut heard = append(HEARD);
        let requests = stdin().lock().lines().map(Result::unwrap);
        for line in ["started".to_owned()].into_iter().chain(requests) {
            heard.write_all(format!("{line}\n").as_bytes()).unwrap();
            self.obey(&line);
        }
        if self.script.get("on") == Some("end") {
            misbehave("hang");
        }
        exit(0)
    }

    fn obey(&mut self, line: &str) {
        let request: Value = serde_json::from_str(line).unwrap_or_default();
        let first_word = line.split(' ').next().unwrap();
        let kind = match request["type"].as_str().unwrap_or(first_word) {
            "started" => "start",
            "turn" => "go",
            "ucinewgame" => "new-game",
            kind => kind,
        };
        let forced = self.misbehave_if_due(kind);
        if kind == "new-game" {
            self.games += 1;
        }
        match kind {
            "go" if request.is_object() => self.answer_turn(&request, forced),
            _ if request.is_object() => {
                let wants = self.script.get("wants").map(|names| Vec::from_iter(names.split('+')));
                println!("{}", json!({"ready": true, "wants": wants}));
            }
            "uci" => println!("option name Hash type spin default 1\r\nuciok\r"),
            "isready" => println!("readyok\r"),
            "position" => self.position = line.into(),
            "go" => self.answer_go(forced),
            _ => {}
        }
    }

    /// Gives the move that the script forces on this request, if it forces one.
    fn misbehave_if_due(&mut self, kind: &str) -> Option<&'a str> {
        if kind != self.script.get("on").unwrap_or("go") {
            return None;
        }
        if self.grace > 0 {
            self.grace -= 1;
            return None;
        }
        misbehave(self.act?)
    }

    fn answer_turn(&self, turn: &Value, forced: Option<&str>) {
        let legal: Vec<String> = serde_json::from_value(turn["legal"].clone()).unwrap();
        let plies = turn["moves"].as_array().map_or(0, Vec::len);
        let chosen = forced.unwrap_or(self.pick(&legal, plies));
        let answer = json!({
            "move": if chosen == "0000" { None } else { Some(chosen) },
            "score": self.script.number("score"),
            "nodes": self.script.number("nodes"),
            "depth": 1,
            "comment": "=so} [good",
        });
        self.send(&format!("{answer}\n"));
    }

    fn answer_go(&self, forced: Option<&str>) {
        if let Some(nodes) = self.script.number("nodes") {
            println!("info nodes {nodes}");
        }
        if let Some(score) = self.script.number("score") {
            println!("info depth 1 score cp {score}");
        }
        let (start, moves) = self.position.split_once(" moves ").unwrap_or((&self.position, ""));
        let legal = legal_moves(start, moves);
        let chosen = forced.unwrap_or(self.pick(&legal, moves.split_whitespace().count()));
        self.send(&format!("bestmove {chosen}\r\n"));
    }

    /// The move that follows so many `plies`.
    fn pick<'m>(&self, legal: &'m [String], plies: usize) -> &'m str {
        if self.script.number("differ") == Some(plies as i64 + 1) {
            return legal.last().unwrap();
        }
        let place = match self.script.get("style") {
            Some("chance") => RandomState::new().hash_one(()) as usize,
            Some("table") => self.games - 1,
            _ => 0,
        };
        &legal[place % legal.len()]
    }

    fn send(&self, answer: &str) {
        let times = if self.script.get("style") == Some("double") { 2 } else { 1 };
        print!("{}", answer.repeat(times));
    }
}

/// The child shares the lock on `alive` from its first instant, and holds the bot's output open.
fn start_endless_child(alive: &File) {
    let [program, arguments @ ..] = words("act:hang,on:start");
    let child = fresh_command(program).args(arguments).stdin(alive.try_clone().unwrap()).spawn();
    mem::forget(child.unwrap());
}

/// Does `act`, and gives the move to answer with if it is one.
fn misbehave(act: &str) -> Option<&str> {
    eprintln!("about to {act}\x1b[2J");
    match act {
        "crash" => exit(7),
        "hang" => loop {
            thread::park();
        },
        "deafen" => {
            println!("{}", json!({"ready": true}));
            return misbehave("hang");
        }
        "flood" => loop {
            print!("{}", "info string and so on\n".repeat(1_000));
        },
        "ramble" => loop {
            print!("{}", "x".repeat(50_000));
        },
        "mutter" => loop {
            eprint!("{}", "about to mutter\n".repeat(1_000));
        },
        "chatter" => eprint!("{}", "thinking\n".repeat(30_000)),
        "babble" => println!("{{oops"),
        "wait" => eventually("the file `go`", || Path::new("go").exists()),
        "linger" => {
            // The answer comes once the runner has written again, for whatever it asks next.
            let input = stdin();
            poll(&mut [PollFd::new(&input, PollFlags::IN)], None).unwrap();
        }
        _ => return Some(act),
    }
    None
}

/// The moves that can follow the two parts of a `position` command.
fn legal_moves(start: &str, moves: &str) -> Vec<String> {
    let mut game = match start.strip_prefix("position fen ") {
        Some(fen) => Chess::parse(&Source::new("start.fen", fen)).unwrap(),
        None => Chess::standard(&Settings::new()).unwrap(),
    };
    for text in moves.split_whitespace() {
        game.play(game.to_move(), game.parse_action(text).unwrap()).unwrap();
    }
    let mut legal = Vec::new();
    game.legal_moves(game.to_move(), &mut legal);
    legal.into_iter().map(Chess::action_text).collect()
}
