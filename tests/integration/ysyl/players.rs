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

struct Successor {
    played: Move,
    game: Ysyl,
}

fn successors(game: &Ysyl) -> impl Iterator<Item = Successor> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves.into_iter().map(|legal| {
        let mut next = game.clone();
        next.play_unchecked(game.to_move(), legal);
        Successor { played: legal, game: next }
    })
}

fn is_won_by(game: &Ysyl, seat: Seat) -> bool {
    game.ending().is_some_and(|ending| ending.outcome() == Outcome::win_for(seat))
}

/// The 29 roads, with a bit for each square.
fn roads() -> impl Iterator<Item = u64> {
    let turning = (0..4).flat_map(|row| {
        (1..4).flat_map(move |turn| {
            let left = 0b11111 >> (4 - turn);
            let right = 0b11111 >> turn << turn;
            [left | right << 5, right | left << 5].map(|road| road << (5 * row))
        })
    });
    (0..5).map(|row| 0b11111 << (5 * row)).chain(turning)
}

/// What a road is worth, by the pieces on it that lie alike.
type RoadWorth = fn(u32) -> i64;

/// The worth of the roads that are open to `seat`, less that of the opponent's.
fn progress(game: &Ysyl, seat: Seat, worth: RoadWorth) -> i64 {
    let mut words = Vec::new();
    let mut owned = [0; 2];
    game.identity(|word| words.push(word));
    for (square, stack) in words[..25].iter().enumerate().filter(|&(_, &stack)| stack > 1) {
        owned[(stack % 2) as usize] |= 1 << square;
    }
    let own = owned[seat.index()];
    let other = owned[seat.opponent().index()];
    let standing = words[25];
    let alike = |tops: u64| (tops & standing).count_ones().max((tops & !standing).count_ones());
    let open = |road, own, other| if road & other == 0 { worth(alike(road & own)) } else { 0 };
    roads().map(|road| open(road, own, other) - open(road, other, own)).sum()
}

#[derive(Clone, Copy, PartialEq)]
enum Preference {
    None,
    /// Placing fills the board, which makes a player harder to beat than moving about does.
    Placing,
}

/// Takes a win, and otherwise a move that does not lose at once, with ties broken at random.
struct OnePly {
    preference: Preference,
    /// With this it plays for the most [`progress`].
    worth: Option<RoadWorth>,
}

impl Player<Ysyl> for OnePly {
    fn choose(&mut self, turn: &Turn<Ysyl>) -> Decision<Move> {
        let seat = turn.seat();
        let mut options = successors(turn.game).collect::<Vec<_>>();
        turn.rng().shuffle(&mut options);
        if let Some(worth) = self.worth {
            options.sort_by_cached_key(|next| -progress(&next.game, seat, worth));
        }
        if self.preference == Preference::Placing {
            options.sort_by_cached_key(|next| turn.game.path(next.played).len() > 1);
        }
        let loses = |next: &Ysyl| {
            is_won_by(next, seat.opponent())
                || successors(next).any(|last| is_won_by(&last.game, seat.opponent()))
        };
        let win = options.iter().find(|next| is_won_by(&next.game, seat));
        let safe = || options.iter().find(|next| !loses(&next.game));
        win.or_else(safe).or(options.first()).map(|next| next.played).into()
    }
}

struct WholeGame {
    end: Ysyl,
    moves: Vec<Move>,
}

fn play(players: [&mut BoxedPlayer; 2], seed: u64) -> WholeGame {
    let mut game = Ysyl::default();
    let mut moves = Vec::new();
    while game.ending().is_none() {
        let chosen = choice(players[game.to_move().index()], &game, &moves, seed);
        moves.push(game.play(game.to_move(), chosen).unwrap());
    }
    WholeGame { end: game, moves }
}

struct Tally {
    wins: u64,
    losses: u64,
}

/// How `name` does over `games`, in which it takes each colour in turn.
fn tally(name: &str, mut opponent: BoxedPlayer, games: u64) -> Tally {
    let mut player = built_in(name, Settings::new());
    let mut wins = 0;
    let mut losses = 0;
    for seed in 0..games {
        let seat = Seat::new((seed % 2) as u8);
        let mut players = [&mut player, &mut opponent];
        players.rotate_left(seat.index());
        let end = play(players, seed).end;
        wins += u64::from(is_won_by(&end, seat));
        losses += u64::from(is_won_by(&end, seat.opponent()));
    }
    Tally { wins, losses }
}

fn check_strength(games: u64) {
    let level = |name| built_in(name, Settings::new());
    assert_eq!(tally("smart", level("random"), games).wins, games);
    let one_ply = |preference, worth| Box::new(OnePly { preference, worth });
    let opponents: [(&str, BoxedPlayer); 6] = [
        ("easy", level("easy")),
        ("medium", level("medium")),
        ("one ply", one_ply(Preference::None, None)),
        ("one ply, placing", one_ply(Preference::Placing, None)),
        (
            "one ply, by squares",
            one_ply(Preference::Placing, Some(|pieces| i64::from(pieces * pieces))),
        ),
        ("one ply, by powers", one_ply(Preference::None, Some(|pieces| 4_i64.pow(pieces)))),
    ];
    for (name, opponent) in opponents {
        let Tally { wins, losses } = tally("hard", opponent, games);
        assert!(wins * 4 >= games * 3, "{wins} won and {losses} lost to {name}");
        assert!(losses == 0, "{wins} won and {losses} lost to {name}");
    }
    for (stronger, weaker) in [("medium", "easy"), ("easy", "random")] {
        let wins = tally(stronger, level(weaker), games).wins;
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
    let mut white = built_in("random", Settings::new());
    let mut black = built_in("random", Settings::new());
    let WholeGame { end, moves } = play([&mut white, &mut black], 7);
    let opening: Vec<String> = moves[..4].iter().map(|&played| Ysyl::action_text(played)).collect();
    assert_eq!(opening, ["F c3", "F e2", "S c2", "M 1 c3 d4 S"]);
    assert_eq!(moves.len(), 200);
    assert_eq!(StateHash::of(&end).to_string(), "8c8f2ee8b50b5b82");
}
