"""What a user may say about a statement's layout, on the command line or in a form. Each raises ValueError."""

import codecs
import re
from collections.abc import Collection

from aggregator.reconciliation.statement import columns, layout, values
from aggregator.reconciliation.statement.sums import columns as sum_columns

_FIELDS = tuple(columns.SYNONYMS | sum_columns.SYNONYMS[layout.By.ROUND] | sum_columns.SYNONYMS[layout.By.TOTAL])


def column(text: str, fields: Collection[str] = _FIELDS) -> tuple[str, str]:
    field, equals, header = text.partition("=")
    if not equals or field not in fields:
        raise ValueError(f"must be a field and its header, as in id=Ref; the fields are {', '.join(fields)}")
    return field, header


def type_word(text: str) -> tuple[str, str]:
    word, _, meaning = text.partition("=")
    if meaning not in (meanings := [*values.TYPES, layout.IGNORE]):
        raise ValueError(f"must be a word and its type, such as Spin=bet; the types are {', '.join(meanings)}")
    return word, meaning


def status_word(text: str) -> tuple[str, str]:
    word, _, meaning = text.partition("=")
    if meaning not in values.STATUSES:
        raise ValueError(f"must be a word and {' or '.join(values.STATUSES)}, such as Void=failed")
    return word, meaning


def scale(text: str) -> str:
    if not re.fullmatch(r"10{0,18}|0\.0{0,8}1", text):
        raise ValueError("must be a power of ten, such as 100 for cents")
    return text


def encoding(name: str) -> str:
    try:
        "x".encode(name)
    except (LookupError, ValueError):
        raise ValueError("must be an encoding such as utf-8, cp1252 or utf-16") from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name
