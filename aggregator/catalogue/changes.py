"""What a list changes in a provider's games: worked out, described, and stored."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from django.db import connection

from aggregator.catalogue.lists.games import GameList, Problems
from aggregator.catalogue.lists.values import FIELDS
from aggregator.reconciliation.statement.values import SPREADSHEET_DIGITS, quoted
from settlement.models import LIVE
from wallet import countries, upgrades
from wallet.models import Game, Provider, Unit
from wallet.protocol import wire

ROWS_PER_STATEMENT = 1000

_STATE = ("enabled", "disabled_as")
_WRITTEN = ", ".join((*FIELDS, *_STATE))
_INSERT = f"""
    INSERT INTO wallet_game (provider_id, code, provider_game_code, {_WRITTEN})
    SELECT provider_id, code, provider_game_code, {_WRITTEN} FROM jsonb_populate_recordset(NULL::wallet_game, %s)"""
_UPDATE = f"""
    UPDATE wallet_game AS game SET ({_WRITTEN}) = (SELECT {_WRITTEN} FROM jsonb_populate_record(game, patch))
    FROM jsonb_array_elements(%s) AS patch WHERE game.code = patch ->> 'code'"""

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_MANGLED = re.compile(rf"[0-9]+[.,]0+|[0-9]{{1,3}}(,[0-9]{{3}})+|[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{2}}|\d+/\d+/\d+")


class NotAllowed(Exception):
    """No list can be loaded for this provider now, whatever is in it."""


class Change(NamedTuple):
    code: str
    name: str
    old: dict[str, Any]  # of the fields that change, so none for a new game
    new: dict[str, Any]

    @property
    def lifted(self) -> list[str]:
        """The countries that were blocked, and will not be."""
        kept = set(self.new.get("blocked_countries", ()))
        return [place for place in self.old.get("blocked_countries", ()) if kept.isdisjoint(countries.blocking(place))]

    def differences(self) -> Iterator[tuple[str, str, str]]:
        """Each field's name, and its old and new value in words."""
        if "enabled" in self.new:
            yield "state", _state(self.old), _state(self.new)
        yield from ((name, shown(self.old[name]), shown(self.new[name])) for name in FIELDS if name in self.new)


@dataclass
class Changes:
    provider: Provider
    notes: list[str]
    added: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    retired: list[Change] = field(default_factory=list)
    unchanged: int = 0
    current: int = 0  # the provider's games that had not been retired before

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.retired)

    @property
    def counts(self) -> str:
        return (
            f"{len(self.added):,} added, {len(self.changed):,} changed, {len(self.retired):,} retired, "
            f"{self.unchanged:,} unchanged"
        )

    def digest(self) -> str:
        """Equal only for the same changes, from the same values."""
        digest = hashlib.sha256()
        for change in (*self.added, *self.changed, *self.retired):
            digest.update(msgspec.json.encode((change.code, change.old, change.new)))
        return digest.hexdigest()

    def lifted_blocks(self) -> Iterator[str]:
        return (f"Unblocked {change.code} in {shown(change.lifted)}" for change in self.changed if change.lifted)

    def lines(self) -> Iterator[str]:
        for change in self.retired:
            yield f"Retired {change.code} ({change.name})"
        for change in self.changed:
            yield f"Changed {change.code}: " + "; ".join(f"{name} {a} -> {b}" for name, a, b in change.differences())
        for change in self.added:
            yield f"Added {change.code} ({change.name})" + ("" if change.new["enabled"] else ", for review")


def provider_named(code: str) -> Provider:
    """Raises NotAllowed."""
    if not upgrades.is_finished():
        raise NotAllowed(f"a game list {upgrades.MUST_BE_FINISHED}")
    if code == LIVE:
        raise NotAllowed(f"the games of provider {LIVE} are the live tables, which have no list")
    if (provider := Provider.objects.filter(code=wire.storable(code, 200)).first()) is None:
        raise NotAllowed(f"there is no provider {wire.storable(code, 200)}")
    return provider


def units() -> dict[str, str]:
    """The currency of each, by its code in upper case. A code means the same to every party."""
    return {code.upper(): currency for code, currency in Unit.objects.values_list("code", "currency")}


