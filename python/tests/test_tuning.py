"""`rr.tune`, and settings as a function's keywords."""

from pathlib import Path

import pytest

import replay_runner as rr

SMALL = {"size": 5, "protection": 0}


def careful(game, rng, care=0.0, tries=1):
    """With the chance `care`, it enters or leaves the centre if one of so many moves does."""
    assert isinstance(care, float)
    assert isinstance(tries, int)
    moves = game.legal_moves()
    rng.shuffle(moves)
    if rng.random() < care:
        for move in moves[:tries]:
            if "c3" in move:
                return move
    return moves[0]


def tune(function=careful, **options):
    params = {"care": (0.1, 0, 1), "tries": (2, 1, 30)}
    options = {"games": 600, "set": SMALL, "min_elo": {"tuned": 0}, **options}
    return rr.tune("jeson-mor", function, params, **options)


def test_a_function_is_tuned_on_the_same_path_in_one_process_or_two():
    tuning = tune(out="one")
    assert tuning.verdict == "passed"
    assert tuning.values["care"] > 0.3
    assert isinstance(tuning.values["tries"], int)
    assert [row["player"] for row in tuning.check] == ["tuned", "start"]
    assert "--with" in str(tuning)
    assert tune(out="two", jobs=2).values == tuning.values
    assert Path("one/path.csv").read_bytes() == Path("two/path.csv").read_bytes()
    assert tune(out="one", resume=True).values == tuning.values


def test_a_changed_function_is_not_resumed():
    def other(game, rng, care, tries):
        return careful(game, rng, 1 - care, tries)

    other.__name__ = "careful"
    tune(out="run", games=32)
    with pytest.raises(rr.InputError, match="rebuilt"):
        tune(other, out="run", games=32, resume=True)


def test_a_keyword_that_the_function_lacks_is_refused_first():
    with pytest.raises(rr.InputError, match="depth"):
        rr.tune("jeson-mor", careful, {"depth": (1, 0, 5)})


def test_values_that_raise_are_counted():
    def fragile(game, rng, care, tries):
        assert tries < 6
        return careful(game, rng, care, tries)

    with pytest.warns(UserWarning, match="of the tuning's games"):
        tuning = tune(fragile, games=64)
    assert tuning.forfeits > 0


def test_a_built_in_player_is_tuned_from_a_file():
    Path("params.txt").write_text("nodes, 5, 1, 200\n")
    tuning = rr.tune("jeson-mor", "mcts", "params.txt", games=200, check_games=20, set=SMALL)
    assert tuning.values["nodes"] > 5
    assert tuning.check[0]["games"] == 20


def test_a_tournament_gives_a_function_its_own_settings():
    given = {"one": set(), "other": set()}

    def noting(name):
        def choose(game, rng, **settings):
            given[name].add(repr(settings))
            return rng.choice(game.legal_moves())

        return choose

    own = {"one": {"care": 1.0, "tries": 30, "style": "bold"}}
    players = {name: noting(name) for name in given}
    rr.tournament("jeson-mor", players, set=SMALL, games=2, with_=own)
    assert given == {"one": {repr(own["one"])}, "other": {"{}"}}
