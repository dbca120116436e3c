use super::*;
use crate::rng::Rng;

fn meeting(players: [usize; 2], games: [u64; 3]) -> Meeting {
    Meeting { players, games, singles: games, pairs: [0; 5] }
}

fn ratings(players: usize, meetings: &[Meeting], anchor: Option<Anchor>) -> Vec<Rating> {
    fit(players, meetings, anchor).into_iter().flatten().collect()
}

/// The half points of a game that is drawn as often as it can be, up to a third of the time.
fn half_points(score: f64, luck: f64) -> usize {
    let draws = (2.0 * score.min(1.0 - score)).min(1.0 / 3.0);
    usize::from(luck < score - draws / 2.0) + usize::from(luck < score + draws / 2.0)
}

#[test]
fn intervals_cover_the_truth_in_single_games_pairs_and_repeats() {
    const TRUTH: [f64; 5] = [-150.0, -50.0, 0.0, 80.0, 120.0];
    const LEAGUES: u64 = 500;
    // Whether games are paired, how often the two of a pair share their luck, and the repeats.
    for (is_paired, shared_luck, copies) in [(false, 0.0, 1), (true, 0.8, 1), (true, 0.0, 5)] {
        let mut covered = 0;
        for seed in 0..LEAGUES {
            let mut rng = Rng::new(seed);
            let mut draw = || rng.below(1 << 30) as f64 / f64::from(1 << 30);
            let pairings =
                (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
            let meetings = pairings.map(|players| {
                let score =
                    1.0 / (1.0 + libm::exp10((TRUTH[players[1]] - TRUTH[players[0]]) / 400.0));
                let mut meeting = Meeting { players, ..Meeting::default() };
                for _ in 0..20 {
                    let (luck, other) = (draw(), draw());
                    let pair = [luck, if draw() < shared_luck { luck } else { other }];
                    let pair = pair.map(|luck| half_points(score, luck));
                    pair.iter().for_each(|&points| meeting.games[points] += copies);
                    match is_paired {
                        true => meeting.pairs[pair[0] + pair[1]] += 1,
                        false => meeting.singles = meeting.games,
                    }
                }
                meeting
            });
            let fitted = ratings(5, &Vec::from_iter(meetings), None);
            let covers =
                |(it, truth): &(&Rating, f64)| (it.interval.low..it.interval.high).contains(truth);
            covered += fitted.iter().zip(TRUTH).filter(covers).count();
        }
        let share = covered as f64 / (5 * LEAGUES) as f64;
        assert!(
            (0.93..=0.97).contains(&share),
            "{share} with {is_paired}, {shared_luck}, {copies}"
        );
    }
}

#[test]
fn a_clean_sweep_is_a_finite_bound() {
    let [winner, loser] = ratings(2, &[meeting([0, 1], [0, 0, 10])], None)[..] else { panic!() };
    assert!((winner.elo - loser.elo - 400.0 * 19_f64.log10()).abs() < 1e-6);
    assert!(winner.interval.low.is_finite() && winner.interval.high == f64::INFINITY);
    assert!(loser.interval.high.is_finite() && loser.interval.low == f64::NEG_INFINITY);

    let league =
        [meeting([0, 1], [40, 0, 60]), meeting([2, 0], [0, 0, 9]), meeting([2, 1], [0, 0, 9])];
    let [first, second, sweeper] = ratings(3, &league, None)[..] else { panic!() };
    assert!((first.elo - second.elo - 70.4).abs() < 1.0 && first.interval.high.is_finite());
    assert!(sweeper.elo > first.elo && sweeper.interval.high == f64::INFINITY);
    let one_game = ratings(2, &[meeting([0, 1], [0, 0, 1])], None);
    assert!(one_game[0].elo > one_game[1].elo + 100.0);
}

#[test]
fn groups_that_never_met_have_scales_of_their_own() {
    let league =
        [meeting([0, 1], [1, 0, 3]), meeting([2, 3], [1, 2, 3]), meeting([3, 4], [0, 5, 0])];
    let fitted = fit(6, &league, Some(Anchor { player: 3, elo: 2_000.0 }));
    assert_eq!(
        Vec::from_iter(fitted.iter().map(|it| it.map(|it| it.group))),
        [1, 1, 0, 0, 0].map(Some).into_iter().chain([None]).collect::<Vec<_>>()
    );
    let [a, b, _, anchor, level] = [0, 1, 2, 3, 4].map(|player| fitted[player].unwrap());
    assert!((a.elo + b.elo).abs() < 1e-9);
    assert_eq!([anchor.elo, anchor.interval.low, anchor.interval.high], [2_000.0; 3]);
    assert!((level.elo - 2_000.0).abs() < 1e-6 && level.interval.high > 2_050.0, "{level:?}");
}

#[test]
fn a_long_lopsided_ladder_is_fitted() {
    let ladder = Vec::from_iter(
        (0..99).map(|rung| meeting([rung + 1, rung], [1, 0, 10_u64.pow(rung as u32 % 6 + 1)])),
    );
    for (rung, pair) in ratings(100, &ladder, None).windows(2).enumerate() {
        assert!((pair[1].elo - pair[0].elo - 400.0 * (rung % 6 + 1) as f64).abs() < 1e-3, "{rung}");
    }
}
