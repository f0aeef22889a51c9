"""The two layouts of a table of rates: a row for each rate, or a row for each day with a column for each currency."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aggregator.billing.exchange import EURO
from aggregator.billing.rates.cells import Cells, Currencies
from aggregator.billing.rates.given import Origin
from aggregator.reconciliation.statement import headers
from aggregator.reconciliation.statement.values import quoted, well_known_currencies, word

SYNONYMS = {
    "date": ("date", "day", "ratedate", "effectivedate", "validfrom"),
    "currency": ("currency", "currencycode", "ccy", "quotecurrency", "quote", "tocurrency", "to", "code"),
    "rate": ("rate", "exchangerate", "fxrate", "unitspereur", "unitspereuro", "pereur", "pereuro"),
    # A bank's table may have these, which would give its rates another meaning.
    "base": ("base", "basecurrency", "fromcurrency", "from"),
    "quantity": ("quantity", "units", "unit", "nominal", "per"),
}
REQUIRED = ("date", "currency", "rate")
GAPS = ("N/A", "n/a", "#N/A")

# Every currency that the ECB has published, in the order of its files. A day's file has about thirty of them.
_ECB_COLUMNS = (
    *("USD", "JPY", "BGN", "CYP", "CZK", "DKK", "EEK", "GBP", "HUF", "LTL", "LVL", "MTL", "PLN", "ROL", "RON", "SEK"),
    *("SIT", "SKK", "CHF", "ISK", "NOK", "HRK", "RUB", "TRL", "TRY", "AUD", "BRL", "CAD", "CNY", "HKD", "IDR", "ILS"),
    *("INR", "KRW", "MXN", "MYR", "NZD", "PHP", "SGD", "THB", "ZAR"),
)
FEWEST_ECB_COLUMNS = 25

_CODE = re.compile(r"[mkuµμ]?[A-Z]{3,4}")
_IN_EUROS = re.compile(r"\bin (eur|€)|(eur(os?)?|€) (per|for)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Layout(headers.Header):
    is_comma_separated: bool = False

    def _check_meaning(self, row: list[Any]) -> None:
        said = {field: row[place] for field, place in self.places.items()}
        if str(said.get("base") or EURO).upper() != EURO:
            raise ValueError(f"its base is {quoted(said['base'])}, and a rate must be units for one euro")
        if (quantity := str(said.get("quantity"))).isdigit() and quantity != "1":
            raise ValueError(f"is for {quoted(quantity)} units, and a rate must be units for one euro")


@dataclass(frozen=True)
class Long(_Layout):
    @property
    def lacking(self) -> list[str]:
        return [field for field in REQUIRED if field not in self.places]

    def check_header(self) -> None:
        """Raises ValueError. What stands in brackets, as in "Rate (USD)", may give every rate another meaning."""
        title = str(self.header[self.places["rate"]])
        codes = set(re.findall(r"\b[A-Z]{3}\b", title)) & well_known_currencies()
        if (codes and EURO not in codes) or _IN_EUROS.search(title):
            raise ValueError(f'{quoted(title)} does not say units for one euro; if the rates are that, write "rate"')

    def cells(self, number: int, row: list[Any], raw: Sequence[Any]) -> Iterator[Cells]:
        """Raises ValueError."""
        self._check_meaning(row)
        if self.is_comma_separated and self._is_rate_split(raw):
            raise ValueError("its rate seems to be split in two at a comma; put it in quotes, or use a point")
        day, currency, rate = (row[self.places[field]] for field in REQUIRED)
        if rate not in GAPS:
            yield Cells(number, day, currency, rate)

    def _is_rate_split(self, raw: Sequence[str]) -> bool:
        """A bare 1,08 spills into the next column, and would read as 1."""
        place = self.places["rate"]
        are_digits = [cell.isdigit() for cell in raw[place : place + 2]] == [True, True]
        return are_digits and (len(raw) > len(self.header) or place + 1 not in self.places.values())


@dataclass(frozen=True)
class Wide(_Layout):
    @property
    def lacking(self) -> list[str]:
        return []

    @cached_property
    def codes(self) -> dict[int, str]:
        """The header of each column of rates, by its place."""
        texts = {place: str(cell or "").strip() for place, cell in enumerate(self.header)}
        for place in self.places.values():
            del texts[place]
        known = well_known_currencies()
        return {place: text for place, text in texts.items() if _CODE.fullmatch(text) or text.upper() in known}

    @property
    def unread(self) -> list[str]:
        read = {*self.codes, *self.places.values()}
        return [quoted(cell) for place, cell in enumerate(self.header) if word(cell or "") and place not in read]

    @cached_property
    def origins(self) -> dict[str, Origin]:
        """Of the columns that are the ECB's. One that was added to its file is not."""
        codes = [code for code in self.codes.values() if code in _ECB_COLUMNS]
        if codes != [code for code in _ECB_COLUMNS if code in codes]:
            return {}
        # The ECB ends each line with a comma, which a spreadsheet drops.
        if self.is_comma_separated and list(self.header) == ["Date", *self.codes.values(), ""]:
            return dict.fromkeys(codes, Origin.ECB)
        return dict.fromkeys(codes, Origin.RESAVED_ECB) if len(codes) >= FEWEST_ECB_COLUMNS else {}

    def check_header(self) -> None:
        """Raises ValueError."""
        currencies = Currencies()
        for code in self.codes.values():
            currencies.read(code)

    def cells(self, number: int, row: list[Any], raw: Sequence[Any]) -> Iterator[Cells]:
        """Raises ValueError."""
        self._check_meaning(row)
        if Origin.ECB in self.origins.values() and len(raw) <= max(self.codes):
            raise ValueError("has fewer cells than the header, so the file may have been cut short")
        if not self.header[-1] and row[len(self.header) - 1] is not None and isinstance(raw, list):
            raise ValueError("has more cells than the header; a value with the delimiter in it needs quotes")
        for place, code in self.codes.items():
            if row[place] is not None and row[place] not in GAPS:
                yield Cells(
                    number, row[self.places["date"]], code, row[place], self.origins.get(code, Origin.ELSEWHERE)
                )


def recognise(header: Sequence[Any]) -> Long | Wide:
    words = headers.stems(header)
    matches = {field: headers.places_of(header, words, synonyms, None) for field, synonyms in SYNONYMS.items()}
    layout: Long | Wide = Long(header, {field: places[0] for field, places in matches.items() if places})
    if layout.lacking == ["currency", "rate"] and (wide := Wide(header, layout.places)).codes:
        layout = wide
    layout.refuse_rivals(matches)
    return layout
