//! The rows for games that are other programs.

use crate::baselines::relay;
use crate::harness::{Bench, Fallible, Measurement, Pair, REPLAY, Table, compare};
use crate::scaling::tenfold;

const REFEREE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/connect_four.py");
const BOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baselines/quick_bot.py");
const PEERS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baselines/connect_four_peers.py");
const GAMES: u32 = 3_000;

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "Connect Four between Python processes, two workers",
        unit: "games/s",
        baseline: "kaggle-environments",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "kaggle"),
    },
    Measurement {
        name: "Connect Four between Python processes, two workers",
        unit: "games/s",
        baseline: "psyleague",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "psyleague"),
    },
    Measurement {
        name: "Connect Four between Python processes, one worker",
        unit: "games/s",
        baseline: "a bare relay, held to one core",
        table: Table::Baselines,
        measure: |bench| beside_relays(bench, 1),
    },
    Measurement {
        name: "Connect Four between Python processes, two workers",
        unit: "games/s",
        baseline: "two such relays",
        table: Table::Baselines,
        measure: |bench| beside_relays(bench, 2),
    },
    Measurement {
        name: "ten times the games of a referee with four seats, time",
        unit: "s",
        baseline: "2,000 games",
        table: Table::Growth,
        measure: |bench| tenfold(2_000, |games| Ok(bench.replay(&four_seats(games))?.wall)),
    },
    Measurement {
        name: "ten times the games of a referee with four seats, memory",
        unit: "MB",
        baseline: "2,000 games",
        table: Table::Growth,
        measure: |bench| {
            let megabytes = |games| bench.megabytes(&four_seats(games));
            Ok(Pair { ours: megabytes(20_000)?, baseline: megabytes(2_000)? })
        },
    },
    Measurement {
        name: "ten times the games of `check-game`, time",
        unit: "s",
        baseline: "200 games",
        table: Table::Growth,
        measure: |bench| tenfold(200, |games| Ok(bench.replay(&check_game(games))?.wall)),
    },
    Measurement {
        name: "ten times the games of `check-game`, memory",
        unit: "MB",
        baseline: "200 games",
        table: Table::Growth,
        measure: |bench| {
            let megabytes = |games| bench.megabytes(&check_game(games));
            Ok(Pair { ours: megabytes(2_000)?, baseline: megabytes(200)? })
        },
    },
];

fn python(prefix: &str, script: &str) -> String {
    shell_words::quote(&format!("{prefix}:python3 {}", shell_words::quote(script))).into()
}

fn check_game(games: usize) -> String {
    format!("check-game {} --games {games}", python("rules", REFEREE))
}

fn four_seats(games: usize) -> String {
    let referee = python("rules", &REFEREE.replace("connect_four", "lowest_bid"));
    format!("tournament {referee} random random random random --seats 4 --games {games}")
}

fn games_per_second(bench: &Bench, workers: u32) -> Fallible<f64> {
    let games = GAMES * workers;
    let players = format!("{0} {0}", python("cmd", BOT));
    let flags = format!("--games {games} --jobs {workers} --set opening-plies=0 --max-forfeits 0");
    let arguments = format!("tournament {} {players} {flags}", python("rules", REFEREE));
    Ok(f64::from(games) / bench.run(&[REPLAY], &arguments)?.wall)
}

fn beside_peer(bench: &Bench, peer: &str) -> Fallible<Pair> {
    let of_peer =
        || Ok(bench.run(&["python3", PEERS, peer, REFEREE, BOT], "")?.output.trim().parse()?);
    compare(|| games_per_second(bench, 2), of_peer)
}

fn beside_relays(bench: &Bench, workers: u32) -> Fallible<Pair> {
    compare(
        || games_per_second(bench, workers),
        || relay::games_per_second(REFEREE, BOT, GAMES, workers),
    )
}
