"""`import-rates`, run in this process, and files laid out as the ECB's are. Their figures are made up."""

import io
import zipfile

from django.core.management import CommandError, call_command

from aggregator.billing.models import Rate

HEADER = "date,currency,rate\n"
ECB_CODES = [
    *("USD", "JPY", "CZK", "DKK", "GBP", "HUF", "PLN", "RON", "SEK", "CHF", "ISK", "NOK", "TRY", "AUD", "BRL"),
    *("CAD", "CNY", "HKD", "IDR", "ILS", "INR", "KRW", "MXN", "MYR", "NZD", "PHP", "SGD", "THB", "ZAR"),
]


def ecb_rows(days):
    """`days` has the rates that are not 2.5, by date."""
    return [["Date", *ECB_CODES], *([day, *(own.get(code, "2.5") for code in ECB_CODES)] for day, own in days.items())]


def ecb_file(days, delimiter=","):
    return "".join(delimiter.join([*row, "\n"]) for row in ecb_rows(days))


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def in_force(currency=None):
    rows = Rate.objects.filter(**{"currency": currency} if currency else {}).order_by("id")
    return {f"{row.currency} {row.day}": f"{row.rate.normalize():f}" for row in rows}


class Importer:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, content, *options, name="rates.csv"):
        """Returns what it printed."""
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("import_rates", self.folder / name, *options, stdout=(printed := io.StringIO()))
        return printed.getvalue()

    def refusal(self, content, *options, **more):
        before = Rate.objects.count()
        try:
            printed = self(content, *options, **more)
        except CommandError as error:
            assert Rate.objects.count() == before
            return str(error)
        raise AssertionError(f"It was accepted: {printed}")
