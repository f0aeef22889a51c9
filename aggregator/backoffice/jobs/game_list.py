"""Previews a list of games, or applies one whose changes are still those that were previewed."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from django.db import transaction

from aggregator.backoffice.game_lists import store_and_record
from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job
from aggregator.catalogue import changes, daily, sync
from aggregator.catalogue.changes import Change, Changes, NotAllowed, shown
from aggregator.catalogue.lists import reading
from aggregator.catalogue.lists.games import GameList
from aggregator.catalogue.lists.values import FIELDS
from aggregator.provisioning.store import lock_setup
from aggregator.reconciliation import cells
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.models import Provider

SHOWN_GAMES = 200  # in each part of the page

Note = Callable[[str, int | None], None]


def run(job: Job, folder: Path, note: Note) -> tuple[dict[str, object], list[Path]]:
    """With no file's `name` among its options, the provider is asked. `previewed` is the digest of what to apply."""
    file_name, previewed = job.options["name"], job.options["previewed"]
    try:
        provider = changes.provider_named(job.options["provider"])
        listed = _read(job, provider, folder, note)
    except NotAllowed as error:
        raise Unreadable(str(error)) from None
    note("Comparing it with the stored games", None)
    with transaction.atomic():
        if previewed:
            lock_setup()
        found = changes.compare(provider, listed, retire_missing=job.options["retire_missing"])
        digest = found.digest()
        if is_applied := digest == previewed:
            note("Storing the changes", None)
            store_and_record(found, file_name or "its own list", job.asked_by)
        if not file_name and (is_applied or not found):
            daily.note_success(provider)
    with (path := folder / "changes.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(cells.as_text, row) for row in _rows(found))
    outcome = _for_the_page(found) | {
        "is_applied": is_applied,
        "is_outdated": bool(previewed) and not is_applied,
        "digest": digest if found and not is_applied else None,
    }
    return outcome, [path] if found else []


def explained(job: Job, error: Unreadable) -> str:
    fields = {"column": "Columns", "encoding": "Encoding", "sheet": "Sheet"}  # the form's name for each option
    cause = re.sub(rf"--({'|'.join(fields)})\b", lambda option: f"“{fields[option[1]]}”", str(error))
    return f"Nothing was changed. {job.options['name'] or 'The list'}:\n{cause}"


def _read(job: Job, provider: Provider, folder: Path, note: Note) -> GameList:
    if not job.options["name"]:
        note("Asking the provider", None)
        return sync.fetch(provider)
    with (upload := folder / f"upload{job.options['suffix']}").open("wb") as file:
        files.fetch(job, files.UPLOAD, file)
    layout = reading.Layout(**job.options["layout"])
    return reading.read_file(upload, layout, changes.units(), lambda row: note(f"Reading: row {row:,}", None))


def _rows(found: Changes) -> Iterator[list[str]]:
    yield ["change", "game", "name", "field", "old", "new"]
    for kind, group in ("retired", found.retired), ("changed", found.changed):
        for change in group:
            if change.lifted:
                yield ["unblocked", change.code, change.name, "blocked_countries", shown(change.lifted), ""]
            yield from ([kind, change.code, change.name, *difference] for difference in change.differences())
    for change in found.added:
        stated = "; ".join(f"{name}: {shown(change.new[name])}" for name in FIELDS if name in change.new)
        yield ["added", change.code, change.name, "", "", stated]


def _for_the_page(found: Changes) -> dict[str, object]:
    unblocked = [change for change in found.changed if change.lifted]
    of_new_game = ("category", "rtp", "blocked_countries", "jurisdictions")
    parts: dict[str, tuple[list[Change], Callable[[Change], object]]] = {
        "unblocked": (unblocked, lambda change: shown(change.lifted)),
        "retired": (found.retired, lambda change: None),
        "changed": (found.changed, lambda change: list(change.differences())),
        "added": (found.added, lambda change: {name: shown(change.new.get(name, "")) for name in of_new_game}),
    }
    page: dict[str, object] = {"unchanged": found.unchanged, "notes": found.notes}
    for name, (group, details) in parts.items():
        games = [{"code": c.code, "name": c.name, "details": details(c)} for c in islice(group, SHOWN_GAMES)]
        page[name] = {"count": len(group), "games": games}
    return page | {"warning": sync.mass_retirement(found)}
