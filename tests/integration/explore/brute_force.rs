//! `Replay::explore` against playing every schedule on its own, with nothing merged.

use std::collections::BTreeMap;
use std::fmt::Debug;

use num_bigint::BigUint;
use num_rational::Ratio;
use replay::games::chess::Chess;
use replay::games::sokoban::Sokoban;
use replay::games::ysyl::Ysyl;
use replay::prelude::*;
use replay::replay::{Order, Replay, Schedule, Script, TurningPoint};

/// An ending and the hash of the final state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    ending: String,
    hash: u64,
}

impl Label {
    fn of(game: &impl Rules) -> Self {
        let ending = game.ending().unwrap_or(Ending::UNFINISHED).to_string();
        Self { ending, hash: StateHash::of(game).into() }
    }

    fn outcome(&self) -> Option<&str> {
        self.ending.split(' ').next()
    }
}

#[derive(Debug, PartialEq)]
struct Figures {
    schedules: u64,
    probability: Ratio<u64>,
    switches: usize,
    /// Whether a swap of two steps changes the outcome, if any changes the ending.
    turning_point: Option<bool>,
}

/// The files that may act after the steps `so_far`.
fn candidates<G: Rules>(game: &G, scripts: &[Script<G>], so_far: &[usize]) -> Vec<usize> {
    if game.ending().is_some() {
        return Vec::new();
    }
    let is_open = |file: usize| count(so_far, file) <= scripts[file].actions().len();
    let may_act = |&file: &usize| match G::SEATING {
        Seating::Turns => (0..scripts.len()).all(is_open) && scripts[file].seat() == game.to_move(),
        _ => is_open(file),
    };
    (0..scripts.len()).filter(may_act).collect()
}

fn count(steps: &[usize], file: usize) -> usize {
    steps.iter().filter(|&&own| own == file).count()
}

fn after<G: Rules>(game: &G, scripts: &[Script<G>], so_far: &[usize], file: usize) -> G {
    let mut next = game.clone();
    if let Some(&action) = scripts[file].actions().get(count(so_far, file)) {
        let _ = next.play(scripts[file].seat(), action);
    }
    next
}

/// Where one schedule leads, and how likely it is.
struct Leaf {
    label: Label,
    chance: Ratio<u64>,
}

type Schedules = BTreeMap<Vec<usize>, Leaf>;

fn enumerate<G: Rules>(
    game: &G,
    scripts: &[Script<G>],
    so_far: &[usize],
    chance: Ratio<u64>,
    all: &mut Schedules,
) {
    let files = candidates(game, scripts, so_far);
    if files.is_empty() {
        all.insert(so_far.into(), Leaf { label: Label::of(game), chance });
    }
    for &file in &files {
        let next = after(game, scripts, so_far, file);
        let steps = [so_far, &[file]].concat();
        enumerate(&next, scripts, &steps, chance / files.len() as u64, all);
    }
}

/// The ending of `steps`, which may go on past it.
fn ending_of<'a>(all: &'a Schedules, steps: &[usize]) -> Option<&'a Label> {
    let (schedule, leaf) = all.range(..=steps.to_vec()).next_back()?;
    steps.starts_with(schedule).then_some(&leaf.label)
}

/// The endings that `steps` and more steps give with those at `at` and `at + 1` swapped.
fn endings_swapped<'a>(
    all: &'a Schedules,
    lengths: &[usize],
    steps: &[usize],
    at: usize,
) -> Vec<&'a Label> {
    if at + 1 == steps.len() {
        let unspent = (0..lengths.len()).filter(|&file| count(steps, file) <= lengths[file]);
        return unspent
            .flat_map(|file| endings_swapped(all, lengths, &[steps, &[file]].concat(), at))
            .collect();
    }
    let mut swapped = steps.to_vec();
    swapped.swap(at, at + 1);
    let longer = all.range(swapped.clone()..).take_while(|(own, _)| own.starts_with(&swapped));
    longer.map(|(_, leaf)| &leaf.label).chain(ending_of(all, &swapped)).collect()
}

