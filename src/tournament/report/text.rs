//! A tournament's results for people.

use anstyle::{AnsiColor, Style};

use super::ranking;
use crate::record::plan::{Pairing, Plan, Share};
use crate::report::numbers::{fixed, grouped, percent, signed};
use crate::report::phrases::placing_in_words;
use crate::report::table::{Table, TableBuilder};
use crate::statistics::{Elo, Interval, NormalizedElo};
use crate::support::text::{list, plural, printable, wrap_phrases};
use crate::tournament::results::{DISTINCT_SAMPLE, Gate, NotableGame, Results, Row, Verdict};

/// Ways of ending that are listed before the rest are summed up.
const LISTED_ENDINGS: usize = 8;
const LISTED_NOTES: usize = 4;
/// In a contest or at larger tables, more players get only a ranking, and no line for each pairing.
const LISTED_PLAYERS: usize = 6;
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
            Some(game) => vec![self.heading(), single_game(game, &self.results.plan)],
            None if self.results.games == 0 => vec![self.heading()],
            None => vec![
                self.heading(),
                self.rows(),
                self.ranking(),
                self.disqualified(),
                self.details(),
                self.gates(),
            ],
        };
        paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// A line for each gate.
    pub(crate) fn gates(&self) -> String {
        let mut text: String = self.results.gates.iter().map(|gate| self.gate(gate)).collect();
        if self.results.is_interrupted
            && let Some(sprt) = &self.results.sprt
        {
            let llr = fixed(sprt.llr(), 2);
            let lower = fixed(sprt.lower(), 2);
            let upper = fixed(sprt.upper(), 2);
            text +=
                &format!("SPRT ({}) so far: LLR {llr} in ({lower}, {upper})\n", sprt.test.model);
        }
        text
    }

    fn gate(&self, gate: &Gate) -> String {
        let colour = match gate.verdict {
            Verdict::Passed => AnsiColor::BrightGreen,
            Verdict::Undecided => AnsiColor::BrightYellow,
            Verdict::Failed => AnsiColor::BrightRed,
        };
        let verdict = self.styled(&gate.verdict.to_string(), colour.on_default().bold());
        let name = printable(&gate.name);
        let finding = printable(&gate.finding);
        let indent = gate.verdict.to_string().len() + 2;
        if indent + name.len() + finding.len() < LINE_WIDTH {
            format!("{verdict}  {name}: {finding}\n")
        } else {
            format!("{verdict}  {name}:\n{:indent$}{finding}\n", "")
        }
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
        let title = self.styled(&printable(&self.results.game), Style::new().bold());
        let mut text = format!("{title}: {}\n", printable(&self.facts().join(", ")));
        let shared = self.settings().filter(|setting| self.is_shared(*setting));
        let shared: Vec<String> = shared.map(|(key, value)| format!("{key}={value}")).collect();
        if !shared.is_empty() {
            text += &format!("{}\n", printable(&shared.join(" ")));
        }
        text
    }

    /// What was played, in short phrases.
    fn facts(&self) -> Vec<String> {
        let Results { plan, games, planned_games, is_interrupted, .. } = self.results;
        let count = |games: u64| plural(grouped(games), "game");
        let mut facts = vec![match plan.share() {
            _ if *is_interrupted => {
                format!("{} of {} so far", grouped(*games), count(*planned_games))
            }
            Share::Only(index) => format!("game {index}"),
            _ => count(*games),
        }];
        if let Some(shard) = plan.shard {
            facts.push(format!("shard {shard}"));
        }
        if let Some(map) = &plan.map {
            facts.push(match map.starts {
                1 => map.name.clone(),
                starts => format!("{} ({} starts)", map.name, grouped(starts)),
            });
        }
        if let Some(seats) = plan.seats {
            facts.push(format!("{seats} seats"));
        } else if plan.pairing != Pairing::Alone && plan.only.is_none() {
            facts.push(if plan.swap { "colours swapped" } else { "first-named is White" }.into());
        }
        facts.push(format!("seed {}", plan.seed));
        facts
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
        let is_league = plan.seats.is_some() || plan.players.iter().any(|player| player.entry);
        if is_league && plan.players.len() > LISTED_PLAYERS {
            return String::new();
        }
        let is_shown = |row: &&Row| row.is_first || plan.players.len() == 2 || row.forfeits > 0;
        let rows: Vec<&Row> = all.iter().filter(is_shown).collect();
        let mut table = TableBuilder::new(&rows);
        for (key, _) in self.settings().filter(|setting| !self.is_shared(*setting)) {
            table = table.number(key, |row| row.setup.settings().get(key).map(String::from));
        }
        let unless_all_zero = |figure: fn(&Row) -> u64| {
            let is_shown = rows.iter().any(|row| figure(row) > 0);
            move |row: &&Row| is_shown.then(|| grouped(figure(row)))
        };
        let table = table
            .text("player", |row| row.player.clone())
            .text(
                "opponent",
                |row| if plan.players.len() > 2 { row.opponent.clone() } else { None },
            )
            .number("wins", |row| grouped(row.wins))
            .number("draws", unless_all_zero(Row::draws))
            .number("losses", |row| grouped(row.losses))
            .number("unfinished", unless_all_zero(Row::unfinished))
            .number("forfeits", unless_all_zero(Row::forfeits))
            .number("win rate", |row| row.win_rate().map(percent))
            .text("95% interval", |row| {
                range(row.win_rate_interval(), |rate| fixed(rate * 100.0, 1))
            });
        let plies = |row: &&Row| {
            if self.is_duel() { None } else { row.mean_plies().map(|it| fixed(it, 1)) }
        };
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

    fn disqualified(&self) -> String {
        let entries = self.results.disqualified();
        if entries.is_empty() {
            return String::new();
        }
        let table = TableBuilder::new(entries)
            .text("disqualified", |entry| entry.name.clone())
            .text("cause", |entry| entry.cause.clone());
        self.laid_out(&table.build())
    }

    /// Whether there is just one pairing, on one setup.
    fn is_duel(&self) -> bool {
        matches!(self.results.rows.as_slice(), [_, second] if !second.is_first)
    }

    fn details(&self) -> String {
        let mut text = String::new();
        if self.is_duel() {
            let row = &self.results.rows[0];
            text += &self.detail("games", &about_games(row));
            if let Some(pairs) = row.pentanomial() {
                let counts = pairs.map(|count| count.to_string()).join(", ");
                text += &self.detail(
                    "pairs",
                    &[format!("[{counts}] by {}'s points, from 0 to 2", row.player)],
                );
            }
            if let Some(elo) = row.elo() {
                text += &self.detail("lead", &about_lead(elo));
            }
        }
        text + &self.detail("endings", &self.endings()) + &self.notes()
    }

    fn detail(&self, label: &str, items: &[String]) -> String {
        self.label(label) + &comma_lines(items, LABEL_WIDTH)
    }

    fn label(&self, label: &str) -> String {
        self.styled(&format!("{label:LABEL_WIDTH$}"), Style::new().dimmed())
    }

    fn notes(&self) -> String {
        let mut notes = self.results.alike_notes();
        notes.extend(self.results.warnings());
        let unlisted = notes.len().saturating_sub(LISTED_NOTES);
        if unlisted > 0 {
            notes.truncate(LISTED_NOTES);
            notes.push(format!("so it is with {unlisted} more; --format csv has effective_games"));
        }
        let label = self.label("note");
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
        reasons.truncate(LISTED_ENDINGS);
        if rest > 0 {
            reasons.push(("other", rest));
        }
        reasons.iter().map(|(reason, games)| format!("{} {reason}", grouped(*games))).collect()
    }
}

