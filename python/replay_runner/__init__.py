"""Rules, tournaments and replayable environments for five games.

>>> import replay_runner as rr
>>> game = rr.Game("jeson-mor", size=9)
>>> game.play("a1->b3")
>>> game.to_move, game.outcome
(1, None)

If Gymnasium is installed, each game is registered with it, as in `replay_runner/JesonMor-v0`.
"""

import os as _os
import sys as _sys

from ._native import VERSION as __version__
from ._native import Game, IllegalMove, InputError, games
from ._players import Player, serve
from ._races import explore, replay
from ._records import StoredGame, read
from ._referee import GameStart, serve_game
from ._registration import register as _register
from ._tournament import Gate, Results, tournament
from ._tuning import Tuning, tune

__all__ = [
    "Game",
    "GameStart",
    "Gate",
    "IllegalMove",
    "InputError",
    "Player",
    "Results",
    "StoredGame",
    "Tuning",
    "__version__",
    "explore",
    "games",
    "read",
    "replay",
    "serve",
    "serve_game",
    "tournament",
    "tune",
]

# Importing Gymnasium takes longer than most commands do.
if _os.path.basename(_sys.argv[0] if _sys.argv else "") not in ("replay", "replay.exe"):
    _register()
