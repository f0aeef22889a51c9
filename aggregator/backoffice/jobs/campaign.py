"""Checks a campaign's list of players, grants the campaign, or cancels it. The option `step` says which."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import msgspec
from django.db.models import QuerySet

from aggregator.backoffice import audit
from aggregator.backoffice.jobs import files, queue
from aggregator.backoffice.models import Job
from aggregator.promotions import campaigns, player_lists
from aggregator.promotions.granting import MOST_AT_ONCE, FreeRounds
from aggregator.reconciliation import cells
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.errors import Refusal
from wallet.models import Player

CHECK, GRANT, CANCEL = "check", "grant", "cancel"
SHOWN_PLAYERS = 5
SHOWN_REFUSALS = 200

Note = Callable[[str, int | None], None]
Result = tuple[dict[str, object], list[Path]]


def run(job: Job, folder: Path, note: Note) -> Result:
    if job.options["step"] == CANCEL:
        return _cancel(job, note)
    note("Reading the list", None)
    with (upload := folder / f"upload{job.options['suffix']}").open("wb") as file:
        files.fetch(job, files.UPLOAD, file)
    listed = player_lists.read(upload, player_lists.Layout(**job.options["layout"]))
    terms = msgspec.convert(job.options["terms"], FreeRounds)
    return _check(job, terms, listed) if job.options["step"] == CHECK else _grant(job, terms, listed, folder, note)


def explained(job: Job, error: Unreadable) -> str:
    cause = re.sub("--encoding ", "“Encoding”: ", str(error))
    return f"Nothing was granted. {job.options['name']}:\n{cause}"


def under_way(operator_id: int, campaign: str) -> QuerySet[Job]:
    """The jobs that are granting or cancelling it."""
    unfinished = Job.objects.filter(kind=Job.Kind.CAMPAIGN, state__in=[Job.State.WAITING, Job.State.RUNNING])
    own = unfinished.filter(options__operator_id=operator_id, options__campaign=campaign)
    return own.exclude(options__step=CHECK)


def _check(job: Job, terms: FreeRounds, listed: player_lists.PlayerList) -> Result:
    players, known = listed.players, Player.objects.filter(operator=job.options["operator_id"])
    batches = (players[start : start + MOST_AT_ONCE] for start in range(0, len(players), MOST_AT_ONCE))
    return {
        "keeps_upload": True,
        "players": len(players),
        "first_players": players[:SHOWN_PLAYERS],
        "last_player": players[-1],
        "unknown": len(players) - sum(known.filter(name__in=batch).count() for batch in batches),
        "rounds": len(players) * terms.count,
        "face_value": len(players) * terms.count * terms.stake,
        "notes": listed.notes,
    }, []


def _grant(job: Job, terms: FreeRounds, listed: player_lists.PlayerList, folder: Path, note: Note) -> Result:
    total, operator_id = len(listed.players), job.options["operator_id"]

    def progress(done: int) -> None:
        # It locks the job's row until the commit, so nothing is granted after a cancellation has stopped the job.
        if not queue.this_run(str(job.id), job.runs).update(percent=100 * done // total):
            raise queue.Stopped
        note(f"Granting: {done:,} of {total:,} players", 100 * done // total)

    counts, shown = Counter(granted=0, repeated=0, refused=0), list[tuple[str, str]]()
    with (path := folder / "refused.csv").open("w", encoding="utf-8", newline="") as file:
        refused = csv.writer(file)
        refused.writerow(["player", "code", "cause"])
        for player, result in campaigns.grant_campaign(operator_id, terms, listed.players, progress):
            if isinstance(result, Refusal):
                counts["refused"] += 1
                refused.writerow(map(cells.as_text, (player, result.code, result.message)))
                shown += [(player, result.message)] * (len(shown) < SHOWN_REFUSALS)
            else:
                counts["granted" if result.is_new else "repeated"] += 1
    text = (
        f"{terms.campaign}: {counts['granted']:,} new, {counts['repeated']:,} as before, {counts['refused']:,} refused"
    )
    audit.record(job.asked_by, "granted a campaign", text, operator_id=operator_id)
    return {**counts, "refusals": shown}, [path] if shown else []


def _cancel(job: Job, note: Note) -> Result:
    operator_id, campaign = job.options["operator_id"], job.options["campaign"]
    count = campaigns.cancel_campaign(operator_id, campaign, lambda done: note(f"Cancelled: {done:,} grants", None))
    return {"cancelled": count}, []
