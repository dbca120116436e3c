//! A game that is another program, behind the traits that every feature asks for.

mod facts;
mod starts;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::hello::is_name;
use super::match_command::MatchCommand;
use super::match_table::MatchTable;
use super::referee::{Beginning, Referee};
use super::rules_table::{RulesTable, beginning};
use super::state::OutsideState;
use super::stored::LineReader;
use super::{check, random};
use crate::bots::GameCommand;
use crate::erased::{AnyGame, OffersPlayers};
use crate::game::{
    AnyState, Excerpts, GameFacts, MATCH_PREFIX, OutsideFacts, RULES_PREFIX, downcast,
};
use crate::matches::{
    AnyPlayer, AnyPlayerKind, MatchEnd, MatchGame, MatchLimits, MatchSetup, PlayerError, Table,
};
use crate::record::{GameDecoder, GameFile, Header, MatchLine, RecordGame};
use crate::replay::{AnyReplay, RaceGame, ReplayOptions};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source, printable};

/// The name of every game that a `match:` program plays.
const MATCH_NAME: &str = "match";

#[derive(Clone)]
pub(in crate::games) struct OutsideGame {
    facts: &'static GameFacts,
    program: Program,
    kinds: Vec<AnyPlayerKind>,
}

#[derive(Clone)]
enum Program {
    Rules(Arc<Referee>),
    Match(Arc<MatchCommand>),
    /// Only a record has named it, so it is never run.
    Stored,
}

impl OutsideGame {
    /// The game that a user has typed as `word`. The files of its command are looked for in `folder`
    /// first, if there is one. A referee is started, and asked what its game is.
    pub(in crate::games) fn open(word: &str, folder: Option<&Path>) -> Result<Self, InputError> {
        let named = |error: InputError| error.within(format!("game `{word}`"));
        if let Some(text) = word.strip_prefix(MATCH_PREFIX) {
            let command = GameCommand::parse(text, folder).and_then(MatchCommand::new);
            return Ok(Self::of_match_command(word, command.map_err(named)?));
        }
        let Some(text) = word.strip_prefix(RULES_PREFIX) else {
            return Err(named(InputError::new("expected `rules:COMMAND` or `match:COMMAND`")));
        };
        let referee = Referee::open(GameCommand::parse(text, folder).map_err(named)?)?;
        let hello = &referee.hello;
        let outside = OutsideFacts {
            command: word.into(),
            seats: hello.seats,
            chance: hello.chance,
            hidden: hello.hidden,
        };
        let facts = facts::of(&hello.game, outside, &hello.settings);
        Ok(Self { facts, program: Program::Rules(Arc::new(referee)), kinds: vec![random::kind()] })
    }

    fn of_match_command(word: &str, command: MatchCommand) -> Self {
        let outside = OutsideFacts {
            command: word.into(),
            seats: command.seats(),
            chance: command.takes_seed(),
            hidden: false,
        };
        let facts = facts::of(MATCH_NAME, outside, &[]);
        Self { facts, program: Program::Match(Arc::new(command)), kinds: Vec::new() }
    }

    /// The game as a record describes it, which serves to count its results.
    pub(in crate::games) fn of_record(
        name: &str,
        outside: &OutsideFacts,
    ) -> Result<Self, InputError> {
        if !is_name(name) {
            return Err(InputError::new("the header's `game` is no name"));
        }
        let facts = facts::of(name, outside.clone(), &[]);
        Ok(Self { facts, program: Program::Stored, kinds: Vec::new() })
    }

    pub(super) fn referee(&self) -> Option<&Arc<Referee>> {
        match &self.program {
            Program::Rules(referee) => Some(referee),
            Program::Match(_) | Program::Stored => None,
        }
    }

    /// Why the moves of a record with these facts cannot be played again.
    pub(in crate::games) fn missing_referee(outside: &OutsideFacts) -> InputError {
        let command = printable(&outside.command);
        if !outside.has_moves() {
            let cause = format!("it holds no moves, since `{command}` played its games by itself");
            return InputError::new(cause)
                .with_hint("`replay rate` and `replay history` read its results");
        }
        let cause = format!("its game is another program, which the record names as `{command}`");
        InputError::new(cause).with_hint(format!(
            "a command in a record is never run; if you trust it, add --game {}",
            shell_words::quote(&command)
        ))
    }
}

