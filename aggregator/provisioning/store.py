"""Makes the database say what a provisioning file says. What the file does not name is left alone."""

from collections import Counter
from typing import Any, TypeVar

from django.db import connection, transaction
from msgspec.structs import asdict

from aggregator.provisioning.file import LIVE, BadFile, Plan
from wallet.models import Game, Operator, Provider

Row = TypeVar("Row", Operator, Provider, Game)


@transaction.atomic
def store(plan: Plan) -> Counter[str]:
    """All or nothing. Returns how many records were created, updated and unchanged."""
    with connection.cursor() as cursor:
        # Two runs at once take turns. Bets and launches do not wait for this lock.
        cursor.execute("LOCK TABLE wallet_provider IN SHARE ROW EXCLUSIVE MODE")
    tally: Counter[str] = Counter()
    providers = _upsert(
        Provider, [asdict(spec) | {"launch_url": spec.launch_url or ""} for spec in plan.providers], tally
    )

    for n, operator in enumerate(plan.operators):
        for code in operator.providers or ():
            if code not in providers and code != LIVE:
                raise BadFile(f"operators[{n}].providers: there is no provider {code}")
    _upsert(Operator, [asdict(spec) for spec in plan.operators], tally)

    owners = dict(Game.objects.values_list("code", "provider__code"))
    games = []
    for place, provider, game in plan.games():
        if owners.get(game.code, provider.code) != provider.code:
            raise BadFile(f"{place}.code: {game.code} is a game of provider {owners[game.code]}")
        games.append(asdict(game) | {"provider_id": providers[provider.code].id})
    _upsert(Game, games, tally)
    return tally


def _upsert(model: type[Row], specs: list[dict[str, Any]], tally: Counter[str]) -> dict[str, Row]:
    """Returns every row of the model, by code."""
    rows = {row.code: row for row in model.objects.all()}
    for spec in specs:
        spec.pop("games", None)
        spec["name"] = spec["name"] or spec["code"]
        row = rows.get(spec["code"])
        if row is None:
            rows[spec["code"]] = model.objects.create(**spec)
            tally["created"] += 1
        elif changes := {name: value for name, value in spec.items() if getattr(row, name) != value}:
            model.objects.filter(id=row.id).update(**changes)
            tally["updated"] += 1
        else:
            tally["unchanged"] += 1
    return rows
