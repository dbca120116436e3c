//! The one implementation of [`AnyState`].

use std::any::Any;
use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

#[cfg(feature = "cli")]
use super::state::LegalMove;
use super::state::{MoveDescription, StateInternals};
use super::{
    AnyEnvironments, AnyPlayer, AnyState, GameFacts, MatchEnd, MatchSetup, MoveError, PlayerError,
};
use crate::game::{
    Ending, Figures, Game, Grid, LegendEntry, Narration, Outcome, Point, Progress, Scoresheet,
    Seat, Start, StateHash,
};
use crate::player::Forfeit;
use crate::record_format::{MatchLine, ReplayLine};
use crate::replay::{Schedule, Script};
use crate::settings::Settings;
use crate::text::InputError;

/// Room for the legal moves of most positions.
const USUAL_MOVES: usize = 128;

/// A play of `G`. It may borrow its positions, so that generic code can show one to erased code
/// without a copy.
pub(crate) struct TypedState<'a, G: Game> {
    pub(super) start: Cow<'a, G>,
    pub(super) game: Cow<'a, G>,
    pub(super) moves: Vec<G::Move>,
    /// The plies that were not made by the seat to move, in order, each with its seat.
    pub(super) other_seats: Vec<(usize, Seat)>,
}

impl<'a, G: Game> TypedState<'a, G> {
    pub(crate) fn boxed(start: G) -> Box<dyn AnyState> {
        Box::new(TypedState::new(Cow::<G>::Owned(start)))
    }

    /// A state that starts from `start`.
    pub(crate) fn new(start: Cow<'a, G>) -> Self {
        Self { game: start.clone(), start, moves: Vec::new(), other_seats: Vec::new() }
    }

    fn owned(&self) -> TypedState<'static, G> {
        let [start, game] =
            [&self.start, &self.game].map(|position| Cow::Owned(G::clone(position)));
        TypedState { start, game, moves: self.moves.clone(), other_seats: self.other_seats.clone() }
    }

    /// Plays a move that is known to be legal.
    pub(super) fn advance(&mut self, seat: Seat, legal: G::Move) {
        self.other_seats.extend((seat != self.game.to_move()).then_some((self.moves.len(), seat)));
        self.game.to_mut().play_unchecked(seat, legal);
        self.moves.push(legal);
    }

    pub(super) fn listed(&self, seat: Seat) -> Vec<G::Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.game.legal_moves(seat, &mut moves);
        moves
    }

    fn description(&self, seat: Seat, legal: G::Move) -> MoveDescription {
        let path = if seat == self.game.to_move() { self.game.path(legal) } else { Vec::new() };
        MoveDescription { label: self.game.move_label(legal), path }
    }

    fn apply(game: &mut G, seat: Seat, text: &str) -> Result<G::Move, MoveError> {
        let action = game.parse_action(text.trim())?;
        game.play(seat, action).map_err(|why| MoveError::Illegal(why.to_string()))
    }
}

/// The listed move of the side to move that `text` spells.
pub(super) fn find_listed<G: Game>(game: &G, text: &str) -> Option<G::Move> {
    let (action, mut moves) =
        (game.parse_action(text.trim()).ok()?, Vec::with_capacity(USUAL_MOVES));
    game.legal_moves(game.to_move(), &mut moves);
    moves.into_iter().find(|&listed| listed.into() == action)
}

/// `value` in its own type. States and players of different games never meet.
pub(super) fn downcast<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("both belong to one game")
}

/// The rules trust their caller to ask only for a seat that may act.
fn check_may_act(state: &dyn AnyState, seat: Seat) -> Result<(), MoveError> {
    let refusal = if let Some(ending) = state.ending() {
        format!("the game is over: {ending}")
    } else if seat == state.to_move() {
        return Ok(());
    } else if !state.seats().contains(&seat) {
        format!("this game has no player {}", seat.index())
    } else if state.facts().has_turns() {
        format!("it is not the turn of player {}", seat.index())
    } else {
        return Ok(());
    };
    Err(MoveError::Illegal(refusal))
}

