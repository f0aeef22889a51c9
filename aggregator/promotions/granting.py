"""Making and cancelling grants. Each function runs in its caller's commit, beside the audit entry."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Annotated, NamedTuple
from uuid import UUID

import msgspec
from django.db import connection
from django.utils import timezone
from msgspec import Meta, Struct

from aggregator.promotions.delivery import as_told
from aggregator.providers.registry import dialect_of
from wallet import controls, countries, names, upgrades
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.ids import ids_at
from wallet.ledger import grant_rows
from wallet.models import Grant, Player
from wallet.protocol import wire
from wallet.protocol.bodies import Amount, Currency, Id, Time, about, schema
from wallet.rules import amounts, grants, markets
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig
from wallet.rules.controls import objection_to_player
from wallet.rules.grants import GrantRecord, OwedCall, Stage
from wallet.rules.markets import Audience

MOST_AT_ONCE = 1000
MOST_ROUNDS = 10_000
MOST_GAMES = 100

_ADD_PLAYERS = """
    INSERT INTO wallet_player (operator_id, name) SELECT %s, name FROM unnest(%s::text[]) AS name ORDER BY name
    ON CONFLICT DO NOTHING"""
_ADD = """
    INSERT INTO wallet_grant SELECT * FROM json_populate_recordset(NULL::wallet_grant, %s) ORDER BY grant_id
    ON CONFLICT DO NOTHING RETURNING grant_id"""


def _country(value: object) -> str:
    if countries.code(text := wire.text(value, 35)) is None:
        raise ValueError("must be a code such as DE or US-NJ")
    return text


class FreeRounds(Struct, kw_only=True):
    """A grant, as an operator asks for it."""

    grant_id: Annotated[Id, about("Your own. A repeat gets the grant as it stands.")]
    player: Id
    currency: Currency
    games: Annotated[list[Id], Meta(min_length=1, max_length=MOST_GAMES), about("Codes, all of one provider.")]
    count: Annotated[int, wire.whole_number(1, MOST_ROUNDS), schema(minimum=1, maximum=MOST_ROUNDS)]
    stake: Annotated[Amount, about("Of each round.")]
    expires_at: Time
    starts_at: Time | None = None
    campaign: Id | None = None
    brand: Id | None = None
    country: Annotated[str, _country, schema(examples=["DE"])] | None = None


class Granted(NamedTuple):
    grant_id: str
    is_new: bool


def grant(operator_id: int, asked: Sequence[FreeRounds]) -> list[Granted | Refusal]:
    """Up to MOST_AT_ONCE. Each stands or falls alone, and one that was made before is a repeat whatever has changed."""
    upgrades.require_finished()
    config, now = configuration.reload(), timezone.now()
    operator, stored = config.operators[operator_id], _stored(operator_id, asked)
    names.hold(operator_id, players := [one.player for one in asked])
    with connection.cursor() as cursor:  # A campaign has a low priority, and may be slow between statements.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = DEFAULT")
    blocks, pseudonyms = controls.blocks_of(operator_id, players), names.pseudonyms_among(operator_id, players)
    refusals: dict[int, Refusal] = {}
    new: dict[str, tuple[FreeRounds, GrantRecord]] = {}
    ids = ids_at(now)
    for n, one in enumerate(asked):
        if one.grant_id not in stored and one.grant_id not in new:
            try:
                if one.player in pseudonyms:
                    raise Refusal(Code.INVALID_REQUEST, names.IS_PSEUDONYM, field="player")
                if refusal := objection_to_player(blocks.get(one.player), now):
                    raise refusal
                new[one.grant_id] = one, checked(config, operator, one, now, next(ids))
            except Refusal as refusal:
                refusals[n] = refusal
    added = _add(operator_id, list(new.values()))
    # Read again, since another request may have made one of them meanwhile.
    stored, results = _stored(operator_id, asked), list[Granted | Refusal]()
    for n, one in enumerate(asked):
        if n in refusals:
            results.append(refusals[n])
        elif difference := _difference(stored[one.grant_id], one):
            results.append(Refusal(Code.DUPLICATE_TRANSACTION, f"was used with another {difference}", field="grant_id"))
        else:
            results.append(Granted(one.grant_id, one.grant_id in added))
            added.discard(one.grant_id)
    return results


def checked(
    config: ConfigSnapshot, operator: OperatorConfig, asked: FreeRounds, now: datetime, id: str = ""
) -> GrantRecord:
    """All but the player's part. Raises Refusal."""
    if not asked.stake:
        raise Refusal(Code.INVALID_REQUEST, "must be more than zero", field="stake")
    if asked.expires_at <= max(now, asked.starts_at or now):
        raise Refusal(Code.INVALID_REQUEST, "must be in the future, and after any starts_at", field="expires_at")
    games = [_game(config, operator, asked, code) for code in asked.games]
    provider = config.providers[games[0].provider_id]
    if any(game.provider_id != provider.id for game in games):
        raise Refusal(Code.INVALID_REQUEST, "must all be of one provider", field="games")
    if not provider.takes_grants or (calls := dialect_of(provider).grants) is None:
        raise Refusal(Code.GAME_DISABLED, f"provider {provider.code} takes no grants through Croupier", field="games")
    wallet_unit = config.unit(operator.units.get(asked.currency))
    if cause := amounts.why_not_carried(operator, wallet_unit, asked.stake):
        raise Refusal(Code.INVALID_REQUEST, cause, field="stake")
    record = GrantRecord(
        **{name: getattr(asked, name) for name in FreeRounds.__struct_fields__ if name not in ("brand", "country")},
        id=id,
        operator_id=operator.id,
        opaque_player_id="",
        provider_id=provider.id,
        created_at=now,
        provider_game_codes=[game.provider_game_code for game in games],
        provider_unit=provider.units.get(asked.currency),
        used=0,
        stage=Stage.PENDING,
        reason=None,
        owed_call=OwedCall.GRANT,
        attempts=0,
        next_attempt_at=now,
        expects_total=calls.expects_total(provider),
    )
    calls.check(provider, told := as_told(config, record))
    try:
        wire.amount(wire.plain(told.stake))
    except ValueError as error:
        raise Refusal(Code.INVALID_REQUEST, f"{error}, in {told.currency}", field="stake") from None
    return record


