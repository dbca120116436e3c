//! The web player: games as frames made here, and one script and style that show them.
//!
//! The script holds no rules. A page includes `head.html`, [`STYLE`] in a
//! `<style data-player>` element, [`SCRIPT`] in a `<script>` element, and any number of [`player`]s.

mod film;
mod frames;
mod looks;
mod positions;

use askama::Template;
use serde::Serialize;

use self::film::Film;
use super::phrases::is_name;
use super::seekable::{GameInfo, SeekableGame};
use crate::support::text::printable;

/// The style of every player on a page. It sets nothing outside them.
pub(crate) const STYLE: &str = include_str!("web/player.css");

/// The script that brings every player on a page to life, wherever in the page it stands.
pub(crate) const SCRIPT: &str = concat!(
    "(() => {\n\"use strict\";\n",
    include_str!("web/elements.js"),
    include_str!("web/games.js"),
    include_str!("web/board.js"),
    include_str!("web/playhead.js"),
    include_str!("web/moves.js"),
    include_str!("web/scores.js"),
    include_str!("web/menu.js"),
    include_str!("web/legend.js"),
    include_str!("web/sharing.js"),
    include_str!("web/player.js"),
    include_str!("web/page.js"),
    "})();\n"
);

/// The most cells that are drawn for a game that nobody has asked for, over all its steps.
const LIGHT_GAME_CELLS: usize = 8 << 20;

/// One game, ready to be put into a [`player`].
#[derive(Clone, Debug)]
pub(crate) struct WebGame(String);

/// What `web/games.js` calls an `Entry`: all that the menu needs, and the game itself.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry<'a> {
    index: u64,
    about: Vec<&'a str>,
    names: Vec<&'a str>,
    winner: Option<&'a str>,
    result: &'a str,
    named_verdict: &'a str,
    film: &'a StoredFilm<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum StoredFilm<'a> {
    Plain(&'a Film<'a>),
    Packed(String),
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
        let film = Film::draw(game, presentation, max_bytes)?;
        Self::new(&game.info, &StoredFilm::Plain(&film), max_bytes)
    }

    /// As [`within`](Self::within), in a fraction of the room. The browser unpacks such a game only
    /// when it is chosen, so it cannot be the first of its player.
    pub(crate) fn packed(game: &SeekableGame, max_bytes: usize) -> Option<Self> {
        let film = Film::draw(game, Presentation::default(), max_bytes)?;
        Self::new(&game.info, &StoredFilm::Packed(film.packed()), max_bytes)
    }

    fn new(info: &GameInfo, film: &StoredFilm, max_bytes: usize) -> Option<Self> {
        let about = [&info.title, &info.event, &info.date].into_iter().flatten();
        let entry = Entry {
            index: info.index,
            about: about.map(String::as_str).collect(),
            names: info.names.iter().map(String::as_str).filter(|name| is_name(name)).collect(),
            winner: info.winner.as_deref(),
            result: &info.result,
            named_verdict: &info.named_verdict,
            film,
        };
        let json = serde_json::to_string(&entry).expect("a game is plain data");
        // Without a `<`, no text can end the element that holds it.
        let web_game = Self(json.replace('<', "\\u003c"));
        (web_game.bytes() <= max_bytes).then_some(web_game)
    }

    /// How much it adds to a [`player`].
    pub(crate) fn bytes(&self) -> usize {
        self.0.len() + ",".len()
    }
}

/// The games that belong with those of a [`player`], but that it does not hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unseen {
    pub(crate) games: u64,
    /// Whether there may be more, which were not counted.
    pub(crate) is_lower_bound: bool,
}

#[derive(Template)]
#[template(path = "report/web/player.html")]
struct PlayerElement<'a> {
    web_games: &'a [WebGame],
    unseen: Unseen,
}

/// The HTML of one board with its controls, which shows the first of `web_games` and offers the rest.
pub(crate) fn player(web_games: &[WebGame], unseen: Unseen) -> String {
    PlayerElement { web_games, unseen }.to_string()
}

#[derive(Template)]
#[template(path = "report/web/page.html")]
struct WatchPage<'a> {
    title: &'a str,
    player: &'a str,
    notices: &'a [String],
}

/// A whole page that needs no other file, with one [`player`], and `notices` of what it lacks.
pub(crate) fn page(title: &str, player: &str, notices: &[String]) -> String {
    let page = WatchPage { title: &printable(title), player, notices };
    format!("{page}\n")
}
