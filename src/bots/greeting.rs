//! What a program says of itself as it starts.

use super::json::Wants;
use super::uci::ListedOption;

#[derive(Default)]
pub(super) struct Greeting {
    /// What the user should know. Each is a phrase that follows the bot's name.
    pub(super) warnings: Vec<String>,
    /// An engine's.
    pub(super) listed_options: Vec<ListedOption>,
    pub(super) wants: Wants,
    /// Whether it is `replay bot`, which can take every start that we can.
    pub(super) is_ours: bool,
    pub(super) plays_chess960: bool,
}
