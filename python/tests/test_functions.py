"""A tournament's functions in several processes, and across a resume."""

import os
import shlex
import sys
import threading
from pathlib import Path

import pytest

import replay_runner as rr


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.filterwarnings("error:a function cannot be sent", "ignore:game .* was forfeited")
@pytest.mark.parametrize(
    "game, others, plan",
    [
        ("jeson-mor", ["random"], {"set": {"size": 5}, "sprt": (0, 200)}),
        ("chess", ["random"], {"set": {"max-plies": 40}}),
        ("pacman", [], {"set": {"max-plies": 40}}),
    ],
)
def test_processes_play_the_same_games_and_forfeits(game, others, plan):
    def choose(game, rng):
        Path("processes", str(os.getpid())).touch()
        if rng.random() < 0.02:
            raise KeyError("unlucky")
        moves = game.legal_moves()
        game.play(rng.choice(moves))
        return moves[int(game.hash, 16) % len(moves)]

    Path("processes").mkdir()
    for jobs in [2, 1]:
        rows = rr.tournament(game, [choose, *others], games=60, jobs=jobs, out=f"{jobs}", **plan)
        assert any("unlucky" in why for why in rows.forfeits.values())
    assert files("2") == files("1")
    assert len(files("processes")) == 3


def test_a_script_needs_no_guard_and_its_own_classes_are_sent(script):
    printed = script("""
        import dataclasses, enum, os, warnings
        import numpy as np
        import replay_runner as rr

        warnings.simplefilter("error")
        PARENT = os.getpid()

        class Side(enum.Enum):
            FIRST = 0

        @dataclasses.dataclass
        class Policy:
            weights: np.ndarray
            side: Side = Side.FIRST

            def choose(self, game, rng):
                assert os.getpid() != PARENT
                print("chatter")
                return game.move_of((self.weights * game.action_mask()).argmax())

        policy = Policy(np.arange(1.0, 4673))
        print(rr.tournament("chess", [policy.choose, "random"], games=4, jobs=2)[0]["forfeits"])
    """)
    assert printed == "0\n"


def test_a_function_that_cannot_be_sent_plays_here():
    lock = threading.Lock()

    def choose(game, rng):
        with lock:
            return rng.choice(game.legal_moves())

    with pytest.warns(UserWarning, match="cannot be sent.*lock"):
        rows = rr.tournament("ysyl", [choose, "easy"], games=4, jobs=2)
    assert rows == rr.tournament("ysyl", [choose, "easy"], games=4)


def test_a_function_whose_module_was_changed_plays_here(monkeypatch):
    Path("tuned.py").write_text("PLACE = 0\ndef choose(g, rng): return g.legal_moves()[PLACE]\n")
    monkeypatch.syspath_prepend(Path.cwd())
    import tuned

    tuned.PLACE = -1
    with pytest.warns(UserWarning, match="not the same there"):
        rows = rr.tournament("ysyl", [tuned.choose, "random"], games=4, jobs=2)
    assert rows == rr.tournament("ysyl", [tuned.choose, "random"], games=4)


def test_a_process_that_dies_forfeits_its_game_and_an_exit_ends_the_run():
    def dying(game, rng):
        return rng.choice(game.legal_moves()) if game.to_move else os._exit(7)

    with pytest.warns(UserWarning, match="status 7"):
        rows = rr.tournament("ysyl", [dying, "easy"], games=6, jobs=2)
    assert sorted(rows.forfeits) == [0, 2, 4]
    with pytest.raises(SystemExit, match="9"):
        rr.tournament("ysyl", [lambda game, rng: sys.exit(9), "easy"], jobs=2)


# The changes below show only in positions that no stored game has reached.
RESUMING = """
    import sys, numpy as np, replay_runner as rr, helpers

    NAMES = {"a", "b", "c", "d", "e"}
    WEIGHTS = np.zeros(3)

    class Policy:
        def __init__(self):
            self.patience = {"plies": 1000}

        def __call__(self, game, rng):
            is_late = len(game.moves) > min(self.patience["plies"], helpers.limit()) + 500
            return (WEIGHTS, NAMES) if is_late else rng.choice(game.legal_moves())

    players = {"mine": Policy(), "easy": "easy"}
    try:
        rr.tournament("ysyl", players, games=int(sys.argv[1]), out="out", resume=True,
                      allow_rebuilt="allow" in sys.argv)
        print("played")
    except rr.InputError as error:
        print(error)
"""


@pytest.mark.parametrize(
    "old, new",
    [
        ("+ 500", "+ 501"),
        ("zeros", "ones"),
        (": 1000", ": 999"),
        ('"e"}', '"f"}'),
        ("2000", "2001"),
    ],
)
def test_a_resume_with_a_changed_function_is_refused(old, new, script):
    helpers = "def limit():\n    return 2000\n"
    Path("helpers.py").write_text(helpers)
    assert script(RESUMING, "4") == "played\n"
    assert script("\n    # Comments and lines do not count." + RESUMING, "6") == "played\n"
    before = files("out")
    Path("helpers.py").write_text(helpers.replace(old, new))
    changed = RESUMING.replace(old, new)
    assert "`mine` was rebuilt" in script(changed, "8")
    assert files("out") == before
    assert script(changed, "8", "allow") == "played\n"


def test_a_function_that_fills_a_cache_is_still_the_same():
    cache = {}

    def choose(game, rng):
        return cache.setdefault(game.hash, game.legal_moves()[0])

    for games in [2, 4, 6]:
        rows = rr.tournament("ysyl", [choose, "random"], games=games, out="out", resume=True)
    assert rows[0]["games"] == 6


def test_a_function_stays_here_in_a_game_that_is_another_program():
    Path("game.py").write_text(
        "import replay_runner as rr\n"
        "class Higher:\n"
        "    def __init__(self, start): self.moves = {}\n"
        "    def legal_moves(self): return {len(self.moves): ['1', '2', '3']}\n"
        "    def play(self, moves): self.moves.update(moves)\n"
        "    def ranks(self):\n"
        "        return [-int(move) for move in self.moves.values()] if 1 in self.moves else None\n"
        "rr.serve_game(Higher)\n"
    )
    game = f"rules:{shlex.quote(sys.executable)} game.py"
    players = {"three": lambda game, rng: "3", "random": "random"}
    rows = rr.tournament(game, players, games=20, jobs=2)
    assert rows == rr.tournament(game, players, games=20)
    assert rows[0]["wins"] > 5
    assert rows[0]["losses"] == 0
