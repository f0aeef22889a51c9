from argparse import ArgumentParser
from datetime import UTC, datetime
from functools import partial
from secrets import token_hex
from typing import Any

from django.core.management import CommandError

from aggregator.certify import wallet
from aggregator.certify.scorecard import Scorecard
from aggregator.certify.wallet_client import WalletTestClient, operator_config
from aggregator.management import certifying
from aggregator.management.base import (
    PlainCommand,
    add_credentials,
    add_dialect,
    credential,
    explained,
    positive,
)
from aggregator.provisioning import values
from wallet.delivery.http import HttpClient
from wallet.dialects import DIALECTS
from wallet.protocol import bodies, wire
from wallet.rules.records import Session

_NAMES = ("provider", "game", "brand", "grant_id", "campaign")  # that calls carry, and that a wallet may check


class Command(PlainCommand):
    help = "Checks an operator's wallet, with bets and wins on a test player. It leaves the balance as it found it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        id, token = explained(wire.identifier), explained(bodies.text(bodies.MAX_LONG_TEXT))
        parser.add_argument("--url", type=explained(values.wallet_url), required=True, help="the operator's wallet_url")
        parser.add_argument("--player", type=id, required=True, help="a test player, whom nobody else is using")
        parser.add_argument("--currency", type=explained(wire.currency), required=True)
        add_dialect(parser, "the wallet's", DIALECTS)
        parser.add_argument(
            "--operator", type=explained(values.party_code), metavar="CODE", help="its code, where calls carry it"
        )
        add_credentials(parser, "--private-key", values.private_key)
        parser.add_argument("--token", type=token, help="the operator's own for this player, if the wallet needs one")
        parser.add_argument("--expired-token", type=token, help="one that has expired (default: one that is made up)")
        parser.add_argument("--session", type=id, help="Croupier's, from a launch, if the wallet checks it")
        parser.add_argument("--expired-session", type=id, help="one that has expired (default: one that is made up)")
        for name in _NAMES:
            parser.add_argument(f"--{name.replace('_', '-')}", type=id, default="certify", help="default: %(default)s")
        parser.add_argument("--deadline-ms", type=positive, default=3000, help="default: %(default)s")
        certifying.add_only(parser)
        certifying.add_junit(parser)

    def handle(self, *, only: list[str] | None, **options: Any) -> None:
        signer = credential(options, "private_key")
        dialect = DIALECTS[options["dialect"]]
        if dialect.certification.names_operator and options["operator"] is None:
            raise CommandError(f"--operator is required by the {dialect.name} dialect.")
        chosen = certifying.chosen(wallet.scenarios_for(dialect), only)
        certifying.run("certify-wallet", options["junit"], partial(_certify, chosen, signer, options))


async def _certify(scenarios: wallet.Plan, signer: str, options: dict[str, Any], card: Scorecard) -> None:
    dialect, deadline_ms = DIALECTS[options["dialect"]], options["deadline_ms"]
    operator = operator_config(str(options["operator"]), dialect, signer, str(options["url"]), deadline_ms)

    def session(name: str | None, token: str | None) -> Session:
        return Session(
            0, name or token_hex(20), 0, 0, 0, options["player"], options["currency"], token, datetime.now(UTC)
        )

    client = WalletTestClient(
        http=HttpClient(),
        operator=operator,
        session=session(options["session"], options["token"]),
        expired_session=session(options["expired_session"], options["expired_token"] or f"expired-{token_hex(12)}"),
        **{name: options[name] for name in _NAMES},
    )
    try:
        await wallet.certify(client, scenarios, card)
        card.tell(f"The slowest call took {client.slowest_ms} ms, of {deadline_ms} allowed.")
    except wallet.CannotBegin as error:
        raise CommandError(wire.storable(str(error), 1000)) from None
    finally:
        await client.http.close()
