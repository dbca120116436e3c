//! The tags before a game's moves.

use super::result::StatedResult;
use super::tokens::{PgnToken, PgnTokens};
use crate::games::chess::{Chess, chess960, fen};
use crate::support::settings::same_name;
use crate::support::text::{InputError, Source};

/// Values of the `Variant` tag under which the rules are the usual ones.
const ORDINARY_VARIANTS: [&str; 5] =
    ["standard", "chess", "normal", "from position", "fromposition"];

/// The tags that matter here, as slices of the game's text. An empty value or `?` counts as none.
#[derive(Default)]
pub(super) struct PgnTags<'a> {
    pub(super) event: Option<&'a str>,
    date: Option<&'a str>,
    pub(super) round: Option<&'a str>,
    white: Option<&'a str>,
    black: Option<&'a str>,
    opening: Option<&'a str>,
    pub(super) result: Option<&'a str>,
    pub(super) fen: Option<&'a str>,
    variant: Option<&'a str>,
    /// The offset at which the tags end.
    pub(super) end: usize,
}

impl<'a> PgnTags<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let mut tags = Self::default();
        let mut tokens = PgnTokens::new(text, 0);
        while let Some((_, PgnToken::Tag { name, value })) = tokens.next() {
            tags.end = tokens.offset();
            if let Some(slot) = tags.slot(name) {
                *slot = match value.trim() {
                    "" | "?" => None,
                    known => Some(known),
                };
            }
        }
        tags
    }

    /// The field for the tag called `name`.
    fn slot(&mut self, name: &str) -> Option<&mut Option<&'a str>> {
        let slots = [
            ("Event", &mut self.event),
            ("Date", &mut self.date),
            ("Round", &mut self.round),
            ("White", &mut self.white),
            ("Black", &mut self.black),
            ("Opening", &mut self.opening),
            ("Result", &mut self.result),
            ("FEN", &mut self.fen),
            ("Variant", &mut self.variant),
        ];
        let (_, slot) = slots.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(slot)
    }

    pub(super) fn stated_result(&self) -> Option<StatedResult<'a>> {
        self.result.and_then(StatedResult::read)
    }

    pub(super) fn start(&self, excerpt: &Source) -> Result<Chess, InputError> {
        if let Some(variant) = self.variant
            && !is_playable(variant)
        {
            let cause =
                format!("only standard chess and Chess960 are played, not the variant `{variant}`");
            return Err(excerpt.error_at(variant, cause));
        }
        match self.fen {
            Some(text) => Ok(fen::read(excerpt, text)?.game),
            None => Ok(Chess::new()),
        }
    }

    /// White and Black, if both are named.
    pub(super) fn players(&self) -> Option<[String; 2]> {
        Some([self.white?, self.black?].map(unescaped))
    }

    /// White and Black, with `?` for one who is not named. It is empty if neither is.
    pub(super) fn known_players(&self) -> Vec<String> {
        if self.white.is_none() && self.black.is_none() {
            return Vec::new();
        }
        [self.white, self.black].map(|name| unescaped(name.unwrap_or("?"))).into()
    }

    pub(super) fn title(&self) -> Option<String> {
        let title = match (self.white, self.black) {
            (None, None) => self.opening?.to_owned(),
            (white, black) => [white.unwrap_or("?"), black.unwrap_or("?")].join(" - "),
        };
        Some(unescaped(title))
    }

    pub(super) fn event_name(&self) -> Option<String> {
        self.event.map(unescaped)
    }

    /// The date without the parts that are not known, so `1858.??.??` is `1858`.
    pub(super) fn known_date(&self) -> Option<String> {
        let known = self.date?.trim_end_matches(['?', '.']);
        (!known.is_empty()).then(|| unescaped(known))
    }
}

fn is_playable(variant: &str) -> bool {
    ORDINARY_VARIANTS.iter().any(|name| same_name(name, variant)) || chess960::is_named(variant)
}

fn unescaped(value: impl Into<String>) -> String {
    let value = value.into();
    if value.contains('\\') { value.replace("\\\"", "\"").replace("\\\\", "\\") } else { value }
}
