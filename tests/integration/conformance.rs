//! The conformance suite over every registered game, and proof that it can fail.

mod heap;

use replay::games::{chess, jeson_mor, pacman, sokoban, ysyl};
use replay::player::Forfeit;
use replay::prelude::*;
use replay::replay::{Order, Replay, Script};
use replay::tournament::{Tournament, TournamentSpec, Verdict};
use replay::{Registry, conformance};

use self::heap::{AlwaysThree, FAULT, Fault, Heap};
use crate::support::{assert_mentions, mentions};

type ForTwo = Heap<true>;
type ForOne = Heap<false>;

#[test]
fn every_registered_game_conforms() {
    let checked = [
        conforming::<sokoban::Sokoban>(),
        conforming::<jeson_mor::JesonMor>(),
        conforming::<chess::Chess>(),
        conforming::<pacman::PacMan>(),
        conforming::<ysyl::Ysyl>(),
    ];
    assert_eq!(Registry::built_in().names(), checked);
}

fn conforming<G: Game>() -> &'static str {
    conformance::check_standard::<G>().unwrap();
    G::NAME
}

fn violation<G: Game>(fault: Fault) -> String {
    FAULT.set(Some(fault));
    conformance::check_standard::<G>().expect_err("the fault was missed").to_string()
}

#[test]
fn a_game_without_a_fault_conforms() {
    FAULT.set(None);
    conformance::check_standard::<ForTwo>().unwrap();
    conformance::check_standard::<ForOne>().unwrap();
}

#[test]
fn each_planted_fault_is_found() {
    for (fault, words) in [
        (Fault::AcceptsUnlisted, "accepted … not listed"),
        (Fault::Miswrites, "not play as"),
        (Fault::ForgetsItsStart, "another game"),
        (Fault::ChangesOnRejection, "changed … state"),
        (Fault::ListsThirdSeat, "seat 2"),
        (Fault::PassesToThirdSeat, "seat 2"),
        (Fault::ForgetsLastTake, "explore … odds"),
        (Fault::ScoresWinAsEven, "not the result"),
        (Fault::RedrawsTheHeap, "visible"),
        (Fault::HasIllegalPlayer, "always-three … illegal 3"),
    ] {
        let found = violation::<ForTwo>(fault);
        assert!(mentions(&found, words), "{fault:?}: {found}");
    }
}

#[test]
fn each_planted_fault_of_a_game_without_turns_is_found() {
    for (fault, words) in [
        (Fault::ForgetsLastTake, "explore … odds"),
        (Fault::PlayAllRunsPastTheEnd, "`play_all` differs"),
        (Fault::PlayAllHidesRejections, "`play_all` differs"),
        (Fault::PlayAllForgetsLastTake, "`play_all` differs"),
    ] {
        let found = violation::<ForOne>(fault);
        assert!(mentions(&found, words), "{fault:?}: {found}");
    }
}

#[test]
fn a_tournament_refuses_a_game_with_turns_and_three_seats() {
    FAULT.set(Some(Fault::ListsThirdSeat));
    let players = [PlayerKind::<ForTwo>::random(), PlayerKind::random()];
    let refusal = Tournament::new(players).games(2).run().unwrap_err().to_string();
    assert_mentions(&refusal, "turns … seats 0 and 1");
}

#[test]
fn a_replay_refuses_a_game_with_turns_and_three_seats() {
    FAULT.set(Some(Fault::ListsThirdSeat));
    let start = ForTwo::standard(&Settings::new()).unwrap();
    let scripts = (0..3).map(|seat| Script::new(Seat::new(seat), vec![1 + seat])).collect();
    let refusal = Replay::new(start, scripts, Order::RoundRobin).err().unwrap().to_string();
    assert_mentions(&refusal, "turns … seats 0 and 1");
}

#[test]
fn a_library_players_illegal_move_forfeits() {
    let players = [AlwaysThree::kind::<ForTwo>(), AlwaysThree::kind()];
    let rows = Tournament::new(players).games(4).run().unwrap();
    // White's three is legal, and Black may not take the same.
    assert_eq!(rows[0].wins(), 2);
    assert_eq!(rows[0].losses(), 2);

    let two_left = ForTwo::parse(&Source::new("heap", "2")).unwrap();
    let mut player = AlwaysThree::kind().build(&PlayerOptions::default()).unwrap();
    let decision = player.choose(&Turn::new(&two_left, &two_left, &[], 0));
    assert_eq!(decision, Decision::Forfeit(Forfeit::IllegalMove));
}

#[test]
fn a_games_own_crash_is_no_forfeit_but_an_added_players_illegal_move_is() {
    let registry =
        Registry::empty().with_player(AlwaysThree::kind::<ForTwo>()).with_game::<ForTwo>();
    let registry = registry.with_player(PlayerKind::<ForTwo>::random());
    for (player, verdict, forfeits) in
        [("random", Verdict::Passed, 0), ("always-three", Verdict::Failed, 10)]
    {
        let spec =
            TournamentSpec::new([player, player]).set("max-plies", [999]).games(20).max_forfeits(0);
        let results = spec.run(&registry.game("heap").unwrap()).unwrap();
        assert_eq!(results.verdict(), verdict, "{player}");
        assert_eq!(results.rows()[0].forfeits(), forfeits, "{player}");
    }
}
