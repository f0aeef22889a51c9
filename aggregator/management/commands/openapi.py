import json
from typing import Any

from aggregator.management.base import PlainCommand
from aggregator.reference.document import openapi


class Command(PlainCommand):
    help = "Prints the OpenAPI document, which a running server shows at /docs/."

    def handle(self, **_: Any) -> None:
        self.stdout.write(json.dumps(openapi(), indent=2))