/// The place of the file that takes each step of `schedule`.
fn steps(schedule: &Schedule) -> Vec<usize> {
    schedule.to_string().bytes().map(|letter| usize::from(letter - b'A')).collect()
}

fn expected_figures(all: &Schedules, lengths: &[usize]) -> BTreeMap<Label, Figures> {
    let mut figures = BTreeMap::new();
    for (steps, Leaf { label: ending, chance }) in all {
        let none = Figures {
            schedules: 0,
            probability: 0.into(),
            switches: usize::MAX,
            turning_point: None,
        };
        let own = figures.entry(ending.clone()).or_insert(none);
        own.schedules += 1;
        own.probability += chance;
        let switches = steps.windows(2).filter(|two| two[0] != two[1]).count();
        own.switches = own.switches.min(switches);
        let others = (0..steps.len()).flat_map(|at| endings_swapped(all, lengths, steps, at));
        let changes = others
            .filter(|&other| other != ending)
            .map(|other| other.outcome() != ending.outcome());
        own.turning_point = own.turning_point.max(changes.max());
    }
    figures
}

/// Reads action files that have commas between their lines.
fn race<G: Notation>(start: &str, files: &[impl AsRef<str>]) -> Replay<G> {
    let start = G::parse(&Source::new("start", start)).unwrap();
    let mut scripts = Vec::new();
    for file in files {
        let source = Source::new("file", file.as_ref().replace(',', "\n"));
        scripts.push(Script::parse(&start, &source).unwrap());
    }
    Replay::new(start, scripts, Order::FreeRace).unwrap()
}

/// Asserts that `explore` is right about a race, and gives the endings that the race has.
fn checked_endings<G: Notation>(start: &str, files: &[impl AsRef<str> + Debug]) -> Vec<String> {
    let race = race::<G>(start, files);
    let lengths: Vec<usize> = race.scripts().iter().map(|script| script.actions().len()).collect();
    let mut all = Schedules::new();
    let mut found = BTreeMap::new();
    enumerate(race.start(), race.scripts(), &[], 1.into(), &mut all);

    for ending in race.explore(u64::MAX).unwrap() {
        let own = Label::of(ending.witness().game());
        let witness = ending.witness().schedule();
        assert_eq!(all[&steps(witness)].label, own);
        let changes_outcome = |point: &TurningPoint| {
            let whole = steps(point.schedule());
            let swapped = steps(&point.swapped());
            assert!((0..files.len()).all(|file| count(&whole, file) == lengths[file] + 1));
            assert_eq!(ending_of(&all, &whole), Some(&own));
            let other = ending_of(&all, &swapped).filter(|&other| *other != own);
            other.expect("the swap gives another ending").outcome() != own.outcome()
        };
        let small = |number: &BigUint| u64::try_from(number).unwrap();
        let chance = ending.probability();
        let figures = Figures {
            schedules: small(ending.schedules()),
            probability: Ratio::new(small(chance.numer()), small(chance.denom())),
            switches: witness.switches(),
            turning_point: ending.turning_point().map(changes_outcome),
        };
        assert_eq!(found.insert(own, figures), None, "an ending is listed twice");
    }
    let expected = expected_figures(&all, &lengths);
    assert_eq!(found, expected, "{start} {files:?}");
    expected.into_keys().map(|label| label.ending).collect()
}

/// An action file of `count` pieces of text, each drawn from `choices`.
fn random_file(seat: u8, choices: &[&str], count: usize, rng: &mut Rng) -> String {
    let lines: Vec<&str> = (0..count).map(|_| *rng.pick(choices).unwrap()).collect();
    format!("{seat},{}", lines.join(","))
}

#[test]
fn chess_races_with_repetitions_and_a_running_clock() {
    let mut rng = Rng::new(1);
    let mut endings = Vec::new();
    for clock in [0, 0, 88, 90, 92, 94].repeat(8) {
        let start = format!("1n2k3/8/8/8/8/8/P7/4K1NR w K - {clock} 60");
        let white = ["Nf3,Ng1", "Nf3,Ng1", "g1h3,h3g1", "Rh2,Rh1", "a3", "O-O"];
        let files = [
            random_file(0, &white, 2, &mut rng),
            random_file(0, &white, 3, &mut rng),
            random_file(1, &["Nc6,Nb8"], 6, &mut rng),
        ];
        endings.extend(checked_endings::<Chess>(&start, &files));
    }
    for reason in ["repetition", "fifty-moves"] {
        assert!(endings.iter().any(|ending| ending.contains(reason)), "no {reason}");
    }
}

