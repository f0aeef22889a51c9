"""Callbacks as a competent Django engineer would write them: a DRF view and serializer, the ORM, and requests.

It does Croupier's work on Croupier's tables: the signature, the session, idempotency under the round's lock, an intent
committed before the wallet call, and then the outcome, the attempt and the session's expiry. It has persistent
database connections, keep-alive to the wallet and no middleware, and shares Croupier's cache of the parties and
its tuning of the garbage collector. It writes no log, metrics or outbox, and has no retries.
"""

import gc
import json
import threading
import time
from datetime import timedelta
from decimal import Decimal
from urllib.parse import urlsplit

import requests
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.response import Response
from rest_framework.views import APIView

from wallet.auth import signing
from wallet.auth.authentication import authenticate
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.ids import ids_at
from wallet.models import Attempt, Round, Session, Transaction
from wallet.protocol.requests import Incoming
from wallet.rules import markets

ROLLBACKS = Transaction.objects.filter(root=OuterRef("id"))

_per_thread = threading.local()
gc.freeze()
gc.set_threshold(50_000)


class CallSerializer(serializers.Serializer):
    session = serializers.CharField(max_length=128)
    transaction_id = serializers.CharField(max_length=128)
    round_id = serializers.CharField(max_length=128)
    amount = serializers.DecimalField(max_digits=23, decimal_places=8, min_value=Decimal(0))
    currency = serializers.CharField(max_length=12)
    kind = serializers.ChoiceField(["normal", "free_round"], default="normal")
    round_closed = serializers.BooleanField(default=False)
    refers_to_transaction_id = serializers.CharField(max_length=128, default=None)


class CallView(APIView):
    parser_classes = [JSONParser]

    def post(self, request, operation):
        config = configuration.current()
        incoming = Incoming("POST", request.path, request.headers, request.body, request.META["REMOTE_ADDR"])
        provider = authenticate(incoming, "X-Provider-Id", config.providers_by_code)
        serializer = CallSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        fields = serializer.validated_data

        session = Session.objects.filter(token=fields["session"], provider_id=provider.id).first()
        if session is None or session.currency != fields["currency"]:
            raise Refusal(Code.INVALID_SESSION, "session: is not one in this currency")
        if operation == "bet" and session.expires_at <= timezone.now():
            raise Refusal(Code.SESSION_EXPIRED, "session: has expired")
        operator, game = config.operators[session.operator_id], config.games[session.game_id]
        if operation == "bet" and (refusal := markets.objection_to_bet(config, session, game)):
            raise refusal

        entry, is_new = record_intent(operation, session, fields)
        if is_new:
            began = time.monotonic()
            balance = call_wallet(operator, provider, game, session, entry)
            record_outcome(entry, balance, round((time.monotonic() - began) * 1000))
        if entry.state != "confirmed":
            raise Refusal(Code.PENDING, "no outcome yet")
        return Response({"transaction_id": entry.id, "balance": f"{entry.balance:f}", "currency": entry.currency})


@transaction.atomic
def record_intent(operation, session, fields):
    now = timezone.now()
    ids = ids_at(now)
    parties = {"operator_id": session.operator_id, "provider_id": session.provider_id}
    common = {"game_id": session.game_id, "session": session, "currency": session.currency, "created_at": now}
    round, is_new_round = Round.objects.select_for_update(no_key=True).get_or_create(
        **parties,
        player=session.player,
        provider_round_id=fields["round_id"],
        defaults={"id": next(ids), "last_position": 1, "void_count": 0, **common},
    )
    known = Transaction.objects.filter(
        provider_id=session.provider_id, provider_transaction_id=fields["transaction_id"]
    )
    if entry := known.first():
        if (entry.operation, entry.round_id, entry.amount, entry.kind) != (
            operation,
            round.id,
            fields["amount"],
            fields["kind"],
        ):
            raise Refusal(Code.DUPLICATE_TRANSACTION, "transaction_id: was already used")
        return entry, False
    target_id = None
    if operation != "bet":
        standing = round.transactions.filter(operation="bet", state="confirmed").exclude(Exists(ROLLBACKS))
        target = standing.filter(provider_transaction_id=fields["refers_to_transaction_id"])
        if not (target_id := target.values_list("id", flat=True).first()):
            raise Refusal(Code.BET_NOT_FOUND, "refers_to_transaction_id: is not a bet that stands")
    elif round.closed_at:
        raise Refusal(Code.ROUND_CLOSED, "round_id: the round is closed")
    if not is_new_round:
        round.last_position += 1
        round.save(update_fields=["last_position"])
    entry = Transaction.objects.create(
        **parties,
        **common,
        id=next(ids),
        round=round,
        position=round.last_position,
        operation=operation,
        target_id=target_id,
        root_id=target_id if operation == "rollback" else None,
        provider_reference=fields["refers_to_transaction_id"],
        kind=fields["kind"],
        amount=fields["amount"],
        round_closed=fields["round_closed"],
        provider_transaction_id=fields["transaction_id"],
        state="pending",
        awaits_balance=False,
        attempts=1,
        scheduled_attempts=0,
        last_attempt_at=now,
        lease_until=now + timedelta(seconds=6),
    )
    return entry, True


def call_wallet(operator, provider, game, session, entry):
    if not hasattr(_per_thread, "http"):
        _per_thread.http = requests.Session()
        _per_thread.http.trust_env = False
    fields = {
        "player": session.player,
        "currency": entry.currency,
        "session": session.token,
        "token": session.operator_token,
        "provider": provider.code,
        "game": game.code,
        "transaction_id": entry.id,
        "round_id": str(entry.round_id),
        "provider_transaction_id": entry.provider_transaction_id,
        "amount": f"{entry.amount:f}",
        "kind": entry.kind,
        "round_closed": entry.round_closed,
        "refers_to_transaction_id": entry.target_id and str(entry.target_id),
    }
    body, url = json.dumps(fields).encode(), f"{operator.wallet_url}/{entry.operation}"
    headers = signing.sign(operator.secrets[0], "POST", urlsplit(url).path, body) | {"X-Operator-Id": operator.code}
    response = _per_thread.http.post(url, body, headers=headers, timeout=3)
    response.raise_for_status()  # The benchmark's wallet never fails. A sweep would cancel a bet left pending.
    return Decimal(response.json()["balance"])


@transaction.atomic
def record_outcome(entry, balance, duration_ms):
    now = timezone.now()
    # One conditional update does the work of locking and reading the row again.
    pending = Transaction.objects.filter(id=entry.id, state="pending")
    if pending.update(state="confirmed", balance=balance, decided_at=now, lease_until=None):
        entry.state, entry.balance = "confirmed", balance
        if entry.operation == "bet":
            Session.objects.filter(id=entry.session_id).update(expires_at=now + timedelta(hours=4))
        if entry.round_closed:
            Round.objects.filter(id=entry.round_id).update(closed_at=now, closed_by_id=entry.id)
    details = {"started_at": entry.last_attempt_at, "duration_ms": duration_ms, "status": 200}
    Attempt.objects.create(transaction_id=entry.id, number=1, verdict="applied", **details)


urlpatterns = [path("provider/v1/<operation>", CallView.as_view())]
