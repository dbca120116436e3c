//! Who plays in `replay play`: `--white`, `--black` and `--with`.

use std::mem;

use crate::bots::{PlayerFactory, PlayerSetting, PlayerSpec};
use crate::cli::output::warn;
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::support::cancel::CancelToken;
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;
use crate::terminal::console::HUMAN;
use crate::terminal::{ComputerPlayer, SeatedPlayer};
use crate::tournament::TournamentSpec;

const COLOURS: [&str; 2] = ["white", "black"];
/// The opponent that a person gets, where the game has it.
const DEFAULT_OPPONENT: &str = "smart";

#[derive(clap::Args)]
pub(super) struct PlayerFlags {
    /// Who plays White, or a game for one: `human`, a built-in player, `uci:COMMAND` or
    /// `cmd:COMMAND`
    #[arg(long, value_name = "PLAYER", default_value = HUMAN)]
    white: String,
    /// Who plays Black and any further seat, written as for --white [default: smart, or else the
    /// game's only player]
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// A setting of the computer player whose name or colour is NAME. Without NAME, all of them get it
    #[arg(long, value_name = "[NAME:]KEY=VALUE")]
    with: Vec<PlayerSetting>,
}

impl PlayerFlags {
    /// The players as they were written.
    pub(super) fn words(&self) -> impl Iterator<Item = &String> {
        [&self.white].into_iter().chain(&self.black)
    }

    /// Seats the players at `start`. Outside bots are started, so that a failure shows at once.
    pub(super) fn seat(
        &self,
        game: &dyn AnyGame,
        start: &dyn AnyState,
    ) -> anyhow::Result<Vec<SeatedPlayer>> {
        start.rules().check_two_sides()?;
        let specs = self.specs(game, start)?;
        let settings = self.settings(&specs)?;
        let mut players = Vec::new();
        for (place, seat) in start.seats().into_iter().enumerate() {
            let spec = &specs[place];
            let mut computer = None;
            if !is_human(spec) {
                computer = Some(start_computer(spec, &settings[place], game, start)?);
            }
            players.push(SeatedPlayer { seat, name: spec.name().into(), computer });
        }
        Ok(players)
    }

    /// `spec` with so many players, for a game that is another program.
    pub(super) fn seat_in(&self, mut spec: TournamentSpec, seats: usize) -> TournamentSpec {
        spec.players = vec![self.black.as_deref().unwrap_or("random").into(); seats];
        spec.players[0].clone_from(&self.white);
        for given in &self.with {
            match given.player {
                Some(_) => spec.options.with.push(given.clone()),
                None => spec.options.each.push(given.setting.clone()),
            }
        }
        spec
    }

    /// One for each seat.
    fn specs(
        &self,
        game: &dyn AnyGame,
        start: &dyn AnyState,
    ) -> Result<Vec<PlayerSpec>, InputError> {
        let white: PlayerSpec = self.white.parse()?;
        let specs = if game.facts().has_turns() {
            let black = self.black.as_deref().unwrap_or_else(|| default_opponent(game));
            PlayerSpec::parse_all(&[self.white.as_str(), black])?
        } else {
            self.specs_without_turns(white, game, start.seats().len())?
        };
        check_kinds(&specs, game)?;
        Ok(specs)
    }

    /// The one player takes all the `seats`.
    fn specs_without_turns(
        &self,
        player: PlayerSpec,
        game: &dyn AnyGame,
        seats: usize,
    ) -> Result<Vec<PlayerSpec>, InputError> {
        if self.black.is_some() {
            let error = InputError::new(format!("{} has no Black", game.facts().title));
            return Err(error.with_hint("--white names the player of a game for one"));
        }
        if seats > 1 && !is_human(&player) {
            let cause = format!("a computer plays only starts with one player, not {seats}");
            return Err(InputError::new(cause));
        }
        Ok(vec![player; seats])
    }

    /// The settings of each of `specs`.
    fn settings(&self, specs: &[PlayerSpec]) -> Result<Vec<Settings>, InputError> {
        let mut all = vec![Settings::new(); specs.len()];
        for PlayerSetting { player, setting } in &self.with {
            let places = computers_called(player.as_deref(), specs);
            for place in places.map_err(|error| error.within("--with"))? {
                all[place] = mem::take(&mut all[place]).with(&setting.key, &setting.value);
            }
        }
        Ok(all)
    }
}

fn is_human(spec: &PlayerSpec) -> bool {
    spec.kind() == HUMAN
}

fn default_opponent(game: &dyn AnyGame) -> &str {
    let names = game.player_names();
    if names.contains(&DEFAULT_OPPONENT) {
        return DEFAULT_OPPONENT;
    }
    names.last().copied().unwrap_or(HUMAN)
}

fn check_kinds(specs: &[PlayerSpec], game: &dyn AnyGame) -> Result<(), InputError> {
    let mut known = vec![HUMAN];
    known.extend(game.player_names());
    for kind in specs.iter().map(PlayerSpec::kind) {
        let is_outside_bot = kind.contains(':');
        if !is_outside_bot && !known.iter().any(|name| same_name(name, kind)) {
            return Err(unknown_name("player", kind, &known));
        }
    }
    Ok(())
}

/// The places of the computer players whose name or colour is `name`, or without it of them all.
/// There is at least one.
fn computers_called(name: Option<&str>, specs: &[PlayerSpec]) -> Result<Vec<usize>, InputError> {
    let mut places: Vec<usize> = (0..specs.len()).filter(|&it| !is_human(&specs[it])).collect();
    let Some(name) = name else {
        if places.is_empty() {
            return Err(InputError::new("no computer plays in this game"));
        }
        return Ok(places);
    };
    let names: Vec<&str> = places.iter().map(|&place| specs[place].name()).collect();
    places.retain(|&place| same_name(name, specs[place].name()) || same_name(name, COLOURS[place]));
    if places.is_empty() {
        return Err(unknown_name("computer player", name, &names));
    }
    Ok(places)
}

fn start_computer(
    spec: &PlayerSpec,
    own_settings: &Settings,
    game: &dyn AnyGame,
    start: &dyn AnyState,
) -> anyhow::Result<ComputerPlayer> {
    let settings = [&Settings::new(), own_settings];
    let factory = PlayerFactory::new(spec, game, game.player_kinds(), settings, true)?;
    factory.start(&CancelToken::new())?;
    for warning in factory.vet()? {
        warn(&warning);
    }
    let text = start.start_text();
    factory.check_start(&text, &text)?;
    Ok(ComputerPlayer::new(factory.build()?))
}
