"""The changes that can be made to many games at once. Each is one UPDATE, however many games there are."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from django.db.models import F, Func, Q, QuerySet, Value
from django.db.models.functions import Cast

from aggregator.backoffice import work
from aggregator.backoffice.games.finding import RETIRED, Casino, among, certified
from aggregator.provisioning.catalogue import MOST_BLOCKED_GAMES, MOST_ITEMS
from aggregator.provisioning.conflicts import NEED_A_FINISHED_UPGRADE
from wallet import upgrades
from wallet.errors import Code, Refusal
from wallet.models import Game, Operator
from wallet.models.fields import texts

Games = QuerySet[Game]


class Effect(NamedTuple):
    """What a change would do as things stand. Make it and carry it out under one `lock_setup`."""

    deed: str  # with {} for the games, as in "Enable {}"
    games: Games  # only those that it changes
    carry_out: Callable[[], object]
    warnings: tuple[str, ...] = ()


class Change(NamedTuple):
    label: str
    effect: Callable[..., Effect]  # of the chosen games, and of its field's value. It may raise Refusal.
    field: str | None = None  # of the form, if it needs a value


def _update(deed: str, games: Games, *warnings: str, **columns: Any) -> Effect:
    return Effect(deed, games, partial(games.update, **columns), warnings)


def _enable(games: Games) -> Effect:
    kinds = {"Awaiting review": work.NEW_GAMES, "Retired, since their provider no longer lists them": RETIRED}
    counts = {kind: games.filter(condition).count() for kind, condition in kinds.items()}
    warnings = [f"{kind}: {count:,}. They will be enabled too." for kind, count in counts.items() if count]
    return _update("Enable {}", games.filter(enabled=False), *warnings, enabled=True)


def _disable(games: Games) -> Effect:
    return _update("Disable {}", games.filter(enabled=True), "Open sessions will take no more bets.", enabled=False)


def approve(games: Games) -> Effect:
    return _update("Approve {}", games.filter(work.NEW_GAMES), enabled=True)


def dismiss(games: Games) -> Effect:
    return _update("Dismiss {}", games.filter(work.NEW_GAMES), disabled_as=None)


def _set_category(games: Games, category: str) -> Effect:
    return _update(f"Set the category of {{}} to {category}", games.exclude(category=category), category=category)


def _add(column: str, games: Games, items: list[str]) -> Effect:
    _require_usable(column)
    after = Func(_without(column, items), _array(items), function="array_cat", output_field=texts())
    games = games.alias(before=_in_force(column), after=after).exclude(Q(before__contains=items))
    if crowded := games.filter(Q(after__len__gt=MOST_ITEMS)).first():
        raise Refusal(Code.INVALID_REQUEST, f"the game {crowded} would have over {MOST_ITEMS} {_words(column)}")
    return _update(f"Add {_listed(items)} to the {_words(column)} of {{}}", games, **{column: after})


def _remove(column: str, games: Games, items: list[str]) -> Effect:
    after, warnings = _without(column, items), []
    changed = games.alias(before=_in_force(column), after=after).filter(before__overlap=items)
    if column == "jurisdictions":
        inherits = Q(after__len=0) & ~Q(provider__jurisdictions=[])
        if count := changed.filter(inherits).count():
            cause = "with no jurisdiction of their own they would have their provider's"
            warnings.append(f"Left as they are, since {cause}: {count:,}. Disable them, or change the provider.")
        changed = changed.exclude(inherits)
    if column == "blocked_countries" and (count := games.filter(provider__blocked_countries__overlap=items).count()):
        warnings.append(f"Still blocked there by their provider: {count:,}.")
    return _update(f"Remove {_listed(items)} from the {_words(column)} of {{}}", changed, *warnings, **{column: after})


def _block(games: Games, casino: Casino) -> Effect:
    _require_usable("blocked_games")
    games = games.exclude(among(before := casino.blocked_games()))
    after = [*before, *games.order_by("code").values_list("code", flat=True)]
    if len(after) > MOST_BLOCKED_GAMES:
        raise Refusal(Code.INVALID_REQUEST, f"{casino} would have over {MOST_BLOCKED_GAMES:,} blocked games")
    return Effect(f"Block {{}} for {casino}", games, partial(_store_blocked, casino, after))


def _unblock(games: Games, casino: Casino) -> Effect:
    changed, warnings = games.filter(among(before := casino.blocked_games())), []
    freed = set(changed.values_list("code", flat=True))
    if casino.brand and (count := games.filter(among(Casino(casino.operator, None).blocked_games())).count()):
        warnings.append(f"Still blocked for all of operator {casino.operator}: {count:,}.")
    store = partial(_store_blocked, casino, [code for code in before if code not in freed])
    return Effect(f"Unblock {{}} for {casino}", changed, store, tuple(warnings))


def _store_blocked(casino: Casino, codes: list[str]) -> None:
    operator = Operator.objects.only("blocked_games", "brands").get(code=casino.operator)
    if casino.brand:
        next(brand for brand in operator.brands if brand["code"] == casino.brand)["blocked_games"] = codes
    else:
        operator.blocked_games = codes
    operator.save(update_fields=["brands" if casino.brand else "blocked_games"])


def _require_usable(key: str) -> None:
    if key in NEED_A_FINISHED_UPGRADE and not upgrades.is_finished():
        raise Refusal(Code.INVALID_REQUEST, f"{_words(key)} {upgrades.MUST_BE_FINISHED}")


def _in_force(column: str) -> Any:
    """A game's first jurisdiction of its own would otherwise take away all of its provider's."""
    return certified() if column == "jurisdictions" else F(column)


def _without(column: str, items: list[str]) -> Func:
    template = "ARRAY(SELECT item FROM unnest(%(expressions)s))"
    between = ") AS item WHERE item <> ALL ("
    return Func(_in_force(column), _array(items), template=template, arg_joiner=between, output_field=texts())


def _array(items: list[str]) -> Cast:
    return Cast(Value(items, output_field=texts()), texts())


def _listed(items: list[str]) -> str:
    """A tag may have braces, and a deed is a format string."""
    return ", ".join(items).replace("{", "{{").replace("}", "}}")


def _words(key: str) -> str:
    return key.replace("_", " ")


CHANGES = {
    "enable": Change("Enable", _enable),
    "disable": Change("Disable", _disable),
    "approve": Change("Approve new games", approve),
    "dismiss": Change("Dismiss new games", dismiss),
    "set_category": Change("Set the category", _set_category, "new_category"),
    **{
        f"{verb}_{column}": Change(f"{verb.capitalize()} {_words(column)}", partial(effect, column), column)
        for column in ("blocked_countries", "jurisdictions", "tags")
        for verb, effect in (("add", _add), ("remove", _remove))
    },
    "block": Change("Block for an operator or brand", _block, "casino"),
    "unblock": Change("Unblock for an operator or brand", _unblock, "casino"),
}