impl<G: Game> AnyState for TypedState<'_, G> {
    fn facts(&self) -> &'static GameFacts {
        GameFacts::of::<G>()
    }

    fn seats(&self) -> Vec<Seat> {
        self.game.seats()
    }

    fn to_move(&self) -> Seat {
        self.game.to_move()
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let mut texts = Vec::new();
        self.for_each_legal_move(seat, &mut |text| texts.push(text.into()));
        texts
    }

    fn for_each_legal_move(&self, seat: Seat, visit: &mut dyn FnMut(&str)) {
        let mut text = String::new();
        for legal in if check_may_act(self, seat).is_ok() { self.listed(seat) } else { Vec::new() }
        {
            text.clear();
            G::write_action(legal.into(), &mut text);
            visit(&text);
        }
    }

    fn play(&mut self, seat: Seat, text: &str) -> Result<(), MoveError> {
        check_may_act(self, seat)?;
        let other_seat = (seat != self.game.to_move()).then_some((self.moves.len(), seat));
        self.moves.push(Self::apply(self.game.to_mut(), seat, text)?);
        self.other_seats.extend(other_seat);
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    fn plies(&self) -> usize {
        self.moves.len()
    }

    fn move_text(&self, ply: usize) -> Option<String> {
        self.moves.get(ply).copied().map(G::action_text)
    }

    fn rewind(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.other_seats.retain(|&(ply, _)| ply < plies);
        let game = self.game.to_mut();
        game.clone_from(&self.start);
        for (ply, &legal) in self.moves.iter().enumerate() {
            game.play_unchecked(
                other_seat(&self.other_seats, ply).unwrap_or(game.to_move()),
                legal,
            );
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.start.to_mut().reseed(seed);
        self.rewind(0);
    }

    fn start_text(&self) -> String {
        self.start.start_text()
    }

    fn settings(&self) -> Settings {
        self.start.settings()
    }

    fn board(&self) -> Vec<String> {
        self.game.board()
    }

    fn grid(&self) -> Grid {
        self.game.grid()
    }

    fn figures(&self) -> Figures {
        self.game.figures()
    }

    fn progress(&self) -> Option<Progress> {
        self.game.progress(&self.start)
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&*self.game)
    }

    fn perft(&self, depth: u32) -> u64 {
        self.game.perft(depth)
    }

    fn as_any(&self) -> &dyn Any {
        &*self.game
    }

    fn without_foresight(&self, seed: u64) -> Box<dyn AnyState> {
        let mut copy = self.owned();
        copy.start.to_mut().reseed(0);
        copy.game.to_mut().redraw_chance(seed);
        Box::new(copy)
    }

    fn snapshot(&self) -> String {
        super::snapshot::write(self)
    }

    fn clone_box(&self) -> Box<dyn AnyState> {
        Box::new(self.owned())
    }
}

fn other_seat(other_seats: &[(usize, Seat)], ply: usize) -> Option<Seat> {
    other_seats.binary_search_by_key(&ply, |&(own, _)| own).ok().map(|place| other_seats[place].1)
}

