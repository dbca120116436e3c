//! Who plays in `replay play`: `--white`, `--black` and `--with`.

use crate::bots::{PlayerFactory, PlayerSetting, PlayerSpec};
use crate::erased::AnyGame;
use crate::game::AnyState;
use crate::support::cancel::CancelToken;
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::{InputError, printable};
use crate::terminal::{ComputerPlayer, SeatedPlayer, notice};

const HUMAN: &str = "human";
const COLOURS: [&str; 2] = ["white", "black"];
/// The opponent that a person gets, where the game has it.
const DEFAULT_OPPONENT: &str = "smart";

#[derive(clap::Args)]
pub(super) struct PlayerFlags {
    /// `human`, a built-in player, `uci:COMMAND` or `cmd:COMMAND`; also the player of a game for one
    #[arg(long, value_name = "PLAYER", default_value = HUMAN)]
    white: String,
    /// The same; default: `smart`
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// A setting of one player, by its name or colour; without NAME, of every computer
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
        let mut players = Vec::new();
        for ((spec, own), seat) in specs.iter().zip(self.settings(&specs)?).zip(start.seats()) {
            let computer = if spec.kind() == HUMAN {
                None
            } else {
                let settings = [&Settings::new(), &own];
                let factory = PlayerFactory::new(spec, game, game.player_kinds(), settings, true)?;
                factory.start(&CancelToken::new())?;
                for warning in factory.vet()? {
                    notice(format_args!("warning: {}", printable(&warning)));
                }
                let text = start.start_text();
                factory.check_start(&text, &text)?;
                Some(ComputerPlayer::new(factory.build()?))
            };
            players.push(SeatedPlayer { seat, name: spec.name().into(), computer });
        }
        Ok(players)
    }

    /// One for each seat.
    fn specs(
        &self,
        game: &dyn AnyGame,
        start: &dyn AnyState,
    ) -> Result<Vec<PlayerSpec>, InputError> {
        let mut known = game.player_names();
        let opponent = known.iter().find(|&&name| name == DEFAULT_OPPONENT).or(known.last());
        let opponent = self.black.as_deref().or(opponent.copied()).unwrap_or(HUMAN);
        let white: PlayerSpec = self.white.parse()?;
        let specs = match start.seats().len() {
            _ if game.facts().has_turns() => {
                PlayerSpec::parse_all(&[self.white.as_str(), opponent])?
            }
            _ if self.black.is_some() => {
                let error = InputError::new(format!("{} has no Black", game.facts().title));
                return Err(error.with_hint("--white names the player of a game for one"));
            }
            seats if seats > 1 && white.kind() != HUMAN => {
                let cause = format!("a computer plays only starts with one player, not {seats}");
                return Err(InputError::new(cause));
            }
            seats => vec![white; seats],
        };
        known.insert(0, HUMAN);
        let is_known =
            |kind: &str| kind.contains(':') || known.iter().any(|name| same_name(name, kind));
        match specs.iter().find(|spec| !is_known(spec.kind())) {
            Some(unknown) => Err(unknown_name("player", unknown.kind(), &known)),
            None => Ok(specs),
        }
    }

    /// The settings of each of `specs`.
    fn settings(&self, specs: &[PlayerSpec]) -> Result<Vec<Settings>, InputError> {
        let mut all = vec![Settings::new(); specs.len()];
        let computers =
            || specs.iter().zip(COLOURS).enumerate().filter(|(_, (spec, _))| spec.kind() != HUMAN);
        for PlayerSetting { player, setting } in &self.with {
            let mut is_taken = false;
            for (place, (spec, colour)) in computers() {
                if player
                    .as_ref()
                    .is_none_or(|name| same_name(name, spec.name()) || same_name(name, colour))
                {
                    all[place] = all[place].clone().with(&setting.key, &setting.value);
                    is_taken = true;
                }
            }
            if !is_taken {
                let names: Vec<&str> = computers().map(|(_, (spec, _))| spec.name()).collect();
                let error = match player {
                    Some(name) => unknown_name("computer player", name, &names),
                    None => InputError::new("no computer plays in this game"),
                };
                return Err(error.within("--with"));
            }
        }
        Ok(all)
    }
}
