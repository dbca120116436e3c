//! A task whose answer is a bot, which plays a tournament.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempDir;

use super::mark::{Judgement, Problem, game_to_show};
use crate::class::{FileProblem, FoundFile, HandIn};
use crate::erased::AnyGame;
use crate::players::PlayerSpec;
use crate::record_format::RECORD_FILE;
use crate::results::{Results, Row, Verdict};
use crate::settings::same_name;
use crate::text::{InputError, plural};
use crate::tournament::map_starts::MapInput;
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::{Observer, TournamentSpec};

pub(super) struct BotTask {
    spec: TournamentSpec,
    game: Arc<dyn AnyGame>,
    /// The name of the student's player.
    player: Option<String>,
}

impl BotTask {
    /// Also gives the files of the student's bot. That is the outside bot which a gate names, or else the first.
    pub(super) fn new(
        mut spec: TournamentSpec,
        game: Arc<dyn AnyGame>,
        map: Option<&Path>,
        folder: &Path,
    ) -> Result<(Self, Vec<PathBuf>), InputError> {
        let folder = std::path::absolute(Path::new(".").join(folder)).map_err(InputError::new)?;
        let (players, mut gates) = (PlayerSpec::parse_all(&spec.players)?, spec.options.gates());
        let gated = Vec::from_iter(gates.players_mut().map(|(_, name)| name.clone()));
        let is_gated =
            |player: &&PlayerSpec| gated.iter().any(|name| same_name(name, player.name()));
        let bots = players.iter().filter(|player| player.program.is_some());
        let student = bots.clone().find(is_gated).or(bots.clone().next()).map(PlayerSpec::name);
        let mut files = Vec::new();
        for (written, player) in spec.players.iter_mut().zip(&players) {
            let Some((_, words)) = &player.program else { continue };
            let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy()));
            let own = if Some(player.name()) == student {
                student_words(&words, &folder)
            } else {
                Vec::new()
            };
            files.extend(
                own.iter()
                    .map(|&place| Path::new(words[place].trim_start_matches("./")).to_owned()),
            );
            // The grader's files are spelt out, so that no file of a student's can stand in for one.
            let spelt = words.iter().enumerate().map(|(place, word)| match folder.join(&**word) {
                file if file.is_file() && !own.contains(&place) => file.display().to_string(),
                _ => word.to_string(),
            });
            let protocol = player.kind().split(':').next().unwrap_or_default();
            *written = format!("{}={protocol}:{}", player.name(), shell_words::join(spelt));
        }
        let has_folder = |name: &str| {
            spec.options
                .with
                .iter()
                .any(|it| it.player.as_deref() == Some(name) && same_name(&it.setting.key, "dir"))
        };
        if let Some(name) = student.filter(|name| !has_folder(name)) {
            spec = spec.with(name, "dir", ".");
        }
        (spec.map, spec.bot_folder) = (map.map(|map| MapInput::File(map.into())), Some(folder));
        let player =
            PreparedTournament::new(&spec, game.clone(), &()).map(|_| student.map(String::from))?;
        Ok((Self { spec, game, player }, files))
    }

    pub(super) fn is_demanding(&self) -> bool {
        self.spec.options.gates() != Default::default()
    }

    pub(super) fn judge(
        &self,
        hand_in: &HandIn,
        found: &[FoundFile],
        explains: bool,
        jobs: NonZeroUsize,
    ) -> Result<Judgement, Problem> {
        let scratch = TempDir::new()
            .map_err(|error| Problem::Undecided(format!("there is no scratch folder: {error}")))?;
        let [home, out] = ["bot", "results"].map(|name| scratch.path().join(name));
        // The folder is another for every run, and must not show in what is written.
        let steady = |text: &str| {
            text.replace(&format!("{}/", home.display()), "")
                .replace(&home.display().to_string(), ".")
        };
        fs::create_dir(&home).map_err(|error| Problem::Undecided(error.to_string()))?;
        hand_in.unpack(found, &home)?;
        let mut spec = self.spec.clone().jobs(jobs);
        (spec.bot_folder, spec.out) = (Some(home.clone()), explains.then(|| out.clone()));
        let forfeit = FirstForfeit::default();
        let cannot_run = |error: &dyn ToString| {
            FileProblem::Unreadable(format!(
                "bot: {}",
                steady(&error.to_string()).replace('\n', "; ")
            ))
        };
        let results = spec.run_with(&self.game, &forfeit).map_err(|error| cannot_run(&error))?;
        let player = self.player.as_ref().or(results.rows.first().map(|row| &row.player));
        let rows = Vec::from_iter(results.rows.iter().filter(|row| Some(&row.player) == player));
        let mut judgement = judgement(&results, &rows);
        let account = forfeit.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        judgement.boards = account.as_deref().map(steady).filter(|_| !judgement.is_passed);
        let not_won = rows
            .iter()
            .flat_map(|row| row.lost.iter().chain(&row.undecided))
            .min_by_key(|game| !game.is_forfeit);
        if let Some(lost) = not_won.filter(|_| explains && !judgement.is_passed) {
            let game = fs::read(out.join(RECORD_FILE))
                .ok()
                .and_then(|record| game_to_show(&*self.game, record, lost.index));
            judgement.sentences.extend(game.iter().map(|game| {
                format!("This is a game that your bot did not win: {}.", game.info.named_verdict)
            }));
            judgement.game =
                game.map(|game| (game.info.steps, game)).map(|(last, game)| (game, last));
        }
        Ok(judgement)
    }
}

