"""The sweep that tells providers of grants and cancels. No lock or connection is held while one is called."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.db import connection, transaction
from django.utils import timezone

from aggregator.providers.interface import ProvidersGrant
from aggregator.providers.registry import DIALECTS
from wallet import database
from wallet.configuration import configuration
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.errors import Refusal
from wallet.ledger import grant_rows
from wallet.models import Grant
from wallet.monitoring.alerts import Cause
from wallet.rules import grants
from wallet.rules.commands import Reply
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.grants import GrantRecord, OwedCall
from wallet.rules.records import Verdict

# At one provider, from each process. With a sweep every half second, it also sets the pace of a large campaign.
MOST_IN_FLIGHT = 100

# Each operator has its own queue at a provider, and they take turns, so one's campaign never holds up another's grant.
_DUE = """
    WITH RECURSIVE queue AS (
        (SELECT provider_id, operator_id FROM wallet_grant WHERE next_attempt_at IS NOT NULL ORDER BY 1, 2 LIMIT 1)
        UNION ALL
        SELECT later.* FROM queue, LATERAL (
            SELECT provider_id, operator_id FROM wallet_grant
            WHERE next_attempt_at IS NOT NULL AND (provider_id, operator_id) > (queue.provider_id, queue.operator_id)
            ORDER BY 1, 2 LIMIT 1
        ) AS later
    )
    SELECT id::text FROM json_each_text(%(room)s::json) AS room (provider_id, calls), LATERAL (
        SELECT due.id FROM queue, LATERAL (
            SELECT id, row_number() OVER (ORDER BY next_attempt_at) AS turn FROM wallet_grant
            WHERE provider_id = queue.provider_id AND operator_id = queue.operator_id AND next_attempt_at <= %(now)s
            ORDER BY next_attempt_at LIMIT room.calls::int
        ) AS due
        WHERE queue.provider_id = room.provider_id::int ORDER BY turn LIMIT room.calls::int
    ) AS chosen"""

# They have a thread of their own, so that a campaign never queues in front of a bet's session.
_threads = database.Threads("grants", 1)
_in_flight: Counter[int] = Counter()  # by provider

logger = logging.getLogger(__name__)


async def tell_providers(dispatcher: WalletDispatcher) -> None:
    """Begins what is due. It does not wait for the providers."""
    config = await configuration.acurrent()
    served = (provider.id for provider in config.providers.values() if _can_be_told(provider))
    if not (room := {id: MOST_IN_FLIGHT - _in_flight[id] for id in served if _in_flight[id] < MOST_IN_FLIGHT}):
        return
    by_provider = defaultdict(list)
    for grant in await _threads.run(claim, room):
        by_provider[grant.provider_id].append(grant)
    for provider_id, claimed in by_provider.items():
        _in_flight[provider_id] += len(claimed)
        dispatcher.run_beside(_deliver(dispatcher.http, config.providers[provider_id], claimed))


def claim(room: dict[int, int]) -> list[GrantRecord]:
    """Begins an attempt at as many of each provider's due calls as it has room for. The caller must make them."""
    now = timezone.now()
    with connection.cursor() as cursor:
        ids = [id for (id,) in cursor.execute(_DUE, {"room": json.dumps(room), "now": now})]
    if not ids:
        return []
    with transaction.atomic():
        locked = grant_rows.lock(ids, wait=False).values()
        due = [grant for grant in locked if grant.next_attempt_at and grant.next_attempt_at <= now]
        begun = [grant for grant in due if grants.begin_attempt(grant, now)]
        grant_rows.save(due)
    return begun


@transaction.atomic
def record(outcomes: Sequence[tuple[GrantRecord, Reply]]) -> None:
    now, locked = timezone.now(), grant_rows.lock([sent.id for sent, _ in outcomes])
    for sent, reply in outcomes:
        grants.record_outcome(locked[sent.id], sent, reply.verdict, reply.code, now)
    grant_rows.save(locked.values())


def as_told(config: ConfigSnapshot, grant: GrantRecord) -> ProvidersGrant:
    unit = config.unit(grant.provider_unit)
    return ProvidersGrant(
        id=grant.id,
        operator=config.operators[grant.operator_id].code,
        player=grant.player,
        player_id=grant.opaque_player_id,
        currency=unit.code if unit else grant.currency,
        games=grant.provider_game_codes,
        count=grant.count,
        stake=unit.from_currency(grant.stake) if unit else grant.stake,
        created_at=grant.created_at,
        starts_at=grant.starts_at,
        expires_at=grant.expires_at,
    )


def alert_causes() -> Iterator[Cause]:
    late = Grant.objects.filter(next_attempt_at__isnull=False, attempts__gte=grants.OVERDUE_AFTER_ATTEMPTS)
    for provider in configuration.current().providers.values():
        if provider.takes_grants and late.filter(provider=provider.id).exists():
            text = f"Provider {provider.code} has not answered for over 5 minutes about free rounds. The log says why"
            yield Cause("grants_overdue", provider.code, text)


def _can_be_told(provider: ProviderConfig) -> bool:
    return provider.takes_grants and provider.dialect in DIALECTS and DIALECTS[provider.dialect].grants is not None


async def _deliver(http: HttpClient, provider: ProviderConfig, claimed: list[GrantRecord]) -> None:
    try:
        config = await configuration.afresh()  # A grant may be newer than our copy of its operator or unit.
        replies = await asyncio.gather(*(_call(http, config, provider, grant) for grant in claimed))
        if unanswered := [reply for reply in replies if reply.verdict is Verdict.UNKNOWN]:
            cause = unanswered[0].detail or unanswered[0].code or f"HTTP {unanswered[0].status}"
            logger.warning(
                "Provider %s left %d calls about grants unanswered: %s", provider.code, len(unanswered), cause
            )
        await _threads.run(record, list(zip(claimed, replies, strict=True)))
    except Refusal:
        pass  # The database is away. As if this process had died, each call is made again when it falls due.
    finally:
        _in_flight[provider.id] -= len(claimed)


async def _call(http: HttpClient, config: ConfigSnapshot, provider: ProviderConfig, grant: GrantRecord) -> Reply:
    calls = DIALECTS[provider.dialect].grants
    assert calls is not None
    try:
        request = (calls.grant if grant.owed_call is OwedCall.GRANT else calls.cancel)(provider, as_told(config, grant))
        return calls.reply(*await http.send(request, grants.CALL_DEADLINE_MS))
    except Refusal as unsendable:
        return Reply(verdict=Verdict.REFUSED, code=unsendable.message)
    except NoAnswer as silence:
        return Reply(verdict=Verdict.UNKNOWN, status=silence.status, detail=silence.detail)
