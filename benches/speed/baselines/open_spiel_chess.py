"""Prints how many plies of random chess OpenSpiel plays in a second, with its loop in C++."""

import time

import pyspiel

GAMES = 300


def plies_per_second() -> float:
    """Plays the games between two uniformly random bots."""
    game = pyspiel.load_game("chess")
    bots = [pyspiel.make_uniform_random_bot(side, side) for side in range(2)]
    plies = 0
    began = time.perf_counter()
    for seed in range(GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        plies += state.move_number()
    return plies / (time.perf_counter() - began)


if __name__ == "__main__":
    print(plies_per_second())
