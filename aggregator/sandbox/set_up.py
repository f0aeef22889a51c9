"""What Croupier must be told of the sandbox provider, and what the sandbox provider learns from a launch."""

import json
from collections.abc import Mapping
from typing import Any

from yarl import URL

# The sandbox provider answers no launch at its `api_url`. Where a dialect would ask there, launch before that is set.
LAUNCH_URL = "https://games.example/{game}?session={session}&player_id={player_id}"


def player_id_in(launch_url: str | None) -> str | None:
    return URL(launch_url or "").query.get("player_id")


def toml_lines(keys: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items())


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{json.dumps(key)} = {_toml(item)}' for key, item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value)
