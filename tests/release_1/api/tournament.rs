//! The items of `replay::tournament`.

use replay::{InputError, Source};
use replay::game::Game;
use replay::player::PlayerKind;
use replay::tournament::{Row, Tournament, TournamentError};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;
use std::num::NonZeroUsize;

mod tournament_items {
    use super::*;
    fn new<G: Game>(players: impl IntoIterator<Item = PlayerKind<G>>) -> Tournament<G> { Tournament::<G>::new(players) }
    fn games<G: Game>(this: Tournament<G>, games: u64) -> Tournament<G> { Tournament::<G>::games(this, games) }
    fn seed<G: Game>(this: Tournament<G>, seed: u64) -> Tournament<G> { Tournament::<G>::seed(this, seed) }
    fn set<G: Game>(this: Tournament<G>, key: &str, values: impl IntoIterator<Item = impl Display>) -> Tournament<G> { Tournament::<G>::set(this, key, values) }
    fn with<G: Game>(this: Tournament<G>, player: &str, key: &str, value: impl Display) -> Tournament<G> { Tournament::<G>::with(this, player, key, value) }
    fn map<G: Game>(this: Tournament<G>, source: Source) -> Tournament<G> { Tournament::<G>::map(this, source) }
    fn jobs<G: Game>(this: Tournament<G>, jobs: NonZeroUsize) -> Tournament<G> { Tournament::<G>::jobs(this, jobs) }
    fn run<G: Game>(this: &Tournament<G>) -> Result<Vec<Row>, TournamentError> { Tournament::<G>::run(this) }
    fn traits<G: Game>() { implements!(Tournament<G>: Send + Sync); }
    fn traits_2<G: Clone + Game>() { implements!(Tournament<G>: Clone); }
}

mod tournament_error_items {
    use super::*;
    fn variant_input() -> fn(InputError) -> TournamentError { TournamentError::Input }
    fn variant_io() -> fn(io::Error) -> TournamentError { TournamentError::Io }
    fn traits() { implements!(TournamentError: Send + Sync + Debug + Error + Display + From<InputError> + From<io::Error>); }
}

mod row_items {
    use super::*;
    fn setup<'s>(this: &'s Row) -> &'s str { Row::setup(this) }
    fn player<'s>(this: &'s Row) -> &'s str { Row::player(this) }
    fn opponent<'s>(this: &'s Row) -> Option<&'s str> { Row::opponent(this) }
    fn games(this: &Row) -> u64 { Row::games(this) }
    fn wins(this: &Row) -> u64 { Row::wins(this) }
    fn draws(this: &Row) -> u64 { Row::draws(this) }
    fn losses(this: &Row) -> u64 { Row::losses(this) }
    fn unfinished(this: &Row) -> u64 { Row::unfinished(this) }
    fn win_rate(this: &Row) -> Option<f64> { Row::win_rate(this) }
    fn score(this: &Row) -> Option<f64> { Row::score(this) }
    fn traits() { implements!(Row: Send + Sync + Clone + Debug + PartialEq); }
}
