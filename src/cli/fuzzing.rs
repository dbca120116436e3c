//! What must hold for any bytes at all. The targets under `.fuzz/` call these, and so do the
//! seeded tests below. Each gives whether the bytes were accepted.

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::path::Path;

use crate::bots::BotServer;
use crate::game::{AnyState, Game, Notation, Rules, StateHash};
use crate::games::chess::Chess;
use crate::games::sokoban::{Action, Sokoban};
use crate::games::ysyl::Ysyl;
use crate::games::{Registry, outside};
use crate::grading::fuzzing::read_as_tables;
use crate::matches::find_kind;
use crate::races::report::frame_verdict;
use crate::ratings::RatingSpec;
use crate::ratings::history::fuzzing::history_of_table;
use crate::record::{GameFile, Reader};
use crate::replay::{AnyReplay, Order, Replay, Script};
use crate::report::Format;
use crate::scenario::Scenario;
use crate::submissions::canvas::CanvasName;
use crate::submissions::moodle::MoodleName;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source};
use crate::{bots, erased, tuning};

/// Separates a start from the action file that is played on it.
const DIVIDER: &str = "\n~\n";
const STARTS_TRIED: usize = 3;
const FRAMES_MAP: &str = "0\n######\n#Aa.@#\n######\n#Bb.@#\n######\n";

/// Reads `bytes` as each kind of file that `G` has, and plays what it can.
pub fn game<G: Game>(bytes: &[u8]) -> bool {
    let in_archive = read_games::<G>(bytes);
    let Some(source) = shown(Source::from_reader("input", bytes)) else { return false };
    let (map, actions) =
        source.text().split_once(DIVIDER).unwrap_or((source.text(), source.text()));
    let starts = read_starts::<G>(map);
    let has_start = !starts.is_empty();
    let start = starts.into_iter().next().or(G::standard(&Settings::new()).ok());
    let has_played = start.is_some_and(|start| play(start, actions));
    has_played || has_start || in_archive
}

/// The first starts that `text` gives under each extension. Each must read back from its own text.
fn read_starts<G: Game>(text: &str) -> Vec<G> {
    let mut starts = Vec::new();
    for extension in G::EXTENSIONS {
        let parsed = G::parse_all(&Source::new(format!("input.{extension}"), text));
        starts.extend(parsed.into_iter().take(STARTS_TRIED).filter_map(shown).map(|it| it.game));
    }
    for start in &starts {
        let text = start.start_text();
        let reread = G::parse(&Source::new("start", &text)).expect("a start reads back");
        assert_eq!(StateHash::of(&reread), StateHash::of(start));
        assert_eq!(reread.start_text(), text);
    }
    starts
}

fn play<G: Game>(start: G, actions: &str) -> bool {
    start.legal_moves(start.to_move(), &mut Vec::new());
    let Some(script) = shown(Script::parse(&start, &Source::new("actions", actions))) else {
        return false;
    };
    let reread = Script::parse(&start, &Source::new("again", script.text()));
    assert_eq!(reread.expect("an action file reads back").actions(), script.actions());
    let every_seat =
        start.seats().into_iter().map(|seat| Script::new(seat, script.actions().into()));
    let replay = Replay::new(start.clone(), every_seat.collect(), Order::Seeded(0));
    let played = replay.expect("the seats exist").play(0);
    let end = played.game();
    assert_eq!(end.board().len(), end.grid().height());
    serde_json::to_string(&end.figures()).is_ok()
}

/// Reads `bytes` as a record of whichever game it names.
pub fn record(bytes: &[u8]) -> bool {
    shown(Reader::new(lines_of(bytes), &Registry::built_in())).is_some_and(has_sound_game)
}

/// Reads `bytes` as a snapshot of each game, and plays on from it.
pub fn snapshot(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut is_accepted = false;
    for game in Registry::built_in().games() {
        if let Some(state) = shown(game.restore(&text)) {
            play_on(state);
            is_accepted = true;
        }
    }
    is_accepted
}

fn play_on(mut state: Box<dyn AnyState>) {
    let seat = state.to_move();
    if let Some(legal) = state.legal_moves(seat).pop() {
        state.play(seat, &legal).expect("a listed move is legal");
    }
    state.rewind(state.plies() / 2);
}

/// Reads `bytes` as a source of ratings, and fits them. It is given twice, since only then are an
/// export's games compared with a record's.
pub fn league(bytes: &[u8]) -> bool {
    let spec = RatingSpec::new(["input", "input"]).jobs(NonZeroUsize::MIN);
    let rated = spec.run_opening(&Registry::built_in(), &|_| Ok(lines_of(bytes)));
    let Some(ratings) = shown(rated) else { return false };
    for standing in ratings.standings() {
        assert!(standing.rating.is_some_and(|rating| rating.elo.is_finite()));
    }
    true
}

