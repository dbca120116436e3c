//! Seeded simulations of whole runs, between players whose true strengths are known.

use serde_json::{Value, json};

use super::*;
use crate::game::{Game, GameFacts, OutsideFacts, Placing, StateHash};
use crate::games::chess::Chess;
use crate::record::{Header, StartText};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::tournament::results::{Results, Verdict};

/// What decides the games of a simulated run.
#[derive(Clone, Copy, Debug)]
struct World {
    starts: u64,
    /// Whether the players draw on their seeds. Without that, a start always gives the same games.
    has_chance: bool,
    /// By up to how many Elo an opening favours a player. Over all openings it favours nobody.
    bias: f64,
}

impl World {
    /// One start, and books of 10 to 1,000, with and without chance and favouritism.
    fn all() -> Vec<Self> {
        let mut worlds = Vec::new();
        for has_chance in [false, true] {
            worlds.push(Self { starts: 1, has_chance, bias: 0.0 });
            for starts in [10, 100, 1_000] {
                worlds.extend([0.0, 350.0].map(|bias| Self { starts, has_chance, bias }));
            }
        }
        worlds
    }

    fn plan(self, players: usize, games: u64, gates: &Value) -> ResolvedPlan {
        let bot =
            |number| json!({"name": format!("p{number}"), "kind": "cmd:bot", "outside": true});
        let plan = json!({
            "games": games, "seed": 0, "players": Vec::from_iter((0..players).map(bot)),
            "pairing": "all-play-all", "swap": true, "setups": [""], "gates": gates,
            "map": {"name": "book.epd", "starts": self.starts, "hash": "0000000000000000"},
        });
        let start =
            |n: u64| StartText { name: n.to_string(), text: n.to_string(), max_plies: None };
        let header = Header::new(
            GameFacts::of::<Chess>(),
            (0..self.starts.min(games / 2)).map(start).collect(),
        );
        ResolvedPlan::new(header, serde_json::from_value(plan).unwrap()).unwrap()
    }

    /// One run between players of these `strengths`, in Elo.
    fn simulate(self, plan: &ResolvedPlan, strengths: &[f64], seed: u64) -> Results {
        let hash = StateHash::of(&Chess::standard(&Settings::new()).unwrap());
        let mut tally = Tally::new(plan, GameHabits::default(), false);
        while !tally.has_stopped() && tally.games < plan.games() {
            let slot = plan.slot_at(tally.games);
            let players = [slot.players[0], slot.players[1]];
            let opening = Rng::new(seed).keyed(slot.start as u64);
            let [white, black] = players.map(|player| {
                let favour = 2.0 * uniform(&mut opening.keyed(player as u64)) - 1.0;
                strengths[player] + self.bias * favour / 2_f64.sqrt()
            });
            let mut luck = opening.keyed(100 + players[0] as u64).keyed(players[1] as u64);
            if self.has_chance {
                luck = luck.keyed(slot.index);
            }
            let outcome = outcome(white - black, uniform(&mut luck));
            tally.add(&GameResult {
                slot,
                outcome,
                reason: None,
                ranks: outcome.ranks(),
                forfeits: Vec::new(),
                plies: 80,
                fingerprint: luck.next_u64(),
                opening_fingerprint: 0,
                hash,
                progress: None,
                incidents: Vec::new(),
            });
        }
        Results::new(tally, crate::erased::of::<Chess>().facts(), false)
    }

    /// The share of `runs` between equal players that pass the `gates`.
    fn false_passes(self, games: u64, gates: &Value, runs: u64) -> f64 {
        let plan = self.plan(2, games, gates);
        let passes =
            |&seed: &u64| self.simulate(&plan, &[0.0; 2], seed).verdict() == Verdict::Passed;
        (0..runs).filter(passes).count() as f64 / runs as f64
    }

    /// The share of the intervals, over `runs` leagues, that hold their player's true strength.
    fn coverage(self, strengths: &[f64], games: u64, runs: u64) -> f64 {
        let plan = self.plan(strengths.len(), games, &json!({}));
        let mut covered = 0;
        for seed in 0..runs {
            for standing in self.simulate(&plan, strengths, seed).ranking() {
                let truth = strengths[standing.player[1..].parse::<usize>().unwrap()];
                let interval = standing.rating.unwrap().interval;
                covered += u64::from((interval.low..=interval.high).contains(&truth));
            }
        }
        covered as f64 / (runs * strengths.len() as u64) as f64
    }
}

