import copy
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
from pettingzoo.test import api_test, render_test, seed_test

import replay_runner as rr
from replay_runner.pettingzoo import batch_env, env

LEVELS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n#    #\n######\n"
SOKOBAN = "replay_runner/Sokoban-v0"
PACMAN = "replay_runner/PacMan-v0"
ALONE = [
    (SOKOBAN, {"text": LEVELS}),
    (PACMAN, {"map": "small.maze"}),
    ("replay_runner/JesonMor-v0", {"size": 5, "protection": 1, "opponent": "reference-smart"}),
    ("replay_runner/Chess-v0", {}),
    ("replay_runner/YSYL-v0", {"opponent": "easy"}),
]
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


def mostly_legal(envs, rng):
    """Now and then an action is 0, whether that is legal or not."""
    choices = [[*envs.legal_actions(place), 0] for place in range(envs.num_envs)]
    return np.array([rng.choice(ids) for ids in choices])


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
    rng = np.random.default_rng(0)
    endings = 0
    for _ in range(60 if "YSYL" in name else 200):
        actions = mostly_legal(native, rng)
        own = step(native, actions)
        assert data_equivalence(own, step(singles, actions), exact=True)
        ended = own.terminated | own.truncated
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            own = native.reset(options={"reset_mask": ended})
            theirs = singles.reset(options={"reset_mask": ended})
            assert data_equivalence(own, theirs, exact=True)
    assert endings > (10 if "YSYL" in name else 40)


@pytest.mark.parametrize("name, options", ALONE)
def test_a_saved_batch_goes_on_the_same_and_its_record_verifies(name, options, command_rows):
    options = {**options, "max_episode_steps": 20, "sparse_masks": True}
    envs = gymnasium.make_vec(name, 5, record="episodes.jsonl", **options)
    envs.reset(seed=1)

    def play(envs):
        rng = np.random.default_rng(0)
        return [step(envs, mostly_legal(envs, rng)) for _ in range(60)]

    steps = play(envs)
    ended = sum((one.terminated | one.truncated).sum() for one in steps)
    state = envs.get_state()
    twin = pickle.loads(pickle.dumps(envs))
    first = play(envs)
    envs.set_state(state)
    for other in [envs, twin]:
        assert data_equivalence(first, play(other), exact=True)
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
    render_test(lambda render_mode: env(game, render_mode, **options))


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


def test_a_batch_of_players_gives_the_last_position_and_the_outcome():
    start = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    game = rr.Game("chess", text=start)
    mate = game.action_of("Ra8")
    batch = batch_env("chess", 2, text=start)
    batch.reset()
    observations, *_, info = batch.step([game.action_of("Ra2"), mate])
    assert (observations["observation"][1] == game.observation()).all()
    assert (info["action_mask"] == batch.action_masks()).all()
    game.play("Ra8")
    assert info["_final_obs"].tolist() == [False, True]
    assert (info["final_obs"][1] == game.observation()).all()
    assert info["final_info"]["reason"].tolist() == [None, "checkmate"]

    single = env("chess", text=start)
    single.reset()
    assert (single.infos["player_0"]["action_mask"] == single.action_masks()).all()
    assert not single.infos["player_1"]["action_mask"].any()
    single.step(mate)
    assert [info["outcome"] for info in single.infos.values()] == ["white", "white"]


@pytest.mark.parametrize("name, options", ALONE)
def test_a_game_gives_what_the_environment_does(name, options):
    environment = gymnasium.make(name, max_episode_steps=15, **options)
    rng = np.random.default_rng(0)
    observation, info = environment.reset(seed=3)
    for _ in range(60):
        game = pickle.loads(pickle.dumps(environment.unwrapped.game()))
        assert data_equivalence(game.observation(info.get("seat")), observation, exact=True)
        assert data_equivalence(game.action_mask(), info["action_mask"], exact=True)
        assert (environment.unwrapped.action_masks() == info["action_mask"]).all()
        assert game.legal_actions() == environment.unwrapped.legal_actions()
        if "outcome" in info:
            assert info["outcome"] == (game.outcome or "unfinished")
            assert info["reason"] == (game.reason if game.outcome else "step-limit")
            observation, info = environment.reset()
            continue
        action = rng.choice(np.flatnonzero(info["action_mask"]))
        move = game.move_of(action)
        assert game.action_of(move) == action
        observation, _, terminated, truncated, info = environment.step(action)
        assert environment.unwrapped.game().moves[len(game.moves)] == move
        assert ("outcome" in info) == (terminated or truncated)


def test_a_masked_sokoban_policy_crosses_into_a_tournament():
    Path("levels.xsb").write_text(LEVELS)
    shape = gymnasium.make(SOKOBAN, map="levels.xsb").observation_space.shape
    up_then_right = np.array([4, 3, 2, 1])

    def masked(game, rng):
        assert game.observation(shape=shape).shape == shape
        return game.move_of((up_then_right * game.action_mask()).argmax())

    assert rr.tournament("sokoban", [masked], map="levels.xsb")[0]["wins"] == 2
    game = rr.Game("sokoban", text=LEVELS, level=2)
    for action in [0, 4, -1]:
        with pytest.raises(rr.IllegalMove, match="action_mask"):
            game.move_of(action)
    with pytest.raises(rr.IllegalMove, match="wall"):
        game.action_of("K")
    with pytest.raises(rr.InputError, match="padded"):
        game.observation(shape=(3, 5, 2))
    with pytest.raises(rr.InputError, match="no player 1"):
        game.observation(1)


