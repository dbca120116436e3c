import gymnasium
import numpy as np
import pytest

import replay_runner as rr

JESON_MOR = "replay_runner/JesonMor-v0"
SMALL = {"size": 5, "protection": 1}


def episodes(environment, count):
    """Plays at random, and gives the return and the last info of each episode."""
    rng = np.random.default_rng(0)
    ends = []
    for seed in range(count):
        _, info = environment.reset(seed=seed)
        total = 0.0
        while "outcome" not in info:
            _, reward, _, _, info = environment.step(
                rng.choice(np.flatnonzero(info["action_mask"]))
            )
            total += reward
        ends.append((total, info))
    return ends


def test_the_reward_is_the_agents_and_the_record_names_both_sides(command):
    environment = gymnasium.make(JESON_MOR, record="episodes.jsonl", **SMALL)
    ends = episodes(environment, 40)
    environment.close()
    command("verify episodes.jsonl")
    for (total, info), stored in zip(ends, rr.read("episodes.jsonl"), strict=True):
        seat = info["seat"]
        assert total == (1 if info["outcome"] == ["white", "black"][seat] else -1)
        assert (stored.outcome, stored.reason) == (info["outcome"], info["reason"])
        assert (stored.players[seat], stored.players[1 - seat]) == ("agent", "random")
    assert {(total, info["seat"]) for total, info in ends} == {(1, 0), (1, 1), (-1, 0), (-1, 1)}


def test_the_opponent_is_the_one_that_was_named_with_its_settings():
    def wins(**opponent):
        ends = episodes(gymnasium.make(JESON_MOR, **opponent, **SMALL), 60)
        return sum(total > 0 for total, _ in ends)

    assert wins(opponent="smart") < 5
    assert wins(opponent="random") > 15
    weakened = {"knights": "random", "archers": "random", "strategy": "random"}
    assert wins(opponent="smart", opponent_settings=weakened) == wins(opponent="random")


@pytest.mark.parametrize("seat", [0, 1])
def test_the_agent_has_the_seat_that_it_asks_for(seat):
    envs = gymnasium.make_vec("replay_runner/Chess-v0", 20, seat=seat)
    _, info = envs.reset(seed=0)
    assert (info["seat"] == seat).all()
    openings = [tuple(envs.game(place).moves) for place in range(20)]
    assert {len(moves) for moves in openings} == {seat}
    assert len(set(openings)) > 5 * seat


@pytest.mark.parametrize(
    "game, options",
    [
        ("Chess", {"opponent": "smart", "opponent_settings": {"nodes": 300}}),
        ("Chess", {"opponent": "mcts", "opponent_settings": {"nodes": 200}}),
        ("JesonMor", {"opponent": "smart", "size": 7}),
        ("YSYL", {"opponent": "hard", "opponent_settings": {"nodes": 100}}),
    ],
)
def test_a_searching_opponent_follows_from_the_seed_alone(game, options):
    def moves_of_last(count, seed, threads):
        name = f"replay_runner/{game}-v0"
        envs = gymnasium.make_vec(name, count, num_threads=threads, sparse_masks=True, **options)
        _, info = envs.reset(seed=seed)
        played = []
        for _ in range(20):
            *_, info = envs.step(info["legal_ids"].max(axis=1, initial=0))
            played.append(envs.game(count - 1).moves)
        return played

    assert moves_of_last(1, 9, 1) == moves_of_last(4, 6, 1) == moves_of_last(3, 7, 2)


def test_an_illegal_action_forfeits_as_in_a_tournament(command):
    environment = gymnasium.make("replay_runner/Chess-v0", seat=1, record="episodes.jsonl")
    _, info = environment.reset(seed=0)
    _, reward, terminated, _, info = environment.step(info["action_mask"].argmin())
    assert (reward, terminated) == (-1, True)
    assert (info["outcome"], info["reason"]) == ("white", "illegal-move")
    environment.close()
    command("verify episodes.jsonl")
    assert next(rr.read("episodes.jsonl")).reason == "illegal-move"


@pytest.mark.parametrize(
    "name, options, words",
    [
        (JESON_MOR, {"opponent": "smrat"}, "did you mean `smart`"),
        (JESON_MOR, {"opponent": len}, "built-in"),
        (JESON_MOR, {"opponent_settings": {"nodes": 0}}, "nodes"),
        (JESON_MOR, {"opponent_settings": {"depth": 2}}, "depth"),
        (JESON_MOR, {"seat": 2}, "seat"),
        (JESON_MOR, {"opponent": None, "seat": 0}, "need an opponent"),
        (JESON_MOR, {"sise": 5}, "sise"),
        ("replay_runner/Sokoban-v0", {"opponent": "smart"}, "no opponent"),
    ],
)
def test_what_does_not_fit_is_refused(name, options, words):
    with pytest.raises(rr.InputError, match=words):
        gymnasium.make(name, **options)


def test_a_state_without_an_opponent_is_refused():
    alone = gymnasium.make_vec(JESON_MOR, opponent=None)
    with pytest.raises(rr.InputError, match="opponent"):
        gymnasium.make_vec(JESON_MOR).set_state(alone.get_state())
