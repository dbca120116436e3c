use super::*;
use crate::report::tournament::rates::COLUMNS;
use crate::rng::Rng;
use crate::statistics::wilson;

fn row(players: [&str; 2], wins: u64, games: u64, sampled: u64) -> RateRow {
    let interval = wilson(wins * sampled / games, sampled).unwrap();
    let cell = |name| match name {
        "player" => players[0].into(),
        "opponent" => players[1].into(),
        "games" => games.to_string(),
        "wins" => wins.to_string(),
        "ci_low" => format!("{:.6}", interval.low),
        "ci_high" => format!("{:.6}", interval.high),
        _ => String::new(),
    };
    RateRow::new(COLUMNS.map(cell).into()).unwrap()
}

/// Nights of 1,000 games, in which `mine` is expected to win so many.
fn season(seed: u64, expected: impl Iterator<Item = usize>) -> Vec<Run> {
    let mut rng = Rng::new(seed);
    let night = |expected| {
        let wins = (0..1_000).filter(|_| rng.below(1_000) < expected).count() as u64;
        let rows = vec![
            row(["random", "mine"], 1_000 - wins, 1_000, 1_000),
            row(["mine", "random"], wins, 1_000, 1_000),
        ];
        Run { name: String::new(), seed: None, rows }
    };
    expected.map(night).collect()
}

#[test]
fn level_seasons_seldom_raise_an_alarm() {
    for wins in [600, 998] {
        let has_alarm = |&seed: &u64| {
            let runs = season(seed, std::iter::repeat_n(wins, 30));
            History::new(&runs, None).series.iter().flat_map(|it| &it.points).any(|it| it.is_drop)
        };
        let alarms = (0..400).filter(has_alarm).count();
        assert!(alarms <= 20, "{alarms} of 400 seasons at {wins} wins");
    }
}

#[test]
fn a_fall_from_60_to_50_percent_is_caught_after_one_night_or_many() {
    let gate: MaxDrop = "5%".parse().unwrap();
    for nights in [1, 29] {
        let is_caught = |&seed: &u64| {
            let runs = season(seed, std::iter::repeat_n(600, nights).chain([500]));
            History::new(&runs, None).latest().any(|point| gate.is_broken_by(point))
        };
        let caught = (0..400).filter(is_caught).count();
        assert!(caught >= 380, "{caught} of 400 after {nights} nights");
    }
}

#[test]
fn a_rise_is_no_drop_and_a_drop_stays_one() {
    let marks = |wins: &[usize]| {
        let runs = season(0, wins.iter().copied());
        let [series] = &History::new(&runs, None).series[..] else {
            panic!("one side is followed")
        };
        Vec::from_iter(series.points.iter().map(|point| point.is_drop))
    };
    assert_eq!(marks(&[500, 800]), [false, false]);
    assert_eq!(marks(&[800, 500, 500, 500]), [false, true, true, true]);
}

#[test]
fn games_that_only_repeat_others_are_no_evidence() {
    assert_eq!(row(["a", "b"], 600, 1_000, 10).evidence, Wins { wins: 6, games: 10 });
    assert_eq!(row(["a", "b"], 600, 1_000, 1_000).evidence, Wins { wins: 600, games: 1_000 });
}
