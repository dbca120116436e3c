//! Ending a game early by the scores that outside bots report.

use crate::game::{Ending, Outcome};
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// The reason of a game that a tournament decided by the players' own scores.
pub(crate) const ADJUDICATION: &str = "adjudication";

/// When a game is given up or called a draw. By default, never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Adjudication {
    resign: Option<ScoreRule>,
    /// Whether the winner's scores must agree.
    is_resign_twosided: bool,
    draw: Option<ScoreRule>,
    /// Scores before this ply do not count towards a draw.
    draw_after_plies: u32,
}

/// A bound on the score that must hold for some moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ScoreRule {
    score: i32,
    moves: u32,
}

impl Adjudication {
    /// The `--set` keys that it reads.
    pub(crate) const KEYS: &[&str] = &[
        "resign-score",
        "resign-moves",
        "resign-twosided",
        "draw-score",
        "draw-moves",
        "draw-after",
    ];

    /// Reads [`KEYS`](Self::KEYS), and ignores other settings.
    pub(crate) fn from_settings(settings: &Settings) -> Result<Self, InputError> {
        let number = |key, least| {
            let number = settings.number(key, least..=1_000_000)?;
            Ok::<_, InputError>(number.map(|number| number as u32))
        };
        let rule =
            |score: Option<u32>, moves| score.map(|score| ScoreRule { score: score as i32, moves });
        let needs = [
            ("resign-moves", "resign-score"),
            ("resign-twosided", "resign-score"),
            ("draw-moves", "draw-score"),
            ("draw-after", "draw-score"),
        ];
        for (key, needed) in needs {
            if settings.get(key).is_some() && settings.get(needed).is_none() {
                let error = InputError::new(format!("{key} does nothing without {needed}"));
                return Err(error.with_hint(format!("add `--set {needed}=N`")));
            }
        }
        Ok(Self {
            resign: rule(number("resign-score", 1)?, number("resign-moves", 1)?.unwrap_or(3)),
            is_resign_twosided: settings.switch("resign-twosided")?,
            draw: rule(number("draw-score", 0)?, number("draw-moves", 1)?.unwrap_or(8)),
            draw_after_plies: number("draw-after", 0)?.unwrap_or(80),
        })
    }
}

/// For how many moves in a row each side's score has met each rule, in one game.
pub(super) struct Streaks {
    rules: Adjudication,
    losing: [u32; 2],
    winning: [u32; 2],
    level: [u32; 2],
}

impl Streaks {
    pub(super) fn new(rules: Adjudication) -> Self {
        Self { rules, losing: [0; 2], winning: [0; 2], level: [0; 2] }
    }

    /// Takes the score that the side at `place` gave itself. A move without one ends its streaks.
    pub(super) fn note(&mut self, place: usize, score: Option<i32>, ply: usize) {
        let Adjudication { resign, draw, draw_after_plies, .. } = self.rules;
        let is_losing = resign.zip(score).is_some_and(|(rule, score)| score <= -rule.score);
        let is_winning = resign.zip(score).is_some_and(|(rule, score)| score >= rule.score);
        let is_level = ply >= draw_after_plies as usize
            && draw.zip(score).is_some_and(|(rule, score)| score.saturating_abs() <= rule.score);
        self.losing[place] = if is_losing { self.losing[place] + 1 } else { 0 };
        self.winning[place] = if is_winning { self.winning[place] + 1 } else { 0 };
        self.level[place] = if is_level { self.level[place] + 1 } else { 0 };
    }

    /// Follows a move that changed the game for good, which the side at `place` has just made. As in
    /// fastchess, the count towards a draw begins anew with that move's own score.
    pub(super) fn restart_draw_count(&mut self, place: usize) {
        self.level[place] = self.level[place].min(1);
        self.level[place ^ 1] = 0;
    }

    pub(super) fn verdict(&self) -> Option<Ending> {
        let meets = |streak, rule: Option<ScoreRule>| rule.is_some_and(|rule| streak >= rule.moves);
        let resigns = |place: usize| {
            let is_agreed = meets(self.winning[place ^ 1], self.rules.resign);
            meets(self.losing[place], self.rules.resign)
                && (is_agreed || !self.rules.is_resign_twosided)
        };
        let outcome = match [0, 1].map(resigns) {
            [true, _] => Outcome::Black,
            [_, true] => Outcome::White,
            _ if self.level.iter().all(|&streak| meets(streak, self.rules.draw)) => Outcome::Draw,
            _ => return None,
        };
        Some(Ending::new(outcome, ADJUDICATION))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply after which the scores, White's first, bring a verdict, and its outcome.
    fn verdict(settings: &Settings, scores: &[Option<i32>]) -> Option<(usize, Outcome)> {
        let mut streaks = Streaks::new(Adjudication::from_settings(settings).unwrap());
        scores.iter().enumerate().find_map(|(ply, &score)| {
            streaks.note(ply % 2, score, ply);
            Some((ply, streaks.verdict()?.outcome()))
        })
    }

    #[test]
    fn a_side_resigns_after_enough_bad_scores_in_a_row() {
        let settings = Settings::new().with("resign-score", 500).with("resign-moves", 2);
        let black = [Some(-500), Some(-499), Some(-900), None, Some(-500), Some(i32::MIN)];
        let scores: Vec<_> = black.into_iter().flat_map(|score| [None, score]).collect();
        assert_eq!(verdict(&settings, &scores), Some((11, Outcome::White)));
        assert_eq!(verdict(&Settings::new(), &scores), None);
    }

    #[test]
    fn a_twosided_resignation_waits_until_the_winner_agrees() {
        let settings = Settings::new().with("resign-score", 500).with("resign-moves", 2);
        let twosided = settings.clone().with("resign-twosided", true);
        let scores = [499, -600, 500, -600, 700, -600].map(Some);
        assert_eq!(verdict(&settings, &scores), Some((3, Outcome::White)));
        assert_eq!(verdict(&twosided, &scores), Some((4, Outcome::White)));
        assert_eq!(verdict(&twosided, &[Some(-600); 20]), None);
    }

    #[test]
    fn a_draw_needs_level_scores_from_both_sides_late_in_the_game() {
        let settings =
            Settings::new().with("draw-score", 10).with("draw-moves", 2).with("draw-after", 4);
        assert_eq!(verdict(&settings, &[Some(-10); 20]), Some((7, Outcome::Draw)));
        assert_eq!(verdict(&settings, &[Some(0), Some(11)].repeat(10)), None);
        assert_eq!(verdict(&settings, &[Some(0), None].repeat(10)), None);
    }

    #[test]
    fn a_restart_puts_off_a_draw_but_no_resignation() {
        let settings = Settings::new().with("draw-score", 10).with("draw-moves", 2);
        let settings = settings.with("draw-after", 0).with("resign-score", 500);
        let last_ply = |scores: [i32; 2]| {
            let mut streaks = Streaks::new(Adjudication::from_settings(&settings).unwrap());
            (0..20).find(|&ply| {
                streaks.note(ply % 2, Some(scores[ply % 2]), ply);
                if ply == 3 {
                    streaks.restart_draw_count(1);
                }
                streaks.verdict().is_some()
            })
        };
        assert_eq!(last_ply([0, 0]), Some(6));
        assert_eq!(last_ply([-500, 500]), Some(4));
    }

    #[test]
    fn a_count_without_its_score_is_refused() {
        let error = Adjudication::from_settings(&Settings::new().with("draw-moves", 2));
        assert_eq!(error.unwrap_err().cause(), "draw-moves does nothing without draw-score");
    }
}
