//! What a student's tournament is worth, and the words for it.

use super::BotTask;
use super::referee::{HUNG_GAMES, Settlement};
use super::run::Played;
use crate::grading::judgement::{Judgement, Problem};
use crate::grading::shown_game::{ShownGame, game_to_show, games_of};
use crate::grading::task::Conditions;
use crate::record::plan::MinRate;
use crate::report::seekable::SeekableGame;
use crate::statistics::score_of_lead;
use crate::support::limits::FEEDBACK_STEPS;
use crate::support::settings::same_name;
use crate::support::text::plural;
use crate::tournament::{Results, Row, Verdict};

impl BotTask {
    pub(super) fn judgement(&self, played: &Played, conditions: Conditions) -> Judgement {
        let mut judgement = match played.forfeits.settlement {
            Some(settlement) => of_settlement(settlement),
            None => self.of_results(&played.results),
        };
        if judgement.is_passed || !conditions.explains {
            return judgement;
        }
        judgement.advice = Some(self.advice(played));
        judgement.boards = played.forfeits.first.as_ref().map(|first| first.account.clone());
        if let Some(game) = self.game_not_won(played) {
            let verdict = &game.info.named_verdict;
            let sentence = format!("This is a game that your bot did not win: {verdict}.");
            judgement.sentences.push(sentence);
            judgement.game = Some(ShownGame { step: game.info.steps, game });
        }
        judgement
    }

    /// A forfeit is a fault to mend before the bot's strength matters.
    fn advice(&self, played: &Played) -> String {
        if played.forfeits.first.is_none() {
            return "Step through a game that your bot did not win, and find the first move that you would not have made.".into();
        }
        format!(
            "First mend what made your bot forfeit, since such a game counts as lost. `replay check-bot {}` finds the move at which a bot breaks down.",
            played.results.game
        )
    }

    fn of_results(&self, results: &Results) -> Judgement {
        let rows: Vec<&Row> =
            results.rows().iter().filter(|it| self.is_student(it.player())).collect();
        let games: u64 = rows.iter().map(|row| row.games()).sum();
        let mut judgement = Judgement {
            is_passed: results.verdict() == Verdict::Passed,
            share: self.share(&rows, games),
            sentences: vec![format!("Your bot played {}.", plural(games, "game"))],
            ..Judgement::default()
        };
        for gate in results.gates() {
            judgement.sentences.push(format!("{} ({}).", gate.finding, gate.verdict));
            if gate.verdict == Verdict::Undecided && results.verdict() == Verdict::Undecided {
                judgement.problems.push(Problem::Undecided(gate.finding.clone()));
            }
        }
        if rows.iter().all(|row| row.forfeits() == row.games()) {
            judgement.problems.push(Problem::Doubtful("the bot forfeited every game".into()));
        }
        judgement
    }

    /// The share of its `games` that the bot won, or its score, as a fraction of what the gate asks.
    /// The gate that it is furthest from counts. Without such a gate, every win is asked for.
    fn share(&self, rows: &[&Row], games: u64) -> f64 {
        let per_game = |total: f64| total / games.max(1) as f64;
        let points = |row: &&Row| row.score().unwrap_or_default() * row.games() as f64;
        let win_rate = per_game(rows.iter().map(|row| row.wins() as f64).sum());
        let score = per_game(rows.iter().map(points).sum());
        let gates = self.spec.options.gates();
        let is_own = |gate: &&MinRate| self.is_gate_on_student(&gate.player) && gate.rate > 0.0;
        let mut shares = Vec::new();
        for gate in gates.min_win_rate.iter().filter(is_own) {
            shares.push(win_rate / gate.rate);
        }
        for gate in gates.min_score.iter().filter(is_own) {
            shares.push(score / gate.rate);
        }
        for gate in gates.min_elo.iter().filter(|gate| self.is_gate_on_student(&gate.player)) {
            shares.push(score / score_of_lead(gate.elo));
        }
        if let Some(test) = gates.sprt {
            shares.push(score / score_of_lead(test.hypotheses.elo1));
        }
        shares.into_iter().min_by(f64::total_cmp).unwrap_or(win_rate)
    }

    pub(super) fn is_gate_on_student(&self, player: &str) -> bool {
        self.is_student(player)
            || self.student.as_ref().is_some_and(|it| same_name(&it.name, player))
    }

    /// Its first forfeit, or else the first game that it did not win.
    fn game_not_won(&self, played: &Played) -> Option<SeekableGame> {
        if let Some(first) = &played.forfeits.first {
            return game_to_show(&*self.game, &played.record, first.index);
        }
        let games = games_of(&*self.game, &played.record).ok()?;
        games.flatten().find(|game| {
            let has_played = game.info.names.iter().any(|name| self.is_student(name));
            let has_won = game.info.winner.as_ref().is_some_and(|name| self.is_student(name));
            has_played && !has_won && game.info.steps <= FEEDBACK_STEPS
        })
    }
}

fn of_settlement(settlement: Settlement) -> Judgement {
    match settlement {
        Settlement::Hangs => {
            let cause = format!("bot ran out of time in each of its first {HUNG_GAMES} games");
            let sentence = format!("Your {cause}, so the others count as lost.");
            Judgement::doubtful(sentence, format!("the {cause}, and played no more"))
        }
        Settlement::TooManyForfeits(forfeits) => {
            let games = plural(forfeits, "game");
            let cause = format!("bot could not pass once it had forfeited {games}");
            let sentence = format!("Your {cause}, so it played no more.");
            Judgement::doubtful(sentence, format!("the {cause}"))
        }
    }
}
