//! Who plays: a player as it is written on the command line, the making of one, and outside
//! programs that play over their standard input and output.

pub(crate) mod affinity;
mod arguments;
mod assignment;
mod bot;
mod clock;
mod command_files;
mod command_player;
mod factory;
mod fault;
mod game_program;
mod greeting;
mod json;
mod move_list;
#[cfg_attr(not(unix), path = "bots/process/unsupported.rs")]
mod process;
mod program;
mod protocol;
mod request;
mod sandbox;
mod search_limits;
mod secrets;
mod serve;
mod settings;
mod spec;
mod stop_signal;
mod traffic;
mod uci;

pub(crate) use self::arguments::fill_places;
pub(crate) use self::assignment::{Assignment, PlayerSetting};
pub(crate) use self::clock::time_control_in_seconds;
pub(crate) use self::factory::{PlayerFactory, max_jobs};
pub(crate) use self::fault::shorten;
pub(crate) use self::game_program::{GameCommand, GameProcess};
pub(crate) use self::process::{kill_all_before_exit, raise_open_file_limit};
pub(crate) use self::sandbox::{check_sandbox, check_unreadable};
pub(crate) use self::secrets::Secrets;
pub(crate) use self::serve::{BotServer, ServeError};
pub(crate) use self::settings::{DEFAULT_TIMEOUT, KEYS, duration, is_variable};
pub(crate) use self::spec::{PlayerSpec, bot_files};

/// Reads `text` as what a bot says in either protocol, and gives whether it holds an answer.
#[cfg(any(test, feature = "_fuzzing"))]
pub(crate) fn read_anything(text: &str) -> bool {
    let has_uci_answer = uci::read_anything(text);
    let has_json_answer = json::read_anything(text);
    has_uci_answer || has_json_answer
}
