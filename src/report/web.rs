//! The web player: games as frames made here, and one script and style that show them.
//!
//! The script holds no rules. A page includes `head.html`, [`STYLE`] in a `<style>` element,
//! [`SCRIPT`] in a `<script>` element, and any number of [`player`]s.

mod frames;
mod looks;

use std::ops::ControlFlow;

use askama::Template;
use serde::Serialize;

use self::frames::{EncodedFrames, FrameEncoder};
use self::looks::CellLook;
use super::seekable::{GameInfo, SeekableGame};
use crate::support::text::printable;

/// The style of every player on a page. It sets nothing outside them.
pub(crate) const STYLE: &str = include_str!("web/player.css");

/// The script that brings every player on a page to life, wherever in the page it stands.
pub(crate) const SCRIPT: &str = concat!(
    "(() => {\n\"use strict\";\n",
    include_str!("web/elements.js"),
    include_str!("web/board.js"),
    include_str!("web/moves.js"),
    include_str!("web/menu.js"),
    include_str!("web/legend.js"),
    include_str!("web/player.js"),
    include_str!("web/page.js"),
    "})();\n"
);

/// The most cells that are drawn for a game that nobody has asked for, over all its steps.
const LIGHT_GAME_CELLS: usize = 8 << 20;
const PLAYER_OPENING: &str = "<div class=\"replay-player\"><script type=\"application/json\">[";
const PLAYER_CLOSING: &str =
    "]</script><noscript>Showing a game needs JavaScript.</noscript></div>";

/// One game, ready to be put into a [`player`].
#[derive(Clone, Debug)]
pub(crate) struct WebGame(String);

/// What `web/board.js` calls a `Film`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WebGameData<'a> {
    index: u64,
    game: &'a str,
    title: Option<&'a str>,
    names: &'a [String],
    players: &'a [String],
    winner: Option<&'a str>,
    result: &'a str,
    named_verdict: &'a str,
    conclusion: String,
    fault: Option<&'a str>,
    remark: Option<&'a str>,
    first_step: usize,
    rules: &'a [&'a str],
    legend: Vec<(CellLook, &'a str)>,
    lanes: &'a [String],
    marks_moves: bool,
    #[serde(flatten)]
    frames: EncodedFrames,
}

impl<'a> WebGameData<'a> {
    fn new(info: &'a GameInfo, presentation: Presentation<'a>, frames: EncodedFrames) -> Self {
        let legend = info.legend.iter().map(|entry| (CellLook::of(&entry.cell), entry.meaning));
        Self {
            index: info.index,
            game: info.facts.title,
            title: info.title.as_deref(),
            names: &info.names,
            players: &info.players,
            winner: info.winner.as_deref(),
            result: &info.result,
            named_verdict: &info.named_verdict,
            conclusion: info.conclusion(),
            fault: info.fault.as_deref(),
            remark: presentation.remark,
            first_step: presentation.first_step,
            rules: info.facts.rules,
            legend: legend.collect(),
            lanes: &info.lanes,
            marks_moves: info.marks_moves,
            frames,
        }
    }
}

/// How a page presents a game, beyond what its file holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presentation<'a> {
    /// The step at which it opens.
    pub(crate) first_step: usize,
    /// Said under its result, such as the cause of a forfeit.
    pub(crate) remark: Option<&'a str>,
}

impl WebGame {
    /// As [`within`](Self::within), unless the game would also take long to draw.
    pub(crate) fn if_light(
        game: &mut SeekableGame,
        presentation: Presentation,
        max_bytes: usize,
    ) -> Option<Self> {
        let grid = game.at(0).grid;
        let cells = grid.width() * grid.height() * game.info.steps.max(1);
        if cells > LIGHT_GAME_CELLS {
            return None;
        }
        Self::within(game, presentation, max_bytes)
    }

    /// `game` for a page, unless it would take more than `max_bytes` of a page.
    pub(crate) fn within(
        game: &SeekableGame,
        presentation: Presentation,
        max_bytes: usize,
    ) -> Option<Self> {
        let mut frames = FrameEncoder::default();
        let flow = game.for_each_view(|view, stale| {
            frames.add(view, stale);
            if frames.bytes_at_least() > max_bytes {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if flow.is_break() {
            return None;
        }
        let data = WebGameData::new(&game.info, presentation, frames.finish());
        let json = serde_json::to_string(&data).expect("a game is plain data");
        // Without a `<`, no text can end the element that holds it.
        let web_game = Self(json.replace('<', "\\u003c"));
        (web_game.bytes() <= max_bytes).then_some(web_game)
    }

    /// How much it adds to a page at most, a [`player`] of its own included.
    pub(crate) fn bytes(&self) -> usize {
        PLAYER_OPENING.len() + self.0.len() + PLAYER_CLOSING.len()
    }
}

/// The HTML of one board with its controls, which shows the first of `web_games` and offers the rest.
pub(crate) fn player(web_games: &[WebGame]) -> String {
    let web_games: Vec<&str> = web_games.iter().map(|web_game| web_game.0.as_str()).collect();
    [PLAYER_OPENING, &web_games.join(","), PLAYER_CLOSING].concat()
}

#[derive(Template)]
#[template(path = "report/web/page.html")]
struct WatchPage<'a> {
    title: &'a str,
    player: String,
    notices: &'a [String],
}

/// A whole page that needs no other file, with one player, and `notices` of what it lacks.
pub(crate) fn page(title: &str, web_games: &[WebGame], notices: &[String]) -> String {
    let page = WatchPage { title: &printable(title), player: player(web_games), notices };
    format!("{page}\n")
}
