//! Every option of a tournament, declared once. The flags and their help, the keys of a scenario,
//! the builder and the command of a Slurm task are all made from this table.

mod field;

pub(crate) use field::Arity;
use field::OptionField;

use super::sweep::Sweep;
use crate::bots::affinity::CoreList;
use crate::bots::{Assignment, PlayerSetting};
use crate::game::player::NoteKind;
use crate::record::plan::{BookOrder, Gates, MinRate, PlayerElo, Shard};
use crate::statistics::{Hypotheses, Sprt, SprtModel};
use crate::submissions::Layout;
use crate::support::seed::Seed;
use crate::support::text::InputError;

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Running,
    Plan,
    Gates,
    Output,
    LongRuns,
}

/// One option, under the name that its flag and its key in a scenario share.
pub(crate) struct Declaration {
    pub(crate) name: &'static str,
    pub(crate) arity: Arity,
    /// Another option, without which this one means nothing.
    pub(crate) requires: Option<&'static str>,
    pub(crate) conflicts_with: Option<&'static str>,
    pub(crate) help: Help,
    /// Takes a value as it is typed. A switch takes `true` or `false`.
    pub(crate) add: fn(&mut Options, &str) -> Result<(), InputError>,
    /// The texts which, when added, give what the options hold.
    pub(crate) values: fn(&Options) -> Vec<String>,
}

/// What `--help` says of an option.
pub(crate) struct Help {
    pub(crate) topic: Topic,
    pub(crate) value_name: &'static str,
    pub(crate) text: &'static str,
}

