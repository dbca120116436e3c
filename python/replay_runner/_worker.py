"""A process that answers for a tournament's functions. Both ways, the messages are pickles."""

import io
import os
import pickle
import sys
from typing import IO

from ._fingerprint import fingerprint
from ._players import Player, answer


def send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def main() -> None:
    requests, replies = _take_standard_streams()
    try:
        functions: list[Player] = pickle.loads(pickle.load(requests))
    except Exception as error:  # noqa: BLE001  (unpickling runs the user's code)
        send(f"{type(error).__name__}: {error}", replies)
        return
    send([fingerprint(function) for function in functions], replies)
    while requests.peek(1):
        place, game, seed, settings = pickle.load(requests)
        try:
            reply: object = answer(functions[place], game, seed, settings)
        except BaseException as error:  # noqa: BLE001  (an exit must end the caller's run)
            reply = error
        send(reply, replies)


def _take_standard_streams() -> tuple[io.BufferedReader, IO[bytes]]:
    """From here on, what a function prints goes to standard error, and it has nothing to read."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies
