//! The players that a rating list leaves out.

use std::collections::BTreeMap;

use crate::support::settings::unknown_name;
use crate::support::text::InputError;

/// Each name, and whether a game has had it.
pub(super) struct Exclusions(BTreeMap<String, bool>);

impl Exclusions {
    pub(super) fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| (name.clone(), false)).collect())
    }

    /// Whether the player called `name` is left out.
    pub(super) fn covers(&mut self, name: &str) -> bool {
        let Some(is_met) = self.0.get_mut(name) else { return false };
        *is_met = true;
        true
    }

    /// Refuses a name that no game has had, since the player that was meant would stay in the list.
    pub(super) fn check_met(&self, others: &[&str]) -> Result<(), InputError> {
        match self.0.iter().find(|(_, is_met)| !**is_met) {
            Some((name, _)) => Err(unknown_name("player", name, others).within("--exclude")),
            None => Ok(()),
        }
    }
}
