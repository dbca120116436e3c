//! Those of a bot's settings that confine it.

use std::path::PathBuf;

use crate::support::limits::{SANDBOX_MEMORY_MIB, SANDBOX_MEMORY_SETTING_MIB};
use crate::support::settings::Settings;
use crate::support::text::InputError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::bots) struct SandboxSettings {
    /// Whether the kernel restricts the bot. If not, it only runs as the `user`.
    pub(super) is_enforced: bool,
    pub(super) readable: Vec<PathBuf>,
    pub(super) writable: Vec<PathBuf>,
    pub(super) memory_mib: u64,
    pub(super) user: Option<u32>,
}

impl SandboxSettings {
    /// `None` for a bot that is not confined.
    pub(in crate::bots) fn new(settings: &Settings) -> Result<Option<Self>, InputError> {
        let switch = settings.choice("sandbox", &[("true", true), ("false", false)])?;
        // Whoever gives only one of these believes that the bot is confined.
        let dependent = ["readable", "writable", "memory"];
        if switch.is_none()
            && let Some(key) = dependent.into_iter().find(|key| settings.get(key).is_some())
        {
            return Err(InputError::new(format!("{key} needs the setting sandbox=true")));
        }
        let memory_mib = settings.number("memory", SANDBOX_MEMORY_SETTING_MIB)?;
        let user = settings.number("user", 1..=u64::from(u32::MAX - 1))?;
        let is_enforced = switch == Some(true);
        if !is_enforced && user.is_none() {
            return Ok(None);
        }
        Ok(Some(Self {
            is_enforced,
            readable: paths(settings, "readable"),
            writable: paths(settings, "writable"),
            memory_mib: memory_mib.unwrap_or(SANDBOX_MEMORY_MIB),
            user: user.map(|user| user as u32),
        }))
    }
}

fn paths(settings: &Settings, key: &str) -> Vec<PathBuf> {
    let listed = settings.get(key).unwrap_or_default().split(',').map(str::trim);
    listed.filter(|path| !path.is_empty()).map(PathBuf::from).collect()
}
