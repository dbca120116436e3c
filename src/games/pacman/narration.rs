//! PacMan in words.

use super::layout::{MazeTile, Square};
use super::rules::VisibleState;
use super::{Action, Direction, PacMan};
use crate::game::{Narration, Rules};
use crate::support::text::list;

pub(super) const RULES: &[&str] = &[
    "Eat every dot and pellet. Meeting a ghost costs one of three lives.",
    "For a while after a power pellet the ghosts are harmless, and one that is met goes back to its start.",
    "A departure portal sends PacMan along one of its wormholes. A step off an edge comes in at the other.",
];

const fn way(direction: Direction) -> &'static str {
    match direction {
        Direction::Right => "right",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Up => "up",
    }
}

pub(super) fn of_move(game: &PacMan, legal: Action) -> Narration {
    let scene = &game.scene;
    let mut story = match legal {
        Action::Rewire { wormhole, departure, arrival } => {
            let sentence = format!(
                "Wormhole {wormhole} is rewired: it leads from departure portal {departure} to \
                 arrival portal {arrival}"
            );
            return Narration::new(sentence).labelled("rewire").with_event(Some("rewiring"));
        }
        Action::Wait => Story::new("wait", "waits".into()),
        Action::Go(direction) if scene.layout.exits(scene.pacman).has(direction) => Story {
            entered: Some(scene.layout.step(scene.pacman, direction)),
            ..Story::new(way(direction), format!("goes {}", way(direction)))
        },
        Action::Go(direction) => {
            Story::new(way(direction), format!("runs {} into a wall", way(direction)))
        }
    };
    let mut after = game.clone();
    after.play_unchecked(game.to_move(), legal);
    story.add_consequences(scene, &after.scene);
    let sentence = format!("PacMan {}", list(story.deeds, "and"));
    Narration::new(sentence).labelled(story.label).with_event(story.event)
}

/// What PacMan does in one action that takes time.
struct Story {
    label: &'static str,
    /// The square that he steps onto.
    entered: Option<Square>,
    deeds: Vec<String>,
    event: Option<&'static str>,
}

impl Story {
    fn new(label: &'static str, deed: String) -> Self {
        Self { label, entered: None, deeds: vec![deed], event: None }
    }

    /// The weightiest event is added last, so that it is the one that stays.
    fn add_consequences(&mut self, before: &VisibleState, after: &VisibleState) {
        if let Some(entered) = self.entered {
            match before.tile(entered) {
                MazeTile::Dot => self.deeds.push("eats a dot".into()),
                MazeTile::Pellet => self.add_event("eats a power pellet", "power pellet"),
                _ => {}
            }
            if entered != after.pacman {
                self.add_event("jumps through a wormhole", "jump");
            }
        }
        if self.catches_ghost(before, after) {
            self.add_event("catches a ghost", "ghost caught");
        }
        if after.lives < before.lives {
            self.add_event("loses a life to a ghost", "life lost");
        }
    }

    fn add_event(&mut self, deed: &str, event: &'static str) {
        self.deeds.push(deed.into());
        self.event = Some(event);
    }

    /// Only being caught ends a ghost's fright before its time. In its last turn the fright ends
    /// anyway, and the ghost was caught only if PacMan came to its square.
    fn catches_ghost(&self, before: &VisibleState, after: &VisibleState) -> bool {
        let eats_pellet =
            self.entered.is_some_and(|square| before.tile(square) == MazeTile::Pellet);
        let comes_to = |square| {
            self.entered.is_some_and(|entered| square == entered || square == after.pacman)
        };
        before.ghosts.iter().zip(&after.ghosts).any(|(earlier, now)| {
            let was_to_stay_harmless = eats_pellet || earlier.fright > 1;
            let is_met_in_last_turn = earlier.fright == 1 && comes_to(earlier.square);
            !now.is_vulnerable() && (was_to_stay_harmless || is_met_in_last_turn)
        })
    }
}

pub(super) fn of_reason(reason: &str) -> Option<&'static str> {
    match reason {
        "no-food" => Some("all the food is eaten"),
        "no-lives" => Some("no lives are left"),
        _ => None,
    }
}