def compare(provider: Provider, listed: GameList, *, retire_missing: bool, for_review: bool = False) -> Changes:
    """Call it under `lock_setup` if the changes are to be stored. Raises Unreadable.

    With `for_review`, a game that is new or back in the list stays disabled until staff enable it.
    """
    changes, unseen, missing = Changes(provider, list(listed.notes)), dict(listed.games), list[str]()
    arrival = {"enabled": not for_review, "disabled_as": Game.DisabledAs.NEW.value if for_review else None}
    shared = lru_cache(maxsize=4096)(lambda items: items)
    stored_games = provider.games.order_by("id").values("code", "provider_game_code", *_STATE, *FIELDS)
    for stored in stored_games.iterator(ROWS_PER_STATEMENT):
        id, is_retired = stored["provider_game_code"], stored["disabled_as"] == Game.DisabledAs.RETIRED
        changes.current += not is_retired
        if game := unseen.pop(id, None):
            new = {name: value for name, value in game.fields.items() if not _is_same(stored[name], value)}
            new |= arrival if is_retired else {}
            changes.unchanged += not new
            group = changes.changed
        else:
            missing.append(id)
            # One that staff disabled is not marked as retired, or its return to the list would enable it.
            is_in_use = stored["enabled"] or stored["disabled_as"] == Game.DisabledAs.NEW
            retires = retire_missing and is_in_use and id not in listed.remarks
            new = {"enabled": False, "disabled_as": Game.DisabledAs.RETIRED.value} if retires else {}
            group = changes.retired
        if new:
            old = {name: shared(tuple(stored[name])) if type(stored[name]) is list else stored[name] for name in new}
            group.append(Change(stored["code"], stored["name"], old, new))
    _check_new_ids(provider, {id: game.at for id, game in unseen.items()}, missing)
    for id, game in unseen.items():
        new = {"provider_game_code": id, "name": id} | game.fields | arrival
        changes.added.append(Change(f"{provider.code}-{id}", new["name"], {}, new))
    if missing and not retire_missing:
        changes.notes.append(f"Games that are not in the list, and were left as they are: {len(missing):,}.")
    return changes


def store(changes: Changes) -> None:
    """In the transaction that worked them out. Only rows that change are written, so that only they are reloaded."""
    blank = Game(provider=changes.provider)
    defaults = {name: getattr(blank, name) for name in ("provider_id", *FIELDS)}
    updates = ({"code": change.code} | change.new for change in (*changes.changed, *changes.retired))
    inserts = (defaults | {"code": change.code} | change.new for change in changes.added)
    with connection.cursor() as cursor:
        for statement, rows in (_UPDATE, updates), (_INSERT, inserts):
            while batch := list(islice(rows, ROWS_PER_STATEMENT)):
                cursor.execute(statement, [msgspec.json.encode(batch).decode()])


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(value) or "none"
    return "none" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _state(fields: dict[str, Any]) -> str:
    return "enabled" if fields["enabled"] else "retired" if fields["disabled_as"] == "retired" else "awaiting review"


def _is_same(stored: Any, listed: Any) -> bool:
    return set(stored) == set(listed) if isinstance(listed, tuple) else bool(stored == listed)


def _check_new_ids(provider: Provider, places: dict[str, str], missing: Iterable[str]) -> None:
    """`places` says where in the list each is. A damaged id would add a game that cannot launch."""
    problems, lookalikes = Problems(), {form: id for id in missing for form in _as_numbers(id)}
    as_text = "format the column as text, and export it again"
    for id, at in places.items():
        if id in lookalikes:
            problems.add(f"{at}: a spreadsheet seems to have made {id} of the known id {lookalikes[id]}; {as_text}")
        elif _MANGLED.fullmatch(id):
            problems.add(f"{at}: a spreadsheet seems to have turned the id into {id}; {as_text}")
        elif len(f"{provider.code}-{id}") > wire.MAX_ID_LENGTH:
            problems.add(f"{at}: with {provider.code}- before it, the id is over {wire.MAX_ID_LENGTH} characters")
    others = Game.objects.filter(code__startswith=f"{provider.code}-").order_by("id")
    for code, owner, own_id in others.values_list("code", "provider__code", "provider_game_code") if places else ():
        if (id := code.removeprefix(f"{provider.code}-")) in places:
            fix = "provision this game under another code, with"
            if owner == provider.code:
                fix = "if it is the same game, give it"
            problems.add(
                f"{places[id]}: the code {code} is taken by provider {owner}'s game with the id {quoted(own_id)}; "
                f"{fix} provider_game_code = {quoted(id)}"
            )
    problems.refuse()


def _as_numbers(id: str) -> Iterator[str]:
    """What a spreadsheet makes of an id that it takes for a number: 007 is 7, and a long one loses its last digits."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?([Ee][0-9]{1,2})?", id):
        number = Decimal(id)
        last_place = Decimal(1).scaleb(number.adjusted() + 1 - SPREADSHEET_DIGITS)
        for rounding in ("ROUND_DOWN", "ROUND_HALF_UP"):
            yield f"{number.quantize(last_place, rounding).normalize():f}"
