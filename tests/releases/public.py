"""What a release promises to keep, as lines that can be compared. docs/deployment.md says it in words."""

import re

from django.core.management import BaseCommand
from msgspec import inspect

from aggregator import metrics
from aggregator.asgi import application
from aggregator.cli import public_commands
from aggregator.provisioning.file import Plan
from aggregator.reference.document import openapi
from tests.support.commands import ROOT
from wallet.errors import Code

_READS_A_SETTING = re.compile(r'(?:env\.\w+|environ\.get|ENVIRON\.get|_switch)\("([A-Z_]+)"')


def promises():
    kinds = _routes_and_fields(), _commands(), _settings(), _metrics(), _provisioning_keys(inspect.type_info(Plan))
    return sorted({promise for kind in kinds for promise in kind})


def settings_read():
    sources = "".join(path.read_text() for path in (ROOT / "aggregator").rglob("*.py"))
    return set(_READS_A_SETTING.findall(sources)) - {"XDG_CACHE_HOME"}


def _routes_and_fields():
    document = openapi()
    paths = (route.path for route in application.routes)  # with those that OpenAPI does not describe
    yield from (f"path {path}" for path in paths if not path.startswith(("/static", "/docs/")))
    for section in ("paths", "webhooks"):
        for path, operations in document.get(section, {}).items():
            for method, operation in operations.items():
                yield (route := f"route {method.upper()} {path}")
                yield from (f"{route} takes {given['name']}" for given in operation.get("parameters", ()))
    for name, schema in document["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))
    yield from (f"code {code.name} is {code.status}" for code in Code)


def _commands():
    djangos_own = _flags(BaseCommand())
    for name, command in public_commands().items():
        yield f"command {name}"
        if type(command).__module__.startswith("aggregator."):
            yield from (f"command {name} {flag}" for flag in _flags(command) - djangos_own)


def _flags(command):
    return set(command.create_parser("croupier", "command")._option_string_actions)


def _metrics():
    return (f"metric {family.name}" for family in metrics.Service().collect())


def _settings():
    return (f"setting {name}" for name in settings_read())


def _provisioning_keys(shape, at="provisioning "):
    for field in getattr(shape, "fields", ()):
        yield f"{at}{field.encode_name}"
        yield from _provisioning_keys(field.type, f"{at}{field.encode_name}.")
    for part in ("type", "item_type", "value_type"):
        if hasattr(shape, part):
            yield from _provisioning_keys(getattr(shape, part), at)
    for choice in getattr(shape, "types", ()):
        yield from _provisioning_keys(choice, at)
