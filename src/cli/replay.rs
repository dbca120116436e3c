//! `replay REPEAT MAP MODE FPS ACTIONS...`

use super::Status;
use crate::registry::{GameList, Registry};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args, _: &Registry<impl GameList>) -> anyhow::Result<Status> {
    anyhow::bail!("name a command")
}
