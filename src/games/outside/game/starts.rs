//! The starts of a game that is another program: its settings, and the text of a map.

use std::num::NonZeroUsize;

use super::OutsideGame;
use crate::bots::duration;
use crate::game::{
    AnyBooks, AnyStart, AnyStarts, AnyState, GameFacts, Start, StartBatch, TakeStarts,
};
use crate::games::outside::state::OutsideState;
use crate::matches::MatchLimits;
use crate::support::limits::OUTSIDE_MAP_BYTES;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source, unpacked_file_name};

impl AnyStarts for OutsideGame {
    fn facts(&self) -> &'static GameFacts {
        self.facts
    }

    /// The referee judges the values when it is first sent them.
    fn standard(&self, settings: &Settings) -> Result<Box<dyn AnyState>, InputError> {
        duration(settings, MatchLimits::REFEREE_TIMEOUT)?;
        duration(settings, MatchLimits::MATCH_TIMEOUT)?;
        let mut own = Settings::new();
        for key in self.facts.settings {
            let Some(value) = settings.get(key) else { continue };
            if value.contains(';') {
                return Err(InputError::new(format!("{key} cannot hold a `;`")));
            }
            own = own.with(key, value);
        }
        Ok(Box::new(OutsideState::unbegun(self.facts, None, own)))
    }

    fn drawn_starts(&self, _settings: &Settings) -> Vec<AnyStart> {
        Vec::new()
    }

    fn parse(&self, source: &Source) -> Result<Box<dyn AnyState>, InputError> {
        let text = source.text();
        if self.facts.starts_its_bots() {
            return Err(source.error("a game that starts the bots itself takes no --map"));
        }
        if text.is_empty() {
            return Err(source.error("the map is empty"));
        }
        if text.len() > OUTSIDE_MAP_BYTES {
            let limit = OUTSIDE_MAP_BYTES >> 20;
            return Err(source.error(format!("the map is past a referee's limit of {limit} MiB")));
        }
        Ok(Box::new(OutsideState::unbegun(self.facts, Some(text.into()), Settings::new())))
    }

    /// Only the referee could tell several starts in one file apart.
    fn parse_all(&self, source: &Source) -> Vec<Result<AnyStart, InputError>> {
        vec![self.parse(source).map(Start::new)]
    }

    fn restore(&self, _snapshot: &str) -> Result<Box<dyn AnyState>, InputError> {
        Err(InputError::new("a game that is another program has no snapshots"))
    }
}

impl AnyBooks for OutsideGame {
    fn read_starts(
        &self,
        lines: Lines,
        _plies: Option<usize>,
        take: &mut TakeStarts,
    ) -> Result<(), InputError> {
        let title = unpacked_file_name(lines.name()).to_owned();
        let source = lines.into_source()?;
        let start = Start::new(self.parse(&source)?).titled(Some(title));
        take(&OneStart { start, source })
    }

    fn read_start(
        &self,
        map: &Source,
        level: Option<NonZeroUsize>,
    ) -> Result<Box<dyn AnyState>, InputError> {
        match level {
            Some(level) if level.get() > 1 => Err(map.error("this game has one start in a file")),
            _ => self.parse(map),
        }
    }
}

struct OneStart {
    start: AnyStart,
    source: Source,
}

impl StartBatch for OneStart {
    fn len(&self) -> usize {
        1
    }

    fn text(&self, _place: usize) -> &str {
        self.source.text()
    }

    fn start(&self, _place: usize) -> AnyStart {
        self.start.clone()
    }

    fn unlike_places(&self) -> &[usize] {
        &[0]
    }
}
