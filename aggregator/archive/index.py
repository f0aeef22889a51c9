"""Adds a part's keys to the slim index, and finds the parts that may have a key."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db import connection

from aggregator.archive import schema, staging
from aggregator.archive.models import Part
from wallet.archive_keys import Key
from wallet.database import Lock
from wallet.models import IndexCollision, IndexPage

# A page with more hashes than this is split. Adding one writes the whole page again, so a page is kept small.
MOST_HASHES = 64
HASHES_AFTER_SPLIT = 40
SMALL_BYTES = 500_000_000

_OWN_ID = Key.OWN_ID.of("")
_KEYS = schema.keys(staging.FILED_ROUNDS, schema.TRANSACTIONS.staged, schema.LIVE_BETS.staged)

_ADD = f"""
    WITH added AS (
        UPDATE wallet_indexpage AS page SET
            hashes = page.hashes || new.hashes,
            part_ids = page.part_ids || array_fill(%(part)s, ARRAY[cardinality(new.hashes)])
        FROM (
            SELECT first_hash, array_agg(hash) AS hashes FROM (
                SELECT DISTINCT archive_hash(key) AS hash FROM ({_KEYS}) AS every
                WHERE key COLLATE "C" NOT BETWEEN %(first_key)s AND %(last_key)s ORDER BY 1
            ) AS wanted, LATERAL (
                SELECT * FROM wallet_indexpage WHERE first_hash <= hash ORDER BY first_hash DESC LIMIT 1
            ) AS own
            WHERE hash <> ALL (hashes) OR NOT EXISTS (
                SELECT FROM unnest(array_positions(hashes, hash)) AS place WHERE part_ids[place] = %(part)s
            )
            GROUP BY 1 ORDER BY 1
        ) AS new
        WHERE page.first_hash = new.first_hash RETURNING page.first_hash, cardinality(page.hashes) AS count
    )
    SELECT coalesce(array_agg(first_hash), '{{}}')::text FROM added WHERE count > {MOST_HASHES}"""

# Equal hashes have one rank, and so stay on one page.
_SPLIT = f"""
    WITH old AS (DELETE FROM wallet_indexpage WHERE first_hash = ANY (%s::bigint[]) RETURNING *)
    INSERT INTO wallet_indexpage (first_hash, hashes, part_ids)
    SELECT CASE WHEN piece = 0 THEN first_hash ELSE min(hash) END, array_agg(hash), array_agg(part_id) FROM (
        SELECT first_hash, hash, part_id, (rank() OVER (PARTITION BY first_hash ORDER BY hash) - 1)
               * (cardinality(hashes) / {HASHES_AFTER_SPLIT} + 1) / cardinality(hashes) AS piece
        FROM old, unnest(hashes, part_ids) AS entry (hash, part_id)
    ) AS cut GROUP BY first_hash, piece"""

# A batch at a time, since an array of millions of keys would not fit in memory.
_WITH_ANY = """
    SELECT DISTINCT part_id FROM (
        SELECT array_agg(key) AS keys FROM (
            SELECT key, row_number() OVER () / 10000 AS batch FROM ({keys}) AS asked (key) WHERE key IS NOT NULL
        ) AS numbered GROUP BY batch
    ) AS batches, archived_parts(keys)"""
_WITH_IDS = """
    CREATE TEMPORARY TABLE wanted_id (id) ON COMMIT DROP AS {ids}; CREATE INDEX ON wanted_id (id); ANALYZE wanted_id"""
_IN_RANGE = "SELECT id FROM archive_part WHERE EXISTS (SELECT FROM wanted_id WHERE id BETWEEN first_id AND last_id)"


def add(part: Part) -> None:
    """The keys of the staged rounds, in the commit that records their files."""
    Lock.ARCHIVE_INDEX.take([0])
    IndexPage.objects.bulk_create([IndexPage(-(2**63), [], [])], ignore_conflicts=True)
    in_range = {"first_key": Key.OWN_ID.of(part.first_id), "last_key": Key.OWN_ID.of(part.last_id)}
    with connection.cursor() as cursor:
        [overfull] = cursor.execute(_ADD, in_range | {"part": part.id}).fetchone()
        cursor.execute(_SPLIT, [overfull])
    IndexCollision.objects.filter(part_id=part.id).delete()


def vacuum_while_small() -> None:
    """A part rewrites most pages of a small index, which would swell several times before autovacuum came."""
    with connection.cursor() as cursor:
        if cursor.execute("SELECT pg_relation_size('wallet_indexpage')").fetchone()[0] < SMALL_BYTES:
            cursor.execute("VACUUM (SKIP_LOCKED, TRUNCATE false) wallet_indexpage")


def parts_with(keys: Collection[str], operator_id: int | None = None) -> dict[int, list[str]]:
    """The keys that each part may have, by its id."""
    found = defaultdict(list)
    with connection.cursor() as cursor:
        for key, part_id in cursor.execute("SELECT * FROM archived_parts(%s)", [list(keys)]):
            found[part_id].append(key)
    parts = Part.of_operator(operator_id)
    for key in keys:
        if key.startswith(_OWN_ID):
            id = UUID(key.removeprefix(_OWN_ID))
            for part_id in parts.filter(first_id__lte=id, last_id__gte=id).values_list("id", flat=True):
                found[part_id].append(key)
    return {id: found[id] for id in parts.filter(id__in=found).values_list("id", flat=True)}


def parts_with_any(keys: str, operator_id: int | None = None) -> set[int]:
    """For a query that gives any number of keys, of which none is an OWN_ID."""
    return _parts_among(_WITH_ANY.format(keys=keys), operator_id)


def parts_with_ids(ids: str, operator_id: int | None = None) -> set[int]:
    """For a query that gives any number of Croupier's ids. Call it once in a transaction."""
    staging.run(_WITH_IDS.format(ids=ids))
    outside = parts_with_any(f"SELECT {Key.OWN_ID.sql('id')} FROM wanted_id", operator_id)
    return outside | _parts_among(_IN_RANGE, operator_id)


def _parts_among(statement: str, operator_id: int | None) -> set[int]:
    parts = Part.of_operator(operator_id)
    with connection.cursor() as cursor:
        return set(parts.filter(id__in=[id for (id,) in cursor.execute(statement)]).values_list("id", flat=True))


def note_collisions(part: Part, lacking: Collection[str]) -> None:
    """With the part locked. A call that names one of these keys no longer needs it."""
    collisions = [IndexCollision(key=key, part_id=part.id) for key in lacking if not key.startswith(_OWN_ID)]
    IndexCollision.objects.bulk_create(collisions, ignore_conflicts=True)
