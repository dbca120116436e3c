//! Telling a file's sound games from the others, for whoever wants only those.

use super::{Reader, StoredGame};
use crate::support::text::{ErrorKind, InputError};

pub(crate) enum Sifted {
    /// The `index` is the one that `verify` gives the game.
    Sound {
        index: u64,
        game: Box<StoredGame>,
    },
    Faulty(InputError),
}

impl Reader {
    /// Each game in turn. An error says that the file cannot be read to its end.
    pub(crate) fn sifted(self) -> impl Iterator<Item = Result<Sifted, InputError>> {
        (0..).zip(self).map(|(position, game)| match game.fault() {
            Some(cut) if cut.file_if(ErrorKind::Unreadable).is_some() => Err(cut.clone()),
            Some(fault) if fault.is_referee_fault() => Err(fault.clone()),
            Some(fault) => Ok(Sifted::Faulty(fault.clone())),
            None => {
                let index = game.index().unwrap_or(position);
                Ok(Sifted::Sound { index, game: Box::new(game) })
            }
        })
    }
}
