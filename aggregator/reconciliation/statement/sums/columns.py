"""Which column is which, in a statement of rounds or of totals."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from aggregator.reconciliation.statement import columns, headers
from aggregator.reconciliation.statement.columns import Columns, Search
from aggregator.reconciliation.statement.layout import By, Layout
from aggregator.reconciliation.statement.sheets import Candidates, Unreadable


def _amount(*nouns: str) -> tuple[str, ...]:
    """A bare plural comes late, since "Bets" beside "Turnover" is a count."""
    forms = (
        "total{}amount",
        "{}amount",
        "{}samount",
        "amount{}",
        "{}sum",
        "total{}",
        "{}total",
        "{}",
        "total{}s",
        "{}s",
    )
    # "Bet EUR" is last of all, since beside "Bet" it has been converted.
    return tuple(form.format(noun) + code for code in ("", "eur", "usd", "gbp") for form in forms for noun in nouns)


# For each field, the names that it goes by, the likeliest first.
_AMOUNTS = {
    "bet": _amount("bet", "stake", "wager", "turnover", "staked", "wagered"),
    "win": _amount("win", "payout", "winning", "won"),
    "ggr": _amount("ggr", "grossgamingrevenue", "grosswin", "gamewin", "netwin", "net", "revenue", "profit"),
    "refund": _amount("betrollback", "refund", "rollback"),
    "win_refund": _amount("winrollback", "winrefund"),
    "settled_outside": ("settledoutside",),
}
# Each of these corrects another column, and means nothing without it.
_CORRECTS = {"refund": "bet", "win_refund": "win", "settled_outside": "win"}
_SHARED = _AMOUNTS | {
    "currency": columns.SYNONYMS["currency"],
    "status": ("roundstatus", "status"),
    "game": ("gamecode", "gameid", "providergamecode", "gamesymbol", "symbol", "game", "gamename", "gametitle"),
    "operator": ("operatorcode", "operator", "operatorid", "operatorname", "casino", "casinoid", "casinoname"),
}
_ROUNDS = (
    *("roundid", "providerroundid", "gameroundid", "round", "gameround", "roundreference", "roundref", "roundno"),
    *("roundnumber", "externalroundid", "playsessionid", "handid", "spinid"),
)
_OWN_ROUNDS = {"operator": ("croupierroundid", "aggregatorroundid"), "provider": ("providerroundid",)}
_ROUND_TIMES = ("enddate", "endtime", "endedat", "closedat", "startdate", "starttime", "startedat")
SYNONYMS = {
    By.ROUND: _SHARED
    | {"round": _ROUNDS, "player": columns.SYNONYMS["player"], "time": (*columns.SYNONYMS["time"], *_ROUND_TIMES)},
    By.TOTAL: _SHARED
    | {
        "day": ("date", "day", "gamingday", "gamingdate", "businessday", "businessdate", "transactiondate"),
        "provider": ("providercode", "provider", "providerid", "providername", "gameprovider", "vendor", "supplier"),
    },
}
_REQUIRED = {By.ROUND: "a round id, a bet and a win", By.TOTAL: "a bet and a win, or a GGR"}


class _TotalColumns(Columns):
    @property
    def amounts(self) -> list[str]:
        return [field for field in _AMOUNTS if field in self.places]

    @property
    def lacking(self) -> list[str]:
        return [] if "ggr" in self.places else [field for field in ("bet", "win") if field not in self.places]


class _RoundColumns(_TotalColumns):
    @property
    def lacking(self) -> list[str]:
        return ["round"] * ("round" not in self.places) + super().lacking


def find_header(candidates: Candidates, role: str, layout: Layout) -> tuple[str, int, Columns]:
    by = By(layout.by)
    columns.refuse_other_fields(layout, SYNONYMS[by])
    found = _headers(candidates, by, role, layout)
    if by is By.TOTAL and {"Summary", "Days"} <= found.keys():
        found = {"Days": found["Days"]}  # It is Croupier's own workbook.
    return headers.only(found, layout.columns, f"{by}s")


def refuse_sums(candidates: Candidates, role: str, layout: Layout) -> None:
    """Of a file with no header for transactions: names the option that reads it, if one does."""
    for by, line in (By.ROUND, "a line for each round"), (By.TOTAL, "totals"):
        with suppress(headers.NoHeader):
            number, _ = next(iter(_headers(candidates, by, role, layout).values()))
            other = ", or --by round with --column round=HEADER if each line is a round" if by is By.TOTAL else ""
            raise Unreadable(f"row {number}: heads {line}, and not transactions; give --by {by}{other}")


def _headers(candidates: Candidates, by: By, role: str, layout: Layout) -> dict[str, tuple[int, Columns]]:
    return headers.find(candidates, layout.sheet, partial(_recognise, by, role, layout), _REQUIRED[by])


def _recognise(by: By, role: str, layout: Layout, header: Sequence[Any]) -> Columns:
    synonyms = SYNONYMS[by] | ({"round": (*_OWN_ROUNDS[role], *_ROUNDS)} if by is By.ROUND else {})
    search = Search(header, synonyms, layout.columns)
    found = search.found
    chosen = {found[field][0] for field in layout.columns if field in found}
    for field in [field for field in found if field not in layout.columns and found[field][0] in chosen]:
        del found[field]  # as where game_id is named as the round
    for field, corrected in _CORRECTS.items():
        if corrected not in found:
            found.pop(field, None)
    return search.columns(_RoundColumns if by is By.ROUND else _TotalColumns)
