//! Bounds on input, far above real use. `docs/limits.md` lists them.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A file that is read whole: a map, an action file, a collection, a scenario.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// An opening book, which a tournament streams.
pub(crate) const BOOK_BYTES: u64 = 1 << 30;
/// Starts in an opening book.
pub(crate) const BOOK_STARTS: usize = 10_000_000;
/// Blank lines in a row in a record.
pub(crate) const RECORD_BLANK_LINES: usize = 1_000_000;
/// One line of a record, which holds one game.
pub(crate) const RECORD_LINE_BYTES: usize = 256 << 20;
/// Rows, and columns, of a map or a maze.
pub(crate) const BOARD_SIDE: usize = 4_096;
/// Levels in one Sokoban collection.
pub(crate) const SOKOBAN_COLLECTION_LEVELS: usize = 250_000;
/// Cells in all the levels of a collection, once run lengths are spelt out.
pub(crate) const SOKOBAN_COLLECTION_CELLS: usize = 1 << 26;
/// Solutions and saved games after one board.
pub(crate) const SOKOBAN_LEVEL_SOLUTIONS: usize = 1_000;
/// Moves in a LURD file, or in all the solutions of one level.
pub(crate) const SOKOBAN_SOLUTION_MOVES: usize = 1 << 25;
/// Run-length groups within one another.
pub(crate) const SOKOBAN_GROUP_DEPTH: usize = 32;
/// Floor cells of a level that Sokoban's `smart` takes on.
pub(crate) const SOKOBAN_SEARCH_CELLS: usize = 1 << 20;
/// What the search of Sokoban's `smart` may store.
pub(crate) const SOKOBAN_SEARCH_BYTES: usize = 256 << 20;
/// Action files in one replay: one for each letter of a schedule.
pub(crate) const ACTION_FILES: usize = 26;
/// Rejection messages kept for one game.
pub(crate) const MESSAGES: usize = 1_000;
/// Steps in a schedule that is given to follow.
pub(crate) const SCHEDULE_STEPS: usize = 64 << 20;
/// Games in one replay.
pub(crate) const REPEAT: u64 = 1_000_000_000_000;
/// Frames a second.
pub(crate) const FPS: u32 = 10_000;
/// One line from an outside bot.
pub(crate) const BOT_LINE_BYTES: usize = 1 << 20;
/// What an outside bot may write before one answer.
pub(crate) const BOT_ANSWER_BYTES: usize = 16 << 20;
/// One move of a game that is another program.
pub(crate) const OUTSIDE_MOVE_BYTES: usize = 16 << 10;
/// The name of such a game, each of its settings' keys, and what is kept of a reason.
pub(crate) const OUTSIDE_NAME_CHARACTERS: usize = 200;
/// The rows, and the columns, that are drawn of its board.
pub(crate) const OUTSIDE_BOARD_SIDE: usize = 256;
/// Its `--map` file, which is sent to the referee in one line.
pub(crate) const OUTSIDE_MAP_BYTES: usize = 1 << 20;
/// Ways of ending that a tournament counts one by one.
pub(crate) const COUNTED_ENDINGS: usize = 100;
/// The memory of the bots that wait between games, in a tournament of many.
pub(crate) const IDLE_BOT_BYTES: u64 = 3 << 29;
/// What a note keeps of a player's comment.
pub(crate) const COMMENT_CHARACTERS: usize = 1_000;
/// The log of one game.
pub(crate) const LOG_BYTES: usize = 64 << 20;
/// Any duration in an outside bot's settings: a day.
pub(crate) const BOT_WAIT: Duration = Duration::from_secs(24 * 60 * 60);
/// The memory of a bot in the sandbox, in MiB, unless its setting `memory` says otherwise.
pub(crate) const SANDBOX_MEMORY_MIB: u64 = 1_024;
/// The setting `memory` of a bot in the sandbox.
pub(crate) const SANDBOX_MEMORY_SETTING_MIB: RangeInclusive<u64> = 16..=1 << 24;
/// The processes and threads of a bot in the sandbox.
#[cfg(target_os = "linux")]
pub(crate) const SANDBOX_TASKS: u64 = 256;
/// A file that a bot in the sandbox writes.
#[cfg(target_os = "linux")]
pub(crate) const SANDBOX_FILE_BYTES: u64 = 64 << 20;
/// The open files of each process of a bot in the sandbox.
#[cfg(target_os = "linux")]
pub(crate) const SANDBOX_OPEN_FILES: u64 = 256;
/// Worker threads.
pub(crate) const JOBS: usize = 1_024;
/// The `nodes` of `mcts`, whose tree grows with them.
pub(crate) const MCTS_NODES: u64 = 10_000_000;
/// The side of a Jeson Mor board.
pub(crate) const JESON_MOR_SIZE: usize = 25;
/// Jeson Mor's `protection` and `moves_played`.
pub(crate) const JESON_MOR_PLIES: u64 = u32::MAX as u64;
/// A Jeson Mor player's `nodes`: so few that every piece answers well within a second.
pub(crate) const JESON_MOR_NODES: u64 = 1_000_000;
/// One game of a PGN file, with its notes and any text before it.
pub(crate) const PGN_GAME_BYTES: usize = 4 << 20;
/// Variations within variations in a PGN game.
pub(crate) const PGN_NESTING: usize = 1_000;
/// Warnings of skipped text that are shown for one PGN file. The rest are counted.
pub(crate) const PGN_WARNINGS: usize = 20;
/// The `nodes` of PacMan's `smart`.
pub(crate) const PACMAN_NODES: u64 = 1_000_000;
/// Ghosts in a maze.
pub(crate) const PACMAN_GHOSTS: usize = 1_024;
/// Portals of each kind in a maze.
pub(crate) const PACMAN_PORTALS: usize = 65_536;
/// Wormholes in a maze.
pub(crate) const PACMAN_WORMHOLES: usize = 65_536;
/// Plies that perft looks ahead.
pub(crate) const PERFT_DEPTH: u32 = 64;
/// Memory for the states that an exploration holds at once, roughly.
pub(crate) const EXPLORE_BYTES: usize = 2 << 30;
/// The `nodes` of a YSYL player.
pub(crate) const YSYL_NODES: u64 = 1_000_000_000;
/// The input file and the config of `ysyl-ai`, which are read again and again.
pub(crate) const YSYL_MESSAGE_BYTES: u64 = 1 << 20;
/// The `--delay` of `ysyl-ai`.
pub(crate) const YSYL_DELAY: Duration = Duration::from_secs(60);
/// The texts for "Copy position" that are spelt for all the steps of one game.
pub(crate) const PAGE_POSITION_BYTES: usize = 64 << 20;
/// The games of a page that `watch --html` writes, together.
pub(crate) const PAGE_BYTES: usize = 32 << 20;
/// The lost games that a tournament's `report.html` lists.
pub(crate) const REPORT_LOST_GAMES: usize = 2_000;
/// A tournament's `report.html`.
pub(crate) const REPORT_BYTES: usize = 1_990_000;
/// How many games `watch` can go back.
pub(crate) const WATCH_BACK_GAMES: usize = 100;
/// The steps of a game among which the bar of `watch` marks events and rejections, on a terminal.
pub(crate) const WATCH_MARKED_STEPS: usize = 20_000;
/// Games in one tournament, over all its pairings and setups.
pub(crate) const TOURNAMENT_GAMES: u64 = 1_000_000_000_000;
/// Players in one tournament.
pub(crate) const TOURNAMENT_PLAYERS: usize = 256;
/// Setups in a sweep.
pub(crate) const TOURNAMENT_SETUPS: usize = 10_000;
/// Pairings times setups.
pub(crate) const TOURNAMENT_MATCHUPS: usize = 100_000;
/// The starts that a plan reaches.
pub(crate) const TOURNAMENT_STARTS: usize = 1_000_000;
/// `max-plies` and `opening-plies`.
pub(crate) const TOURNAMENT_PLIES: u64 = 10_000_000;
/// Encounters that a tournament remembers, over all its rows, to notice their repeats.
pub(crate) const REMEMBERED_ENCOUNTERS: usize = 4_000_000;
/// Remembered encounters of one row, or of one pairing in a rating list.
pub(crate) const REMEMBERED_ENCOUNTERS_OF_ROW: usize = 100_000;
/// Shards of one tournament.
pub(crate) const SHARDS: u64 = 4_096;
/// Either bound of an SPRT, above or below zero.
pub(crate) const SPRT_ELO: f64 = 400.0;
/// The rating of `--anchor` and the bound of `--min-elo`, above or below zero.
pub(crate) const ELO: f64 = 100_000.0;
/// Players in one rating list.
pub(crate) const RATED_PLAYERS: usize = 5_000;
/// Games in one rating list.
pub(crate) const RATED_GAMES: usize = 100_000_000;
/// Tasks of an assignment.
pub(crate) const TASKS: usize = 1_000;
/// The points of one task.
pub(crate) const TASK_POINTS: f64 = 1e6;
/// Files and folders that one student hands in, those inside archives included.
pub(crate) const STUDENT_FILES: usize = 100_000;
/// What is read or unpacked of a student's files, to look into archives and again for each task.
pub(crate) const STUDENT_BYTES: u64 = 256 << 20;
/// Archives within one another that are opened, beyond the download itself.
pub(crate) const STUDENT_ARCHIVE_DEPTH: usize = 3;
/// The steps of a game that feedback shows.
pub(crate) const FEEDBACK_STEPS: usize = 20_000;
/// Environments that are stepped together.
pub(crate) const ENVIRONMENTS: usize = 1 << 20;
/// The threads that step environments.
pub(crate) const ENVIRONMENT_THREADS: usize = 1_024;
/// One observation and one mask of every environment, together.
pub(crate) const ENVIRONMENT_BYTES: usize = 1 << 31;
/// Parameters of one tuning.
pub(crate) const TUNED_PARAMETERS: usize = 10_000;
/// Each number of a parameter, above or below zero.
pub(crate) const TUNED_VALUE: f64 = 1e15;
/// Pairs of games in one batch of a tuning.
pub(crate) const TUNING_BATCH: u64 = 100_000;
