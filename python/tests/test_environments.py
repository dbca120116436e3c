import pickle
import warnings
from collections import namedtuple
from pathlib import Path

import chess
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.classic.chess import chess_utils
from pettingzoo.test import api_test, seed_test

import replay_runner as rr
from replay_runner.pettingzoo import batch_env, env

LEVELS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n#    #\n######\n"
SOKOBAN = "replay_runner/Sokoban-v0"
PACMAN = "replay_runner/PacMan-v0"
ALONE = [(SOKOBAN, {"text": LEVELS}), (PACMAN, {"map": "small.maze"})]
SEVERAL = [
    ("chess", {}),
    ("jeson-mor", {"size": 5}),
    ("ysyl", {}),
    ("sokoban", {"map": "together.map"}),
]

Step = namedtuple("Step", "observation reward terminated truncated info")


def step(environment, action):
    return Step(*environment.step(action))


def legal_at_random(observations, rng):
    return [rng.choice(np.flatnonzero(mask)) for mask in observations["action_mask"]]


@pytest.mark.parametrize("name, options", ALONE)
def test_gymnasium_accepts_it(name, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, **options).unwrapped)


def test_sokoban_follows_the_boxoban_convention():
    sokoban = gymnasium.make(SOKOBAN, text="#######\n#@$.  #\n# $. ##\n#######\n")
    observation, _ = sokoban.reset()
    assert observation.shape == (4, 7, 2)
    assert observation.dtype == np.uint8
    assert observation[1, :4].tolist() == [[0, 1], [3, 0], [4, 0], [0, 2]]
    up, right, down, left = range(4)
    rewards = [step(sokoban, action).reward for action in [up, right, right]]
    assert rewards == pytest.approx([-0.1, 0.9, -1.1])
    sokoban.reset()
    steps = [step(sokoban, action) for action in [right, left, down, right]]
    assert steps[-1].reward == pytest.approx(10.9)
    assert steps[-1].terminated
    sokoban.reset()
    assert [step(sokoban, up).truncated for _ in range(120)] == [False] * 119 + [True]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name, options", ALONE)
def test_the_vector_matches_single_environments(name, options, mode):
    options = {**options, "max_episode_steps": 25}
    native = gymnasium.make_vec(name, 7, autoreset_mode=mode, num_threads=3, **options)
    singles = gymnasium.make_vec(name, 7, "sync", {"autoreset_mode": mode}, **options)
    assert data_equivalence(native.reset(seed=11), singles.reset(seed=11), exact=True)
    native.action_space.seed(0)
    endings = 0
    for _ in range(200):
        actions = native.action_space.sample()
        own = step(native, actions)
        assert data_equivalence(own, step(singles, actions), exact=True)
        ended = own.terminated | own.truncated
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            own = native.reset(options={"reset_mask": ended})
            theirs = singles.reset(options={"reset_mask": ended})
            assert data_equivalence(own, theirs, exact=True)
    assert endings > 40


@pytest.mark.parametrize("name, options", ALONE)
def test_a_saved_batch_goes_on_the_same_and_its_record_verifies(name, options, command_rows):
    envs = gymnasium.make_vec(name, 5, max_episode_steps=20, record="episodes.jsonl", **options)
    envs.reset(seed=1)
    actions = np.random.default_rng(0).integers(4, size=(60, 5))
    steps = [step(envs, action) for action in actions]
    ended = sum((one.terminated | one.truncated).sum() for one in steps)
    state = envs.get_state()
    twin = pickle.loads(pickle.dumps(envs))
    first = [envs.step(action) for action in actions]
    envs.set_state(state)
    for other in [envs, twin]:
        assert data_equivalence(first, [other.step(action) for action in actions], exact=True)
    envs.close()
    rows = command_rows("verify episodes.jsonl")
    assert len(rows) > ended > 5
    assert all(row["ok"] for row in rows)


def test_what_does_not_fit_is_refused():
    envs = gymnasium.make_vec(SOKOBAN, 2, text=LEVELS)
    envs.reset(seed=0)
    for actions in [[0], [0, 4], [-1, 0]]:
        with pytest.raises(rr.InputError):
            envs.step(actions)
    with pytest.raises(rr.InputError, match="other starts"):
        gymnasium.make_vec(SOKOBAN, 2).set_state(envs.get_state())
    Path("notes.txt").write_text("mine")
    with pytest.raises(rr.InputError, match="would overwrite"):
        gymnasium.make(SOKOBAN, record="notes.txt")


def test_frames_keep_their_size_and_follow_the_game():
    pictures = gymnasium.make(SOKOBAN, text=LEVELS, render_mode="rgb_array")
    frames = []
    for level in [1, 2]:
        pictures.reset(options={"level": level})
        frames.append(pictures.render())
    assert frames[0].shape == frames[1].shape == (64, 96, 3)
    assert (frames[0] != frames[1]).any()
    letters = gymnasium.make_vec(SOKOBAN, 2, text=LEVELS, level=1, render_mode="ansi")
    letters.reset()
    assert "#@$.#" in letters.render()[1]


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("game, options", SEVERAL)
def test_pettingzoo_accepts_it(game, options):
    api_test(env(game, **options), num_cycles=300)
    seed_test(lambda: env(game, **options), num_cycles=100)


def test_chess_has_pettingzoos_action_ids():
    promotions = "n1n1k3/1P4P1/8/8/8/8/1p4p1/N1N1K3 w - - 0 1"
    for seed, fen in enumerate([chess.STARTING_FEN, promotions] * 10):
        rng = np.random.default_rng(seed)
        ours = env("chess", text=fen)
        board = chess.Board(fen)
        ours.reset()
        while not ours.terminations[ours.agent_selection] and board.ply() < 150:
            side = board if board.turn else board.mirror()
            observation, *_ = ours.last()
            legal = np.flatnonzero(observation["action_mask"])
            assert legal.tolist() == sorted(chess_utils.legal_moves(side))
            action = rng.choice(legal)
            board.push(chess_utils.action_to_move(board, action, int(not board.turn)))
            ours.step(action)
            assert ours.game().moves[-1] == board.peek().uci()


@pytest.mark.parametrize("game, options", SEVERAL)
def test_a_batch_plays_as_single_games_do_and_its_record_verifies(game, options, command_rows):
    batch = batch_env(game, 3, max_steps=60, num_threads=2, record="episodes.jsonl", **options)
    single = env(game, max_steps=60, **options)
    rng = np.random.default_rng(0)
    observations, _ = batch.reset(seed=5)
    single.reset(seed=7)
    for _ in range(130):
        observation, *_ = single.last()
        for key, seen in observation.items():
            assert (seen == observations[key][2]).all(), key
        actions = legal_at_random(observations, rng)
        observations, rewards, terminated, truncated, _ = batch.step(actions)
        single.step(actions[2])
        assert rewards[2].tolist() == list(single.rewards.values())
        if terminated[2] or truncated[2]:
            single.reset()
    batch.close()
    assert len(command_rows("verify episodes.jsonl")) >= 9


def test_a_win_is_the_others_loss_and_an_illegal_action_changes_nothing():
    batch = batch_env("chess", 2, text="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    batch.reset()
    mate = next(action for action, move in batch.legal_actions().items() if move == "a1a8")
    with pytest.raises(rr.IllegalMove, match="environment 1"):
        batch.step([mate, 4671])
    _, rewards, terminated, _, _ = batch.step([mate, mate])
    assert rewards.tolist() == [[1, -1]] * 2
    assert terminated.all()