fn uniform(rng: &mut Rng) -> f64 {
    rng.below(1 << 30) as f64 / f64::from(1 << 30)
}

/// A game in which White has this `lead`. It is drawn as often as it can be, up to a third of the time.
fn outcome(lead: f64, luck: f64) -> Outcome {
    let score = 1.0 / (1.0 + libm::exp10(-lead / 400.0));
    let draws = (2.0 * score.min(1.0 - score)).min(1.0 / 3.0);
    match luck {
        luck if luck < score - draws / 2.0 => Outcome::White,
        luck if luck < score + draws / 2.0 => Outcome::Draw,
        _ => Outcome::Black,
    }
}

#[test]
fn equal_players_seldom_pass_min_elo() {
    for world in World::all() {
        for games in [6, 20, 200, 2_000] {
            let share = world.false_passes(games, &json!({"min_elo": ["p0=0"]}), 500);
            assert!(share <= 0.055, "{share} after {games} games in {world:?}");
        }
    }
}

fn check_sprt(games: u64, bounds: &str, model: &str, runs: u64) {
    let gates = json!({"sprt": {"hypotheses": bounds, "model": model}});
    for world in World::all() {
        let share = world.false_passes(games, &gates, runs);
        assert!(share <= 0.055, "{share} with {bounds} after {games} games in {world:?}");
    }
}

#[test]
fn equal_players_seldom_pass_an_sprt() {
    check_sprt(6, "0,300", "logistic", 400);
    check_sprt(200, "0,50", "logistic", 200);
    check_sprt(2_000, "0,10", "logistic", 40);
}

/// Such a test passes an equal player about as often as it says, so the runs must be many.
#[test]
#[ignore = "needs a minute"]
fn an_sprt_that_is_nearly_always_decided_keeps_its_error_rate() {
    check_sprt(200, "0,100", "logistic", 4_000);
    check_sprt(200, "0,100", "normalized", 1_500);
}

#[test]
fn the_intervals_of_equal_players_in_a_league_cover_the_truth() {
    for world in World::all() {
        for (games, runs) in [(6, 400), (60, 400), (2_000, 100)] {
            let share = world.coverage(&[0.0; 4], games, runs);
            assert!(share >= 0.93, "{share} after {games} games in {world:?}");
        }
    }
}

#[test]
fn the_intervals_of_unequal_players_cover_the_truth_and_are_not_much_wider() {
    let strengths = [-150.0, -50.0, 0.0, 80.0, 120.0];
    for (starts, has_chance) in [(1, true), (1_000, false), (20, false)] {
        let world = World { starts, has_chance, bias: 0.0 };
        let share = world.coverage(&strengths, 200, 300);
        assert!((0.93..=0.985).contains(&share), "{share} in {world:?}");
    }
}

/// One run at tables of four. Each two players finish in the order that their `strengths` expect.
fn simulate_tables(
    strengths: &[f64],
    games: u64,
    starts: u64,
    places: usize,
    seed: u64,
) -> Results {
    let mut resolved =
        World { starts, has_chance: true, bias: 0.0 }.plan(strengths.len(), 2, &json!({}));
    resolved.plan.games = games;
    resolved.plan.seats = Some(4);
    resolved.plan.seed = seed;
    let ResolvedPlan { mut header, plan, .. } = resolved;
    let start = |n: u64| StartText { name: n.to_string(), text: n.to_string(), max_plies: None };
    header.starts = (0..plan.starts_in_turn()).map(start).collect();
    header.outside = Some(OutsideFacts {
        command: "rules:x".into(),
        seats: [4, 4],
        chance: true,
        hidden: false,
    });
    let plan = ResolvedPlan::new(header, plan).unwrap();
    let mut tally = Tally::new(&plan, GameHabits::default(), false);
    let mut luck = Rng::new(seed);
    for index in 0..plan.games() {
        let slot = plan.slot_at(index);
        // In a race of exponential times, the odds between any two are those of their ratings.
        let time = |&player: &usize| {
            -libm::log(1.0 - uniform(&mut luck)) / libm::exp10(strengths[player] / 400.0)
        };
        let times = Vec::from_iter(slot.players.iter().map(time));
        let ranks = Placing::decided(&times, Vec::new(), None).ranks;
        tally.add(&GameResult {
            slot,
            outcome: Outcome::Ranked,
            reason: None,
            ranks: ranks.iter().map(|&rank| rank.min(places as u8 - 1)).collect(),
            forfeits: Vec::new(),
            plies: 80,
            fingerprint: luck.next_u64(),
            opening_fingerprint: 0,
            hash: Digest::new().finish(),
            progress: None,
            incidents: Vec::new(),
        });
    }
    Results::new(tally, GameFacts::of::<Chess>(), false)
}

