//! The protocols that outside bots speak.

/// How a bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    /// Our own, with one JSON object a line.
    Json,
}

impl Protocol {
    pub(in crate::bots) fn from_prefix(prefix: &str) -> Option<Self> {
        match prefix {
            "uci" => Some(Self::Uci),
            "cmd" => Some(Self::Json),
            _ => None,
        }
    }
}