macro_rules! declare_options {
    ($(
        $(#[doc = $help:literal])+
        $topic:ident $name:literal $value_name:literal => $field:ident: $kind:ty
        $(, requires $requires:literal)? $(, conflicts_with $conflict:literal)?;
    )*) => {
        /// The options that were given, before they are checked against a game.
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Options {
            $(pub(crate) $field: $kind,)*
        }

        pub(crate) const OPTIONS: &[Declaration] = &[$(Declaration {
            name: $name,
            arity: <$kind>::ARITY,
            requires: [$(Some($requires),)? None][0],
            conflicts_with: [$(Some($conflict),)? None][0],
            help: Help { topic: Topic::$topic, value_name: $value_name, text: concat!($($help),+) },
            add: |options, text| options.$field.add(text),
            values: |options| options.$field.values(),
        }),*];
    };
}

declare_options! {
    /// Let players that have a threaded form use it; the games are the same
    Running "threads" "" => threads: bool;
    /// Hold each job and its bots to cores of their own, of all or of a list such as 2,4-7 (Linux)
    Running "affinity" "CORES" => affinity: Option<CoreList>;
    /// Write a transcript of each game into this folder, with all that its bots read and wrote
    Running "log" "DIR" => log: Option<String>;
    /// Games for each pairing and setup, both colours together; with three or more seats,
    /// for each player [default: 1000; 100000 with
    /// --sprt; the levels of a collection]
    Plan "games" "N" => games: Option<u64>;
    /// What all chance follows from [default: 0; random with --entries]
    Plan "seed" "N|random" => seed: Option<Seed>;
    /// A setting, such as size, max-plies or opening-plies; several values make a sweep
    Plan "set" "KEY=V[,V...]" => set: Vec<Sweep>;
    /// Take the map's starts from the top, or shuffled by the seed [default: random; file in a game
    /// for one]
    Plan "order" "file|random" => order: Option<BookOrder>;
    /// The players of each game, from 2 to 8, if the game is another program [default: its least]
    Plan "seats" "N" => seats: Option<u64>;
    /// Make a player of each submission in a folder, a zip or a course site's download
    Plan "entries" "DOWNLOAD" => entries: Option<String>, requires "entry";
    /// The command that plays a submission, in its folder, such as 'cmd:python3 bot.py'
    Plan "entry" "PLAYER" => entry: Option<String>, requires "entries";
    /// How the download is laid out [default: told from its names]
    Plan "layout" "plain|moodle|canvas" => layout: Option<Layout>, requires "entries";
    /// Run the entries with your own rights, and not in the sandbox
    Running "no-sandbox" "" => no_sandbox: bool, requires "entries";
    /// Keep the first-named player White; not with --min-elo or --sprt
    Plan "no-swap" "" => no_swap: bool;
    /// Let only the first player meet the others
    Plan "gauntlet" "" => gauntlet: bool;
    /// A setting for all players that have it: nodes, depth, movetime, tc, timeout,
    /// option.NAME, another of an outside bot's or a game's own
    Plan "each" "KEY=V" => each: Vec<Assignment>;
    /// A setting for one player
    Plan "with" "NAME:KEY=V" => with: Vec<PlayerSetting>;
    /// Make a player of NAME for each value, and for each combination of several sweeps
    Plan "sweep" "NAME:KEY=V[,V...]" => sweep: Vec<PlayerSetting>;
    /// Keep each move's score, depth, nodes and comment; `timed` adds the time, which does not repeat
    Plan "notes" "timed" => notes: Option<NoteKind>;
    /// Play just this game of the plan, from 0
    Plan "only" "INDEX" => only: Option<u64>, conflicts_with "shard";
    /// The least win rate, from 0 to 1, on every row of that player
    Gates "min-win-rate" "NAME=R" => min_win_rate: Vec<MinRate>;
    /// The same for the score, in which a draw is half a win
    Gates "min-score" "NAME=R" => min_score: Vec<MinRate>;
    /// Pass if the 95% interval of that player's lead lies above ELO, and fail if it lies below
    Gates "min-elo" "NAME=ELO" => min_elo: Vec<PlayerElo>;
    /// The most games that may be lost to a crash, a timeout or an illegal move
    Gates "max-forfeits" "N" => max_forfeits: Option<u64>;
    /// Stop once the first player is shown to lead by ELO1 rather than ELO0, or the reverse
    Gates "sprt" "ELO0,ELO1[,ALPHA,BETA]" => sprt: Option<Hypotheses>;
    /// The scale of those bounds [default: normalized]
    Gates "sprt-model" "normalized|logistic" => sprt_model: Option<SprtModel>, requires "sprt";
    /// Replace the run that the folder holds
    Output "force" "" => force: bool, requires "out", conflicts_with "resume";
    /// Go on with the folder's run, or begin it; --games may differ, if it covers the games played
    LongRuns "resume" "" => resume: bool, requires "out";
    /// Keep the stored games even if a bot has been rebuilt since
    LongRuns "allow-rebuilt" "" => allow_rebuilt: bool;
    /// Play one of N parts, from 0, for `replay merge` to join and judge
    LongRuns "shard" "I/N" => shard: Option<Shard>;
}

impl Options {
    pub(crate) fn clear_gates(&mut self) {
        self.min_win_rate.clear();
        self.min_score.clear();
        self.min_elo.clear();
        self.max_forfeits = None;
        self.sprt = None;
        self.sprt_model = None;
    }

    pub(crate) fn gates(&self) -> Gates {
        let model = self.sprt_model.unwrap_or_default();
        Gates {
            min_win_rate: self.min_win_rate.clone(),
            min_score: self.min_score.clone(),
            min_elo: self.min_elo.clone(),
            max_forfeits: self.max_forfeits,
            sprt: self.sprt.map(|hypotheses| Sprt { hypotheses, model }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_gives_back_what_it_was_given() {
        let samples = ["true", "7", "a=0.5", "a:b=c", "random", "0,5", "logistic", "1/4", "canvas"];
        for option in OPTIONS {
            let mut options = Options::default();
            assert!((option.values)(&options).is_empty(), "{}", option.name);
            samples.iter().find(|text| (option.add)(&mut options, text).is_ok()).unwrap();
            let values = (option.values)(&options);
            assert_eq!(values.len(), 1, "{}", option.name);
            let mut again = Options::default();
            (option.add)(&mut again, &values[0]).unwrap();
            assert_eq!((option.values)(&again), values, "{}", option.name);
        }
    }
}
