//! Many games between players, with the same results however they are run.

pub(crate) mod bot;
pub(crate) mod entrant;
pub(crate) mod referee;