/// The share of the ratings' intervals that hold the true strength.
fn coverage_at_tables(strengths: &[f64], games: u64, starts: u64, places: usize) -> f64 {
    let runs = 300;
    let mut covered = 0;
    for seed in 0..runs {
        for standing in simulate_tables(strengths, games, starts, places, seed).ranking() {
            let truth = strengths[standing.player[1..].parse::<usize>().unwrap()];
            let interval = standing.rating.unwrap().interval;
            covered += u64::from((interval.low..=interval.high).contains(&truth));
        }
    }
    let share = covered as f64 / (runs * strengths.len() as u64) as f64;
    println!("{share:.3}: {games} games, {starts} starts, {places} places, {strengths:?}");
    share
}

#[test]
fn the_intervals_at_tables_of_four_cover_the_truth() {
    let nine = [-200.0, -120.0, -60.0, -20.0, 0.0, 30.0, 70.0, 120.0, 180.0];
    for strengths in [&[0.0; 4][..], &[-150.0, -50.0, 50.0, 150.0], &nine] {
        for (games, starts) in [(20, 1), (200, 1), (200, 1_000)] {
            assert!(coverage_at_tables(strengths, games, starts, 4) >= 0.93);
        }
    }
}

/// A player's results at one table are most alike where only the winner is told apart. The
/// intervals are made for that case. In a short run, their prior makes them wider still.
#[test]
fn the_intervals_at_tables_of_four_are_no_wider_than_the_worst_case_needs() {
    assert!((0.93..=0.97).contains(&coverage_at_tables(&[0.0; 4], 2_000, 1, 2)));
    assert!(coverage_at_tables(&[0.0; 4], 200, 1, 4) <= 0.99);
}

#[test]
fn an_sprt_gives_up_when_only_repeats_are_left() {
    let world = World { starts: 16, has_chance: false, bias: 0.0 };
    let gates = json!({"sprt": {"hypotheses": "0,5", "model": "normalized"}});
    let results = world.simulate(&world.plan(2, 100_000, &gates), &[0.0; 2], 0);
    assert_eq!(results.games(), 2 * (world.starts + REPEATS_BEFORE_GIVING_UP));
    assert!(results.rows()[0].effective_games() <= 32.0);
    assert_eq!(results.verdict(), Verdict::Undecided);
    assert!(results.gates()[0].finding.contains("opening-plies"), "{:?}", results.gates());
}

/// Prints what the table of recipes in `docs/ci.md` states, and holds it to its claims.
#[test]
fn the_recipes_of_the_manual_decide_as_often_as_it_says() {
    let world = World { starts: 100_000, has_chance: false, bias: 0.0 };
    let runs = |games: u64, gates: Value, lead: f64, count: u64| {
        let plan = world.plan(2, games, &gates);
        Vec::from_iter((0..count).map(|seed| world.simulate(&plan, &[lead, 0.0], seed)))
    };
    let share = |games: u64, least: &str, lead: f64, verdict: Verdict| {
        let runs = runs(games, json!({"min_elo": [least]}), lead, 1_000);
        let share = runs.iter().filter(|run| run.verdict() == verdict).count() as f64 / 1_000.0;
        println!("{games} games, {least}, a lead of {lead}: {share} {verdict}");
        share
    };
    assert!(share(200, "p0=-50", -150.0, Verdict::Failed) >= 0.98);
    assert!(share(2_000, "p0=-30", 0.0, Verdict::Passed) >= 0.99);
    assert!(share(2_000, "p0=-30", -60.0, Verdict::Failed) >= 0.99);

    let median_games = |lead: f64| {
        let gates = json!({"sprt": {"hypotheses": "0,10", "model": "normalized"}});
        let mut games = Vec::from_iter(runs(40_000, gates, lead, 41).iter().map(Results::games));
        games.sort_unstable();
        println!("an SPRT at a lead of {lead}: {} games", games[20]);
        games[20]
    };
    assert!(median_games(100.0) < 1_000 && median_games(-100.0) < 1_000);
    assert!((5_000..15_000).contains(&median_games(4.0)));
}
