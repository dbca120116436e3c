"""A Python class as a referee, and Python functions as players of its game."""

import shlex
import sys
from pathlib import Path

import pytest

import replay_runner as rr

BIDS = """
import replay_runner as rr

class Bids:
    seats = (2, 4)
    settings = ["top"]

    def __init__(self, start):
        print("this must not reach the runner")
        self.players = range(start.seats)
        self.top = int(start.settings.get("top", 3))
        self.bids = None

    def legal_moves(self):
        return {seat: [str(bid) for bid in range(self.top + 1)] for seat in self.players}

    def play(self, moves):
        self.bids = [int(moves[seat]) for seat in self.players]

    def ranks(self):
        return self.bids and [-bid for bid in self.bids]

    def reason(self):
        return "highest bid"

rr.serve_game(Bids)
"""

SECRET_WORD = """
import replay_runner as rr

class SecretWord:
    chance = True

    def __init__(self, start):
        self.words = [start.rng.choice(["ant", "bee"]) for _ in range(2)]
        self.said = []

    def legal_moves(self):
        return {len(self.said): None}

    def view(self, seat):
        return {"rows": [self.words[seat]]}

    def rows(self):
        return self.words

    def play(self, moves):
        [word] = moves.values()
        if word != self.words[len(self.said)]:
            raise rr.IllegalMove("that is not your word")
        self.said.append(word)

    def ranks(self):
        return [0, 0] if len(self.said) == 2 else None

rr.serve_game(SecretWord)
"""


def referee(text):
    Path("game.py").write_text(text)
    return f"rules:{shlex.quote(sys.executable)} game.py"


def test_a_served_class_keeps_to_the_contract(command):
    assert "ok" in command(f"check-game {shlex.quote(referee(BIDS))}")


def test_functions_play_at_a_table_of_three_and_their_record_is_read():
    game = referee(BIDS)
    bidders = {
        name: lambda _game, _rng, bid=bid: bid
        for name, bid in {"a": "9", "b": "5", "c": "0"}.items()
    }
    settings = {"top": 9, "opening-plies": 0}
    results = rr.tournament(game, bidders, seats=3, games=6, set=settings, out="out")
    places = {row["player"]: [row[f"place_{n}"] for n in (1, 2, 3)] for row in results.places}
    assert places == {"a": [6, 0, 0], "b": [0, 6, 0], "c": [0, 0, 6]}
    assert [row["forfeits"] for row in results.ratings] == [0, 0, 0]

    stored = list(rr.read("out", game=game))
    assert len(stored) == 6
    for played in stored:
        assert dict(zip(played.players, played.ranks, strict=True)) == {"a": 0, "b": 1, "c": 2}
        assert (played.reason, played.fault) == ("highest bid", None)


def test_a_record_does_not_run_its_own_command():
    rr.tournament(referee(BIDS), ["random", "other=random"], games=2, out="out")
    with pytest.raises(rr.InputError, match="rules:"):
        list(rr.read("out"))


def test_a_function_sees_only_its_view_and_forfeits_for_refused_text():
    boards = []

    def honest(game, _rng):
        boards.append(game.board)
        return game.board[0]

    with pytest.warns(UserWarning, match="forfeited"):
        results = rr.tournament(
            referee(SECRET_WORD), {"honest": honest, "liar": lambda *_: "cow"}, games=4
        )
    assert boards
    assert all(board in (["ant"], ["bee"]) for board in boards)
    assert results[0]["wins"] == 4
    assert "that is not your word" in results.forfeits[0]
