"""Trains MaskablePPO on small Jeson Mor, and then enters the policy in tournaments.

It needs `pip install '.[sb3]'`. It exits with 1 unless the policy is shown to lead `random`.
"""

import argparse
import random
import sys
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

import replay_runner as rr
from replay_runner.sb3 import VecEnv

SETTINGS: dict[str, Any] = {"size": 5, "protection": 4}
LEAST_ELO = 200


def train(steps: int) -> MaskablePPO:
    envs = VecEnv("replay_runner/JesonMor-v0", 64, opponent="random", **SETTINGS)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=32, batch_size=512, n_epochs=4, learning_rate=3e-3, seed=0
    )
    return model.learn(steps)


def player_of(policy: MaskableActorCriticPolicy) -> rr.Player:
    def choose(game: rr.Game, rng: random.Random) -> str:
        mask = game.action_mask()
        action, _ = policy.predict(game.observation(), action_masks=mask, deterministic=True)
        return game.move_of(int(action))

    return choose


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200_000, help="how long to train")
    parser.add_argument("--out", type=Path, default=Path("results/agent"), help="for all files")
    arguments = parser.parse_args()
    # Such a small network gains nothing from threads.
    torch.set_num_threads(1)

    model = train(arguments.steps)
    arguments.out.mkdir(parents=True, exist_ok=True)
    model.save(arguments.out / "model.zip")

    # The policy always plays the same move in a position, so random openings vary the games.
    plan: dict[str, Any] = {"games": 200, "set": {**SETTINGS, "opening-plies": 4}, "force": True}
    agent = player_of(model.policy)
    gated = rr.tournament(
        "jeson-mor",
        {"agent": agent, "random": "random"},
        min_elo={"agent": LEAST_ELO},
        out=arguments.out / "random",
        **plan,
    )
    print(gated)
    players: dict[str, str | rr.Player] = {"agent": agent, "smart": "smart"}
    print(rr.tournament("jeson-mor", players, out=arguments.out / "smart", **plan))
    print(f"See it play: replay watch {arguments.out / 'smart' / 'games.jsonl'}")
    return 0 if gated.verdict == "passed" else 1


if __name__ == "__main__":
    sys.exit(main())
