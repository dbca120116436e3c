//! The client's side of the two files, with its own copy of the game.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;

use replay::games::ysyl::{Move, Ysyl};
use replay::prelude::*;
use serde_json::{Value, json};

use crate::support::{Sandbox, eventually};
use crate::ysyl::outcome_code;

pub struct Client<'a> {
    sandbox: &'a Sandbox,
    pub process: Child,
    pub game: Ysyl,
    pub moves: Vec<Move>,
    /// The id of every reply seen.
    seen_ids: HashSet<Value>,
    reply_id: Value,
    /// The id of the last message made.
    pub sent: u32,
}

impl<'a> Client<'a> {
    /// Starts an AI that answers at once.
    pub fn start(sandbox: &'a Sandbox, options: &str) -> Self {
        Self::start_with_own_delay(sandbox, &format!("--delay=0 {options}"))
    }

    /// Starts the AI on `in.json` and `out.json`, and waits until it listens.
    pub fn start_with_own_delay(sandbox: &'a Sandbox, options: &str) -> Self {
        let reply_id = read_output(sandbox)["id"].clone();
        let mut process = sandbox.spawn(&format!("ysyl-ai {options} in.json out.json"));
        let mut notices = BufReader::new(process.stderr.as_mut().unwrap()).lines();
        assert!(notices.any(|line| line.unwrap().starts_with("waiting")));
        Self {
            sandbox,
            process,
            game: Ysyl::default(),
            moves: Vec::new(),
            seen_ids: HashSet::new(),
            reply_id,
            sent: 0,
        }
    }

    /// `object` with a new id.
    pub fn message(&mut self, mut object: Value) -> String {
        self.sent += 1;
        object["id"] = json!(self.sent.to_string());
        object.to_string()
    }

    /// Plays a valid move in the client's copy, and gives the message for it.
    pub fn make(&mut self, action: Move) -> String {
        let message = self.message(self.game.move_to_json(action));
        self.moves.push(self.game.play(self.game.to_move(), action).unwrap());
        message
    }

    pub fn exchange(&mut self, message: &str) -> Value {
        self.sandbox.write("in.json", message);
        self.receive()
    }

    /// Waits for a reply with a fresh id, and plays its move in the client's copy.
    pub fn receive(&mut self) -> Value {
        let mut reply = Value::Null;
        eventually("a reply", || {
            reply = read_output(self.sandbox);
            !reply.is_null() && reply["id"] != self.reply_id
        });
        self.reply_id = reply.as_object_mut().unwrap().remove("id").unwrap();
        let groups: Vec<usize> = self.reply_id.as_str().unwrap().split('-').map(str::len).collect();
        assert_eq!(groups, [8, 4, 4, 4, 12]);
        assert!(self.seen_ids.insert(self.reply_id.clone()), "an id came twice");
        if let Some(object) = reply.get("move") {
            let action = self.game.move_from_json(object).unwrap();
            assert_eq!(*object, self.game.move_to_json(action));
            self.moves.push(self.game.play(self.game.to_move(), action).unwrap());
        }
        reply
    }

    /// Sends a valid move, and checks the answer against the client's copy.
    pub fn play(&mut self, action: Move) {
        let message = self.make(action);
        self.sandbox.write("in.json", message);
        self.expect_answer();
    }

    /// Waits for the answer to a valid move, and checks it against the client's copy.
    pub fn expect_answer(&mut self) {
        let goes_on = self.game.ending().is_none();
        let reply = self.receive();
        assert_eq!(reply.get("move").is_some(), goes_on, "{reply}");
        assert_eq!(reply["outcome"], outcome_code(&self.game), "{reply}");
    }
}

/// Null until the file holds a whole reply.
pub fn read_output(sandbox: &Sandbox) -> Value {
    // A read that overlaps the write may mix two replies, but then the next read differs.
    let read = || fs::read(sandbox.path("out.json")).unwrap_or_default();
    let bytes = read();
    if bytes != read() {
        return Value::Null;
    }
    serde_json::from_slice(&bytes).unwrap_or_default()
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
