"""Two operators and two providers, provisioned afresh for each test."""

from datetime import timedelta

import time_machine
from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from aggregator.backoffice.provision import store_with_staff
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.provisioning.file import Plan
from tests.support import hub88
from tests.support.dialects import has_key_pair, partner
from tests.support.partners import Partner, launch
from tests.support.waiting import eventually
from tests.support.wallet import ScriptedWallet
from wallet import ledger
from wallet.configuration import configuration
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.models import (
    Heartbeat,
    RecentCalls,
    SavedBatch,
    Session,
    Total,
    Transaction,
)
from wallet.monitoring import signatures
from wallet.protocol import validation
from wallet.rules import records
from wallet.rules.commands import Submit

GAMES = {"spinworks": ["gold-reels", "silver-reels"], "cardhouse": ["blackjack"]}
KEPT_BETWEEN_TESTS = (Heartbeat, RecentCalls, SavedBatch, Total)


def provision(document):
    store_with_staff(validation.convert(document, Plan))
    configuration.reload()


class World:
    def __init__(self, web, traveller, provider_dialect="native", wallet_dialect="native"):
        self.web, self._traveller = web, traveller
        self.wallets = {code: ScriptedWallet(f"{code}-secret", dialect=wallet_dialect) for code in ("lucky", "royal")}
        self.operators = {code: Partner(web.url, "X-Operator-Id", code, f"{code}-secret") for code in self.wallets}
        self.providers = {code: Partner(web.url, "X-Provider-Id", code, f"{code}-secret") for code in GAMES}
        self._specs = {code: {"code": code, "secrets": [f"{code}-secret"]} for code in (*self.wallets, *GAMES)}
        for code, wallet in self.wallets.items():
            self._specs[code] |= {"wallet_url": f"{wallet.url}/wallet", "currencies": ["EUR", "JPY", "BTC"]}
            self._specs[code] |= {"dialect": wallet_dialect}
            if has_key_pair(WALLET_DIALECTS[wallet_dialect]):
                self._specs[code] |= {"private_key": hub88.key_of("croupier").private}
        for code, games in GAMES.items():
            self._specs[code] |= {"games": [{"code": game} for game in games], "dialect": provider_dialect}
            self._specs[code] |= PROVIDER_DIALECTS[provider_dialect].sandbox_settings
            if has_key_pair(PROVIDER_DIALECTS[provider_dialect]):
                self._specs[code] |= {"public_key": hub88.key_of(code).public}
        self.configure("lucky")

    def configure(self, code, **changes):
        self._specs[code] |= changes
        specs = {"operators": self.operators, "providers": self.providers}
        document = {section: [self._specs[code] for code in codes] for section, codes in specs.items()}
        provision(document)

    def seat(self, player="ann", currency="EUR", operator="lucky", provider="spinworks", **fields):
        game = GAMES[provider][0]
        seat = launch(self.operators[operator], self.providers[provider], game, player, currency, **fields)
        return partner(self._specs[provider]["dialect"]).PROVIDER.seat(seat, game)

    def advance(self, **duration):
        self._traveller.shift(timedelta(**duration))

    def use_real_clock(self):
        """For a test that talks to another process."""
        self._traveller.move_to(time_machine.escape_hatch.time.time(), tick=True)

    def sweep_after(self, **duration):
        self.web.drain()
        self.advance(**duration)
        self.web.sweep()

    def deliver_all(self):
        """Sweeps until nothing is pending."""
        eventually(lambda: self.web.sweep() or not Transaction.objects.filter(state="pending").exists())

    def recorded(self, id):
        """Waits until the provider's call with this id is in the ledger."""
        return eventually(Transaction.objects.filter(provider_transaction_id=id).order_by("created_at").first)

    def close(self):
        for wallet in self.wallets.values():
            wallet.stop()


class _Unbounded:
    def acquire(self, operator, pool, now):
        return True

    def release(self, operator, pool):
        pass


UNBOUNDED = _Unbounded()


def session_of(seat):
    return records.Session(*Session.objects.values_list(*records.Session.__struct_fields__).get(token=seat.session))


def submission(seat, *call, **details):
    return submission_in(session_of(seat), *call, **details)


def submission_in(session, operation, id, amount=10, round_id="r1", refers_to=None):
    """A provider's call as the endpoint hands it to the ledger."""
    return Submit(
        round_key=records.RoundKey(session.operator_id, session.player, session.provider_id, round_id),
        session=session,
        game_id=session.game_id,
        operation=records.Operation(operation),
        provider_transaction_id=id,
        provider_reference=refers_to,
        amount=amount,
        currency=session.currency,
        kind=records.Kind.NORMAL,
        round_closed=False,
    )


def commit(*commands):
    """Writes as another process would, and makes none of the attempts, as if it had then died."""
    return ledger.apply(commands, UNBOUNDED)


def empty_database():
    signatures.notes.take()
    tables = {model._meta.db_table for model in apps.get_models() if model not in KEPT_BETWEEN_TESTS}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # a superuser's way round the ledger's guards
        cursor.execute(";".join(f"DELETE FROM {table}" for table in tables))


def pretend_workers_are_sweeping(names):
    """Then the web processes sweep only when a test tells them to."""
    for name in names:
        Heartbeat.objects.update_or_create(sweep=name, defaults={"beat_at": timezone.now() + timedelta(days=10_000)})
