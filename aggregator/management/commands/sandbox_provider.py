from argparse import ArgumentParser
from random import Random
from typing import Any

import aiohttp
from aiohttp import web

from aggregator.local import ports
from aggregator.management.base import PlainCommand, add_address, add_provider, credential, explained
from aggregator.providers.registry import DIALECTS
from aggregator.provisioning import values
from aggregator.sandbox.client import Client
from aggregator.sandbox.grants import API_PATH
from aggregator.sandbox.provider import SandboxProvider
from aggregator.sandbox.set_up import toml_lines


class Command(PlainCommand):
    help = "Runs a stand-in for a studio's slot game, which takes grants and plays a round on request."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, default_port=9400)
        parser.add_argument(
            "--url",
            type=explained(values.api_url),
            default="http://127.0.0.1:8000",
            help="Croupier's (default: %(default)s)",
        )
        add_provider(parser, public_key="Croupier's", private_key="the provider's")

    def handle(self, *, host: str, port: int, url: str, provider: str, game: str, **options: Any) -> None:
        ports.require_free(host, port)
        signer, key = (credential(options, option, DIALECTS) for option in ("private_key", "public_key"))
        dialect = DIALECTS[options["dialect"]].sandbox(provider, signer)

        async def application() -> web.Application:
            client = Client(aiohttp.ClientSession(), url.rstrip("/"), {}, "")
            slots = SandboxProvider(client, dialect, game, Random())
            served = slots.grants.application(key)
            served.router.add_get("/play", slots.play_on_request, allow_head=False)
            served.on_cleanup.append(lambda _: client.http.close())
            return served

        own = ports.url_of(host, port)
        if settings := DIALECTS[options["dialect"]].sandbox_settings:
            print(f"It plays by these settings, which {provider} must have:\n{toml_lines(settings)}", end="")
        play_url = f"{own}/play?session=…&currency=…&player_id=…"
        print(f"Its api_url is {own}{API_PATH}. To play a round, open {play_url}", flush=True)
        web.run_app(application(), host=host, port=port, print=None, access_log=None, shutdown_timeout=1)
