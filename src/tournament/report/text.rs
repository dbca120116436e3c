//! A tournament's results for people.

use anstyle::{AnsiColor, Style};

use super::ranking;
use crate::record::plan::{Pairing, Share};
use crate::report::numbers::{fixed, grouped, percent, signed};
use crate::report::table::{Table, TableBuilder};
use crate::statistics::Interval;
use crate::support::text::{printable, wrap_phrases};
use crate::tournament::results::{DISTINCT_SAMPLE, NotableGame, Results, Row, Verdict};

/// Ways of ending that are listed before the rest are summed up.
const LISTED_ENDINGS: usize = 8;
const LISTED_NOTES: usize = 4;
const LINE_WIDTH: usize = 78;
const LABEL_WIDTH: usize = 9;

/// Draws results as text, with or without a terminal's styles.
pub(crate) struct ResultsText<'a> {
    pub(crate) results: &'a Results,
    pub(crate) is_coloured: bool,
}

impl ResultsText<'_> {
    /// All of it, in paragraphs.
    pub(crate) fn text(&self) -> String {
        let paragraphs = match &self.results.only_game {
            Some(game) => vec![self.heading(), single_game(game)],
            None if self.results.games == 0 => vec![self.heading()],
            None => vec![self.heading(), self.rows(), self.ranking(), self.details(), self.gates()],
        };
        paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// A line for each gate.
    pub(crate) fn gates(&self) -> String {
        let results = self.results;
        let judged = results.gates.iter().map(|gate| {
            let colour = match gate.verdict {
                Verdict::Passed => AnsiColor::BrightGreen,
                Verdict::Undecided => AnsiColor::BrightYellow,
                Verdict::Failed => AnsiColor::BrightRed,
            };
            let verdict = self.styled(&gate.verdict.to_string(), colour.on_default().bold());
            let (name, finding) = (printable(&gate.name), printable(&gate.finding));
            let indent = gate.verdict.to_string().len() + 2;
            if indent + name.len() + finding.len() < LINE_WIDTH {
                format!("{verdict}  {name}: {finding}\n")
            } else {
                format!("{verdict}  {name}:\n{:indent$}{finding}\n", "")
            }
        });
        let under_way = results.sprt.iter().filter(|_| results.is_interrupted).map(|sprt| {
            let [llr, lower, upper] = [sprt.latest.llr, sprt.test.lower(), sprt.test.upper()]
                .map(|ratio| fixed(ratio, 2));
            format!("SPRT ({}) so far: LLR {llr} in ({lower}, {upper})\n", sprt.test.model)
        });
        judged.chain(under_way).collect()
    }

    fn styled(&self, text: &str, style: Style) -> String {
        if self.is_coloured { format!("{style}{text}{style:#}") } else { text.into() }
    }

    fn laid_out(&self, table: &Table) -> String {
        let mut lines = table.text_lines();
        lines[0] = self.styled(&lines[0], Style::new().dimmed());
        lines.join("\n") + "\n"
    }

    fn heading(&self) -> String {
        let Results { game, plan, games, planned_games, is_interrupted, .. } = self.results;
        let count =
            |games: u64| format!("{} game{}", grouped(games), if games == 1 { "" } else { "s" });
        let mut facts = vec![match plan.share() {
            _ if *is_interrupted => {
                format!("{} of {} so far", grouped(*games), count(*planned_games))
            }
            Share::Only(index) => format!("game {index}"),
            _ => count(*games),
        }];
        facts.extend(plan.shard.map(|shard| format!("shard {shard}")));
        facts.extend(plan.map.iter().map(|map| match map.starts {
            1 => map.name.clone(),
            starts => format!("{} ({} starts)", map.name, grouped(starts)),
        }));
        if plan.pairing != Pairing::Alone && plan.only.is_none() {
            facts.push(if plan.swap { "colours swapped" } else { "first-named is White" }.into());
        }
        facts.push(format!("seed {}", plan.seed));
        let shared = self.settings().filter(|setting| self.is_shared(*setting));
        let shared: Vec<String> = shared.map(|(key, value)| format!("{key}={value}")).collect();
        let title = self.styled(&printable(game), Style::new().bold());
        let lines = [
            format!("{title}: {}", printable(&facts.join(", "))),
            printable(&shared.join(" ")).into(),
        ];
        lines.iter().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }

    /// The first row's `KEY=V`s. Every setup has the same keys, in the same order.
    fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.results.rows.first().into_iter().flat_map(|row| row.setup.settings().iter())
    }

    fn is_shared(&self, (key, value): (&str, &str)) -> bool {
        self.results.rows.iter().all(|row| row.setup.settings().get(key) == Some(value))
    }

    /// Where there are many players, one side of each pairing tells all.
    fn rows(&self) -> String {
        let Results { plan, rows: all, .. } = self.results;
        let is_shown = |row: &&Row| row.is_first || plan.players.len() == 2 || row.forfeits > 0;
        let rows: Vec<&Row> = all.iter().filter(is_shown).collect();
        let swept = self.settings().filter(|setting| !self.is_shared(*setting));
        let table = swept.fold(TableBuilder::new(&rows), |table, (key, _)| {
            table.number(key, |row| row.setup.settings().get(key).map(String::from))
        });
        let unless_all_zero = |figure: fn(&Row) -> u64| {
            let is_shown = rows.iter().any(|row| figure(row) > 0);
            move |row: &&Row| is_shown.then(|| grouped(figure(row)))
        };
        let table = table
            .text("player", |row| row.player.clone())
            .text("opponent", |row| row.opponent.clone().filter(|_| plan.players.len() > 2))
            .number("wins", |row| grouped(row.wins))
            .number("draws", unless_all_zero(Row::draws))
            .number("losses", |row| grouped(row.losses))
            .number("unfinished", unless_all_zero(Row::unfinished))
            .number("forfeits", unless_all_zero(Row::forfeits))
            .number("win rate", |row| row.win_rate().map(percent))
            .text("95% interval", |row| {
                range(row.win_rate_interval(), |rate| fixed(rate * 100.0, 1))
            });
        let plies =
            |row: &&Row| row.mean_plies().filter(|_| !self.is_duel()).map(|it| fixed(it, 1));
        let table = table
            .number("Elo", |row| Some(signed(row.elo()?.difference)))
            .text("95% interval", |row| range(row.elo().map(|elo| elo.interval), signed))
            .number(self.results.facts.progress, |row| row.progress().map(percent))
            .number("left", |row| row.mean_left().map(|left| fixed(left, 1)));
        self.laid_out(&table.number("plies", plies).build())
    }

    fn ranking(&self) -> String {
        let ranking = &self.results.ranking;
        if ranking.len() < 3 {
            return String::new();
        }
        self.laid_out(&ranking::table(ranking))
    }

    /// Whether there is just one pairing, on one setup.
    fn is_duel(&self) -> bool {
        matches!(self.results.rows.as_slice(), [_, second] if !second.is_first)
    }

    fn details(&self) -> String {
        let mut facts = Vec::new();
        if let Some(row) = self.results.rows.first().filter(|_| self.is_duel()) {
            let plies = fixed(row.mean_plies().unwrap_or_default(), 1);
            let mut games = vec![
                format!("{plies} plies on average"),
                format!("{} distinct", grouped(row.distinct)),
            ];
            if row.games() > DISTINCT_SAMPLE {
                games[1] += &format!(" among the first {}", grouped(DISTINCT_SAMPLE));
            }
            facts.push(("games", games));
            if let Some(pairs) = row.pentanomial() {
                let counts = pairs.map(|count| count.to_string()).join(", ");
                let pairs = format!("[{counts}] by {}'s points, from 0 to 2", row.player);
                facts.push(("pairs", vec![pairs]));
            }
        }
        facts.push(("endings", self.endings()));
        let line = |(label, items): (&str, Vec<String>)| {
            let label = format!("{label:LABEL_WIDTH$}");
            self.styled(&label, Style::new().dimmed()) + &comma_lines(&items, label.len())
        };
        facts.into_iter().map(line).collect::<String>() + &self.notes()
    }

    fn notes(&self) -> String {
        let mut notes = self.results.alike_notes();
        notes.extend(self.results.warnings());
        let unlisted = notes.len().saturating_sub(LISTED_NOTES);
        if unlisted > 0 {
            notes.truncate(LISTED_NOTES);
            notes.push(format!("so it is with {unlisted} more; --format csv has effective_games"));
        }
        let label = self.styled(&format!("{:LABEL_WIDTH$}", "note"), Style::new().dimmed());
        let paragraph = |note: &String| {
            let lines = wrap_phrases(note.split(' '), " ", LINE_WIDTH - LABEL_WIDTH);
            let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
            format!("{label}{}\n", lines.join(&format!("\n{:LABEL_WIDTH$}", "")))
        };
        notes.iter().map(paragraph).collect()
    }

    /// By reason, whoever won.
    fn endings(&self) -> Vec<String> {
        let mut reasons: Vec<(&str, u64)> = Vec::new();
        for ending in &self.results.endings {
            let reason = ending.reason.as_deref().unwrap_or(ending.outcome.name());
            match reasons.iter_mut().find(|(own, _)| *own == reason) {
                Some((_, games)) => *games += ending.games,
                None => reasons.push((reason, ending.games)),
            }
        }
        reasons.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        let rest: u64 = reasons.iter().skip(LISTED_ENDINGS).map(|(_, games)| games).sum();
        let listed =
            reasons.into_iter().take(LISTED_ENDINGS).chain((rest > 0).then_some(("other", rest)));
        listed.map(|(reason, games)| format!("{} {reason}", grouped(games))).collect()
    }
}

fn range(interval: Option<Interval>, number: fn(f64) -> String) -> Option<String> {
    interval.map(|it| format!("{:>4} to {}", number(it.low), number(it.high)))
}

/// `items` between commas, on as many lines as they need after an indent.
fn comma_lines(items: &[String], indent: usize) -> String {
    let items = items.iter().map(|item| format!("{},", printable(item)));
    // A comma may hang over the end of its line.
    let text = wrap_phrases(items, " ", LINE_WIDTH + 1 - indent).join(&format!("\n{:indent$}", ""));
    format!("{}\n", text.strip_suffix(',').unwrap_or(&text))
}

fn single_game(game: &NotableGame) -> String {
    let NotableGame { start, white, outcome, plies, .. } = game;
    let players = match &game.black {
        Some(black) => format!("{white} (White) against {black} (Black)"),
        None => white.clone(),
    };
    let reason = game.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    let lines = [
        ("players", players),
        ("start", start.clone()),
        ("outcome", format!("{outcome}{reason}")),
        ("plies", plies.to_string()),
    ];
    lines.map(|(label, text)| format!("{label:9}{}\n", printable(&text))).concat()
}
