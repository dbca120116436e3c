//! The server against a client in simulated time, which passes only while the server waits.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::*;
use crate::cli::ysyl_ai::config::Difficulty;
use crate::game::{Notation, Seat};
use crate::games::ysyl::Ysyl;

const TICK: Duration = Duration::from_millis(1);

/// Writes each of its texts at its millisecond, and notes every answer with its millisecond.
struct SimulatedClient<'a> {
    folder: TempDir,
    writes: &'a [(u32, &'a str)],
    began: Instant,
    millis: u32,
    stop_at: u32,
    stop: CancelToken,
    answers: Vec<(u32, Value)>,
}

impl Waiter for SimulatedClient<'_> {
    fn now(&self) -> Instant {
        self.began + TICK * self.millis
    }

    fn wait(&mut self, at_most: Duration) {
        assert!(at_most >= TICK);
        if let Ok(text) = fs::read(self.folder.path().join("out")) {
            let answer = serde_json::from_slice(&text).unwrap();
            if self.answers.last().is_none_or(|(_, last)| *last != answer) {
                self.answers.push((self.millis, answer));
            }
        }
        self.millis += 1;
        if let Some((_, text)) = self.writes.iter().find(|(at, _)| *at == self.millis) {
            fs::write(self.folder.path().join("in"), text).unwrap();
        }
        if self.millis == self.stop_at {
            self.stop.cancel();
        }
    }
}

/// The millisecond and the outcome of each answer that is written before `stop_at`.
fn answers(delay_millis: u32, writes: &[(u32, &str)], stop_at: u32) -> Vec<(u32, u64)> {
    let folder = TempDir::new().unwrap();
    let stop = CancelToken::new();
    let server = AiServer {
        input: InputFile::open(&folder.path().join("in")).unwrap(),
        output: ReplyFile::open(&folder.path().join("out")).unwrap(),
        game: AiGame::new(Seat::BLACK, "place", 0).unwrap(),
        difficulty: DifficultySource::new(None, Difficulty::Easy),
        delay: TICK * delay_millis,
    };
    let mut client = SimulatedClient {
        folder,
        writes,
        began: Instant::now(),
        millis: 0,
        stop_at,
        stop: stop.clone(),
        answers: Vec::new(),
    };
    server.run(&mut client, &stop).unwrap();
    client.answers.iter().map(|(at, answer)| (*at, answer["outcome"].as_u64().unwrap())).collect()
}

fn opening(id: &str) -> String {
    let game = Ysyl::default();
    let mut object = game.move_to_json(game.parse_action("F a1").unwrap());
    object["id"] = id.into();
    object.to_string()
}

#[test]
fn a_client_that_starts_to_wait_after_its_write_hears_only_a_delayed_answer() {
    let writes_at = 1;
    let waits_from = 40;
    let hears = |delay| {
        let answers = answers(delay, &[(writes_at, &opening("a"))], 200);
        assert_eq!(answers, [(writes_at + delay, 1)]);
        answers[0].0 >= waits_from
    };
    assert!(!hears(0));
    assert!(hears(100));
}

#[test]
fn a_refusal_is_delayed_too_and_so_is_a_move_that_comes_meanwhile() {
    assert_eq!(answers(10, &[(1, "{}"), (5, &opening("a"))], 50), [(11, 0), (21, 1)]);
}

#[test]
fn half_an_object_and_a_repeated_id_get_no_answer() {
    let whole = opening("a");
    let writes = [(1, &whole[..whole.len() - 1]), (10, &whole), (20, "{id: 'a'}")];
    assert_eq!(answers(0, &writes, 30), [(10, 1)]);
}

#[test]
fn a_signal_does_not_wait_for_the_delay() {
    assert_eq!(answers(60_000, &[(1, &opening("a"))], 5), []);
}
