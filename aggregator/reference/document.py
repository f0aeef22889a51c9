"""Lays the endpoints out as OpenAPI 3.1."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

import msgspec

from aggregator import __version__
from aggregator.reference.endpoints import CHAPTERS
from aggregator.reference.introduction import INTRODUCTION
from ingest.schema import event_schema
from wallet.errors import Code
from wallet.protocol.reference import WALLETS_REFUSAL, Chapter, Described, Endpoint, error_table
from wallet.protocol.responses import Error

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
# A wallet's refusal is passed on under its own code, if Croupier has the same one. These are the likely ones.
_FROM_A_WALLET = (
    *(Code.INSUFFICIENT_FUNDS, Code.PLAYER_LIMIT_REACHED, Code.PLAYER_DISABLED),
    *(Code.PLAYER_NOT_FOUND, Code.STAKE_OUT_OF_LIMITS),
)


class Clash(Exception):
    """Two parts of the reference want one name. Published names never change, so the newer part must take another."""


def openapi(chapters: Sequence[Chapter] = CHAPTERS) -> Json:
    types: list[Any] = [Error]
    for endpoint in (endpoint for chapter in chapters for endpoint in chapter.endpoints):
        types += filter(None, (endpoint.body, *(answer.shape for answer in _answers(endpoint).values())))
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
            "description": "\n".join([INTRODUCTION, *introductions]),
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


def _answers(endpoint: Endpoint) -> dict[int | str, Described]:
    answers = {
        status: answer if isinstance(answer, Described) else Described(_phrase(status), answer)
        for status, answer in endpoint.answers.items()
    }
    for status in sorted({code.status for code in endpoint.errors}):
        codes = (code for code in endpoint.errors if code.status == status)
        answers[status] = Described(error_table(codes, endpoint.causes), Error)
    if WALLETS_REFUSAL in endpoint.errors:
        passed_on = "The wallet's own refusal, such as one of these. It may share a status with those above."
        answers["4XX"] = Described(f"{passed_on}\n\n{error_table(_FROM_A_WALLET)}", Error)
    return answers


def _operation(chapter: Chapter, endpoint: Endpoint, schemas: dict[Any, Json]) -> Json:
    responses: Json = {}
    for status, answer in _answers(endpoint).items():
        responses[str(status)] = {"description": answer.text}
        if answer.shape:
            files: Json = {media_type: {} for media_type in endpoint.other_formats if status in endpoint.answers}
            responses[str(status)]["content"] = {answer.media_type: {"schema": schemas[answer.shape]}} | files
    headers = f"Headers: `{'`, `'.join(chapter.security)}`." if chapter.security else ""
    signatures: list[Json] = [{name: [] for name in chapter.security}] if chapter.security else []
    in_path = [] if chapter.is_outbound else re.findall(r"\{(\w+)\}", endpoint.path)
    operation: Json = {
        "tags": [chapter.name],
        "summary": f"{chapter.name}: {endpoint.summary}" if chapter.is_outbound else endpoint.summary,
        "description": " ".join(filter(None, (chapter.text * chapter.is_outbound, endpoint.text, headers))),
        "security": signatures + [{"StreamKey": []}] * endpoint.takes_stream_key,
        "parameters": [
            *({"name": name, "in": "path", "required": True, "schema": {"type": "string"}} for name in in_path),
            *(_query(endpoint.query) if endpoint.query else ()),
        ],
        "requestBody": endpoint.body
        and {"required": True, "content": {endpoint.body_media_type: {"schema": schemas[endpoint.body]}}},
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


def _phrase(status: int | str) -> str:
    return HTTPStatus(status).phrase if isinstance(status, int) else "A definite refusal"
