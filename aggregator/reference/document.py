"""Lays the endpoints out as OpenAPI 3.1."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

import msgspec

from aggregator import __version__
from aggregator.reference.endpoints import CHAPTERS
from ingest.schema import event_schema
from wallet.protocol.reference import WALLETS_REFUSAL, Chapter, Endpoint
from wallet.protocol.responses import Error

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
_INTRODUCTION = """\
Bodies are JSON. Unknown fields are ignored, and a null is the same as no value. An integer will do for an id. The
calls that Croupier makes to a wallet are under **Webhooks**. The `docs` folder of Croupier's source has the rules
behind these calls, the feed's WebSocket and the live stream.

**In Croupier's own protocol,** an amount is a decimal string in major units, or a JSON number, and is never rounded.
Each call names its party in a header, and has `X-Timestamp` (Unix milliseconds, within 300 s), `X-Nonce` (8 to 64
printable ASCII characters) and `X-Signature`. That is the HMAC-SHA256, in lower-case hex and keyed with the party's
secret, of five lines joined by `\\n`: the method, the path with its query, the timestamp, the nonce, and the hex
SHA-256 of the body.
"""


class Clash(Exception):
    """Two parts of the reference want one name. Published names never change, so the newer part must take another."""


def openapi(chapters: Sequence[Chapter] = CHAPTERS) -> Json:
    types: list[Any] = [Error]
    for endpoint in (endpoint for chapter in chapters for endpoint in chapter.endpoints):
        types += filter(None, (endpoint.body, *endpoint.answers.values()))
    refs, components = _schemas(types)
    event = event_schema(_REF.format(name="Feed{name}"))
    for name, part in (*event["$defs"].items(), ("Event", {"allOf": event["allOf"]})):
        _add(components, f"Feed{name}", part)
    introductions = (chapter.introduction for chapter in chapters if chapter.introduction)
    headers = {name: text for chapter in chapters for name, text in chapter.security.items()}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Croupier",
            "version": __version__,
            "description": "\n".join([_INTRODUCTION, *introductions]),
        },
        "tags": [
            {"name": chapter.name, "description": chapter.text} for chapter in chapters if not chapter.is_outbound
        ],
        **_paths(chapters, dict(zip(types, refs, strict=True))),
        "components": {
            "schemas": dict(sorted(components.items())),
            "securitySchemes": {
                name: {"type": "apiKey", "in": "header", "name": name, "description": text}
                for name, text in headers.items()
            }
            | {"StreamKey": {"type": "http", "scheme": "bearer", "description": "In place of a signature."}},
        },
    }


def _paths(chapters: Sequence[Chapter], schemas: dict[Any, Json]) -> dict[str, Json]:
    sections: dict[str, Json] = {"paths": {}, "webhooks": {}}
    by_id: Json = {}
    for chapter in chapters:
        for endpoint in chapter.endpoints:
            methods = sections["webhooks" if chapter.is_outbound else "paths"].setdefault(endpoint.path, {})
            # The first method at a path is known by the path alone.
            id = "_".join(re.findall(r"[a-z0-9]+", endpoint.path) + [endpoint.method.lower()] * bool(methods))
            operation = {"operationId": id} | _operation(chapter, endpoint, schemas)
            _add(methods, endpoint.method.lower(), operation, f"{endpoint.method} {endpoint.path}")
            _add(by_id, id, operation)
    return sections


def _add(parts: Json, key: str, part: Json, name: str | None = None) -> None:
    if parts.setdefault(key, part) is not part:
        raise Clash(f"{name or key} is described twice")


def _operation(chapter: Chapter, endpoint: Endpoint, schemas: dict[Any, Json]) -> Json:
    files: Json = {media_type: {} for media_type in endpoint.other_formats}
    responses = {
        str(status): {"description": _phrase(status), "content": _json(schemas[shape]) | files}
        for status, shape in endpoint.answers.items()
    }
    for status in sorted({code.status for code in endpoint.errors}):
        codes = ", ".join(f"`{code}`" for code in endpoint.errors if code.status == status)
        responses[str(status)] = {"description": codes, "content": _json(schemas[Error])}
    if WALLETS_REFUSAL in endpoint.errors:
        passed_on = (
            "The wallet's own refusal, such as 402 `INSUFFICIENT_FUNDS`. It may share a status with those above."
        )
        responses["4XX"] = {"description": passed_on, "content": _json(schemas[Error])}
    in_path = [] if chapter.is_outbound else re.findall(r"\{(\w+)\}", endpoint.path)
    operation: Json = {
        "tags": [chapter.name],
        "summary": f"{chapter.name}: {endpoint.summary}" if chapter.is_outbound else endpoint.summary,
        "description": f"{chapter.text * chapter.is_outbound} Headers: `{'`, `'.join(chapter.security)}`.".strip(),
        "security": [{name: [] for name in chapter.security}] + [{"StreamKey": []}] * endpoint.takes_stream_key,
        "parameters": [
            *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in in_path),
            *(_query(endpoint.query) if endpoint.query else ()),
        ],
        "requestBody": endpoint.body and {"required": True, "content": _json(schemas[endpoint.body])},
        "responses": responses,
    }
    return {key: value for key, value in operation.items() if value}


def _query(shape: type) -> list[Json]:
    _, components = _schemas([shape])
    whole, parameters = components[shape.__name__], []
    for name, field in whole["properties"].items():
        # A query has no null.
        field = {key: value for key, value in field.items() if value is not None}
        field |= next((kind for kind in field.pop("anyOf", [{}]) if kind != {"type": "null"}), {})
        about = {"description": field.pop("description")} if "description" in field else {}
        parameters.append({"name": name, "in": "query", "required": name in whole["required"], "schema": field} | about)
    return parameters


def _schemas(types: list[Any]) -> tuple[tuple[Json, ...], Json]:
    refs, components = msgspec.json.schema_components(types, ref_template=_REF)
    # Given two types of one name, msgspec would publish both under their modules' dotted paths.
    if renamed := sorted(name for name in components if "." in name):
        raise Clash(f"these types have one name: {', '.join(renamed)}")
    return refs, components


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _phrase(status: int | str) -> str:
    return HTTPStatus(status).phrase if isinstance(status, int) else "A definite refusal"