def cancel(ids: Collection[UUID]) -> int:
    """Returns how many were cancelled. One that has expired, failed or been cancelled is left as it is."""
    now, locked = timezone.now(), grant_rows.lock(list(map(str, ids))).values()
    stages = [record.stage for record in locked]
    for record in locked:
        grants.cancel(record, now)
    grant_rows.save(locked)
    return sum(record.stage is not stage for record, stage in zip(locked, stages, strict=True))


def _game(config: ConfigSnapshot, operator: OperatorConfig, asked: FreeRounds, code: str) -> GameConfig:
    if (game := config.games_by_code.get(code)) is None:
        raise Refusal(Code.NOT_FOUND, f"there is no game {code}", field="games")
    audience = Audience(brand=asked.brand, country=asked.country, currency=asked.currency)
    if refusal := markets.objection(config, operator, game, audience):
        raise refusal
    if not game.free_rounds:
        raise Refusal(Code.GAME_DISABLED, f"{code} has no free rounds", field="games")
    return game


def _stored(operator_id: int, asked: Sequence[FreeRounds]) -> dict[str, FreeRounds]:
    rows = Grant.objects.filter(operator=operator_id, grant_id__in=[one.grant_id for one in asked])
    return {row["grant_id"]: FreeRounds(**row) for row in rows.values(*FreeRounds.__struct_fields__)}


def _difference(stored: FreeRounds, asked: FreeRounds) -> str | None:
    return next((name for name in FreeRounds.__struct_fields__ if getattr(stored, name) != getattr(asked, name)), None)


def _add(operator_id: int, new: list[tuple[FreeRounds, GrantRecord]]) -> set[str]:
    """Returns the operator's ids of those that were not there."""
    players = list({asked.player for asked, _ in new})
    with connection.cursor() as cursor:
        cursor.execute(_ADD_PLAYERS, [operator_id, players])
        ids = dict(Player.objects.filter(operator=operator_id, name__in=players).values_list("name", "id"))
        rows = [
            msgspec.structs.asdict(record)
            | {"opaque_player_id": ids[asked.player], "brand": asked.brand, "country": asked.country}
            for asked, record in new
        ]
        return {grant_id for (grant_id,) in cursor.execute(_ADD, [msgspec.json.encode(rows).decode()])}