/// Reads `bytes` as `win_rates.csv`, and draws its history.
pub fn win_rates(bytes: &[u8]) -> bool {
    let history = Source::from_reader("input", bytes).and_then(|table| history_of_table(&table));
    shown(history).is_some_and(|history| !history.html().is_empty())
}

/// Reads `bytes` as a scenario, without running it.
pub fn scenario(bytes: &[u8]) -> bool {
    let Ok(source) = Source::from_reader("input.toml", bytes) else { return false };
    // `schedule = "@FILE"` would have the fuzzer open files.
    !source.text().contains('@') && shown(Scenario::parse(&source, Path::new(""))).is_some()
}

/// Reads `bytes` as the parameters of a tuning, and as its journal.
pub fn tuning(bytes: &[u8]) -> bool {
    let source = Source::from_reader("input", bytes);
    let is_parameters =
        shown(source.and_then(|it| tuning::parameters::read_anything(&it))).is_some();
    shown(tuning::journal::read_anything(bytes)).is_some() || is_parameters
}

/// Reads `bytes` as the name of a file in a course site's download.
pub fn submission_name(bytes: &[u8]) -> bool {
    let name = String::from_utf8_lossy(bytes);
    let readings = CanvasName::readings(&name);
    for reading in &readings {
        reading.earlier_names(&[Path::new("a-1.txt")]);
    }
    let is_moodles = MoodleName::parse(&name).is_some();
    is_moodles || !readings.is_empty()
}

/// Reads `bytes` as a course site's roster, and as a teacher's overrides.
pub fn roster(bytes: &[u8]) -> bool {
    Source::from_reader("input.csv", bytes).is_ok_and(|it| read_as_tables(&it))
}

/// What a bot writes, in either protocol.
pub fn bot_output(bytes: &[u8]) -> bool {
    bots::read_anything(&String::from_utf8_lossy(bytes))
}

/// What a game that is another program writes.
pub fn referee_output(bytes: &[u8]) -> bool {
    outside::read_anything(&String::from_utf8_lossy(bytes))
}

/// What a runner writes to `replay bot`, in either protocol. A low first byte picks the game.
pub fn bot_input(bytes: &[u8]) -> bool {
    let registry = Registry::built_in();
    let games = registry.games();
    let (game, text) = match bytes {
        [first, rest @ ..] if usize::from(*first) < games.len() => {
            (games[usize::from(*first)].clone(), rest)
        }
        _ => (erased::of::<Chess>(), bytes),
    };
    let random = find_kind(game.player_kinds(), "random").expect("every game has it").clone();
    let server = BotServer::new(game, random, Settings::new()).expect("it needs no setting");
    server.serve(lines_of(text), &mut Vec::new()).is_ok()
}

/// Moves of YSYL as JSON objects, one a line.
pub fn ysyl_json(bytes: &[u8]) -> bool {
    let mut game = Ysyl::default();
    let mut played = 0;
    for object in serde_json::Deserializer::from_slice(bytes).into_iter().map_while(Result::ok) {
        let Ok(action) = game.move_from_json(&object) else { continue };
        let before = game.clone();
        if game.ending().is_none() && game.play(game.to_move(), action).is_ok() {
            assert_eq!(before.move_from_json(&before.move_to_json(action)), Ok(action));
            played += 1;
        }
    }
    played > 0
}

/// What a program printed, as the frames of a small race.
pub fn frames(bytes: &[u8]) -> bool {
    let Some(printed) = shown(Source::from_reader("input", bytes)) else { return false };
    let start = Sokoban::parse(&Source::new("lanes.map", FRAMES_MAP)).expect("the map is sound");
    let script = |seat| Script::new(seat, vec![Action::Right; 2]);
    let scripts = start.seats().into_iter().map(script).collect();
    let race = Replay::new(start, scripts, Order::FreeRace).expect("the seats exist");
    let verdict = AnyReplay::check_frames(&race, &printed, u64::MAX).expect("the race is small");
    frame_verdict::spelt(&verdict, "input", Format::Text).is_ok() && verdict.finding.is_ok()
}

fn lines_of(bytes: &[u8]) -> Lines {
    Lines::new("input", Cursor::new(bytes.to_vec()))
}

fn read_games<G: Game>(bytes: &[u8]) -> bool {
    let file = GameFile::open(lines_of(bytes));
    let games = file.and_then(|file| Reader::of_file(&*erased::of::<G>(), file));
    shown(games).is_some_and(has_sound_game)
}

