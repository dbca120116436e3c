//! A game's rules, starts and players, without its type.

use std::any::TypeId;
use std::marker::PhantomData;

use std::sync::Arc;

#[cfg(feature = "cli")]
use {crate::game::Button, crate::replay::pick_level, std::num::NonZeroUsize};

use super::book::{self, AnyStart, TakeStarts};
use super::stored::{self, GameDecoder};
use super::typed_state::TypedState;
use super::{AnyPlayerKind, AnyState, GameFacts};
use crate::game::{Excerpts, Game, Start};
use crate::record_format::{Checker, Decoder, Detail, GameFile, Header};
use crate::settings::Settings;
use crate::text::{InputError, Lines, Source};

/// Any game, with the players that it offers. It cannot be implemented outside this crate:
/// implement [`Game`], and pass that to [`of`].
#[expect(private_bounds, reason = "the supertrait seals it, and holds what only the runner calls")]
pub trait AnyGame: GameInternals + Send + Sync {
    /// Its names, its seating and its other constants.
    fn facts(&self) -> &'static GameFacts;

    /// Its name on the command line and in records.
    fn name(&self) -> &'static str {
        self.facts().name
    }

    /// The names of its built-in players.
    fn player_names(&self) -> Vec<&'static str> {
        self.player_kinds().iter().map(|kind| kind.name).collect()
    }

    /// The start that is used when no map is given.
    ///
    /// # Errors
    /// If the value of one of its [settings](GameFacts::settings) is not allowed.
    fn standard(&self, settings: &Settings) -> Result<Box<dyn AnyState>, InputError>;

    /// Reads one start.
    ///
    /// # Errors
    /// If the text is not a playable start.
    fn parse(&self, source: &Source) -> Result<Box<dyn AnyState>, InputError>;

    /// Reads every start of a collection or an opening book. There is at least one item, and a
    /// bad start does not hide the others.
    fn parse_all(&self, source: &Source) -> Vec<Result<Start<Box<dyn AnyState>>, InputError>>;

    /// The state of which [`AnyState::snapshot`] gave this text.
    ///
    /// # Errors
    /// If it is damaged, or of another game.
    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, InputError>;

    /// The starts among which a seed draws in place of the standard one, as those of Chess960.
    fn drawn_starts(&self, settings: &Settings) -> Vec<Start<Box<dyn AnyState>>>;
}

/// The part of [`AnyGame`] that only this crate calls.
pub(crate) trait GameInternals {
    fn game_type(&self) -> TypeId;

    fn player_kinds(&self) -> &[AnyPlayerKind];

    /// The same game with `kind` added, in place of any player of the same name.
    fn with_player(&self, kind: AnyPlayerKind) -> Arc<dyn AnyGame>;

    /// Hands `take` every start of a file, and stops at a bad one.
    fn read_starts(&self, lines: Lines, take: &mut TakeStarts) -> Result<(), InputError>;

    /// The start at `level` of a file, counted from 1; by default its first.
    #[cfg(feature = "cli")]
    fn read_start(
        &self,
        map: &Source,
        level: Option<NonZeroUsize>,
    ) -> Result<Box<dyn AnyState>, InputError>;

    #[cfg(feature = "cli")]
    fn settings_for_people(&self) -> Settings;

    /// The text of the action that `button` stands for.
    #[cfg(feature = "cli")]
    fn action_for(&self, button: Button) -> Option<String>;

    /// The name of the file in the game's own format that a tournament writes.
    fn export_file(&self) -> Option<&'static str>;

    /// Cuts a file into excerpts, which the decoder plays on any thread.
    fn split(&self, file: GameFile) -> Result<(Excerpts, GameDecoder), InputError>;

    /// The decoder for the lines of a record with this header.
    fn record_decoder(&self, header: Header) -> GameDecoder;
}

/// The game `G`, with its built-in players.
pub fn of<G: Game>() -> Arc<dyn AnyGame> {
    with_kinds::<G>(G::players().into_iter().map(AnyPlayerKind::new).collect())
}

/// The game `G`, with just these players.
pub(crate) fn with_kinds<G: Game>(kinds: Vec<AnyPlayerKind>) -> Arc<dyn AnyGame> {
    Arc::new(TypedGame::<G> { kinds, game: PhantomData })
}

struct TypedGame<G> {
    kinds: Vec<AnyPlayerKind>,
    game: PhantomData<G>,
}

impl<G: Game> AnyGame for TypedGame<G> {
    fn facts(&self) -> &'static GameFacts {
        GameFacts::of::<G>()
    }

    fn standard(&self, settings: &Settings) -> Result<Box<dyn AnyState>, InputError> {
        G::standard(settings).map(TypedState::boxed)
    }

    fn parse(&self, source: &Source) -> Result<Box<dyn AnyState>, InputError> {
        G::parse(source).map(TypedState::boxed)
    }

    fn parse_all(&self, source: &Source) -> Vec<Result<Start<Box<dyn AnyState>>, InputError>> {
        G::parse_all(source).into_iter().map(|start| start.map(book::erased)).collect()
    }

    fn restore(&self, snapshot: &str) -> Result<Box<dyn AnyState>, InputError> {
        Ok(Box::new(super::snapshot::read::<G>(snapshot)?))
    }

    fn drawn_starts(&self, settings: &Settings) -> Vec<AnyStart> {
        G::drawn_starts(settings).into_iter().map(book::erased).collect()
    }
}

impl<G: Game> GameInternals for TypedGame<G> {
    fn game_type(&self) -> TypeId {
        TypeId::of::<G>()
    }

    fn player_kinds(&self) -> &[AnyPlayerKind] {
        &self.kinds
    }

    fn with_player(&self, kind: AnyPlayerKind) -> Arc<dyn AnyGame> {
        with_kinds::<G>(kind.added_to(&self.kinds))
    }

    fn read_starts(&self, lines: Lines, take: &mut TakeStarts) -> Result<(), InputError> {
        book::read_starts::<G>(lines, take)
    }

    #[cfg(feature = "cli")]
    fn read_start(
        &self,
        map: &Source,
        level: Option<NonZeroUsize>,
    ) -> Result<Box<dyn AnyState>, InputError> {
        pick_level(G::parse_all(map), map, level).map(|start| TypedState::boxed(start.game))
    }

    #[cfg(feature = "cli")]
    fn settings_for_people(&self) -> Settings {
        G::settings_for_people()
    }

    #[cfg(feature = "cli")]
    fn action_for(&self, button: Button) -> Option<String> {
        G::action_for(button).map(G::action_text)
    }

    fn export_file(&self) -> Option<&'static str> {
        G::EXPORT.map(|export| export.file_name())
    }

    fn split(&self, file: GameFile) -> Result<(Excerpts, GameDecoder), InputError> {
        file.split::<G>().map(|(excerpts, decoder)| (excerpts, stored::decoder(decoder)))
    }

    fn record_decoder(&self, header: Header) -> GameDecoder {
        stored::decoder(Decoder::Record(Box::new(Checker::<G>::new(header, Detail::Steps))))
    }
}
