"""The types of what the commands take and print."""

import json
import os
from typing import Any

StrPath = str | os.PathLike[str]
Row = dict[str, Any]


def rows_of(lines: str) -> list[Row]:
    return [json.loads(line) for line in lines.split("\n") if line]
