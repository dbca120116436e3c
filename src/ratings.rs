//! What many runs show together: a rating list of all their players, and a history of their results.

pub(crate) mod history;
pub(crate) mod league;
