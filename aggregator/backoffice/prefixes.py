"""Finds the values that begin with some text, in any letter case.

An index on `lower(column)` would cost every bet another write. So this probes the column's own index instead, one
letter at a time, and keeps only the spellings with which some value begins. The column must have the C collation.
"""

import json
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

MOST_FOUND = 20
MOST_CANDIDATES = 1000  # An operator's staff may be allowed to see only a few of them.
MOST_PREFIXES = 5000

# The least value from there on. Whether it has the prefix is asked afterwards, so that it is always one probe.
_LEAST = "SELECT {column} FROM {table} WHERE {scope} AND {column} {bound} ORDER BY {column} LIMIT 1"
_WALK = """
    WITH RECURSIVE spelling (prefix, length, value) AS (
        SELECT '' COLLATE "C", 0, '' COLLATE "C"
        UNION ALL
        SELECT prefix || letter, length + 1, least.value
        FROM spelling, jsonb_array_elements_text(%(letters)s::jsonb -> length) AS letter,
             LATERAL ({at_longer_prefix}) AS least (value)
        WHERE starts_with(least.value, prefix || letter)
    ), found (prefix, value) AS (
        SELECT prefix, value FROM (SELECT * FROM spelling LIMIT %(prefixes)s) AS spelling WHERE length = %(length)s
        UNION ALL
        SELECT prefix, next.value FROM found, LATERAL ({after_value}) AS next (value)
        WHERE starts_with(next.value, prefix)
    )
    SELECT value FROM found LIMIT %(most)s"""


def beginning_with(text: str, rows: QuerySet[Any], column: str, operator_id: int | None = None) -> list[str]:
    """The first few that `rows` has. The text itself comes first, and then its other spellings.

    Give `operator_id` only if an index begins with the operator and goes on with the column.
    """
    most = MOST_CANDIDATES if rows.query.has_filters() and operator_id is None else MOST_FOUND
    candidates = {text, *_candidates(text, rows.model, column, operator_id, most)} if text else set()
    found = rows.filter(**{f"{column}__in": candidates}).order_by().values_list(column, flat=True).distinct()
    return sorted(found, key=lambda value: (value != text, len(value) != len(text), value.casefold()))[:MOST_FOUND]


def meant(text: str, found: list[str]) -> list[str]:
    """Somebody who types a whole name exactly means that one alone."""
    return [text] if text in found else found


def _candidates(text: str, model: type[Model], column: str, operator_id: int | None, most: int) -> list[str]:
    scope = "true" if operator_id is None else f"operator_id = {operator_id:d}"
    probes = {
        name: _LEAST.format(table=model._meta.db_table, column=column, scope=scope, bound=bound)
        for name, bound in {"at_longer_prefix": ">= prefix || letter", "after_value": "> found.value"}.items()
    }
    letters = json.dumps([sorted({letter, letter.lower(), letter.upper()}) for letter in text])
    with connection.cursor() as cursor:
        parameters: dict[str, Any] = {"letters": letters, "length": len(text), "prefixes": MOST_PREFIXES, "most": most}
        return [value for (value,) in cursor.execute(_WALK.format(**probes), parameters)]
