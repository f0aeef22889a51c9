"""A bet as a competent Django engineer would write it: a DRF view and serializer, the ORM, and requests.

It does Croupier's work on Croupier's tables: the signature, the session, idempotency under the round's lock, an intent
committed before the wallet call, and then the outcome, the attempt and the session's expiry. It has persistent
database connections, keep-alive to the wallet and no middleware, and shares Croupier's cache of the parties and
its tuning of the garbage collector.
"""

import gc
import json
import threading
import time
from datetime import timedelta
from decimal import Decimal

import requests
from django.db import transaction
from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.response import Response
from rest_framework.views import APIView

from wallet import signing
from wallet.authentication import Incoming, authenticate
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.ids import ids_at
from wallet.models import Attempt, Round, Session, Transaction

_per_thread = threading.local()
gc.freeze()
gc.set_threshold(50_000)


class BetSerializer(serializers.Serializer):
    session = serializers.CharField(max_length=128)
    transaction_id = serializers.CharField(max_length=128)
    round_id = serializers.CharField(max_length=128)
    amount = serializers.DecimalField(max_digits=23, decimal_places=8, min_value=Decimal(0))
    currency = serializers.CharField(max_length=12)
    kind = serializers.ChoiceField(["normal", "free_round"], default="normal")
    round_closed = serializers.BooleanField(default=False)


class BetView(APIView):
    parser_classes = [JSONParser]

    def post(self, request):
        catalogue = configuration.current()
        incoming = Incoming("POST", request.path, request.headers, request.body, request.META["REMOTE_ADDR"])
        provider = authenticate(incoming, "X-Provider-Id", catalogue.providers_by_code)
        serializer = BetSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        fields = serializer.validated_data

        session = Session.objects.filter(token=fields["session"], provider_id=provider.id).first()
        if session is None or session.expires_at <= timezone.now() or session.currency != fields["currency"]:
            raise Refusal(Code.INVALID_SESSION, "session: is not live in this currency")
        operator, game = catalogue.operators[session.operator_id], catalogue.games[session.game_id]
        if refusal := catalogue.objection(operator, game, session.currency):
            raise refusal

        bet, is_new = record_intent(session, fields)
        if is_new:
            began = time.monotonic()
            balance = call_wallet(operator, provider, game, session, bet)
            record_outcome(bet, balance, round((time.monotonic() - began) * 1000))
        if bet.state != "confirmed":
            raise Refusal(Code.PENDING, "no outcome yet")
        return Response({"transaction_id": bet.id, "balance": f"{bet.balance:f}", "currency": bet.currency})


@transaction.atomic
def record_intent(session, fields):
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
    if bet := known.first():
        if (bet.operation, bet.round_id, bet.amount, bet.kind) != ("bet", round.id, fields["amount"], fields["kind"]):
            raise Refusal(Code.DUPLICATE_TRANSACTION, "transaction_id: was already used")
        return bet, False
    if round.closed_at:
        raise Refusal(Code.ROUND_CLOSED, "round_id: the round is closed")
    if not is_new_round:
        round.last_position += 1
        round.save(update_fields=["last_position"])
    bet = Transaction.objects.create(
        **parties,
        **common,
        id=next(ids),
        round=round,
        position=round.last_position,
        operation="bet",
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
    return bet, True


def call_wallet(operator, provider, game, session, bet):
    if not hasattr(_per_thread, "http"):
        _per_thread.http = requests.Session()
        _per_thread.http.trust_env = False
    fields = {
        "player": session.player,
        "currency": bet.currency,
        "session": session.token,
        "token": session.operator_token,
        "provider": provider.code,
        "game": game.code,
        "transaction_id": bet.id,
        "round_id": str(bet.round_id),
        "provider_transaction_id": bet.provider_transaction_id,
        "amount": f"{bet.amount:f}",
        "kind": bet.kind,
        "round_closed": bet.round_closed,
    }
    body = json.dumps(fields).encode()
    headers = signing.sign(operator.secrets[0], "POST", "/wallet/bet", body) | {"X-Operator-Id": operator.code}
    response = _per_thread.http.post(f"{operator.wallet_url}/bet", body, headers=headers, timeout=3)
    response.raise_for_status()  # The benchmark's wallet never fails. A sweep would cancel a bet left pending.
    return Decimal(response.json()["balance"])


@transaction.atomic
def record_outcome(bet, balance, duration_ms):
    now = timezone.now()
    # One conditional update does the work of locking and reading the row again.
    pending = Transaction.objects.filter(id=bet.id, state="pending")
    if pending.update(state="confirmed", balance=balance, decided_at=now, lease_until=None):
        bet.state, bet.balance = "confirmed", balance
        Session.objects.filter(id=bet.session_id).update(expires_at=now + timedelta(hours=4))
        if bet.round_closed:
            Round.objects.filter(id=bet.round_id).update(closed_at=now, closed_by_id=bet.id)
    details = {"started_at": bet.last_attempt_at, "duration_ms": duration_ms, "status": 200}
    Attempt.objects.create(transaction_id=bet.id, number=1, verdict="applied", **details)


urlpatterns = [path("provider/v1/bet", BetView.as_view())]
