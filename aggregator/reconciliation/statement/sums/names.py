"""The games and parties that a statement names: by Croupier's code, by the provider's, or by name."""

from collections import defaultdict
from typing import NamedTuple
from unicodedata import normalize

from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement.values import word
from wallet.models import Game, Operator, Provider

FIELDS = ("operator", "provider", "game")


class _Named(NamedTuple):
    rank: int  # the lower, the likelier that a statement means this
    code: str
    provider: str | None  # of a game


class Names:
    def __init__(self, parties: Parties) -> None:
        operators, providers, games = Operator.objects.all(), Provider.objects.all(), Game.objects.all()
        if parties.operator:
            operators = operators.filter(id=parties.operator.id)
        if parties.provider:
            providers, games = providers.filter(id=parties.provider.id), games.filter(provider=parties.provider)
        self._known: dict[tuple[str, str], list[_Named]] = defaultdict(list)
        for field, listed in ("operator", operators), ("provider", providers):
            for code, name in listed.values_list("code", "name"):
                self._add(field, (code, name), code, None)
        for code, theirs, name, provider in games.values_list("code", "provider_game_code", "name", "provider__code"):
            self._add("game", (theirs, code, name) if parties.provider else (code, theirs, name), code, provider)

    def meanings(self, field: str, text: str, provider: str | None = None) -> list[str]:
        """The codes that it is likeliest to stand for. `provider` is that of a game, if the line has one."""
        for spelling in text, _folded(text):
            named = self._known.get((field, spelling), [])
            if found := [one for one in named if None in (provider, one.provider) or one.provider == provider]:
                best = min(one.rank for one in found)
                return sorted({one.code for one in found if one.rank == best})
        return []

    def _add(self, field: str, names: tuple[str, ...], code: str, provider: str | None) -> None:
        for rank, name in enumerate(names):
            for spelling in {name, _folded(name)}:
                self._known[field, spelling].append(_Named(rank, code, provider))


def _folded(name: str) -> str:
    """Without its case, spaces and marks such as ™, and however its accents are encoded."""
    return word(normalize("NFC", name)) or name
