//! How strong the built-in players are.

use replay::games::ysyl::{Move, Ysyl};
use replay::prelude::*;

pub type BoxedPlayer = Box<dyn Player<Ysyl>>;

pub fn built_in(name: &str, settings: Settings) -> BoxedPlayer {
    let mut options = PlayerOptions::default();
    options.settings = settings;
    let kind = Ysyl::players().into_iter().find(|kind| kind.name() == name).expect(name);
    kind.build(&options).unwrap()
}

pub fn choice(player: &mut BoxedPlayer, game: &Ysyl, moves: &[Move], seed: u64) -> Move {
    match player.choose(&Turn::new(game, &Ysyl::default(), moves, seed)) {
        Decision::Play(chosen) => chosen,
        other => panic!("the player answered {other:?}"),
    }
}

fn successors(game: &Ysyl) -> impl Iterator<Item = (Move, Ysyl)> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves.into_iter().map(|legal| {
        let mut next = game.clone();
        next.play_unchecked(game.to_move(), legal);
        (legal, next)
    })
}

fn is_won_by(game: &Ysyl, seat: Seat) -> bool {
    game.ending().is_some_and(|ending| ending.outcome() == Outcome::win_for(seat))
}

/// The 29 roads, with a bit for each square.
fn roads() -> impl Iterator<Item = u64> {
    let turning = (0..4).flat_map(|row| {
        (1..4).flat_map(move |turn| {
            let (left, right) = (0b11111 >> (4 - turn), 0b11111 >> turn << turn);
            [left | right << 5, right | left << 5].map(|road| road << (5 * row))
        })
    });
    (0..5).map(|row| 0b11111 << (5 * row)).chain(turning)
}

/// What a road is worth, by the pieces on it that lie alike.
type RoadWorth = fn(u32) -> i64;

/// The worth of the roads that are open to `seat`, less that of the opponent's.
fn progress(game: &Ysyl, seat: Seat, worth: RoadWorth) -> i64 {
    let (mut words, mut owned) = (Vec::new(), [0; 2]);
    game.identity(|word| words.push(word));
    for (square, stack) in words[..25].iter().enumerate().filter(|&(_, &stack)| stack > 1) {
        owned[(stack % 2) as usize] |= 1 << square;
    }
    let (own, other, standing) = (owned[seat.index()], owned[seat.opponent().index()], words[25]);
    let alike = |tops: u64| (tops & standing).count_ones().max((tops & !standing).count_ones());
    let open = |road, own, other| if road & other == 0 { worth(alike(road & own)) } else { 0 };
    roads().map(|road| open(road, own, other) - open(road, other, own)).sum()
}

/// Takes a win, and otherwise a move that does not lose at once, with ties broken at random.
struct OnePly {
    /// Placing fills the board, which makes it harder to beat than moving about does.
    prefers_placing: bool,
    /// With this it plays for the most [`progress`].
    worth: Option<RoadWorth>,
}

impl Player<Ysyl> for OnePly {
    fn choose(&mut self, turn: &Turn<Ysyl>) -> Decision<Move> {
        let (seat, mut options) = (turn.seat(), successors(turn.game).collect::<Vec<_>>());
        turn.rng().shuffle(&mut options);
        if let Some(worth) = self.worth {
            options.sort_by_cached_key(|(_, next)| -progress(next, seat, worth));
        }
        if self.prefers_placing {
            options.sort_by_cached_key(|&(legal, _)| turn.game.path(legal).len() > 1);
        }
        let loses = |next: &Ysyl| {
            is_won_by(next, seat.opponent())
                || successors(next).any(|(_, last)| is_won_by(&last, seat.opponent()))
        };
        let win = options.iter().find(|(_, next)| is_won_by(next, seat));
        let safe = || options.iter().find(|(_, next)| !loses(next));
        win.or_else(safe).or(options.first()).map(|&(legal, _)| legal).into()
    }
}

fn play(players: [&mut BoxedPlayer; 2], seed: u64) -> (Ysyl, Vec<Move>) {
    let (mut game, mut moves) = (Ysyl::default(), Vec::new());
    while game.ending().is_none() {
        let chosen = choice(players[game.to_move().index()], &game, &moves, seed);
        moves.push(game.play(game.to_move(), chosen).unwrap());
    }
    (game, moves)
}

/// The wins and the losses of `name` over `games`, in which it takes each colour in turn.
fn record(name: &str, mut opponent: BoxedPlayer, games: u64) -> (u64, u64) {
    let (mut player, mut wins, mut losses) = (built_in(name, Settings::new()), 0, 0);
    for seed in 0..games {
        let seat = Seat::new((seed % 2) as u8);
        let mut players = [&mut player, &mut opponent];
        players.rotate_left(seat.index());
        let (end, _) = play(players, seed);
        wins += u64::from(is_won_by(&end, seat));
        losses += u64::from(is_won_by(&end, seat.opponent()));
    }
    (wins, losses)
}

fn check_strength(games: u64) {
    let level = |name| built_in(name, Settings::new());
    assert_eq!(record("smart", level("random"), games), (games, 0));
    let one_ply = |prefers_placing, worth| Box::new(OnePly { prefers_placing, worth });
    let opponents: [(&str, BoxedPlayer); 6] = [
        ("easy", level("easy")),
        ("medium", level("medium")),
        ("one ply", one_ply(false, None)),
        ("one ply, placing", one_ply(true, None)),
        ("one ply, by squares", one_ply(true, Some(|pieces| i64::from(pieces * pieces)))),
        ("one ply, by powers", one_ply(false, Some(|pieces| 4_i64.pow(pieces)))),
    ];
    for (name, opponent) in opponents {
        let (wins, losses) = record("hard", opponent, games);
        assert!(wins * 4 >= games * 3 && losses == 0, "{wins} won and {losses} lost to {name}");
    }
    for (stronger, weaker) in [("medium", "easy"), ("easy", "random")] {
        let (wins, _) = record(stronger, level(weaker), games);
        assert!(wins * 4 >= games * 3, "{stronger} won {wins} against {weaker}");
    }
}

#[test]
fn each_level_beats_the_one_below_and_hard_loses_to_none() {
    check_strength(30);
}

#[test]
#[ignore = "needs a minute"]
fn the_levels_stay_apart_over_a_thousand_games() {
    check_strength(1_000);
}

#[test]
fn the_games_of_random_are_frozen() {
    let [mut white, mut black] = ["random"; 2].map(|name| built_in(name, Settings::new()));
    let (end, moves) = play([&mut white, &mut black], 7);
    let opening: Vec<String> = moves[..4].iter().map(|&played| Ysyl::action_text(played)).collect();
    let summary =
        format!("{} … {} plies, {}", opening.join(", "), moves.len(), StateHash::of(&end));
    assert_eq!(summary, "F c3, F e2, S c2, M 1 c3 d4 S … 200 plies, 8c8f2ee8b50b5b82");
}
