"""Reads as much of a document as is right, where `validation.convert` stops at the first mistake."""

from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct, structs

from aggregator.provisioning.problems import Path, Problem
from wallet.protocol import validation

UNREADABLE: Any = object()


def read_partly(value: Any, kind: Any, problems: list[Problem], at: Path = ()) -> Any:
    """Adds to `problems`. A record comes back with its wrong keys unset, and a mapping without its wrong items."""
    try:
        return validation.convert(value, kind)
    except validation.InvalidField as error:
        if not error.field:
            problems.append(Problem(at, error.cause))
            return UNREADABLE
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    if get_origin(kind) is list:
        items = [read_partly(item, get_args(kind)[0], problems, (*at, n)) for n, item in enumerate(value)]
        return UNREADABLE if UNREADABLE in items else items  # Leaving one out would renumber the rest.
    if get_origin(kind) is dict:
        key_kind, item_kind = get_args(kind)
        pairs = [
            (read_partly(key, key_kind, problems, (*at, key)), read_partly(item, item_kind, problems, (*at, key)))
            for key, item in value.items()
        ]
        return dict(pair for pair in pairs if UNREADABLE not in pair)
    return _record(value, kind, problems, at)


def _record(given: dict[str, Any], kind: type[Struct], problems: list[Problem], at: Path) -> Struct:
    # Unknown keys first: a misspelt key says more than the required one that is missing because of it.
    known = kind.__struct_encode_fields__
    problems += [Problem((*at, key), "is not a known key") for key in given if key not in known]
    values = {}
    for field in structs.fields(kind):
        if (key := field.encode_name) in given:
            values[field.name] = read_partly(given[key], field.type, problems, (*at, key))
        elif field.required:
            problems.append(Problem((*at, key), "is required"))
            values[field.name] = UNREADABLE
    record = kind(**values)
    for name, value in values.items():
        if value is UNREADABLE:
            delattr(record, name)
    return record
