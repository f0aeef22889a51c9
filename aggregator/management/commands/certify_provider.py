from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
import tomli
from django.core.management import CommandError

from aggregator.certify import provider
from aggregator.certify.callback_server import CallbackTestServer
from aggregator.certify.game_driver import PLAY_PLACEHOLDERS, GameDriver
from aggregator.certify.scenario import Scenario
from aggregator.certify.scorecard import Scorecard
from aggregator.local import ports
from aggregator.local.serving import serving
from aggregator.management import certifying
from aggregator.management.base import PlainCommand, add_address, add_provider, credential, explained, positive
from aggregator.providers.interface import ProviderDialect
from aggregator.providers.registry import DIALECTS
from aggregator.provisioning import values
from wallet.delivery.http import HttpClient
from wallet.dialects.settings import Need, Setting
from wallet.errors import Refusal
from wallet.protocol import validation, wire
from wallet.rules.config import ProviderConfig
from wallet.sessions import PLACEHOLDER


class Command(PlainCommand):
    help = "Plays Croupier to a studio's game, misbehaves as Croupier may, and says whether the game is ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, default_port=9300)
        add_provider(parser, public_key="the provider's", private_key="Croupier's")
        parser.add_argument("--currency", type=explained(wire.currency_or_unit), default="EUR", help="default: EUR")
        parser.add_argument(
            "--play-url",
            type=explained(_play_url),
            metavar="TEMPLATE",
            help=f"a GET of it plays one round (default: a person plays). It may hold {_PLACEHOLDERS}",
        )
        parser.add_argument("--api-url", type=explained(values.api_url), help="the provider's, if it takes grants")
        parser.add_argument("--game-url", type=explained(values.game_url), help="the provider's, if launches go there")
        parser.add_argument("--no-launch", action="store_true", help="ask the provider for no launch URL")
        parser.add_argument(
            "--setting",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="one of the dialect's own provisioning keys, such as login=casino; may be repeated",
        )
        parser.add_argument("--stake", type=explained(wire.amount), default="1", help="of a free round (default: 1)")
        parser.add_argument(
            "--wait", type=positive, default=120, metavar="SECONDS", help="for each step (default: %(default)s)"
        )
        parser.add_argument(
            "--quiet-ms", type=positive, default=2000, help="the silence that ends a round (default: %(default)s)"
        )
        certifying.add_only(parser)
        certifying.add_junit(parser)

    def handle(self, *, only: list[str] | None, **options: Any) -> None:
        dialect = DIALECTS[options["dialect"]]
        credential(options, "public_key", DIALECTS)
        if options["api_url"] or options["game_url"]:
            credential(options, "private_key", DIALECTS)
        if options["game_url"] and "game_url" not in dialect.optional_settings:
            raise CommandError(f"--game-url is not used by the {dialect.name} dialect.")
        options["settings"] = _settings(dialect, options["setting"], has_api=bool(options["api_url"]))
        scenarios = certifying.chosen([*provider.of_play, *provider.of_grants], only)
        if reason := _why_no_grants(dialect, options["api_url"]):
            if only and any(scenario in provider.of_grants for scenario in scenarios):
                raise CommandError(f"--only: grants cannot be checked, since {reason}.")
            scenarios = [scenario for scenario in scenarios if scenario not in provider.of_grants]
        ports.require_free(options["host"], options["port"])
        certifying.run("certify-provider", options["junit"], partial(_certify, scenarios, options))


_PLACEHOLDERS = ", ".join(f"{{{name}}}" for name in PLAY_PLACEHOLDERS)


def _play_url(template: str) -> str:
    if unknown := set(PLACEHOLDER.findall(template)) - set(PLAY_PLACEHOLDERS):
        raise ValueError(f"{{{min(unknown)}}} is not one of {_PLACEHOLDERS}")
    values.http_url(PLACEHOLDER.sub("x", template))
    return template


def _why_no_grants(dialect: ProviderDialect, api_url: str | None) -> str | None:
    if dialect.grants is None:
        return f"the {dialect.name} dialect has no grants"
    return None if api_url else "they need --api-url"


def _settings(dialect: ProviderDialect, given: list[str], *, has_api: bool) -> dict[str, Any]:
    """As they are stored. No message quotes what was given, since it may be a secret."""
    known, settings = {setting.key: setting for setting in dialect.settings}, {}
    for key, _, text in (one.partition("=") for one in given):
        if key not in known:
            raise CommandError(f"--setting: the {dialect.name} dialect takes {', '.join(known) or 'none'}.")
        try:
            settings[key] = msgspec.to_builtins(_value(known[key], text))
        except ValueError as error:
            raise CommandError(f"--setting {error}") from None
    for setting in dialect.settings:
        is_needed = setting.need is Need.REQUIRED or (setting.need is Need.WITH_API_URL and has_api)
        if is_needed and setting.key not in settings:
            raise CommandError(f"--setting {setting.key}=… is required by the {dialect.name} dialect.")
    return settings


def _value(setting: Setting, text: str) -> object:
    """A table or a number is written as in a provisioning file. Text needs no quotes."""
    if setting.is_secret:
        return validation.convert(values.secret(text), setting.type, setting.key)  # It may be env:NAME.
    try:
        written = tomli.loads(f"value = {text}")["value"]
    except tomli.TOMLDecodeError:
        written = text
    if not isinstance(written, dict | list | str):
        with suppress(ValueError):  # A login may be all digits.
            return validation.convert(text, setting.type)
    return validation.convert(written, setting.type, setting.key)


async def _certify(scenarios: list[Scenario[GameDriver]], options: dict[str, Any], card: Scorecard) -> None:
    host, port, dialect = options["host"], options["port"], DIALECTS[options["dialect"]]
    game = GameDriver(
        server=CallbackTestServer(dialect, _provider(options), options["game"], options["currency"]),
        http=HttpClient(),
        tell=partial(card.tell, style="bold"),
        play_url=options["play_url"],
        stake=options["stake"],
        wait_s=options["wait"],
        quiet_s=options["quiet_ms"] / 1000,
    )
    session = game.server.session
    try:
        async with serving(game.server.application(), host, port):
            card.tell(f"Point the game at {ports.url_of(host, port)}, as provider {options['provider']}.")
            card.tell(f"The session is {session.token}, in {session.currency}. No real money moves.")
            card.tell(f"Its player_id is {session.player_id}.")
            if not options["no_launch"] and (url := await game.launch()):
                card.tell(f"The game is at {url}")
            if reason := _why_no_grants(dialect, options["api_url"]):
                card.tell(f"Free rounds are not checked, since {reason}.")
            await provider.certify(game, scenarios, card)
    except Refusal as refusal:
        raise CommandError(wire.storable(refusal.message, 1000)) from None
    finally:
        game.stop_playing()
        await game.http.close()


def _provider(options: dict[str, Any]) -> ProviderConfig:
    return ProviderConfig(
        id=0,
        code=options["provider"],
        enabled=True,
        dialect=options["dialect"],
        secrets=(options["secret"],) if options["secret"] else (),
        settings=options["settings"],
        allowed_networks=(),
        public_key=options["public_key"] or "",
        private_key=options["private_key"] or "",
        game_url=options["game_url"] or "",
        api_url=options["api_url"] or "",
        api_takes_grants=True,
        launch_url="",
        replay_url="",
        auto_close_after_seconds=None,
        opaque_players=False,
        blocked_countries=frozenset(),
        jurisdictions=frozenset(),
    )