impl<G: Game> StateInternals for TypedState<'_, G> {
    fn history_as_any(&self) -> (&dyn Any, &dyn Any) {
        (&*self.start, &self.moves)
    }

    fn environments(
        &self,
        starts: &[Start<Box<dyn AnyState>>],
        count: usize,
    ) -> Result<Box<dyn AnyEnvironments>, InputError> {
        super::environments::of::<G>(starts, count)
    }

    fn check_two_sides(&self) -> Result<(), InputError> {
        crate::game::check_two_sides(&*self.start)
    }

    fn restart_from(&mut self, other: &dyn AnyState, max_plies: u32, seed: u64) {
        let start = self.start.to_mut();
        start.clone_from(downcast(other.history_as_any().0));
        start.set_max_plies(max_plies);
        self.reseed(seed);
    }

    fn default_max_plies(&self) -> u32 {
        self.start.max_plies()
    }

    fn listed_moves(&self) -> Vec<String> {
        self.listed(self.game.to_move()).into_iter().map(G::action_text).collect()
    }

    fn has_listed_move(&self) -> bool {
        !self.listed(self.game.to_move()).is_empty()
    }

    fn listed_text(&self, text: &str) -> Option<String> {
        find_listed(&*self.game, text).map(G::action_text)
    }

    #[cfg(feature = "cli")]
    fn play_on(&mut self, text: &str) -> Result<(), MoveError> {
        let seat = self.game.to_move();
        Self::apply(self.game.to_mut(), seat, text).map(|legal| self.moves.push(legal))
    }

    #[cfg(feature = "cli")]
    fn describe(&self, seat: Seat, text: &str) -> Result<MoveDescription, MoveError> {
        self.game.parse_action(text.trim())?;
        check_may_act(self, seat)?;
        Ok(self.description(seat, Self::apply(&mut G::clone(&self.game), seat, text)?))
    }

    #[cfg(feature = "cli")]
    fn describe_legal_moves(&self, seat: Seat) -> Vec<LegalMove> {
        let describe = |legal| LegalMove {
            label: self.game.move_label(legal),
            gestures: self.game.gestures(legal),
        };
        self.listed(seat).into_iter().map(describe).collect()
    }

    fn describe_ply(&self, other: &dyn AnyState, ply: usize, seat: Seat) -> MoveDescription {
        self.description(seat, downcast::<Vec<G::Move>>(other.history_as_any().1)[ply])
    }

    fn narrate_ply(&self, other: &dyn AnyState, ply: usize, seat: Seat, who: &str) -> Narration {
        let legal = downcast::<Vec<G::Move>>(other.history_as_any().1)[ply];
        let told = self.game.narrate(who, seat, legal);
        told.unwrap_or_else(|| {
            Narration::new(format!("{who} plays {}", self.game.move_label(legal)))
        })
    }

    #[cfg(feature = "cli")]
    fn narrate_action(&self, text: &str, seat: Seat, who: &str) -> Option<Narration> {
        let action = self.game.parse_action(text.trim()).ok()?;
        match G::clone(&self.game).play(seat, action) {
            Ok(legal) => self.game.narrate(who, seat, legal),
            Err(why) => self.game.narrate_refusal(who, seat, action, &why),
        }
    }

    fn legend(&self) -> Vec<LegendEntry> {
        self.game.legend()
    }

    #[cfg(feature = "cli")]
    fn status_phrases(&self) -> Vec<String> {
        self.game.status_phrases()
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        self.game.active_cells()
    }

    fn redraw(&self, grid: &mut Grid, stale: &[Point]) {
        self.game.redraw(grid, stale);
    }

    fn position_text(&self) -> Option<String> {
        self.game.position_text()
    }

    #[cfg(feature = "cli")]
    fn move_initials(&self) -> String {
        self.game.move_initials()
    }

    fn move_number(&self) -> Option<u32> {
        self.game.move_number()
    }

    fn repeat_ply(&mut self, other: &dyn AnyState, ply: usize, seat: Seat) {
        self.advance(seat, downcast::<Vec<G::Move>>(other.history_as_any().1)[ply]);
    }

    fn forget_history(&mut self) {
        *self = Self::new(self.game.clone());
    }

    #[cfg(feature = "cli")]
    fn observe(&mut self, earlier: &dyn AnyState, board: &[String], figures: &serde_json::Value) {
        self.game.to_mut().observe(downcast(earlier.as_any()), board, figures);
    }

    #[inline]
    #[cfg(feature = "cli")]
    fn ending_within(&self, max_plies: Option<u32>) -> Option<Ending> {
        let is_cut = max_plies.is_some_and(|limit| self.moves.len() >= limit as usize);
        self.game.ending().or(is_cut.then_some(Ending::ply_limit(G::AT_PLY_LIMIT)))
    }

    #[cfg(feature = "cli")]
    fn ending_without_move(&self, forfeit: Option<Forfeit>) -> Ending {
        forfeit.map_or_else(|| self.game.ending_without_move(), |how| how.ending(&*self.game))
    }

    fn forfeit_of(&self, outcome: Outcome, reason: Option<&str>) -> Option<Forfeit> {
        let forfeit = Forfeit::ALL.into_iter().find(|forfeit| reason == Some(forfeit.reason()))?;
        let by_rules = self.game.ending().unwrap_or_else(|| self.game.ending_without_move());
        (by_rules != Ending::new(outcome, forfeit.reason())).then_some(forfeit)
    }

    fn play_match(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        self.play_whole_match(setup, players)
    }

    #[cfg(feature = "cli")]
    fn replay(
        &self,
        actions: &[crate::text::Source],
        options: &crate::replay::ReplayOptions,
    ) -> Result<Box<dyn super::AnyReplay>, InputError> {
        Ok(Box::new(options.load(G::clone(&self.game), actions)?))
    }

    fn mover(&self, ply: usize) -> Seat {
        other_seat(&self.other_seats, ply).unwrap_or(self.start.to_move())
    }

    fn fingerprint(&self, plies: usize) -> u64 {
        FxBuildHasher.hash_one(&self.moves[..plies.min(self.moves.len())])
    }

    fn write_record_line(&self, line: &MatchLine, text: &mut String) {
        line.write::<G>(&self.moves, self.hash(), text);
    }

    fn write_race_line(&self, index: u64, schedule: &Schedule, text: &mut String) {
        let script = |(place, seat)| {
            let steps = schedule.steps().iter().zip(&self.moves);
            let own = steps.filter(|(file, _)| file.index() == place);
            Script::new(seat, own.map(|(_, &legal)| legal.into()).collect())
        };
        let scripts: Vec<_> = self.start.seats().into_iter().enumerate().map(script).collect();
        ReplayLine { index, start: &*self.start, scripts: &scripts, schedule }.write(text);
    }

    fn write_export(&self, line: &MatchLine, text: &mut String) {
        let Some(export) = G::EXPORT else { return };
        let &MatchLine { index, white, black, setup, outcome, reason, .. } = line;
        let (start, moves, black) = (&*self.start, &self.moves[..], black.unwrap_or_default());
        let (notes, time_controls) = (line.notes.unwrap_or_default(), line.time_controls);
        export.write(
            &Scoresheet {
                index,
                white,
                black,
                setup,
                start,
                moves,
                outcome,
                reason,
                notes,
                time_controls,
            },
            text,
        );
    }
}
