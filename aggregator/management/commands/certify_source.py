from argparse import ArgumentParser
from typing import Any

from aggregator.certify.feed_server import FeedTestServer
from aggregator.certify.scorecard import Scorecard
from aggregator.certify.source import CHECKS, SourceChecks
from aggregator.local import ports
from aggregator.local.serving import serving
from aggregator.management import certifying
from aggregator.management.base import PlainCommand, add_address, add_secret, explained, positive
from aggregator.provisioning import values


class Command(PlainCommand):
    help = "Plays Croupier to a studio's feeder, provokes it, and says whether it is ready to go live."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser, default_port=9200)
        parser.add_argument("--source", type=explained(values.party_code), required=True, metavar="CODE")
        add_secret(parser, "the source's")
        parser.add_argument(
            "--wait", type=positive, default=120, metavar="SECONDS", help="for each step (default: 120)"
        )
        parser.add_argument(
            "--only", action="append", choices=CHECKS, metavar="NAME", help=f"may be repeated: {', '.join(CHECKS)}"
        )
        certifying.add_junit(parser)

    def handle(self, *, host: str, port: int, source: str, secret: str, wait: int, **options: Any) -> None:
        async def certify(card: Scorecard) -> None:
            server = FeedTestServer(source, secret, card.tell)
            async with serving(server.application(), host, port):
                card.tell(f"Point the feeder at {ports.url_of(host, port)}, as source {source}. No bet is taken here.")
                await SourceChecks(server, card, wait).run(options["only"])

        ports.require_free(host, port)
        certifying.run("certify-source", options["junit"], certify)
