use super::*;
use crate::statistics::{Encounter, SeatedGame};
use crate::support::rng::Rng;

/// Single games between two players, which all differ.
struct Results {
    players: [usize; 2],
    /// The losses, draws and wins of the first.
    games: [u64; 3],
}

fn results(players: [usize; 2], games: [u64; 3]) -> Results {
    Results { players, games }
}

fn evidence_of(results: &Results, rng: &mut Rng) -> Evidence {
    let mut evidence = Evidence::new(1_000);
    for (half_points, count) in (0..).zip(results.games) {
        for _ in 0..count {
            let game = SeatedGame { seat: 0, half_points, moves: rng.next_u64() };
            evidence.add(Encounter::new(0, &[game]));
        }
    }
    evidence
}

fn fit_results(players: usize, league: &[Results], anchor: Option<Anchor>) -> Vec<Option<Rating>> {
    let mut rng = Rng::new(0);
    let evidence: Vec<Evidence> = league.iter().map(|own| evidence_of(own, &mut rng)).collect();
    let mut meetings = Vec::new();
    for (&Results { players, games }, evidence) in league.iter().zip(&evidence) {
        meetings.push(Meeting { players, games, evidence });
    }
    fit(players, &meetings, anchor, NonZeroUsize::MIN)
}

fn ratings(players: usize, league: &[Results], anchor: Option<Anchor>) -> Vec<Rating> {
    fit_results(players, league, anchor).into_iter().flatten().collect()
}

#[test]
fn a_clean_sweep_is_a_finite_bound() {
    let [winner, loser] = ratings(2, &[results([0, 1], [0, 0, 10])], None)[..] else { panic!() };
    assert!((winner.elo - loser.elo - 400.0 * 19_f64.log10()).abs() < 1e-6);
    assert!(winner.interval.low.is_finite() && winner.interval.high == f64::INFINITY);
    assert!(loser.interval.high.is_finite() && loser.interval.low == f64::NEG_INFINITY);

    let league =
        [results([0, 1], [40, 0, 60]), results([2, 0], [0, 0, 9]), results([2, 1], [0, 0, 9])];
    let [first, second, sweeper] = ratings(3, &league, None)[..] else { panic!() };
    assert!((first.elo - second.elo - 70.4).abs() < 1.0 && first.interval.high.is_finite());
    assert!(sweeper.elo > first.elo && sweeper.interval.high == f64::INFINITY);
    let one_game = ratings(2, &[results([0, 1], [0, 0, 1])], None);
    assert!(one_game[0].elo > one_game[1].elo + 100.0);
}

#[test]
fn groups_that_never_met_have_scales_of_their_own() {
    let league =
        [results([0, 1], [1, 0, 3]), results([2, 3], [1, 2, 3]), results([3, 4], [0, 5, 0])];
    let fitted = fit_results(6, &league, Some(Anchor { player: 3, elo: 2_000.0 }));
    let groups: Vec<_> = fitted.iter().map(|rating| rating.map(|rating| rating.group)).collect();
    assert_eq!(groups, [Some(1), Some(1), Some(0), Some(0), Some(0), None]);
    let [a, b, _, anchor, level] = [0, 1, 2, 3, 4].map(|player| fitted[player].unwrap());
    assert!((a.elo + b.elo).abs() < 1e-9);
    assert_eq!([anchor.elo, anchor.interval.low, anchor.interval.high], [2_000.0; 3]);
    assert!((level.elo - 2_000.0).abs() < 1e-6 && level.interval.high > 2_050.0, "{level:?}");
}

#[test]
fn a_long_lopsided_ladder_is_fitted() {
    let wins = |rung: usize| 10_u64.pow(rung as u32 % 6 + 1);
    let ladder: Vec<_> =
        (0..99).map(|rung| results([rung + 1, rung], [1, 0, wins(rung)])).collect();
    for (rung, pair) in ratings(100, &ladder, None).windows(2).enumerate() {
        assert!((pair[1].elo - pair[0].elo - 400.0 * (rung % 6 + 1) as f64).abs() < 1e-3, "{rung}");
    }
}
