"""Between Parquet files and the CSV that PostgreSQL copies. A folder has one file for each table, under its name."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from uuid import UUID

from aggregator.archive import schema
from aggregator.archive.schema import FILED, TEXT, Table

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_CSV = """header = false, auto_detect = false, delim = ',', quote = '"', escape = '"', allow_quoted_nulls = false"""


def csv_of(folder: Path, table: Table) -> Path:
    return folder / f"{table.name}.csv"


def parquet_of(folder: Path, table: Table) -> Path:
    return folder / f"{table.name}.parquet"


@contextmanager
def engine() -> Iterator["DuckDBPyConnection"]:
    """DuckDB on one core, and with no network."""
    import duckdb

    with TemporaryDirectory(prefix="croupier-") as spill:
        limits: dict[str, Any] = {
            "threads": 1,
            "memory_limit": "512MB",
            "temp_directory": spill,
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=limits) as db:
            db.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
            try:
                yield db
            except duckdb.IOException as error:  # such as a full disk
                raise OSError(str(error)) from error


def save(db: "DuckDBPyConnection", rows: str, target: Path) -> None:
    db.execute(f"COPY ({rows}) TO {literal(target)} (FORMAT parquet, COMPRESSION zstd, PARQUET_VERSION v2)")


def csv_rows(folder: Path, table: Table, *options: str) -> str:
    """SQL for the rows of its CSV, as its file is to have them."""
    columns = table.columns | dict.fromkeys(table.labels, TEXT)
    types = ", ".join(f"'{name}': 'TEXT'" for name in columns)
    settings = ", ".join([_CSV, "new_line = '\\n'", f"columns = {{{types}}}", *options])
    stored = ", ".join(type.stored.format(name) for name, type in columns.items())
    return f"SELECT {stored} FROM read_csv({literal(csv_of(folder, table))}, {settings})"


def save_csv(db: "DuckDBPyConnection", table: Table, rows: str, folder: Path) -> None:
    """`rows` is what follows FROM."""
    columns = ", ".join(type.restored.format(name) for name, type in table.columns.items())
    db.execute(f"COPY (SELECT {columns} FROM {rows}) TO {literal(csv_of(folder, table))} (FORMAT csv, HEADER false)")


def from_csv(folder: Path, *, earlier: Path | None = None, without: Collection[UUID] = ()) -> None:
    """The files also get the rounds of an `earlier` folder's, `without` those that the CSV replaces."""
    with engine() as db:
        if earlier:
            open_tables(db, earlier)
            _choose(db, "true", without)
        for table in FILED:
            rows = csv_rows(folder, table)
            if earlier:
                rows = f"SELECT * FROM {table.name} WHERE {_is_chosen(table)} UNION ALL BY NAME {rows}"
            save(db, rows, parquet_of(folder, table))


def to_csv(
    folder: Path,
    tables: Iterable[Table] = FILED,
    *,
    keys: Collection[str] | None = None,
    provider_id: int | None = None,
    without: Collection[UUID] = (),
) -> set[str]:
    """Of all rounds, or those that have one of the keys, or the provider's. Returns the keys that the files have."""
    with engine() as db:
        open_tables(db, folder)
        found, condition = set(), "true" if provider_id is None else f"provider_id = {provider_id:d}"
        if keys is not None:
            every = schema.keys(schema.ROUNDS.name, schema.TRANSACTIONS.name, schema.LIVE_BETS.name)
            db.execute(f"CREATE TABLE found AS FROM ({every}) WHERE key IN (SELECT unnest(?::TEXT[]))", [list(keys)])
            found = {key for (key,) in db.execute("SELECT DISTINCT key FROM found").fetchall()}
            condition += " AND id IN (SELECT round_id FROM found)"
        _choose(db, condition, without)
        for table in tables:
            save_csv(db, table, f"{table.name} WHERE {_is_chosen(table)}", folder)
        return found


def literal(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def open_tables(db: "DuckDBPyConnection", folder: Path) -> None:
    for table in FILED:
        if (file := parquet_of(folder, table)).exists():
            db.execute(f"CREATE VIEW {table.name} AS FROM read_parquet({literal(file)})")


def _choose(db: "DuckDBPyConnection", condition: str, without: Collection[UUID]) -> None:
    # One string, since DuckDB binds a list an element at a time.
    left_out = "SELECT unnest(list_filter(string_split(?, ','), lambda id: id <> ''))::UUID"
    statement = f"CREATE TABLE chosen AS SELECT id FROM rounds WHERE {condition} AND id NOT IN ({left_out})"
    db.execute(statement, [",".join(map(str, without))])


def _is_chosen(table: Table) -> str:
    return f"{table.round_id.format(transactions=schema.TRANSACTIONS.name)} IN (FROM chosen)"
