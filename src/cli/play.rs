//! `replay play GAME [MAP | SETTING...]`

mod seating;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::options::Seed;
use super::{Status, files, interrupt};
use crate::bots;
use crate::bots::{Assignment, bot_files};
use crate::erased::AnyGame;
use crate::game::{AnyState, GameFacts};
use crate::games::Registry;
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source, list, plural};
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};
use crate::terminal::{ActionFiles, InteractiveGame, console, notice, screen};

const EXAMPLES: &str = "\
Examples:
  replay play chess                         you are White against `smart`
  replay play jeson-mor 9 1 3 2             size, protection, region and capacity
  replay play ysyl --white easy --black human
  replay play sokoban map02.map --save-actions mine
  replay play chess --black uci:stockfish --with stockfish:nodes=500";

#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, such as `chess`
    game: String,
    /// A map or position, or the game's settings as numbers; default: the standard start
    #[arg(value_name = "MAP | SETTING", allow_negative_numbers = true)]
    start: Vec<String>,
    /// A setting of the standard start, such as variant=chess960
    #[arg(long, value_name = "KEY=V", conflicts_with = "start")]
    set: Vec<Assignment>,
    /// Which level of a collection, from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    #[command(flatten)]
    players: seating::PlayerFlags,
    /// The seed of the computer's choices
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    /// Use the line console even on a terminal
    #[arg(long)]
    plain: bool,
    /// Keep the game as a record, for `watch` and `verify`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep the game as a start and action files that replay it
    #[arg(long, value_name = "DIR")]
    save_actions: Option<PathBuf>,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let game = registry.game(&args.game).map_err(|error| {
        match registry.claiming(Path::new(&args.game)) {
            Some(game) => error.with_hint(format!("replay play {} {}", game.name(), args.game)),
            None => error,
        }
    })?;
    args.play(game)
}

impl Args {
    fn play(self, rules: Arc<dyn AnyGame>) -> anyhow::Result<Status> {
        let seed = self.seed.map(Seed::resolve);
        let (start, start_name) = self.start(&*rules, seed)?;
        let players = self.players.seat(&*rules, &*start)?;
        let mut game = InteractiveGame::new(rules.clone(), start, players, seed.unwrap_or(0));
        let record = self.claim_outputs(&game.action_files(), &*rules)?;
        let stop = interrupt::defer();
        // Whatever cuts the game short, what was played is kept.
        let played = if self.plain || !screen::is_available() {
            console::run(&mut game, &stop)
        } else {
            interrupt::before_exit(screen::abandon);
            let shown = screen::play(&mut game, &stop);
            shown.and_then(|()| console::print_result(&mut game)).map_err(Into::into)
        };
        let record = record.zip(self.record).map(|kept| (kept, game.record(&start_name)));
        let actions = self.save_actions.map(|folder| (folder, game.action_files()));
        drop(game);
        // A bot that is still thinking would outlive the game.
        bots::kill_all_before_exit();
        if let Some(((file, path), text)) = record {
            file.replace(&text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        actions.map_or(Ok(()), |(folder, files)| save_actions(&folder, &files))?;
        played.map(|()| if stop.is_cancelled() { Status::Interrupted } else { Status::Done })
    }

    /// The start, and what a record calls it. A map keeps the seed of its own chance.
    fn start(
        &self,
        rules: &dyn AnyGame,
        seed: Option<u64>,
    ) -> Result<(Box<dyn AnyState>, String), InputError> {
        let GameFacts { settings: keys, title, .. } = *rules.facts();
        match self.start.as_slice() {
            [map] if keys.is_empty() || map.parse::<f64>().is_err() => {
                self.read_map(rules, Path::new(map))
            }
            _ if self.level.is_some() => Err(InputError::new("--level needs a collection as MAP")),
            values if values.len() > keys.len() => {
                let expected = match keys {
                    [] => "one map".to_owned(),
                    keys => format!("one map, or numbers for {}", list(keys, "and")),
                };
                let given = plural(values.len(), "argument");
                Err(InputError::new(format!("{title} takes {expected}, not {given}")))
            }
            values => {
                let given = keys.iter().zip(values);
                let defaults = (rules.facts().settings_for_people)();
                let settings = given.fold(defaults, |all, (key, value)| all.with(key, value));
                let given = Settings::from_iter(&self.set);
                given.check_keys(keys, |_| false)?;
                let settings =
                    given.iter().fold(settings, |all, (key, value)| all.with(key, value));
                let mut start = rules.standard(&settings)?;
                if let Some(drawn) =
                    Rng::new(seed.unwrap_or(0)).pick(&rules.drawn_starts(&settings))
                {
                    start = drawn.game.clone();
                }
                seed.inspect(|&seed| start.reseed(seed));
                Ok((start, "standard".into()))
            }
        }
    }

    fn read_map(
        &self,
        rules: &dyn AnyGame,
        path: &Path,
    ) -> Result<(Box<dyn AnyState>, String), InputError> {
        let start = rules.read_start(&files::map(path)?, self.level)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = self.level.map_or_else(|| file.to_string(), |level| format!("{file}:{level}"));
        Ok((start, name))
    }

    /// Finds out before the game, and without emptying anything, that it can be kept. It gives the
    /// file of `--record`, which no other run can write until it is dropped.
    fn claim_outputs(
        &self,
        action_files: &ActionFiles,
        game: &dyn AnyGame,
    ) -> anyhow::Result<Option<OutputFile>> {
        let maps = self.start.iter().filter_map(|name| files::MAPS.on_disk(Path::new(name)));
        let mut guard = WriteGuard::reading(maps);
        guard.add_inputs(self.players.words().flat_map(|player| bot_files(player, Path::new(""))));
        self.record.iter().try_for_each(|path| guard.claim("--record", path, FileKind::RECORD))?;
        if let Some(folder) = &self.save_actions {
            let ActionFiles { start, scripts, schedule } = action_files;
            let is_start = |path: &Path| {
                let Ok(map) = Source::read(path) else { return false };
                matches!(&game.parse_all(&map)[..], [Ok(only)] if only.game.start_text() == map.text())
            };
            let start_kind = FileKind { name: "a start that `play` wrote", is_at: &is_start };
            let files = scripts.iter().map(|file| (file, FileKind::ACTIONS));
            let files = files.chain(schedule.iter().map(|file| (file, FileKind::SCHEDULE)));
            for (file, kind) in files.chain([(start, start_kind)]) {
                guard.claim("--save-actions", &folder.join(&file.name), kind)?;
            }
            let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            probe.with_context(|| format!("cannot write into {}", folder.display()))?;
        }
        let open = |path| {
            OutputFile::open(path).with_context(|| format!("cannot write {}", path.display()))
        };
        self.record.as_deref().map(open).transpose()
    }
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    OutputFile::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn save_actions(folder: &Path, files: &ActionFiles) -> anyhow::Result<()> {
    let ActionFiles { start, scripts, schedule } = files;
    for file in [start].into_iter().chain(scripts).chain(schedule) {
        write(&folder.join(&file.name), &file.text)?;
    }
    let path = |name: &str| folder.join(name).display().to_string();
    let mode = if schedule.is_some() { "FREE_RACE" } else { "ROUND_ROBIN" };
    let mut words = vec!["replay".into(), "1".into(), path(&start.name), mode.into(), "60".into()];
    words.extend(scripts.iter().map(|file| path(&file.name)));
    if let Some(file) = schedule {
        words.extend(["--schedule".into(), format!("@{}", path(&file.name))]);
    }
    notice(format_args!("note: to replay the game: {} --pace 4", shell_words::join(words)));
    Ok(())
}
