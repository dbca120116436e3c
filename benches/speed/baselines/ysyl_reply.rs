//! A client of `replay ysyl-ai` that times level 3 replies, from just before it writes the input
//! file until it reads the answer in the output file.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use replay::games::ysyl::Ysyl;
use replay::prelude::*;
use serde_json::Value;

use crate::harness::Fallible;

/// The client's players: short sharp games, games with tall stacks, and long even ones.
const OPPONENTS: [&str; 3] = ["medium", "random", "hard"];
const SEEDS: u64 = 4;
const POLL: Duration = Duration::from_micros(50);
const TIMEOUT: Duration = Duration::from_secs(30);

/// The latency of every reply in two dozen games, half of them with `--moves=all`.
pub fn latencies(binary: &Path, scratch: &Path) -> Fallible<Vec<Duration>> {
    let binary = binary.canonicalize()?;
    let mut latencies = Vec::new();
    for kind in Ysyl::players().iter().filter(|kind| OPPONENTS.contains(&kind.name())) {
        let mut opponent = kind.build(&PlayerOptions::default())?;
        for seed in 0..SEEDS {
            for moves in ["place", "all"] {
                let mut ai = Ai::start(&binary, scratch, seed, moves)?;
                latencies.extend(ai.play_against(&mut *opponent, seed)?);
            }
        }
    }
    Ok(latencies)
}

struct Ai<'a> {
    process: Child,
    folder: &'a Path,
    reply_id: Value,
}

impl<'a> Ai<'a> {
    fn start(binary: &Path, folder: &'a Path, seed: u64, moves: &str) -> Fallible<Self> {
        fs::write(folder.join("in.json"), "")?;
        fs::write(folder.join("out.json"), "")?;
        let process = Command::new(binary)
            .args(["ysyl-ai", "--diff=3", "--seed", &seed.to_string(), "--moves", moves])
            .args(["--delay=0", "in.json", "out.json"])
            .current_dir(folder)
            .stderr(Stdio::piped())
            .spawn()?;
        let mut ai = Self { process, folder, reply_id: Value::Null };
        let mut notice = String::new();
        BufReader::new(ai.process.stderr.as_mut().ok_or("no stderr")?).read_line(&mut notice)?;
        if notice.starts_with("waiting") { Ok(ai) } else { Err(notice.into()) }
    }

    fn play_against(&mut self, white: &mut dyn Player<Ysyl>, seed: u64) -> Fallible<Vec<Duration>> {
        let start = Ysyl::default();
        let mut game = start.clone();
        let mut moves = Vec::new();
        let mut latencies = Vec::new();
        while game.ending().is_none()
            && let Decision::Play(chosen) = white.choose(&Turn::new(&game, &start, &moves, seed))
        {
            let mut message = game.move_to_json(chosen);
            message["id"] = moves.len().to_string().into();
            moves.push(game.play(Seat::WHITE, chosen)?);
            let (reply, latency) = self.exchange(&message.to_string())?;
            if game.ending().is_none() {
                moves.push(game.play(Seat::BLACK, game.move_from_json(&reply["move"])?)?);
                latencies.push(latency);
            }
        }
        Ok(latencies)
    }

    fn exchange(&mut self, message: &str) -> Fallible<(Value, Duration)> {
        let started = Instant::now();
        fs::write(self.folder.join("in.json"), message)?;
        while started.elapsed() < TIMEOUT {
            let text = fs::read(self.folder.join("out.json"))?;
            // A read that overlaps the write may mix two replies, but then the next read differs.
            if let Ok(reply) = serde_json::from_slice::<Value>(&text)
                && reply["id"] != self.reply_id
                && text == fs::read(self.folder.join("out.json"))?
            {
                self.reply_id = reply["id"].clone();
                return Ok((reply, started.elapsed()));
            }
            sleep(POLL);
        }
        Err("ysyl-ai did not reply".into())
    }
}

impl Drop for Ai<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