/// It reads on to the last game, so that every fault is checked.
fn has_sound_game(games: Reader) -> bool {
    let mut has_sound_game = false;
    for game in games {
        match game.fault() {
            Some(fault) => assert_printable(fault),
            None => has_sound_game = true,
        }
    }
    has_sound_game
}

/// The value of `result`. An error must be one that a terminal could show.
fn shown<T>(result: Result<T, InputError>) -> Option<T> {
    if let Err(error) = &result {
        assert_printable(error);
    }
    result.ok()
}

fn assert_printable(error: &InputError) {
    let text = error.to_string();
    assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "{text:?}");
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::games::{chess, jeson_mor, pacman, sokoban, ysyl};
    use crate::support::rng::Rng;

    const DAMAGES: usize = 60;
    const SPLINTERS: [&str; 12] =
        ["\n", " ", "#", "0", "9999999999", "-1", "\"", "é", "\x1b", "=", "{", "("];

    /// Gives `read` each file of `folder` with one of the `extensions`, whole and then damaged.
    fn withstands(folder: &str, extensions: &[&str], read: fn(&[u8]) -> bool) {
        let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
        let is_wanted =
            |path: &Path| extensions.iter().any(|own| path.extension() == Some(own.as_ref()));
        let paths: Vec<_> =
            entries.map(|entry| entry.unwrap().path()).filter(|path| is_wanted(path)).collect();
        assert!(!paths.is_empty());
        for path in paths {
            let whole = fs::read(&path).unwrap();
            assert!(read(&whole), "{}", path.display());
            damage(&whole, read);
        }
    }

    fn damage(whole: &[u8], read: fn(&[u8]) -> bool) {
        let mut rng = Rng::new(0);
        for _ in 0..DAMAGES {
            let mut bytes = whole.to_vec();
            let start = rng.below(whole.len());
            let end = whole.len().min(start + rng.below(4));
            bytes.splice(start..end, rng.pick(&SPLINTERS).unwrap().bytes());
            read(&bytes);
        }
    }

    #[test]
    fn damaged_snapshots_never_cause_a_panic() {
        for game in Registry::built_in().games() {
            let mut state = game.standard(&Settings::new()).unwrap();
            for _ in 0..3 {
                let seat = state.to_move();
                state.play(seat, &state.legal_moves(seat)[0]).unwrap();
            }
            let whole = state.snapshot();
            assert_eq!(game.restore(&whole).unwrap().hash(), state.hash());
            damage(whole.as_bytes(), snapshot);
            let with_absent_seat = whole.replace("\"other_seats\":[]", "\"other_seats\":[[0,25]]");
            assert!(!snapshot(with_absent_seat.as_bytes()));
        }
    }

    fn maps_withstand<G: Game>() {
        withstands("maps", G::EXTENSIONS, game::<G>);
    }

    #[test]
    fn damaged_maps_never_cause_a_panic_and_what_is_read_reads_back() {
        maps_withstand::<sokoban::Sokoban>();
        maps_withstand::<jeson_mor::JesonMor>();
        maps_withstand::<chess::Chess>();
        maps_withstand::<pacman::PacMan>();
        maps_withstand::<ysyl::Ysyl>();
    }

    #[test]
    fn damaged_records_and_scenarios_never_cause_a_panic() {
        withstands("tests/data/records/version-1", &["jsonl"], record);
        withstands("scenarios", &["toml"], scenario);
        withstands("tests/data/folder-v1/whole", &["jsonl", "pgn"], league);
        withstands("tests/data/folder-v1/book-sweep/shard-0", &["jsonl"], league);
        withstands("results/sample", &["csv"], |bytes| {
            win_rates(bytes) || bytes.starts_with(b"index,")
        });
    }

    #[test]
    fn the_names_of_downloads_reach_their_parsers() {
        assert!(submission_name(b"a_1_2_b-1.txt"));
        assert!(submission_name(b"A_1_assignsubmission_file"));
        assert!(!submission_name(b"\xff__"));
    }

    #[test]
    fn damaged_rosters_and_overrides_never_cause_a_panic() {
        withstands("tests/data/rosters", &["csv"], roster);
    }

    #[test]
    fn damaged_tunings_never_cause_a_panic() {
        withstands("tests/data/tuning-1", &["txt", "jsonl"], tuning);
    }

    #[test]
    fn damaged_frames_never_cause_a_panic() {
        withstands("tests/data/frames", &["txt"], frames);
    }

    #[test]
    fn damaged_protocol_lines_never_cause_a_panic() {
        withstands("tests/data/protocols", &["out"], bot_output);
        withstands("tests/data/protocols", &["referee"], referee_output);
        withstands("tests/data/protocols", &["in"], bot_input);
        withstands("tests/data/protocols", &["ysyl"], ysyl_json);
    }
}
