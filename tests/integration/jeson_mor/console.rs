//! Scripted games at the console.

use crate::support::{Run, Sandbox, assert_lacks, assert_mentions};

/// Nothing can be won or captured, so White's moves below are legal whatever Black does.
const LONG_GAME: &str = "15 1000 1 1 --black reference-smart";
const FIVE_MOVES: [&str; 5] = ["b1->b2", "d1->d2", "f1->f2", "h1->h2", "j1->j2"];

fn play(arguments: &str, lines: &[&str]) -> Run {
    let input = lines.join("\n") + "\n";
    Sandbox::new().run_with_input(&format!("play jeson-mor {arguments}"), &input).succeeds()
}

/// What was printed before the first line, and then in reply to each line.
fn replies(run: &Run) -> Vec<&str> {
    let mut parts = run.stdout.split("White> ");
    let mut replies = vec![parts.next().unwrap()];
    for part in parts {
        if let Some((_echo, reply)) = part.split_once('\n') {
            replies.push(reply);
        }
    }
    replies
}

/// The last board in `reply`, with its scores and the protection left.
fn picture(reply: &str) -> &str {
    reply.trim_end().rsplit("\n\n").next().unwrap()
}

#[test]
fn the_default_game_is_small_and_shows_its_centre_and_region() {
    let run = play("", &[]).prints("White … human … Black … smart").prints("3  - - * - -");
    assert_lacks(&run.stdout, "\x1b");
    run.prints("a b c d e").prints("Scores: White 0, Black 0").prints("Unfinished");
}

#[test]
fn a_human_is_offered_every_legal_move() {
    let run = play("", &["moves"]);
    assert_eq!(replies(&run)[1].matches("->").count(), 10);
}

#[test]
fn bad_lines_cost_no_turn() {
    let bad = ["a1->b3->junk", "a1->a1", "a5->b3", "a1->c2", "junk", "pause a5 b5", "undo"];
    let run = play("", &[&bad[..], &["", "A1 -> B3", "HISTORY"]].concat());
    for (line, reply) in bad.iter().zip(&replies(&run)[1..]) {
        assert!(reply.starts_with("Refused: ") || reply.starts_with("Illegal move: "), "{line}");
    }
    run.prints("1. White a1->b3\n2. Black ");
}

#[test]
fn commands_may_be_repeated_and_the_board_shows_them() {
    let lines = ["resume a5", "pause a5", "PAUSE A5", "terminate c5", "terminate c5"];
    let run = play("", &lines).prints("k~a k!a k");
    assert_lacks(&run.stdout, "Refused");
}

#[test]
fn commands_without_a_computers_piece_are_refused() {
    for command in ["pause", "resume", "terminate"] {
        let lines = [" a1", " c3", " a8", " as12", " ", ""].map(|rest| format!("{command}{rest}"));
        let run = play("", &lines.each_ref().map(String::as_str));
        assert_eq!(run.stdout.matches("Refused: ").count(), lines.len(), "{}", run.stdout);
    }
}

#[test]
fn a_terminated_piece_cannot_be_resumed() {
    play("", &["terminate a5", "resume a5"]).prints("Refused … a5 … terminated");
}

#[test]
fn a_computer_without_proposals_is_stuck_and_the_lower_score_wins() {
    let paused = ["pause a5", "pause b5", "pause c5", "pause d5", "pause e5", "b1->b2"];
    let run = play("", &paused);
    let verdict = run.stdout.lines().last().unwrap().to_lowercase();
    assert_mentions(&verdict, "black");
    assert_mentions(&verdict, "moves");

    // Only the knight on a5 may move, and its one move scores 3 against White's 1 + 1.
    let lines = [&paused[1..], &["pause b3", "d1->d2"]].concat();
    let verdict = play("", &lines).stdout.lines().last().unwrap().to_lowercase();
    assert_mentions(&verdict, "white");
    assert_mentions(&verdict, "moves");
}

#[test]
fn undo_restores_the_board_the_scores_and_the_ply_count_three_times() {
    let run = play(LONG_GAME, &["b1->b2", "undo", "d1->d2", "undo", "a1->b3", "undo"]);
    let pictures: Vec<&str> = replies(&run).into_iter().map(picture).collect();
    for round in 1..=3 {
        assert_ne!(pictures[2 * round - 1], pictures[0]);
        assert_eq!(pictures[2 * round], pictures[0]);
    }
}

#[test]
fn three_undos_in_a_row_succeed_and_a_fourth_fails_even_after_another_move() {
    let run = play(LONG_GAME, &[&FIVE_MOVES[..], &["undo"; 4], &["j1->j2", "undo"]].concat());
    let replies = replies(&run);
    assert_eq!(picture(replies[8]), picture(replies[2]));
    assert!(replies[9].starts_with("Refused: "));
    assert!(replies[11].starts_with("Refused: "));
}

#[test]
fn undo_does_not_take_back_the_computers_first_move() {
    let run = play("--white random --black human", &["undo", "history"]);
    run.prints("Refused: ").prints("1. White ");
}

#[test]
fn undo_is_refused_between_two_people() {
    play("--black human", &["b1->b2", "b5->b4", "undo"]).prints("Refused: ");
}
