"""The worked invoice in the manual."""

import re
from datetime import UTC, date, datetime

from django.core.management import call_command

from tests.support.billing import APRIL, add_rates, close, draft, go_to, issue, spin
from tests.support.commands import ROOT

PAGE = (ROOT / "docs/staff/contracts.md").read_text()
EXAMPLE = ROOT / "docs/examples/contracts.toml"


def rows_under(header):
    table = PAGE[PAGE.index(header) :].partition("\n\n")[0].replace(",", "")
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def test_the_worked_invoice_is_what_its_play_comes_to(world):
    call_command("provision", EXAMPLE)
    for day, provider, stake, contribution, win, kind, currency, rate in rows_under("| Day | Provider |"):
        go_to(world, datetime(2027, 3, int(day), 12, tzinfo=UTC))
        add_rates(date(2027, 3, int(day)), **{currency: rate} if rate else {})
        spin(world, stake, win, kind=kind, contribution=contribution, provider=provider, currency=currency)

    close(world), issue()

    lines = [[line[name] for name in ("kind", "provider", "base", "amount")] for line in draft()["lines"]]
    assert [*lines, ["total", "", "", draft()["total"]]] == rows_under("| Kind | Provider |")
    assert [line["carried"] for line in draft(month=APRIL)["lines"]] == ["-300.00", "0.00"]
    assert re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1] in EXAMPLE.read_text()
