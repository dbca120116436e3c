#!/usr/bin/env python3
"""Offers any game of OpenSpiel as a referee. It needs `pip install open-spiel`.

    replay tournament 'rules:python3 examples/open_spiel_game.py kuhn_poker' random random

The argument is what `pyspiel.load_game` takes, such as "kuhn_poker(players=3)".
"""

import json
import random
import sys
from typing import Any

import pyspiel


class Play:
    """One game. Chance nodes are played at once, from the seed."""

    def __init__(self, game: Any, seed: int) -> None:
        self.kind = game.get_type()
        self.state = game.new_initial_state()
        self.chance = random.Random(seed)

    def movers(self) -> list[int]:
        if not self.state.is_simultaneous_node():
            return [self.state.current_player()]
        seats = range(self.state.num_players())
        return [seat for seat in seats if self.state.legal_actions(seat)]

    def actions(self, seat: int) -> dict[str, int]:
        """The legal actions by their names. A name that comes twice gets the action's number."""
        actions: dict[str, int] = {}
        for action in self.state.legal_actions(seat):
            name = self.state.action_to_string(seat, action)
            actions[f"{name} #{action}" if name in actions else name] = action
        return actions

    def view(self, seat: int) -> dict[str, Any]:
        if self.kind.provides_information_state_string:
            return {"rows": self.state.information_state_string(seat).splitlines()}
        if self.kind.provides_observation_string:
            return {"rows": self.state.observation_string(seat).splitlines()}
        return {}

    def position(self) -> dict[str, Any]:
        while self.state.is_chance_node():
            outcomes, odds = zip(*self.state.chance_outcomes(), strict=True)
            self.state.apply_action(self.chance.choices(outcomes, odds)[0])
        rows = str(self.state).splitlines()
        if self.state.is_terminal():
            return {"ranks": [-gain for gain in self.state.returns()], "rows": rows}
        movers = self.movers()
        position = {"legal": {seat: list(self.actions(seat)) for seat in movers}, "rows": rows}
        if is_hidden(self.kind):
            position["views"] = {seat: self.view(seat) for seat in movers}
        return position

    def step(self, moves: dict[str, str]) -> None:
        chosen = {int(seat): self.actions(int(seat))[move] for seat, move in moves.items()}
        if self.state.is_simultaneous_node():
            seats = range(self.state.num_players())
            self.state.apply_actions([chosen.get(seat, pyspiel.INVALID_ACTION) for seat in seats])
        else:
            self.state.apply_action(chosen[self.state.current_player()])


def is_hidden(kind: Any) -> bool:
    return bool(kind.information == pyspiel.GameType.Information.IMPERFECT_INFORMATION)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("name one game of OpenSpiel, such as tic_tac_toe")
    game = pyspiel.load_game(sys.argv[1])
    kind = game.get_type()
    if kind.chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        sys.exit("this game draws its chance by itself, so it cannot follow the seed")
    for line in sys.stdin:
        request = json.loads(line)
        if request["type"] == "hello":
            answer = {
                "game": sys.argv[1],
                "seats": [game.num_players()] * 2,
                "chance": kind.chance_mode != pyspiel.GameType.ChanceMode.DETERMINISTIC,
                "hidden": is_hidden(kind),
            }
        elif request["type"] == "start":
            play = Play(game, request["seed"])
            answer = play.position()
        else:
            play.step(request["moves"])
            answer = play.position()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
