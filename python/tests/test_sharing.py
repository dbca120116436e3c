"""Environments in several processes, and several environments with one record."""

import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import replay_runner as rr

SOKOBAN = "replay_runner/Sokoban-v0"


def games_of(record):
    lines = Path(record).read_text().splitlines()[1:]
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("game, map", [("pacman", "small.maze"), ("sokoban", "together.map")])
def test_a_forked_batch_goes_on_the_same_and_leaves_the_record_alone(game, map, script):
    text = f"""
        import os, sys, zlib
        from replay_runner.pettingzoo import batch_env

        envs = batch_env("{game}", 8, 20, num_threads=2, map="{map}", record=sys.argv[1])
        envs.reset(seed=0)

        def play():
            for step in range(30):
                observations, *_ = envs.step([step % 4] * 8)
            return zlib.crc32(observations["observation"])

        play()
        is_parent = sys.argv[1] == "alone.jsonl" or os.fork()
        print(play(), flush=True)
        if is_parent and sys.argv[1] != "alone.jsonl":
            assert os.wait()[1] == 0
        envs.close()
    """
    assert script(text, "forked.jsonl") == script(text, "alone.jsonl") * 2
    assert games_of("forked.jsonl") == games_of("alone.jsonl") != []


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("name", [SOKOBAN, "replay_runner/JesonMor-v0"])
def test_single_environments_share_a_record(name, mode, command):
    def recorded(mode):
        envs = gymnasium.make_vec(name, 3, mode, max_episode_steps=5, record="runs/episodes.jsonl")
        _, info = envs.reset(seed=0)
        for _ in range(100):
            *_, info = envs.step(info["action_mask"].argmax(axis=1))
        envs.close()
        command("verify runs/episodes.jsonl")
        games = games_of("runs/episodes.jsonl")
        assert [game.pop("index") for game in games] == list(range(len(games)))
        return sorted(map(json.dumps, games))

    together = recorded("vector_entry_point")
    assert recorded(mode) == together
    assert len(together) > 50
    assert [path.name for path in Path("runs").iterdir()] == ["episodes.jsonl"]


def test_a_record_in_use_is_safe_from_other_runs(command):
    first = gymnasium.make_vec(SOKOBAN, 2, max_episode_steps=1, record="episodes.jsonl")
    first.reset()
    first.step(np.zeros(2, int))
    gymnasium.make(SOKOBAN, record="episodes.jsonl").close()
    with pytest.raises(OSError, match="in use"):
        gymnasium.make("replay_runner/PacMan-v0", record="episodes.jsonl")
    with pytest.raises(OSError, match="in use"):
        rr.replay("map02.map", ["a0.txt", "a1.txt"], record="episodes.jsonl")
    first.close()
    assert len(games_of("episodes.jsonl")) == 2
