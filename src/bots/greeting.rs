//! What a program says of itself as it starts.

use super::json::Wants;

#[derive(Default)]
pub(super) struct Greeting {
    /// What the user should know. Each is a phrase that follows the bot's name.
    pub(super) warnings: Vec<String>,
    /// Such a phrase for each option that it would ignore.
    pub(super) ignored_options: Vec<String>,
    pub(super) wants: Wants,
    /// Whether it is `replay bot`, which can take every start that we can.
    pub(super) is_ours: bool,
    pub(super) plays_chess960: bool,
}
