//! PacMan in words.

use super::layout::MazeTile;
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
    let (scene, mut after) = (&game.scene, game.clone());
    after.play_unchecked(game.to_move(), legal);
    let (label, first, entered) = match legal {
        Action::Rewire { wormhole, departure, arrival } => {
            let sentence = format!(
                "Wormhole {wormhole} is rewired: it leads from departure portal {departure} to arrival portal {arrival}"
            );
            return Narration::new(sentence).labelled("rewire").with_event(Some("rewiring"));
        }
        Action::Wait => ("wait", "waits".into(), None),
        Action::Go(direction) if scene.layout.exits(scene.pacman).has(direction) => {
            let entered = scene.layout.step(scene.pacman, direction);
            (way(direction), format!("goes {}", way(direction)), Some(entered))
        }
        Action::Go(direction) => {
            (way(direction), format!("runs {} into a wall", way(direction)), None)
        }
    };
    let food = entered.map(|square| scene.tile(square));
    // Only being caught ends a ghost's fright before its time.
    let is_caught = scene.ghosts.iter().zip(&after.scene.ghosts).any(|(before, now)| {
        let met = [entered, Some(after.scene.pacman)].contains(&Some(before.square));
        !now.is_vulnerable()
            && (before.fright > 1
                || food == Some(MazeTile::Pellet)
                || before.fright == 1 && entered.is_some() && met)
    });
    // The weightiest comes last.
    let happenings = [
        (food == Some(MazeTile::Dot), "eats a dot", None),
        (food == Some(MazeTile::Pellet), "eats a power pellet", Some("power pellet")),
        (
            entered.is_some_and(|square| square != after.scene.pacman),
            "jumps through a wormhole",
            Some("jump"),
        ),
        (is_caught, "catches a ghost", Some("ghost caught")),
        (after.lives() < game.lives(), "loses a life to a ghost", Some("life lost")),
    ];
    let happened = || happenings.iter().filter(|(happens, ..)| *happens);
    let deeds = [first.as_str()].into_iter().chain(happened().map(|(_, deed, _)| *deed));
    let event = happened().filter_map(|(.., event)| *event).next_back();
    Narration::new(format!("PacMan {}", list(deeds, "and"))).labelled(label).with_event(event)
}

pub(super) fn of_reason(reason: &str) -> Option<&'static str> {
    match reason {
        "no-food" => Some("all the food is eaten"),
        "no-lives" => Some("no lives are left"),
        _ => None,
    }
}
