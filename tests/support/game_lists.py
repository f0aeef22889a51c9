"""`import-games` and `sync-games`, run in this process."""

import io

from django.core.management import call_command

from wallet.configuration import configuration
from wallet.models import Game


def run(command, *options, provider="spinworks"):
    """Returns what it printed."""
    call_command(command, *options, f"--provider={provider}", stdout=(printed := io.StringIO()))
    configuration.reload()
    return printed.getvalue()


def stored(id, provider="spinworks"):
    return Game.objects.get(provider__code=provider, provider_game_code=id)


def all_games():
    return list(Game.objects.order_by("id").values())
