"""Lays the endpoints out as OpenAPI 3.1."""

import re
from http import HTTPStatus
from typing import Any

import msgspec

from aggregator import __version__
from aggregator.reference.endpoints import CHAPTERS, EVENT, WALLETS_REFUSAL, Chapter, Endpoint
from ingest.schema import event_schema
from wallet.dialects import hub88_terms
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

**In the Hub88-compatible dialect,** an amount is an integer of 1/100,000 of a unit. `X-Hub88-Signature` is the sender's
RSA PKCS#1 v1.5 signature of the body's SHA-256, in base64.
"""
_HEADERS = {
    "X-Provider-Id": "The provider's code.",
    "X-Operator-Id": "The operator's code.",
    "X-Source-Id": "The source's code.",
    "X-Timestamp": "Unix time in milliseconds, within 300 s of the receiver's clock.",
    "X-Nonce": "8 to 64 printable ASCII characters. Good once for a launch, and on the feed.",
    "X-Signature": "HMAC-SHA256, in lower-case hex.",
    hub88_terms.SIGNATURE: "RSA PKCS#1 v1.5 over the SHA-256 of the body, in base64, by the sender's key.",
}


def openapi() -> Json:
    types: list[Any] = [Error]
    for endpoint in (endpoint for chapter in CHAPTERS for endpoint in chapter.endpoints):
        types += filter(None, (endpoint.body, *endpoint.answers.values()))
    refs, components = _schemas(types)
    schemas = dict(zip(types, refs, strict=True))
    paths: dict[str, Json] = {"paths": {}, "webhooks": {}}
    for chapter in CHAPTERS:
        for endpoint in chapter.endpoints:
            described = {endpoint.method.lower(): _operation(chapter, endpoint, schemas)}
            paths["webhooks" if chapter.is_outbound else "paths"][endpoint.path] = described
    event = event_schema(_REF.format(name="Feed{name}"))
    components |= {f"Feed{name}": part for name, part in event["$defs"].items()} | {EVENT: {"allOf": event["allOf"]}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Croupier", "version": __version__, "description": _INTRODUCTION},
        "tags": [
            {"name": chapter.name, "description": chapter.text} for chapter in CHAPTERS if not chapter.is_outbound
        ],
        **paths,
        "components": {
            "schemas": dict(sorted(components.items())),
            "securitySchemes": {
                name: {"type": "apiKey", "in": "header", "name": name, "description": text}
                for name, text in _HEADERS.items()
            }
            | {"StreamKey": {"type": "http", "scheme": "bearer", "description": "In place of a signature."}},
        },
    }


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
        "operationId": "_".join(re.findall(r"[a-z0-9]+", endpoint.path)),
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
    return msgspec.json.schema_components(types, ref_template=_REF)


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _phrase(status: int | str) -> str:
    return HTTPStatus(status).phrase if isinstance(status, int) else "A definite refusal"
