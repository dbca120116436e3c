//! Chess, through the library and the command line.

mod boards;
mod chess960;
mod commands;
mod endings;
mod game_api;
mod move_generator;
mod notation;
mod pgn;
mod players;

use replay::games::chess::{
    Chess, ChessBoard, ChessGame, ChessMove, ChessPiece, ChessPosition, PieceType, TeamColor,
};
use replay::prelude::*;

use crate::support::{Run, Sandbox, fresh_command};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Chess {
    Chess::parse(&Source::new("test.fen", fen)).unwrap()
}

fn legal_moves(game: &Chess) -> Vec<ChessMove> {
    let mut moves = Vec::new();
    game.legal_moves(game.to_move(), &mut moves);
    moves
}

/// Plays one move in any notation, or says why not.
fn try_play(game: &mut Chess, text: &str) -> Result<ChessMove, String> {
    let action = game.parse_action(text).map_err(|error| error.to_string())?;
    game.play(game.to_move(), action).map_err(|error| error.to_string())
}

fn after(fen: &str, moves: &str) -> Chess {
    let mut game = position(fen);
    for text in moves.split_whitespace() {
        try_play(&mut game, text).expect(text);
    }
    game
}

fn square(name: &str) -> ChessPosition {
    name.parse().unwrap()
}

/// The piece with this letter in FEN.
fn piece(letter: char) -> ChessPiece {
    use PieceType::{Bishop, King, Knight, Pawn, Queen, Rook};
    let place = "pnbrqk".find(letter.to_ascii_lowercase()).unwrap();
    let color = if letter.is_ascii_uppercase() { TeamColor::White } else { TeamColor::Black };
    ChessPiece::new(color, [Pawn, Knight, Bishop, Rook, Queen, King][place])
}

/// A board from words such as `Ke1 pe7`: a letter of FEN and a square.
fn board(pieces: &str) -> ChessBoard {
    let mut board = ChessBoard::new();
    for word in pieces.split_whitespace() {
        board.add_piece(square(&word[1..]), piece(word.chars().next().unwrap()));
    }
    board
}

/// A game on such a board, with White to move.
fn game_on(pieces: &str) -> ChessGame {
    let mut game = ChessGame::new();
    game.set_board(board(pieces));
    game
}

fn uci(text: &str) -> ChessMove {
    let promotion = text.chars().nth(4).map(|letter| piece(letter).piece_type());
    ChessMove::new(square(&text[..2]), square(&text[2..4]), promotion)
}

/// The ends of `moves`, sorted, each with its promotion: `a8b a8n b3`.
fn ends(moves: &[ChessMove]) -> String {
    let mut ends: Vec<String> = moves.iter().map(|one| one.to_string().split_off(2)).collect();
    ends.sort();
    ends.join(" ")
}

/// Asserts that pgn-extract reads so many `games` from `file`, and has no complaint.
#[track_caller]
pub fn assert_pgn_extract_accepts(sandbox: &Sandbox, file: &str, games: usize) {
    let run = Run::of_command(fresh_command("pgn-extract").arg("-s").arg(sandbox.path(file)));
    assert_eq!(run.stderr, "");
    assert_eq!(run.stdout.matches("[Result ").count(), games);
}

fn squares() -> impl Iterator<Item = ChessPosition> {
    (1..=8).flat_map(|row| (1..=8).map(move |column| ChessPosition::new(row, column).unwrap()))
}

/// `game` after these `moves`, which are in UCI's notation.
fn after_moves(mut game: ChessGame, moves: &str) -> ChessGame {
    for text in moves.split_whitespace() {
        game.make_move(uci(text)).expect(text);
    }
    game
}

/// `text` with a few characters dropped, or taken from elsewhere in it or from `extra`.
fn mangled(text: &str, extra: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let pools = [letters.clone(), extra.chars().collect()];
    for _ in 0..=rng.below(3) {
        let place = rng.below(letters.len() + 1);
        let pool = &pools[rng.below(2)];
        let end = letters.len().min(place + rng.below(2));
        let count = rng.below(2);
        letters.splice(place..end, rng.pick(pool).into_iter().take(count).copied());
    }
    letters.into_iter().collect()
}
