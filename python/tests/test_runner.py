import json
import pickle
import random
import re
import shlex
import signal
import subprocess
import sys
from inspect import signature
from pathlib import Path

import pandas
import pytest

import replay_runner as rr

EXAMPLES = Path(__file__).parent.parent / "examples"
# The boxes in the corridor block one another, which the solver finds out only by searching.
HOPELESS_LEVEL = """\
#################
#@              #
# $. $. $. $. $ #
#             . #
# $. $. $. $. $ #
#             . #
#   #########   #
#   . $ $ $ ..  #
#   #########   #
#################
"""


def at_random(game, rng):
    return rng.choice(game.legal_moves())


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_built_in_players_write_the_commands_bytes(command):
    flags = "--games 20 --seed 3 --set size=5,7 --with smart:nodes=50 --min-win-rate random=0.9"
    text = command(f"tournament jeson-mor random smart {flags} --out command", status=1)
    rows = rr.tournament(
        "jeson-mor",
        {"random": "random", "smart": "smart"},
        games=20,
        seed=3,
        set={"size": [5, 7]},
        with_={"smart": {"nodes": 50}},
        min_win_rate={"random": 0.9},
        out="python",
    )
    assert files("python") == files("command")
    assert str(rows) == text
    assert rows.verdict == "failed"
    assert rows.ratings[0]["player"] == "smart"
    frame = pandas.DataFrame(rows)
    assert frame["wins"].tolist() == pandas.read_csv("command/win_rates.csv")["wins"].tolist()
    assert frame["elo"].dtype == float


def test_a_function_plays_the_same_games_in_any_number_of_processes(command):
    for jobs in [1, 3]:
        rr.tournament("ysyl", [at_random, "easy"], games=10, notes=True, jobs=jobs, out=f"{jobs}")
    assert files("1") == files("3")
    command("verify 1")
    stored = list(rr.read("1"))
    assert [game.index for game in stored] == list(range(10))
    assert stored[1].players == ["easy", "at_random"]
    first = stored[0]
    assert len(first.moves) == len(first.notes) == len(first.positions) - 1
    assert first.positions[0].moves == []
    assert first.positions[-1].outcome == first.outcome


@pytest.mark.parametrize(
    "choose, reason, words",
    [
        (lambda game, rng: {}["key"], "crash", "test_runner.py"),
        (lambda game, rng: 7, "crash", "not 7"),
        (lambda game, rng: "a1->a3", "illegal-move", "two squares"),
        (lambda game, rng: None, "illegal-move", "no move"),
    ],
)
def test_a_failure_is_a_forfeit_that_keeps_its_cause(choose, reason, words):
    with pytest.warns(UserWarning, match="game 0 .*forfeited"):
        rows = rr.tournament("jeson-mor", {"mine": choose, "other": "random"}, games=2, out="out")
    kept = json.loads(Path("out/forfeits.jsonl").read_text().splitlines()[0])
    assert rows[0]["forfeits"] == 2
    assert kept["reason"] == reason
    assert words in kept["what"] + kept["stderr"]
    assert words in rows.forfeits[0]


def test_a_player_cannot_foresee_the_ghosts():
    seen = []
    foreseen = []

    def peek(game, rng):
        seen.append(game.board)
        ahead = pickle.loads(pickle.dumps(game))
        assert ahead == game
        for _ in range(8):
            if ahead.outcome is None:
                ahead.play(".")
        foreseen.append(ahead.board)
        while len(ahead.moves) > len(game.moves):
            ahead.undo()
        assert ahead == game
        assert "seed = 7" not in game.start
        with pytest.raises(IndexError):
            ahead.undo()
        return "."

    rows = rr.tournament("pacman", [peek], games=1, seed=7, set={"max-plies": 60})
    right = sum(real == guess for real, guess in zip(seen[8:], foreseen, strict=False))
    assert rows.forfeits == {}
    assert right < len(seen) / 2


@pytest.mark.parametrize("game, protocol", [("pacman", "cmd"), ("chess", "uci"), ("ysyl", "cmd")])
def test_a_served_function_gets_a_real_game(game, protocol):
    Path("bot.py").write_text(
        "import replay_runner as rr\n"
        "def choose(game, rng):\n"
        "    print({'chatter': game.hash})\n"
        "    return rng.choice(game.legal_moves()) if len(game.moves) < 6 else 1 / 0\n"
        "rr.serve(choose)\n"
    )
    players = {"mine": f"{protocol}:{shlex.quote(sys.executable)} bot.py", "other": "random"}
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        rr.tournament(game, players, games=2, out="out")
    first = next(rr.read("out"))
    assert len(first.moves) == 6
    assert first.reason == "crash"


