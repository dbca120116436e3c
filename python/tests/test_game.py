import copy
import doctest
import pickle
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import chess
import pytest

import replay_runner as rr


def played(game, plies, seed=0):
    rng = random.Random(seed)
    while len(game.moves) < plies and game.outcome is None:
        game.play(rng.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("name", rr.games())
def test_a_game_is_what_the_command_makes_of_its_record(name, command_rows):
    game = played(rr.Game(name), 30)
    Path("game.jsonl").write_text(game.record())
    [row] = command_rows("verify game.jsonl")
    assert game.board == row["board"]
    assert game.state == row["state"]
    assert game.hash == row["hash"]
    assert (game.outcome or "unfinished") == row["outcome"]


@pytest.mark.parametrize("name", rr.games())
def test_copies_pickles_and_undos_agree(name):
    game = played(rr.Game(name), 9)
    before = game.hash
    for twin in [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert twin == game
        assert played(twin, 12).hash == played(game.copy(), 12).hash
        assert twin.hash != before
        assert game.hash == before
        while len(twin.moves) > 9:
            twin.undo()
        assert twin == game
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert len(str(game).splitlines()) > len(game.board)


def test_starts_come_from_settings_files_and_text():
    assert len(rr.Game("jeson-mor", size=9).board) == 9
    Path("two.xsb").write_text("#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n")
    assert rr.Game("sokoban", map=Path("two.xsb"), level=2).board[1] == "#@ $.#"
    together = rr.Game("sokoban", text="0\n#####\n#Aa@#\n#Bb@#\n#####\n")
    together.play("L", seat=1)
    assert pickle.loads(pickle.dumps(together)).board[1:3] == ["#Aa@#", "#.Bb#"]


@pytest.mark.parametrize(
    "name, options, words",
    [
        ("chss", {}, "chess"),
        ("jeson-mor", {"sise": 9}, "size"),
        ("jeson-mor", {"size": 4}, "size"),
        ("sokoban", {"map": "nowhere.xsb"}, "no such file"),
        ("sokoban", {"level": 0}, "no level 0"),
        ("chess", {"text": "8/8"}, "text:1"),
    ],
)
def test_a_bad_start_names_its_cause(name, options, words):
    with pytest.raises(rr.InputError, match=words):
        rr.Game(name, **options)


def test_an_illegal_move_has_the_rules_message_and_changes_nothing():
    game = rr.Game("jeson-mor", size=9)
    with pytest.raises(rr.IllegalMove, match="knight.*two squares"):
        game.play("a1->a3")
    with pytest.raises(IndexError):
        game.undo()
    assert game == rr.Game("jeson-mor", size=9)


def test_chess_agrees_with_python_chess():
    for seed in range(20):
        rng = random.Random(seed)
        game = rr.Game("chess")
        board = chess.Board()
        while game.outcome is None:
            assert sorted(game.legal_moves()) == sorted(move.uci() for move in board.legal_moves)
            move = rng.choice(game.legal_moves())
            game.play(move)
            board.push_uci(move)
        winner = {True: "white", False: "black", None: "draw"}
        assert game.outcome == winner[board.outcome(claim_draw=True).winner]


def test_the_example_in_the_docstring_holds():
    results = doctest.testmod(rr)
    assert results.attempted == 4
    assert results.failed == 0


def test_the_rules_need_no_other_package():
    script = """
import sys
sys.modules.update(gymnasium=None, numpy=None)
import replay_runner as rr
print(rr.Game("chess").hash)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == rr.Game("chess").hash
