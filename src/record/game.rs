//! What records need of a game: to check a stored game, and to write one in the game's own format.

use std::sync::Arc;

use super::check::Checker;
use super::file::Decoder;
use super::{Detail, GameFile, Header, MatchLine, StoredGame};
use crate::game::{AnyStarts, AnyState, Excerpts, Game, OfType, Scoresheet, downcast};
use crate::support::text::{InputError, Source};

/// Plays the games of an excerpt, given its place in the file, from 1.
pub(crate) type GameDecoder = Box<dyn Fn(&Source, usize) -> Vec<StoredGame> + Send + Sync>;

/// A game whose stored plays can be checked.
pub(crate) trait RecordGame: AnyStarts {
    /// Cuts a file into excerpts, which the decoder plays on any thread.
    fn split(&self, file: GameFile) -> Result<(Excerpts, GameDecoder), InputError>;

    /// The decoder for the lines of a record with this header. It runs no other program.
    fn record_decoder(&self, header: Header) -> GameDecoder;

    /// The name of the file in the game's own format that a tournament writes.
    fn export_file(&self) -> Option<&'static str>;

    /// Appends `state` in the game's own format, if there is one.
    fn write_export(&self, state: &dyn AnyState, line: &MatchLine, text: &mut String);
}

/// Knows the game of a file. A [`Registry`](crate::Registry) does.
pub(crate) trait FindsGames {
    fn reader_of(&self, file: &GameFile) -> Result<Arc<dyn RecordGame>, InputError>;
}

impl<T: OfType> RecordGame for T {
    fn split(&self, file: GameFile) -> Result<(Excerpts, GameDecoder), InputError> {
        let (excerpts, decoder) = file.split::<T::Game>()?;
        Ok((excerpts, erased(decoder)))
    }

    fn record_decoder(&self, header: Header) -> GameDecoder {
        erased(Decoder::Record(Box::new(Checker::<T::Game>::new(header, Detail::Steps))))
    }

    fn export_file(&self) -> Option<&'static str> {
        T::Game::EXPORT.map(|export| export.file_name())
    }

    fn write_export(&self, state: &dyn AnyState, line: &MatchLine, text: &mut String) {
        if let Some(export) = T::Game::EXPORT {
            export.write(&scoresheet(state, line), text);
        }
    }
}

fn erased<G: Game>(typed: Decoder<G>) -> GameDecoder {
    Box::new(move |excerpt, number| {
        typed.decode(excerpt, number).into_iter().map(StoredGame::new).collect()
    })
}

fn scoresheet<'a, G: Game>(state: &'a dyn AnyState, line: &'a MatchLine) -> Scoresheet<'a, G> {
    let history = state.history();
    Scoresheet {
        index: line.index,
        white: line.players.first().copied().unwrap_or_default(),
        black: line.players.get(1).copied().unwrap_or_default(),
        setup: line.setup,
        start: downcast(history.start_as_any()),
        moves: downcast::<Vec<G::Move>>(history.moves_as_any()),
        outcome: line.outcome,
        reason: line.reason,
        notes: line.notes.unwrap_or_default(),
        time_controls: line.time_controls,
    }
}
