import json
from typing import Any

from aggregator.management.base import PlainCommand
from ingest.schema import event_schema


class Command(PlainCommand):
    help = "Prints the JSON Schema of a dealer feed event."

    def handle(self, **_: Any) -> None:
        self.stdout.write(json.dumps(event_schema(), indent=2))