fn about_games(row: &Row) -> [String; 2] {
    let plies = fixed(row.mean_plies().unwrap_or_default(), 1);
    let mut distinct = format!("{} distinct", grouped(row.distinct));
    if row.games() > DISTINCT_SAMPLE {
        distinct += &format!(" among the first {}", grouped(DISTINCT_SAMPLE));
    }
    [format!("{plies} plies on average"), distinct]
}

/// Of the first player.
fn about_lead(elo: Elo) -> Vec<String> {
    let normalized = elo.normalized.map(|NormalizedElo { difference, error }| {
        format!("normalised Elo {} ± {}", signed(difference), fixed(error, 1))
    });
    let superiority = format!("likelihood of superiority {}", percent(elo.superiority));
    normalized.into_iter().chain([superiority]).collect()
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

fn single_game(game: &NotableGame, plan: &Plan) -> String {
    let NotableGame { start, outcome, plies, .. } = game;
    let names = game.names(plan);
    let players = match &names[..] {
        &[alone] => alone.into(),
        [white, black] => format!("{white} (White) against {black} (Black)"),
        table => list(table, "and"),
    };
    let reason = game.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    let outcome = match &game.placing {
        Some(placing) => placing_in_words(placing, &names),
        None => format!("{outcome}{reason}"),
    };
    let lines = [
        ("players", players),
        ("start", start.clone()),
        ("outcome", outcome),
        ("plies", plies.to_string()),
    ];
    lines.map(|(label, text)| format!("{label:9}{}\n", printable(&text))).concat()
}
