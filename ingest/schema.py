"""The JSON Schema of an event, made from the types that read it."""

from typing import Any

import msgspec

from ingest.events import SHAPES, Envelope, ResultData
from settlement.games import GAMES


def event_schema(ref_template: str = "#/$defs/{name}") -> dict[str, Any]:
    """It checks form alone. That a complete result has every field, and is consistent, is for the dry run to say."""

    def ref(shape: type) -> dict[str, Any]:
        return {"$ref": ref_template.format(name=shape.__name__)}

    types = {Envelope, *(kind for pair in SHAPES.values() for kind in pair if kind), *(g.shape for g in GAMES.values())}
    _, definitions = msgspec.json.schema_components(types, ref_template=ref_template)
    by_type = [
        {"if": _has(type={"const": name}), "then": ref(envelope) | (_has(data=ref(data)) if data else {})}
        for name, (envelope, data) in SHAPES.items()
    ]
    results = [name for name, (_, data) in SHAPES.items() if data is ResultData]
    by_game = [
        {"if": _has(type={"enum": results}, game={"const": name}), "then": _has(data=_has(result=ref(game.shape)))}
        for name, game in GAMES.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An event of the dealer feed",
        "allOf": [ref(Envelope), *by_type, *by_game],
        "$defs": dict(sorted(definitions.items())),
    }


def _has(**properties: object) -> dict[str, Any]:
    return {"properties": properties, "required": list(properties)}
