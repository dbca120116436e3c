//! A task's gates, in words for the student.

use super::BotTask;
use crate::record::plan::MinRate;
use crate::report::numbers::percent;
use crate::support::text::plural;

impl BotTask {
    /// A sentence for each gate.
    pub(in crate::grading) fn demands(&self) -> Vec<String> {
        let gates = self.spec.options.gates();
        let mut sentences = Vec::new();
        for MinRate { player, rate } in &gates.min_win_rate {
            let who = self.subject(player);
            sentences.push(format!("{who} must win at least {} of its games.", percent(*rate)));
        }
        for MinRate { player, rate } in &gates.min_score {
            sentences.push(format!(
                "{} must score at least {} of the points. A win is 1 point, and a draw ½.",
                self.subject(player),
                percent(*rate)
            ));
        }
        for gate in &gates.min_elo {
            sentences.push(format!(
                "{} must clearly lead by more than {:+} Elo. A lead of +100 is 64% of the points.",
                self.subject(&gate.player),
                gate.elo
            ));
        }
        if let Some(test) = gates.sprt {
            sentences.push(format!(
                "The games must show that the first player leads by {:+} Elo rather than by {:+}.",
                test.hypotheses.elo1, test.hypotheses.elo0
            ));
        }
        if let Some(most) = gates.max_forfeits {
            let games = if most == 0 {
                "No game".into()
            } else {
                format!("At most {}", plural(most, "game"))
            };
            sentences
                .push(format!("{games} may be lost by a crash, a timeout or an illegal move."));
        }
        if sentences.is_empty() {
            sentences.push("Your bot must start.".into());
        }
        sentences
    }

    fn subject<'a>(&self, player: &'a str) -> &'a str {
        if self.student.is_some() && self.is_gate_on_student(player) { "Your bot" } else { player }
    }
}