def test_sparse_masks_list_the_ids_of_the_dense_ones():
    name = "replay_runner/YSYL-v0"
    batch = gymnasium.make_vec(name, 3, sparse_masks=True)
    singles = gymnasium.make_vec(name, 3, "sync", sparse_masks=True)
    _, info = batch.reset(seed=0)
    _, theirs = singles.reset(seed=0)
    for _ in range(12):
        assert "action_mask" not in info
        listed = [ids[ids >= 0].tolist() for ids in info["legal_ids"]]
        assert listed == theirs["legal_ids"].tolist()
        assert info["legal_ids"].shape == (3, max(1, *map(len, listed)))
        for ids, mask in zip(listed, batch.action_masks(), strict=True):
            assert sorted(ids) == np.flatnonzero(mask).tolist()
        actions = info["legal_ids"].max(axis=1, initial=0)
        info = step(batch, actions).info
        theirs = step(singles, actions).info
    observations, info = batch_env("ysyl", 2, sparse_masks=True).reset()
    assert "action_mask" not in observations
    assert sorted(info["legal_ids"][0]) == sorted(rr.Game("ysyl").legal_actions())


def steps_until_truncated(environment, most=300):
    for steps in range(1, most):
        if np.any(step(environment, environment.action_space.sample() * 0).truncated):
            return steps
    return None


@pytest.mark.parametrize("limit, steps", [(None, 120), (50, 50), (200, 200)])
def test_a_saved_state_has_the_count_towards_the_time_limit(limit, steps):
    sokoban = gymnasium.make(SOKOBAN, text=LEVELS, max_episode_steps=limit)
    sokoban.reset(seed=0)
    for _ in range(30):
        sokoban.step(0)
    state = sokoban.unwrapped.get_state()
    fresh = gymnasium.make(SOKOBAN, text=LEVELS, max_episode_steps=limit)
    fresh.reset()
    assert steps_until_truncated(sokoban) == steps - 30
    for other in [copy.deepcopy(sokoban), pickle.loads(pickle.dumps(sokoban)), sokoban, fresh]:
        other.unwrapped.set_state(state)
        assert steps_until_truncated(other) == steps - 30


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
@pytest.mark.parametrize("limit, steps", [(-1, None), (None, 120), (7, 7)])
def test_the_limit_of_steps_is_gymnasiums(mode, limit, steps):
    envs = gymnasium.make_vec(SOKOBAN, 2, mode, text=LEVELS, max_episode_steps=limit)
    envs.reset()
    assert steps_until_truncated(envs) == steps


def test_a_limit_of_no_steps_is_refused():
    with pytest.raises(rr.InputError, match="not 0"):
        gymnasium.make_vec(SOKOBAN, 2, max_episode_steps=0)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_np_random_decides_the_episodes(make):
    def starts(environment, seed=None):
        first, _ = environment.reset(seed=seed)
        return [first.tobytes()] + [environment.reset()[0].tobytes() for _ in range(40)]

    def assigned(seed):
        environment = make(SOKOBAN, text=LEVELS)
        environment.reset(seed=0)
        environment.np_random = np.random.default_rng(seed)
        return starts(environment)

    unseeded = make(SOKOBAN, text=LEVELS)
    drawn = starts(unseeded)
    assert drawn == starts(make(SOKOBAN, text=LEVELS), unseeded.np_random_seed)
    assert drawn != starts(make(SOKOBAN, text=LEVELS))
    assert assigned(1) == assigned(1) != assigned(2)


@pytest.mark.parametrize("make, action", [(gymnasium.make, 1), (gymnasium.make_vec, [1])])
def test_a_human_sees_each_step_unasked(make, action, capsys):
    environment = make(SOKOBAN, text=LEVELS, level=1, render_mode="human")
    environment.reset()
    assert "#@$.#" in capsys.readouterr().out
    environment.step(action)
    assert "# @*#" in capsys.readouterr().out
    assert environment.render() is None


@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_final_observation_is_where_each_mode_promises(mode):
    game = rr.Game("sokoban", text=LEVELS, level=1)
    start = game.observation()
    game.play("L")
    envs = gymnasium.make_vec(SOKOBAN, 2, text=LEVELS, level=1, autoreset_mode=mode)
    envs.reset()
    ended = step(envs, [0, 1])
    final, info = ended.observation, ended.info
    if mode == AutoresetMode.SAME_STEP:
        assert (ended.observation[1] == start).all()
        final, info = info["final_obs"], info["final_info"]
    assert (final[1] == game.observation()).all()
    assert info["outcome"].tolist() == [None, "won"]
    after = step(envs, [0, 0]).observation[1]
    assert (after == (game.observation() if mode == AutoresetMode.DISABLED else start)).all()


@pytest.mark.parametrize("level", range(1, 5))
def test_every_tile_is_observed_in_its_place_with_any_padding(level):
    game = rr.Game("sokoban", map="warehouse.sok", level=level)
    own = game.observation()
    height, width, _ = own.shape
    pieces = {"@": 3, "+": 3, "$": 4, "*": 4}
    letters = [row.ljust(width) for row in game.board]
    assert own[..., 0].tolist() == [[pieces.get(letter, 0) for letter in row] for row in letters]
    assert (own[..., 1] == 2).tolist() == [[letter in ".+*" for letter in row] for row in letters]
    for rows, columns in [(0, 1), (2, 0), (3, 9)]:
        expected = np.full((height + rows, width + columns, 2), [0, 1])
        expected[:height, :width] = own
        assert (game.observation(shape=expected.shape) == expected).all()
