//! Outside bots through the public library.

use std::io::Cursor;
use std::sync::{Barrier, Once};
use std::thread;

use replay::record::Reader;
use replay::tournament::{Observer, Progress, TournamentSpec, Verdict};
use replay::{CancelToken, Lines, Registry};

use crate::support::{REPLAY, Sandbox};

fn against_bot() -> TournamentSpec {
    TournamentSpec::new([format!("bot=cmd:'{REPLAY}' bot jeson-mor smart"), "random".into()])
        .set("size", [5])
}

#[derive(Clone, Copy, PartialEq)]
enum AtMeeting {
    Cancel,
    GoOn,
}

/// Meets another run at `barrier` once both have a game, and again after it may have cancelled.
struct Meeting<'a> {
    barrier: &'a Barrier,
    has_met: Once,
    at_meeting: AtMeeting,
    token: CancelToken,
}

impl Observer for Meeting<'_> {
    fn cancel_token(&self) -> CancelToken {
        self.token.clone()
    }

    fn progress(&self, progress: &Progress) {
        if progress.games > 0 {
            self.has_met.call_once(|| {
                self.barrier.wait();
                if self.at_meeting == AtMeeting::Cancel {
                    self.token.cancel();
                }
                self.barrier.wait();
            });
        }
    }
}

#[test]
fn cancelling_one_of_two_tournaments_leaves_the_other_and_later_ones_their_bots() {
    let game = Registry::built_in().game("jeson-mor").unwrap();
    let barrier = Barrier::new(2);
    let run = |games, at_meeting| {
        let meeting = Meeting {
            barrier: &barrier,
            has_met: Once::new(),
            at_meeting,
            token: CancelToken::new(),
        };
        against_bot().games(games).max_forfeits(0).run_with(&game, &meeting).unwrap()
    };
    let (cancelled, whole) = thread::scope(|scope| {
        let cancelled = scope.spawn(|| run(1_000_000, AtMeeting::Cancel));
        let whole = run(80, AtMeeting::GoOn);
        (cancelled.join().unwrap(), whole)
    });
    assert!(cancelled.is_interrupted());
    assert!(!whole.is_interrupted());
    assert_eq!(whole.verdict(), Verdict::Passed);
    assert_eq!(whole.rows()[0].games(), 80);
    assert_eq!(against_bot().games(80).run(&game).unwrap().csv(), whole.csv());
}

#[test]
fn the_library_prints_writes_and_merges_what_the_commands_do() {
    let sandbox = Sandbox::new();
    let registry = Registry::built_in();
    let game = registry.game("jeson-mor").unwrap();
    let spec = against_bot().games(8).min_win_rate("bot", 0.5);
    let shards = [0, 1].map(|index| {
        let folder = sandbox.path(&format!("s{index}"));
        spec.clone().shard(index, 2).out(&folder).run(&game).unwrap();
        folder
    });
    let merging = TournamentSpec::default().out(sandbox.path("library"));
    let results = merging.merge(&registry, &shards, &()).unwrap();
    let command = |flags| sandbox.run(&format!("merge s0 s1 --out cli --force {flags}")).stdout;
    assert_eq!(results.to_string(), command("--junit j.xml"));
    assert_eq!(results.junit(), sandbox.read("j.xml"));
    assert_eq!(results.csv(), command("--format csv"));
    assert_eq!(results.json(), command("--format json"));
    assert_eq!(Reader::open(sandbox.path("library"), &registry).unwrap().verify(), Ok(8));

    let played = spec.play_match(&game, 5).unwrap();
    let line = played.record.lines().nth(1);
    assert_eq!(line, sandbox.read("library/games.jsonl").lines().nth(6));
    let lines = Lines::new("one", Cursor::new(played.record));
    assert_eq!(Reader::new(lines, &registry).unwrap().verify(), Ok(1));
}