/// The places of the words of a command that name a student's files: those that look like a file and are
/// not the grader's. A grader may keep a model answer under the same name, so there is at least the last.
fn student_words(words: &[impl AsRef<str>], folder: &Path) -> Vec<usize> {
    let looks_like_file = |place: &usize| {
        let word = words[*place].as_ref();
        let has_extension = Path::new(word)
            .extension()
            .is_some_and(|it| it.to_string_lossy().starts_with(char::is_alphabetic));
        let is_inside = Path::new(word)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        is_inside
            && !word.starts_with('-')
            && !word.contains(['=', ' '])
            && (has_extension || word.contains('/'))
    };
    let files = Vec::from_iter((0..words.len()).filter(looks_like_file));
    let absent = Vec::from_iter(
        files.iter().copied().filter(|&place| !folder.join(words[place].as_ref()).is_file()),
    );
    if absent.is_empty() { files.last().copied().into_iter().collect() } else { absent }
}

/// `rows` are those of the student's player.
fn judgement(results: &Results, rows: &[&Row]) -> Judgement {
    let games: u64 = rows.iter().map(|row| row.games()).sum();
    let gates = &results.plan.gates;
    let meeting = |row: &&Row| match (
        gates.min_win_rate.is_empty(),
        gates.min_score.is_empty() && gates.min_elo.is_empty() && gates.sprt.is_none(),
    ) {
        (false, _) => row.wins as f64,
        (true, false) => row.points(),
        (true, true) => (row.games() - row.forfeits) as f64,
    };
    let mut sentences =
        Vec::from_iter(results.gates.iter().map(|gate| format!("{}.", gate.finding)));
    if sentences.is_empty() {
        sentences.push(format!("It played {}.", plural(games, "game")));
    }
    let open = results
        .gates
        .iter()
        .find(|gate| gate.verdict == Verdict::Undecided)
        .filter(|_| results.verdict() == Verdict::Undecided);
    Judgement {
        is_passed: results.verdict() == Verdict::Passed,
        share: rows.iter().map(meeting).sum::<f64>() / games.max(1) as f64,
        problem: open.map(|gate| Problem::Undecided(gate.finding.clone())),
        sentences,
        ..Judgement::default()
    }
}

/// Keeps the account of the first forfeit.
#[derive(Default)]
struct FirstForfeit(Mutex<Option<String>>);

impl Observer for FirstForfeit {
    fn forfeit(&self, _index: u64, account: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| account.into());
    }
}