#[test]
fn one_chess_position_can_be_drawn_for_two_reasons() {
    // The knight is at home for the third time after 8 plies, or after 12 if it takes two routes.
    let files = ["0,Nf3,Ng1,Nf3,Ng1", "0,Nh3,Ng5,Nf3,Ng1", "1,Nc6,Nb8,Nc6,Nb8,Nc6,Nb8,Nc6,Nb8"];
    let start = "1n2k3/8/8/8/8/8/P7/4K1N1 w - - 88 60";
    checked_endings::<Chess>(start, &files);
    let at_start = race::<Chess>(start, &files);
    let endings = at_start.explore(u64::MAX).unwrap();
    let games = endings.iter().map(|ending| ending.witness().game());
    let same = games.filter(|game| StateHash::of(*game) == StateHash::of(at_start.start()));
    let reasons: Vec<_> = same.filter_map(|game| game.ending()?.reason()).collect();
    assert!(reasons.contains(&"repetition"), "{reasons:?}");
    assert!(reasons.contains(&"fifty-moves"), "{reasons:?}");
}

#[test]
fn chess_histories_that_cannot_come_back_are_merged() {
    let files = [
        "0,a1a2,a2a3,a3a4,a4a5,a5a6",
        "0,h1h2,h2h3,h3h4,h4h5,h5h6",
        "1,Ne7,Nd5,Nf4,Ng2,Ne1,Nf3,Ng5,Nf7,Ne5,Ng4",
    ];
    let start = "2k3n1/8/8/8/8/8/8/RK5R w - - 0 1";
    checked_endings::<Chess>(start, &files);
    // The two rooks' moves can be interleaved in 252 ways, but lead to few positions.
    assert!(race::<Chess>(start, &files).explore(100).is_ok());
}

#[test]
fn sokoban_races_with_undos_at_any_quota() {
    let mut rng = Rng::new(2);
    for quota in [-1, 0, 1, 2].repeat(10) {
        let start = format!("{quota}\n########\n#Aa...@#\n#Bb..@.#\n########");
        let files =
            [0, 1].map(|seat| random_file(seat, &["L", "L", "L", "H", "U", "U"], 5, &mut rng));
        checked_endings::<Sokoban>(&start, &files);
    }
}

#[test]
fn ysyl_races_with_stacks_and_a_ply_limit() {
    let mut rng = Rng::new(3);
    let moves = ["F a1", "F b1", "S b1", "R a1", "M 1 a1 b1 F", "M 1 b1 a1 F", "F c1"];
    for limit in [8, 10, 200].repeat(5) {
        let files = [0, 0, 1].map(|seat| random_file(seat, &moves, 5, &mut rng));
        let start = format!("ply = 4\nmax_plies = {limit}");
        checked_endings::<Ysyl>(&start, &files);
    }
}

#[test]
fn sokoban_races_in_which_the_order_decides_the_outcome() {
    let mut rng = Rng::new(4);
    let mut decided = 0;
    // Two players cross, and a third has a lane to itself, in which it can push too far.
    let start = "0\n######\n###B##\n#Aab@#\n###.##\n###@##\n######\n#Cc@.#\n######";
    for _ in 0..30 {
        let mut file = |seat, choices: &[&str], most: usize| {
            // One file in three is a step short.
            let count = most - rng.below(3) / 2;
            random_file(seat, choices, count, &mut rng)
        };
        let files =
            [file(0, &["L"], 3), file(1, &["J", "J", "J", "K"], 2), file(2, &["L", "L", "H"], 2)];
        let endings = checked_endings::<Sokoban>(start, &files);
        decided += usize::from(endings.first() != endings.last());
    }
    assert!(decided > 5, "{decided}");
}