impl AnyGame for OutsideGame {}

impl OffersPlayers for OutsideGame {
    fn player_kinds(&self) -> &[AnyPlayerKind] {
        &self.kinds
    }

    fn with_player(&self, kind: AnyPlayerKind) -> Option<Arc<dyn AnyGame>> {
        let deals_in_text = kind.can_play(std::any::TypeId::of::<Self>());
        deals_in_text
            .then(|| Arc::new(Self { kinds: kind.added_to(&self.kinds), ..self.clone() }) as _)
    }
}

impl MatchGame for OutsideGame {
    fn table(&self, start: &dyn AnyState) -> Box<dyn Table> {
        let state = downcast::<OutsideState>(start.as_any()).clone();
        match &self.program {
            Program::Rules(referee) => Box::new(RulesTable::new(referee.clone(), state)),
            Program::Match(command) => Box::new(MatchTable { command: command.clone(), state }),
            Program::Stored => Box::new(ClosedTable(state)),
        }
    }

    fn limit_keys(&self) -> Vec<&'static str> {
        if self.facts.starts_its_bots() {
            return vec![MatchLimits::MATCH_TIMEOUT];
        }
        vec![MatchLimits::MAX_PLIES, MatchLimits::OPENING_PLIES, MatchLimits::REFEREE_TIMEOUT]
    }

    fn takes_random_moves(
        &self,
        start: &dyn AnyState,
        settings: &Settings,
        seats: usize,
    ) -> Result<bool, InputError> {
        let Some(referee) = self.referee() else { return Ok(false) };
        let map = downcast::<OutsideState>(start.as_any()).map.as_deref();
        let mut session = referee.session(&CancelToken::new())?;
        let position = session.start(Beginning { seed: 0, seats, settings, map })?;
        referee.keep(session);
        Ok(position.lists_all_moves())
    }

    fn rehearse(&self, setup: &MatchSetup) -> Result<(), InputError> {
        let Some(referee) = self.referee() else { return Ok(()) };
        check::rehearse(referee, beginning(setup), setup.limits.max_plies, setup.cancel)
    }

    fn program_files(&self) -> Vec<PathBuf> {
        match &self.program {
            Program::Rules(referee) => referee.files(),
            Program::Match(command) => command.files(),
            Program::Stored => Vec::new(),
        }
    }
}

/// That of a game which only a record has named.
struct ClosedTable(OutsideState);

impl Table for ClosedTable {
    fn play(
        &mut self,
        _: &MatchSetup,
        _: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        Err(InputError::new("a command in a record is never run").into())
    }

    fn state(&self) -> &dyn AnyState {
        &self.0
    }
}

impl RaceGame for OutsideGame {
    fn load_replay(
        &self,
        _start: &dyn AnyState,
        _actions: &[Source],
        _options: &ReplayOptions,
    ) -> Result<Box<dyn AnyReplay>, InputError> {
        let error = InputError::new("action files cannot play a game that is another program");
        Err(error.with_hint("bots play it in a tournament, and people with `replay play`"))
    }
}

impl RecordGame for OutsideGame {
    fn split(&self, file: GameFile) -> Result<(Excerpts, GameDecoder), InputError> {
        let name = file.name().to_owned();
        let of_another_kind =
            || InputError::new("it is no record of a game that is another program");
        let (header, lines) = file.into_record().ok_or_else(|| of_another_kind().in_file(&name))?;
        let outside = header.outside.as_ref().ok_or_else(|| of_another_kind().in_file(&name))?;
        let referee = self.referee().filter(|_| outside.has_moves());
        let referee = referee.ok_or_else(|| Self::missing_referee(outside).in_file(&name))?;
        Ok((lines, LineReader::decoder(self.facts, header, Some(referee.clone()))))
    }

    fn record_decoder(&self, header: Header) -> GameDecoder {
        LineReader::decoder(self.facts, header, None)
    }

    fn export_file(&self) -> Option<&'static str> {
        None
    }

    fn write_export(&self, _state: &dyn AnyState, _line: &MatchLine, _text: &mut String) {}
}
