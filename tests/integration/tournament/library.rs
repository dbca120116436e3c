//! `Tournament`, which plays typed players without the command line.

use replay::games::jeson_mor::JesonMor;
use replay::player::Forfeit;
use replay::prelude::*;
use replay::tournament::Tournament;

use super::QUICK;
use crate::support::Sandbox;

#[test]
fn the_library_plays_the_games_of_the_command() {
    let kinds =
        JesonMor::players().into_iter().filter(|kind| !["smart", "mcts"].contains(&kind.name()));
    let rows = Tournament::new(kinds)
        .games(50)
        .seed(3)
        .set("size", [5])
        .set("max-plies", [60])
        .run()
        .unwrap();
    let printed = Sandbox::new().run(&format!("{QUICK} --games 50 --seed 3 --format json")).json();
    assert_eq!(printed[0]["wins"], rows[0].wins());
    assert_eq!(printed[1]["score"], rows[1].score().unwrap());
}

#[test]
fn the_library_keeps_apart_two_kinds_of_one_name() {
    struct Quitter;

    impl<G: Rules> Player<G> for Quitter {
        fn choose(&mut self, _: &Turn<G>) -> Decision<G::Move> {
            Decision::Forfeit(Forfeit::Timeout)
        }
    }

    let kinds = [PlayerKind::random(), PlayerKind::new("random", |_| Ok(Quitter))];
    let rows = Tournament::<JesonMor>::new(kinds).games(4).run().unwrap();
    assert_eq!(rows[1].player(), "random-2");
    assert_eq!(rows[1].losses(), 4);
}