@pytest.mark.parametrize(
    "work",
    [
        "rr.tournament('chess', ['smart', 'smart'], games=10**8)",
        "rr.tournament('chess', [lambda game, rng: time.sleep(1000), 'random'])",
        "rr.tournament('chess', [lambda game, rng: time.sleep(1000), 'random'], jobs=2)",
        "rr.tournament('chess', ['smart', 'smart'], each={'depth': 32})",
        "rr.tournament('chess', ['smart', lambda game, rng: 'e5'], each={'depth': 32})",
        "rr.tournament('sokoban', ['smart'], map='hard.xsb', each={'nodes': 10**12})",
        "gymnasium.make('replay_runner/Chess-v0', seat=1, **DEEP).reset()",
        "deep_batch(threads=1).step([E4, E4])",
        "deep_batch(threads=2).step([E4, E4])",
        "rr.replay('map02.map', ['a0.txt', 'a1.txt'], repeat=10**12)",
        "rr.explore('together.map', ['0.txt', '1.txt'], max_states=10**10)",
    ],
)
def test_ctrl_c_ends_a_run_during_which_other_threads_go_on(work):
    # The timer's thread can only send the signal if the GIL is free. The script first undoes what
    # it may have inherited: a background job ignores SIGINT, and any parent may block it.
    Path("hard.xsb").write_text(HOPELESS_LEVEL)
    for player in range(2):
        # The files are so long that the time goes into the exact odds, after the search.
        Path(f"{player}.txt").write_text(f"{player}\n" + "H\nL\n" * 10_000)
    script = f"""
import gymnasium, os, signal, threading, time, replay_runner as rr
DEEP = dict(opponent="smart", opponent_settings=dict(depth=32))
E4 = rr.Game("chess").action_of("e4")
def deep_batch(threads):
    return gymnasium.make_vec("replay_runner/Chess-v0", 2, num_threads=threads, seat=0, **DEEP)
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
{work}
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in done.stderr


def test_replay_and_explore_give_the_commands_rows(command_rows):
    race = ["corridor.map", ["corridor-a.txt", "corridor-b.txt"]]
    names = "corridor-a.txt corridor-b.txt"
    rows = rr.replay(*race, repeat=20, mode="FREE_RACE", seed=5, record="own.jsonl")
    assert rows == command_rows(f"20 corridor.map FREE_RACE 0 {names} --seed 5 --record its.jsonl")
    assert Path("own.jsonl").read_text() == Path("its.jsonl").read_text()
    assert rr.explore(*race) == command_rows(f"explore corridor.map {names}")
    with pytest.raises(OSError, match="more than 5 states"):
        rr.explore(*race, max_states=5)


def test_junit_is_the_commands_file_under_the_same_guard(command):
    command("tournament --games 4 --min-win-rate random=0.9 --junit its.xml", status=1)
    rr.tournament("jeson-mor", games=4, min_win_rate={"random": 0.9}, junit="ci/own.xml")
    assert Path("ci/own.xml").read_text() == Path("its.xml").read_text()
    Path("notes.txt").write_text("mine")
    for junit in ["notes.txt", "out/games.jsonl"]:
        with pytest.raises(rr.InputError, match="would overwrite"):
            rr.tournament("jeson-mor", games=4, junit=junit, out="out")
    with pytest.raises(rr.InputError):
        rr.tournament("jeson-mor", ["nobody"], junit="ci/own.xml")
    assert not Path("ci/own.xml").exists()


def test_every_flag_of_the_command_is_a_keyword(command):
    flags = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", command("tournament --help"), re.MULTILINE))
    with pytest.raises(rr.InputError) as refusal:
        rr.tournament("chess", unknown=1)
    keywords = {*re.findall(r"[\w-]+", str(refusal.value)), *signature(rr.tournament).parameters}
    assert flags - keywords == {"format", "help", "slurm"}


@pytest.mark.parametrize(
    "game",
    [rr.Game("pacman", seed=3), rr.Game("sokoban", map="together.map"), rr.Game("jeson-mor")],
    ids=lambda game: game.name,
)
def test_the_positions_of_a_stored_game_can_be_read_in_any_order(game):
    rng = random.Random(0)
    expected = [game.copy()]
    while game.outcome is None and len(expected) < 600:
        seat = rng.choice([seat for seat in game.seats if game.legal_moves(seat)])
        game.play(rng.choice(game.legal_moves(seat)), seat)
        expected.append(game.copy())
    Path("game.jsonl").write_text(game.record())
    stored = next(rr.read("game.jsonl"))
    assert list(stored.positions) == expected
    assert stored.positions[::-7] == expected[::-7]
    assert pickle.loads(pickle.dumps(stored)).positions[-1] == game


def test_a_position_of_a_long_game_is_found_without_making_the_others():
    plies = 1_000_000
    Path("walk.sok").write_text(f"######\n#@ $.#\n######\n\nSolution\n{'rl' * (plies // 2)}rr\n")
    positions = next(rr.read("walk.sok")).positions
    assert len(positions) == plies + 3
    assert positions[plies // 2].board == positions[0].board
    assert positions[-1].outcome == "won"


def test_a_bad_option_is_refused():
    with pytest.raises(rr.InputError, match="games"):
        rr.tournament("chess", gmes=2)


def test_the_tuned_bot_names_its_best_setting():
    script = [sys.executable, EXAMPLES / "tune_bot.py", "--quick"]
    assert "best" in subprocess.check_output(script, text=True)


def test_the_agent_learns(command):
    printed = subprocess.check_output([sys.executable, EXAMPLES / "learn_sokoban.py"], text=True)
    first, *_, last = map(int, re.findall(r"(\d+)% solved", printed))
    assert first < 50
    assert last > 95
    command("verify learnt.jsonl")
