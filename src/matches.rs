//! One game between players: the loop, its limits, adjudication, notes and logs.

mod adjudication;
mod exchange;
mod log;
mod player;
mod player_kind;
mod table;
mod text_player;
mod typed_player;
mod typed_table;

pub(crate) use self::adjudication::{ADJUDICATION, Adjudication};
pub(crate) use self::log::GameLog;
pub(crate) use self::player::{
    Answer, AnyPlayer, AnyTurn, Incident, LastOutput, PlayerError, TimeLeft,
};
pub(crate) use self::player_kind::{AnyPlayerKind, find_kind};
pub(crate) use self::table::{MatchEnd, MatchGame, MatchLimits, MatchSetup, Table};
pub use self::text_player::{Breakdown, TextPlayer};
