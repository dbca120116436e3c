import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

import replay_runner as rr
from replay_runner.sb3 import VecEnv

EXAMPLE = Path(__file__).parent.parent / "examples" / "train_jeson_mor.py"
NAMES = sorted(name for name in gymnasium.registry if name.startswith("replay_runner/"))
JESON_MOR = "replay_runner/JesonMor-v0"
LEVELS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n#    #\n######\n"

torch.set_num_threads(1)


def test_it_is_imported_only_on_demand(script):
    text = "import sys, replay_runner.gymnasium; print('torch' in sys.modules)"
    assert script(text) == "False\n"


# The checker takes every array with three axes for a picture, and says so. The policies do not.
@pytest.mark.filterwarnings("error", "ignore:.*image")
@pytest.mark.parametrize("name", NAMES)
def test_the_checker_accepts_it(name):
    environment = gymnasium.make(name, render_mode="rgb_array")
    check_env(environment, skip_render_check=False)
    assert not is_image_space(environment.observation_space)


@pytest.mark.parametrize(
    "name, options",
    [(JESON_MOR, {"size": 5, "protection": 1}), ("replay_runner/Sokoban-v0", {"text": LEVELS})],
)
def test_it_gives_what_a_dummy_vec_env_does(name, options):
    options = {**options, "max_episode_steps": 6, "render_mode": "rgb_array"}
    ours = VecEnv(name, 5, **options)
    theirs = DummyVecEnv([lambda: gymnasium.make(name, **options)] * 5)
    for envs in [ours, theirs]:
        envs.seed(4)
        envs.set_options([{}, {"level": 1}, {}, {"level": 1}, {}])
    assert data_equivalence(ours.reset(), theirs.reset(), exact=True)
    rng = np.random.default_rng(0)
    cuts = set()
    for _ in range(100):
        masks = get_action_masks(ours)
        assert data_equivalence(masks, get_action_masks(theirs), exact=True)
        actions = np.array([rng.choice(np.flatnonzero(mask)) for mask in masks])
        *arrays, infos = ours.step(actions)
        *their_arrays, their_infos = theirs.step(actions)
        np.testing.assert_equal([arrays, infos], [their_arrays, their_infos])
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
        cuts |= {info["TimeLimit.truncated"] for info in infos if "terminal_observation" in info}
    assert cuts == {False, True}
    assert (ours.render() == theirs.render()).all()


def test_ppo_learns_through_it_without_masks():
    envs = VecMonitor(VecEnv("replay_runner/Sokoban-v0", 8, text=LEVELS, max_episode_steps=5))
    model = PPO("MlpPolicy", envs, n_steps=16, seed=0).learn(256)
    assert len(model.ep_info_buffer) > 40


@pytest.mark.filterwarnings("error:a function cannot be sent")
def test_a_masked_policy_plays_in_processes_and_is_known_by_its_weights():
    envs = VecMonitor(VecEnv(JESON_MOR, 8, size=5))
    model = MaskablePPO("MlpPolicy", envs, n_steps=16, seed=0).learn(384)
    _, lengths = evaluate_policy(model, envs, 8, return_episode_rewards=True)
    assert min(lengths) > 1

    policy = model.policy

    def choose(game, rng):
        mask = game.action_mask()
        action, _ = policy.predict(game.observation(), action_masks=mask, deterministic=True)
        return game.move_of(action)

    def play(games, jobs):
        plan = {"set": {"size": 5}, "out": "out", "resume": True}
        return rr.tournament("jeson-mor", [choose, "random"], games=games, jobs=jobs, **plan)

    assert play(4, jobs=2).forfeits == play(6, jobs=1).forfeits == {}
    with torch.no_grad():
        policy.value_net.bias += 1
    with pytest.raises(rr.InputError, match="rebuilt"):
        play(8, jobs=1)


def test_the_examples_agent_passes_its_gate(command):
    subprocess.run([sys.executable, EXAMPLE, "--steps", "40000"], check=True)
    command("verify results/agent/random results/agent/smart")
