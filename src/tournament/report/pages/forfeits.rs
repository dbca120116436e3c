//! The forfeits of a run, grouped by their cause, with the account of each.

use std::cmp::Reverse;
use std::collections::HashMap;

use askama::Template;

use super::lost_games::LostGame;
use super::words;
use crate::matches::LastOutput;
use crate::report::labels::{self, name};
use crate::report::numbers::grouped;
use crate::report::table::{Table, TableBuilder};
use crate::tournament::forfeit_file::{FORFEITS_FILE, ForfeitLine, StoredForfeits};

/// The causes that are shown.
const CAUSES: usize = 20;

/// The forfeits of one player that have one cause.
pub(super) struct ForfeitGroup<'a> {
    pub(super) player: String,
    /// As its first game has it.
    pub(super) cause: String,
    games: Vec<&'a LostGame<'a>>,
    /// Of its first games, as far as there is room.
    pub(super) accounts: Vec<Account>,
}

/// All that is known of one forfeit.
#[derive(Template)]
#[template(path = "tournament/report/pages/forfeit.html")]
pub(crate) struct Account {
    index: u64,
    ply: u32,
    cause: String,
    texts: Vec<Quote>,
    has_board: bool,
}

/// What was sent to a bot, or what it wrote.
struct Quote {
    title: &'static str,
    text: String,
}

impl Account {
    /// For a page that shows no games.
    pub(crate) fn without_board(forfeit: &ForfeitLine) -> Self {
        Self { has_board: false, ..Self::new(forfeit.index, forfeit) }
    }

    fn new(index: u64, forfeit: &ForfeitLine) -> Self {
        let LastOutput { sent, received, stdout, stderr } = &forfeit.last_output;
        let quote = |title, text: &str| Quote { title, text: labels::lines(text) };
        let mut texts = vec![
            quote("The last request", sent),
            quote("Its answer", received),
            quote("The end of its standard error", stderr),
        ];
        if stdout != received {
            texts.push(quote("The end of its standard output", stdout));
        }
        let cause = labels::text(&forfeit.cause());
        Self { index, ply: forfeit.ply, cause, texts, has_board: true }
    }
}

impl ForfeitGroup<'_> {
    pub(super) fn count(&self) -> String {
        words::games(self.games.len() as u64)
    }

    pub(super) fn note(&self) -> Option<String> {
        let rest = format!("{FORFEITS_FILE} has all.");
        labels::part(self.accounts.len(), self.games.len() as u64, "accounts", &rest)
    }

    /// Takes out the links to the games that have no board after all.
    pub(super) fn keep_board_links(&mut self, has_board: impl Fn(u64) -> bool) {
        for account in &mut self.accounts {
            account.has_board = has_board(account.index);
        }
    }
}

/// The commonest causes among the `lost` games, the commonest first.
pub(super) fn groups<'a>(lost: &'a [LostGame<'a>]) -> Vec<ForfeitGroup<'a>> {
    let mut groups = Vec::new();
    let mut places = HashMap::new();
    for game in lost {
        let Some(forfeit) = &game.forfeit else { continue };
        let place = *places.entry(forfeit.cause_key()).or_insert(groups.len());
        if place == groups.len() {
            groups.push(ForfeitGroup {
                player: name(&game.row.player),
                cause: labels::text(&forfeit.cause()),
                games: Vec::new(),
                accounts: Vec::new(),
            });
        }
        groups[place].games.push(game);
    }
    groups.sort_by_key(|group| Reverse(group.games.len()));
    groups.truncate(CAUSES);
    groups
}

/// Gives every group its first account, then its second and so on, until `room` bytes are full.
pub(super) fn add_accounts(groups: &mut [ForfeitGroup], mut room: usize) {
    let turns = groups.iter().map(|group| group.games.len()).max().unwrap_or(0);
    for turn in 0..turns {
        for group in groups.iter_mut() {
            let Some(LostGame { game, forfeit: Some(forfeit), .. }) = group.games.get(turn) else {
                continue;
            };
            let account = Account::new(game.index, forfeit);
            let Some(left) = room.checked_sub(account.to_string().len()) else { return };
            room = left;
            group.accounts.push(account);
        }
    }
}

/// Says so if the `groups` do not hold every forfeit.
pub(super) fn left_out(stored: &StoredForfeits, groups: &[ForfeitGroup]) -> Option<String> {
    let shown = groups.iter().map(|group| group.games.len()).sum();
    labels::part(shown, stored.count(), "forfeits", &format!("{FORFEITS_FILE} has all."))
}

pub(super) fn table(stored: &StoredForfeits, groups: &[ForfeitGroup]) -> Table {
    TableBuilder::new(groups)
        .text("Player", |group| group.player.clone())
        .number("Games", |group| grouped(group.games.len() as u64))
        .text("Cause", |group| group.cause.clone())
        .with_note(left_out(stored, groups))
}
