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

/// Takes a win, and otherwise a random move that does not lose at once. It knows only the rules.
struct OnePly {
    /// Placing fills the board, which makes it harder to beat than moving about does.
    prefers_placing: bool,
}

impl Player<Ysyl> for OnePly {
    fn choose(&mut self, turn: &Turn<Ysyl>) -> Decision<Move> {
        let (seat, mut options) = (turn.seat(), successors(turn.game).collect::<Vec<_>>());
        turn.rng().shuffle(&mut options);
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
    let opponents: [(&str, BoxedPlayer); 4] = [
        ("easy", level("easy")),
        ("medium", level("medium")),
        ("one ply", Box::new(OnePly { prefers_placing: false })),
        ("one ply, placing", Box::new(OnePly { prefers_placing: true })),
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
