"""Q-learning in plain NumPy on small Sokoban levels, with the learnt play kept as a record."""

import itertools

import gymnasium
import numpy as np
from numpy.typing import NDArray

import replay_runner  # noqa: F401  (it registers the environments)

ENVS, STEPS_PER_ROUND, TABLE_ROWS = 256, 40, 1 << 20


def levels() -> str:
    """Every placing of one box in the middle of a room of 5 by 5, and of a goal along its diagonal."""
    texts = []
    for box, goal in itertools.product(itertools.product(range(2, 5), repeat=2), range(2, 6)):
        rows = [list("#######"), *(list("#     #") for _ in range(5)), list("#######")]
        rows[1][1], rows[goal][goal], rows[box[0]][box[1]] = "@", ".", "$"
        if box != (goal, goal):
            texts.append("\n".join("".join(row) for row in rows))
    return "\n\n".join(texts) + "\n"


def main() -> None:
    rng = np.random.default_rng(0)
    values = np.zeros((TABLE_ROWS, 4))
    multipliers = rng.integers(TABLE_ROWS, size=7 * 7 * 2)

    def rows_of(observations: NDArray[np.uint8]) -> NDArray[np.int64]:
        """Hashes each position to a row of the table."""
        return observations.reshape(len(observations), -1) @ multipliers % TABLE_ROWS

    envs = gymnasium.make_vec("replay_runner/Sokoban-v0", ENVS, text=levels(), max_episode_steps=40)
    rows, is_restarting = rows_of(envs.reset(seed=0)[0]), np.zeros(ENVS, bool)
    for round_number in range(1, 16):
        solved = episodes = 0
        for _ in range(STEPS_PER_ROUND):
            is_exploring = rng.random(ENVS) < 0.3 / round_number
            actions = np.where(is_exploring, rng.integers(4, size=ENVS), values[rows].argmax(1))
            observations, rewards, terminated, truncated, _ = envs.step(actions)
            next_rows = rows_of(observations)
            targets = rewards + 0.95 * values[next_rows].max(1) * ~terminated
            # The step after an episode's end only begins the next one.
            values[rows[~is_restarting], actions[~is_restarting]] = targets[~is_restarting]
            rows, is_restarting = next_rows, terminated | truncated
            solved, episodes = solved + terminated.sum(), episodes + is_restarting.sum()
        print(
            f"after {round_number * STEPS_PER_ROUND * ENVS:>9,} steps: {solved / episodes:4.0%} solved"
        )

    env = gymnasium.make("replay_runner/Sokoban-v0", text=levels(), record="learnt.jsonl")
    for seed in range(10):
        observation, is_over = env.reset(seed=seed)[0], False
        while not is_over:
            observation, _, is_won, is_cut, _ = env.step(
                values[rows_of(observation[None])[0]].argmax()
            )
            is_over = is_won or is_cut
    env.close()
    print("See it play: replay watch learnt.jsonl")


if __name__ == "__main__":
    main()
