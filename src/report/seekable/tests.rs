use super::*;
use crate::game::{Game, Notation, Rules};
use crate::games::jeson_mor::JesonMor;
use crate::games::pacman::PacMan;
use crate::games::sokoban::Sokoban;
use crate::record::{self, Reader};
use crate::replay::{Order, Replay, Script};
use crate::support::text::Lines;
use crate::{Registry, Rng, Settings, Source};

/// Holds each step as it is reached by redrawing against that step drawn anew, and counts the steps.
fn compare_views<G: Game>(start: &G, scripts: Vec<Script<G>>) -> usize {
    let replay = Replay::new(start.clone(), scripts, Order::Seeded(1)).unwrap();
    let record = Source::new("record", record::of_replay(&replay, &[replay.play(0)]));
    let mut games = Reader::new(Lines::of(&record), &Registry::built_in()).unwrap();
    let stored = Rc::new(games.next().unwrap());
    let walked = SeekableGame::new(stored.clone(), 0).unwrap();
    let mut sought = SeekableGame::new(stored, 0).unwrap();
    let mut step = 0;
    let mut shown = Grid::default();
    let flow = walked.for_each_view(|view, _, stale| {
        assert_eq!(view.grid, sought.at(step).grid, "step {step}");
        for &Point { row, column } in stale.unwrap_or_default() {
            shown.rows[row][column] = view.grid.rows[row][column].clone();
        }
        assert_eq!(step > 0, shown.rows == view.grid.rows, "step {step}");
        step += 1;
        shown = view.grid.clone();
        ControlFlow::Continue(())
    });
    assert!(flow.is_continue());
    step
}

/// A file for each seat, with legal moves and, between them, moves that were legal at the start.
fn random_scripts<G: Game>(start: &G, rng: &mut Rng) -> Vec<Script<G>> {
    let mut game = start.clone();
    let mut first_moves = Vec::new();
    start.legal_moves(start.to_move(), &mut first_moves);
    let mut actions = [Vec::new(), Vec::new()];
    for ply in 0..300 {
        let seat = game.to_move();
        let mut moves = Vec::new();
        game.legal_moves(seat, &mut moves);
        let choices = if ply % 5 == 0 { &first_moves } else { &moves };
        let Some(&next) = rng.pick(choices) else { break };
        _ = game.play(seat, next.into());
        actions[seat.index()].push(next.into());
    }
    let files = start.seats().into_iter().zip(actions);
    files.map(|(seat, actions)| Script::new(seat, actions)).collect()
}

fn random_sokoban_scripts(start: &Sokoban, rng: &mut Rng) -> Vec<Script<Sokoban>> {
    let script = |seat| {
        let letters = (0..150).map(|_| *rng.pick(&["H", "J", "K", "L", "U"]).unwrap());
        Script::new(seat, letters.map(|letter| start.parse_action(letter).unwrap()).collect())
    };
    start.seats().into_iter().map(script).collect()
}

#[test]
fn redrawing_what_a_step_has_changed_gives_the_picture_of_that_step() {
    let rng = &mut Rng::new(0);
    let pacman = PacMan::standard(&Settings::new()).unwrap();
    let jeson_mor = JesonMor::standard(&Settings::new()).unwrap();
    let mut steps = [0; 3];
    for quota in [-1, 0, 3] {
        let map = format!("{quota}\n#######\n#Aa..@#\n#..b.B#\n#@a..@#\n#######\n");
        let sokoban = Sokoban::parse(&Source::new("room.map", map)).unwrap();
        steps[0] += compare_views(&sokoban, random_sokoban_scripts(&sokoban, rng));
        steps[1] += compare_views(&pacman, random_scripts(&pacman, rng));
        steps[2] += compare_views(&jeson_mor, random_scripts(&jeson_mor, rng));
    }
    assert!(steps.iter().all(|&steps| steps > 100), "{steps:?}");
}
